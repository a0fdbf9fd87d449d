package balance

import "github.com/statline/statline/dice"

// maxLookUpWidth is the most rows of a table that are read to bound it.
const maxLookUpWidth = 32

// bounds holds every value that a part of a formula has over some builds. For
// one build it is the value itself. The zero value knows nothing, not even that
// the part can be computed.
type bounds struct {
	low, high dice.Number
	known     bool
}

func exactly(n dice.Number, err error) bounds { return bounds{n, n, err == nil} }

func (b bounds) single() bool { return b.known && b.low == b.high }

// with returns the bounds stretched to hold n. The zero value holds nothing yet.
func (b bounds) with(n dice.Number) bounds {
	switch {
	case !b.known:
		return exactly(n, nil)
	case n.Cmp(b.low) < 0:
		b.low = n
	case n.Cmp(b.high) > 0:
		b.high = n
	}
	return b
}

func (b bounds) surelyFalse() bool { return b.known && b.low.IsZero() && b.high.IsZero() }

func (b bounds) surelyTrue() bool { return b.known && (b.low.Sign() > 0 || b.high.Sign() < 0) }

// truth bounds a condition, which is 0 or 1.
func truth(surely, surelyNot bool) bounds {
	b := bounds{known: true}
	if surely {
		b.low = dice.Int(1)
	}
	if !surelyNot {
		b.high = dice.Int(1)
	}
	return b
}

// boundOperator bounds x op y. For a sign or "not", y is x.
func boundOperator(op dice.Op, x, y *bounds) bounds {
	switch {
	case !x.known || !y.known:
		return bounds{}
	case x.low == x.high && y.low == y.high:
		return exactly(op.Apply(x.low, y.low))
	}
	switch op {
	case dice.And:
		return truth(x.surelyTrue() && y.surelyTrue(), x.surelyFalse() || y.surelyFalse())
	case dice.Or:
		return truth(x.surelyTrue() || y.surelyTrue(), x.surelyFalse() && y.surelyFalse())
	case dice.Not:
		return truth(x.surelyFalse(), x.surelyTrue())
	case dice.Equal, dice.NotEqual:
		apart := x.high.Cmp(y.low) < 0 || y.high.Cmp(x.low) < 0
		return truth(apart && op == dice.NotEqual, apart && op == dice.Equal)
	case dice.Divide, dice.Modulo, dice.Remainder:
		if !y.surelyTrue() {
			return bounds{}
		}
	}
	switch op {
	case dice.Modulo:
		return y.with(dice.Number{})
	case dice.Remainder:
		return y.with(y.low.Neg()).with(y.high.Neg())
	}
	return corners(op, x, y)
}

// corners bounds an operator that only rises or only falls with each side while the other is held.
func corners(op dice.Op, x, y *bounds) (b bounds) {
	for _, left := range [...]dice.Number{x.low, x.high} {
		for _, right := range [...]dice.Number{y.low, y.high} {
			n, err := op.Apply(left, right)
			if err != nil {
				return bounds{}
			}
			b = b.with(n)
		}
	}
	return b
}

func boundIf(cond, then, otherwise *bounds) bounds {
	switch {
	case cond.surelyTrue():
		return *then
	case cond.surelyFalse():
		return *otherwise
	case cond.known && then.known && otherwise.known:
		return then.with(otherwise.low).with(otherwise.high)
	}
	return bounds{}
}

// boundCall returns what bounds a function or table.
func boundCall(call *dice.Call, args []*bounds) func() bounds {
	lows, highs := make([]dice.Number, len(args)), make([]dice.Number, len(args))
	return func() bounds {
		single := true
		for i, arg := range args {
			if !arg.known {
				return bounds{}
			}
			lows[i], highs[i], single = arg.low, arg.high, single && arg.low == arg.high
		}
		b := exactly(call.Apply(lows))
		switch {
		case single || !b.known:
			return b
		case call.Table != nil:
			return boundTable(call.Table, b, lows[0].Int64(), highs[0].Int64())
		case call.Func == "abs" && !args[0].surelyTrue():
			b = b.with(dice.Number{})
		}
		high, _ := call.Apply(highs) // only a table can fail
		return b.with(high)
	}
}

// boundTable reads the rows after the first. A ruleset's table rounds its argument down.
func boundTable(table dice.Table, b bounds, first, last int64) bounds {
	if uint64(last-first) > maxLookUpWidth {
		return bounds{}
	}
	for x := last; x > first; x-- {
		n, err := table(dice.Int(x))
		if err != nil {
			return bounds{}
		}
		b = b.with(n)
	}
	return b
}
