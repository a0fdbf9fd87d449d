package rules

import (
	"slices"

	"github.com/statline/statline/dice"
)

// The names that a pool's reaction supplies.
const (
	amountName = "amount"
	excessName = "excess"
)

// Reacts reports whether anything follows when the pool is emptied or filled.
func (v *Value) Reacts() bool { return v.onEmpty.steps != nil || v.onFull.steps != nil }

// TakesExcess reports whether a loss can be larger than what is left of the pool.
func (v *Value) TakesExcess() bool {
	return v.Overspend || slices.ContainsFunc(v.onEmpty.exprs(), func(e *dice.Expr) bool { return e != nil && slices.Contains(e.Names(), excessName) })
}

// Reaction returns what follows now that a pool has moved, and had an excess that it could not take. Both are negative for a loss.
func (s *Sheet) Reaction(pool *Value, moved, excess dice.Number) ([]Consequence, error) {
	var after aftermath
	switch direction, now := moved.Sign()+excess.Sign(), s.Value(pool.ID); {
	case direction < 0 && now == s.Least(pool):
		after = pool.onEmpty
	case direction > 0 && now == s.Full(pool):
		after = pool.onFull
	}
	t := throw{Result: new(Result), rolled: bindings{amountName: dice.Constant(moved.Abs()), excessName: dice.Constant(excess.Abs())}}
	err := (&Attempt{Check: new(Check), sheet: s}).follow(t, after, nil)
	return t.Consequences, err
}
