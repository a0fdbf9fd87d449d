package character

import (
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// SetInput sets a typed-in value.
func (c *Character) SetInput(name string, value dice.Number) error {
	return c.SetInputs(map[string]dice.Number{name: value})
}

// SetInputs sets several typed-in values as one act. A stat block can be given any value, and its scores.
func (c *Character) SetInputs(values map[string]dice.Number) error {
	var changes []Change
	named := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		v, err := c.Settable(name)
		if err != nil {
			return err
		}
		if named[v.ID] {
			return fmt.Errorf("%s is named twice", v.Name)
		}
		switch n := values[name]; {
		case v.Kind != rules.KindAttribute:
			changes = append(changes, SetInput{v.ID, lookUp(c.state.Inputs, v.ID), &n})
		case !n.IsWhole():
			return fmt.Errorf("%s is a whole number, not %v", v.Name, n)
		default:
			changes = append(changes, SetScore{Attribute: v.ID, From: lookUp(c.state.Scores, v.ID), To: new(n.Int64())})
		}
		named[v.ID] = true
	}
	return c.commit(changes...)
}

// ClearInput leaves a typed-in value to the rules again.
func (c *Character) ClearInput(name string) error {
	v, err := c.Settable(name)
	if err != nil {
		return err
	}
	typed := lookUp(c.state.Inputs, v.ID)
	if typed == nil {
		return fmt.Errorf("no number is typed in for %s", v.Name)
	}
	return c.commit(SetInput{ID: v.ID, From: typed})
}

// Settable finds a value that can be typed in for this character.
func (c *Character) Settable(name string) (*rules.Value, error) {
	input, unknown := c.rules.Input(name)
	if unknown == nil {
		return input, nil
	}
	switch v, err := c.rules.Value(name); {
	case err == nil && v.Kind == rules.KindPool && c.state.StatBlock:
		return nil, fmt.Errorf("%s is a pool: spend or restore it, or set its size, %v", v.Name, v.Formula())
	case err == nil && v.Kind == rules.KindPool:
		return nil, fmt.Errorf("%s is a pool: spend or restore it", v.Name)
	case !c.state.StatBlock:
		return nil, unknown
	case err == nil && !v.CanBeAffected():
		return nil, fmt.Errorf("%s cannot be typed in", v.Name)
	default:
		return v, err
	}
}

// SetInput changes a typed-in value. nil is one that has not been typed in.
type SetInput struct {
	ID       string
	From, To *dice.Number
}

func (i SetInput) validate(c *Character) error {
	v, err := c.Settable(i.ID)
	switch {
	case err != nil:
		return err
	case v.ID != i.ID || v.Kind == rules.KindAttribute:
		return fmt.Errorf("%s cannot be changed in this way", v.Name)
	case i.To == nil:
		return nil
	}
	return v.Allows(*i.To)
}

func (i SetInput) apply(c *Character) error { return replace(c.state.Inputs, i.ID, i.From, i.To) }

func (i SetInput) inverse() Change { return SetInput{i.ID, i.To, i.From} }

func (SetInput) kind() Kind { return InputSet }

func (i SetInput) describe(rs *rules.Ruleset) string {
	if i.To == nil {
		return "Cleared " + valueName(rs, i.ID)
	}
	if input, err := rs.Value(i.ID); err == nil {
		return fmt.Sprintf("Set %s to %s", input.Name, input.Format(*i.To))
	}
	return fmt.Sprintf("Set %s to %v", i.ID, *i.To)
}
