package export

import (
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// poolTest writes a whole check as a formula that reads its pools in the tabletop, and is 1 for a success.
// It returns "" unless one comparison of one roll with pools is all that decides the check.
func (t *tabletop) poolTest(outline rules.Outline) string {
	tests := outline.Tests
	if len(tests) != 2 || !tests[0].Success || tests[1].Success || sheet.TestedPools(t.numbers.Ruleset(), outline) == nil {
		return ""
	}
	rolled, known := 0, true
	test, err := tests[0].When.Bind(func(name string) (*dice.Expr, error) {
		roll := outline.Rolls[name]
		if roll != nil && roll.HasDice() {
			rolled++
		}
		known = known && (roll != nil || t.pools[name] != "")
		return roll, nil
	})
	if err != nil || !known || rolled != 1 {
		return ""
	}
	comparison, ok := test.Rename(func(id string) string { return t.pools[id] }).Root().(*dice.Binary)
	if !ok || !comparison.Op.Compares() {
		return ""
	}
	if t.dialect == dice.Roll20 {
		return roll20Comparison(comparison)
	}
	return foundryComparison(comparison)
}

// foundryComparison counts a success if it can. A side with a function cannot go in braces, so the margin is then held between 0 and 1.
func foundryComparison(b *dice.Binary) string {
	if formula, err := dice.FromNode(b).Format(dice.Foundry); err == nil || b.Op == dice.Equal || b.Op == dice.NotEqual {
		return formula
	}
	call := func(name string, args ...dice.Node) dice.Node { return &dice.Call{Func: name, Args: args} }
	zero, one := &dice.Const{}, &dice.Const{Value: dice.Int(1)}
	margin := &dice.Binary{Op: dice.Subtract, X: b.X, Y: b.Y}
	if b.Op == dice.Less || b.Op == dice.LessOrEqual {
		margin.X, margin.Y = b.Y, b.X
	}
	passed := call("ceil", margin)
	if b.Op == dice.LessOrEqual || b.Op == dice.GreaterOrEqual {
		passed = &dice.Binary{Op: dice.Add, X: call("floor", margin), Y: one}
	}
	formula, _ := dice.FromNode(call("max", zero, call("min", one, passed))).Format(dice.Foundry) // the bands serve if it cannot be said
	return formula
}

// roll20Comparison gives a function of pools an inline roll of its own, as Roll20 works those out first and will not mix numbers with dice in a group.
func roll20Comparison(b *dice.Binary) string {
	var inline []string
	var lift func(n dice.Node) dice.Node
	lift = func(n dice.Node) dice.Node {
		if _, isCall := n.(*dice.Call); isCall && !dice.FromNode(n).HasDice() {
			if text, err := dice.FromNode(n).Format(dice.Roll20); err == nil {
				id := strings.Repeat("_", len(inline)+1) // no attribute has such a name
				inline = append(inline, "@{"+id+"}", "[["+text+"]]")
				return &dice.Name{ID: id}
			}
		}
		return dice.MapChildren(n, lift)
	}
	formula, _ := dice.FromNode(lift(b)).Format(dice.Roll20) // the bands serve if it cannot be said
	return strings.NewReplacer(inline...).Replace(formula)
}

// naturals returns the outcomes that one term of dice settles before any target is looked at.
func (t *tabletop) naturals(outline rules.Outline) (bands []rules.Band) {
	tests := outline.Tests
	if len(tests) == 0 || tests[0].When == nil || len(tests[0].When.Names()) != 1 {
		return nil
	}
	names := tests[0].When.Names()
	die := outline.Rolls[names[0]]
	if die == nil {
		return nil
	}
	if _, plain := die.Root().(*dice.Dice); !plain {
		return nil
	}
	faces, err := odds.Solve(t.ctx, die, odds.Options{Budget: solveBudget})
	if err != nil {
		return nil
	}
	if end := slices.IndexFunc(tests, func(test rules.Test) bool { return test.When == nil || !slices.Equal(test.When.Names(), names) }); end >= 0 {
		tests = tests[:end]
	}
	last := -1
	for face := range faces.All() {
		i := slices.IndexFunc(tests, func(test rules.Test) bool {
			holds, err := test.When.Eval(func(string) (dice.Number, error) { return face, nil })
			return err == nil && !holds.IsZero()
		})
		if i >= 0 && i == last {
			bands[len(bands)-1].High = face
		} else if i >= 0 {
			bands = append(bands, rules.Band{Outcome: tests[i].Outcome, Low: face, High: face})
		}
		last = i
	}
	return bands
}
