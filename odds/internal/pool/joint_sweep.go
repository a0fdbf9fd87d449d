package pool

import (
	"math/big"
	"slices"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/poly"
)

// The joint sweep goes through the faces once, and decides at each how many of
// the dice show it. Rolls that have the same dice left are followed together,
// and those among them that read alike so far are added into one weight. So it
// takes time for each distinct partial result, and none for each throw.

// position is what the rest of a sweep needs to know about a roll, apart from its readings.
type position struct {
	left       *diceLeft
	skip, take int // of the next dice, so many are dropped and then so many are kept
	placed     int // kept dice so far, as far as any reading cares
}

// move is what becomes of the rolls of one position at one face.
type move struct {
	from, next   int32 // the position that it leaves; the next move to the same one
	ways, length int32 // a range of jointSweep.ways
	effect
}

// effect is what a move shows the readings.
type effect struct {
	kept          int32 // dice that show the face
	before, after int32 // kept dice at earlier faces, as in position, and at later ones
}

// recorder sums up the dice kept so far in a key. Rolls with equal keys are added together.
type recorder interface {
	// start returns the key before any face.
	start() uint64
	// advance sets each of next to what the same one of keys becomes.
	advance(next, keys []uint64, face int, e effect, last bool)
}

// stage is the rolls that have one position: some entries of a layer, and the moves that lead there.
type stage struct {
	position
	from, to int
	moves    int32 // the first, or none
	sibling  int32 // another stage with the same dice left, or none
}

const none = -1

type jointSweep struct {
	m *budget.Meter
	plan
	rec  recorder
	dice diceTable

	face          int
	stages, later []stage // before and after the face
	layer, spare  entries
	finished      entries // rolls of which no reading needs more dice
	finishing     int32   // the first move to them, or none
	moves         []move
	ways          []big.Word
	keys          []uint64
	waiting       *big.Int // the rolls of the members that have not joined
	scratch       []big.Int
	held          float64 // bytes of the lists above
}

// sweepJointly returns the weight of every key that the kept dice can leave, and their total.
func sweepJointly(m *budget.Meter, p plan, rec recorder) (*entries, *big.Int) {
	w := &jointSweep{m: m, plan: p, rec: rec, dice: newDiceTable(m, &p), face: -1, finishing: none}
	total := big.NewInt(1)
	for i := range p.members {
		total = bigint.Product(m, total, p.members[i].total)
	}
	width := bigint.Words(total)
	w.layer, w.spare, w.finished = newEntries(width), newEntries(width), newEntries(width)
	w.waiting, w.scratch = new(big.Int).Set(total), bigint.Zeros(m, 3, width)
	w.layer.add(m, []uint64{rec.start()}, poly.Poly{Words: []big.Word{1}, Width: 1}, []big.Word{1})
	w.stages = []stage{{position: position{skip: p.skip, take: p.take}, to: 1}}
	loop := m.Loop(len(p.faces))
	lastWork := 0.0
	for w.admitMembers(); len(w.stages) > 0; w.admitMembers() {
		w.face++
		spent := m.Spent()
		for i := range w.stages {
			w.placeDice(i)
		}
		w.makeMoves(true)
		work := m.Spent() - spent
		m.Afford(min(work, lastWork) * float64(p.lastRead-w.face-2) / 2) // later faces are seldom much less work
		lastWork = work
		loop.Advance()
	}
	loop.Close()
	return &w.finished, total
}

// admitMembers adds the dice of each member that joins before the next face.
func (w *jointSweep) admitMembers() {
	for len(w.members) > 0 && w.members[0].joins <= w.face+1 {
		member := w.members[0]
		w.members = w.members[1:]
		w.waiting.Quo(w.waiting, member.total)
		w.m.Afford(float64(len(member.hands)) * float64(len(w.stages)) * 3 * moveWork)
		for i, h := range member.hands {
			skipped := newQuota(h.Of.keep, h.Of.size(), w.down).skip
			dropped := w.drop + h.Of.size() - skipped - h.Of.keep.size()
			for from := range w.stages {
				to := w.stages[from].position
				to.left, to.skip = w.dice.withAll(to.left, h.Of.batches), to.skip+skipped
				if len(w.members) == 0 {
					to.take = max(min(to.take, to.left.size()-to.skip-dropped), 0)
				}
				w.addMove(from, to, &member.factors[i], 0)
			}
		}
		w.makeMoves(false)
	}
}

