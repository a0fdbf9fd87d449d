package rules

import (
	"maps"
	"strings"

	"github.com/statline/statline/dice"
)

// follow rolls an aftermath's results, and adds its consequences to the throw.
func (a *Attempt) follow(t throw, after aftermath, roller *dice.Roller) error {
	rolled := t.rolled
	if after.results != nil {
		rolled = maps.Clone(rolled)
	}
	for _, following := range after.results {
		total, err := a.rollResult(t, following, rolled, roller)
		if err != nil {
			return err
		}
		if a.sheet.rs.isUnusedName(following.id, a.rolls) {
			rolled[following.id] = dice.Constant(total)
		}
	}
	for _, s := range after.steps {
		holds, err := a.number(s.when.Expr, rolled)
		if err != nil {
			return err
		}
		if holds.IsZero() {
			continue
		}
		if err := a.addStep(t.Result, s, rolled); err != nil {
			return err
		}
	}
	return nil
}

// rollResult returns 0 for a result that is not called for, or does not count yet.
func (a *Attempt) rollResult(t throw, following followingRoll, rolled bindings, roller *dice.Roller) (total dice.Number, err error) {
	called, err := a.number(following.when.Expr, rolled)
	if err != nil || called.IsZero() || a.missingRolls(following.rollFields) != nil {
		return total, err
	}
	expr, err := a.bind(following.roll.Expr, rolled)
	if err != nil {
		return total, err
	}
	roll, err := RollRecorded(roller, expr)
	if err != nil {
		return total, err
	}
	if a.rehearsed == nil && !expr.HasDice() {
		roll.Expression = a.working(following.roll.Expr, rolled).String()
	}
	t.Following = append(t.Following, FollowingRoll{following.id, following.name, roll, following.ifSuccess, following.words.Words(roll.Total)})
	if following.ifSuccess {
		return total, nil
	}
	return roll.Total, nil
}

// working returns a formula with its names filled in and its branches taken, but its sums not yet done.
func (a *Attempt) working(formula *dice.Expr, rolled bindings) *dice.Expr {
	var fill func(dice.Node) dice.Node
	fill = func(n dice.Node) dice.Node {
		switch n := n.(type) {
		case *dice.If:
			if holds, err := a.number(dice.FromNode(n.Cond), rolled); err == nil && holds.IsZero() {
				return fill(n.Else)
			} else if err == nil {
				return fill(n.Then)
			}
		case *dice.Name:
			if value, err := a.bind(dice.FromNode(n), rolled); err == nil {
				return value.Root()
			}
		}
		return dice.MapChildren(n, fill)
	}
	return dice.FromNode(fill(formula.Root()))
}

func (a *Attempt) addStep(r *Result, s step, rolled bindings) error {
	if err := a.addChanges(r, s.own, false, rolled); err != nil {
		return err
	}
	if a.gear.Other != nil {
		if err := a.addChanges(r, s.other, true, rolled); err != nil {
			return err
		}
	}
	if words := a.text(s.says); words != "" {
		r.Says = append(r.Says, words)
	}
	if s.raise != "" {
		r.Consequences = append(r.Consequences, Consequence{Verb: Raise, Pool: a.sheet.rs.forAttribute(s.raise, a.Request.Attribute)})
	}
	if s.levels.Expr == nil {
		return nil
	}
	levels, err := a.number(s.levels.Expr, rolled)
	if levels.Floor().Sign() > 0 {
		r.Consequences = append(r.Consequences, Consequence{Verb: GainLevels, Amount: levels.Floor()})
	}
	return err
}

// addChanges adds to a result the consequences for one of the two characters.
func (a *Attempt) addChanges(r *Result, c changes, onOther bool, rolled bindings) error {
	whose := a.sheet
	if onOther {
		whose = a.gear.Other.Sheet
	}
	var found []Consequence
	for _, amount := range c.amounts {
		each, err := a.consequencesOf(amount, whose, rolled)
		if err != nil {
			return err
		}
		found = append(found, each...)
	}
	for _, loss := range c.losses {
		for _, h := range a.features(loss, whose) {
			if h.IsOwn() {
				found = append(found, Consequence{Verb: Lose, Feature: *h.Feature})
			}
		}
	}
	for _, g := range c.gains {
		f, err := a.gained(g, rolled)
		if err != nil {
			return err
		}
		if f != nil {
			found = append(found, Consequence{Verb: Gain, Feature: *f})
		}
	}
	for _, consequence := range found {
		consequence.OnOther, r.ChangesOther = onOther, r.ChangesOther || onOther
		r.Consequences = append(r.Consequences, consequence)
	}
	return nil
}

// features returns those that a character has of the ones that ref names.
func (a *Attempt) features(ref featureRef, whose *Sheet) (found []Held) {
	name := ""
	if ref.param != "" {
		arg := a.arg(ref.param)
		if arg.held == nil {
			return nil
		}
		name = arg.held.Name
	} else if ref.template != nil {
		name = ref.template.Name
	}
	for _, h := range whose.Features(ref.kind.ID) {
		if name == "" || strings.EqualFold(h.Name, name) {
			found = append(found, h)
		}
	}
	return found
}

func (a *Attempt) consequencesOf(amount amount, whose *Sheet, rolled bindings) (found []Consequence, err error) {
	var c Consequence
	switch {
	case amount.by.Expr == nil && amount.loses():
		c.Sets, c.Amount = true, dice.Int(-maxNumber)
	case amount.by.Expr == nil:
		c.All = true
	default:
		c.Sets = amount.verb == sets
		c.Amount, err = a.number(amount.by.Expr, rolled)
		if err != nil || (c.Amount.IsZero() && !c.Sets) {
			return nil, err
		}
		if amount.loses() {
			c.Amount = c.Amount.Neg()
		}
	}
	if amount.field == nil {
		pools := []string{a.sheet.rs.forAttribute(amount.pool, a.Request.Attribute)}
		if amount.pool == eachAttribute {
			pools = idsOf(a.sheet.rs.Attributes)
		}
		for _, pool := range pools {
			if pool != "" {
				c.Pool = pool
				found = append(found, c)
			}
		}
		return found, nil
	}
	c.Verb, c.Field = AdjustField, amount.field.ID
	for _, h := range a.features(amount.of, whose) {
		c.Feature = *h.Feature
		if h.Field(amount.field) != "" {
			found = append(found, c)
		}
	}
	if found == nil && amount.of.template != nil && amount.field.Stacks && c.Amount.Sign() > 0 {
		return []Consequence{{Verb: Gain, Feature: amount.of.template.Feature().With(c.Field, c.Amount.String())}}, nil
	}
	return found, nil
}

// gained returns nil if the feature comes to have no name, or there is none of it.
func (a *Attempt) gained(g gain, rolled bindings) (*Feature, error) {
	f := Feature{Kind: g.kind.ID, Name: a.text(g.name), Fields: map[string]string{}}
	if g.template != nil {
		f.Name = g.template.Name
	}
	for id, text := range g.texts {
		f.Fields[id] = a.text(text)
	}
	for _, number := range g.numbers {
		n, err := a.number(number.Expr, rolled)
		if err != nil || (n.Sign() <= 0 && g.kind.field(number.id).RunsOut()) {
			return nil, err
		}
		f.Fields[number.id] = n.String()
	}
	if f.Name == "" {
		return nil, nil
	}
	return &f, nil
}
