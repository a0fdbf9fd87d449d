package rules

import "slices"

// Growth is what a character's levels have left for its player to choose.
type Growth struct {
	// Checks are those of the advancement's offers that the character can make now.
	Checks []*Check
	Picks  []OpenPicks
	// Points is how many are left for raises, if they can buy one.
	Points int64
}

// OpenPicks says how many features of a kind are still to be taken.
type OpenPicks struct {
	Kind *FeatureKind
	Left int64
}

// pickCount is the value that counts the features of a kind that are still to be taken.
type pickCount struct {
	kind  *FeatureKind
	value *Value
}

// Growth returns nil if there is nothing to choose, as for a stat block.
func (s *Sheet) Growth() *Growth {
	if s.IsStatBlock() {
		return nil
	}
	a, g := s.rs.Advancement, Growth{}
	for _, check := range s.rs.Checks {
		if slices.Contains(a.offers, check.ID) && s.CanMake(Request{Check: check.ID}) {
			g.Checks = append(g.Checks, check)
		}
	}
	for _, count := range a.picks {
		if left := s.Value(count.value.ID).Floor(); left.Sign() > 0 {
			g.Picks = append(g.Picks, OpenPicks{count.kind, left.Int64()})
		}
	}
	if a.UsesPoints && slices.ContainsFunc(s.rs.Attributes, s.affordsRaise) {
		g.Points = s.Value(PointsID).Int64()
	}
	if g.Checks == nil && g.Picks == nil && g.Points == 0 {
		return nil
	}
	return &g
}

func (s *Sheet) affordsRaise(attribute *Attribute) bool {
	a, next := s.rs.Advancement, s.facts.Scores[attribute.ID]+1
	cost, err := a.RaiseCost(next)
	return err == nil && cost <= s.Value(PointsID).Int64() && next <= a.RaiseLimit(s.facts.Level) && (!attribute.HasMax() || next <= attribute.Max)
}
