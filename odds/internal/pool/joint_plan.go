package pool

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
)

// plan is the direction of a joint sweep, and what follows from it.
type plan struct {
	down    bool          // from the highest face
	faces   []dice.Number // in that order; each stands for those up to the next that no reading tells from it
	members []member      // in the order in which they join

	// Of all the members' dice, the first skip and the last drop are dropped, and at most take are kept.
	skip, take, drop int
	most             int // dice that can be kept

	near, far int // how many kept dice the readings rank, from the first and from the last
	lastRead  int // the last face at which a die counts whatever its rank
}

// member is one term of a pool. Its dice stay out of the sweep until they can
// matter, so that the hands of different members seldom multiply.
type member struct {
	hands   []dist.Weighted[hand]
	factors []big.Int // that put the rolls of each hand over total
	total   *big.Int
	joins   int // before this face
	fewest  int // dice
}

// sweepReadings returns the joint distribution of readings of what steps keep of the members' kept dice.
func sweepReadings(m *budget.Meter, members [][]dist.Weighted[hand], steps []Step, readings []Reading) *dist.Joint {
	p := newPlan(m, members, steps, slices.Concat(readings...))
	rec := newPacker(&p, readings)
	if rec == nil {
		return readEachThrow(m, p, readings)
	}
	found, total := sweepJointly(m, p, rec)
	j := &dist.Joint{Columns: len(readings), Cells: dist.NewValues(m, len(found.keys)*len(readings)), Weights: found.weights, Total: total}
	for i, key := range found.keys {
		rec.unpack(j.Row(i), key)
	}
	return j
}

func newPlan(m *budget.Meter, members [][]dist.Weighted[hand], steps []Step, parts []Part) plan {
	members, steps = withSimpleSteps(m, members, steps)
	var all []dist.Batch
	var largest hand // of all members together
	listed := map[*dist.Dist]bool{}
	for _, hands := range members {
		for _, h := range hands {
			for _, b := range h.Of.batches {
				if !listed[b.Die] {
					listed[b.Die], all = true, append(all, b)
				}
			}
		}
		own := slices.MaxFunc(hands, func(a, b dist.Weighted[hand]) int { return cmp.Compare(a.Of.keep.size(), b.Of.keep.size()) }).Of
		largest = hand{slices.Concat(largest.batches, own.batches), window{own.keep.from, largest.keep.to + own.keep.to}}
	}
	largest = largest.selected(steps...)
	faces, _ := dist.Distinct(m, dist.AllValues(m, all))
	m.Spend(float64(len(faces)*(len(parts)+1)) * 4 * dist.ValueWork)
	p, up := planToward(true, faces, largest, parts), planToward(false, faces, largest, parts)
	// Dice with unlike sides become alike on the way down, so the way up must be much the shorter.
	if keeps(steps, dice.KeepLowest) || (!keeps(steps, dice.KeepHighest) && up.depth(largest) < 0.7*p.depth(largest)) {
		p = up
	}
	p.keepBy(steps)
	p.schedule(m, members)
	return p
}

func keeps(steps []Step, kind dice.ModKind) bool {
	return slices.ContainsFunc(steps, func(st Step) bool { return st.Kind == kind })
}

// withSimpleSteps returns either one member and no steps, or members that keep
// all their dice and steps that keep at one end at most.
func withSimpleSteps(m *budget.Meter, members [][]dist.Weighted[hand], steps []Step) ([][]dist.Weighted[hand], []Step) {
	members = slices.Clone(members)
	if len(members) > 1 {
		for i, hands := range members {
			members[i] = narrowed(m, conditionEach(m, hands), steps)
			for j := range members[i] {
				h := &members[i][j].Of
				h.keep = window{0, h.size()} // the steps will drop them all the same
			}
		}
		if !keeps(steps, dice.KeepLowest) || !keeps(steps, dice.KeepHighest) {
			return members, steps
		}
	}
	hands := slices.Clone(members[0])
	for _, more := range members[1:] {
		hands = distinct(m, paired(m, hands, more))
	}
	for i := range hands {
		hands[i].Of = hands[i].Of.selected(steps...)
	}
	return [][]dist.Weighted[hand]{hands}, nil
}

