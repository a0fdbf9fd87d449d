package pool

import (
	"math"
	"math/big"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/poly"
)

// sweepTotal returns the score of the outer ranks of the dice that the hands keep.
func sweepTotal(m *budget.Meter, hands []hand, outer window, sc scoring) *dist.Dist {
	w := newRankSweep(m, hands, outer)
	sums := sumTable{rankSweep: w, scores: make([]*dist.Dist, len(w.faces)), unit: big.NewInt(1)}
	for i, face := range w.faces {
		sums.scores[i] = score(m, dist.Certain(m, face), sc)
	}
	if span := sums.measure(); span > 8*dist.Multisets(sums.outcomes, w.take) || math.IsInf(span, 1) {
		scores, kept := map[dice.Number]*dist.Dist{}, 0
		for i, face := range w.faces {
			scores[face] = sums.scores[i]
		}
		for _, h := range hands {
			kept += h.keep.size()
		}
		return scoreEachThrow(m, hands, []Step{{Kind: dice.DropLowest, Amount: outer.from}, {Kind: dice.DropHighest, Amount: kept - outer.to}}, scores)
	}
	return sums.total()
}

// sumTable keeps a partial sum for each state, and one more for finished rolls: the polynomial of the score so far.
type sumTable struct {
	*rankSweep
	scores   []*dist.Dist // of a die that shows each face
	unit     *big.Int     // a common total of the scores
	outcomes int          // of all the scores
	low      dice.Number
	spacing  dist.Spacing
	span     int // steps from the lowest score to the highest

	partials []partialSum
	offset   int         // steps from the lowest score to the lowest of the current face
	copies   []poly.Poly // the score of each number of dice of that face, unless every score is certain
	factor   big.Int
}

type partialSum struct {
	weights  poly.Poly
	from, to int // the weights that may not be zero
}

// measure finds the lattice of the scores and returns how many steps they span.
func (b *sumTable) measure() float64 {
	low, high := b.scores[0].Low(), b.scores[0].High()
	var divisor big.Int
	for _, score := range b.scores {
		b.m.Spend(float64(score.Len()+2) * score.WorkPerValue())
		b.spacing.Include(score)
		if score.Low().Cmp(low) < 0 {
			b.spacing.IncludeGap(score.Low(), low)
			low = score.Low()
		} else {
			b.spacing.IncludeGap(low, score.Low())
		}
		if score.High().Cmp(high) > 0 {
			high = score.High()
		}
		b.outcomes += score.Len()
		if score.Len() > 1 {
			b.m.Spend(bigint.GCDWork(score.Total))
			b.unit.Mul(b.unit, divisor.Quo(score.Total, divisor.GCD(nil, nil, b.unit, score.Total)))
		}
	}
	b.low = low
	return b.spacing.Steps(low, high)
}

func (b *sumTable) total() *dist.Dist {
	widest, terms := 0.0, 0.0
	for _, score := range b.scores {
		widest = max(widest, b.spacing.Steps(b.low, score.High()))
		terms += 1 + b.spacing.Steps(score.Low(), score.High())*float64(b.take+1)/3
	}
	unitWords := bigint.PowWords(b.unit, b.take)
	words := float64(bigint.Words(b.rankSweep.total)) + math.Floor(unitWords)
	poly.Admit(b.m, widest*float64(b.take)+1, words)
	perWeight := 0.7 * words * terms / float64(len(b.scores)) * (1 + unitWords/3) // long runs of words are quick
	b.m.Spend(b.work(func(kept int) float64 { return (float64(kept)*widest/2 + 1) * perWeight }))
	b.span = int(widest)
	total := bigint.Pow(new(big.Int), b.unit, b.take)
	bigint.Mul(total, total, b.rankSweep.total)
	b.allocate(bigint.Words(total))
	b.run(b)
	on := dist.Lattice{Low: budget.Must(b.low.Mul(dice.Int(b.take))), Step: b.spacing.Step}
	return dist.Gather(b.m, on, b.partials[len(b.states)].weights, total)
}

func (b *sumTable) allocate(width int) {
	length := 0.0
	for _, state := range b.states {
		length += float64(state.kept)*float64(b.span) + 1
	}
	poly.Admit(b.m, length*float64(width), 1)
	block := poly.New(b.m, int(length), width)
	b.partials = make([]partialSum, len(b.states)+1)
	for i, state := range b.states {
		size := state.kept*b.span + 1
		b.partials[i].weights, block = block.Slice(0, size), block.Slice(size, block.Len())
	}
	b.partials[len(b.states)].weights = poly.New(b.m, b.take*b.span+1, width)
	b.partials[0].weights.Words[0], b.partials[0].to = 1, 1
}

func (b *sumTable) open(face int) {
	score := b.scores[face]
	b.offset = dist.Place(b.m, &b.spacing, b.low, score.Low())
	if b.unit.BitLen() == 1 {
		return
	}
	one := poly.New(b.m, dist.Place(b.m, &b.spacing, score.Low(), score.High())+1, bigint.Words(b.unit))
	if score.Len() == 1 {
		copy(one.Words, b.unit.Bits())
	} else {
		poly.AddProduct(one.Words, poly.Resized(b.m, dist.Spread(b.m, score, &b.spacing), one.Width).Words, b.factor.Quo(b.unit, score.Total).Bits())
	}
	b.copies = append(b.copies[:0], poly.Poly{Words: []big.Word{1}, Width: 1})
	total := big.NewInt(1)
	for n := range b.take {
		b.copies = append(b.copies, poly.Multiply(b.m, b.copies[n], one, bigint.Words(bigint.Mul(total, total, b.unit))))
	}
}

func (b *sumTable) empty(state int) bool { return b.partials[state].to == 0 }

// move adds the partial sum of state from to that of state to, with ways times its weights and copies more dice of the face.
func (b *sumTable) move(from, to, copies int, ways *big.Int) {
	source, target, shift := &b.partials[from], &b.partials[to], copies*b.offset
	if b.copies == nil {
		target.add(source, shift, ways)
		return
	}
	var weight big.Int
	for i := range b.copies[copies].Len() {
		if b.copies[copies].View(&weight, i).Sign() != 0 {
			target.add(source, shift+i, bigint.Mul(&b.factor, ways, &weight))
		}
	}
}

// add adds source, moved up by shift steps and multiplied by factor.
func (a *partialSum) add(source *partialSum, shift int, factor *big.Int) {
	from, to := source.from+shift, source.to+shift
	a.weights.Slice(from, to).AddScaled(source.weights.Slice(source.from, source.to), factor.Bits())
	if a.to == 0 {
		a.from = from
	}
	a.from, a.to = min(a.from, from), max(a.to, to)
}
