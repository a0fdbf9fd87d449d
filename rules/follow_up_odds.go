package rules

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
)

// maxBonusResults bounds the results of a follow-up's bonus, as the check is solved for each.
const maxBonusResults = 100

// Prospect is the exact odds of the result that would stand after a follow-up.
type Prospect struct {
	Title string
	// Outcomes has those that can come of it. It is empty, and Success nil, if the check has none or lacks its target.
	Outcomes []OutcomeChance
	Success  *big.Rat
	Mean     *big.Rat // of the total
}

// FollowUpOdds solves a follow-up, with the dice that it does not roll again as they lie.
func (a *Attempt) FollowUpOdds(ctx context.Context, d Decision, before Earlier, options odds.Options) (*Prospect, error) {
	f, earlier, err := a.resumed(before).allow(d, before)
	if err != nil {
		return nil, err
	}
	request, bonus, err := f.amendment(earlier)
	if err != nil {
		return nil, err
	}
	bonuses, err := odds.Solve(ctx, cmp.Or(bonus, zero), options)
	if err != nil {
		return nil, err
	}
	if bonuses.Len() > maxBonusResults {
		return nil, fmt.Errorf("%w: the bonus of %s can fall in too many ways", odds.ErrTooMuchWork, f.Name)
	}
	options.Budget = cmp.Or(options.Budget, 1) / float64(bonuses.Len())
	p, chances := &Prospect{Title: f.Name + ": " + a.Title(), Mean: new(big.Rat)}, map[*Outcome]*big.Rat{}
	for added := range bonuses.All() {
		amended := request
		amended.Bonus += added.Int64()
		totals, verdicts, err := f.solve(ctx, amended, before, earlier, options)
		if err != nil {
			return nil, err
		}
		share := bonuses.Exactly(added)
		p.Mean.Add(p.Mean, new(big.Rat).Mul(share, totals.Mean()))
		if verdicts == nil {
			continue
		}
		for index := range verdicts.All() {
			outcome, chance := a.Check.conditions[index.Int64()].outcome, new(big.Rat).Mul(share, verdicts.Exactly(index))
			chances[outcome] = chance.Add(chance, cmp.Or(chances[outcome], new(big.Rat)))
		}
	}
	for _, outcome := range a.Check.Outcomes {
		if chance := chances[outcome]; chance != nil {
			p.Outcomes, p.Success = append(p.Outcomes, OutcomeChance{*outcome, chance}), cmp.Or(p.Success, new(big.Rat))
			if outcome.Success {
				p.Success.Add(p.Success, chance)
			}
		}
	}
	return p, nil
}

// solve returns the odds of the total that stands, and of the index of its condition if that can be told.
func (f parsedDecision) solve(ctx context.Context, request Request, before Earlier, earlier throw, options odds.Options) (totals, verdicts *odds.Distribution, err error) {
	a, err := f.in.sheet.Prepare(request, f.in.gear)
	if err != nil {
		return nil, nil, err
	}
	kept, err := a.keepDice(f.FollowUp, before)
	if err != nil {
		return nil, nil, err
	}
	ahead := one.Root()
	if f.better {
		if ahead, err = a.aheadOf(earlier, kept); err != nil {
			return nil, nil, err
		}
	}
	solve := func(now dice.Node, was dice.Number) (*odds.Distribution, error) {
		if f.better {
			now = &dice.If{Cond: ahead, Then: now, Else: &dice.Const{Value: was}}
		}
		expr, err := a.tree(dice.FromNode(now))
		if err != nil {
			return nil, err
		}
		return odds.Solve(ctx, expr, options)
	}
	totals, err = solve(&dice.Name{ID: totalName}, earlier.Total)
	if err != nil || !a.decides() {
		return totals, nil, err
	}
	was := slices.IndexFunc(a.Check.conditions, func(c condition) bool { return c.outcome.Name == earlier.Outcome })
	verdicts, err = solve(a.verdict(), dice.Int(was))
	return totals, verdicts, err
}

// keepDice leaves the attempt only the dice that a follow-up rolls. It returns the rolls that are kept, which it has filled in.
func (a *Attempt) keepDice(f *FollowUp, before Earlier) (kept bindings, err error) {
	t, rollers := throw{Result: new(Result), rolled: bindings{}}, a.rollers(before, nil, dice.FromFaces())
	var open []namedFormula
	for i, roll := range a.rolls {
		again := f.rollsAgain(roll.id)
		if a.Check.sameDice {
			again = f.rollsAgain(a.rolls[0].id)
		}
		if roll.Expr, err = a.bind(roll.Expr, t.rolled); err != nil {
			return nil, err
		}
		if !again && roll.Names() == nil && (!a.Check.sameDice || open == nil) {
			shown, needsMore := a.rollOne(i, t, rollers)
			if needsMore == nil {
				t.rolled[roll.id] = shown
				continue
			}
		}
		if i < len(before.Faces) && (!again || f.keeps != nil) {
			pinned, ok := roll.Pinned(before.Faces[i], func(face int64) bool { return !again || slices.Contains(f.keeps, face) })
			roll.Expr = pinned
			if !ok || a.Check.sameDice {
				return nil, fmt.Errorf("the odds of %s cannot be worked out, as it keeps some of the dice of %v", f.Name, a.rolls[i].Expr)
			}
		}
		open = append(open, roll)
	}
	for i, condition := range a.conditions {
		if condition != nil && err == nil {
			a.conditions[i], err = a.bind(condition, t.rolled)
		}
	}
	a.rolls = open
	if err == nil {
		a.total, err = a.bind(a.total, t.rolled)
	}
	return t.rolled, err
}

// aheadOf returns the condition for the attempt's result to be ahead of an earlier one, as [Result.Compare] has it.
func (a *Attempt) aheadOf(earlier throw, kept bindings) (dice.Node, error) {
	known, group, was := maps.Clone(kept), zero, dice.Number{}
	if a.decides() {
		for _, outcome := range a.Check.Outcomes {
			known[outcome.name()] = a.endsIn(func(o *Outcome) bool { return o == outcome })
		}
		group, was = a.endsIn(func(o *Outcome) bool { return o.Success }), boolNumber(earlier.Success)
	}
	margin, err := a.bind(a.Check.margin.Expr, known)
	if other := a.gear.Other; other != nil && other.Hidden {
		margin = zero
	}
	if earlier.Rank != nil && err == nil {
		was = *earlier.Rank
		group, err = a.bind(a.Check.rank.Expr, known)
	}
	if err != nil {
		return nil, err
	}
	compare := func(x *dice.Expr, op dice.Op, n dice.Number) dice.Node {
		return &dice.Binary{Op: op, X: x.Root(), Y: &dice.Const{Value: n}}
	}
	return &dice.If{Cond: compare(group, dice.Equal, was), Then: compare(margin, dice.Greater, earlier.Margin), Else: compare(group, dice.Greater, was)}, nil
}

// endsIn returns a formula for whether the outcome is one of some.
func (a *Attempt) endsIn(is func(*Outcome) bool) *dice.Expr {
	return dice.FromNode(a.byVerdict(func(i int) dice.Number { return boolNumber(is(a.Check.conditions[i].outcome)) }))
}
