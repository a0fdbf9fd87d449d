package rules

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/statline/statline/dice"
)

const (
	maxCheckTrials  = 200 // of one check
	maxFailedTrials = 600 // of all the checks, as a roll can be costly
)

// trialNumbers stand for whatever is settled only in play.
var trialNumbers = []int64{-1, 0, 0, 1, 1, 2, 3, 4, 6, 10, 20, 100}

// tryChecks finds a check that fails whoever makes it, and however. One that fails only for some is refused when it is made.
func (rs *Ruleset) tryChecks() (Position, error) {
	t := checkTrial{rs: rs, changed: map[string]bool{}, roller: dice.Seeded(1), random: rand.New(rand.NewPCG(1, 1))} //nolint:gosec // as in trySheets
	for entry := range rs.templates() {
		for _, change := range entry.changes {
			t.changed[change.value] = true
		}
	}
	failed := 0
	for _, check := range rs.Checks {
		for tries := 1; check.HasRoll() && failed < maxFailedTrials; tries++ {
			at, err := t.throw(check)
			if err == nil {
				break
			}
			failed++
			if tries == maxCheckTrials {
				return at, fmt.Errorf("the check %s can never be rolled: %w", check.ID, err)
			}
		}
	}
	return Position{}, nil
}

// checkTrial makes checks with random scores, and with random numbers for all that a player, a GM or a feature can set.
type checkTrial struct {
	rs      *Ruleset
	changed map[string]bool // the values that some feature changes
	roller  *dice.Roller
	random  *rand.Rand

	attribute string
	asDice    bool // whatever is not a value is a die, as a parameter may have to be
	rolled    bindings
	numbers   map[string]dice.Number
}

// throw makes a check's rolls and finds its total and outcome, or says where that fails.
func (t *checkTrial) throw(check *Check) (Position, error) {
	t.rolled, t.numbers, t.attribute = bindings{}, map[string]dice.Number{}, check.Attribute
	t.asDice = check.readsSingleDice && !t.asDice
	if check.AttributeUse != FixedAttribute {
		t.attribute = t.rs.Attributes[t.random.IntN(len(t.rs.Attributes))].ID
	}
	for _, roll := range append(slices.Clip(check.rolls), namedFormula{totalName, check.total}) {
		_, kept, err := t.roll(roll.Expr)
		if err != nil {
			return roll.At, err
		}
		t.rolled[roll.id] = kept
	}
	for _, condition := range check.conditions {
		if condition.holds.Expr == nil {
			break
		}
		if holds, _, err := t.roll(condition.holds.Expr); err != nil || !holds.Total.IsZero() {
			return condition.holds.At, err
		}
	}
	return Position{}, nil
}

func (t *checkTrial) roll(expr *dice.Expr) (*dice.Roll, *dice.Expr, error) {
	bound, err := expr.Bind(func(name string) (*dice.Expr, error) {
		if kept := t.rolled[name]; kept != nil {
			return kept, nil
		}
		name = t.rs.forAttribute(name, t.attribute)
		if roll := t.rs.rolls[name]; roll != nil && roll.varies.formula.Expr != nil {
			return roll.varies.formula.Expr, nil
		}
		if t.asDice && t.rs.values[name] == nil {
			return t.rs.Parse("1d6")
		}
		n, err := t.number(name)
		return dice.Constant(n), err
	})
	if err != nil {
		return nil, nil, err
	}
	return t.roller.RollAndKeep(bound)
}

func (t *checkTrial) number(name string) (dice.Number, error) {
	if n, known := t.numbers[name]; known {
		return n, nil
	}
	n := dice.Int(trialNumbers[t.random.IntN(len(trialNumbers))])
	switch v := t.rs.values[name]; {
	case v == nil || t.changed[name]:
	case v.Kind == KindAttribute:
		a, _ := t.rs.Attribute(name) // the value is one
		n = dice.Int(a.Min + t.random.Int64N(t.rs.highestScore(a)-a.Min+1))
	case (v.Kind == KindDerived || v.Kind == KindColumn) && v.Formula() != nil && v.ofStatBlock.Expr == nil:
		if computed, err := v.Formula().Eval(t.number); err == nil { // trySheets judges values
			n = computed
		}
	}
	t.numbers[name] = n
	return n, nil
}
