package export

import (
	"fmt"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// A roll is put more simply only if its odds are found within this budget.
const solveBudget = 0.01

// writtenRoll is a roll as a tabletop has it.
type writtenRoll struct {
	total    *dice.Expr
	bands    []rules.Band // by total
	naturals []rules.Band // by what the die shows, whatever the target

	formula  string // the total, in the tabletop's dialect
	poolTest string // if set, it replaces formula and bands, which would go stale
	opposing []opposingRoll
	err      error // why it cannot be written
}

// opposingRoll is dice that the total is compared with, in the tabletop's dialect. Those that are read singly are written so.
type opposingRoll struct {
	name     string
	formulas []string
}

// maxSingleDice is the most opposing dice that are written one by one.
const maxSingleDice = 10

// opposingRolls returns nil unless the dialect can say them all.
func (t *tabletop) opposingRolls(attempt *rules.Attempt) (rolls []opposingRoll) {
	for _, roll := range attempt.Opposing() {
		expr, count := roll.Expr, 1
		if term, ok := expr.Root().(*dice.Dice); ok && attempt.Check.ReadsSingleDice() && term.Mods == nil && term.Tally == nil {
			if n, fixed := term.Count.(*dice.Const); fixed && n.Value.Int64() <= maxSingleDice {
				single := *term
				single.Count = &dice.Const{Value: dice.Int(1)}
				expr, count = dice.FromNode(&single), int(n.Value.Int64())
			}
		}
		formula, err := expr.Format(t.dialect)
		if err != nil {
			return nil
		}
		rolls = append(rolls, opposingRoll{roll.Name, slices.Repeat([]string{formula}, count)})
	}
	return rolls
}

// write works out each different outline once.
func (t *tabletop) write(attempt *rules.Attempt, outline rules.Outline) writtenRoll {
	key := fmt.Sprint(attempt.Expr(), outline.Rolls, outline.Tests, attempt.Check.TakesTarget)
	w, known := t.written[key]
	if known {
		return w
	}
	w.total, w.formula, w.err = t.totalOf(attempt)
	if w.err == nil {
		w.poolTest, w.opposing = t.poolTest(outline), t.opposingRolls(attempt)
	}
	switch {
	case w.err != nil || w.poolTest != "":
	case attempt.Check.TakesTarget:
		w.naturals = t.naturals(outline)
	default:
		w.bands = sheet.Bands(t.ctx, attempt)
	}
	t.written[key] = w
	return w
}

// totalOf writes an attempt's total as the rules have it, or else as one die with the same odds.
func (t *tabletop) totalOf(attempt *rules.Attempt) (total *dice.Expr, formula string, err error) {
	total = t.withoutNeedlessMax(attempt.Expr())
	if formula, err = total.Format(t.dialect); err == nil {
		return total, formula, nil
	}
	chances, solveErr := attempt.Odds(t.ctx, odds.Options{Budget: solveBudget})
	if solveErr != nil || !isOneDie(chances) {
		return nil, "", err
	}
	if total, err = dice.Parse(fmt.Sprintf("1d(%d)%+d", len(chances.Totals), chances.Min().Int64()-1)); err != nil {
		return nil, "", err
	}
	if total, err = total.Bind(nil); err != nil { // which leaves out a zero
		return nil, "", err
	}
	formula, err = total.Format(t.dialect)
	return total, formula, err
}

// isOneDie reports whether the totals are a run of whole numbers that are all as likely.
func isOneDie(chances *rules.Chances) bool {
	for i, total := range chances.Totals {
		if total.Total != dice.Int(chances.Min().Int64()+int64(i)) || total.Weight.Cmp(chances.Totals[0].Weight) != 0 {
			return false
		}
	}
	return chances.LeftOut.Sign() == 0
}

// withoutNeedlessMax turns max(0, 1d8 + 2) into 1d8 + 2, as the dice can never be lower.
func (t *tabletop) withoutNeedlessMax(total *dice.Expr) *dice.Expr {
	call, isCall := total.Root().(*dice.Call)
	if !isCall || call.Func != "max" || len(call.Args) != 2 {
		return total
	}
	for i, arg := range call.Args {
		if floor, isFloor := arg.(*dice.Const); isFloor {
			rest := dice.FromNode(call.Args[1-i])
			if d, err := odds.Solve(t.ctx, rest, odds.Options{Budget: solveBudget}); err == nil && d.LeftOut().Sign() == 0 && d.Min().Cmp(floor.Value) >= 0 {
				return rest
			}
		}
	}
	return total
}

// shortCircuit works out each "and" with a side that is 0, and each "or" with one that is not, and what then follows.
func shortCircuit(expr *dice.Expr) *dice.Expr {
	var simplify func(dice.Node) dice.Node
	simplify = func(n dice.Node) dice.Node {
		n = dice.MapChildren(n, simplify)
		if b, ok := n.(*dice.Binary); ok && (b.Op == dice.And || b.Op == dice.Or) {
			for _, side := range []dice.Node{b.X, b.Y} {
				if known, ok := side.(*dice.Const); ok && known.Value.IsZero() == (b.Op == dice.And) {
					return &dice.Binary{Op: b.Op, X: known, Y: known}
				}
			}
		}
		return n
	}
	if simpler, err := dice.FromNode(simplify(expr.Root())).Bind(func(string) (*dice.Expr, error) { return nil, nil }); err == nil {
		return simpler
	}
	return expr
}
