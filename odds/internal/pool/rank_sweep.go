package pool

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/poly"
)

// rankSweep goes through the faces in order, deciding how many dice of each class
// show each face. It counts the ways; a sumTable records what the kept dice come to.
type rankSweep struct {
	m       *budget.Meter
	classes []class
	states  []state
	faces   []dice.Number // ascending
	take    int           // how many dice are kept
	total   *big.Int
	down    bool // from the highest face
}

// newRankSweep prepares to keep the outer ranks of the dice that the hands keep.
func newRankSweep(m *budget.Meter, hands []hand, outer window) *rankSweep {
	w := &rankSweep{m: m, take: outer.size()}
	var all []dist.Batch
	words := 1.0
	for _, h := range hands {
		for _, b := range h.batches {
			all, words = append(all, b), words+bigint.PowWords(b.Die.Total, b.Count)
		}
	}
	poly.Admit(m, 1, words)
	m.Spend(float64(len(all)) * bigint.MulWork(words, words/float64(len(all))))
	w.total = allWays(new(big.Int), all)
	plan := newRankPlan(m, hands, outer, true)
	if up := newRankPlan(m, hands, outer, false); up.roughStates() < plan.roughStates() {
		plan = up
	}
	w.classes, w.down, w.states = plan.classes, plan.down, listStates(m, plan)
	all = all[:0]
	for i := range w.classes {
		all = append(all, w.classes[i].Batch)
	}
	var slots []int32
	w.faces, slots = dist.Distinct(m, dist.AllValues(m, all))
	for i := range w.classes {
		c := &w.classes[i]
		c.slots, slots = slots[:c.Die.Len()], slots[c.Die.Len():]
		for _, state := range w.states {
			c.reach = max(c.reach, int(state.placed[i]))
		}
	}
	return w
}

// work estimates a run in which moving a partial sum costs moveWork(dice kept in it) for each word of the ways.
func (w *rankSweep) work(moveWork func(kept int) float64) (work float64) {
	width := float64(bigint.Words(w.total))
	runs := make([]float64, len(w.states))
	for i := range w.classes {
		c := &w.classes[i]
		perDie := float64(c.Die.Total.BitLen()-bits.Len(uint(c.Die.Len()))+1) + math.Log2(float64(c.Count))/2
		face := float64(c.reach+2) * bigint.MulWork(width, float64(c.Die.Weights.Width))
		for at, state := range slices.Backward(w.states) {
			runs[at] = 0
			if state.next[i] >= 0 {
				runs[at] = 1 + runs[state.next[i]]
			}
			words := min(width, 1+runs[at]/2*perDie/bits.UintSize)
			move := moveWork(state.kept)
			face += runs[at]*(2*budget.CallWork+0.75*move*words+bigint.MulWork(width, words)) + move*width/2 + float64(len(w.classes))*bigint.MulWork(width/2, width/2)
		}
		work += float64(c.Die.Len()) * (face + bigint.MulWork(width, width))
	}
	return work
}

func (w *rankSweep) run(sums *sumTable) {
	for i := range w.classes {
		w.start(&w.classes[i])
	}
	scratch := bigint.Zeros(w.m, 2, bigint.Words(w.total))
	var weight big.Int
	for done := range w.faces {
		face := inOrder(done, len(w.faces), w.down)
		sums.open(face)
		for i := range w.classes {
			c := &w.classes[i]
			if at := inOrder(c.passed, c.Die.Len(), w.down); c.passed < c.Die.Len() && int(c.slots[at]) == face {
				w.pass(c, c.Die.Weights.View(&weight, at))
				for from := len(w.states) - 1; from >= 0; from-- { // later states first, so that nothing moves twice
					if !sums.empty(from) {
						w.place(sums, i, from, &scratch[0], &scratch[1])
					}
				}
			}
		}
		w.m.Report(done+1, len(w.faces))
	}
}

// inOrder returns the index, among n ascending things, of the one that a sweep meets after i others.
func inOrder(i, n int, down bool) int {
	if down {
		return n - 1 - i
	}
	return i
}

// place moves one partial sum on by each number of a class's dice that can show the current face.
func (w *rankSweep) place(sums *sumTable, class, from int, rest, term *big.Int) {
	c, state := &w.classes[class], &w.states[from]
	placed := int(state.placed[class])
	// rest is the ways for the class's unplaced dice that no move has covered yet.
	bigint.Sub(rest, &c.before[placed], &c.ways[placed])
	to := state.next[class]
	for n := 1; to >= 0; n, to = n+1, w.states[to].next[class] {
		if placed+n > c.joined {
			return
		}
		ways := w.pick(c, placed, n)
		sums.move(from, int(to), w.states[to].kept-state.kept, ways)
		bigint.Sub(rest, rest, bigint.Mul(term, ways, &c.ways[placed+n]))
	}
	w.m.Poll()
	if to == noDie {
		return
	}
	for other := range w.classes {
		if other != class {
			bigint.Mul(rest, rest, &w.classes[other].ways[state.placed[other]])
		}
	}
	if rest.Sign() != 0 {
		sums.move(from, len(w.states), w.take-state.kept, rest)
	}
}
