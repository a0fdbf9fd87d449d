package rules

import (
	"cmp"
	"maps"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
)

// linkValues checks every value's formulas and joins them into one graph.
func (c *compiler) linkValues() {
	for _, a := range c.rs.Attributes {
		c.validateNames(a.min, overOptions())
		c.validateNames(a.max, overOptions())
	}
	for _, v := range c.rs.Values {
		c.validateNames(v.roll, scope{dice: true})
		for _, term := range v.terms { // which still know their place in the file
			c.validateNames(term, scope{})
		}
		formulas := append(v.varies.all(), v.limit, v.start, v.least)
		c.validateNames(v.assumedWhen, scope{})
		if v.Kind == KindLevelRoll {
			c.validateNames(v.ofStatBlock, scope{dice: true})
		} else {
			formulas = append(formulas, v.ofStatBlock)
		}
		for _, f := range formulas {
			c.validateNames(f, scope{})
			if f.Expr == nil {
				continue
			}
			for _, name := range f.Names() {
				if slices.Contains(v.names, name) {
					continue
				}
				v.names = append(v.names, name)
				if c.rs.values[name] != nil {
					v.needs = append(v.needs, c.rs.values[name])
				}
			}
		}
	}
	findCycles(idsOf(c.rs.Values), c.rs.needs, func(cycle []string) {
		c.Addf(cmp.Or(c.declared[cycle[0]], c.file), "%s", describeCycle(cycle))
	})
}

func overOptions(extra ...string) scope {
	return scope{extra: extra, options: true, only: suggest.List(append([]string{"options"}, extra...), "and")}
}

func (c *compiler) linkRolls() {
	allowed := c.inRolls
	allowed.dice = true
	ids := slices.Sorted(maps.Keys(c.rs.rolls))
	for _, id := range ids {
		roll := c.rs.rolls[id]
		for _, f := range roll.varies.all() {
			c.validateNames(f, allowed)
			if f.Expr != nil {
				roll.names = append(roll.names, c.rs.possibleNames(f.Expr)...)
			}
		}
		c.validateNames(roll.assumedWhen, scope{})
		c.charge(roll.at, len(roll.names)/namesPerPart)
	}
	findCycles(ids, c.rs.namesOfRoll, func(cycle []string) {
		c.Addf(c.declared[cycle[0]], "%s", describeCycle(cycle))
	})
	for _, v := range c.rs.ValuesOf(KindLevelRoll) {
		for name := range c.reached(v.roll.At, v.roll.Expr, v.ofStatBlock.Expr) {
			if c.rs.isCheckOnlyName(name) {
				c.Addf(v.roll.At, "this roll comes to use %s, which has a value only in a check", name)
			}
		}
	}
}

// namesPerPart is how many steps from name to name count as one part of a formula.
const namesPerPart = 64

// reached is namesReached, counted against the limit on size.
func (c *compiler) reached(at Position, exprs ...*dice.Expr) map[string]bool {
	reached, steps := c.rs.namesReached(exprs...), 0
	for name := range reached {
		steps += len(c.rs.namesOfRoll(name))
	}
	c.charge(at, steps/namesPerPart)
	return reached
}
