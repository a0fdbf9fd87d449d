package odds

import (
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
)

// tabulate solves a node that is a formula in each case.
func (f *formulas) tabulate(n *node, c variableCases) *dist.Dist {
	f.m.Spend(float64(c.joint.Len()) * n.formulaWork())
	values := dist.NewValues(f.m, c.joint.Len())
	f.fill(values, n, &c)
	return dist.Collect(f.m, values, c.joint.Weights, c.joint.Total)
}

// tabulatePairs is tabulate for two lists of cases. It returns nil if they have too many pairs to list.
func (f *formulas) tabulatePairs(n *node, a, b variableCases) *dist.Dist {
	if a.joint.Len() > b.joint.Len() {
		a, b = b, a
	}
	pairs := float64(a.joint.Len()) * float64(b.joint.Len())
	if pairs > 100 {
		if d := f.byColumns(n, &a, &b); d != nil {
			return d
		}
	}
	if pairs > maxPairs {
		return nil
	}
	f.m.Spend(pairs * n.formulaWork())
	values := dist.NewValues(f.m, a.joint.Len()*b.joint.Len())
	for row := range a.joint.Len() {
		a.enter(row)
		f.fill(values[row*b.joint.Len():][:b.joint.Len()], n, &b)
	}
	return dist.CollectPairs(f.m, values, a.joint, b.joint)
}

func (f *formulas) fill(values []dice.Number, n *node, c *variableCases) {
	for row := range values {
		c.enter(row)
		values[row] = f.value(n)
		f.m.ReportOften(row, len(values))
	}
}

// coarsened puts together the cases that n cannot tell apart. An attack roll has
// twenty, but only three if it is just compared with 20 and with a target.
func (f *formulas) coarsened(n *node, c variableCases) variableCases {
	views := n.viewsOf(c.variables, nil)
	f.m.Spend(4*budget.ObjectWork + n.formulaWork()*float64(len(c.variables)+len(n.uses)/4))
	if !slices.ContainsFunc(c.slots, func(slot *slot) bool {
		return !slices.ContainsFunc(views, func(view *node) bool { return view.slot == slot })
	}) {
		return c // every slot is seen as it is
	}
	keys := dist.NewValues(f.m, c.joint.Len()*len(views))
	for _, view := range views {
		f.m.Spend(float64(c.joint.Len()) * view.formulaWork())
	}
	if f.tryViews(keys, views, &c) == nil {
		c.joint = c.joint.Merged(f.m, keys)
	}
	return c
}

// tryViews can fail where the roll cannot, as it computes views in branches that are not taken.
func (f *formulas) tryViews(keys []dice.Number, views []*node, c *variableCases) (err error) {
	defer budget.Catch(&err)
	for row := range c.joint.Len() {
		c.enter(row)
		for i, view := range views {
			keys[row*len(views)+i] = f.value(view)
		}
	}
	return nil
}

// isViewOf reports whether n is a formula once the variables are fixed.
func (n *node) isViewOf(variables []*variable) bool {
	return !n.random && !slices.ContainsFunc(n.uses, func(s *slot) bool {
		return s.isComputed() || (!s.variable.fixed && !slices.Contains(variables, s.variable))
	})
}

func (n *node) readsAny(variables []*variable) bool {
	return slices.ContainsFunc(variables, func(v *variable) bool { return reads(n.uses, v) })
}

// viewsOf adds the largest parts of n that are views of the variables. All that n sees of them, it sees through those.
func (n *node) viewsOf(variables []*variable, views []*node) []*node {
	switch {
	case !n.readsAny(variables):
		return views
	case n.isViewOf(variables):
		return append(views, n)
	}
	for _, arg := range n.args {
		views = arg.viewsOf(variables, views)
	}
	return views
}
