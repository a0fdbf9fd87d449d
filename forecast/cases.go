package forecast

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
)

const (
	// maxCases is the most ways for a check to fall that are listed. One with more is rolled each time.
	maxCases = 5000
	// minChance leaves out what a billion fights would hardly see, such as a die that explodes ten times.
	minChance = 1e-12
)

var (
	errTooManyCases = errors.New("too many cases")
	solveOptions    = odds.Options{Budget: 0.1}
)

type weighted[T any] struct {
	value  T
	chance float64
}

// caseLister finds every way that some rolls can fall. It is the source of their dice, and answers differently at each pass.
type caseLister struct {
	ctx    context.Context
	solved map[string][]weighted[dice.Number] // by expression
	path   []branch
	depth  int
	chance float64
}

// branch is one roll of a pass: the answer that is given to it, of so many.
type branch struct {
	taken, of int64
	totals    []weighted[dice.Number] // nil for a single die
}

func (l *caseLister) Face(die dice.Faces) (int64, error) {
	if l.depth == len(l.path) {
		l.path = append(l.path, branch{of: die.Count})
	}
	l.depth, l.chance = l.depth+1, l.chance/float64(die.Count)
	if l.chance < 1.0/(maxCases*maxCases) {
		return 0, errTooManyCases
	}
	return die.At(l.path[l.depth-1].taken), nil
}

func (l *caseLister) Total(e *dice.Expr) (dice.Number, error) {
	if l.depth == len(l.path) {
		totals, err := l.solve(e)
		if err != nil {
			return dice.Number{}, err
		}
		l.path = append(l.path, branch{of: int64(len(totals)), totals: totals})
	}
	b := l.path[l.depth]
	l.depth, l.chance = l.depth+1, l.chance*b.totals[b.taken].chance
	return b.totals[b.taken].value, nil
}

func (l *caseLister) solve(e *dice.Expr) ([]weighted[dice.Number], error) {
	text := e.String()
	if totals := l.solved[text]; totals != nil {
		return totals, nil
	}
	d, err := odds.Solve(l.ctx, e, solveOptions)
	if errors.Is(err, odds.ErrTooMuchWork) || (err == nil && d.Len() > maxCases) {
		return nil, errTooManyCases
	}
	if err != nil {
		return nil, err
	}
	whole := new(big.Float).SetInt(d.Total())
	for total, weight := range d.All() {
		if chance, _ := new(big.Float).Quo(new(big.Float).SetPrec(53).SetInt(weight), whole).Float64(); chance >= minChance {
			l.solved[text] = append(l.solved[text], weighted[dice.Number]{total, chance})
		}
	}
	return l.solved[text], nil
}

// listCases calls do once for each way that its dice can fall. It returns nil if there are too many.
func listCases[T any](l *caseLister, do func(*dice.Roller) (T, error)) (cases []weighted[T], err error) {
	for l.path = l.path[:0]; len(cases) < maxCases; l.path[len(l.path)-1].taken++ {
		l.depth, l.chance = 0, 1
		value, err := do(dice.FromSource(l))
		if errors.Is(err, errTooManyCases) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		cases = append(cases, weighted[T]{value, l.chance})
		for len(l.path) > 0 && l.path[len(l.path)-1].taken+1 == l.path[len(l.path)-1].of {
			l.path = l.path[:len(l.path)-1]
		}
		if len(l.path) == 0 {
			return cases, nil
		}
	}
	return nil, nil
}

// randomDice rolls what has too many cases to list.
type randomDice struct{ *rand.Rand }

func (r randomDice) Face(die dice.Faces) (int64, error) { return die.At(r.Int64N(die.Count)), nil }

func rollerFrom(seed uint64) *dice.Roller {
	return dice.FromSource(randomDice{rand.New(rand.NewPCG(seed, seed))})
}
