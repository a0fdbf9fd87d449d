package pool

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/poly"
)

// class is the dice that a sweep counts together. Once it has passed 11, a d12
// that is still to be placed is as good as a d10, so the d10s join its class there.
type class struct {
	dist.Batch              // the die with the most faces, and the count of all
	waiting    []dist.Batch // still to join, the first to join first
	joined     int
	slots      []int32 // the place of each of the die's values among the faces
	reach      int     // the most dice placed in any state

	passed int       // faces
	left   big.Int   // the weight of the faces not yet passed
	later  big.Int   // the ways for the waiting dice
	ways   []big.Int // for the unplaced dice to show faces not yet passed, by the number placed
	before []big.Int // the same before the current face
	weight big.Int   // of the face that picks was made for
	picks  [][]big.Int
}

// classify sorts batches into as few classes as a sweep in the given direction allows.
func classify(m *budget.Meter, batches []dist.Batch, down bool) (classes []class) {
	batches = slices.Clone(batches)
	slices.SortStableFunc(batches, func(a, b dist.Batch) int { return cmp.Compare(b.Die.Len(), a.Die.Len()) })
	for _, b := range batches {
		m.Spend(float64(len(classes)) * b.Die.Bytes() / 2)
		i := 0
		for i < len(classes) && !endsLike(classes[i].Die, b.Die, down) {
			i++
		}
		if i == len(classes) {
			m.Hold(2 * budget.ObjectBytes)
			classes = append(classes, class{Batch: b.Die.Times(0)})
		}
		classes[i].Count += b.Count
		classes[i].waiting = append(classes[i].waiting, b)
	}
	return classes
}

// endsLike reports whether the last faces of d in a sweep are those of short, with the same weights.
func endsLike(d, short *dist.Dist, down bool) bool {
	offset := d.Len() - short.Len()
	if down {
		offset = 0
	}
	for i, value := range short.Values {
		if value != d.Values[offset+i] || !slices.Equal(poly.Trim(short.Weights.At(i)), poly.Trim(d.Weights.At(offset+i))) {
			return false
		}
	}
	return true
}

// start readies a class whose dice are all waiting.
func (w *rankSweep) start(c *class) {
	tables := bigint.Zeros(w.m, 2*(c.reach+1), bigint.Words(w.total))
	c.ways, c.before, c.picks = tables[:c.reach+1], tables[c.reach+1:], make([][]big.Int, c.reach+1)
	c.left.Set(c.Die.Total)
	allWays(&c.later, c.waiting)
	c.ways[0].Set(&c.later)
}

// allWays sets z to the number of rolls of the batches.
func allWays(z *big.Int, batches []dist.Batch) *big.Int {
	z.SetInt64(1)
	var part big.Int
	for _, b := range batches {
		bigint.Mul(z, z, bigint.Pow(&part, b.Die.Total, b.Count))
	}
	return z
}

// pass moves a class past its next face, which has the given weight.
func (w *rankSweep) pass(c *class, weight *big.Int) {
	joined := c.joined
	for len(c.waiting) > 0 && c.waiting[0].Die.Len() == c.Die.Len()-c.passed {
		c.joined, c.waiting = c.joined+c.waiting[0].Count, c.waiting[1:]
	}
	if c.joined > joined {
		w.m.Spend(float64(len(c.waiting)) * bigint.MulWork(float64(bigint.Words(w.total)), 2))
		allWays(&c.later, c.waiting)
	}
	if c.joined > joined || c.weight.Cmp(weight) != 0 {
		c.weight.Set(weight)
		for i := range c.picks {
			c.picks[i] = c.picks[i][:0]
		}
	}
	c.passed++
	bigint.Sub(&c.left, &c.left, weight)
	c.before, c.ways = c.ways, c.before
	most := min(c.reach, c.joined)
	bigint.Mul(&c.ways[most], bigint.Pow(&c.ways[most], &c.left, c.joined-most), &c.later)
	for placed := most - 1; placed >= 0; placed-- {
		bigint.Mul(&c.ways[placed], &c.ways[placed+1], &c.left)
	}
}

// pick returns the ways in which n of a class's unplaced dice show the current face.
func (w *rankSweep) pick(c *class, placed, n int) *big.Int {
	row := c.picks[placed]
	if n < len(row) {
		return &row[n]
	}
	if cap(row) == 0 {
		most := c.reach - placed
		row = bigint.Zeros(w.m, most+1, min(bigint.Words(w.total), (c.Count+most*c.weight.BitLen())/bits.UintSize+1))[:0]
	}
	for i := len(row); i <= n; i++ {
		row = row[:i+1]
		if i == 0 {
			row[0].SetInt64(1)
		} else {
			bigint.NextBinomial(bigint.Mul(&row[i], &row[i-1], &c.weight), c.joined-placed, i-1)
		}
	}
	c.picks[placed] = row
	return &row[n]
}
