package odds

import (
	"fmt"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
)

// formulas computes the nodes that roll nothing, for one case of their variables or for all.
type formulas struct {
	m   *budget.Meter
	pos int // of the current node, for errors
}

// isFormula reports whether n has only one value, now that some variables are fixed.
func (n *node) isFormula() bool {
	if n.random {
		return false
	}
	for _, s := range n.uses {
		if !s.variable.fixed {
			return false
		}
	}
	return true
}

// formulaWork is the cost of computing n in whole numbers. Fractions and tables are charged as they are met.
func (n *node) formulaWork() float64 { return float64(n.size) * dist.ValueWork }

func callWork(c *dice.Call) float64 {
	if c.Table != nil {
		return 2 * budget.ObjectWork
	}
	return 0
}

// value computes a formula.
func (f *formulas) value(n *node) dice.Number {
	if n.slot != nil {
		if n.slot.reading == nil {
			return f.computedValue(n)
		}
		return n.slot.value
	}
	switch source := n.Node.(type) {
	case *dice.Const:
		return source.Value
	case *dice.Binary:
		x, y := f.value(n.args[0]), f.value(n.args[1])
		if !x.IsWhole() || !y.IsWhole() || source.Op == dice.Divide {
			f.m.Spend(max(dist.WorkOn(x), dist.WorkOn(y), dist.RatioWork))
		}
		f.pos = source.Pos
		return budget.Must(source.Op.Apply(x, y))
	case *dice.If:
		if f.value(n.args[0]).IsZero() {
			return f.value(n.args[2])
		}
		return f.value(n.args[1])
	}
	return f.rareValue(n)
}

// rareValue is kept out of value so that its frame stays small.
func (f *formulas) rareValue(n *node) dice.Number {
	var err error
	switch source := n.Node.(type) {
	case *dice.Unary:
		return budget.Must(source.Op.Apply(f.value(n.args[0]), dice.Number{}))
	case *dice.Call:
		args := make([]dice.Number, 0, 8)
		for _, arg := range n.args {
			args = append(args, f.value(arg))
		}
		f.pos = source.Pos
		f.m.Spend(callWork(source))
		return budget.Must(source.Apply(args))
	case *dice.Let:
		n.variable.set(f.value(n.args[0]))
		return f.value(n.args[1])
	case *dice.Maximum:
		f.pos = source.Pos
		f.m.Spend(searchWork)
		n.Node = &dice.Const{Value: budget.Must(dice.FromNode(source).Eval(nil))}
		return f.value(n)
	case *dice.Name:
		f.pos, err = source.Pos, fmt.Errorf("the name %q has no value here", source.ID)
	case *dice.Ref:
		f.pos, err = source.Pos, fmt.Errorf("no roll is named %q here", source.Name)
	case *dice.PoolCall:
		f.pos, err = source.Pos, fmt.Errorf("%v reads single dice, such as 4d6 or {1d8+2d6}, or a name for them", source.Func)
	default:
		err = fmt.Errorf("unknown node %T", source)
	}
	return budget.Must(dice.Number{}, err)
}

// searchWork is charged for the search that package dice makes for a maximum.
const searchWork = 4e6
