package balance

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
)

// sweep fills every possible array from its highest score down, and merges
// the partial arrays that look the same.
type sweep struct {
	*meter
	trackedRanks []int
	groups       []*group
	frontier     []*partial
	moves        []move // in the order made
}

// group is places in an array that are alike: they have one roll, and add the same to each sum.
type group struct {
	places  []int
	scores  *Distribution
	addends []dice.Number // for each score, what it adds to each sum
	unit    int64         // of its digit in partial.filledBy
}

// partial stands for arrays that are filled down to some score.
type partial struct {
	filled      int
	filledBy    int64         // how many of each group, as the digits of one number
	tracked     []dice.Number // the sums so far, then the tracked ranks
	weight      big.Int
	weightAfter big.Int // of the ways to go on to an accepted array
	lastMove    int     // the index of one move that leads here
}

// move gives one score to some of a group's open places, perhaps none.
type move struct {
	from, to *partial
	group    *group
	score    int64
	weight   *big.Int
}

// sweep deals each face to every group before the next face if ranks matter.
// Otherwise it finishes one group at a time, which leaves far fewer partial arrays.
func (a *independent) sweep(sums []addend, trackedRanks []int, ranksMatter bool) *sweep {
	start := &partial{tracked: make([]dice.Number, len(sums)+len(trackedRanks))}
	start.weight.SetInt64(1)
	w := &sweep{meter: a.meter, trackedRanks: trackedRanks, groups: a.groups(sums), frontier: []*partial{start}}
	faces, together := a.faces(), 1
	if ranksMatter {
		together = len(w.groups)
	}
	for groups := range slices.Chunk(w.groups, together) {
		for _, face := range slices.Backward(faces) {
			for _, g := range groups {
				if i, rolled := slices.BinarySearchFunc(g.scores.values, face, dice.Number.Cmp); rolled {
					w.advance(g, i, g.addends[i*len(sums):][:len(sums)])
				}
			}
		}
	}
	return w
}

func (a *independent) groups(sums []addend) (groups []*group) {
	for place, scores := range a.scores {
		a.Spend(float64(16 * byteWork * len(sums) * len(scores.values)))
		var addends []dice.Number
		for _, score := range scores.values {
			for _, sum := range sums {
				addends = append(addends, sum(place, score.Int64()))
			}
		}
		i := slices.IndexFunc(groups, func(g *group) bool { return g.scores == scores && slices.Equal(g.addends, addends) })
		if i < 0 {
			i, groups = len(groups), append(groups, &group{scores: scores, addends: addends})
		}
		groups[i].places = append(groups[i].places, place)
	}
	unit := int64(1)
	for _, g := range groups {
		g.unit, unit = unit, unit*int64(len(g.places)+1)
	}
	return groups
}

func (g *group) open(p *partial) int {
	return len(g.places) - int(p.filledBy/g.unit%int64(len(g.places)+1))
}

// ways returns, by the number of open places and then by count, the weight of count of them rolling the i-th score.
func (g *group) ways(i int) [][]*big.Int {
	each := new(big.Int).Sub(g.scores.upTo[i], g.scores.before(i))
	ways := [][]*big.Int{{big.NewInt(1)}}
	for open := range g.places { // Pascal's triangle
		row := append(slices.Clone(ways[open]), new(big.Int))
		for count, fewer := range ways[open] {
			product := new(big.Int).Mul(fewer, each)
			row[count+1] = product.Add(product, row[count+1])
		}
		ways = append(ways, row)
	}
	return ways
}

// advance deals a group's i-th score in every way. Its lowest goes to all the places still open.
func (w *sweep) advance(g *group, i int, addends []dice.Number) {
	w.spendProducts(len(g.places)*len(g.places), g.scores.total(), len(g.places))
	score, ways := g.scores.values[i], g.ways(i)
	frontier, merged := w.frontier, make(map[string]*partial, len(w.frontier))
	w.frontier = nil
	var key []byte
	var tracked []dice.Number
	var product big.Int
	for _, from := range frontier {
		open := g.open(from)
		w.Spend(float64((open + 1) * (50*byteWork + 20*len(from.tracked))))
		w.spendProducts(3*(open+1), &from.weight, 1)
		tracked = append(tracked[:0], from.tracked...)
		for count := range open + 1 {
			if count > 0 {
				w.addScore(tracked, addends, from.filled+count-1, score)
			}
			if i == 0 && count < open {
				continue
			}
			filledBy := from.filledBy + int64(count)*g.unit
			key = appendKey(key[:0], filledBy, tracked)
			to := merged[string(key)]
			if to == nil {
				w.Spend(float64(byteWork * (120 + 16*len(tracked) + 16*len(from.weight.Bits()))))
				to = &partial{filled: from.filled + count, filledBy: filledBy, tracked: slices.Clone(tracked), lastMove: len(w.moves)}
				merged[string(key)], w.frontier = to, append(w.frontier, to)
			}
			to.weight.Add(&to.weight, product.Mul(&from.weight, ways[open][count]))
			w.moves = append(w.moves, move{from, to, g, score.Int64(), ways[open][count]})
		}
	}
}

// addScore adds one more score, which has this rank, to the tracked sums and ranks.
func (w *sweep) addScore(tracked, addends []dice.Number, rank int, score dice.Number) {
	for i, addend := range addends {
		tracked[i] = budget.Must(tracked[i].Add(addend))
	}
	for i, trackedRank := range w.trackedRanks {
		if trackedRank == rank {
			tracked[len(addends)+i] = score
		}
	}
}

func appendKey(key []byte, filledBy int64, tracked []dice.Number) []byte {
	key = binary.AppendVarint(key, filledBy)
	for _, n := range tracked {
		num, den := n.Parts()
		key = binary.AppendVarint(binary.AppendVarint(key, num), den)
	}
	return key
}

// witness returns one of the arrays that end stands for.
func (w *sweep) witness(end *partial) []int64 {
	array := make([]int64, end.filled)
	for p := end; p.filled > 0; p = w.moves[p.lastMove].from {
		w.Spend(20)
		last := w.moves[p.lastMove]
		for _, place := range last.group.places[last.group.open(p):last.group.open(last.from)] {
			array[place] = last.score
		}
	}
	return array
}
