package command

import (
	"cmp"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// Feature is a feature as someone asks for it.
type Feature struct {
	Kind      string            `json:"kind" doc:"One of the game's kinds of feature, such as item or condition."`
	Name      string            `json:"name" doc:"One from the catalogue, or a new one."`
	Fields    map[string]string `json:"fields,omitempty" doc:"By field, its value in a string, such as {\"count\": \"3\"}."`
	Add       map[string]string `json:"add,omitempty" doc:"By value, a formula in a string, such as \"2\" or \"level / 2\"."`
	Set       map[string]string `json:"set,omitempty" doc:"As add, but the amount replaces the value."`
	Stacking  string            `json:"stacking,omitempty" doc:"Of additions with the same word here, only the best bonus and the worst penalty count."`
	ExceedMax bool              `json:"exceed_max,omitempty"`
	Off       bool              `json:"off,omitempty"`
}

// Features returns what the rules take for some features.
func Features(asked []Feature) (features []rules.Feature) {
	for _, f := range asked {
		features = append(features, rules.Feature(f))
	}
	return features
}

// AddFeature adds a feature. If it is there already, the fields that are given change, and a quantity adds up.
type AddFeature Feature

// Run implements Command.
func (a AddFeature) Run(c *character.Character, _ *dice.Roller) error {
	return inField(c.AddFeature(rules.Feature(a)))
}

// Which names one of a character's features.
type Which struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

// RemoveFeature removes a feature.
type RemoveFeature Which

// Run implements Command.
func (r RemoveFeature) Run(c *character.Character, _ *dice.Roller) error {
	return c.RemoveFeature(r.Kind, r.Name)
}

// SwitchFeature turns a feature on or off.
type SwitchFeature struct {
	Which
	On bool `json:"on"`
}

// Run implements Command.
func (s SwitchFeature) Run(c *character.Character, _ *dice.Roller) error {
	return c.SwitchFeature(s.Kind, s.Name, s.On)
}

// EditFeature changes a feature's name or fields.
type EditFeature struct {
	Which
	NewName string            `json:"new_name,omitempty"`
	Fields  map[string]string `json:"fields,omitempty" doc:"Each replaces the field's value; an empty one leaves it to the rules."`
}

// Run implements Command.
func (e EditFeature) Run(c *character.Character, _ *dice.Roller) error {
	return inField(c.EditFeature(e.Kind, e.Name, e.NewName, e.Fields))
}

// CountFeature adds to one of a feature's numbers, or takes from it.
type CountFeature struct {
	Which
	Field string       `json:"field,omitempty" doc:"The default is its quantity, or else its uses or its rounds."`
	By    *dice.Number `json:"by,omitempty" doc:"A loss if negative. The default is -1."`
	Dice  string       `json:"dice,omitempty" doc:"Rolled for the amount, such as 2d6+1. Only the sign of by then counts."`
}

// Run implements Command.
func (n CountFeature) Run(c *character.Character, roller *dice.Roller) error {
	if n.Dice != "" {
		return runRolled(n, c, roller)
	}
	return c.AdjustFeature(n.Kind, n.Name, n.Field, *cmp.Or(n.By, new(dice.Int(-1))))
}

// Choose changes a pick, or makes one that newer rules have brought.
type Choose struct {
	Choice string `json:"choice"`
	Pick   string `json:"pick"`
}

// Run implements Command.
func (k Choose) Run(c *character.Character, _ *dice.Roller) error { return c.Choose(k.Choice, k.Pick) }
