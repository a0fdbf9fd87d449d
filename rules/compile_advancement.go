package rules

import (
	"github.com/statline/statline/rules/internal/rulefile"
)

func (c *compiler) advancement() {
	spec := c.spec.Advancement
	a := &Advancement{
		Info:       c.info(rulefile.Scalar{Text: "advancement"}, rulefile.Info{About: spec.About, Source: spec.Source, Assumes: spec.Assumes}),
		UsesPoints: spec.PointsPerLevel.Given(),
		maxLevel:   c.expressionOr(spec.MaxLevel, MaxLevels), pointsPerLevel: c.expressionOr(spec.PointsPerLevel, 0),
		raiseCost: c.expressionOr(spec.RaiseCost, 1), raiseLimit: c.expressionOr(spec.RaiseLimit, maxNumber),
	}
	c.validateNames(a.maxLevel, overOptions())
	c.validateNames(a.pointsPerLevel, overOptions(LevelID))
	c.validateNames(a.raiseLimit, overOptions(LevelID))
	c.validateNames(a.raiseCost, overOptions(attributeName))
	if spec.RaiseCost.Given() && !a.UsesPoints {
		c.Addf(spec.RaiseCost.At, "raise_cost needs points_per_level, or there are no points to pay with")
	}
	if a.UsesPoints {
		c.addValue(&Value{Info: Info{ID: PointsID, Name: "Points left", Short: "Points left", Source: a.Source}, Kind: KindPoints})
	}
	c.later = append(c.later, func() { a.raiseRequires = c.requirements(spec.RaiseRequires, scope{}) }, func() { c.linkGrowth(a) })
	c.rs.Advancement = a
}

func (c *compiler) linkGrowth(a *Advancement) {
	for _, name := range c.spec.Advancement.Offers {
		a.offers = append(a.offers, c.checkID(name))
	}
	for _, e := range c.spec.Advancement.Picks {
		kind := c.kind(e.Key)
		if value, err := c.rs.Value(e.Value.Text); c.Add(e.Value.At, err) && kind != nil {
			a.picks = append(a.picks, pickCount{kind, value})
		}
	}
}
