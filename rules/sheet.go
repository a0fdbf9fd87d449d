package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/dice"
)

// Facts is all that a sheet is computed from. Keys are ids. What the ruleset does not know is ignored.
type Facts struct {
	Level   int
	Scores  map[string]int64 // before effects
	Raised  map[string]int64 // how much of each score came after creation
	Choices map[string]string
	// Inputs are the numbers that are typed in. A stat block can have one for any value, in place of its formula.
	Inputs     map[string]dice.Number
	LevelRolls map[string][]dice.Number // from level 1; those past Level wait there
	Pools      map[string]PoolState     // of pools, and of attributes that have lost points
	Features   []Feature
	// Points is what was left from creation, less PointsSpent on raises.
	Points, PointsSpent int64
	// StatBlock is set for a monster or the like: it has no picks, and no limits on its scores.
	StatBlock bool
}

// BlankFacts returns a level 1 character with every score at its lowest.
func (rs *Ruleset) BlankFacts() *Facts {
	facts := (&Facts{Level: 1}).Clone()
	for _, a := range rs.Attributes {
		facts.Scores[a.ID] = a.Min
	}
	return facts
}

// Clone returns a copy whose maps, none of them nil, and lists can be changed.
func (f *Facts) Clone() *Facts {
	clone := &Facts{
		Level: f.Level, Points: f.Points, PointsSpent: f.PointsSpent, Features: slices.Clone(f.Features), StatBlock: f.StatBlock,
		Scores: cloneMap(f.Scores), Raised: cloneMap(f.Raised), Choices: cloneMap(f.Choices), Inputs: cloneMap(f.Inputs),
		LevelRolls: cloneMap(f.LevelRolls), Pools: cloneMap(f.Pools),
	}
	for id, rolls := range clone.LevelRolls {
		clone.LevelRolls[id] = slices.Clip(rolls)
	}
	return clone
}

func cloneMap[V any](m map[string]V) map[string]V {
	clone := make(map[string]V, len(m))
	maps.Copy(clone, m)
	return clone
}

// Sheet is every number of one character.
type Sheet struct {
	rs      *Ruleset
	facts   *Facts
	numbers []dice.Number
	known   []bool
	held    []Held
	changes map[int][]change // by the index of the value that they change
	scope   dice.Scope
}

func (rs *Ruleset) newSheet(facts *Facts) *Sheet {
	s := &Sheet{rs: rs, facts: facts, numbers: make([]dice.Number, len(rs.Values)), known: make([]bool, len(rs.Values))}
	s.scope = func(name string) (dice.Number, error) {
		if v := rs.values[name]; v != nil {
			return s.compute(v)
		}
		return s.referred(name)
	}
	return s
}

// EvaluateLazily returns a sheet that computes only what it is asked for, and takes what it cannot compute for 0. It is for one goroutine.
func (rs *Ruleset) EvaluateLazily(facts *Facts) (*Sheet, error) {
	s := rs.newSheet(facts)
	s.gather()
	return s, s.joinChanges()
}

// Evaluate computes a sheet. The facts must not change while it is in use.
func (rs *Ruleset) Evaluate(facts *Facts) (*Sheet, error) {
	s, err := rs.EvaluateLazily(facts)
	if err != nil {
		return nil, err
	}
	for _, v := range rs.Values {
		if _, err := s.compute(v); err != nil {
			return nil, err
		}
	}
	for i := range s.held {
		if _, err := s.counts(&s.held[i]); err != nil {
			return nil, fmt.Errorf("whether the character is %s cannot be computed: %w", s.held[i].Name, err)
		}
	}
	return s, nil
}

// IsStatBlock reports whether the sheet is that of a monster or the like.
func (s *Sheet) IsStatBlock() bool { return s.facts.StatBlock }

// Shows reports whether a value belongs on this character's sheet.
func (s *Sheet) Shows(v *Value) bool {
	if s.facts.StatBlock {
		return !v.Hidden && !v.notOnStatBlock && v.Kind != KindPoints
	}
	return !v.Hidden && v.Kind != KindStat
}

// Ruleset returns the rules that the sheet was computed by.
func (s *Sheet) Ruleset() *Ruleset { return s.rs }

// Value returns the number with this id, or 0 if the ruleset has none.
func (s *Sheet) Value(id string) dice.Number {
	n, _ := s.scope(id)
	return n
}

// Unused returns the fraction that a value's rounding down leaves over, if its ruleset shows that.
func (s *Sheet) Unused(v *Value) dice.Number {
	if _, stated := s.stated(v); !v.remainder || stated || s.formulaOf(v) != v.Formula() {
		return dice.Number{}
	}
	call, ok := v.Formula().Root().(*dice.Call)
	if !ok || call.Func != "floor" {
		return dice.Number{}
	}
	unused, _ := s.at(call.Args[0]).Mod(dice.Int(1))
	return unused
}

