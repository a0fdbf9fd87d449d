package odds

import (
	"cmp"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/pool"
)

// link works out what n knows from its parts: above all, which variables make them depend on each other.
func (c *compiler) link(n *node) *node {
	c.m.Spend(budget.ObjectWork)
	n.size = 1
	for _, arg := range n.args {
		n.size, n.random, n.cuts = n.size+arg.size, n.random || arg.random, n.cuts || arg.cuts
	}
	switch source := n.Node.(type) {
	case *dice.Dice:
		n.random, n.cuts = true, n.cuts || explodesEndlessly(source)
	case *dice.Group:
		n.random = true
		n.cuts = n.cuts || source.Pooled && slices.ContainsFunc(source.Members, func(member dice.Node) bool { return explodesEndlessly(diceIn(member)) })
	case *dice.Until:
		n.random, n.cuts = true, true
	case *dice.Repeat:
		n.random = true
	case *dice.Maximum:
		n.random = n.args[0].uses != nil // or else it is a formula
	}
	if c.slots > 0 {
		c.linkUses(n)
	}
	return n
}

func (c *compiler) linkUses(n *node) {
	for i, arg := range n.args {
		c.m.Spend(float64(len(n.uses) * (len(arg.uses) + 1)))
		switch earlier := n.uses; n.Node.(type) {
		case *dice.If: // the branches exclude each other
			if i > 0 {
				n.share(arg.uses, n.args[0].uses)
			}
		case *dice.Repeat, *dice.Until, *dice.Maximum: // every roll of the last part sees the same result
			if i == len(n.args)-1 {
				n.share(arg.uses, arg.uses)
			}
		default:
			n.share(arg.uses, earlier)
		}
		n.uses = union(n.uses, arg.uses)
	}
	if n.variable != nil {
		n.uses = slices.DeleteFunc(slices.Clone(n.uses), func(s *slot) bool { return s.variable == n.variable })
	}
	if n.rollsPool() { // a pool is not a number, so its cases cannot be mixed before it is read
		for _, v := range n.args[0].shared {
			n.addShared(v)
		}
	}
	// A computed reading is best learnt once what it is computed from is known.
	for _, s := range n.uses {
		if s.needs != nil && slices.Contains(n.shared, s.variable) {
			n.share(s.needs, n.uses)
		}
	}
	for _, arg := range n.args {
		arg.memo.worthwhile = slices.ContainsFunc(n.uses, func(s *slot) bool { return !slices.Contains(arg.uses, s) })
	}
	c.dependentCuts = c.dependentCuts || n.cuts && slices.ContainsFunc(n.deciders(), usesCut)
}

// share marks the variables that both lists read.
func (n *node) share(uses, others []*slot) {
	for _, s := range uses {
		if reads(others, s.variable) {
			n.addShared(s.variable)
		}
	}
}

func (n *node) addShared(v *variable) {
	if !slices.Contains(n.shared, v) {
		n.shared = append(n.shared, v)
	}
}

// rollsPool reports whether the first part of n is a pool of which something other than just the total is read, or nothing.
func (n *node) rollsPool() bool {
	if call, ok := n.Node.(*dice.PoolCall); ok {
		return n.slot == nil && isPool(call.Pool)
	}
	v := n.variable
	return v != nil && v.isPool && (len(v.slots) != 1 || !v.slots[0].reading.Equal(pool.Sum()))
}

// deciders returns the parts of n that decide which of its dice are rolled.
func (n *node) deciders() []*node {
	switch n.Node.(type) {
	case *dice.If, *dice.Repeat:
		return n.args[:1]
	case *dice.Dice, *dice.Group, *dice.Until:
		return n.args
	}
	return nil
}

func usesCut(n *node) bool {
	return slices.ContainsFunc(n.uses, func(s *slot) bool { return s.variable.cuts })
}

func reads(uses []*slot, v *variable) bool {
	return slices.ContainsFunc(uses, func(s *slot) bool { return s.variable == v })
}

// union may return one of its arguments.
func union(a, b []*slot) []*slot {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0 || slices.Equal(a, b):
		return a
	}
	both := slices.Concat(a, b)
	slices.SortFunc(both, func(x, y *slot) int { return cmp.Compare(x.id, y.id) })
	return slices.Compact(both)
}
