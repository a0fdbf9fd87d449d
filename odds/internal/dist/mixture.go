package dist

import (
	"math/big"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/poly"
)

// Weighted is one alternative of a mixture, chosen in proportion to weight.
type Weighted[T any] struct {
	Weight *big.Int
	Of     T
}

// Weigh returns an alternative with its weight.
func Weigh[T any](weight *big.Int, of T) Weighted[T] { return Weighted[T]{weight, of} }

// TotalWeight adds up the weights of the alternatives.
func TotalWeight[T any](shares []Weighted[T]) *big.Int {
	sum := new(big.Int)
	for _, sh := range shares {
		sum.Add(sum, sh.Weight)
	}
	return sum
}

// Mix returns the distribution of one of the shares, of which there is at least one.
func Mix(m *budget.Meter, shares ...Weighted[*Dist]) *Dist {
	if len(shares) == 1 {
		return shares[0].Of
	}
	count := 0
	for _, sh := range shares {
		count += sh.Of.Len()
	}
	all := NewValues(m, count)[:0]
	for _, sh := range shares {
		all = append(all, sh.Of.Values...)
	}
	values, slots := Distinct(m, all)
	factors, total := CommonTotal(m, shares, func(d *Dist) *big.Int { return d.Total })
	poly.Admit(m, float64(len(values)), float64(bigint.Words(total)))
	weights := poly.New(m, len(values), bigint.Words(total))
	for i, sh := range shares {
		m.Spend(float64(sh.Of.Len()) * float64(budget.CallWork+sh.Of.Weights.Width*(4+bigint.Words(&factors[i]))))
		for j := range sh.Of.Len() {
			poly.AddProduct(weights.At(int(slots[j])), factors[i].Bits(), sh.Of.Weights.At(j))
		}
		slots = slots[sh.Of.Len():]
	}
	return New(values, weights, total)
}

// CommonTotal returns what to multiply the weights inside each share by, so
// that all stand over one total, and that total.
func CommonTotal[T any](m *budget.Meter, shares []Weighted[T], totalOf func(T) *big.Int) (factors []big.Int, total *big.Int) {
	numbers := bigint.Zeros(m, len(shares)+6, 1)
	factors, total = numbers[6:], new(big.Int)
	multiple, scaled, quotient, rest, divisor, sum := numbers[0].SetInt64(1), &numbers[1], &numbers[2], &numbers[3], &numbers[4], &numbers[5]
	for _, sh := range shares {
		inner := totalOf(sh.Of)
		m.Spend(budget.ObjectWork + 4*bigint.MulWork(float64(bigint.Words(multiple)+bigint.Words(sh.Weight)), float64(bigint.Words(inner)+bigint.Words(sh.Weight))))
		quotient.QuoRem(bigint.Mul(scaled, multiple, sh.Weight), inner, rest)
		if rest.Sign() != 0 {
			m.Spend(bigint.GCDWork(inner))
			multiple.Mul(multiple, quotient.Quo(inner, divisor.GCD(nil, nil, inner, rest)))
		}
		sum.Add(sum, sh.Weight)
	}
	bigint.Mul(total, sum, multiple)
	m.Hold(float64(len(shares)) * float64(bigint.Words(total)) * budget.WordBytes)
	for i, sh := range shares {
		inner := totalOf(sh.Of)
		m.Spend(2 * bigint.MulWork(float64(bigint.Words(total)), float64(bigint.Words(inner))))
		factors[i].QuoRem(bigint.Mul(scaled, multiple, sh.Weight), inner, rest)
	}
	return factors, total
}

// Mixer builds a mixture one share at a time, folding them together whenever
// they take much more memory than the result would.
type Mixer struct {
	meter  *budget.Meter
	loop   budget.Loop
	shares []Weighted[*Dist]
	base   float64 // memory held before the first share
	folded float64 // bytes in shares after the last fold
	bytes  float64
}

// NewMixer starts a mixture that will have so many shares.
func NewMixer(m *budget.Meter, shares int) Mixer {
	return Mixer{meter: m, loop: m.Loop(shares), base: m.Held(), shares: make([]Weighted[*Dist], 0, min(shares, 64))}
}

// Add adds d to the mixture, and gives back the memory that making d took.
func (x *Mixer) Add(weight *big.Int, d *Dist) {
	const slack = 4 << 20
	if last := len(x.shares) - 1; last >= 0 && x.shares[last].Of == d {
		x.shares[last].Weight = new(big.Int).Add(x.shares[last].Weight, weight)
	} else {
		x.shares = append(x.shares, Weigh(weight, d))
		x.bytes += d.Bytes() + float64(bigint.Words(weight))*budget.WordBytes
	}
	if x.bytes > 4*x.folded+slack {
		all := Mix(x.meter, x.shares...)
		x.shares, x.bytes, x.folded = []Weighted[*Dist]{{TotalWeight(x.shares), all}}, all.Bytes(), all.Bytes()
	}
	x.meter.Release(x.base + x.bytes)
	x.loop.Advance()
}

// Mix ends the mixture and returns it.
func (x *Mixer) Mix() *Dist {
	x.loop.Close()
	return Mix(x.meter, x.shares...)
}