func planToward(down bool, ascending []dice.Number, largest hand, parts []Part) plan {
	p := plan{down: down, most: largest.keep.size(), lastRead: -1, faces: slices.Clone(ascending)}
	if down {
		slices.Reverse(p.faces)
	}
	if Reading(parts).onlyCounts() {
		p.faces = slices.CompactFunc(p.faces, func(a, b dice.Number) bool {
			return !slices.ContainsFunc(parts, func(part Part) bool { return part.Tests.Met(a) != part.Tests.Met(b) })
		})
	}
	for _, part := range parts {
		switch {
		case part.Func == dice.Count:
			for i := p.lastRead + 1; i < len(p.faces); i++ {
				if part.Tests.Met(p.faces[i]) {
					p.lastRead = i
				}
			}
		case part.ranks() && p.fromFirst(part):
			p.near = max(p.near, part.Amount)
		case part.ranks():
			p.far, p.lastRead = max(p.far, part.Amount), len(p.faces)
		default:
			p.lastRead = len(p.faces)
		}
	}
	return p
}

// fromFirst reports whether a part ranks dice from the end at which the sweep starts.
func (p *plan) fromFirst(part Part) bool { return (part.Func != dice.Lowest) == p.down }

// depth is about how many of a hand's dice the sweep places before it can stop.
func (p *plan) depth(h hand) float64 {
	q := newQuota(h.keep, h.size(), p.down)
	counted := float64(h.size()) * float64(p.lastRead+1) / float64(max(len(p.faces), 1))
	return min(float64(q.skip+q.take), max(float64(q.skip+p.near), counted))
}

// faceOf returns the index of the face that stands for value.
func (p *plan) faceOf(value dice.Number) int {
	i, found := slices.BinarySearchFunc(p.faces, value, func(face, value dice.Number) int {
		if p.down {
			return value.Cmp(face)
		}
		return face.Cmp(value)
	})
	if !found {
		i--
	}
	return i
}

// keepBy sets the dice to keep by steps, of which none keeps the end that the sweep meets last.
func (p *plan) keepBy(steps []Step) {
	p.take = allDice / 2
	for _, st := range steps {
		switch {
		case st.Kind == dice.KeepHighest || st.Kind == dice.KeepLowest:
			p.take = min(p.take, st.Amount)
		case (st.Kind == dice.DropHighest) == p.down:
			p.skip, p.take = p.skip+st.Amount, max(p.take-st.Amount, 0)
		default:
			p.drop, p.take = p.drop+st.Amount, max(p.take-st.Amount, 0)
		}
	}
}

// schedule lets each member join at its first face. Those that join last must be
// sure to hold the dice that are dropped or ranked from the far end, so some may join sooner.
func (p *plan) schedule(m *budget.Meter, members [][]dist.Weighted[hand]) {
	for _, hands := range members {
		next := member{hands: hands, joins: len(p.faces), fewest: allDice}
		rolls := make([]dist.Weighted[*big.Int], len(hands))
		for i, h := range hands {
			words := 1.0
			for _, b := range h.Of.batches {
				next.joins = min(next.joins, p.faceOf(b.Die.Values[inOrder(0, b.Die.Len(), p.down)]))
				words += bigint.PowWords(b.Die.Total, b.Count)
			}
			m.Hold(words * budget.WordBytes)
			m.Spend(budget.ObjectWork + bigint.MulWork(words, words))
			rolls[i], next.fewest = dist.Weigh(h.Weight, allWays(new(big.Int), h.Of.batches)), min(next.fewest, h.Of.size())
		}
		next.factors, next.total = dist.CommonTotal(m, rolls, func(n *big.Int) *big.Int { return n })
		p.members = append(p.members, next)
	}
	slices.SortStableFunc(p.members, func(a, b member) int { return cmp.Compare(a.joins, b.joins) })
	last := len(p.members) - 1
	for sure := p.members[last].fewest; last > 0 && sure < p.drop+p.far; sure += p.members[last].fewest {
		last--
	}
	for i := last + 1; i < len(p.members); i++ {
		p.members[i].joins = p.members[last].joins
	}
}
