package poly

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
)

// Power is a polynomial raised to a count. Its first and last weights are not zero.
type Power struct {
	Base  Poly
	Count int
}

// stepwiseWork is the cost of multiplying by p one die at a time, on the way to a product of this size.
func (p Power) stepwiseWork(length, width float64) float64 {
	meanLength := length - float64(p.Count+1)*float64(p.Base.Len()-1)/2
	return float64(p.Count) * (budget.CallWork + meanLength*width) * Passes(p.Base)
}

// recurrenceWork is what p adds to the cost of [byRecurrence].
func (p Power) recurrenceWork(length, width float64) float64 {
	divisions := 2*budget.CallWork + 4*width
	return 4*budget.ObjectWork + length*(divisions+Passes(p.Base)*(3*budget.CallWork+1.5*width))
}

// squaringWork is about the cost of [bySquaring], in which the last product outweighs the rest.
func (p Power) squaringWork() float64 {
	words := float64(p.Base.Len()) * float64(p.Count) / 2 * (bigint.PowWords(p.Base.Sum(), p.Count) + 1)
	return 1.25 * bigint.MulWork(words, words)
}

// bySquaring serves a few dice with many unlike weights. Each product is no wider than it needs to be.
func bySquaring(m *budget.Meter, p Power) Poly {
	if p.Count == 1 {
		return p.Base
	}
	half := bySquaring(m, Power{p.Base, p.Count / 2})
	width := func(count int) int { return bigint.Words(bigint.Pow(new(big.Int), p.Base.Sum(), count)) }
	other := half
	if p.Count%2 == 1 {
		other = Multiply(m, half, p.Base, width(p.Count/2+1))
	}
	return Multiply(m, half, other, width(p.Count))
}

// stepwise returns start times the powers, in weights of width words.
func stepwise(m *budget.Meter, start Poly, powers []Power, width int) Poly {
	length := start.Len()
	for _, p := range powers {
		length += p.Count * (p.Base.Len() - 1)
		m.Spend(p.stepwiseWork(float64(length), float64(width)))
	}
	product, spare := New(m, length, width), New(m, length, width)
	product.Fill(start)
	var k Kernel
	filled := start.Len()
	for _, p := range powers {
		k.Set(p.Base)
		for i := range p.Count {
			Apply(m, &k, spare.Slice(0, filled+k.Length-1), product.Slice(0, filled))
			product, spare, filled = spare, product, filled+k.Length-1
			m.Report(i, p.Count)
		}
	}
	return product
}

// Product multiplies out powers of at least two dice in all, each by its cheapest route.
func Product(m *budget.Meter, powers []Power, length float64, width int) Poly {
	slices.SortFunc(powers, func(a, b Power) int { return cmp.Compare(b.Base.Len(), a.Base.Len()) })
	var many, few []Power
	var single []Poly
	for _, p := range powers {
		switch w := float64(width); {
		case p.Count > 2 && p.Base.Len() > 64 && p.squaringWork() < min(p.recurrenceWork(length, w), p.stepwiseWork(length, w)):
			m.Afford(p.squaringWork())
			single = append(single, bySquaring(m, p))
		case p.Count > 2 && p.recurrenceWork(length, w) < p.stepwiseWork(length, w):
			many = append(many, p)
		case p.Base.Len() > 64 && Passes(p.Base) > 64:
			single = append(single, slices.Repeat([]Poly{p.Base}, p.Count)...)
		default:
			few = append(few, p)
		}
	}
	var product Poly
	switch {
	case many != nil:
		product = byRecurrence(m, many, width)
	case single != nil:
		product, single = single[0], single[1:]
	default:
		product = few[0].Base
		few[0].Count--
	}
	for _, p := range single {
		product = Multiply(m, product, p, width)
	}
	switch {
	case len(few) == 1 && few[0].Count == 1:
		return Multiply(m, product, few[0].Base, width)
	case few != nil:
		return stepwise(m, product, few, width)
	}
	return product
}
