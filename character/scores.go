package character

import (
	"fmt"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

const (
	maxRaises = 2000
	// Each raise past the game's maximum takes a whole sheet to validate when a file is opened.
	maxPastMaximum = 100
)

// Raise adds 1 to an attribute.
func (c *Character) Raise(attribute string) error {
	change, err := c.raiseChange(attribute)
	if err != nil {
		return err
	}
	return c.commit(change)
}

func (c *Character) raiseChange(attribute string) (Change, error) {
	a, err := c.rules.Attribute(attribute)
	if err != nil {
		return nil, err
	}
	cost, err := c.RaiseCost(a)
	score := c.state.Scores[a.ID]
	return SetScore{Attribute: a.ID, From: &score, To: new(score + 1), Cost: cost}, err
}

// SetScore raises an attribute, changes a stat block's or, if From is nil, gives a score to one that new rules have brought.
type SetScore struct {
	Attribute string
	From, To  *int64
	Cost      int64      // in points
	Roll      *dice.Roll // that gave a new attribute its score, if one did
}

func (s SetScore) validate(c *Character) error {
	a, err := c.rules.Attribute(s.Attribute)
	switch {
	case err != nil:
		return err
	case s.Attribute != a.ID || s.To == nil || (s.From == nil && s.Cost != 0):
		return fmt.Errorf("%s cannot be changed in this way", a.Name)
	case c.state.StatBlock && s.Cost == 0:
		return validateStated(c.rules, a.ID, dice.Int(*s.To))
	case s.From == nil:
		return a.Allows(*s.To)
	}
	cost, err := c.RaiseCost(a)
	if err == nil && (s.Cost != cost || *s.To != *s.From+1) {
		err = fmt.Errorf("a raise of %s is by 1, and this one costs %d", a.Name, cost)
	}
	return err
}

func (s SetScore) apply(c *Character) error {
	facts := &c.state.Facts
	if s.From != nil && s.To != nil && !facts.StatBlock {
		facts.Raised[s.Attribute] += *s.To - *s.From
		if facts.Raised[s.Attribute] == 0 {
			delete(facts.Raised, s.Attribute)
		}
	}
	facts.Points, facts.PointsSpent = facts.Points-s.Cost, facts.PointsSpent+s.Cost
	return replace(facts.Scores, s.Attribute, s.From, s.To)
}

func (s SetScore) inverse() Change { return SetScore{s.Attribute, s.To, s.From, -s.Cost, nil} }

func (SetScore) kind() Kind { return Raised }

func (s SetScore) describe(rs *rules.Ruleset) string {
	if s.To == nil {
		return "Lost " + valueName(rs, s.Attribute)
	}
	if s.From != nil && *s.To != *s.From+1 {
		return fmt.Sprintf("Set %s to %s", valueName(rs, s.Attribute), rs.ScoreText(*s.To))
	}
	return fmt.Sprintf("Raised %s to %s", valueName(rs, s.Attribute), rs.ScoreText(*s.To))
}

// RaiseCost returns the points that raising an attribute takes now, or says
// why it cannot rise and when it can.
func (c *Character) RaiseCost(a *rules.Attribute) (int64, error) {
	if c.state.StatBlock {
		return 0, nil
	}
	if err := c.validateMaximum(a); err != nil {
		return 0, err
	}
	score, level, advancement := c.state.Scores[a.ID], c.state.Level, c.rules.Advancement
	cost, err := advancement.RaiseCost(score + 1)
	if err != nil {
		return 0, err
	}
	withinLimit := func(level int) bool { return score < advancement.RaiseLimit(level) }
	affordable := func(level int) bool { return c.state.Points+advancement.PointsEarned(level) >= cost }
	when := "it cannot rise at any level"
	if first := advancement.FirstLevel(level, func(l int) bool { return withinLimit(l) && affordable(l) }); first != 0 {
		when = fmt.Sprint("it can rise at level ", first)
	}
	var raises int64
	for _, count := range c.state.Raised {
		raises += count
	}
	switch {
	case !withinLimit(level):
		return 0, fmt.Errorf("%s is %d and you are level %d: %s", a.Name, score, level, when)
	case !affordable(level):
		return 0, fmt.Errorf("raising %s costs %s and you have %d: %s", a.Name, plaintext.Count(cost, "point"), c.state.Points+advancement.PointsEarned(level), when)
	case raises >= maxRaises:
		return 0, fmt.Errorf("a character can have at most %d raises", maxRaises)
	}
	return cost, advancement.ValidateRaise(&c.state.Facts, a)
}

func (c *Character) validateMaximum(a *rules.Attribute) error {
	score := c.state.Scores[a.ID]
	if score < a.Max && len(c.state.Features)+len(c.state.Choices) == 0 {
		return nil
	}
	if err := c.evaluate(); err != nil {
		return err
	}
	if most := c.sheet.Value(a.MaxID()); dice.Int(score+1).Cmp(most) > 0 {
		return fmt.Errorf("%s is %d and its maximum is %v: it can rise only with an effect on %s, or a higher maximum for the game", a.Name, score, most, a.MaxID())
	}
	var past int64
	for _, other := range c.rules.Attributes {
		past += max(c.state.Scores[other.ID]-other.Max, 0)
	}
	if score >= a.Max && past >= maxPastMaximum {
		return fmt.Errorf("raises can take scores at most %d points past the game's maximum, in all", maxPastMaximum)
	}
	return nil
}
