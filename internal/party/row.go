package party

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// Row is the character that one row of a file makes, or makes of an existing one.
type Row struct {
	Character *character.Character
	Name      string               // as the file has it
	Was       *character.Character // nil for a new one
	Index     int                  // of Was in Options.Existing
	Remarks   []string

	stated, left map[string]dice.Number // the statement's Values and Left
	rolled       []*rules.Value         // level rolls that were made for want of results in the file
}

// Outcome is what an import does to a character.
type Outcome string

// The outcomes.
const (
	New       Outcome = "new"
	Changed   Outcome = "changed"
	Unchanged Outcome = "unchanged"
)

// Outcome says what becomes of the row.
func (r Row) Outcome() Outcome {
	if r.Was == nil {
		return New
	}
	if r.Character.Len() > r.Was.Len() {
		return Changed
	}
	return Unchanged
}

func (r Row) wasRolled(v *rules.Value) bool {
	history := r.Character.History()
	if r.Was != nil {
		if r.Was.State().StatBlock {
			return !slices.Equal(r.Was.State().LevelRolls[v.ID], r.Character.State().LevelRolls[v.ID])
		}
		history = history[len(r.Was.History()):]
	}
	return len(history) > 0 && slices.ContainsFunc(history[0].Changes, func(change character.Change) bool {
		added, _ := change.(character.AddRolls)
		return slices.ContainsFunc(added.Rolls, func(level character.LevelRoll) bool { return level.ID == v.ID && len(level.Roll.Terms) > 0 })
	})
}

// shown writes a number as a sheet has it. In a preview, one that rests on a roll made just now is not yet known.
func (r Row) shown(v *rules.Value, preview bool) string {
	c := r.Character
	if preview && slices.ContainsFunc(r.rolled, v.RestsOn) {
		id := v.ID
		if size := c.Ruleset().SizeOf(v); size != nil {
			id = size.ID
		}
		if left, given := r.left[v.ID]; given {
			return fmt.Sprint(left, " of a roll")
		} else if _, typed := c.State().Inputs[id]; !typed {
			return "to be rolled"
		}
	}
	return formatValue(c.Sheet(), v)
}

func formatValue(s *rules.Sheet, v *rules.Value) string {
	if v.Kind == rules.KindPool && !v.Unbounded {
		return s.Value(v.ID).String() + "/" + s.Full(v).String()
	}
	return v.Format(s.Value(v.ID))
}

// Numbers lists the scores, the pools, and any other values that the file states: "Str 16", "HP 9/11".
func (r Row) Numbers(preview bool) (numbers []string) {
	s := r.Character.Sheet()
	for _, v := range s.Ruleset().Values {
		_, stated := r.stated[v.ID]
		if _, typed := r.Character.State().Inputs[v.ID]; v.Kind == rules.KindAttribute || ((v.Kind == rules.KindPool || stated || typed) && s.Shows(v)) {
			numbers = append(numbers, v.Short+" "+r.shown(v, preview))
		}
	}
	return numbers
}

// Changes lists how an existing character differs afterwards, and the features that any gains.
func (r Row) Changes(preview bool) (changes []string) {
	c, rs := r.Character, r.Character.Ruleset()
	differs := func(what, was, now string) {
		if was != now {
			changes = append(changes, fmt.Sprintf("%s: %s → %s", what, was, now))
		}
	}
	had := new(character.State)
	if r.Was != nil {
		had = r.Was.State()
		for _, choice := range rs.Choices {
			differs(choice.Name, choice.Picked(had.Choices).Name, choice.Picked(c.State().Choices).Name)
		}
		for _, v := range rs.Values {
			if v.Kind == rules.KindLevel || (c.Sheet().Shows(v) && v.Kind != rules.KindLevelRoll) {
				differs(v.Name, formatValue(r.Was.Sheet(), v), r.shown(v, preview))
			}
		}
	}
	for _, f := range c.State().Features {
		detail := rs.Detail(rs.Hold(&f))
		switch i := slices.IndexFunc(had.Features, func(old rules.Feature) bool { return old.Kind == f.Kind && old.Name == f.Name }); {
		case character.IsCorrection(f): // the remarks have it
		case i >= 0 && f.Off && !had.Features[i].Off:
			changes = append(changes, f.Name+" is switched off")
		case i >= 0:
			differs(f.Name, rs.Detail(rs.Hold(&had.Features[i])), detail)
		case detail == "":
			changes = append(changes, fmt.Sprintf("%s: %s", rs.KindOf(&f).Name, f.Name))
		default:
			changes = append(changes, fmt.Sprintf("%s: %s (%s)", rs.KindOf(&f).Name, f.Name, detail))
		}
	}
	if notes := c.State().Notes; notes != had.Notes {
		added := strings.TrimSpace(notes[min(len(had.Notes), len(notes)):])
		changes = append(changes, "Added to the notes: "+shortened(strings.ReplaceAll(added, "\n", "; ")))
	}
	if changes == nil && r.Outcome() == Changed {
		changes = append(changes, c.History()[len(c.History())-1].Describe(rs))
	}
	return changes
}
