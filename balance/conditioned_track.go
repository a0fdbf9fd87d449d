package balance

import (
	"slices"
	"strconv"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/rules"
)

// track adds to s.sums and s.trackedRanks what a part of the condition depends on. A sweep merges arrays that
// agree on those, so fewer is faster: for "a >= 9" it tracks whether that holds, not the score.
func (s *conditioned) track(n dice.Node) {
	s.Spend(10 * s.workOf(n))
	if dice.FromNode(n).Names() == nil {
		return
	}
	if value := s.asSum(n); value != nil {
		s.sums = append(s.sums, value)
	} else if name, ok := n.(*dice.Name); ok {
		s.trackName(name.ID)
	} else {
		for _, part := range deciders(n) {
			s.track(part)
		}
	}
}

// deciders returns parts whose values settle that of n: its children or, for
// such as "max(a, b) >= 13", the same question about each argument.
func deciders(n dice.Node) (parts []dice.Node) {
	if b, ok := n.(*dice.Binary); ok && b.Op.Compares() && b.Op != dice.Equal && b.Op != dice.NotEqual {
		call, isCall := b.X.(*dice.Call)
		if _, fixed := b.Y.(*dice.Const); fixed && isCall && (call.Func == "min" || call.Func == "max") {
			for _, arg := range call.Args {
				parts = append(parts, &dice.Binary{Op: b.Op, X: arg, Y: b.Y})
			}
			return parts
		}
	}
	dice.MapChildren(n, func(child dice.Node) dice.Node {
		parts = append(parts, child)
		return child
	})
	return parts
}

// trackName is track for one of the names of [rules.Method.Accepts].
func (s *conditioned) trackName(name string) {
	if column, ok := strings.CutPrefix(name, "total_"); ok {
		s.acceptWork += float64(600*len(s.scores) + 20*len(s.rules.Values))
		if value := s.column(s.rules, column); value != nil {
			s.sums = append(s.sums, value)
			return
		}
		for place := range s.scores { // it is no plain sum, so every score matters
			s.sums = append(s.sums, onlyAt(place, scoreItself))
		}
		return
	}
	switch name {
	case "total":
		s.sums = append(s.sums, scoreItself)
	case "highest":
		s.trackedRanks = append(s.trackedRanks, 0)
	case "lowest":
		s.trackedRanks = append(s.trackedRanks, len(s.scores)-1)
	default:
		s.trackedRanks = append(s.trackedRanks, budget.Must(strconv.Atoi(strings.TrimPrefix(name, "rank")))-1)
	}
}

func onlyAt(only int, value addend) addend {
	return func(place int, score int64) dice.Number {
		if place != only {
			return dice.Number{}
		}
		return value(place, score)
	}
}

// asSum returns a part that is a sum of terms over one attribute each, less any plain number, or else nil.
func (s *conditioned) asSum(n dice.Node) addend {
	s.Spend(10 * s.workOf(n))
	switch names := dice.FromNode(n).Names(); len(names) {
	case 0:
		return onlyAt(-1, nil)
	case 1:
		return s.asTerm(dice.FromNode(n), names[0])
	}
	parts := linearParts(n)
	values := make([]addend, len(parts))
	for i, part := range parts {
		values[i] = s.asSum(part.node)
		if values[i] == nil {
			return nil
		}
	}
	if parts == nil {
		return nil
	}
	return func(place int, score int64) (sum dice.Number) {
		s.Spend(partWork)
		for i, value := range values {
			sum = budget.Must(sum.Add(budget.Must(value(place, score).Mul(parts[i].factor))))
		}
		return sum
	}
}

// asTerm returns nil unless name is an attribute, and the term can be computed for its every score.
func (s *conditioned) asTerm(term *dice.Expr, name string) addend {
	place := slices.IndexFunc(s.rules.Attributes, func(a *rules.Attribute) bool { return a.ID == name })
	if place < 0 || !s.method.InOrder {
		return nil
	}
	scores, values := s.scores[place].values, map[int64]dice.Number{}
	s.Spend((40*byteWork + s.workOf(term.Root())) * float64(len(scores)))
	for _, score := range scores {
		value, err := term.Eval(func(string) (dice.Number, error) { return score, nil })
		if err != nil {
			return nil
		}
		values[score.Int64()] = value
	}
	return onlyAt(place, func(_ int, score int64) dice.Number { return values[score] })
}
