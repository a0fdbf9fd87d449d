package rules

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
)

// ResultChances are the odds of a roll that can follow a check, such as damage, over every outcome: it is 0 where it is not rolled.
type ResultChances struct {
	ID, Name string
	*odds.Distribution
}

// addResults adds the odds of what follows. It leaves out any that are too much work, as the outcomes' are still of use.
func (a *Attempt) addResults(ctx context.Context, options odds.Options, chances *Chances) error {
	if err := a.addOwnResults(ctx, options, chances); err != nil {
		return err
	}
	for _, h := range a.sheet.followers(a.Check) {
		follower, check, found := a.forFeature(h), *a.Check, &Chances{}
		check.conditions, check.plain = nil, h.Template.after[check.ID]
		follower.Check = &check
		if err := follower.addOwnResults(ctx, options, found); err != nil {
			return err
		}
		chances.Results = append(chances.Results, found.Results...)
		if found.Fells != nil { // its harm adds to the check's, so neither chance is the whole
			chances.Fells = nil
		}
	}
	return nil
}

// addOwnResults adds what follows by the check's own rules, and not by a feature's.
func (a *Attempt) addOwnResults(ctx context.Context, options odds.Options, chances *Chances) error {
	if a.Check.conditions != nil && !a.decides() {
		return nil
	}
	solve := func(of func(aftermath) dice.Node) (*odds.Distribution, error) {
		expr, err := a.afterTree(of)
		if err != nil || expr == nil {
			return nil, err
		}
		d, err := odds.Solve(ctx, expr, options)
		if errors.Is(err, odds.ErrTooMuchWork) {
			return nil, nil
		}
		return d, err
	}
	for _, following := range a.possibleResults() {
		d, err := solve(func(after aftermath) dice.Node { return resultNode(after, following.id) })
		if err != nil {
			return err
		}
		if d != nil {
			chances.Results = append(chances.Results, ResultChances{following.id, following.name, d})
		}
	}
	if other := a.gear.Other; other != nil && other.Hidden { // it would tell what they have left
		return nil
	}
	fells, err := solve(a.fellsNode)
	if fells != nil {
		chances.Fells = new(big.Rat).Set(fells.Mean())
	}
	return err
}

// possibleResults returns one of each id among the results that this attempt may roll.
func (a *Attempt) possibleResults() (found []followingRoll) {
	for _, after := range a.Check.aftermaths() {
		for _, following := range after.results {
			if a.mayRoll(following) && !slices.ContainsFunc(found, func(f followingRoll) bool { return f.id == following.id }) {
				found = append(found, following)
			}
		}
	}
	return found
}

func (a *Attempt) mayRoll(following followingRoll) bool {
	if a.missingRolls(following.rollFields) != nil {
		return false
	}
	when, err := a.bind(following.when.Expr, a.unrolled())
	return err != nil || !isNever(when)
}

func isNever(condition *dice.Expr) bool {
	if condition == nil {
		return false
	}
	n, constant := condition.Root().(*dice.Const)
	return constant && n.Value.IsZero()
}

// unrolled leaves the results' names as they are.
func (a *Attempt) unrolled() bindings {
	names := bindings{}
	for _, id := range a.Check.results {
		names[id] = nil
	}
	return names
}

// resultPrefix keeps a result apart from a value with its id, while the tree is built.
const resultPrefix = "result_"

func resultNode(after aftermath, id string) dice.Node {
	if !slices.ContainsFunc(after.results, func(f followingRoll) bool { return f.id == id }) {
		return nil
	}
	return &dice.Name{ID: resultPrefix + id}
}

// fellsNode returns whether the other character loses all that is left of their health, or nil if they lose none.
func (a *Attempt) fellsNode(after aftermath) dice.Node {
	loss := a.harmNode(after)
	if loss == nil || a.gear.Other.Sheet.HealthLeft().Sign() <= 0 {
		return nil
	}
	return &dice.Binary{Op: dice.GreaterOrEqual, X: loss, Y: &dice.Const{Value: a.gear.Other.Sheet.HealthLeft()}}
}

