package dist

import (
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/poly"
)

// FirstPassage follows a running total of rolls that are never negative, until it reaches a goal that is rolled first.
//
// Rolls of 0 are counted apart, so that the total takes as few steps as it can.
// Let A(k) be the ways for k rolls above 0 to fall short, and z those for a roll of 0.
// Then n rolls fall short in the sum over k of C(n, k) z^(n-k) A(k) ways, which
// Pascal's rule gives from one diagonal of its table.
type FirstPassage struct {
	m           *budget.Meter
	roll, goals *Dist
	zeros       *big.Int
	step        *Dist    // a roll that is above 0 and short of the highest goal, or nil
	behind      *Dist    // the total of the latest k steps, given that it is short of the highest goal, or nil
	behindWays  *big.Int // for that

	diagonal []*big.Int
	short    []*big.Int // the ways for each number of rolls to fall short
	all      *big.Int   // the ways for the goal and the rolls so far
}

// NewFirstPassage returns one in which no roll has been made yet.
func NewFirstPassage(m *budget.Meter, roll, goals *Dist) *FirstPassage {
	r := &FirstPassage{m: m, roll: roll, goals: goals, zeros: new(big.Int), all: goals.Total, behindWays: big.NewInt(1)}
	first := 0
	if roll.Low().IsZero() {
		r.zeros, first = roll.Weight(0), 1
	}
	r.step, r.behind = r.shortOfHighest(roll, first), r.shortOfHighest(Certain(m, dice.Number{}), 0)
	r.short = []*big.Int{r.waysShort()}
	r.diagonal = []*big.Int{new(big.Int).Set(r.short[0])}
	return r
}

// shortOfHighest returns d from one of its values up to the highest goal, or nil if that is nothing.
func (r *FirstPassage) shortOfHighest(d *Dist, from int) *Dist {
	to, _ := slices.BinarySearchFunc(d.Values, r.goals.High(), dice.Number.Cmp)
	if to <= from {
		return nil
	}
	weights := d.Weights.Slice(from, to)
	r.m.Spend(float64(to + len(weights.Words)))
	return New(d.Values[from:to], weights, weights.Sum())
}

// Rolls returns how many rolls have been made.
func (r *FirstPassage) Rolls() int { return len(r.short) - 1 }

// Over reports whether the goal is sure to have been reached.
func (r *FirstPassage) Over() bool { return r.short[r.Rolls()].Sign() == 0 }

// RarerThan reports whether the chance of still falling short is below one in so many.
func (r *FirstPassage) RarerThan(rarity *big.Int) bool {
	short := r.short[r.Rolls()]
	return short.BitLen()+rarity.BitLen() <= r.all.BitLen()+1 && new(big.Int).Mul(short, rarity).Cmp(r.all) < 0
}

// Roll makes one more roll.
func (r *FirstPassage) Roll() {
	r.all = bigint.Product(r.m, r.all, r.roll.Total)
	held := r.m.Held()
	r.stepOnce()
	short := r.waysShort()
	if r.zeros.Sign() > 0 {
		r.m.Spend(float64(len(r.diagonal)) * 2 * bigint.MulWork(float64(bigint.Words(r.all)), float64(bigint.Words(r.zeros))))
		later := short
		var product big.Int
		for _, ways := range slices.Backward(r.diagonal) {
			later = ways.Add(product.Mul(ways, r.zeros), later)
		}
		if short.Sign() > 0 {
			r.diagonal = append(r.diagonal, new(big.Int).Set(short))
		}
		short = new(big.Int).Set(later)
	}
	r.m.Release(held + float64(2*bigint.Words(short)*budget.WordBytes))
	r.short = append(r.short, short)
}

func (r *FirstPassage) stepOnce() {
	if r.behind == nil || r.step == nil {
		r.behind = nil
		return
	}
	sum := Add(r.m, r.behind, r.step)
	r.m.Spend(sum.Bytes()) // each step leaves the last as garbage
	r.behind = r.shortOfHighest(sum, 0)
	if r.behind != nil {
		r.behindWays = r.rescaled(r.behind.Total, bigint.Product(r.m, r.behindWays, r.step.Total), sum.Total)
	}
}

// rescaled turns a weight out of total into so many of ways, as arithmetic may take a common factor out of weights.
func (r *FirstPassage) rescaled(weight, ways, total *big.Int) *big.Int {
	if ways.Cmp(total) == 0 {
		return weight
	}
	scaled := bigint.Product(r.m, weight, ways)
	return scaled.Quo(scaled, total)
}

// waysShort returns A(k) for the latest k.
func (r *FirstPassage) waysShort() *big.Int {
	if r.behind == nil {
		return new(big.Int)
	}
	ways := bigint.Product(r.m, r.behindWays, r.goals.Total)
	if r.goals.Len() == 1 {
		return ways
	}
	short := Combine(r.m, dice.Less, r.behind, r.goals)
	return r.rescaled(short.Weight(short.Len()-1), ways, short.Total)
}

// Result returns the number of rolls that it takes, if the last so far always
// ends the count, and the chance that it falls short all the same, or nil.
func (r *FirstPassage) Result() (rolls *Dist, short *big.Rat) {
	last, width, faces := r.Rolls(), bigint.Words(r.all), r.roll.Total
	poly.Admit(r.m, float64(last+1), float64(width))
	r.m.Spend(float64(last) * (bigint.MulWork(float64(width)/2, float64(width)/2) + 3*bigint.MulWork(float64(width), float64(bigint.Words(faces)))))
	weights, unrolled := poly.New(r.m, last+1, width), big.NewInt(1)
	var ways, scaled big.Int
	for n := last; n >= 0; n-- {
		ways.Set(r.goals.Total)
		if n > 0 {
			ways.Mul(r.short[n-1], faces)
		}
		if n < last {
			ways.Sub(&ways, r.short[n])
		}
		copy(weights.At(n), scaled.Mul(&ways, unrolled).Bits())
		unrolled.Mul(unrolled, faces)
		r.m.Report(last-n, last+1)
	}
	if !r.Over() {
		r.m.Spend(bigint.GCDWork(r.all))
		short = new(big.Rat).SetFrac(r.short[last], r.all)
	}
	return Gather(r.m, Lattice{Step: dice.Int(1)}, weights, r.all), short
}
