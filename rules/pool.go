package rules

import (
	"cmp"
	"fmt"

	"github.com/statline/statline/dice"
)

// PoolState is where a pool stands. The zero value is its start.
type PoolState struct {
	// Spent is counted from the start, so that the pool moves with its formulas. One that starts below its size can have gained instead.
	Spent dice.Number
	// Pinned shows a change that Spent alone would hide, because the pool had shrunk past it: at least
	// this much is left or, if it is negative, at least this much is missing.
	Pinned dice.Number
}

// bounds are the least that a pool holds, what it starts with, and the most.
type bounds struct{ least, start, full dice.Number }

func (s *Sheet) bounds(pool *Value) (b bounds, err error) {
	if pool.Kind == KindAttribute {
		w, err := s.work(pool)
		return bounds{lower(w.value, dice.Number{}), w.value, w.value}, err
	}
	if pool.least.Expr != nil {
		if b.least, err = pool.least.Eval(s.scope); err != nil {
			return b, err
		}
	}
	b.full, err = s.formulaOf(pool).Eval(s.scope)
	b.full = higher(b.least, b.full)
	b.start = b.full
	if err == nil && pool.start.Expr != nil {
		b.start, err = pool.start.Eval(s.scope)
	}
	b.start = higher(b.least, lower(b.start, b.full))
	return b, err
}

// fromLeast returns a pool's start and size, counted from the least that it holds.
func (s *Sheet) fromLeast(pool *Value) (least, start, full dice.Number, err error) {
	b, err := s.bounds(pool)
	if err != nil || b.least.IsZero() {
		return b.least, b.start, b.full, err
	}
	start, err = b.start.Sub(b.least)
	full, overflow := b.full.Sub(b.least)
	return b.least, start, full, cmp.Or(err, overflow)
}

// Full returns the most that a pool holds, or an attribute's score without its loss.
func (s *Sheet) Full(pool *Value) dice.Number {
	b, _ := s.bounds(pool) // Evaluate has computed it once
	return b.full
}

// Least returns the least that a pool holds.
func (s *Sheet) Least(pool *Value) dice.Number {
	b, _ := s.bounds(pool) // Evaluate has computed it once
	return b.least
}

// Filled returns where a pool stands when it is full, with no loss left to remember.
func (s *Sheet) Filled(pool *Value) PoolState {
	b, _ := s.bounds(pool)           // Evaluate has computed it once
	gained, _ := b.start.Sub(b.full) // and this in AfterLoss
	return PoolState{Spent: gained}
}

// AfterLoss returns what is left of a pool, and where it stands, if it loses an amount.
// A negative loss is a gain. It stops at empty and at full.
func (s *Sheet) AfterLoss(pool *Value, state PoolState, loss dice.Number) (left dice.Number, after PoolState, err error) {
	least, start, full, err := s.fromLeast(pool)
	if err != nil {
		return left, state, err
	}
	left, after, err = afterLoss(start, full, state, loss)
	left, overflow := left.Add(least)
	return left, after, cmp.Or(err, overflow)
}

func afterLoss(start, full dice.Number, state PoolState, loss dice.Number) (left dice.Number, after PoolState, err error) {
	minus := func(a, b dice.Number) dice.Number {
		difference, overflow := a.Sub(b)
		err = cmp.Or(err, overflow)
		return difference
	}
	unclamped := minus(start, state.Spent)
	left = unclamped
	switch state.Pinned.Sign() {
	case 1:
		left = higher(left, state.Pinned)
	case -1:
		left = lower(left, minus(full, state.Pinned.Neg()))
	}
	before := within(left, full)
	left = within(minus(before, loss), full)
	if loss.IsZero() {
		return left, state, err
	}
	// Wounds past a shrunken pool's size are still there to heal, and what it cannot hold is still there to lose.
	switch beyond := unclamped.Cmp(before); {
	case beyond < 0 && loss.Sign() < 0:
		unclamped = lower(minus(unclamped, loss), full)
	case beyond > 0 && loss.Sign() > 0:
		unclamped = higher(minus(unclamped, loss), dice.Number{})
	default:
		unclamped = minus(unclamped, minus(before, left))
	}
	after.Spent = minus(start, unclamped)
	switch left.Cmp(within(unclamped, full)) {
	case 1:
		after.Pinned = left
	case -1:
		after.Pinned = minus(left, full)
	}
	return left, after, err
}

// Reachable reports whether losses and gains can take a pool from one state to another.
func (s *Sheet) Reachable(pool *Value, from, to PoolState) bool {
	_, start, full, _ := s.fromLeast(pool) // Evaluate has computed it once
	maxGained, _ := start.Sub(full)        // both are from 0 up
	unpinned, err := from.Spent.Add(from.Pinned)
	least, most := lower(lower(from.Spent, unpinned), maxGained), higher(higher(from.Spent, unpinned), start)
	return err == nil && to.Spent.Cmp(least) >= 0 && to.Spent.Cmp(most) <= 0 && to.Pinned.Abs().Cmp(full) <= 0
}

// SizeOf returns the value that is there to be a pool's size, as hp_max is, or nil if the size is a formula or another number's.
func (rs *Ruleset) SizeOf(pool *Value) *Value {
	if pool.Kind != KindPool || pool.Unbounded || len(pool.Formula().Names()) != 1 {
		return nil
	}
	size := rs.values[pool.Formula().String()]
	if size != nil && (size.Kind == KindInput || size.Kind == KindLevelRoll || (size.Kind == KindDerived && (size.Hidden || size.ID == pool.ID+"_max"))) {
		return size
	}
	return nil
}

// Standing says what is left of a pool: "3 of 10".
func (s *Sheet) Standing(pool *Value) string {
	if pool.Unbounded {
		return s.Value(pool.ID).String()
	}
	return fmt.Sprintf("%v of %v", s.Value(pool.ID), s.Full(pool))
}

func (rs *Ruleset) isPool(name string) bool {
	return rs.values[name] != nil && rs.values[name].Kind == KindPool
}
