package character

import (
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// rollGear adds to a plan what the rules give of each kind that the player has said nothing about.
func rollGear(rs *rules.Ruleset, plan Plan, asked []rules.Feature, roller *dice.Roller) (Plan, error) {
	var gear []rules.Feature
	for _, kind := range rs.Kinds {
		if kind.Gets == nil || ofKind(asked, kind.ID) != nil {
			continue
		}
		features, rolls, err := rs.RollGear(kind, roller)
		if err != nil {
			return plan, err
		}
		gear, plan.Rolls = append(gear, features...), slices.Concat(plan.Rolls, rolls)
	}
	if gear == nil {
		return plan, nil
	}
	draft, err := NewDraft(rs, plan)
	if err != nil {
		return plan, err
	}
	sheet, err := draft.Sheet()
	if err != nil {
		return plan, err
	}
	carried := newListing(rs, *draft.facts())
	for _, f := range gear {
		if sheet.Allows(rs.Hold(&f).Template) != nil { // the dice cannot give what the scores do not allow
			continue
		}
		if err := carried.gain(f, false); err != nil {
			return plan, err
		}
	}
	plan.Features = carried.state.Features
	return plan, nil
}
