package sheet

import (
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// List is a character's features of one kind.
type List struct {
	Kind  *rules.FeatureKind
	Items []Item
}

// Heading returns what the list is called, with a star if the kind's rules are assumed.
func (l List) Heading() string {
	if l.Kind.IsAssumed() {
		return l.Kind.Plural + "*"
	}
	return l.Kind.Plural
}

// Item is one line of a List.
type Item struct {
	rules.Held
	// Detail is its state, fields and changes, and About what the catalogue says of it. Either may be empty.
	Detail, About string
}

// Label returns the item's name, with a star if it is assumed, and whether it is off.
func (i Item) Label() string {
	name := i.Name
	if i.Template != nil && i.Template.IsAssumed() {
		name += "*"
	}
	if i.Off {
		name += " (off)"
	}
	return name
}

// ItemOf lays out one feature.
func ItemOf(s *rules.Sheet, h rules.Held) Item {
	item := Item{Held: h, Detail: plaintext.Join(", ", s.ValuesText(h), s.Ruleset().Detail(h), s.State(h))}
	if h.Template != nil {
		item.About = h.Template.About
	}
	return item
}

// listsOf returns a list for each kind, even if it is empty.
func listsOf(s *rules.Sheet) (lists []List) {
	for _, kind := range s.Kinds() {
		list := List{Kind: kind}
		for _, h := range s.Features(kind.ID) {
			list.Items = append(list.Items, ItemOf(s, h))
		}
		lists = append(lists, list)
	}
	return lists
}

// picksOf returns the picks that do something that no number shows, such as a race's advantage.
func picksOf(s *rules.Sheet, choices map[string]string) (items []Item) {
	for _, choice := range s.Ruleset().Choices {
		if pick := choice.Picked(choices); pick.About != "" && !s.IsStatBlock() {
			items = append(items, Item{Held: rules.Held{Feature: new(pick.Feature()), Of: choice, Template: pick}, About: pick.About})
		}
	}
	return items
}
