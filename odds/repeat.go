package odds

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
)

// solveRepeated solves a roll that is made about so many times, and returns its usage apart.
func (s *solver) solveRepeated(n *node, times float64) (*dist.Dist, usage) {
	defer func(outer float64) { s.copies = outer }(s.copies)
	before := s.usage
	s.usage, s.copies = usage{}, s.copies*max(times, 1)
	d := s.solve(n)
	own := s.usage
	s.usage = before
	return d, own
}

// times returns the usage of a roll that is made at most so many times, with the chance that one of them is cut short.
func (p usage) times(most int, cut *big.Rat) usage {
	return usage{min(p.rolled*most, dice.MaxDice+1), min((p.repeated+1)*most, dice.MaxRepeats+1), cut}
}

func (s *solver) repeat(source *dice.Repeat, count, x *node) []dist.Batch {
	before := s.fork()
	counts := s.solve(count)
	s.pos = source.Pos
	most, cut := 0, s.cut
	for _, value := range counts.Values {
		most = budget.Must(dice.Repeats(value))
	}
	s.cut = before.cut
	if most == 0 {
		s.follow(usage{cut: cut})
		return nil
	}
	d, own := s.solveRepeated(x, counts.RoughMean())
	if own.cut != nil {
		cut = s.atMostEither(cut, s.anyOf(counts, own.cut.Num(), own.cut.Denom()))
	}
	s.pos = source.Pos
	s.follow(own.times(most, cut))
	if counts.Len() == 1 {
		return []dist.Batch{d.Times(most)}
	}
	return dist.Repeated(s.m, d, counts).Alone()
}

func (s *solver) until(source *dice.Until, goal, x *node) *dist.Dist {
	before := s.fork()
	goals := s.solve(goal)
	d, own := s.solveRepeated(x, min(goals.High().Float64(), 1000))
	s.pos = source.Pos
	switch {
	case d.Low().Sign() < 0:
		budget.Check(fmt.Errorf("until needs a roll that is never negative, and this one can be %v; max(0, ...) gives it a floor", d.Low()))
	case d.High().IsZero() && own.cut == nil:
		budget.Check(errors.New("this roll is always 0, so until could never end"))
	}
	rolls, cut := s.firstPassage(d, goals)
	most := int(rolls.High().Int64())
	if own.cut != nil && most > 0 { // each roll that is made may be cut short
		s.m.Spend(3 * (bigint.GCDWork(rolls.Total) + bigint.GCDWork(own.cut.Denom())))
		mean := (&Distribution{dist: rolls}).Mean()
		cut = s.atMostEither(cut, atMostOne(mean.Mul(mean, own.cut)))
	}
	cut, s.cut = s.atMostEither(s.cut, cut), before.cut
	s.follow(own.times(most, cut))
	return rolls
}

// An until that is sure to arrive within so many rolls is not cut short by an automatic depth.
const fewRolls = 100

// firstPassage returns how many rolls of d reach a goal within the depth, and the chance that they do not.
func (s *solver) firstPassage(d, goals *dist.Dist) (rolls *dist.Dist, cut *big.Rat) {
	most, goal := s.depth+1, goals.High().Float64()
	if s.automatic {
		most = dice.MaxRepeats + 1
	}
	// It takes at least so many to reach the highest goal, and each is more work than the last.
	fewest := int(min(max(goal, 0)/max(d.High().Float64(), 1e-18), float64(most)))
	budget.Must(dice.Repeats(dice.Int(fewest)))
	if goal > fewRolls && d.High().Sign() > 0 { // a long sum also outlasts its average, but rolls of 0 add little work
		steps, _ := dist.Split(s.m, d, dice.Tests{{Op: dice.Greater}})
		fewest = max(fewest, int(min(max(goals.RoughMean(), 0)/max(steps.RoughMean(), 1e-18), float64(most))))
	}
	passage, rarity, cuts := dist.NewFirstPassage(s.m, d, goals), s.untilRarity(), s.automatic && fewRolls*d.Low().Float64() < goal
	for passage.Rolls() < most && !passage.Over() && (!cuts || !passage.RarerThan(rarity)) {
		spent := s.m.Spent()
		passage.Roll()
		s.m.Afford((s.m.Spent() - spent) * float64(fewest-passage.Rolls()))
		budget.Must(dice.Repeats(dice.Int(passage.Rolls())))
	}
	if !passage.Over() {
		s.deepestUntil = max(s.deepestUntil, passage.Rolls()-1)
	}
	return passage.Result()
}

// maximum serves a roll that reads named rolls. Any other is a formula.
func (s *solver) maximum(source *dice.Maximum, x *node) *dist.Dist {
	s.pos = source.Pos
	if x.cuts {
		budget.Check(errors.New("until has no highest result"))
	}
	d, _ := s.solveRepeated(x, 1)
	return dist.Certain(s.m, d.High())
}
