package odds

import (
	"math"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/poly"
	"github.com/statline/statline/odds/internal/pool"
)

// An automatic depth leaves out less than one chance in this many.
const rarity = 1_000_000_000_000

// depths are the limits on rolls that have no highest result.
type depths struct {
	depth     int
	automatic bool

	explosions, untils int     // that can be cut short, in the expression
	copies             float64 // about how often the current node is rolled
	retries            uint    // because too much was left out
	deepestUntil       int     // the most extra rolls after which one was cut short
}

// tooShallow restarts the solver after an explosion has raised the automatic depth.
type tooShallow struct{}

func (s *solver) solveDeepEnough() *dist.Dist {
	for {
		d := s.attempt()
		if d == nil {
			continue
		}
		if !s.automatic || s.cut == nil || new(big.Int).Mul(s.cut.Num(), big.NewInt(rarity)).Cmp(s.cut.Denom()) < 0 {
			return d
		}
		s.retries, s.generation = s.retries+1, s.generation+1
		if s.depth > 0 {
			s.depth++
		}
	}
}

// attempt solves the expression, or returns nil if the depth had to be raised on the way.
func (s *solver) attempt() *dist.Dist {
	defer func() {
		if stop := recover(); stop != nil && stop != (tooShallow{}) {
			panic(stop)
		}
	}()
	s.usage, s.copies = usage{}, 1
	s.m.Release(0)
	return s.solve(s.root)
}

func endless(mod dice.Modifier) bool { return mod.Kind.Explodes() && mod.Kind.Repeats() }

func explodesEndlessly(d *dice.Dice) bool { return slices.ContainsFunc(d.Mods, endless) }

// ownRarity shares the chance that may be left out among all that can be cut short.
func (d *depths) ownRarity() float64 { return rarity * d.copies * float64(d.explosions+d.untils) }

// untilRarity is the rarity at which an until stops. It needs far more rolls than
// an explosion needs dice, so an automatic depth is found for each on its own.
func (d *depths) untilRarity() *big.Int {
	own, _ := big.NewFloat(d.ownRarity()).Int(nil)
	return own.Lsh(own, d.retries)
}

// deepen raises an automatic depth to suit some chains that each go on with chance again.
// Rounding can only make the choice a poor one: the exact chance is checked at the end.
func (s *solver) deepen(chains, again float64) {
	needed := 1
	if again > 0 && chains > 0 {
		needed = max(1, int(min(math.Log(chains*s.ownRarity())/-math.Log(again)+1e-9, dice.MaxDice))+1)
	}
	if used := s.depth; s.automatic && needed > used {
		s.depth = needed
		if used > 0 {
			s.generation++
			panic(tooShallow{})
		}
	}
}

// limitExplosions settles the depth for the endless explosions of d, in the steps
// of its term, and returns the chance that it cuts one short.
func (s *solver) limitExplosions(d *dice.Dice, term pool.Term) (cut *big.Rat) {
	for i, mod := range d.Mods {
		if !endless(mod) {
			continue
		}
		chains, again := term.ChainsAt(s.m, i)
		chance, _ := again.Float64()
		s.deepen(chains.RoughMean(), chance)
		term.Steps[i].Extra = s.depth
		poly.Admit(s.m, 1, bigint.PowWords(again.Denom(), s.depth))
		cut = s.atMostEither(cut, s.anyOf(chains, bigint.Pow(new(big.Int), again.Num(), s.depth), bigint.Pow(new(big.Int), again.Denom(), s.depth)))
	}
	return cut
}

// anyOf returns the chance that one of some chains is cut short, if each is in some of all its ways. It is nil for none.
func (t *usageTracker) anyOf(chains *dist.Dist, some, all *big.Int) *big.Rat {
	most := int(chains.High().Int64())
	poly.Admit(t.m, float64(most+1), bigint.PowWords(all, most))
	ends := new(big.Int).Sub(all, some)
	// Horner's rule for the sum, over each number of chains, of its weight times (ends/all)^chains.
	intact, total := new(big.Int), big.NewInt(1)
	var weight, term big.Int
	for count, i := most, chains.Len()-1; count >= 0; count-- {
		t.m.Spend(3 * bigint.MulWork(float64(bigint.Words(total)), float64(bigint.Words(all)+chains.Weights.Width)))
		if i >= 0 && chains.Values[i] == dice.Int(count) {
			intact.Add(intact, term.Mul(chains.Weights.View(&weight, i), total))
			i--
		}
		if count > 0 {
			intact.Mul(intact, ends)
			total.Mul(total, all)
		}
	}
	if total.Mul(total, chains.Total).Cmp(intact) == 0 {
		return nil
	}
	t.m.Spend(bigint.GCDWork(total))
	return new(big.Rat).SetFrac(intact.Sub(total, intact), total)
}
