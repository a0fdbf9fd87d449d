package poly

import (
	"math/big"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
)

// byRecurrence returns the product Q of the powers, in weights of width words.
// Write Q as a product of factors F^e with few terms each. Then Q' is the sum
// of e F' Q/F, which gives each weight of Q from earlier weights of each Q/F.
func byRecurrence(m *budget.Meter, powers []Power, width int) Poly {
	length, symmetric := 1, true
	for _, p := range powers {
		length += p.Count * (p.Base.Len() - 1)
		symmetric = symmetric && p.Base.Symmetric()
	}
	needed := length
	if symmetric {
		needed = (length + 1) / 2
	}
	for _, p := range powers {
		m.Spend(p.recurrenceWork(float64(needed), float64(width)))
	}
	product, factors := New(m, length, width), factorize(m, powers, width)
	scratch := bigint.Zeros(m, 4, 2*width)
	weight, term, rest, index := &scratch[0], &scratch[1], &scratch[2], &scratch[3]
	weight.SetInt64(1)
	for _, p := range powers {
		weight.Mul(weight, bigint.Pow(term, p.Base.View(new(big.Int), 0), p.Count))
	}
	for i := range needed {
		if i > 0 {
			weight.SetInt64(0)
			for f := range factors {
				factors[f].addSlope(weight, term, i)
			}
			weight.QuoRem(weight, index.SetInt64(int64(i)), rest)
		}
		for f := range factors {
			factors[f].divide(weight, term, rest, i)
		}
		copy(product.At(i), weight.Bits())
		if symmetric {
			copy(product.At(length-1-i), weight.Bits())
		}
		if i%64 == 63 {
			m.Report(i, needed)
		}
	}
	return product
}

// factor is one F^e of a product Q.
type factor struct {
	first    big.Int // F's constant term
	terms    []factorTerm
	quotient []big.Int // the latest weights of Q/F, in a ring
}

type factorTerm struct {
	at          int
	size, slope big.Int // in F, and in x e F'
}

func factorize(m *budget.Meter, powers []Power, width int) []factor {
	factors := make([]factor, 0, len(powers)+1)
	var k Kernel
	summed := 0
	for _, p := range powers {
		k.Set(p.Base)
		if k.summed {
			summed += p.Count
		}
		factors = append(factors, newFactor(m, &k, p.Count, width))
	}
	if summed > 0 {
		one := []big.Word{1}
		oneLessX := Kernel{rises: []monomial{{0, one}}, falls: []monomial{{1, one}}, Length: 1}
		factors = append(factors, newFactor(m, &oneLessX, -summed, width))
	}
	return factors
}

func newFactor(m *budget.Meter, k *Kernel, exponent, width int) factor {
	f := factor{quotient: bigint.Zeros(m, k.Length+1, width+1), terms: make([]factorTerm, len(k.rises)+len(k.falls)-1)}
	f.first.SetBits(k.rises[0].size)
	for i := range f.terms {
		term := &f.terms[i]
		if fall := i + 1 - len(k.rises); fall >= 0 {
			term.at = k.falls[fall].at
			term.size.Neg(term.size.SetBits(k.falls[fall].size))
		} else {
			term.at = k.rises[i+1].at
			term.size.SetBits(k.rises[i+1].size)
		}
		term.slope.Mul(&term.size, big.NewInt(int64(exponent)*int64(term.at)))
	}
	return f
}

// addSlope adds weight i of x e F' Q/F to sum.
func (f *factor) addSlope(sum, scratch *big.Int, i int) {
	for t := range f.terms {
		if term := &f.terms[t]; term.at <= i {
			sum.Add(sum, scratch.Mul(&f.quotient[(i-term.at)%len(f.quotient)], &term.slope))
		}
	}
}

// divide finds weight i of Q/F from that of Q.
func (f *factor) divide(weight, scratch, rest *big.Int, i int) {
	next := f.quotient[i%len(f.quotient)].Set(weight)
	for t := range f.terms {
		if term := &f.terms[t]; term.at <= i {
			next.Sub(next, scratch.Mul(&f.quotient[(i-term.at)%len(f.quotient)], &term.size))
		}
	}
	if f.first.BitLen() > 1 {
		next.QuoRem(next, &f.first, rest)
	}
}
