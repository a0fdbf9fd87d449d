package odds

import (
	"math/big"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/dist"
)

// usage is what is known about the dice met so far, apart from their values.
type usage struct {
	rolled   int      // the most dice that they can need
	repeated int      // the most rolls by repeat and until
	cut      *big.Rat // the chance that the depth cut a roll short, or nil; never changed
}

// usageTracker keeps the usage up to date as the solver goes through rolls and their cases.
type usageTracker struct {
	m *budget.Meter
	usage
	dependentCuts bool // see compiler
}

// follow adds the usage of a roll that comes next, whatever the dice so far show.
func (t *usageTracker) follow(next usage) {
	t.usage = usage{t.rolled + next.rolled, t.repeated + next.repeated, t.either(t.cut, next.cut)}
	budget.Must(dice.Repeats(dice.Int(t.repeated)))
	quantity(dice.Int(t.rolled))
}

// fork starts a part of the roll whose later dice depend on its earlier ones.
// It returns what is needed to end that part.
func (t *usageTracker) fork() (before usage) {
	before, t.cut = t.usage, nil
	return before
}

// branches follows the paths of cases that exclude each other.
type branches struct {
	start, end usage
	total      *big.Int // of the cases' weights
	cut        *big.Rat // of the latest cases, which are not yet in end
	weight     big.Int  // of those
}

const caseWork = 4 * budget.ObjectWork

func (t *usageTracker) newBranches(count float64, total *big.Int) branches {
	t.m.Afford(count * caseWork)
	b := branches{start: t.usage, end: t.usage, total: total}
	t.cut = nil
	return b
}

// endBranch ends one case and starts the next.
func (t *usageTracker) endBranch(b *branches, weight *big.Int) {
	t.m.Spend(caseWork)
	if t.cut != nil {
		if t.cut != b.cut {
			t.settleCut(b)
		}
		b.cut = t.cut
		b.weight.Add(&b.weight, weight)
	}
	b.end.rolled, b.end.repeated = max(b.end.rolled, t.rolled), max(b.end.repeated, t.repeated)
	t.usage = usage{b.start.rolled, b.start.repeated, nil}
}

func (t *usageTracker) settleCut(b *branches) {
	if b.cut != nil {
		t.m.Spend(2*bigint.GCDWork(b.total) + bigint.GCDWork(b.cut.Denom()))
		chance := new(big.Rat).SetFrac(&b.weight, b.total)
		b.end.cut = t.atMostEither(b.end.cut, chance.Mul(chance, b.cut))
		b.weight.SetInt64(0)
	}
}

func (t *usageTracker) endBranches(b *branches, before usage) {
	t.settleCut(b)
	t.usage = usage{b.end.rolled, b.end.repeated, t.either(before.cut, b.end.cut)}
}

func combinations(inputs []*dist.Dist) float64 {
	count := 1.0
	for _, input := range inputs {
		count *= float64(input.Len())
	}
	return count
}

// eachCase visits every combination of the values of inputs.
func (t *usageTracker) eachCase(before usage, inputs []*dist.Dist, visit func(weight *big.Int, values arguments)) {
	count, total := combinations(inputs), big.NewInt(1)
	for _, input := range inputs {
		bigint.Mul(total, total, input.Total)
	}
	b, values := t.newBranches(count, total), make([]dice.Number, len(inputs))
	var one big.Int
	for i := int(count) - 1; i >= 0; i-- { // the highest first, as it is the likeliest to be refused
		t.m.Spend(float64(len(inputs)) * bigint.MulWork(float64(bigint.Words(total)), 1))
		weight, rest := big.NewInt(1), i
		for j, input := range inputs {
			values[j] = input.Values[rest%input.Len()]
			bigint.Mul(weight, weight, input.Weights.View(&one, rest%input.Len()))
			rest /= input.Len()
		}
		visit(weight, values)
		t.endBranch(&b, weight)
	}
	t.endBranches(&b, before)
}

// cases mixes the results of solve over every combination of the values of inputs.
func (t *usageTracker) cases(before usage, inputs []*dist.Dist, solve func(values []dice.Number) *dist.Dist) *dist.Dist {
	count := combinations(inputs)
	if count == 1 && t.cut == nil {
		t.cut = before.cut
		return solve(onlyValues(inputs))
	}
	t.m.Afford(count * caseWork)
	mixture := dist.NewMixer(t.m, int(count))
	t.eachCase(before, inputs, func(weight *big.Int, values arguments) { mixture.Add(weight, solve(values)) })
	return mixture.Mix()
}

func onlyValues(inputs []*dist.Dist) (values []dice.Number) {
	for _, input := range inputs {
		values = append(values, input.Low())
	}
	return values
}

// mixRows mixes the results of solve over the rows of a joint distribution.
func (s *solver) mixRows(joint *dist.Joint, solve func(row int) *dist.Dist) *dist.Dist {
	if joint.Len() == 1 {
		return solve(0)
	}
	s.looping = true
	before := s.fork()
	b, mixture := s.newBranches(float64(joint.Len()), joint.Total), dist.NewMixer(s.m, joint.Len())
	for row := joint.Len() - 1; row >= 0; row-- {
		weight := joint.Weights.View(new(big.Int), row)
		mixture.Add(weight, solve(row))
		s.endBranch(&b, weight)
	}
	s.endBranches(&b, before)
	return mixture.Mix()
}

// either returns the chance of one or both of two events, or a bound if they may not be independent. Nil stands for 0.
func (t *usageTracker) either(a, b *big.Rat) *big.Rat {
	if a == nil || b == nil || t.dependentCuts {
		return t.atMostEither(a, b)
	}
	t.m.Spend(12 * (bigint.GCDWork(a.Denom()) + bigint.GCDWork(b.Denom())))
	both := new(big.Rat).Mul(a, b)
	return both.Sub(new(big.Rat).Add(a, b), both)
}

// atMostEither bounds the chance of one or both of any two events. It is exact if they exclude each other.
func (t *usageTracker) atMostEither(a, b *big.Rat) *big.Rat {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	t.m.Spend(4 * (bigint.GCDWork(a.Denom()) + bigint.GCDWork(b.Denom())))
	return atMostOne(new(big.Rat).Add(a, b))
}

func atMostOne(chance *big.Rat) *big.Rat {
	if chance.Num().Cmp(chance.Denom()) > 0 {
		chance.SetInt64(1)
	}
	return chance
}