// placeDice lists the moves of one stage: one for each way to choose the dice that show the face.
func (w *jointSweep) placeDice(from int) {
	at := w.stages[from].position
	needed := at.skip + at.take
	// Every choice of the needed dice or more ends alike, so their ways are found as what the others leave.
	lumped := needed < at.left.size() && needed <= at.left.showing(w.face)
	most, rest := at.left.size(), &w.scratch[0]
	if lumped {
		most = needed - 1
		rest.Set(w.dice.rolls(at.left))
	}
	w.dice.choose(at.left, w.face, most, func(shown int, left *diceLeft, ways *big.Int) {
		kept := min(max(shown-at.skip, 0), at.take)
		w.addMove(from, position{left, max(at.skip-shown, 0), at.take - kept, min(at.placed+kept, w.near)}, ways, kept)
		if lumped {
			bigint.Sub(rest, rest, w.product(&w.scratch[1], ways, w.dice.rolls(left)))
		}
	})
	if lumped {
		w.addMove(from, position{}, rest, at.take)
	}
}

func (w *jointSweep) product(z, x, y *big.Int) *big.Int {
	w.m.Spend(bigint.MulWork(float64(bigint.Words(x)), float64(bigint.Words(y))))
	return bigint.Mul(z, x, y)
}

const (
	moveWork   = 130
	moveBytes  = 28
	stageBytes = 56
)

func (w *jointSweep) addMove(from int, to position, ways *big.Int, kept int) {
	w.m.Spend(moveWork + float64(2*bigint.Words(ways)))
	e := effect{int32(kept), int32(w.stages[from].placed), int32(to.take)}
	if w.face >= w.lastRead {
		to.take = min(to.take, w.near-to.placed)
	}
	first := &w.finishing
	if to.take > 0 {
		first = &w.stageAt(to).moves
	} else {
		ways = w.product(&w.scratch[2], w.product(&w.scratch[1], ways, w.dice.rolls(to.left)), w.waiting)
	}
	grows := len(w.moves) == cap(w.moves) || len(w.ways)+bigint.Words(ways) > cap(w.ways)
	w.moves = append(w.moves, move{int32(from), *first, int32(len(w.ways)), int32(bigint.Words(ways)), e})
	w.ways, *first = append(w.ways, ways.Bits()...), int32(len(w.moves)-1)
	if grows {
		w.holdLists()
	}
}

// holdLists charges for what the sweep's own lists have grown by.
func (w *jointSweep) holdLists() {
	bytes := float64(cap(w.moves)*moveBytes + cap(w.ways)*budget.WordBytes + (cap(w.stages)+cap(w.later))*stageBytes + cap(w.keys)*8)
	w.m.Hold(bytes - w.held)
	w.m.Spend(4 * (bytes - w.held)) // lists are copied as they grow
	w.held = bytes
}

// stageAt returns the stage that will hold a position after the current moves.
func (w *jointSweep) stageAt(p position) *stage {
	first := w.dice.firstStage(p.left)
	for i := *first; i != none; i = w.later[i].sibling {
		w.m.Spend(4)
		if w.later[i].position == p {
			return &w.later[i]
		}
	}
	if len(w.later) == cap(w.later) { // append would copy a long list many times over
		w.later = slices.Grow(w.later, len(w.later)+1)
		w.holdLists()
	}
	w.later = append(w.later, stage{position: p, moves: none, sibling: *first})
	*first = int32(len(w.later) - 1)
	return &w.later[*first]
}

// makeMoves carries every entry along the moves of its stage. Only a face changes keys.
func (w *jointSweep) makeMoves(atFace bool) {
	work, width := 0.0, float64(w.layer.weights.Width)
	for _, mv := range w.moves {
		from := &w.stages[mv.from]
		each := entryWork + float64(mv.length)*(2+1.2*width)
		if width > 3 || mv.length > 1 { // too wide for the quick loops of Scatter
			each += entryWork
		}
		work += float64(from.to-from.from) * each
	}
	w.m.Spend(work)
	w.spare.clear()
	for i := range w.later {
		to := &w.later[i]
		to.from = w.spare.startGroup()
		w.follow(to.moves, &w.spare, atFace)
		to.to = len(w.spare.keys)
		*w.dice.firstStage(to.left) = none
	}
	w.follow(w.finishing, &w.finished, atFace)
	w.holdLists()
	w.layer, w.spare, w.stages, w.later = w.spare, w.layer, w.later, w.stages[:0]
	w.moves, w.ways, w.finishing = w.moves[:0], w.ways[:0], none
}

func (w *jointSweep) follow(first int32, into *entries, atFace bool) {
	for i := first; i != none; i = w.moves[i].next {
		mv := &w.moves[i]
		from := &w.stages[mv.from]
		keys := w.layer.keys[from.from:from.to]
		if last := into == &w.finished; atFace || last {
			w.keys = slices.Grow(w.keys[:0], len(keys))[:len(keys)]
			w.rec.advance(w.keys, keys, w.face, mv.effect, last)
			keys = w.keys
		}
		into.add(w.m, keys, w.layer.weights.Slice(from.from, from.to), w.ways[mv.ways:mv.ways+mv.length])
	}
	w.m.Poll()
}
