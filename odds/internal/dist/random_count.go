package dist

import (
	"math"
	"math/big"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/poly"
)

// Repeated returns the total of a varying number of dice. The values of counts are quantities.
func Repeated(m *budget.Meter, die, counts *Dist) *Dist {
	if die.Len() == 1 {
		return Map(m, counts, func(count dice.Number) dice.Number { return budget.Must(count.Mul(die.Low())) })
	}
	most := int(counts.High().Int64())
	var sp Spacing
	m.Spend(float64(die.Len()) * die.WorkPerValue())
	sp.Include(die)
	sp.IncludeGap(dice.Number{}, die.Low().Abs())
	// The lattice holds 0 too, as the sums of all counts must lie on it.
	low, high := die.Low(), die.High()
	if low.Sign() > 0 {
		low = dice.Number{}
	} else if high.Sign() < 0 {
		high = dice.Number{}
	}
	span := sp.Steps(low, high)
	if span > 8*float64(die.Len()) || counts.Len()*16 < most || most == 0 {
		mixture := NewMixer(m, counts.Len())
		for i := counts.Len() - 1; i >= 0; i-- {
			mixture.Add(counts.Weight(i), Sum(m, []Batch{{die, int(counts.Values[i].Int64())}}))
		}
		return mixture.Mix()
	}
	poly.Admit(m, 2*(span*float64(most)+1), math.Ceil(bigint.PowWords(die.Total, most))+float64(counts.Weights.Width))
	base := poly.New(m, int(span)+1, die.Weights.Width)
	copy(base.From(Place(m, &sp, low, die.Low())), Spread(m, die, &sp).Words)
	total := bigint.Pow(new(big.Int), die.Total, most)
	bigint.Mul(total, total, counts.Total)
	weights := horner(m, base, die.Total, Place(m, &sp, low, dice.Number{}), counts, bigint.Words(total))
	return Gather(m, Lattice{budget.Must(low.Mul(dice.Int(most))), sp.Step}, weights, total)
}

// horner returns the sum over counts of weight * base^count * (baseTotal x^zero)^(most-count).
func horner(m *budget.Meter, base poly.Poly, baseTotal *big.Int, zero int, counts *Dist, width int) poly.Poly {
	most := int(counts.High().Int64())
	length := most*(base.Len()-1) + 1
	k, passes := poly.GeometricKernel(m, base)
	backwards := k != nil
	if backwards {
		zero = base.Len() - 1 - zero
	} else {
		k = new(poly.Kernel)
		k.Set(base)
	}
	passes = max(passes, 4) // clearing and widening the sum count too
	m.Spend(float64(most) * (budget.CallWork + float64(length)/2*float64(2*width+counts.Weights.Width)/3) * passes)
	m.Spend(float64(most) * 2 * bigint.MulWork(float64(width), float64(counts.Weights.Width)))
	sum, spare := poly.New(m, length, width), poly.New(m, length, width)
	sum.Width = bigint.Words(counts.Total) // widened as the weights grow
	scale, total := big.NewInt(1), new(big.Int).Set(counts.Total)
	for done, i := 0, counts.Len()-1; ; done++ {
		if i >= 0 && counts.Values[i] == dice.Int(most-done) {
			poly.AddProduct(sum.At(done*zero), scale.Bits(), counts.Weights.At(i))
			i--
		}
		if done == most {
			break
		}
		filled := done*(k.Length-1) + 1
		spare.Width = bigint.Words(bigint.Mul(total, total, baseTotal))
		if spare.Width != sum.Width {
			clear(spare.Slice(0, filled).Words)
			spare.Fill(sum.Slice(0, filled))
			sum, spare = spare, poly.Poly{Words: sum.Words, Width: spare.Width}
		}
		poly.Apply(m, k, spare.Slice(0, filled+k.Length-1), sum.Slice(0, filled))
		sum, spare = spare, sum
		bigint.Mul(scale, scale, baseTotal)
		m.Report(done, most)
	}
	if backwards {
		sum.Reverse()
	}
	return sum
}
