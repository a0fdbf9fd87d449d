package pool

import (
	"math"
	"math/big"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/poly"
)

// keptEnd returns the sum of several of the highest or lowest dice of a batch, or nil if
// the die is so uneven that a sweep is faster.
func keptEnd(m *budget.Meter, b dist.Batch, keep window) *dist.Dist {
	var sp dist.Spacing
	m.Spend(float64(b.Die.Len()) * b.Die.WorkPerValue())
	sp.Include(b.Die)
	kept, span := keep.size(), sp.Steps(b.Die.Low(), b.Die.High())
	if span > 8*float64(b.Die.Len()) {
		return nil
	}
	die := dist.Spread(m, b.Die, &sp)
	if poly.Passes(die) > float64(4+kept*die.Width) {
		return nil
	}
	words := math.Floor(bigint.PowWords(b.Die.Total, b.Count)) + 1
	poly.Admit(m, 3*(span*float64(kept)+1), words)
	m.Spend(highestWork(die, kept, words))
	total := bigint.Pow(new(big.Int), b.Die.Total, b.Count)
	var weights poly.Poly
	if keep.from > 0 {
		weights = highest(m, die, b.Count, kept, bigint.Words(total))
	} else {
		weights = highest(m, poly.Reversed(m, die), b.Count, kept, bigint.Words(total))
		weights.Reverse()
	}
	return dist.Gather(m, dist.Lattice{Low: budget.Must(b.Die.Low().Mul(dice.Int(kept))), Step: sp.Step}, weights, total)
}

func highestWork(die poly.Poly, kept int, width float64) float64 {
	faces, k := float64(die.Len()), float64(kept)
	scalars := (k + 1) * (6*budget.CallWork + 2*bigint.MulWork(width, min(width, k/64+float64(die.Width))))
	sums := k * (k - 1) / 2 * faces / 2 * width * poly.Passes(die) * 0.65 // mostly additions, which are quicker
	return faces * (scalars + bigint.MulWork(width, width) + sums + faces*float64(4*die.Width))
}

// highest returns the sum of the highest kept of count dice. If the lowest die
// kept shows t and j dice are above it, the sum is kept*t plus what j dice
// show above t. For each t, Horner's rule adds that up over j.
func highest(m *budget.Meter, die poly.Poly, count, kept, width int) poly.Poly {
	faces, dropped := die.Len(), count-kept
	length := (faces-1)*kept + 1
	result, sum, spare := poly.New(m, length, width), poly.New(m, length, width), poly.New(m, length, width)
	chooseAbove, chooseDropped := binomialRows(m, count, kept, width)
	scratch := bigint.Zeros(m, 5, width)
	below, upTo, ways, tooFew, term := &scratch[0], &scratch[1], &scratch[2], &scratch[3], &scratch[4]
	var weight big.Int
	var above poly.Kernel
	for t := range faces {
		if die.View(&weight, t).Sign() == 0 {
			continue
		}
		below.Set(upTo)
		bigint.Pow(ways, upTo.Add(upTo, &weight), dropped)
		bigint.Pow(tooFew, below, dropped+1)
		above.Set(die.Slice(t+1, faces))
		filled := 0
		for j := kept - 1; j >= 0; j-- {
			// ways counts the rolls of count-j dice with none above t and at most dropped below it.
			bigint.Sub(ways, bigint.Mul(ways, ways, upTo), bigint.Mul(term, tooFew, &chooseDropped[kept-1-j]))
			bigint.Mul(tooFew, tooFew, &weight)
			if filled > 0 && t < faces-1 {
				poly.Apply(m, &above, spare.Slice(1, filled+above.Length), sum.Slice(0, filled))
				sum, spare, filled = spare, sum, filled+above.Length
			} else {
				filled = 1
			}
			clear(sum.At(0))
			copy(sum.At(0), bigint.Mul(term, ways, &chooseAbove[j]).Bits())
			m.Poll()
		}
		poly.Add(result.From(kept*t), sum.Slice(0, filled).Words)
		m.Report((t+1)*(2*faces-t-1), faces*faces) // each face costs less than the last
	}
	return result
}

// binomialRows returns C(count, j) and C(count-kept+j, j) for each j below kept.
func binomialRows(m *budget.Meter, count, kept, width int) (across, down []big.Int) {
	rows := bigint.Zeros(m, 2*kept, min(width, count/64+1))
	across, down = rows[:kept], rows[kept:]
	across[0].SetInt64(1)
	down[0].SetInt64(1)
	for j := 1; j < kept; j++ {
		bigint.NextBinomial(across[j].Set(&across[j-1]), count, j-1)
		bigint.NextBinomial(down[j].Set(&down[j-1]), count-kept+2*j-1, j-1)
	}
	return across, down
}
