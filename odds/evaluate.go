package odds

import (
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
)

// solve returns the distribution of n, and gives back the memory of the steps on the way.
func (s *solver) solve(n *node) *dist.Dist {
	held := s.m.Held()
	switch {
	case n.isFormula():
		s.m.Spend(n.formulaWork())
		return dist.Certain(s.m, s.value(n))
	case s.memoizes(n):
		return dist.KeepOnly(s.m, held, s.recall(n, func() outcome { return outcome{dist: s.solveDependent(n)} }).dist)
	}
	return dist.KeepOnly(s.m, held, s.solveDependent(n))
}

// evaluate solves a node whose parts are independent.
func (s *solver) evaluate(n *node) *dist.Dist {
	if n.slot != nil {
		return s.readNamed(n)
	}
	switch source := n.Node.(type) {
	case *dice.Dice, *dice.Group, *dice.Repeat:
		return dist.Sum(s.m, s.ownAddends(n))
	case *dice.Binary:
		if isSum(source) {
			return dist.Sum(s.m, s.ownAddends(n))
		}
		x, right := s.solve(n.args[0]), n.args[1]
		if source.Op.Compares() && right.isFormula() {
			s.m.Spend(right.formulaWork())
			return dist.CompareWith(s.m, source.Op, x, s.value(right))
		}
		y := s.solve(right)
		s.pos = source.Pos
		return dist.Combine(s.m, source.Op, x, y)
	case *dice.Unary:
		return dist.Map(s.m, s.solve(n.args[0]), func(x dice.Number) dice.Number { return budget.Must(source.Op.Apply(x, dice.Number{})) })
	case *dice.Call:
		return s.call(source, n.args)
	case *dice.If:
		return s.choose(n.args[0], n.args[1], n.args[2])
	case *dice.Let:
		return s.let(n)
	case *dice.PoolCall:
		return s.readPool(source, s.rollPool(n.args[0]), n.args[1:])
	case *dice.Until:
		return s.until(source, n.args[0], n.args[1])
	case *dice.Maximum:
		return s.maximum(source, n.args[0])
	}
	return dist.Certain(s.m, s.value(n))
}

// canSplit reports whether a parent may look into n and solve its parts itself.
func (s *solver) canSplit(n *node) bool {
	return n.slot == nil && !n.isFormula() && !s.memoizes(n) && n.unfixedShared() == nil
}

// addends returns n as dice that are yet to be added up, so that a long sum is planned as a whole.
func (s *solver) addends(n *node) []dist.Batch {
	if s.canSplit(n) {
		return s.ownAddends(n)
	}
	return s.solve(n).Alone()
}

func (s *solver) ownAddends(n *node) []dist.Batch {
	switch source := n.Node.(type) {
	case *dice.Dice:
		return s.termTotal(n, source.Tally)
	case *dice.Group:
		if source.Pooled {
			return s.termTotal(n, source.Tally)
		}
		return s.groupOfTotals(source, n.args)
	case *dice.Repeat:
		return s.repeat(source, n.args[0], n.args[1])
	case *dice.Binary:
		if !isSum(source) {
			break
		}
		x, y := s.addends(n.args[0]), s.addends(n.args[1])
		for i := 0; source.Op == dice.Subtract && i < len(y); i++ {
			y[i].Die = dist.Negate(s.m, y[i].Die)
		}
		s.pos = source.Pos
		return dist.Join(s.m, x, y)
	}
	return s.solve(n).Alone()
}

func (s *solver) call(c *dice.Call, args []*node) *dist.Dist {
	if isExtreme(c) {
		all := make([]dist.Batch, len(args))
		for i, arg := range args {
			all[i] = s.solve(arg).Times(1)
		}
		return dist.Extreme(s.m, all, c.Func == "max")
	}
	var arg *dist.Dist
	if quotient, ok := args[0].Node.(*dice.Binary); ok && quotient.Op == dice.Divide && c.Table == nil && s.canSplit(args[0]) {
		x, y := s.solve(args[0].args[0]), s.solve(args[0].args[1])
		if d := dist.RoundedQuotient(s.m, c.Func, x, y); d != nil {
			return d
		}
		s.pos = quotient.Pos
		arg = dist.Combine(s.m, dice.Divide, x, y)
	} else {
		arg = s.solve(args[0])
	}
	s.pos = c.Pos
	s.m.Spend(float64(arg.Len()) * callWork(c))
	return dist.Map(s.m, arg, func(x dice.Number) dice.Number { return budget.Must(c.Apply([]dice.Number{x})) })
}

func (s *solver) choose(cond, then, otherwise *node) *dist.Dist {
	before := s.fork()
	return s.cases(before, []*dist.Dist{dist.Truth(s.m, s.solve(cond))}, func(holds []dice.Number) *dist.Dist {
		if holds[0].IsZero() {
			return s.solve(otherwise)
		}
		return s.solve(then)
	})
}
