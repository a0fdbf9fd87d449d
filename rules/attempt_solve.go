package rules

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
)

// maxDecisionSteps bounds the results of a check's roll times the size of its conditions.
const maxDecisionSteps = 200_000_000

// decider is an expression whose result tells both the total and the outcome of an attempt.
type decider struct {
	expr   *dice.Expr
	steps  float64 // for one call of decide
	decide func(result dice.Number) (total dice.Number, outcome *Outcome, err error)
}

// eachResult solves the attempt. The outcome that it visits is nil if none can be told.
func (a *Attempt) eachResult(ctx context.Context, options odds.Options, visit func(total dice.Number, outcome *Outcome, weight *big.Int)) (*odds.Distribution, error) {
	by, err := a.decider(ctx, options)
	if err != nil {
		return nil, err
	}
	d, err := odds.Solve(ctx, by.expr, options)
	if err != nil {
		return nil, err
	}
	if float64(d.Len())*by.steps*float64(1+d.Total().BitLen()/256) > maxDecisionSteps*cmp.Or(options.Budget, 1) {
		return nil, fmt.Errorf("%w: the rolls of %s can fall in too many ways", odds.ErrTooMuchWork, a.Check.ID)
	}
	for result, weight := range d.All() {
		total, outcome, err := by.decide(result)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		visit(total, outcome, weight)
	}
	return d, nil
}

// decider uses the only roll or the total where that is enough, as those are the quickest to solve.
func (a *Attempt) decider(ctx context.Context, options odds.Options) (decider, error) {
	if len(a.rolls) == 1 && !a.Check.readsSingleDice {
		return a.deciderBy(a.rolls[0].Expr, a.total), nil
	}
	namesARoll := func(condition *dice.Expr) bool {
		return condition != nil && slices.ContainsFunc(condition.Names(), func(name string) bool { return name != totalName })
	}
	totalDecides := !a.decides() || !slices.ContainsFunc(a.conditions, namesARoll)
	if !totalDecides {
		if by, err := a.packedDecider(dice.Int(1)); err != nil || by.expr.IsWhole() {
			return by, err
		}
	}
	total, err := a.totalTree()
	if err != nil || totalDecides {
		return a.deciderBy(total, nameExpr(rollName)), err
	}
	scale, err := commonDenominator(ctx, total, options)
	if err != nil {
		return decider{}, err
	}
	return a.packedDecider(scale)
}

// deciderBy takes every name but total, in the formula for that and in the conditions, for the result of expr.
func (a *Attempt) deciderBy(expr, totalFormula *dice.Expr) decider {
	by := decider{expr: expr}
	for _, formula := range append([]*dice.Expr{totalFormula}, a.conditions...) {
		if formula != nil {
			dice.Walk(formula.Root(), func(dice.Node) { by.steps++ })
		}
	}
	by.decide = func(result dice.Number) (total dice.Number, outcome *Outcome, err error) {
		var scope dice.Scope = func(name string) (dice.Number, error) {
			if name == totalName {
				return total, nil
			}
			return result, nil
		}
		total, err = totalFormula.Eval(scope)
		if err != nil || !a.decides() {
			return total, nil, err
		}
		verdict, err := a.verdictOf(func(condition *dice.Expr) (dice.Number, error) { return condition.Eval(scope) })
		return total, verdict.outcome, err
	}
	return by
}

// packedDecider puts the total, made whole by scale, and the index of the condition that holds, in one number.
func (a *Attempt) packedDecider(scale dice.Number) (decider, error) {
	indexes := dice.Int(len(a.conditions))
	factor, err := scale.Mul(indexes)
	if err != nil {
		return decider{}, err
	}
	scaled := &dice.Binary{Op: dice.Multiply, X: &dice.Name{ID: totalName}, Y: &dice.Const{Value: factor}}
	expr, err := a.tree(dice.FromNode(&dice.Binary{Op: dice.Add, X: scaled, Y: a.verdict()}))
	return decider{expr, 1, func(packed dice.Number) (dice.Number, *Outcome, error) {
		index, _ := packed.Mod(indexes) // of whole numbers, so it cannot fail
		total, err := dice.Int(packed.Int64() - index.Int64()).Div(factor)
		return total, a.Check.conditions[index.Int64()].outcome, err
	}}, err
}

// commonDenominator returns the least number that makes every result of expr whole.
func commonDenominator(ctx context.Context, expr *dice.Expr, options odds.Options) (dice.Number, error) {
	scale := dice.Int(1)
	d, err := odds.Solve(ctx, expr, options)
	if err != nil {
		return scale, err
	}
	for result := range d.All() {
		scaled, err := result.Mul(scale)
		if _, rest := scaled.Parts(); err == nil {
			scale, err = scale.Mul(dice.Int(rest))
		}
		if err != nil {
			return scale, err
		}
	}
	return scale, nil
}
