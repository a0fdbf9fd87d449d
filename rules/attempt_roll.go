package rules

import (
	"github.com/statline/statline/dice"
)

// throw is a check's own rolls and what they come to, before anything follows.
type throw struct {
	*Result
	rolled  bindings
	verdict *condition
}

// Roll makes the check. It changes nothing: the caller applies the result.
func (a *Attempt) Roll(roller *dice.Roller) (*Result, error) {
	if err := a.Allowed(); err != nil {
		return nil, err
	}
	return a.play(roller)
}

func (a *Attempt) play(roller *dice.Roller) (*Result, error) {
	t, err := a.throw(func(int) *dice.Roller { return roller })
	if err != nil {
		return nil, err
	}
	return a.conclude(t, roller)
}

// throw makes the check's own rolls, each with the roller for its index.
func (a *Attempt) throw(rollerFor func(i int) *dice.Roller) (t throw, err error) {
	t = throw{Result: &Result{Request: a.Request, NoRoll: !a.Check.HasRoll(), Aimed: a.gear.Other != nil}, rolled: bindings{}}
	if a.rehearsed == nil {
		t.Title = a.Title()
	}
	for i, roll := range a.rolls {
		if t.rolled[roll.id], err = a.rollOne(i, t, rollerFor); err != nil {
			return t, err
		}
	}
	if t.Total, err = a.evalRolled(a.total, t.rolled); err != nil {
		return t, err
	}
	t.rolled[totalName], t.Words = dice.Constant(t.Total), a.Check.words.Words(t.Total)
	if t.verdict, err = a.verdictOf(func(condition *dice.Expr) (dice.Number, error) { return a.evalRolled(condition, t.rolled) }); err != nil {
		return t, err
	}
	if t.verdict != nil {
		t.Outcome, t.Success = t.verdict.outcome.Name, t.verdict.outcome.Success
		t.rolled[t.verdict.outcome.name()] = one
	}
	if other := a.gear.Other; other == nil || !other.Hidden { // or it would tell their defence
		if t.Margin, err = a.number(a.Check.margin.Expr, t.rolled); err != nil {
			return t, err
		}
	}
	if a.Check.rank.Expr != nil {
		t.Rank = new(dice.Number)
		*t.Rank, err = a.number(a.Check.rank.Expr, t.rolled)
	}
	return t, err
}

// name is what formulas call the outcome: outcome.great_success.
func (o *Outcome) name() string { return outcomeName + "." + normalizeName(o.Name) }

// evalRolled computes the total or a condition, which have only the names of rolls left in them.
func (a *Attempt) evalRolled(formula *dice.Expr, rolled bindings) (dice.Number, error) {
	if a.Check.readsSingleDice {
		return a.number(formula, rolled)
	}
	return formula.Eval(func(name string) (dice.Number, error) { return rolled[name].Eval(nil) })
}

// rollOne adds roll i to the throw, unless it only reads the dice that are there already.
func (a *Attempt) rollOne(i int, t throw, rollerFor func(int) *dice.Roller) (kept *dice.Expr, err error) {
	expr := a.rolls[i].Expr
	if i > 0 && a.Check.sameDice {
		total, err := dice.FromFaces(facesOf(t.Rolls[0])...).Total(expr)
		return dice.Constant(total), err
	}
	if i > 0 && expr.Names() != nil {
		if expr, err = a.bind(expr, t.rolled); err != nil {
			return nil, err
		}
	}
	var roll *dice.Roll
	if a.Check.readsSingleDice || a.Check.sameDice {
		roll, kept, err = rollerFor(i).RollAndKeep(expr)
	} else {
		roll, err = rollerFor(i).Roll(expr)
	}
	if err != nil {
		return nil, err
	}
	if kept == nil {
		kept = dice.Constant(roll.Total)
	}
	t.Rolls = append(t.Rolls, roll)
	return kept, validateSize(roll, MaxDiceRecorded)
}

// conclude pays for the check and for any follow-ups, and works out all that follows the throw.
func (a *Attempt) conclude(t throw, roller *dice.Roller) (*Result, error) {
	a.showWorking(t)
	for _, due := range a.sheet.Due() {
		if due.Check == a.Check && due.By.IsOwn() {
			t.Consequences = append(t.Consequences, Consequence{Verb: Lose, Feature: *due.By.Feature})
		}
	}
	if err := a.addChanges(t.Result, changes{amounts: a.Check.costs}, false, bindings{}); err != nil {
		return nil, err
	}
	if err := a.applyDecisions(t, roller); err != nil {
		return nil, err
	}
	if err := a.follow(t, a.aftermathOf(t.verdict), roller); err != nil {
		return nil, err
	}
	for _, h := range a.sheet.followers(a.Check) {
		if err := a.forFeature(h).follow(t, h.Template.after[a.Check.ID], roller); err != nil {
			return nil, err
		}
	}
	for _, arg := range a.args {
		if arg.param.Type == UseField && arg.held != nil {
			t.Consequences = append(t.Consequences, Consequence{Verb: Lose, Feature: *arg.held.Feature})
		}
	}
	t.Consequences = append(t.Consequences, a.sheet.countdowns(a.Check)...)
	return t.Result, nil
}

// showWorking records a lone die together with what is added to it, as a player would say it: 1d20 + 2.
func (a *Attempt) showWorking(t throw) {
	if sum, ok := a.total.Root().(*dice.Binary); !ok || a.rehearsed != nil || len(a.rolls) != 1 || a.Check.readsSingleDice || !isSum(sum) {
		return
	}
	if whole := a.Expr(); whole.Brief() == whole.String() {
		t.Rolls[0].Expression, t.Rolls[0].Total = whole.String(), t.Total
	}
}

func (a *Attempt) aftermathOf(verdict *condition) aftermath {
	switch {
	case verdict != nil:
		return verdict.then
	case a.Check.conditions == nil:
		return a.Check.plain
	}
	return a.Check.undecided
}

// followers returns the features that have something follow a check.
func (s *Sheet) followers(check *Check) (found []*Held) {
	for i := range s.held {
		if h := &s.held[i]; h.Template != nil && h.Template.after != nil {
			_, follows := h.Template.after[check.ID]
			if counts, _ := s.counts(h); counts && follows {
				found = append(found, h)
			}
		}
	}
	return found
}

// forFeature returns the attempt as a feature's own rules see it: with that feature for its kind.
func (a *Attempt) forFeature(h *Held) *Attempt {
	own := *a
	own.args, own.rehearsed = []argument{{h.Of.asParam(), h.Name, h}}, nil
	return &own
}

func (k *FeatureKind) asParam() *Field { return &Field{Info: k.Info, Type: FeatureField, Kind: k} }

// countdowns takes 1 off each number that counts this check.
func (s *Sheet) countdowns(check *Check) (found []Consequence) {
	for _, h := range s.held {
		for _, field := range h.Of.Fields {
			if field.CountsDown == check.ID && h.IsOwn() && !h.Off && h.Field(field) != "" {
				found = append(found, Consequence{Verb: AdjustField, Feature: *h.Feature, Field: field.ID, Amount: dice.Int(-1)})
			}
		}
	}
	return found
}
