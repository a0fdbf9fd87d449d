package pool

import (
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/poly"
)

// Exploding pools can become very many hands, but their dice are independent.
// To drop the lowest k dice, mark the faces below t. If t is the last face
// dropped and j dice are marked, the total is that of the unmarked dice less
// k-j times t. And t is that face in the rolls with fewer than k dice below t,
// less the rolls with fewer than k dice up to t. The high end is the same,
// and so is keeping k dice, but for adding up the marked dice and k-j times t.

// ends is how many dice are dropped at each end, or else kept at one.
type ends struct {
	low, high int
	keeps     bool
}

// endsOf returns no dice for steps that do anything else.
func endsOf(steps []Step) (e ends) {
	for _, st := range steps {
		switch st.Kind {
		case dice.DropLowest, dice.KeepLowest:
			e.low += st.Amount
		case dice.DropHighest, dice.KeepHighest:
			e.high += st.Amount
		default:
			return ends{}
		}
		e.keeps = st.Kind == dice.KeepLowest || st.Kind == dice.KeepHighest
		if e.keeps && len(steps) > 1 {
			return ends{}
		}
	}
	return e
}

// worthMarking reports whether marking serves the pools, and they would make many more hands than it has cases.
func (e ends) worthMarking(pools []source) bool {
	hands, faces, fewest, filtered := 1.0, 0, 0, false
	for _, p := range pools {
		if p.counts != nil || slices.ContainsFunc(p.steps, Step.ranks) {
			return false
		}
		count := hand{batches: p.dice}.size()
		fewest += count
		for _, st := range p.steps {
			filtered = filtered || st.Kind.Filters()
			if st.Grows() {
				grown := float64(count+1) * (float64(count)*float64(st.Extra)/2 + 1)
				if e.keeps {
					grown = min(grown, float64(e.low+e.high+1)) // the rest keep the same dice
				}
				hands, faces = hands*grown, max(faces, p.fresh.Len())
			}
		}
	}
	cases := float64(faces) * float64(max(e.low, 1)) * float64(max(e.high, 1))
	if e.low > 0 && e.high > 0 {
		if filtered || fewest < e.low+e.high { // the ends could meet
			return false
		}
		cases *= float64(faces) / 2
	}
	kinds := float64(len(pools)) // a hand of unlike dice takes far longer
	return e.low+e.high > 0 && faces > 0 && hands*kinds*kinds*kinds > 40*cases*float64(max(e.low, e.high))
}

// byMarking returns the total of pools after steps that keep or drop a few dice, or nil if another route serves better.
func byMarking(m *budget.Meter, pools []source, steps []Step, t Reading) *dist.Dist {
	w := marking{m: m, ends: endsOf(steps), tally: t}
	if !w.worthMarking(pools) {
		return nil
	}
	counts := float64(max(w.low, 1)) * float64(w.stride())
	m.Afford(100 * counts * counts) // each count of marks meets every other, many times
	var all []dist.Batch
	for _, p := range pools {
		for _, b := range p.dice {
			hands := deal(m, source{p.fresh, b.Die.Alone(), nil, p.steps})
			w.addGroup(hands, b.Count)
			for _, h := range hands {
				all = dist.Merge(m, append(all, h.Of.batches...))
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	faces, _ := dist.Distinct(m, dist.AllValues(m, all))
	for _, face := range faces { // a score is a place in a polynomial
		if score := w.score(face); !score.IsWhole() || score.Abs().Int64() > 8*int64(len(faces)) {
			return nil
		}
	}
	lows := w.thresholds(faces, dice.Less, w.low)
	slices.Reverse(faces)
	return w.overThresholds(lows, w.thresholds(faces, dice.Greater, w.high))
}

// threshold lies between two faces, and marks those at one end.
type threshold struct {
	marks  dice.Tests
	scores []int // of the face inside it, and then of that outside it, if any
}

// thresholds returns those that matter for limit dice at the end from which the faces run.
func (w *marking) thresholds(faces []dice.Number, outside dice.Op, limit int) (thresholds []threshold) {
	if limit == 0 {
		return []threshold{{scores: []int{0}}}
	}
	var outer []int
	add := func(score int, marks ...dice.Test) {
		if outer == nil || score != outer[0] { // or else the same rolls are added and removed
			thresholds = append(thresholds, threshold{marks, append([]int{score}, outer...)})
		}
		outer = []int{score}
	}
	for _, face := range faces {
		add(int(w.score(face).Int64()), dice.Test{Op: outside, Value: face})
	}
	last := faces[len(faces)-1]
	add(0, dice.Test{Op: outside, Value: last}, dice.Test{Op: dice.Equal, Value: last}) // for rolls with too few dice
	return thresholds
}

// overThresholds adds up the rolls in which each pair of faces are the last dropped or kept.
func (w *marking) overThresholds(lows, highs []threshold) *dist.Dist {
	m, sign, total := w.m, -1, w.allRolls()
	if w.keeps {
		sign = 1
	}
	bound := new(big.Int).Lsh(total, 32)       // a roll may be added many times before it is removed
	signed := marked{make([]scores, 2), bound} // added, and removed
	loop, held := m.Loop(len(lows)*len(highs)), m.Held()
	for i := range len(lows) * len(highs) {
		low, high := lows[i/len(highs)], highs[i%len(highs)]
		for at, rolls := range w.ofGroups(low.marks, high.marks).byMarks {
			for x, lowScore := range low.scores {
				for y, highScore := range high.scores {
					onThresholds := (w.low-at/w.stride())*lowScore + (w.high-at%w.stride())*highScore
					w.add(signed, x^y, scores{rolls.low + sign*onThresholds, rolls.Poly})
				}
			}
		}
		m.Release(held + 2*budget.WordBytes*float64(len(signed.byMarks[0].Words)))
		loop.Advance()
	}
	loop.Close()
	added, removed := signed.byMarks[0], signed.byMarks[1]
	if removed.Words != nil {
		rest := added.From(removed.low - added.low)
		left := new(big.Int).Sub(new(big.Int).SetBits(rest), new(big.Int).SetBits(removed.Words))
		clear(rest)
		copy(rest, left.Bits())
	}
	poly.Admit(m, float64(added.Len()), float64(added.Width))
	return dist.Gather(m, dist.Lattice{Low: dice.Int(added.low), Step: dice.Int(1)}, poly.Resized(m, added.Poly, bigint.Words(total)), total)
}
