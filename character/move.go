package character

import (
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// Move puts the character under other rules.
type Move struct {
	From, To RulesRef
	Name     string // of the rules that it goes to
	Points   int64  // how many more they give at creation, which raises can then spend
}

func (m Move) validate(c *Character) error {
	if m.Points != 0 {
		rs, err := c.files.Compile(m.To)
		if err != nil {
			return err
		}
		if points, spendable := c.budgetChange(rs); points != m.Points || !spendable {
			return fmt.Errorf("these rules do not change the points at creation by %d", m.Points)
		}
	}
	return plaintext.Validate("the rules' name", m.Name, maxTextLength, false)
}

func (m Move) apply(c *Character) error {
	if !m.From.Equal(RefOf(c.rules)) {
		return errOutOfStep
	}
	c.state.Points += m.Points
	return c.use(m.To)
}

func (m Move) inverse() Change { return Move{From: m.To, To: m.From, Points: -m.Points} }

func (Move) kind() Kind { return Moved }

func (m Move) describe(*rules.Ruleset) string {
	return "Moved to the rules of " + m.Name
}

// CarryOptions returns to with the options that were changed in from, as far as it allows them, and says which it does not.
// An option to which the new rules give another default takes that, as it is the later choice.
func CarryOptions(from, to *rules.Ruleset) (carried *rules.Ruleset, dropped []string) {
	carried = to
	changed := from.Changed()
	for _, old := range from.Options {
		if option, err := to.Option(old.ID); err == nil && option.Default != old.Default && changed[old.ID] != "" {
			if changed[old.ID] != option.Default {
				dropped = append(dropped, fmt.Sprintf("The setting %s=%s gives way to %s, from the new rules", old.ID, changed[old.ID], option.Default))
			}
			delete(changed, old.ID)
		}
	}
	if with, err := to.With(changed); err == nil { // some hold only together
		return with, dropped
	}
	for _, id := range slices.Sorted(maps.Keys(changed)) {
		if with, err := carried.With(map[string]string{id: changed[id]}); err == nil {
			carried = with
		} else {
			dropped = append(dropped, fmt.Sprintf("The setting %s=%s does not carry over: %v", id, changed[id], err))
		}
	}
	return carried, dropped
}

// Moving is how a character is to move.
type Moving struct {
	// Scores has a score or dice for attributes that are new. Any other new one gets what the character's method would have given.
	Scores map[string]string
	// Preview words the notes for a move that will be made again, with other dice.
	Preview bool
}

// MoveTo is [Character.MoveAs] with plain scores.
func (c *Character) MoveTo(rs *rules.Ruleset, scores map[string]int64, roller *dice.Roller) (notes []string, err error) {
	how := Moving{Scores: map[string]string{}}
	for name, score := range scores {
		how.Scores[name] = fmt.Sprint(score)
	}
	return c.MoveAs(rs, how, roller)
}

// MoveAs puts the character under other rules, and says what that changed. To
// see the changes first, move a [Character.Clone]. Nothing is lost: what the
// new rules have no place for is kept, and undo goes back.
func (c *Character) MoveAs(rs *rules.Ruleset, how Moving, roller *dice.Roller) (notes []string, err error) {
	scores, err := c.newScores(rs, how.Scores, roller)
	if err != nil {
		return nil, err
	}
	facts, move := c.state.Clone(), Move{From: RefOf(c.rules), To: c.keepRules(rs), Name: rs.Name}
	for _, s := range scores {
		facts.Scores[s.Attribute] = *s.To
		if s.Roll != nil && how.Preview {
			notes = append(notes, fmt.Sprintf("%s is rolled as %s when the move is made; its numbers here are an example", valueName(rs, s.Attribute), s.Roll.Expression))
		}
	}
	if points, spendable := c.budgetChange(rs); spendable {
		move.Points, facts.Points = points, facts.Points+points
	} else if points > 0 {
		notes = append(notes, fmt.Sprintf("Creation has %s more, which only new characters get, as raises are not bought with them", plaintext.Count(points, "point")))
	}
	rolls, err := rollLevels(rs, facts, facts.Level, roller)
	if err != nil {
		return nil, err
	}
	if err := (AddRolls{rolls}).addTo(facts); err != nil {
		return nil, err
	}
	unusable, reasons := unusableFeatures(rs, facts)
	changes, err := c.moveChange(move, scores, unusable)
	if err != nil {
		return nil, err
	}
	before := c.sheet
	if err := c.commit(withRolls(changes, rolls)...); err != nil {
		return nil, err
	}
	notes = slices.Concat(c.sheet.ChangesFrom(before), notes, reasons)
	for _, m := range c.violations() {
		if m.shown {
			notes = append(notes, m.note)
		}
	}
	return notes, nil
}

// moveChange returns a move with the scores that it gives and the features that it switches off.
func (c *Character) moveChange(move Move, scores []SetScore, switchedOff []rules.Feature) ([]Change, error) {
	changes := []Change{move}
	for _, score := range scores {
		changes = append(changes, score)
	}
	for _, f := range switchedOff {
		i := c.state.position(f.Kind, f.Name)
		if i < 0 {
			return nil, errOutOfStep
		}
		changes = append(changes, c.state.switchChange(i, false))
	}
	return changes, nil
}

// unusableFeatures tries the features that are on, one after another.
func unusableFeatures(rs *rules.Ruleset, facts *rules.Facts) (unusable []rules.Feature, reasons []string) {
	if _, err := rs.Evaluate(facts); err == nil {
		return nil, nil
	}
	all := facts.Features
	facts.Features = nil
	for _, f := range all {
		facts.Features = append(facts.Features, f)
		if _, err := rs.Evaluate(facts); err != nil && !f.Off {
			facts.Features, unusable = facts.Features[:len(facts.Features)-1], append(unusable, f)
			reasons = append(reasons, fmt.Sprintf("The %s %s is kept but switched off: %v", noun(rs, &f), f.Name, err))
		}
	}
	return unusable, reasons
}
