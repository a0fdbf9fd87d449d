package character

import (
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/rules"
)

// violation is something that a character has although its rules would not give it now.
type violation struct {
	key, note string
	shown     bool // the sheet shows it
}

func (c *Character) violations() (found []violation) {
	s, rs := c.state, c.rules
	add := func(shown bool, key, format string, args ...any) {
		found = append(found, violation{key, fmt.Sprintf(format, args...), shown})
	}
	for _, a := range rs.Attributes {
		if score := s.Scores[a.ID]; a.Allows(score) != nil && !s.StatBlock {
			add(true, a.ID, "%s stays %d, outside the limits of %d to %d", a.Name, score, a.Min, a.Max)
		}
	}
	for _, choice := range rs.Choices {
		if s.StatBlock {
			break
		}
		if had, now := s.Choices[choice.ID], choice.Picked(s.Choices); had == "" {
			add(true, choice.ID, "%s counts as %s, the default", choice.Name, now.Name)
		} else if had != now.ID {
			add(true, choice.ID, "%s %s counts as %s, the default", choice.Name, had, now.Name)
		}
	}
	for _, f := range s.Features {
		if _, err := rs.ValidateFeature(f); err != nil {
			add(!f.Off, fmt.Sprint(f.Kind, " ", f.Name), "%s stays as it is, although %v", f.Name, err)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.Inputs)) {
		if err := (SetInput{ID: id, To: new(s.Inputs[id])}).validate(c); err != nil {
			add(false, id, "%v", err)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.Pools)) {
		if err := (AdjustPool{Pool: id, To: s.Pools[id]}).validate(c); err != nil {
			add(false, id, "%v", err)
		}
	}
	if top := rs.Advancement.MaxLevel; s.Level > top {
		add(true, rules.LevelID, "The level stays %d, above the highest, %d", s.Level, top)
	}
	return found
}
