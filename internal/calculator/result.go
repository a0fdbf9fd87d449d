package calculator

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/odds"
)

// Result is a roll with its odds.
type Result struct {
	Expr              *dice.Expr
	Notation, Reading string // of Expr, written once for all the answers
	Vary              Variables
	Answers           []Answer // one for each combination, the first variable changing slowest; or just one
}

// Answer is a roll's odds for one combination of the variables.
type Answer struct {
	*odds.Distribution
	At Combination
}

func newResult(expr *dice.Expr, vary Variables, distributions []*odds.Distribution) *Result {
	r := &Result{Expr: expr, Notation: expr.String(), Reading: expr.Reading(), Vary: vary, Answers: make([]Answer, len(distributions))}
	for i, d := range distributions {
		r.Answers[i] = Answer{d, vary.combination(i)}
	}
	return r
}

// Name returns the roll's comment, or else its notation.
func (r *Result) Name() string { return cmp.Or(r.Expr.Comment(), r.Notation) }

// Median returns the lowest total that half of all rolls do not pass.
func (a Answer) Median() dice.Number { return a.Percentile(big.NewRat(1, 2)) }

// Spread returns the standard deviation, to be written as the mean is.
func (a Answer) Spread() *big.Rat { return new(big.Rat).SetFloat64(a.Deviation()) }

// Outcomes is All, which tells progress the share done if that is not nil.
func (a Answer) Outcomes(progress func(done float64)) iter.Seq2[dice.Number, *big.Int] {
	if progress == nil {
		return a.All()
	}
	return func(yield func(dice.Number, *big.Int) bool) {
		done := 0
		for value, weight := range a.All() {
			done++
			if !yield(value, weight) {
				return
			}
			progress(float64(done) / float64(a.Len()))
		}
	}
}

// IsCondition reports whether the roll asks yes or no. Its mean is then its chance.
func (r *Result) IsCondition() bool {
	isAmount := func(a Answer) bool { return !isZeroOrOne(a.Min()) || !isZeroOrOne(a.Max()) || a.Len() > 2 }
	return isTest(r.Expr.Root()) && !slices.ContainsFunc(r.Answers, isAmount)
}

func isZeroOrOne(n dice.Number) bool { return n.IsZero() || n == dice.Int(1) }

// isTest reports whether n is written as a test, and not as an amount that happens to be 0 or 1.
func isTest(n dice.Node) bool {
	switch n := n.(type) {
	case *dice.Binary:
		return n.Op.Compares() || n.Op == dice.And || n.Op == dice.Or
	case *dice.Unary:
		return n.Op == dice.Not
	case *dice.Label:
		return isTest(n.X)
	case *dice.Let:
		return isTest(n.Body)
	case *dice.PoolCall:
		return n.Func == dice.Count
	case *dice.If:
		return isTestOrConst(n.Then) && isTestOrConst(n.Else)
	case *dice.Dice:
		return n.Tally != nil
	case *dice.Group:
		return n.Tally != nil
	}
	return false
}

func isTestOrConst(n dice.Node) bool {
	_, fixed := n.(*dice.Const)
	return fixed || isTest(n)
}

// CutOff says where an endless roll was stopped and the most that this leaves out, or is empty.
func (r *Result) CutOff() string {
	depth, most := 0, new(big.Rat)
	for _, a := range r.Answers {
		if left := a.LeftOut(); left.Sign() > 0 {
			depth = max(depth, a.Depth())
			if left.Cmp(most) > 0 {
				most = left
			}
		}
	}
	if most.Sign() == 0 {
		return ""
	}
	return r.stopsAt(depth) + "; chance left out: at most " + chart.Percent(most)
}

func (r *Result) stopsAt(depth int) string {
	counts := false
	dice.Walk(r.Expr.Root(), func(n dice.Node) {
		_, isUntil := n.(*dice.Until)
		counts = counts || isUntil
	})
	switch {
	case counts:
		return "counting stops after " + plaintext.Count(depth+1, "roll")
	case depth == 1:
		return "explosions stop after 1 extra die"
	}
	return fmt.Sprintf("explosions stop after %d extra dice", depth)
}
