package poly

import (
	"math/big"
	"slices"

	"github.com/statline/statline/internal/budget"
)

// Kernel is a polynomial as a short list of terms. Most dice have long runs of
// equal weights; the terms are then the steps between runs, and a running sum
// restores the weights. A fair die is (1 - x^sides) / (1 - x).
type Kernel struct {
	rises, falls []monomial
	summed       bool
	feedback     monomial // if set, the terms are also over 1 - feedback, whose size is one word
	Length       int
}

type monomial struct {
	at   int
	size []big.Word
}

// Set makes k stand for p, reusing k's lists.
func (k *Kernel) Set(p Poly) {
	*k = Kernel{rises: k.rises[:0], falls: k.falls[:0], Length: p.Len()}
	weights, steps := countTerms(p)
	k.summed = steps+1 < weights
	var before []big.Word
	for i := range k.Length {
		weight := Trim(p.At(i))
		if !slices.Equal(weight, before) {
			k.addStep(i, before, weight)
		}
		if k.summed {
			before = weight
		}
	}
	if k.summed && len(before) > 0 {
		k.addStep(k.Length, before, nil)
	}
}

func (k *Kernel) addStep(at int, before, after []big.Word) {
	switch {
	case len(before) == 0:
		k.rises = append(k.rises, monomial{at, after})
	case len(after) == 0:
		k.falls = append(k.falls, monomial{at, before})
	default:
		var x, y, step big.Int
		if step.Sub(x.SetBits(after), y.SetBits(before)).Sign() > 0 {
			k.rises = append(k.rises, monomial{at, step.Bits()})
		} else {
			k.falls = append(k.falls, monomial{at, step.Bits()})
		}
	}
}

// countTerms returns how many weights of p are not zero, and how many steps lie between its runs.
func countTerms(p Poly) (weights, steps int) {
	var before []big.Word
	for i := range p.Len() {
		weight := Trim(p.At(i))
		if len(weight) > 0 {
			weights++
		}
		if !slices.Equal(weight, before) {
			steps++
		}
		before = weight
	}
	return weights, steps + 1
}

// Passes is the work of multiplying by p's kernel, for each word of the other factor.
func Passes(p Poly) float64 {
	weights, steps := countTerms(p)
	return float64(min(weights, steps+1) * p.Width)
}

// Apply sets product = k*p. Both have one width, and product has the right length.
func Apply(m *budget.Meter, k *Kernel, product, p Poly) {
	clear(product.Words)
	if len(k.falls) > 0 {
		addTerms(m, product, p, k.falls)
		complement(product.Words)
		carryInto(product.Words, 1)
	}
	addTerms(m, product, p, k.rises)
	if k.summed {
		Add(product.From(1), product.Words)
	}
	if k.feedback.size != nil {
		addMultiple(product.From(k.feedback.at), product.Words, k.feedback.size[0])
	}
}

func addTerms(m *budget.Meter, sum, p Poly, terms []monomial) {
	for _, term := range terms {
		AddProduct(sum.From(min(term.at, sum.Len())), p.Words, term.size)
		m.Poll()
	}
}
