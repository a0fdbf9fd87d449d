package balance

import (
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/rules"
)

// conditioned is arrays that are rolled again until the method accepts one.
type conditioned struct {
	*independent
	rules  *rules.Ruleset
	method *rules.Method
	// What the condition depends on: some sums, and the scores of some ranks, counted from 0.
	sums         []addend
	trackedRanks []int
	acceptWork   float64
}

func newConditioned(rolled *independent, rs *rules.Ruleset, method *rules.Method) *conditioned {
	s := &conditioned{independent: rolled, rules: rs, method: method, acceptWork: 500 + rolled.workOf(method.Require.Root())}
	s.track(method.Require.Root())
	return s
}

// accepted returns those of a sweep's whole arrays that meet the condition. It cannot
// tell apart the arrays that one stands for, so the method is asked about any one of them.
func (s *conditioned) accepted(w *sweep) (ends []*partial) {
	s.Spend(s.acceptWork * float64(len(w.frontier)))
	for _, end := range w.frontier {
		s.Poll()
		if budget.Must(s.method.Accepts(w.witness(end))) {
			ends = append(ends, end)
		}
	}
	if ends == nil {
		refusef("no array of the method %s meets %v", s.method.ID, s.method.Require)
	}
	return ends
}

func (s *conditioned) sum(value addend) *Distribution {
	sums := tally{}
	for _, end := range s.accepted(s.sweep(append([]addend{value}, s.sums...), s.trackedRanks, s.trackedRanks != nil)) {
		sums.add(end.tracked[0], &end.weight)
	}
	return sums.distribution()
}

// ranks walks a sweep backward. A move is made by the weight that leads to it,
// times its own, times that of the accepted arrays that can follow.
func (s *conditioned) ranks() []*Distribution {
	w := s.sweep(s.sums, s.trackedRanks, true)
	for _, end := range s.accepted(w) {
		end.weightAfter.SetInt64(1)
	}
	tallies := make([]tally, len(s.scores))
	for k := range tallies {
		tallies[k] = tally{}
	}
	var weightAfter, through big.Int
	for _, move := range slices.Backward(w.moves) {
		s.Spend(4 * callWork)
		move.from.weightAfter.Add(&move.from.weightAfter, weightAfter.Mul(move.weight, &move.to.weightAfter))
		through.Mul(&weightAfter, &move.from.weight)
		for k := move.from.filled; k < move.to.filled; k++ {
			tallies[k].add(dice.Int(move.score), &through)
		}
	}
	ranks := make([]*Distribution, len(tallies))
	for k, t := range tallies {
		ranks[k] = t.distribution()
	}
	return ranks
}

func (s *conditioned) totals() *Distribution { return s.sum(scoreItself) }
