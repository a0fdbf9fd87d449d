package poly

import (
	"math/big"
	"slices"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
)

// GeometricKernel returns a kernel for p backwards, and its passes, if p's weights
// mostly shrink by one ratio at one stride, as those of an exploding die do.
// Backwards, such a p is a few terms over (1 - x)(1 - ratio x^stride).
func GeometricKernel(m *budget.Meter, p Poly) (k *Kernel, work float64) {
	work = Passes(p)
	if work < 16 {
		return nil, work
	}
	m.Spend(float64(p.Len()) * (budget.ObjectWork + 4*bigint.MulWork(float64(p.Width), float64(p.Width))))
	weights := make([]*big.Int, p.Len())
	for i := range weights {
		weights[i] = p.View(new(big.Int), p.Len()-1-i)
	}
	stride, ratio := guessRatio(weights)
	if ratio == nil {
		return nil, work
	}
	one := big.NewInt(1)
	k = &Kernel{summed: true, feedback: monomial{stride, ratio.Bits()}, Length: p.Len()}
	own := 2.0
	for at, term := range timesOneMinus(timesOneMinus(weights, stride, ratio), 1, one) {
		own += float64(bigint.Words(term))
		if term.Sign() > 0 {
			k.rises = append(k.rises, monomial{at, term.Bits()})
		} else if term.Sign() < 0 {
			k.falls = append(k.falls, monomial{at, term.Bits()})
		}
	}
	if own >= work {
		return nil, work
	}
	return k, own
}

// guessRatio guesses the stride and ratio from the gaps in the middle of the weights,
// as a die never stops on the face that explodes. The ratio is nil if there is none.
func guessRatio(weights []*big.Int) (stride int, ratio *big.Int) {
	isGap := func(weight *big.Int) bool { return weight.Sign() == 0 }
	weights = weights[len(weights)/2:]
	weights = weights[slices.IndexFunc(weights, isGap)+1:]
	stride = slices.IndexFunc(weights, isGap) + 1
	if stride < 2 || stride >= len(weights) {
		return 0, nil
	}
	ratio = new(big.Int).Quo(weights[stride], weights[0])
	if bigint.Words(ratio) != 1 {
		return 0, nil
	}
	return stride, ratio
}

// timesOneMinus multiplies by 1 - ratio x^stride.
func timesOneMinus(terms []*big.Int, stride int, ratio *big.Int) []*big.Int {
	product := make([]*big.Int, len(terms)+stride)
	for i := range product {
		product[i] = new(big.Int)
		if i >= stride {
			product[i].Neg(product[i].Mul(terms[i-stride], ratio))
		}
		if i < len(terms) {
			product[i].Add(product[i], terms[i])
		}
	}
	return product
}
