package pool

import (
	"iter"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/poly"
)

// lister is the recorder for what a packer cannot hold. A key stands for the
// kept dice themselves, so only rolls that keep the same faces are added together.
type lister struct {
	m      *budget.Meter
	throws []throw
	index  map[throw]uint64
}

// throw is an earlier throw, and count more dice of a face. Key 0 is no dice.
type throw struct {
	earlier     uint64
	face, count int32
}

func (b *lister) start() uint64 { return 0 }

func (b *lister) advance(next, keys []uint64, face int, e effect, _ bool) {
	copy(next, keys)
	if e.kept == 0 {
		return
	}
	b.m.Spend(float64(len(keys)) * budget.ObjectWork)
	known := len(b.throws)
	for i, key := range keys {
		longer := throw{key, int32(face), e.kept}
		next[i] = b.index[longer]
		if next[i] == 0 {
			next[i] = uint64(len(b.throws))
			b.index[longer], b.throws = next[i], append(b.throws, longer)
		}
	}
	b.m.Hold(float64(len(b.throws)-known) * 80)
}

// listThrows returns each set of faces that can be kept, sorted from the lowest, with their weights.
// The list that it yields is used again for the next.
func listThrows(m *budget.Meter, p plan) (throws iter.Seq2[int, []dice.Number], weights poly.Poly, total *big.Int) {
	rec := &lister{m: m, throws: make([]throw, 1), index: map[throw]uint64{}}
	found, total := sweepJointly(m, p, rec)
	return func(yield func(int, []dice.Number) bool) {
		var faces []dice.Number
		for i, key := range found.keys {
			for faces = faces[:0]; key != 0; key = rec.throws[key].earlier {
				for range rec.throws[key].count {
					faces = append(faces, p.faces[rec.throws[key].face])
				}
			}
			m.Spend(float64(len(faces)) * dist.ValueWork)
			if !p.down {
				slices.Reverse(faces)
			}
			if !yield(i, faces) {
				return
			}
		}
	}, found.weights, total
}

// readEachThrow is sweepReadings by way of a list of throws.
func readEachThrow(m *budget.Meter, p plan, readings []Reading) *dist.Joint {
	throws, weights, total := listThrows(m, p)
	j := &dist.Joint{Columns: len(readings), Cells: dist.NewValues(m, weights.Len()*len(readings)), Weights: weights, Total: total}
	for i, faces := range throws {
		for column, r := range readings {
			m.Spend(float64(len(r)*(len(faces)+2)) * 4 * dist.ValueWork)
			j.Row(i)[column] = r.of(faces)
		}
	}
	return j.Merged(m, j.Cells)
}

// scoreEachThrow returns the score of what steps keep of the hands, for scores too far apart to be a polynomial.
func scoreEachThrow(m *budget.Meter, hands []hand, steps []Step, scores map[dice.Number]*dist.Dist) *dist.Dist {
	members := make([][]dist.Weighted[hand], len(hands))
	for i, h := range hands {
		members[i] = only(h)
	}
	throws, weights, _ := listThrows(m, newPlan(m, members, steps, Sum()))
	m.Afford(float64(weights.Len()) * 4 * budget.ObjectWork)
	mixture := dist.NewMixer(m, weights.Len())
	for i, faces := range throws {
		batches := make([]dist.Batch, len(faces))
		for j, face := range faces {
			batches[j] = scores[face].Times(1)
		}
		m.Spend(4 * budget.ObjectWork)
		mixture.Add(weights.View(new(big.Int), i), dist.Sum(m, batches))
	}
	return mixture.Mix()
}
