package dist

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/poly"
)

// Combine returns the distribution of a op b, for independent a and b.
func Combine(m *budget.Meter, op dice.Op, a, b *Dist) *Dist {
	switch {
	case op.Compares() && b.Len() == 1:
		return CompareWith(m, op, a, b.Low())
	case a.Len() == 1 || b.Len() == 1:
	case op.Compares():
		return compare(m, op, a, b)
	case op == dice.And || op == dice.Or:
		a, b = Truth(m, a), Truth(m, b)
	case op == dice.Divide:
		m.Spend(float64(a.Len()) * float64(b.Len()) * RatioWork)
	default:
		if d := combineIntegers(m, op, a, b); d != nil {
			return d
		}
	}
	return Pairwise(m, op.Apply, a, b)
}

// Truth returns 1 where d is not 0.
func Truth(m *budget.Meter, d *Dist) *Dist { return CompareWith(m, dice.NotEqual, d, dice.Number{}) }

// Pairwise applies f to every pair of values.
func Pairwise(m *budget.Meter, f func(x, y dice.Number) (dice.Number, error), a, b *Dist) *Dist {
	switch {
	case b.Len() == 1:
		return Map(m, a, func(x dice.Number) dice.Number { return budget.Must(f(x, b.Low())) })
	case a.Len() == 1:
		return Map(m, b, func(y dice.Number) dice.Number { return budget.Must(f(a.Low(), y)) })
	}
	each := max(a.WorkPerValue(), b.WorkPerValue())
	pairs := float64(a.Len()) * float64(b.Len())
	poly.Admit(m, pairs, 0)
	m.Spend(pairs * each)
	results := NewValues(m, a.Len()*b.Len())[:0]
	for i, x := range a.Values {
		for _, y := range b.Values {
			results = append(results, budget.Must(f(x, y)))
		}
		m.Report(i, a.Len())
	}
	return CollectPairs(m, results, a.Joint(), b.Joint())
}

// CollectPairs is [Collect] for a result of each row of a with each row of b, which are independent.
func CollectPairs(m *budget.Meter, results []dice.Number, a, b *Joint) *Dist {
	m.Spend(float64(len(results)) * (ValueWork + scatterWork(a, b)))
	values, slots := Distinct(m, results)
	total := bigint.Mul(new(big.Int), a.Total, b.Total)
	poly.Admit(m, float64(len(values)), float64(bigint.Words(total)))
	weights := poly.New(m, len(values), bigint.Words(total))
	for i := range a.Len() {
		weights.Scatter(slots[i*b.Len():], b.Weights, poly.Trim(a.Weights.At(i)))
		m.Poll()
	}
	return New(values, weights, total)
}

// scatterWork is the cost of adding one pair's weight to a result.
func scatterWork(a, b *Joint) float64 {
	if a.Total.BitLen()+b.Total.BitLen() <= bits.UintSize {
		return 2
	}
	return budget.CallWork + float64(a.Weights.Width*(4+b.Weights.Width))
}

// Negate returns the distribution of -d.
func Negate(m *budget.Meter, d *Dist) *Dist {
	values := NewValues(m, d.Len())
	for i, value := range slices.Backward(d.Values) {
		values[d.Len()-1-i] = value.Neg()
	}
	if d.Weights.Symmetric() {
		return &Dist{values, d.Weights, d.Total, d.Integral}
	}
	return &Dist{values, poly.Reversed(m, d.Weights), d.Total, d.Integral}
}
