package rules

import (
	"maps"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
)

// A named roll that rests on the character alone, such as an attribute's die
// or a damage bonus, is shown and explained as a value is.

func (r *namedRoll) asValue() *Value {
	return &Value{Info: r.Info, Kind: KindRoll, index: -1, at: r.at, varies: r.varies, assumedWhen: r.assumedWhen}
}

// Explainable finds a value, or else a named roll, as a Value of KindRoll.
func (rs *Ruleset) Explainable(name string) (*Value, error) {
	v, err := rs.Value(name)
	if err == nil {
		return v, nil
	}
	if roll := rs.rolls[name]; roll != nil {
		return roll.asValue(), nil
	}
	if roll, unknown := find("roll", name, slices.Collect(maps.Values(rs.rolls))); unknown == nil {
		return roll.asValue(), nil
	}
	return nil, err
}

// Text returns a value or a named roll as the sheet shows it.
func (s *Sheet) Text(v *Value) string {
	if v.Kind != KindRoll {
		return v.Format(s.Value(v.ID))
	}
	if roll, err := s.Roll(v.ID); err == nil && roll.String() != "0" {
		return roll.Brief()
	}
	return "none"
}

func (x *explainer) roll(v *Value) {
	x.Text = v.Name + " " + x.sheet.Text(v)
	if roll, err := x.sheet.Roll(v.ID); err == nil && roll.HasDice() {
		x.Text += " = " + roll.Reading()
	}
	var causes []string
	for _, name := range slices.Sorted(maps.Keys(x.sheet.rs.namesReached(nameExpr(v.ID)))) {
		if cause := x.sheet.rs.values[name]; cause != nil && cause.Kind != KindOption {
			x.Causes, causes = append(x.Causes, cause), append(causes, x.words(&dice.Name{ID: name}))
		}
	}
	if causes != nil {
		x.Text += ", for " + suggest.List(causes, "and")
	}
}
