package rules

import (
	"fmt"
	"slices"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/suggest"
)

// favouredName stands for the attributes that a character's picks favour.
const favouredName = "favoured"

// Trade lets a player lower some scores to raise others, once they are placed.
type Trade struct {
	Cost int64 // the points that come off for each one gained

	floor    int64
	from, to []string // any, if nil
}

// Favoured returns the ids of the attributes that some picks have most use for, best first.
func (rs *Ruleset) Favoured(choices map[string]string) (ids []string) {
	for _, choice := range rs.Choices {
		ids = append(ids, choice.Picked(choices).Favours...)
	}
	return ids
}

// ValidateTrade says why a character with these picks cannot change a score by so much, or returns nil.
func (m *Method) ValidateTrade(choices map[string]string, a *Attribute, score, by int64) error {
	if m.Trade == nil {
		return fmt.Errorf("the method %s has no trading of points", m.ID)
	}
	open, verb := m.Trade.to, "raise"
	if by < 0 {
		open, verb = m.Trade.from, "lower"
	}
	if open != nil {
		var names []string
		for _, other := range m.rs.Attributes {
			if slices.Contains(open, other.ID) || (slices.Contains(open, favouredName) && slices.Contains(m.rs.Favoured(choices), other.ID)) {
				names = append(names, other.Name)
			}
		}
		if names == nil {
			return fmt.Errorf("with these picks a trade can %s no score", verb)
		}
		if !slices.Contains(names, a.Name) {
			return fmt.Errorf("a trade can %s %s, not %s", verb, suggest.List(names, "or"), a.Name)
		}
	}
	if by < 0 && score+by < m.Trade.floor {
		return fmt.Errorf("no trade takes a score below %d, and %s would be %d", m.Trade.floor, a.Name, score+by)
	}
	return a.Allows(score + by)
}

func (t *Trade) String() string {
	return "trade " + plaintext.Count(t.Cost, "point") + " for 1"
}
