package balance

import (
	"math"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
)

// Purchase is what a budget of points can buy. Luck has no part in it.
type Purchase struct {
	// Total and Modifiers run from the least among builds that spend all that
	// can be spent, to the most of any build. Modifiers is nil if the game has none.
	Total, Modifiers *Range
	HighestScore     int64
}

// Range is the ends of a figure that players choose.
type Range struct{ Least, Most dice.Number }

func (m *meter) comparePurchases(c *Comparison, modifier addend) {
	builds := m.purchases(c.rules.Attributes, c.Method, constraints{})
	c.Purchase = &Purchase{HighestScore: math.MinInt64}
	for _, s := range builds.stages {
		for _, next := range s.steps {
			c.Purchase.HighestScore = max(c.Purchase.HighestScore, builds.offers[s.depth][next.offer].score)
		}
	}
	figure := func(value addend) (*Range, *Spread) {
		r := m.rangeOf(builds, value)
		if r.Least != r.Most {
			return r, nil
		}
		return r, m.spread(certain(r.Most), c.Players)
	}
	c.Purchase.Total, c.Total = figure(scoreItself)
	if modifier != nil {
		c.Purchase.Modifiers, c.Modifiers = figure(modifier)
	}
}

func (m *meter) rangeOf(builds *space, value addend) *Range {
	ranges := make([]Range, len(builds.stages))
	for i, s := range builds.backward() {
		least, most := bounds{}, bounds{}
		for _, next := range s.steps {
			m.Spend(partWork)
			n := value(s.depth, builds.offers[s.depth][next.offer].score)
			most = most.with(budget.Must(n.Add(ranges[next.to].Most)))
			if builds.stages[next.to].mostSpent == s.mostSpent {
				least = least.with(budget.Must(n.Add(ranges[next.to].Least)))
			}
		}
		ranges[i] = Range{least.low, most.high}
	}
	return &ranges[0]
}
