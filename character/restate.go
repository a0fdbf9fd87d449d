package character

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/statline/statline/rules"
)

// Restate says all that a character is, so that the entries before it can be left out. Undo stops at it.
type Restate struct {
	Rules RulesRef
	State *State
	// Violations names what the character keeps from earlier rules, although these would not give it.
	Violations []string
}

// Restate adds an entry that says all that the character is now, and nothing of how it came to be so.
func (c *Character) Restate() error {
	r := c.restatement()
	clear(r.State.Raised)
	r.State.PointsSpent = 0
	return c.commitRestatement(r)
}

func (c *Character) commitRestatement(r Restate) error {
	for id, rolls := range r.State.LevelRolls { // those past the level would tell of one that was undone
		r.State.LevelRolls[id] = slices.Clip(rolls[:min(len(rolls), c.state.Level)])
	}
	return c.commit(r)
}

func (c *Character) restatement() Restate {
	r := Restate{Rules: c.keepRules(c.rules), State: c.state.clone()}
	r.State.LastCheck, r.State.nextUndo = nil, 0
	for _, m := range c.violations() {
		r.Violations = append(r.Violations, m.key)
	}
	return r
}

// Compacted returns the character with a history of one entry, which restates it.
func (c *Character) Compacted() (*Character, error) {
	compacted := c.WithoutHistory()
	compacted.Author, compacted.earlier = c.Author, 0
	return compacted, compacted.commitRestatement(compacted.restatement())
}

func (r Restate) validate(c *Character) error {
	s := r.State
	if s.Level < 1 || s.Level > rules.MaxLevels || s.LastCheck != nil || s.nextUndo != 0 {
		return errors.New("a part of it is missing or impossible")
	}
	listed := blank(c.files)
	for i := range s.Features {
		put := SetFeature{Index: i, To: &s.Features[i]}
		if err := cmp.Or(put.validateList(listed.state), validateText(put.To), put.apply(listed)); err != nil {
			return err
		}
	}
	if err := cmp.Or(ValidateName("the name", s.Name), validateNotes(s.Notes), r.apply(listed)); err != nil {
		return err
	}
	if err := listed.evaluate(); err != nil {
		return err
	}
	for _, m := range listed.violations() {
		if !slices.Contains(r.Violations, m.key) {
			return errors.New(m.note)
		}
	}
	return nil
}

func (r Restate) apply(c *Character) error {
	c.state = r.State.clone()
	return c.use(r.Rules)
}

func (Restate) inverse() Change { return nil }

func (Restate) kind() Kind { return Restated }

func (r Restate) describe(rs *rules.Ruleset) string {
	return fmt.Sprintf("Carries on from level %d: %s", r.State.Level, describeScores(rs, r.State.Scores))
}
