package character

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// LevelUp takes the character to a higher level, and makes each level's rolls
// unless they were made before.
func (c *Character) LevelUp(to int, roller *dice.Roller) error {
	changes, err := c.levelChanges(to, roller)
	if err != nil {
		return err
	}
	return c.commit(changes...)
}

func (c *Character) levelChanges(to int, roller *dice.Roller) ([]Change, error) {
	change := SetLevel{From: c.state.Level, To: to}
	if err := change.validate(c); err != nil {
		return nil, err
	}
	for _, v := range c.rules.ValuesOf(rules.KindLevelRoll) {
		if kept := c.state.LevelRolls[v.ID]; len(kept) > change.From {
			if change.Kept == nil {
				change.Kept = map[string][]dice.Number{}
			}
			change.Kept[v.ID] = kept[change.From:min(len(kept), to)]
		}
	}
	rolls, err := rollLevels(c.rules, &c.state.Facts, to, roller)
	return withRolls([]Change{change}, rolls), err
}

// rollLevels makes the level rolls that facts lacks up to a level.
func rollLevels(rs *rules.Ruleset, facts *rules.Facts, to int, roller *dice.Roller) (rolls []LevelRoll, err error) {
	values := rs.ValuesOf(rules.KindLevelRoll)
	facts = facts.Clone()
	for facts.Level = 1; facts.Level <= to; facts.Level++ {
		for _, v := range values {
			if len(facts.LevelRolls[v.ID]) >= facts.Level {
				continue
			}
			roll, err := rs.RollForLevel(v, facts, roller)
			if err != nil {
				return nil, fmt.Errorf("%s for level %d: %w", strings.ToLower(v.Name), facts.Level, err)
			}
			facts.LevelRolls[v.ID] = append(facts.LevelRolls[v.ID], roll.Total)
			rolls = append(rolls, LevelRoll{ID: v.ID, Level: facts.Level, Roll: roll, rolledHere: true})
		}
	}
	return rolls, nil
}

func withRolls(changes []Change, rolls []LevelRoll) []Change {
	if len(rolls) == 0 {
		return changes
	}
	return append(changes, AddRolls{rolls})
}

// SetLevel changes the level.
type SetLevel struct {
	From, To int
	// Kept has the results, by id, that these levels were given before an undo.
	Kept map[string][]dice.Number
}

func (l SetLevel) validate(c *Character) error {
	switch top := c.rules.Advancement.MaxLevel; {
	case l.From >= top:
		return fmt.Errorf("%s is level %d, and levels run to %d", c.Name(), l.From, top)
	case l.To > top:
		return fmt.Errorf("levels run to %d, not %d", top, l.To)
	case l.To <= l.From:
		return fmt.Errorf("%s is already level %d; a new level is from %d to %d, and undo takes one back", c.Name(), l.From, l.From+1, top)
	}
	return nil
}

func (l SetLevel) apply(c *Character) error {
	if c.state.Level != l.From {
		return errOutOfStep
	}
	c.state.Level = l.To
	return nil
}

func (l SetLevel) inverse() Change { return SetLevel{From: l.To, To: l.From} }

func (SetLevel) kind() Kind { return Levelled }

func (l SetLevel) describe(rs *rules.Ruleset) string {
	text := fmt.Sprint("Reached level ", l.To)
	for _, id := range slices.Sorted(maps.Keys(l.Kept)) {
		text += "; " + describeGains(rs, id, l.Kept[id]) + " (as rolled before)"
	}
	return text
}

func describeGains(rs *rules.Ruleset, id string, gains []dice.Number) string {
	texts := make([]string, len(gains))
	for i, gain := range gains {
		texts[i] = gain.Signed()
	}
	return strings.ToLower(valueName(rs, id)) + " " + strings.Join(texts, ", ")
}

// AddRolls keeps level rolls. They stand even if their entry is undone.
type AddRolls struct{ Rolls []LevelRoll }

// LevelRoll is the roll for one level, such as its hit points.
type LevelRoll struct {
	ID    string
	Level int
	Roll  *dice.Roll
	// FromEarlierRules is set if it was rolled under rules that the history does not hold.
	FromEarlierRules bool

	rolledHere bool // just now, so that its range need not be worked out
}

func (a AddRolls) validate(c *Character) error {
	if !slices.ContainsFunc(a.Rolls, LevelRoll.needsValidating) {
		return nil
	}
	facts := c.state.Clone()
	for i, level := range a.Rolls {
		facts.Level = level.Level
		if level.needsValidating() {
			if err := validateLevelRoll(c.rules, level.ID, *facts, level.Roll.Total); err != nil {
				return err
			}
		}
		if err := (AddRolls{a.Rolls[i : i+1]}).addTo(facts); err != nil {
			return err
		}
	}
	return nil
}

func (l LevelRoll) needsValidating() bool { return !l.rolledHere && !l.FromEarlierRules }

func (a AddRolls) apply(c *Character) error { return a.addTo(&c.state.Facts) }

func (a AddRolls) addTo(facts *rules.Facts) error {
	for _, level := range a.Rolls {
		if len(facts.LevelRolls[level.ID]) != level.Level-1 || level.Level > rules.MaxLevels {
			return errOutOfStep
		}
		facts.LevelRolls[level.ID] = append(facts.LevelRolls[level.ID], level.Roll.Total)
	}
	return nil
}

func (AddRolls) inverse() Change { return nil }

func (AddRolls) kind() Kind { return Levelled }

func (a AddRolls) describe(rs *rules.Ruleset) string {
	var ids, parts []string
	gains := map[string][]dice.Number{}
	for _, level := range a.Rolls {
		if gains[level.ID] == nil {
			ids = append(ids, level.ID)
		}
		gains[level.ID] = append(gains[level.ID], level.Roll.Total)
	}
	for _, id := range ids {
		parts = append(parts, describeGains(rs, id, gains[id]))
	}
	return strings.Join(parts, "; ")
}
