package party

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/statline/statline/character"
	"github.com/statline/statline/rules"
)

// featureFields returns a field that lists each kind of feature, one for the quantity of each that the catalogues count, such as gold,
// and one for each piece that is worn with another, such as a shield.
func featureFields(rs *rules.Ruleset) (fields []*field) {
	for _, kind := range rs.Kinds {
		if !hasList(kind) {
			continue
		}
		fields = append(fields, listField(kind))
		for _, t := range kind.Catalogue {
			if quantity := kind.Quantity(); quantity != nil {
				fields = append(fields, &field{id: t.ID, label: t.Name, names: []string{t.Name, t.Short}, read: func(d *draft, cell string) error {
					n, err := d.number(withoutUnit(withoutComment(cell), t.Name))
					if err != nil {
						return err
					}
					return d.addFeature(t.Feature().With(quantity.ID, n.String()))
				}})
			} else if isAccessory(kind, t) {
				fields = append(fields, accessoryField(kind, t))
			}
		}
	}
	return fields
}

func hasList(kind *rules.FeatureKind) bool {
	return !kind.IsEmpty() && !kind.UsedUp && kind.ID != rules.NoteKind && kind.ID != rules.EffectKind
}

func listField(kind *rules.FeatureKind) *field {
	list := &field{
		id: kind.ID + "_list", label: kind.Plural + ", as a list", names: []string{kind.Plural, kind.Name, kind.ID}, text: true,
		read: func(d *draft, cell string) error { return d.addFeatures(kind, cell) },
		write: func(c *character.Character) string {
			var entries, standIn []string // unlisted gear goes last, or importing the others would switch it off
			for _, f := range c.State().Features {
				if f.Kind != kind.ID {
					continue
				}
				if entry := entryOf(c.Ruleset(), f); entry != "" && character.IsStandIn(c.Ruleset().Hold(&f)) {
					standIn = append(standIn, entry)
				} else if entry != "" {
					entries = append(entries, entry)
				}
			}
			return strings.Join(append(entries, standIn...), ", ")
		},
	}
	if kind.ID == rules.ItemKind {
		list.names = append(list.names, "gear", "equipment", "inventory")
	}
	return list
}

// entryOf returns the text in a list that reads as just this feature, or "" if there is none.
func entryOf(rs *rules.Ruleset, f rules.Feature) string {
	kind, err := rs.Kind(f.Kind)
	if err != nil || !hasList(kind) || len(f.Fields) > 1 {
		return ""
	}
	entry := f.Name
	for id, text := range f.Fields {
		if quantity := kind.Quantity(); quantity != nil && quantity.ID == id {
			text = "x" + text
		}
		entry += " " + text
	}
	read, err := rs.ValidateFeature(featureOf(kind, entry))
	if err != nil || !read.Equal(&f) || isEmpty(entry) || isAmong(entry, "none") || !slices.Equal(listed(entry+",next"), []string{entry, "next"}) {
		return ""
	}
	return entry
}

func (d *draft) addFeature(f rules.Feature) error {
	valid, err := d.rs.ValidateFeature(f)
	if err = cmp.Or(character.ValidateName("the name", f.Name), d.rs.ValidateTyped(f), err); err == nil {
		d.Features = append(d.Features, valid)
	}
	return err
}

// addFeatures reads a list such as "Longsword, Claw 1d6". What the rules do not take is kept in the notes, as people write freely here.
func (d *draft) addFeatures(kind *rules.FeatureKind, cell string) error {
	list := listed(cell)
	if len(list) > character.MaxFeatures {
		return fmt.Errorf("a character can have at most %d %s", character.MaxFeatures, strings.ToLower(kind.Plural))
	}
	for _, text := range list {
		d.addEntry(kind, text)
	}
	return nil
}

var conjunction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i) (?:and|with|&|\+) | ?/ ?`) })

// addEntry reads one entry of a list. If the rules do not take it as written, it looks in it for gear from the catalogue.
func (d *draft) addEntry(kind *rules.FeatureKind, text string) {
	if isAmong(text, "none") {
		return
	}
	err := d.addFeature(featureOf(kind, text))
	if err == nil || strings.HasPrefix(strings.ToLower(text), "no ") {
		return
	}
	isGear := func(part string) bool { t, _ := gearNamedIn(kind, part); return t != nil }
	if parts := conjunction().Split(text, -1); len(parts) > 1 && !strings.Contains(text, "(") && slices.ContainsFunc(parts, isGear) {
		for _, part := range parts {
			if part != "" {
				d.addEntry(kind, part)
			}
		}
		return
	}
	if t, exact := gearNamedIn(kind, text); t == nil || d.addFeature(t.Feature()) != nil {
		d.remark("%q goes in the notes: %v", shortened(text), err)
	} else if exact {
		return
	} else {
		d.remark("%q is read as a plain %s, and goes in the notes", shortened(text), t.Name)
	}
	d.note(kind.Name + ": " + text)
}

// gearNamedIn finds the catalogue's gear in a description such as "Wooden shield", "Dagger x2" or "Longsword (silver)", or else returns nil.
// It is exact if only the spaces differ, as in "Long sword".
func gearNamedIn(kind *rules.FeatureKind, text string) (found *rules.Template, exact bool) {
	if !kind.Carried || len(text) > maxHeadingLength {
		return nil, false
	}
	name := withoutComment(text)
	if match := nameAndAmount().FindStringSubmatch(name); match != nil {
		name = match[1]
	}
	if t := kind.Listed(name); t != nil {
		return t, name == text
	}
	words := strings.Fields(normalise(name))
	if slices.Contains(words, "no") || slices.Contains(words, "without") {
		return nil, false
	}
	for i := range words { // the longest ending first
		for _, t := range kind.Catalogue {
			if strings.ReplaceAll(normalise(t.Name), " ", "") == strings.Join(words[i:], "") {
				return t, i == 0 && name == text
			}
		}
	}
	return nil, false
}

// listed splits a list at the commas, semicolons and line breaks that are outside brackets.
func listed(cell string) (items []string) {
	depth := 0
	for _, item := range strings.FieldsFunc(cell, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		}
		return r == '\n' || (depth == 0 && (r == ',' || r == ';'))
	}) {
		item = oneLine(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

var nameAndAmount = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.+?):? \(?(?:(\d*d\d+(?: ?[+-] ?\d+)?)|[x×]? ?([+-]?\d+))\)?$`)
})

// featureOf reads a name, and after it dice for the kind's first roll, or a number for its quantity or first number.
func featureOf(kind *rules.FeatureKind, text string) rules.Feature {
	whole := rules.Feature{Kind: kind.ID, Name: text}
	match := nameAndAmount().FindStringSubmatch(text)
	if match == nil || kind.Listed(text) != nil {
		return whole
	}
	wanted := rules.NumberField
	if match[2] != "" {
		wanted = rules.RollField
	}
	i := slices.IndexFunc(kind.Fields, func(f *rules.Field) bool { return f.Type == wanted })
	if i < 0 || (wanted == rules.NumberField && i > 0) { // "Sword +1" does not say how many attacks it has
		return whole
	}
	return rules.Feature{Kind: kind.ID, Name: match[1]}.With(kind.Fields[i].ID, match[2]+match[3])
}

// notesField keeps a cell as notes. A party's has no names, so it must be matched by hand: a GM's notes may not be for the players.
func notesField(id string, names ...string) *field {
	return &field{id: id, label: "Notes on the sheet", names: names, text: true, read: func(d *draft, cell string) error { d.note(cell); return nil }}
}
