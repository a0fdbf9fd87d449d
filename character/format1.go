package character

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

// entry1 is an entry in format 1: a kind, its words, and a few fields whose meaning went by the kind.
type entry1 struct {
	At         time.Time         `json:"at"`
	By         string            `json:"by"`
	Kind       Kind              `json:"kind"`
	Text       string            `json:"text"`
	Name       string            `json:"name"`
	Value      string            `json:"value"`
	Amount     dice.Number       `json:"amount"`
	Origin     *originRecord     `json:"origin"`
	Level      int               `json:"level"`
	LevelRolls []levelRollRecord `json:"level_rolls"`
	Check      *record.Result    `json:"check"`
	Undoes     int               `json:"undoes"`
	Effect     *struct {
		Name, Kind string
		Add, Set   map[string]string
		ExceedMax  bool `json:"exceed_max"`
		Off        bool
	} `json:"effect"`
	Reserves *struct{ Spent, Held map[string]dice.Number } `json:"reserves"`
	Move     *struct {
		From        rules1
		Scores      map[string]int64
		SwitchedOff []string `json:"switched_off"`
	} `json:"move"`

	undone bool
	rules  RulesRef // in force after it
}

type rules1 struct {
	Options map[string]string `json:"options"`
	Sources []record.Source   `json:"sources"`
}

// add moves the text into files.
func (r *rules1) add(files *RuleFiles) RulesRef {
	ref := RulesRef{Options: r.Options}
	for _, source := range r.Sources {
		ref.Files = append(ref.Files, files.Add(rules.Source(source)))
	}
	r.Sources = nil
	return ref
}

// FromFormat1 upgrades a history that a server stored in format 1, entry for entry. current is the rules that it ends under.
// That format let an edited file break the rules in a few ways, and what a server once took is kept.
func FromFormat1(ctx context.Context, files *RuleFiles, current RulesRef, history []json.RawMessage) (*Character, error) {
	c, err := fromFormat1(ctx, files, current, history, false)
	if err != nil {
		return fromFormat1(ctx, files, current, history, true)
	}
	return c, nil
}

func fromFormat1(ctx context.Context, files *RuleFiles, current RulesRef, history []json.RawMessage, lenient bool) (*Character, error) {
	old, err := readFormat1(files, current, history)
	if err != nil {
		return nil, err
	}
	c := blank(files)
	return c.replay(ctx, len(old), func(i int) (Entry, error) {
		e, err := c.upgrade(old[i])
		if err == nil && lenient && c.scratch().add(e) != nil {
			return c.restating(e, old[i])
		}
		return e, err
	})
}

// restating returns an entry that states where an illegal one leaves the character.
func (c *Character) restating(illegal Entry, old *entry1) (Entry, error) {
	after := c.scratch()
	for _, change := range illegal.Changes {
		if err := change.apply(after); err != nil {
			return illegal, err
		}
	}
	after.sheet = nil
	if err := after.evaluate(); err != nil {
		return illegal, err
	}
	return Entry{At: old.At, By: old.By, Check: illegal.Check, Changes: []Change{after.restatement()}, Caption: old.Text, Label: old.Kind}, nil
}

func readFormat1(files *RuleFiles, current RulesRef, history []json.RawMessage) (old []*entry1, err error) {
	for i, data := range history {
		e := new(entry1)
		switch err := record.NewDecoder(data).Decode(e); {
		case err != nil:
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		case e.At.IsZero():
			return nil, fmt.Errorf("entry %d: it has no time", i+1)
		case e.Kind == Undone && (e.Undoes < 2 || e.Undoes > i):
			return nil, fmt.Errorf("entry %d undoes entry %d, which is not a change before it", i+1, e.Undoes)
		case e.Kind == Undone:
			old[e.Undoes-1].undone = true
		case e.Move != nil:
			e.rules = e.Move.From.add(files)
		}
		old = append(old, e)
	}
	// A move held the rules that it left, so those that it went to are known only from what came after.
	for _, e := range slices.Backward(old) {
		left := e.rules
		e.rules = current
		if e.Move != nil && !e.undone {
			current = left
		}
	}
	return old, nil
}

// upgrade returns the entry that does to c what an old one did.
func (c *Character) upgrade(old *entry1) (e Entry, err error) {
	e = Entry{At: old.At, By: old.By, Check: old.Check.Value(), Caption: old.Text}
	if old.Kind == Rerolled {
		e.FollowUp = rules.RerollID
	}
	rolls := record.Each(old.LevelRolls, levelRollRecord.value)
	for i, level := range rolls { // an import did not say which of its results were from earlier rules
		rolls[i].FromEarlierRules = old.undone || (old.Kind == Imported && level.Roll.Terms == nil)
	}
	// The rules that an undone move went to were not kept, so what was undone stays only as words and dice.
	if old.undone || old.Kind == Undone {
		e.Label, e.Changes = old.Kind, withRolls(nil, rolls)
		if old.Kind == Undone {
			e.Undoes = c.Len() + 1 - old.Undoes
		}
		return e, nil
	}
	rs, err := c.files.Compile(old.rules)
	if err != nil {
		return e, fmt.Errorf("its rules: %w", err)
	}
	if e.Changes, err = c.upgradeChanges(old, rs); err != nil {
		return e, err
	}
	e.Changes, e.Caption = withRolls(e.Changes, rolls), ""
	e.Follows = c.follows(&e)
	if (e.Check == nil && e.Changes == nil) || e.Describe(rs) != old.Text {
		e.Caption = old.Text
	}
	return e, nil
}

