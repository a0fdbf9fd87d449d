// Package dist does arithmetic on exact distributions of independent numbers.
// Evenly spaced values make the weights a polynomial, so that adding is
// multiplying polynomials. Every step is charged to a budget.
package dist

import (
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/poly"
)

// What values cost, in units of work or in bytes.
const (
	ValueWork  = 12  // arithmetic on a whole dice.Number
	RatioWork  = 150 // arithmetic on a fraction
	ValueBytes = 16
)

// Dist is a distribution. Its parts are shared and never change.
type Dist struct {
	Values   []dice.Number // ascending
	Weights  poly.Poly     // none is zero
	Total    *big.Int      // of the weights
	Integral bool          // every value is a whole number
}

// New returns the distribution with these parts.
func New(values []dice.Number, weights poly.Poly, total *big.Int) *Dist {
	fraction := slices.ContainsFunc(values, func(n dice.Number) bool { return !n.IsWhole() })
	return &Dist{values, weights, total, !fraction}
}

// Certain returns the distribution that is always value.
func Certain(m *budget.Meter, value dice.Number) *Dist {
	m.Hold(budget.ObjectBytes)
	block := &struct {
		Dist
		value [1]dice.Number
		one   [1]big.Word
		total big.Int
	}{value: [1]dice.Number{value}, one: [1]big.Word{1}}
	block.Dist = Dist{block.value[:], poly.Poly{Words: block.one[:], Width: 1}, block.total.SetBits(block.one[:]), value.IsWhole()}
	return &block.Dist
}

// Fair returns a die whose faces are equally likely.
func Fair(m *budget.Meter, faces dice.Faces) *Dist {
	poly.Admit(m, float64(faces.Count), 1)
	values, weights := NewValues(m, int(faces.Count)), poly.New(m, int(faces.Count), 1)
	for i := range values {
		values[i], weights.Words[i] = dice.Int(faces.At(int64(i))), 1
	}
	if faces.List != nil { // it may have a face twice
		return Collect(m, values, weights, big.NewInt(faces.Count))
	}
	return &Dist{values, weights, big.NewInt(faces.Count), true}
}

// NewValues returns room for n values.
func NewValues(m *budget.Meter, n int) []dice.Number {
	m.Hold(budget.ObjectBytes + float64(n)*ValueBytes)
	return make([]dice.Number, n)
}

// Len returns the number of values.
func (d *Dist) Len() int { return len(d.Values) }

// Low returns the lowest value.
func (d *Dist) Low() dice.Number { return d.Values[0] }

// High returns the highest value.
func (d *Dist) High() dice.Number { return d.Values[len(d.Values)-1] }

// Weight returns the weight of value i, which must not be changed.
func (d *Dist) Weight(i int) *big.Int { return d.Weights.View(new(big.Int), i) }

// Bytes is the memory that d holds.
func (d *Dist) Bytes() float64 {
	return budget.ObjectBytes + float64(cap(d.Values))*ValueBytes + float64(cap(d.Weights.Words))*budget.WordBytes
}

// WorkPerValue is the cost of one operation on a value of d.
func (d *Dist) WorkPerValue() float64 {
	if d.Integral {
		return ValueWork
	}
	return max(WorkOn(d.Low()), WorkOn(d.Values[d.Len()/2]), WorkOn(d.High()))
}

// WorkOn is the cost of one operation on a number among fractions.
func WorkOn(n dice.Number) float64 {
	if num, den := n.Abs().Parts(); den >= 1<<15 || num >= den<<15 {
		return 10 * RatioWork // results may be too large for the quick way
	}
	return RatioWork
}

func (d *Dist) equal(e *Dist) bool {
	return d == e || slices.Equal(d.Values, e.Values) && slices.Equal(d.Weights.Words, e.Weights.Words)
}

// Map returns the distribution of f(d).
func Map(m *budget.Meter, d *Dist, f func(dice.Number) dice.Number) *Dist {
	m.Spend(float64(d.Len()) * d.WorkPerValue())
	values := NewValues(m, d.Len())
	for i, value := range d.Values {
		values[i] = f(value)
		m.ReportOften(i, len(values))
	}
	return Collect(m, values, d.Weights, d.Total)
}

// Collect returns the distribution of values that are in any order and may repeat. It may share both lists.
func Collect(m *budget.Meter, values []dice.Number, weights poly.Poly, total *big.Int) *Dist {
	m.Spend(float64(len(values)) * ValueWork)
	ascending, integral := true, values[0].IsWhole()
	for i := 1; i < len(values) && ascending; i++ {
		ascending, integral = values[i-1].Cmp(values[i]) < 0, integral && values[i].IsWhole()
	}
	if ascending {
		return &Dist{values, weights, total, integral}
	}
	distinct, slots := Distinct(m, values)
	sums := poly.New(m, len(distinct), weights.Width)
	m.Spend(float64(len(weights.Words)))
	sums.Scatter(slots, weights, []big.Word{1})
	return New(distinct, sums, total)
}

// Split returns d given that it meets the tests, and given that it does not.
// Their totals add up to d's. One that cannot happen is nil.
func Split(m *budget.Meter, d *Dist, tests dice.Tests) (met, unmet *Dist) {
	m.Spend(float64(d.Len()) * float64(len(tests)) * ValueWork)
	values, weights := NewValues(m, d.Len()), poly.New(m, d.Len(), d.Weights.Width)
	front, back := 0, d.Len()
	for i, value := range d.Values {
		slot := front
		if tests.Met(value) {
			front++
		} else {
			back--
			slot = back
		}
		values[slot] = value
		copy(weights.At(slot), d.Weights.At(i))
	}
	switch front {
	case 0:
		return nil, d
	case d.Len():
		return d, nil
	}
	metWeights, unmetWeights := weights.Slice(0, front), weights.Slice(front, d.Len())
	slices.Reverse(values[front:])
	unmetWeights.Reverse()
	return New(values[:front], metWeights, metWeights.Sum()), New(values[front:], unmetWeights, unmetWeights.Sum())
}

// RoughMean returns the mean, for estimates.
func (d *Dist) RoughMean() (mean float64) {
	shift := uint(max(d.Total.BitLen()-62, 0))
	var weight, top big.Int
	for i, value := range d.Values {
		mean += value.Float64() * float64(top.Rsh(d.Weights.View(&weight, i), shift).Int64())
	}
	return mean / float64(top.Rsh(d.Total, shift).Int64())
}

// KeepOnly gives back all memory but held and that of d.
func KeepOnly(m *budget.Meter, held float64, d *Dist) *Dist {
	m.Release(held + d.Bytes())
	return d
}
