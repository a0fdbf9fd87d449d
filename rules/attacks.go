package rules

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
)

// Attacks returns the checks that can take health from the character that they are aimed at. They must not be changed.
func (rs *Ruleset) Attacks() []*Check { return rs.attacks() }

func (rs *Ruleset) findAttacks() []*Check {
	return rs.checksWith(func(s step) bool {
		return slices.ContainsFunc(s.other.amounts, func(a amount) bool { return a.loses() && rs.IsHealth(a.pool) })
	})
}

// Harmless reports whether the attempt is an attack that is left with none of its results, such as damage, as it was given no dice.
func (a *Attempt) Harmless() bool {
	return slices.Contains(a.sheet.rs.Attacks(), a.Check) && len(a.possibleResults()) == 0 && len(a.sheet.followers(a.Check)) == 0 &&
		slices.ContainsFunc(a.Check.aftermaths(), func(after aftermath) bool { return after.results != nil })
}

// Preparations returns the checks that give a character something for an attack to use up.
func (rs *Ruleset) Preparations() []*Check {
	used := map[*FeatureKind]bool{}
	for _, attack := range rs.Attacks() {
		for _, param := range attack.Params {
			used[param.Kind] = used[param.Kind] || param.Type == UseField
		}
	}
	return slices.DeleteFunc(rs.checksWith(func(s step) bool {
		return slices.ContainsFunc(s.own.gains, func(g gain) bool { return used[g.kind] })
	}), func(c *Check) bool { return c.Other() != nil || c.Trigger })
}

func (rs *Ruleset) checksWith(is func(step) bool) []*Check {
	return slices.DeleteFunc(slices.Clone(rs.Checks), func(c *Check) bool {
		return c.GMOnly || !slices.ContainsFunc(c.aftermaths(), func(after aftermath) bool { return slices.ContainsFunc(after.steps, is) })
	})
}

// PerTurn returns how many times a fighter makes the attempt in one turn, at least 1.
func (a *Attempt) PerTurn() (int64, error) {
	if a.Check.perTurn.Expr == nil {
		return 1, nil
	}
	n, err := a.number(a.Check.perTurn.Expr, bindings{})
	return max(n.Floor().Int64(), 1), err
}

// Extra returns "" unless the attempt is made in a turn as well as the best other attack. Attempts with the same text are ways
// to make one such attack: they use the same features of those that the condition names or, if it names none, the same check.
func (a *Attempt) Extra() (string, error) {
	if a.Check.extra.Expr == nil {
		return "", nil
	}
	holds, err := a.number(a.Check.extra.Expr, bindings{})
	if err != nil || holds.IsZero() {
		return "", err
	}
	var features string
	for _, arg := range a.args {
		isOfArg := func(name string) bool { return strings.HasPrefix(name, arg.param.ID+".") }
		if arg.held != nil && slices.ContainsFunc(a.Check.extra.Names(), isOfArg) {
			features += fmt.Sprintf("%s %q ", arg.held.Kind, arg.held.Name)
		}
	}
	return cmp.Or(features, a.Check.ID), nil
}

// PerTurnWith is [Attempt.PerTurn] for a check with one feature, aimed at nobody yet. It is 1 if that is too little to tell.
func (s *Sheet) PerTurnWith(check *Check, param *Field, h Held) int64 {
	n, _ := (&Attempt{Check: check, sheet: s, args: []argument{{param, h.Name, &h}}}).PerTurn()
	return n
}

// MeanHarm returns the health that the attempt takes from the other character on average, were there enough to take.
func (a *Attempt) MeanHarm(ctx context.Context, options odds.Options) (*big.Rat, error) {
	if a.Check.conditions != nil && !a.decides() {
		return new(big.Rat), nil
	}
	expr, err := a.rehearsal().afterTree(a.harmNode)
	if err != nil || expr == nil {
		return new(big.Rat), err
	}
	d, err := odds.Solve(ctx, expr, options)
	if err != nil {
		return nil, err
	}
	return d.Mean(), nil
}

// harmNode returns the health that the other character loses, or nil if an aftermath takes none.
func (a *Attempt) harmNode(after aftermath) (loss dice.Node) {
	for _, s := range after.steps {
		for _, amount := range s.other.amounts {
			if a.gear.Other == nil || !a.gear.Other.Sheet.rs.IsHealth(amount.pool) || amount.by.Expr == nil || amount.verb == sets {
				continue
			}
			if loss == nil {
				loss = zero.Root()
			}
			op := dice.Subtract
			if amount.loses() {
				op = dice.Add
			}
			loss = &dice.Binary{Op: op, X: loss, Y: &dice.If{Cond: s.when.Root(), Then: amount.by.Root(), Else: zero.Root()}}
		}
	}
	return loss
}
