package balance

import (
	"iter"
	"math"
	"slices"

	"github.com/statline/statline/rules"
)

// space is every legal build, as the paths through a graph that takes one step for each attribute.
type space struct {
	attributes []*rules.Attribute
	offers     [][]offer // for each attribute, from the highest score
	stages     []stage   // by depth; the first is the start
	penalty    int64     // which the reductions of every build add up to
}

// offer is a score that an attribute might take.
type offer struct {
	assigned int64 // as it is in the array, or as bought
	score    int64 // within the attribute's limits
	// cost is what it adds to stage.used: points or, for an array, the place value of the digit that counts this score's copies.
	cost      int64
	reduction int64 // of a penalty; score is what that leaves
}

// stage is all the partial builds that have the same left to place.
type stage struct {
	depth int
	used  int64  // the costs so far
	paid  int64  // of the penalty
	steps []step // those that lead on to a whole build
	// Of the whole builds that follow: how many there are, the most points that any spends, and how many spend that.
	builds, mostSpent, spendingMost int64
}

type step struct{ offer, to int32 }

// maxBuilds is the size of the largest search, at any budget. Two counts of it still add up within an int64.
const maxBuilds = 1_000_000_000_000_000_000

func (s *space) backward() iter.Seq2[int, stage] { return slices.Backward(s.stages) }

// grow makes the graph, in which a stage can take each offer that fits.
func (m *meter) grow(s *space, fits func(stage, offer) bool) {
	s.stages = []stage{{}}
	for first, depth := 0, 0; depth < len(s.offers); depth++ {
		end, byUsed := len(s.stages), map[[2]int64]int32{}
		m.Spend(float64((end - first) * (len(s.offers[depth])*(20+8*byteWork) + 80*byteWork)))
		for ; first < end; first++ {
			for i, o := range s.offers[depth] {
				used, paid := s.stages[first].used+o.cost, s.stages[first].paid+o.reduction
				if !fits(s.stages[first], o) || paid > s.penalty || (depth == len(s.offers)-1 && paid < s.penalty) {
					continue
				}
				key := [2]int64{used, paid}
				if byUsed[key] == 0 {
					byUsed[key], s.stages = int32(len(s.stages)), append(s.stages, stage{depth: depth + 1, used: used, paid: paid})
				}
				s.stages[first].steps = append(s.stages[first].steps, step{int32(i), byUsed[key]})
			}
		}
	}
	s.count()
}

// count fills in what follows each stage, up to just past maxBuilds, and drops the dead ends.
func (s *space) count() {
	for i := range s.backward() {
		from := &s.stages[i]
		if from.depth == len(s.offers) {
			from.builds, from.mostSpent, from.spendingMost = 1, from.used, 1
			continue
		}
		from.steps = slices.DeleteFunc(from.steps, func(next step) bool { return s.stages[next.to].builds == 0 })
		from.mostSpent = math.MinInt64
		for _, next := range from.steps {
			to := &s.stages[next.to]
			from.builds = min(from.builds+to.builds, maxBuilds+1)
			if to.mostSpent > from.mostSpent {
				from.mostSpent, from.spendingMost = to.mostSpent, 0
			}
			if to.mostSpent == from.mostSpent {
				from.spendingMost = min(from.spendingMost+to.spendingMost, maxBuilds+1)
			}
		}
	}
}

// constraints is what a request has decided already, by attribute.
type constraints struct {
	fixed, atLeast, reduce map[string]int64
}

// addOffers adds those of the next attribute's offers that keep to the constraints.
func (s *space) addOffers(offers []offer, given constraints) {
	id := s.attributes[len(s.offers)].ID
	score, isFixed := given.fixed[id]
	least, hasLeast := given.atLeast[id]
	s.offers = append(s.offers, slices.DeleteFunc(offers, func(o offer) bool {
		return (isFixed && o.assigned != score) || (hasLeast && o.assigned < least) || o.reduction < given.reduce[id]
	}))
}

// purchases is every way to spend a method's points, or some of them.
func (m *meter) purchases(attributes []*rules.Attribute, method *rules.Method, given constraints) *space {
	s := &space{attributes: attributes}
	for _, a := range attributes {
		var offers []offer
		for _, price := range slices.Backward(method.Prices(a)) {
			offers = append(offers, offer{assigned: price.Score, score: price.Score, cost: price.Cost})
		}
		s.addOffers(offers, given)
	}
	reserved := make([]int64, len(attributes)+1) // the least that the attributes from each on can cost
	for depth, offers := range slices.Backward(s.offers) {
		cheapest := int64(math.MaxInt32)
		for _, o := range offers {
			cheapest = min(cheapest, o.cost)
		}
		reserved[depth] = reserved[depth+1] + cheapest
	}
	m.grow(s, func(from stage, o offer) bool { return from.used+o.cost+reserved[from.depth+1] <= method.Points })
	return s
}

// placements is every way to place an array, in which equal scores are one, and to take a penalty off it. A
// rolled score past an attribute's own limit counts as the limit; any other cannot go there.
func (m *meter) placements(attributes []*rules.Attribute, array []int64, rolled bool, penalty int64, given constraints) *space {
	copies := map[int64]int64{}
	for _, score := range array {
		copies[score]++
	}
	scores := slices.Compact(slices.Sorted(slices.Values(array)))
	s := &space{attributes: attributes, penalty: penalty}
	for _, a := range attributes {
		var offers []offer
		unit := int64(1)
		for _, score := range slices.Backward(scores) {
			if within := min(max(score, a.Min), a.Max); rolled || within == score {
				most := min(penalty, within-a.Min)
				m.Spend(float64(most) * 32 * byteWork)
				for reduction := range most + 1 {
					offers = append(offers, offer{score, within - reduction, unit, reduction})
				}
			}
			unit *= copies[score] + 1
		}
		s.addOffers(offers, given)
	}
	m.grow(s, func(from stage, o offer) bool { return from.used/o.cost%(copies[o.assigned]+1) < copies[o.assigned] })
	return s
}
