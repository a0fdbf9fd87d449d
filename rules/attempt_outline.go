package rules

import (
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// Outline is an attempt's rules for another program to roll.
type Outline struct {
	Rolls map[string]*dice.Expr // by name, with the total
	// Tests are tried in order. They have the character's numbers, but still name Rolls, pools and a target that was not given.
	Tests []Test
}

// Test is a condition for an outcome. When is nil for "otherwise".
type Test struct {
	Outcome
	When *dice.Expr
}

// Outline returns the attempt's rolls and conditions.
func (a *Attempt) Outline() (o Outline, err error) {
	open := bindings{targetName: a.given[targetName]}
	o.Rolls = map[string]*dice.Expr{totalName: a.total}
	for _, roll := range a.rolls {
		o.Rolls[roll.id] = roll.Expr
	}
	for _, condition := range a.Check.conditions {
		if condition.holds.Expr == nil {
			continue
		}
		for _, name := range condition.holds.Names() {
			if a.sheet.rs.isPool(name) {
				open[name] = nil
			}
		}
	}
	for _, condition := range a.Check.conditions {
		test := Test{Outcome: *condition.outcome}
		if condition.holds.Expr != nil {
			if test.When, err = a.bind(condition.holds.Expr, open); err != nil {
				return o, err
			}
		}
		o.Tests = append(o.Tests, test)
	}
	return o, nil
}

// FixedPools lists the pools whose present numbers are built into the [Attempt.Outline]. They depend only on the check and its attribute.
func (a *Attempt) FixedPools() []*Value {
	var names []string
	for i, expr := range a.Check.deciding() {
		if expr == nil {
			continue
		}
		for _, name := range expr.Names() {
			if isCondition := i > len(a.Check.rolls); (!isCondition || !a.sheet.rs.isPool(name)) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return a.poolsReadBy(names)
}

// Reads reports whether the total or the outcome of this attempt can depend on a parameter.
func (a *Attempt) Reads(param *Field) bool {
	exprs, open := a.Check.deciding(), bindings{}
	for name := range a.sheet.rs.namesReached(exprs...) {
		if id, _, _ := strings.Cut(name, "."); id == param.ID && a.isParamName(name) {
			open[name] = nil
		}
	}
	isOpen := func(name string) bool { _, found := open[name]; return found }
	return len(open) > 0 && slices.ContainsFunc(exprs, func(expr *dice.Expr) bool {
		if expr == nil {
			return false
		}
		bound, err := a.bind(expr, open) // which drops a branch that a switch rules out
		return err != nil || slices.ContainsFunc(bound.Names(), isOpen)
	})
}

func (a *Attempt) isParamName(name string) bool {
	value, err := a.member(name)
	return value != nil || err != nil
}

func (a *Attempt) poolsReadBy(names []string) []*Value {
	rs := a.sheet.rs
	var read []*Value
	for _, written := range names {
		for name := range rs.namesReached(nameExpr(written)) {
			if a.Request.Attribute != "" {
				name = rs.forAttribute(name, a.Request.Attribute)
			}
			if v := rs.values[name]; v != nil {
				read = append(read, v)
			}
		}
	}
	behind := withDependencies(read)
	return slices.DeleteFunc(rs.ValuesOf(KindPool), func(pool *Value) bool { return !behind[pool] })
}
