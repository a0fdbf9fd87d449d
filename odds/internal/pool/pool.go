// Package pool finds the exact odds of dice that are modified, kept and read
// together. Each shape of question has a route:
//
//   - Modifiers that see one die at a time change that die's distribution (per_die.go).
//   - A die that is only tested has one face for each run of like faces (face_runs.go).
//   - A pool that explodes, or changes between two keeps, is first dealt into
//     hands: a mixture of sets of independent dice (deal.go).
//   - A few dice kept or dropped from a pool of very many hands are found by
//     marking the faces past each threshold, one die at a time (marking.go).
//   - The highest or lowest of like dice are split on the last face kept (keep_end.go).
//   - Any other total of one hand sweeps the faces in order, tracking how many
//     dice of each kind are placed (rank_sweep.go; Liu, "Icepool", AIIDE 2022).
//   - Sets, runs, several readings at once and very many hands sweep the faces
//     with every distinct partial result (joint_sweep.go).
package pool

import (
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
)

// Pool is the dice that some terms keep, after more steps that only keep or drop by rank.
type Pool struct {
	Terms []Term
	Steps []Step
}

// Term is a dice term whose numbers are all known.
type Term struct {
	Faces  dice.Faces
	Count  int
	Counts *dist.Dist // if set, the count varies up to Count
	Steps  []Step
}

// Step is a modifier whose numbers are known.
type Step struct {
	Kind   dice.ModKind
	Amount int         // of dice to keep, drop or reroll
	Extra  int         // the most dice that an explosion adds to one
	Bound  dice.Number // to clamp to
	Tests  dice.Tests
}

// Grows reports whether st adds dice to the pool.
func (st Step) Grows() bool { return st.Kind.Explodes() && st.Kind != dice.Compound }

// ranks reports whether st picks dice by their order.
func (st Step) ranks() bool { return st.Kind.Selects() || st.Kind.RerollsByRank() }

func (st Step) clamps() bool { return st.Kind == dice.AtLeast || st.Kind == dice.AtMost }

// Total returns the sum of the kept dice, or of what each scores by t if that is set, as dice that are yet to be added up.
func (p Pool) Total(m *budget.Meter, t Reading) []dist.Batch {
	if len(p.Terms) == 1 && p.Steps == nil {
		return sourceTotal(m, p.Terms[0].source(m, t), t)
	}
	return sourcesTotal(m, p.sources(m, t), p.Steps, t)
}

// GroupTotal is [Pool.Total] for a group whose members are each a total.
func GroupTotal(m *budget.Meter, members []dist.Batch, steps []Step, t Reading) []dist.Batch {
	return sourceTotal(m, source{dice: newHand(m, members...).batches, steps: steps}, t)
}

// source is dice as they are rolled, and the steps that they go through.
type source struct {
	fresh  *dist.Dist   // a die that a step rolls; nil in a group of totals
	dice   []dist.Batch // before any step
	counts *dist.Dist   // as in Term
	steps  []Step
}

// source tells apart only the faces that t can, if it is set.
func (term Term) source(m *budget.Meter, t Reading) source {
	if term.Count == 0 {
		return source{}
	}
	fresh := freshDie(m, term.Faces, term.Steps, t)
	return source{fresh, []dist.Batch{fresh.Times(term.Count)}, term.Counts, term.Steps}
}

func (p Pool) sources(m *budget.Meter, t Reading) []source {
	sources := make([]source, len(p.Terms))
	for i, term := range p.Terms {
		sources[i] = term.source(m, t)
	}
	return sources
}

// ChainsAt returns how many dice start a chain at an exploding step of the term,
// and the chance that each extra die continues one. Later steps are not looked at.
func (term Term) ChainsAt(m *budget.Meter, step int) (chains *dist.Dist, again *big.Rat) {
	t := Counting(term.Steps[step].Tests)
	term.Steps = term.Steps[:step]
	src := term.source(m, t)
	met := dist.Map(m, src.fresh, t.score)
	again = new(big.Rat)
	if !met.High().IsZero() {
		again.SetFrac(met.Weight(met.Len()-1), met.Total)
	}
	return dist.Sum(m, sourceTotal(m, src, t)), again
}

// MayOverflow reports whether the dice can show numbers so large or so fine that their total might not be held.
func (p Pool) MayOverflow() bool {
	return slices.ContainsFunc(p.Terms, func(term Term) bool {
		return slices.ContainsFunc(term.Steps, func(st Step) bool {
			num, den := st.Bound.Abs().Parts()
			return num > dice.MaxSides || den > 1000
		})
	})
}

// MaxRolled returns how many dice the term can need, counting one new die for a reroll and all that an explosion allows.
func (term Term) MaxRolled() int {
	size, rolled := term.Count, term.Count
	for _, st := range term.Steps {
		extra := 0
		switch {
		case st.Kind.Selects():
			from, to := st.Kind.Kept(size, st.Amount)
			size = to - from
		case st.Kind.RerollsByRank():
			extra = min(size, st.Amount)
		case st.Kind.Rerolls():
			extra = size
		case st.Kind.Explodes():
			extra = int(min(float64(size)*float64(st.Extra), dice.MaxDice))
		}
		rolled += extra
		if st.Grows() {
			size += extra
		}
	}
	return rolled
}
