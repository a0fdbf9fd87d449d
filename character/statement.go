package character

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

const (
	correctionKind = rules.EffectKind
	correctionName = "Imported numbers"
	importCause    = "Imported"
)

// Statement is what a record kept somewhere else, such as a spreadsheet, says of a character. Keys are ids.
type Statement struct {
	Import
	Inputs map[string]dice.Number
	// Values are computed values and, under a pool's id, its size. Level rolls are chosen to give them,
	// and what the rules still cannot give becomes gear or an effect: see [IsStandIn] and [Character.Corrections].
	Values map[string]dice.Number
	// Left is what is left of pools. One whose size is not stated grows to hold it.
	Left     map[string]dice.Number
	Features []rules.Feature // as [rules.Ruleset.ValidateFeature] returns them
	Notes    string

	isNew bool // nothing has been added since, and its rolls are recorded before its inputs
}

// StatedError is a number in a [Statement] that the character cannot have.
type StatedError struct {
	ID    string
	Cause error
}

func (e *StatedError) Error() string { return e.Cause.Error() }

func (e *StatedError) Unwrap() error { return e.Cause }

// FromStatement is [FromScores] for a character that has all the numbers that are stated.
func FromStatement(rs *rules.Ruleset, s Statement, roller *dice.Roller) (*Character, error) {
	s.Level, s.isNew = cmp.Or(s.Level, 1), true
	origin, err := importedOrigin(rs, s.Import)
	if err != nil {
		return nil, err
	}
	facts := rules.Facts{Level: s.Level, Scores: origin.Scores, Choices: origin.Choices, Points: origin.Points, Inputs: s.Inputs, Features: s.Features}
	f := rollFitter{rs: rs, stated: &s, facts: facts}
	if err := f.fit(roller); err != nil {
		return nil, err
	}
	c, err := begin(rs, s.Author, Begin{Name: s.Name, Level: s.Level, Origin: origin, Imported: true}, f.added, roller)
	if err != nil || (len(s.Inputs)+len(s.Values)+len(s.Left)+len(s.Features) == 0 && s.Notes == "") {
		return c, err
	}
	a := c.newAct()
	if err := a.setInputs(s.Inputs); err != nil {
		return nil, err
	}
	if err := a.applyStatement(&s); err != nil {
		return nil, err
	}
	return c, c.commitCaused(importCause, a)
}

// Update gives the character what a statement says, as one entry, or as none if it has all that already. What the
// statement leaves out stays as it is, and so do the name and any features that were added since.
func (c *Character) Update(s Statement, roller *dice.Roller) error {
	a := c.newAct()
	if err := a.setInputs(s.Inputs); err != nil {
		return err
	}
	revision, err := a.reviseChange(s.Import)
	if err != nil {
		return err
	}
	f := rollFitter{rs: c.rules, stated: &s, facts: *a.state.Clone()}
	revision.To.applyTo(&f.facts)
	for _, feature := range s.Features {
		if a.state.position(feature.Kind, feature.Name) < 0 {
			f.facts.Features = append(f.facts.Features, feature)
		}
	}
	if err := f.fit(roller); err != nil {
		return err
	}
	if err := a.revise(revision, f.facts.LevelRolls, f.added); err != nil {
		return err
	}
	if err := a.applyStatement(&s); err != nil {
		return err
	}
	// A larger maximum does not raise the fallen, unless the entry also says what is left.
	if health := c.rules.Health(); health != nil && c.sheet.IsDown() && s.Left[health.ID].Sign() > 0 && a.state.Pools[health.ID] == c.state.Pools[health.ID] {
		still, err := a.adjustChange(health, a.state.Pools[health.ID])
		a.changes = append(a.changes, still)
		if err != nil {
			return err
		}
	}
	return c.commitCaused(importCause, a)
}

func (a *act) setInputs(inputs map[string]dice.Number) error {
	for _, id := range slices.Sorted(maps.Keys(inputs)) {
		if was, typed := a.state.Inputs[id]; !typed || was != inputs[id] {
			if err := a.add(SetInput{id, lookUp(a.state.Inputs, id), new(inputs[id])}); err != nil {
				return err
			}
		}
	}
	return nil
}

// applyStatement adds the parts of a statement that come after its level, scores and inputs.
func (a *act) applyStatement(s *Statement) error {
	for _, f := range s.Features {
		if err := a.ensureFeature(f); err != nil {
			return err
		}
	}
	if lines := slices.DeleteFunc(strings.Split(s.Notes, "\n"), func(line string) bool { return strings.Contains(a.state.Notes, line) }); len(lines) > 0 {
		if err := a.add(notesEdit(a.state.Notes, strings.TrimSpace(a.state.Notes+"\n"+strings.Join(lines, "\n")))); err != nil {
			return err
		}
	}
	if err := a.correct(s); err != nil {
		return err
	}
	for _, pool := range a.rules.Values { // in the game's order, as one can set another's size
		if left, given := s.Left[pool.ID]; given {
			if err := a.setLeft(pool, left); err != nil {
				return &StatedError{pool.ID, err}
			}
		}
	}
	return nil
}

// ensureFeature adds a feature, or gives the fields that it states to the one that the character has.
func (a *act) ensureFeature(f rules.Feature) error {
	i := a.state.position(f.Kind, f.Name)
	if i < 0 {
		if len(f.Fields) == 0 && a.isGranted(f) {
			return nil
		}
		return a.put(a.state.putChange(f))
	}
	had := a.rules.Hold(&a.state.Features[i])
	changed := *had.Feature
	for _, field := range had.Of.Fields {
		if text := f.Fields[field.ID]; text != "" && text != had.Field(field) {
			changed = changed.With(field.ID, text)
		}
	}
	if changed.Equal(had.Feature) {
		return nil
	}
	return a.add(a.state.putChange(changed))
}

func (a *act) setLeft(pool *rules.Value, left dice.Number) error {
	if err := a.refresh(); err != nil {
		return err
	}
	if least := a.sheet.Least(pool); left.Cmp(least) < 0 {
		return fmt.Errorf("%s cannot be below %v", pool.Name, least)
	}
	return a.loseTo(pool, left)
}
