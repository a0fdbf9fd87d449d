package rules

import (
	"errors"

	"github.com/statline/statline/dice"
)

// trySameDice finds, with a blank character, rolls that cannot read the same dice.
func (c *compiler) trySameDice() {
	for _, check := range c.rs.Checks {
		if !check.sameDice || c.Reports > 0 { // a faulty ruleset cannot be run
			continue
		}
		request := Request{Check: check.ID}
		if check.AttributeUse == AnyAttribute {
			request.Attribute = c.rs.Attributes[0].ID
		}
		if check.TakesTarget {
			request.Target = &check.SheetTarget
		}
		if _, err := c.rs.newSheet(c.rs.BlankFacts()).Prepare(request, Gear{}); errors.Is(err, errNotSameDice) {
			c.Add(check.at, err)
		}
	}
}

// findSingleDiceReads notes whether a check reads the single dice of its rolls, and reports a roll that has none to read.
func (c *compiler) findSingleDiceReads(check *Check) {
	for _, expr := range append(check.exprs(), check.margin.Expr) {
		if expr == nil {
			continue
		}
		dice.Walk(expr.Root(), func(n dice.Node) {
			call, isCall := n.(*dice.PoolCall)
			if !isCall {
				return
			}
			check.readsSingleDice = true
			pool, isName := call.Pool.(*dice.Name)
			if !isName || c.faulty[check.at] {
				return
			}
			if i := rollIndex(check.rolls, pool.ID); i >= 0 && (check.sameDice || !check.rolls[i].MayBePool()) {
				c.faulty[check.at] = true
				c.Addf(check.rolls[i].At, "%v reads the single dice of %s, so that roll is only dice, such as 4d6 or {1d8+2d6}, and the check has no same_dice", call.Func, pool.ID)
			}
		})
	}
}