// afterTree returns one expression for a number that follows from the outcome. of gives its formula for
// an aftermath, or nil for 0. The expression is nil if every one is.
func (a *Attempt) afterTree(of func(aftermath) dice.Node) (*dice.Expr, error) {
	conditions, tests := a.Check.conditions, a.conditions
	if conditions == nil {
		conditions, tests = []condition{{then: a.Check.plain}}, []*dice.Expr{nil}
	}
	var body dice.Node
	follows := false
	for i, verdict := range slices.Backward(conditions) {
		branch := zero
		if node := of(verdict.then); node != nil {
			var err error
			if branch, err = a.withResults(verdict, dice.FromNode(node)); err != nil {
				return nil, err
			}
			follows = true
		}
		if tests[i] == nil {
			body = branch.Root()
		} else {
			body = &dice.If{Cond: tests[i].Root(), Then: branch.Root(), Else: body}
		}
	}
	if !follows {
		return nil, nil
	}
	return a.tree(dice.FromNode(body))
}

// withResults returns body with those of an outcome's results defined before it that it comes to use.
func (a *Attempt) withResults(verdict condition, body *dice.Expr) (*dice.Expr, error) {
	known := bindings{}
	if verdict.outcome != nil {
		known[verdict.outcome.name()] = one
	}
	var rolls []namedFormula
	for _, following := range verdict.then.results {
		roll := zero
		if a.missingRolls(following.rollFields) == nil {
			roll = dice.FromNode(&dice.If{Cond: following.when.Root(), Then: following.roll.Root(), Else: zero.Root()})
		}
		roll, err := a.bind(roll, known)
		if err != nil {
			return nil, err
		}
		id := resultPrefix + following.id
		rolls, known[id] = append(rolls, namedFormula{id, formula{Expr: roll}}), nil
		if a.sheet.rs.isUnusedName(following.id, a.rolls) {
			known[following.id] = nameExpr(id)
		}
	}
	body, err := a.bind(body, known)
	if err != nil {
		return nil, err
	}
	for _, roll := range slices.Backward(rolls) {
		if slices.Contains(body.Names(), roll.id) {
			body = dice.Define(roll.id, roll.Expr, body)
		}
	}
	return body, nil
}

// Damage is a roll of a feature's dice that can follow a success.
type Damage struct {
	ID, Name string
	Outcome  string // set if only this outcome rolls it so
	// Expr still has the names of the check's rolls, if it depends on how they fell.
	Expr *dice.Expr
	// FixedPools are those whose present numbers are built into Expr.
	FixedPools []*Value
}

// DamageRolls returns the rolls of features' dice that can follow a success, those of the plainest success first.
func (a *Attempt) DamageRolls() (rolls []Damage, err error) {
	conditions := a.Check.conditions
	if conditions == nil {
		conditions = []condition{{outcome: &Outcome{Success: true}, then: a.Check.plain}}
	}
	for _, verdict := range slices.Backward(conditions) {
		for _, following := range verdict.then.results {
			if !verdict.outcome.Success || following.rollFields == nil || !a.mayRoll(following) {
				continue
			}
			roll := Damage{ID: following.id, Name: following.name, FixedPools: a.poolsReadBy(following.roll.Names())}
			if roll.Expr, err = a.bind(following.roll.Expr, a.unrolled()); err != nil {
				return nil, err
			}
			if slices.ContainsFunc(rolls, func(d Damage) bool { return d.ID == roll.ID && d.Expr.String() == roll.Expr.String() }) {
				continue
			}
			if slices.ContainsFunc(rolls, func(d Damage) bool { return d.ID == roll.ID }) {
				roll.Outcome = verdict.outcome.Name
			}
			rolls = append(rolls, roll)
		}
	}
	return rolls, nil
}
