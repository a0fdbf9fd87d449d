package rules

import (
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
)

var (
	roundings = map[string]string{"floor": ", rounded down", "ceil": ", rounded up", "round": ", rounded to the nearest", "trunc": ", rounded toward zero"}
	products  = map[dice.Op]string{dice.Multiply: " × ", dice.Divide: " ÷ "}
	extremes  = map[string][2]string{"min": {"the lower of ", "the lowest of "}, "max": {"the higher of ", "the highest of "}}
)

// formula writes a formula as a sum of what each name gives.
func (x *explainer) formula(n dice.Node) string {
	n = x.branchTaken(dice.FromNode(n).Inlined().Root())
	x.noteCauses(n)
	return x.words(n)
}

// branchTaken leaves out the branches that are not taken, and rounding that changes nothing.
func (x *explainer) branchTaken(n dice.Node) dice.Node {
	switch n := n.(type) {
	case *dice.If:
		x.noteCauses(n.Cond)
		holds := !x.sheet.at(n.Cond).IsZero()
		x.noteCondition(n.Cond, holds)
		if !holds {
			return x.branchTaken(n.Else)
		}
		return x.branchTaken(n.Then)
	case *dice.Label:
		return x.branchTaken(n.X)
	case *dice.Maximum, *dice.Let: // the parts of these have no value alone
		return n
	case *dice.Call:
		if roundings[n.Func] != "" && x.sheet.at(n.Args[0]).IsWhole() {
			return x.branchTaken(n.Args[0])
		}
	}
	return dice.MapChildren(n, x.branchTaken)
}

// noteCondition says why a branch was taken.
func (x *explainer) noteCondition(cond dice.Node, holds bool) {
	const maxNoted = 8
	if test, ok := cond.(*dice.Binary); ok && !isSum(test) && !isProduct(test) && len(x.Notes) < maxNoted {
		answer := "no"
		if holds {
			answer = "yes"
		}
		x.Notes = append(x.Notes, "It depends on "+x.words(cond)+": "+answer)
	}
}

func isSum(n dice.Node) bool {
	b, ok := n.(*dice.Binary)
	return ok && (b.Op == dice.Add || b.Op == dice.Subtract)
}

func isProduct(n dice.Node) bool {
	b, ok := n.(*dice.Binary)
	return ok && products[b.Op] != ""
}

// words says how n is worked out, with each name after its number.
func (x *explainer) words(n dice.Node) string {
	if isSum(n) {
		var sum strings.Builder
		x.writeTerms(&sum, n, dice.Int(1))
		return firstTerm(sum.String())
	}
	switch n := n.(type) {
	case *dice.Const:
		return n.Value.String()
	case *dice.Name:
		return x.sheet.Value(n.ID).String() + x.label(n.ID)
	case *dice.Binary:
		if isProduct(n) && isProduct(n.X) {
			return x.words(n.X) + products[n.Op] + x.operand(n.Y)
		}
		if isProduct(n) {
			return x.operand(n.X) + products[n.Op] + x.operand(n.Y)
		}
	case *dice.Call:
		if rounding := roundings[n.Func]; rounding != "" {
			return x.words(n.Args[0]) + rounding
		}
		if phrases, ok := extremes[n.Func]; ok && len(n.Args) > 1 {
			operands := make([]string, len(n.Args))
			for i, arg := range n.Args {
				operands[i] = x.operand(arg)
			}
			return phrases[min(len(operands)-2, 1)] + suggest.List(operands, "and")
		}
		if table := x.table(n); table != nil {
			return "the " + strings.TrimSuffix(strings.ToLower(table.Name), " for") + " for " + x.operand(n.Args[0])
		}
	}
	return dice.FromNode(n).Rename(func(id string) string { return x.words(&dice.Name{ID: id}) }).Reading()
}

// operand writes n so that it reads as one number.
func (x *explainer) operand(n dice.Node) string {
	switch n.(type) {
	case *dice.Const, *dice.Name:
		return x.words(n)
	}
	if isSum(n) || isProduct(n) {
		return "(" + x.words(n) + ")"
	}
	return x.sheet.at(n).String() + " (" + x.words(n) + ")"
}

func (x *explainer) table(call *dice.Call) *Table {
	tables := x.sheet.rs.Tables
	if call.Table == nil {
		return nil
	}
	return tables[slices.IndexFunc(tables, func(t *Table) bool { return t.ID == call.Func })]
}

// writeTerms writes the parts of n times factor that are added, spreading a plain number over a bracket.
func (x *explainer) writeTerms(sum *strings.Builder, n dice.Node, factor dice.Number) {
	if b, ok := n.(*dice.Binary); ok && isSum(b) {
		x.writeTerms(sum, b.X, factor)
		if b.Op == dice.Subtract {
			factor = factor.Neg()
		}
		x.writeTerms(sum, b.Y, factor)
		return
	}
	if inner, scaled, spreads := spread(n, factor); spreads {
		x.writeTerms(sum, inner, scaled)
		return
	}
	amount, _ := x.sheet.at(n).Mul(factor) // too large only if the whole nearly is
	if amount.IsZero() && factor.Sign() < 0 {
		sum.WriteString(" - 0")
	} else {
		sum.WriteString(signedTerm(amount))
	}
	switch n := n.(type) {
	case *dice.Const:
	case *dice.Name:
		sum.WriteString(x.label(n.ID))
	default:
		if size := factor.Abs(); size != dice.Int(1) {
			sum.WriteString(" (" + size.String() + " × " + x.operand(n) + ")")
		} else {
			sum.WriteString(" (" + x.words(n) + ")")
		}
	}
}

// spread splits a sum of names that is multiplied or divided by a plain number into that sum and a new factor.
func spread(n dice.Node, factor dice.Number) (sum dice.Node, scaled dice.Number, ok bool) {
	if !isProduct(n) {
		return nil, factor, false
	}
	b := n.(*dice.Binary)
	sum, by := b.X, b.Y
	if b.Op == dice.Multiply && isSum(by) {
		sum, by = by, sum
	}
	number, isNumber := by.(*dice.Const)
	if !isNumber || !isSum(sum) || !addsNames(sum) {
		return nil, factor, false
	}
	scaled, err := b.Op.Apply(factor, number.Value)
	return sum, scaled, err == nil
}

// addsNames reports whether each part of a sum is a name's own share. That of a plain number would read as noise.
func addsNames(n dice.Node) bool {
	if b, ok := n.(*dice.Binary); ok && isSum(b) {
		return addsNames(b.X) && addsNames(b.Y)
	}
	_, isNumber := n.(*dice.Const)
	return !isNumber
}

// label is what follows a name's number inside an explanation.
func (x *explainer) label(name string) string {
	switch v := x.sheet.rs.values[name]; {
	case v == nil:
		return strings.TrimSuffix(" "+x.sheet.referenceLabel(name), " ")
	case v.Kind == KindOption:
		return " " + v.Short
	default:
		return " " + v.Name
	}
}
