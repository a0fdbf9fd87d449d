package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// InTermsOfScores rewrites a formula so that its only names are attributes and [PointsID]. Everything else is
// as on this sheet. What picks and features do is counted, but for those that come and go by themselves.
func (s *Sheet) InTermsOfScores(formula *dice.Expr) (*dice.Expr, error) {
	const bare = "#" // marks a value without what features add, so that it is not added again
	expr, err := formula.Bind(func(name string) (*dice.Expr, error) {
		if isReference(name) {
			if ref, _ := s.rs.reference(name); ref.value != nil {
				return s.referredValue(ref)
			}
			return s.lookUp(name)
		}
		id, isBare := strings.CutPrefix(name, bare)
		v, err := s.rs.Value(id)
		switch {
		case err != nil:
			return nil, err
		case !isBare:
			return s.withChanges(v, &dice.Name{ID: bare + v.ID}), nil
		case v.Kind == KindAttribute || v.Kind == KindPoints:
			return nil, nil
		}
		if _, stated := s.stated(v); !stated {
			if expr := cmp.Or(v.start.Expr, s.formulaOf(v)); expr != nil {
				return expr, nil
			}
		}
		base, err := s.base(v)
		return dice.Constant(base), err
	})
	if err != nil {
		return nil, err
	}
	expr = expr.Rename(func(name string) string { return strings.TrimPrefix(name, bare) })
	if expr.HasDice() {
		return expr, nil
	}
	expr = expr.Inlined()
	dice.Walk(expr.Root(), func(n dice.Node) {
		switch n.(type) {
		case *dice.Let, *dice.Maximum, *dice.PoolCall:
			err = fmt.Errorf("%v cannot be put as plain arithmetic on scores", dice.FromNode(n))
		}
	})
	return expr, err
}

// withChanges returns base with what the character's lasting features do to a value. It is [Sheet.work] as a formula.
func (s *Sheet) withChanges(v *Value, base dice.Node) *dice.Expr {
	changes := slices.DeleteFunc(slices.Clone(s.changes[v.index]), func(c change) bool { return c.held.Automatic })
	value := stacked(base, changes)
	if len(changes) > 0 && v.limit.Expr != nil {
		exceeding := slices.DeleteFunc(changes, func(c change) bool { return !c.effect.ExceedMax })
		value = extreme("min", value, extreme("max", stacked(base, exceeding), v.limit.Root()))
	}
	return dice.FromNode(value)
}

// stacked is [stack] as a formula.
func stacked(base dice.Node, changes []change) dice.Node {
	var sets, added []dice.Node
	groups := map[string][]dice.Node{}
	for _, c := range changes {
		switch amount := c.formula.Root(); {
		case c.sets:
			sets = append(sets, amount)
		case c.effect.Stacking != "":
			groups[c.effect.Stacking] = append(groups[c.effect.Stacking], amount)
		default:
			added = append(added, amount)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(groups)) {
		amounts := slices.Concat(groups[kind], []dice.Node{&dice.Const{Value: dice.Int(0)}})
		added = append(added, extreme("max", amounts...), extreme("min", amounts...))
	}
	if sets != nil {
		base = extreme("max", sets...)
	}
	for _, amount := range added {
		base = &dice.Binary{Op: dice.Add, X: base, Y: amount}
	}
	return base
}

func extreme(function string, of ...dice.Node) dice.Node {
	if len(of) == 1 {
		return of[0]
	}
	return &dice.Call{Func: function, Args: of}
}

// RequirementsOfPicks returns what the character's picks need, by its wording. Each is in terms of scores, without the pick that needs it.
func (s *Sheet) RequirementsOfPicks() (conditions map[string]*dice.Expr, err error) {
	conditions = map[string]*dice.Expr{}
	for _, choice := range s.rs.Choices {
		pick := choice.Picked(s.facts.Choices)
		for _, r := range pick.requires {
			without, err := s.without(pick)
			if err != nil {
				return nil, err
			}
			if conditions[fmt.Sprintf("%s (for %s)", r.words(), pick.Name)], err = without.InTermsOfScores(r.Expr); err != nil {
				return nil, err
			}
		}
	}
	return conditions, nil
}
