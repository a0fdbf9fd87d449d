package dist

import (
	"math"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/poly"
)

// mergeValues visits the values of a and b together in ascending order, with the
// weight of each in a and in b, which may be zero.
func mergeValues(m *budget.Meter, a, b *Dist, visit func(value dice.Number, inA, inB *big.Int)) {
	each := 4*bigint.MulWork(float64(a.Weights.Width), float64(b.Weights.Width)) + max(a.WorkPerValue(), b.WorkPerValue())
	m.Spend(float64(a.Len()+b.Len()) * each)
	var inA, inB big.Int
	for i, j := 0, 0; i < a.Len() || j < b.Len(); {
		var value dice.Number
		if j == b.Len() || (i < a.Len() && a.Values[i].Cmp(b.Values[j]) <= 0) {
			value = a.Values[i]
		} else {
			value = b.Values[j]
		}
		i, j = a.take(&inA, i, value), b.take(&inB, j, value)
		visit(value, &inA, &inB)
		m.Poll()
	}
}

// take points weight at the weight of value, which is at index i if d has it, and returns the next index.
func (d *Dist) take(weight *big.Int, i int, value dice.Number) int {
	if i == d.Len() || d.Values[i] != value {
		weight.SetBits(nil)
		return i
	}
	d.Weights.View(weight, i)
	return i + 1
}

func compare(m *budget.Meter, op dice.Op, a, b *Dist) *Dist {
	total := bigint.Mul(new(big.Int), a.Total, b.Total)
	scratch := bigint.Zeros(m, 5, bigint.Words(total))
	less, equal, greater, lowerB, product := &scratch[0], &scratch[1], &scratch[2], &scratch[3], &scratch[4]
	mergeValues(m, a, b, func(_ dice.Number, inA, inB *big.Int) {
		greater.Add(greater, bigint.Mul(product, inA, lowerB))
		equal.Add(equal, bigint.Mul(product, inA, inB))
		lowerB.Add(lowerB, inB)
	})
	less.Sub(less.Sub(total, equal), greater)
	weights := poly.New(m, 2, bigint.Words(total))
	for i, weight := range []*big.Int{less, equal, greater} {
		poly.Add(weights.At(outcomeOf(op, i)), weight.Bits())
	}
	return condition(weights, total)
}

// CompareWith returns the distribution of d op n.
func CompareWith(m *budget.Meter, op dice.Op, d *Dist, n dice.Number) *Dist {
	from, found := slices.BinarySearchFunc(d.Values, n, dice.Number.Cmp)
	to := from
	if found {
		to++
	}
	m.Spend(float64(budget.ObjectWork + 3*len(d.Weights.Words)))
	weights := poly.New(m, 2, d.Weights.Width)
	for order, part := range [3][2]int{{0, from}, {from, to}, {to, d.Len()}} {
		if part[0] < part[1] {
			d.Weights.Slice(part[0], part[1]).AddUp(weights.At(outcomeOf(op, order)))
		}
	}
	return condition(weights, d.Total)
}

// outcomeOf returns 1 if a comparison holds for a left side that is less (0), equal (1) or greater (2), and otherwise 0.
func outcomeOf(op dice.Op, order int) int {
	if op.Holds(dice.Int(order), dice.Int(1)) {
		return 1
	}
	return 0
}

var falseAndTrue = []dice.Number{dice.Int(0), dice.Int(1)}

// condition returns the distribution of 0 and 1 with two weights, of which one may be zero.
func condition(weights poly.Poly, total *big.Int) *Dist {
	from, to := 0, 2
	if weights.IsZero(0) {
		from = 1
	} else if weights.IsZero(1) {
		to = 1
	}
	return &Dist{falseAndTrue[from:to:to], weights.Slice(from, to), total, true}
}

// greatest returns the distribution of the greater of a and b.
func greatest(m *budget.Meter, a, b *Dist) *Dist {
	total := bigint.Mul(new(big.Int), a.Total, b.Total)
	poly.Admit(m, float64(a.Len()+b.Len()), float64(bigint.Words(total)))
	values, weights := NewValues(m, a.Len()+b.Len())[:0], poly.New(m, a.Len()+b.Len(), bigint.Words(total))
	scratch := bigint.Zeros(m, 5, bigint.Words(total))
	upToA, upToB, upTo, below, weight := &scratch[0], &scratch[1], &scratch[2], &scratch[3], &scratch[4]
	mergeValues(m, a, b, func(value dice.Number, inA, inB *big.Int) {
		bigint.Mul(upTo, upToA.Add(upToA, inA), upToB.Add(upToB, inB))
		if weight.Sub(upTo, below).Sign() > 0 {
			copy(weights.At(len(values)), weight.Bits())
			values = append(values, value)
		}
		upTo, below = below, upTo
	})
	return New(values, weights.Slice(0, len(values)), total)
}

// Extreme returns the distribution of the highest or lowest die of all the batches.
func Extreme(m *budget.Meter, batches []Batch, highest bool) (result *Dist) {
	for _, b := range batches {
		if !highest {
			b.Die = Negate(m, b.Die)
		}
		if next := greatestOf(m, b); result == nil {
			result = next
		} else {
			result = greatest(m, result, next)
		}
	}
	if !highest {
		return Negate(m, result)
	}
	return result
}

// greatestOf returns the distribution of the highest die of a batch.
func greatestOf(m *budget.Meter, b Batch) *Dist {
	if b.Count == 1 {
		return b.Die
	}
	words := math.Floor(bigint.PowWords(b.Die.Total, b.Count)) + 1
	poly.Admit(m, float64(b.Die.Len()), words)
	m.Spend(float64(b.Die.Len()) * (4*budget.CallWork + bigint.MulWork(words, words)))
	total := bigint.Pow(new(big.Int), b.Die.Total, b.Count)
	weights, scratch := poly.New(m, b.Die.Len(), bigint.Words(total)), bigint.Zeros(m, 6, bigint.Words(total))
	upTo, all, below, weight := &scratch[0], &scratch[1], &scratch[2], &scratch[3]
	// If the lowest few faces weigh half as much as those so far, their power needs only a shift.
	few, twiceFew, fewPower := 0, &scratch[4], &scratch[5]
	var face big.Int
	for i := range b.Die.Len() {
		upTo.Add(upTo, b.Die.Weights.View(&face, i))
		for ; weights.Width > 2 && few < i && twiceFew.Cmp(upTo) < 0; few++ {
			twiceFew.Add(twiceFew.Add(twiceFew, b.Die.Weights.View(&face, few)), &face)
			fewPower.Add(fewPower, weights.View(&face, few))
		}
		switch {
		case i == b.Die.Len()-1:
			all = total
		case twiceFew.Cmp(upTo) == 0:
			all.Lsh(fewPower, uint(b.Count))
		default:
			bigint.Pow(all, upTo, b.Count)
		}
		copy(weights.At(i), weight.Sub(all, below).Bits())
		all, below = below, all
		m.Poll()
	}
	return &Dist{b.Die.Values, weights, total, b.Die.Integral}
}
