package odds

import (
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/pool"
)

// The parts of a node that read one variable depend on each other. Once all
// that they read of it is fixed they are independent again, so the node is
// solved for each case of the variable, and the results are mixed.

func (n *node) unfixedShared() *variable {
	for _, v := range n.shared {
		if !v.fixed {
			return v
		}
	}
	return nil
}

// solveDependent solves n, fixing first any variable that its parts share.
func (s *solver) solveDependent(n *node) *dist.Dist {
	v := n.unfixedShared()
	if v == nil {
		return s.evaluate(n)
	}
	if n.computesFrom(v) {
		return s.overCases(n, s.casesOf(v, n))
	}
	// If n rolls nothing more, it is quicker to try every case of all its variables than to solve its parts.
	tabulates := !n.random && !slices.ContainsFunc(n.uses, (*slot).isComputed)
	var rest []*variable
	for _, slot := range n.uses {
		if other := slot.variable; !other.fixed && !slices.Contains(rest, other) && (tabulates || slices.Contains(n.shared, other) && !n.computesFrom(other)) {
			rest = append(rest, other)
		}
	}
	if tabulates && len(rest) == 1 {
		return s.tabulate(n, s.casesOf(v, n))
	}
	own, rest := s.gather(n, v, rest, tabulates)
	if tabulates && len(rest) == 1 {
		if d := s.tabulatePairs(n, own, s.coarsened(n, s.casesOf(rest[0], n))); d != nil {
			return d
		}
	}
	return s.overCases(n, own)
}

// maxPairs is the most pairs of cases that are listed at once.
const maxPairs = 1 << 18

// gather returns the cases of v together with those of any other variables that n
// reads in one formula with it, and the variables that are left. Six scores have
// millions of cases, but taken in one by one, few if only their sum and highest are read.
func (s *solver) gather(n *node, v *variable, variables []*variable, leaveOne bool) (all variableCases, rest []*variable) {
	all, rest = s.coarsened(n, s.casesOf(v, n)), slices.DeleteFunc(variables, func(other *variable) bool { return other == v })
	for len(rest) > 1 || (len(rest) == 1 && !leaveOne) {
		s.m.Spend(float64(len(rest)) * n.formulaWork())
		i := slices.IndexFunc(rest, func(other *variable) bool { return n.joins(all.variables, other) })
		if i < 0 {
			break
		}
		next := s.coarsened(n, s.casesOf(rest[i], n))
		if float64(all.joint.Len())*float64(next.joint.Len()) > maxPairs {
			break
		}
		all = variableCases{variables: append(all.variables, rest[i]), slots: append(all.slots, next.slots...), joint: all.joint.Times(s.m, next.joint)}
		all, rest = s.coarsened(n, all), slices.Delete(rest, i, i+1)
	}
	return all, rest
}

// joins reports whether some formula in n reads other and some of the variables, and nothing else unknown.
func (n *node) joins(variables []*variable, other *variable) bool {
	return slices.ContainsFunc(n.viewsOf(append(slices.Clip(variables), other), nil), func(view *node) bool {
		return reads(view.uses, other) && view.readsAny(variables)
	})
}

func (s *slot) isComputed() bool { return s.reading == nil }

// computesFrom reports whether n reads v in ways that are not known yet.
func (n *node) computesFrom(v *variable) bool {
	return slices.ContainsFunc(n.uses, func(s *slot) bool { return s.variable == v && s.isComputed() })
}

// variableCases are the ways for what a node reads of some variables to fall.
type variableCases struct {
	variables []*variable
	slots     []*slot        // of the first columns
	readings  []pool.Reading // of all columns, if there is one variable
	joint     *dist.Joint
}

func (s *solver) casesOf(v *variable, n *node) variableCases {
	c := variableCases{variables: []*variable{v}}
	for _, slot := range n.uses {
		if slot.variable == v && !slot.isComputed() {
			c.slots, c.readings = append(c.slots, slot), append(c.readings, slot.reading)
		}
	}
	if c.slots == nil {
		c.joint = dist.Certain(s.m, dice.Number{}).Joint()
	} else {
		c.joint = s.joint(v.roll, c.readings)
	}
	return c
}

// enter gives the slots the values of one case.
func (c *variableCases) enter(row int) {
	for i, value := range c.joint.Row(row)[:len(c.slots)] {
		c.slots[i].value = value
	}
}

// overCases mixes the results of n over the cases of some variables.
func (s *solver) overCases(n *node, c variableCases) *dist.Dist {
	for _, v := range c.variables {
		defer func(outer binding) { v.binding = outer }(v.binding)
		v.fixed, v.fixedAt, v.readings = true, n, c.readings
	}
	return s.mixRows(c.joint, func(row int) *dist.Dist {
		c.enter(row)
		first := c.variables[0] // a pool with computed readings is fixed alone
		first.answers, first.serial = c.joint.Row(row), s.nextSerial()
		if n.unfixedShared() != nil || !slices.ContainsFunc(n.uses, (*slot).isComputed) {
			return s.solve(n)
		}
		return s.solveOrRefine(n)
	})
}

// solveOrRefine solves n, whose shared variables are fixed. If it needs one more
// reading of a pool that was fixed here, the current case is split by that reading.
func (s *solver) solveOrRefine(n *node) *dist.Dist {
	d, unknown := s.trySolve(n)
	if d != nil {
		return d
	}
	v := unknown.variable
	readings := append(slices.Clip(v.readings), unknown.reading)
	joint := s.joint(v.roll, readings).Given(s.m, v.answers[:len(v.readings)])
	return s.overCases(n, variableCases{variables: []*variable{v}, readings: readings, joint: joint})
}

func (s *solver) trySolve(n *node) (d *dist.Dist, unknown unknownReading) {
	defer func(before usage, held float64) {
		if d != nil {
			return
		}
		stop, ok := recover(), false
		unknown, ok = stop.(unknownReading)
		if !ok || unknown.variable.fixedAt != n {
			panic(stop)
		}
		s.usage = before
		s.m.Release(held)
		s.m.Spend(8 * budget.ObjectWork)
	}(s.usage, s.m.Held())
	return s.solve(n), unknown
}
