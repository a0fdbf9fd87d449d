package pool

import (
	"math/big"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/poly"
)

// marking follows the rolls in which fewer dice are marked at each end than are dropped or kept there.
type marking struct {
	m *budget.Meter
	ends
	tally  Reading
	groups []diceGroup
}

// diceGroup is count independent dice, each of which becomes one of some hands.
type diceGroup struct {
	hands   []dist.Weighted[hand]
	factors []big.Int // that bring the rolls of each hand over total
	total   *big.Int
	count   int
}

// scores are the weights of the scores from low up. The first and last are not zero, and there are none if there is no such roll.
type scores struct {
	low int
	poly.Poly
}

// marked holds the scores for each count of marks.
type marked struct {
	byMarks []scores // at low marks times the stride, plus high marks
	total   *big.Int // no weight is greater
}

func (w *marking) stride() int { return max(w.high, 1) }

func (w *marking) score(face dice.Number) dice.Number {
	if w.tally == nil {
		return face
	}
	return w.tally.score(face)
}

func (w *marking) addGroup(hands []dist.Weighted[hand], count int) {
	factors, total := dist.CommonTotal(w.m, hands, func(h hand) *big.Int { return allWays(new(big.Int), h.batches) })
	w.groups = append(w.groups, diceGroup{hands, factors, total, count})
}

// allRolls returns the number of rolls of all the groups.
func (w *marking) allRolls() *big.Int {
	total := big.NewInt(1)
	for _, l := range w.groups {
		poly.Admit(w.m, 1, bigint.PowWords(l.total, l.count))
		total = bigint.Product(w.m, total, bigint.Pow(new(big.Int), l.total, l.count))
	}
	return total
}

func (w *marking) noRolls(total *big.Int) marked {
	w.m.Hold(budget.ObjectBytes + 32*float64(max(w.low, 1))*float64(w.stride()))
	return marked{make([]scores, max(w.low, 1)*w.stride()), total}
}

// noDice returns so many rolls of no dice.
func (w *marking) noDice(ways *big.Int) marked {
	rolls := w.noRolls(ways)
	rolls.byMarks[0].Poly = poly.Poly{Words: ways.Bits(), Width: bigint.Words(ways)}
	return rolls
}

// add adds p to the rolls with one count of marks.
func (w *marking) add(to marked, at int, p scores) {
	if p.Words == nil {
		return
	}
	sum, width := &to.byMarks[at], bigint.Words(to.total)
	if sum.Words == nil {
		*sum = scores{p.low, poly.Poly{Width: width}}
	}
	if low, end := min(sum.low, p.low), max(sum.low+sum.Len(), p.low+p.Len()); end-low > sum.Len() {
		longer := poly.New(w.m, end-low, width)
		copy(longer.From(sum.low-low), sum.Words)
		*sum = scores{low, longer}
	}
	w.m.Spend(budget.ObjectWork + float64(p.Len()*width))
	poly.Add(sum.From(p.low-sum.low), poly.Resized(w.m, p.Poly, width).Words)
}

func (w *marking) addAll(to, rolls marked) {
	for at, p := range rolls.byMarks {
		w.add(to, at, p)
	}
}

func (w *marking) ofGroups(low, high dice.Tests) marked {
	product := w.noDice(big.NewInt(1))
	for _, l := range w.groups {
		one := w.noRolls(l.total)
		powers := map[*dist.Dist][]marked{} // the hands of a die differ little but in their counts
		for i, h := range l.hands {
			rolls := w.noDice(&l.factors[i])
			for _, b := range h.Of.batches {
				known := powers[b.Die]
				if known == nil {
					known = []marked{{}, w.ofDie(b.Die, low, high)}
				}
				for len(known) <= b.Count {
					known = append(known, w.multiply(known[len(known)-1], known[1]))
				}
				powers[b.Die], rolls = known, w.multiply(rolls, known[b.Count])
			}
			w.addAll(one, rolls)
		}
		product = w.multiply(product, w.power(one, l.count))
	}
	return product
}

// ofDie counts a face that both ends mark as low: then every face is marked, and no roll has few enough marks.
func (w *marking) ofDie(die *dist.Dist, low, high dice.Tests) marked {
	rolls := w.noRolls(die.Total)
	for i, face := range die.Values {
		at, limit, score := 0, 2, 0
		if low.Met(face) {
			at, limit = w.stride(), w.low
		} else if high.Met(face) {
			at, limit = 1, w.high
		}
		if (at > 0) == w.keeps {
			score = int(w.score(face).Int64())
		}
		if limit > 1 {
			held := w.m.Held()
			w.add(rolls, at, scores{score, die.Weights.Slice(i, i+1)})
			w.m.Release(held)
		}
	}
	return rolls
}

func (w *marking) power(a marked, count int) marked {
	if count == 1 {
		return a
	}
	if most := max(w.low, 1) + w.stride() - 2; count > 2*most+2 && a.byMarks[0].Words != nil {
		return w.binomial(a, count, most)
	}
	half := w.power(a, count/2)
	if count%2 == 1 {
		return w.multiply(half, w.multiply(half, a))
	}
	return w.multiply(half, half)
}

// binomial is power for many dice, of which all but most have no marks. Those are a plain sum, which is far quicker.
func (w *marking) binomial(a marked, count, most int) marked {
	raised := func(n int) *big.Int { return bigint.Pow(new(big.Int), a.total, n) }
	plain, others := w.noRolls(a.total), w.noRolls(a.total)
	plain.byMarks[0] = a.byMarks[0]
	copy(others.byMarks[1:], a.byMarks[1:])
	// Horner's rule for the sum over j of C(count, j) plain^(most-j) others^j.
	ways := big.NewInt(1)
	sum, term := w.noDice(big.NewInt(1)), w.noDice(big.NewInt(1))
	for j := range most {
		bigint.NextBinomial(ways, count, j)
		term, sum = w.multiply(term, others), w.multiply(sum, plain)
		chosen := w.multiply(term, w.noDice(ways))
		next := w.noRolls(new(big.Int).Add(sum.total, chosen.total))
		w.addAll(next, sum)
		w.addAll(next, chosen)
		sum = next
	}
	n, base := count-most, a.byMarks[0]
	rest, length := w.noRolls(raised(n)), float64(n)*float64(base.Len()-1)+1
	width := bigint.Words(rest.total)
	poly.Admit(w.m, length, float64(width))
	rest.byMarks[0] = scores{n * base.low, poly.Product(w.m, []poly.Power{{Base: base.Poly, Count: n}}, length, width)}
	all := w.multiply(rest, sum)
	all.total = raised(count)
	return all
}

// multiply returns two independent groups of dice as one.
func (w *marking) multiply(a, b marked) marked {
	product := w.noRolls(bigint.Product(w.m, a.total, b.total))
	for i, x := range a.byMarks {
		if x.Words == nil {
			continue
		}
		w.m.Spend(float64(2 * len(b.byMarks)))
		for j, y := range b.byMarks[:len(b.byMarks)-i] {
			if y.Words != nil && i%w.stride()+j%w.stride() < w.stride() {
				held := w.m.Held()
				p := poly.Multiply(w.m, x.Poly, y.Poly, bigint.Words(product.total))
				w.m.Release(held)
				w.add(product, i+j, scores{x.low + y.low, p})
			}
		}
	}
	return product
}
