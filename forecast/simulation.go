package forecast

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/statline/statline/internal/budget"
)

const (
	blockSize = 256
	// pilotFights is how many fights show whether one can end at all.
	pilotFights = 32
	// minFights is how many are played before a margin is trusted, or a variation that changes nothing is dropped.
	minFights = 16 * blockSize
)

// ErrEndless is wrapped by the error for a fight that cannot end.
var ErrEndless = errors.New("this fight cannot end")

// simulation is a fight and its variations, all played on the same dice.
type simulation struct {
	Options
	lineup     *lineup
	variations []*variation
	healthStep int
}

func (m *model) forecast(ctx context.Context, f Fight, o Options) (*Result, error) {
	s := &simulation{Options: o, lineup: m.newLineup(f, o)}
	if err := cmp.Or(s.lineup.validate(), s.refuseEndless(ctx)); err != nil {
		return nil, err
	}
	s.healthStep = healthStepOf(s.lineup)
	if err := s.addVariations(f); err != nil {
		return nil, err
	}
	total, err := s.run(ctx)
	if err != nil {
		return nil, err
	}
	return s.result(f, total), nil
}

func (s *simulation) refuseEndless(ctx context.Context) error {
	b, dice, longest := newBattle(s.lineup), rand.NewPCG(0, 0), 0
	for range pilotFights {
		longest = max(longest, b.play(dice))
		if b.isOver() || ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if longest < MaxRounds {
		return fmt.Errorf("%w: nobody who is left can hurt anyone on the other side", ErrEndless)
	}
	return fmt.Errorf("%w: both sides still stand after %d rounds", ErrEndless, MaxRounds)
}

// run plays blocks on every core, and adds them up in order, so that where it stops does not depend on the cores.
func (s *simulation) run(ctx context.Context) (*tally, error) {
	cores, blocks := cmp.Or(max(s.Cores, 0), runtime.GOMAXPROCS(0)), (s.Fights+blockSize-1)/blockSize
	total := s.newTally()
	for first, wave := 0, cores; first < blocks; first += wave {
		if first > 0 { // waves grow while they are quick
			wave = cores * max(1, min(first/cores/4, 4_000_000*first/max(total.work, 1), 128))
		}
		tallies, err := s.playWave(ctx, first, min(wave, blocks-first), cores)
		if err != nil {
			return nil, err
		}
		for _, t := range tallies {
			total.add(t)
			s.dropUnchanged(total)
			if s.isEnough(total) {
				return total, nil
			}
		}
		if s.Progress != nil {
			s.Progress(float64(total.fights) / float64(s.Fights))
		}
	}
	return total, nil
}

// dropUnchanged stops playing the variations that have changed none of the first fights.
func (s *simulation) dropUnchanged(total *tally) {
	for i, v := range s.variations {
		v.dropped = v.dropped || (total.fights == minFights && total.variations[i].changed == 0)
	}
}

// isEnough reports whether the margin or the limit on moves has been reached.
func (s *simulation) isEnough(total *tally) bool {
	known := max(chance(total.victories, total.fights).Margin, chance(total.anyFalls, total.fights).Margin) <= s.Margin
	return (known && total.fights >= minFights) || (s.Moves > 0 && total.work >= s.Moves)
}

func (s *simulation) playWave(ctx context.Context, first, count, cores int) ([]*tally, error) {
	tallies, errs := make([]*tally, count), make([]error, cores)
	var next atomic.Int64
	var workers sync.WaitGroup
	for core := range min(cores, count) {
		workers.Go(func() {
			defer budget.Catch(&errs[core])
			b := newBattle(s.lineup)
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				tallies[i] = s.playBlock(ctx, b, first+i)
			}
		})
	}
	workers.Wait()
	return tallies, cmp.Or(errs...)
}

// playAll plays a block's fights, and calls done after each.
func (s *simulation) playAll(ctx context.Context, b *battle, block int, done func(fight, rounds int)) (work int) {
	dice := rand.NewPCG(uint64(s.Seed), uint64(block))
	dice.Seed(dice.Uint64(), dice.Uint64()) // neighbouring seeds give related streams
	b.work = 0
	for fight, polled := 0, -1<<20; fight < min(blockSize, s.Fights-block*blockSize); fight++ {
		if b.work-polled > 1<<16 {
			budget.Check(ctx.Err())
			polled = b.work
		}
		done(fight, b.play(dice))
	}
	return b.work
}

func (s *simulation) playBlock(ctx context.Context, b *battle, block int) *tally {
	t := s.newTally()
	var endings [blockSize]ending
	t.work = s.playAll(ctx, b, block, func(fight, rounds int) {
		t.count(b, rounds, s.healthStep)
		if s.variations != nil {
			endings[fight] = endingOf(b, rounds)
		}
	})
	for i, v := range s.variations {
		if v.dropped {
			continue
		}
		varied := newBattle(v.lineup)
		t.variations[i].work = s.playAll(ctx, varied, block, func(fight, rounds int) {
			t.variations[i].count(&endings[fight], endingOf(varied, rounds), v.place)
		})
	}
	return t
}