func (c *Character) upgradeChanges(old *entry1, rs *rules.Ruleset) ([]Change, error) {
	s, name := c.state, old.Name
	if name != "" && plaintext.Visible(name) == "" { // which was allowed
		name = DefaultName
	}
	one := func(change Change, err error) ([]Change, error) { return []Change{change}, err }
	switch kind := old.Kind; {
	case (kind == Created || kind == Imported) && old.Origin != nil:
		return one(Begin{Rules: RefOf(rs), Name: name, Level: old.Level, Origin: old.Origin.value(), Imported: kind == Imported}, nil)
	case c.rules == nil:
		return nil, errors.New("a history starts with the character's creation")
	case kind == Levelled:
		return one(SetLevel{From: s.Level, To: old.Level}, nil)
	case kind == Raised:
		return one(SetScore{name, new(s.Scores[name]), new(s.Scores[name] + 1), old.Amount.Int64(), nil}, nil)
	case kind == Renamed:
		return one(SetName{s.Name, name}, nil)
	case kind == InputSet:
		return one(SetInput{name, lookUp(s.Inputs, name), &old.Amount}, nil)
	case kind == NotesSet:
		return one(notesEdit(s.Notes, old.Value), nil)
	case kind == "skill" && old.Amount.IsWhole():
		return one(s.putChange(rules.Feature{Kind: "skill", Name: name}.With("rating", old.Amount.String())), nil)
	case kind == "weapon":
		return one(s.putChange(rules.Feature{Kind: "weapon", Name: name}.With("damage", old.Value)), nil)
	case kind == "effect" && old.Effect != nil:
		e := old.Effect
		return one(s.putChange(rules.Feature{Kind: "effect", Name: name, Add: e.Add, Set: e.Set, Stacking: e.Kind, ExceedMax: e.ExceedMax, Off: e.Off}), nil)
	case strings.HasSuffix(string(kind), "-remove") || kind == "effect-on" || kind == "effect-off":
		of, verb, _ := strings.Cut(string(kind), "-")
		i := s.position(of, name)
		if i < 0 {
			return nil, fmt.Errorf("this character has no %.20s %.100q", of, name)
		}
		if verb != "remove" {
			return one(s.switchChange(i, verb == "on"), nil)
		}
		return one(s.removeChange(i), nil)
	case kind == Moved && old.Move != nil:
		off := record.Each(old.Move.SwitchedOff, func(name string) rules.Feature { return rules.Feature{Kind: "effect", Name: name} })
		scores := record.Each(slices.Sorted(maps.Keys(old.Move.Scores)), func(id string) SetScore { return SetScore{Attribute: id, To: new(old.Move.Scores[id])} })
		return c.moveChange(Move{From: RefOf(c.rules), To: RefOf(rs), Name: rs.Name}, scores, off)
	case (kind == PoolChanged || kind == Checked || kind == Rerolled) && old.Reserves != nil:
		return c.upgradeReserves(old.Reserves.Spent, old.Reserves.Held)
	case (kind == Checked || kind == Rerolled) && old.Check != nil:
		return nil, nil
	}
	return nil, fmt.Errorf("a part of this %.20s entry is missing or impossible", old.Kind)
}

// upgradeReserves returns the changes to where every pool and held value stood after an entry.
func (c *Character) upgradeReserves(spent, held map[string]dice.Number) (changes []Change, err error) {
	if err := c.evaluate(); err != nil {
		return nil, err
	}
	for _, pool := range c.rules.ValuesOf(rules.KindPool) {
		if to := (rules.PoolState{Spent: spent[pool.ID]}); to != c.state.Pools[pool.ID] {
			change, err := c.adjustChange(pool, to)
			if err != nil {
				return nil, err
			}
			changes = append(changes, change)
		}
	}
	after := c.scratch()
	for _, kind := range c.rules.Kinds {
		f, i := rules.Feature{Kind: kind.ID, Name: kind.Name}, after.state.position(kind.ID, kind.Name)
		var change SetFeature
		switch value, holds := held[kind.ID]; {
		case kind.Fields == nil || kind.Fields[0].ID != "value" || (!holds && i < 0):
			continue
		case !holds:
			change = after.state.removeChange(i)
		default:
			change = after.state.putChange(f.With("value", value.String()))
		}
		if change.From == nil || change.To == nil || !change.From.Equal(change.To) {
			if err := change.apply(after); err != nil {
				return nil, err
			}
			changes = append(changes, change)
		}
	}
	return changes, nil
}