// at returns a part of a formula that Evaluate has computed.
func (s *Sheet) at(n dice.Node) dice.Number {
	value, _ := dice.FromNode(n).Eval(s.scope)
	return value
}

// valueError names the value that could not be computed, once.
type valueError struct {
	value *Value
	cause error
}

func (e *valueError) Error() string {
	if placed, ok := e.cause.(*dice.Error); ok { //nolint:errorlint // only this formula's own place is left out
		return fmt.Sprintf("%s cannot be computed: %v in %s", e.value.Name, placed.Cause, placed.Text)
	}
	return fmt.Sprintf("%s cannot be computed: %v", e.value.Name, e.cause)
}

func (e *valueError) Unwrap() error { return e.cause }

func (s *Sheet) compute(v *Value) (dice.Number, error) {
	if s.known[v.index] {
		return s.numbers[v.index], nil
	}
	work, err := s.work(v)
	if v.Kind == KindAttribute && err == nil && len(s.facts.Pools) > 0 {
		if state, harmed := s.facts.Pools[v.ID]; harmed {
			work.value, _, err = s.AfterLoss(v, state, dice.Number{})
		}
	}
	if _, named := err.(*valueError); err != nil && !named { //nolint:errorlint // it is never wrapped on its way here
		err = &valueError{v, err}
	}
	s.numbers[v.index], s.known[v.index] = work.value, err == nil
	return work.value, err
}

// stated returns the number that has been typed in for a value.
func (s *Sheet) stated(v *Value) (dice.Number, bool) {
	if len(s.facts.Inputs) == 0 || !s.CanBeTypedIn(v) {
		return dice.Number{}, false
	}
	n, typed := s.facts.Inputs[v.ID]
	return n, typed
}

// CanBeTypedIn reports whether [Facts.Inputs] can give this character's value.
func (s *Sheet) CanBeTypedIn(v *Value) bool {
	return v.Kind == KindInput || (s.facts.StatBlock && v.CanBeAffected() && v.Kind != KindAttribute)
}

// formulaOf returns the formula that holds for this character, or nil for a value that has none.
func (s *Sheet) formulaOf(v *Value) *dice.Expr {
	if s.facts.StatBlock && v.ofStatBlock.Expr != nil && v.Kind != KindLevelRoll {
		return v.ofStatBlock.Expr
	}
	return v.varies.expr(s.rs, s.facts.Choices)
}

// base returns a value before effects.
func (s *Sheet) base(v *Value) (total dice.Number, err error) {
	if n, stated := s.stated(v); stated {
		return n, nil
	}
	switch v.Kind {
	case KindLevel:
		return dice.Int(s.facts.Level), nil
	case KindAttribute:
		return dice.Int(s.facts.Scores[v.ID]), nil
	case KindPoints:
		return s.rs.Advancement.pointsLeft(s.facts), nil
	case KindPool:
		total, _, err = s.AfterLoss(v, s.facts.Pools[v.ID], dice.Number{})
		return total, err
	case KindLevelRoll:
		for _, roll := range s.levelRolls(v) {
			if total, err = total.Add(roll); err != nil {
				break
			}
		}
		return total, err
	}
	return s.formulaOf(v).Eval(s.scope)
}

func (s *Sheet) levelRolls(v *Value) []dice.Number {
	rolls := s.facts.LevelRolls[v.ID]
	return rolls[:min(len(rolls), max(s.facts.Level, 0))]
}

// Bind fills in an expression's names with this character's values and the ruleset's named rolls.
func (s *Sheet) Bind(expr *dice.Expr) (*dice.Expr, error) {
	for _, name := range expr.Names() {
		if s.rs.isCheckOnlyName(name) && s.rs.values[name] == nil {
			if _, err := s.rs.reference(name); err != nil {
				return nil, fmt.Errorf("%s has a value only in a check", name)
			}
		}
	}
	return expr.Bind(s.lookUp)
}

func (s *Sheet) lookUp(name string) (*dice.Expr, error) {
	if roll := s.rs.rolls[name]; roll != nil {
		return roll.varies.expr(s.rs, s.facts.Choices), nil
	}
	if v := s.rs.values[name]; v != nil {
		value, err := s.compute(v)
		return dice.Constant(value), err
	}
	if isReference(name) {
		if value, err := s.referred(name); err == nil || !s.rs.isCheckOnlyName(name) {
			return dice.Constant(value), err
		}
	}
	if s.rs.isCheckOnlyName(name) {
		return zero, nil
	}
	v, err := s.rs.Value(name)
	if err != nil {
		return nil, err
	}
	return s.lookUp(v.ID)
}

// Roll returns a named roll, such as an attribute's die, with this character's values filled in.
func (s *Sheet) Roll(id string) (*dice.Expr, error) { return s.Bind(nameExpr(id)) }
