package character

import (
	"errors"
	"fmt"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// act gathers the changes of one entry. It makes each on a copy of the character, so that the next starts from it.
type act struct {
	*Character
	changes []Change
	// reacting has the pools whose reactions are under way, which do not react again. In a quiet act none does.
	reacting []*rules.Value
	quiet    bool
}

func (c *Character) newAct() *act { return &act{Character: c.scratch()} }

// newListing returns an act that only gathers features, for a character that is not made yet.
func newListing(rs *rules.Ruleset, facts rules.Facts) *act {
	return &act{Character: &Character{rules: rs, state: &State{Facts: facts}}}
}

// act commits what do gathers. If that is nothing, it refuses with the words in idle.
func (c *Character) act(do func(*act) error, idle string) error {
	a := c.newAct()
	if err := do(a); err != nil {
		return err
	}
	if len(a.changes) == 0 {
		return errors.New(idle)
	}
	return c.commit(a.changes...)
}

func (a *act) add(changes ...Change) error {
	for _, change := range changes {
		if err := a.apply(change); err != nil {
			return err
		}
		a.changes = append(a.changes, change)
	}
	return nil
}

// refresh computes the sheet again, which a change to a pool does not bring about by itself.
func (a *act) refresh() error {
	a.sheet = nil
	return a.evaluate()
}

// applyConsequences applies the consequences of a check that fall on the one who made it, or on the other character.
func (a *act) applyConsequences(consequences []rules.Consequence, onOther bool, roller *dice.Roller) error {
	for _, consequence := range consequences {
		if consequence.OnOther != onOther {
			continue
		}
		if err := a.applyConsequence(consequence, roller); err != nil {
			return err
		}
	}
	return nil
}

func (a *act) applyConsequence(c rules.Consequence, roller *dice.Roller) error {
	switch c.Verb {
	case rules.AdjustPool:
		pool, err := a.rules.Pool(c.Pool)
		if err != nil {
			return fmt.Errorf("%s: %w", a.Name(), err)
		}
		if c.All {
			return a.refill(pool)
		}
		if c.Sets {
			return a.set(pool, c.Amount)
		}
		return a.takeFrom(pool, c.Amount.Neg())
	case rules.AdjustField:
		return a.adjustField(c)
	case rules.Gain:
		return a.gain(c.Feature, false)
	case rules.Lose:
		if i := a.state.position(c.Feature.Kind, c.Feature.Name); i >= 0 {
			return a.add(a.state.removeChange(i))
		}
		return nil
	case rules.Raise:
		change, err := a.raiseChange(c.Pool)
		if err != nil {
			return err
		}
		return a.add(change)
	}
	changes, err := a.levelChanges(a.Level()+int(c.Amount.Int64()), roller)
	if err != nil {
		return err
	}
	return a.add(changes...)
}

// After returns the facts that consequences would leave the character with, whoever they are marked for. It changes nothing.
func (c *Character) After(consequences []rules.Consequence, roller *dice.Roller) (*rules.Facts, error) {
	a := c.newAct()
	for _, consequence := range consequences {
		if err := a.applyConsequence(consequence, roller); err != nil {
			return nil, err
		}
	}
	return &a.state.Facts, nil
}

func (c *Character) commitCaused(cause string, a *act) error {
	if len(a.changes) == 0 {
		return nil
	}
	return c.commitEntry(Entry{Changes: a.changes, Cause: cause})
}
