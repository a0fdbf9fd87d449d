package character

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// MaxFeatures is the most features of one kind that a character can have.
const MaxFeatures = 100

// validateText refuses a feature that no rules could have given.
func validateText(f *rules.Feature) error {
	err := cmp.Or(ValidateName("the name", f.Name), ValidateName("a feature's kind", f.Kind))
	for id, text := range f.Fields {
		err = cmp.Or(err, ValidateName("a field", id), plaintext.Validate("a field", text, rules.MaxTextLength, false))
	}
	return err
}

// position returns a feature's index, or -1.
func (s *State) position(kind, name string) int {
	return slices.IndexFunc(s.Features, func(f rules.Feature) bool { return f.Kind == kind && strings.EqualFold(f.Name, name) })
}

// putChange returns the change that adds a feature, in place of any with its name.
func (s *State) putChange(f rules.Feature) SetFeature {
	if i := s.position(f.Kind, f.Name); i >= 0 {
		return SetFeature{i, new(s.Features[i]), &f}
	}
	return SetFeature{Index: len(s.Features), To: &f}
}

func (s *State) removeChange(i int) SetFeature { return SetFeature{Index: i, From: new(s.Features[i])} }

func (s *State) switchChange(i int, on bool) SetFeature {
	switched := s.Features[i]
	switched.Off = !on
	return SetFeature{i, new(s.Features[i]), &switched}
}

// SetFeature puts a feature on a character, changes it, or removes it. From is nil for one that is new, and To for one that goes.
type SetFeature struct {
	Index    int // in State.Features
	From, To *rules.Feature
}

// Feature returns the feature as the change leaves it, or as it was if it goes.
func (f SetFeature) Feature() *rules.Feature { return cmp.Or(f.To, f.From) }

// switches reports whether all that changes is whether the feature is on.
func (f SetFeature) switches() bool {
	if f.From == nil || f.To == nil || f.From.Off == f.To.Off {
		return false
	}
	switched := *f.From
	switched.Off = f.To.Off
	return switched.Equal(f.To)
}

func (f SetFeature) validate(c *Character) error {
	if f.To == nil || (f.switches() && f.To.Off) { // what earlier rules gave can always be put aside
		return nil
	}
	if err := cmp.Or(validateText(f.To), f.validateList(c.state)); err != nil {
		return err
	}
	valid, err := c.rules.ValidateFeature(*f.To)
	if err != nil {
		return err
	}
	if valid.Kind != f.To.Kind || !maps.Equal(valid.Fields, f.To.Fields) {
		return fmt.Errorf("%s is not written as the rules write it", f.To.Name)
	}
	if t := c.rules.Hold(f.To).Template; f.From == nil && t != nil && t.HasRequirements() && !c.state.StatBlock {
		if err := c.evaluate(); err != nil {
			return err
		}
		return c.sheet.Allows(t)
	}
	return nil
}

func (f SetFeature) validateList(s *State) error {
	switch i := s.position(f.To.Kind, f.To.Name); {
	case i >= 0 && (f.From == nil || i != f.Index):
		return errors.New("there is already one named " + s.Features[i].Name)
	case f.From != nil && f.From.Kind != f.To.Kind:
		return errors.New("a feature cannot change its kind")
	case f.From == nil && len(s.Features) >= MaxFeatures && len(ofKind(s.Features, f.To.Kind)) >= MaxFeatures:
		return fmt.Errorf("a character can have at most %d %ss", MaxFeatures, f.To.Kind)
	}
	return nil
}

func (f SetFeature) apply(c *Character) error {
	s, end := c.state, f.Index
	if f.From != nil {
		end++
	}
	if f.Index < 0 || f.Index > len(s.Features) || end > len(s.Features) || (f.From != nil && !f.From.Equal(&s.Features[f.Index])) {
		return errOutOfStep
	}
	if f.To == nil {
		s.Features = slices.Delete(s.Features, f.Index, end)
	} else {
		s.Features = slices.Replace(s.Features, f.Index, end, *f.To)
	}
	return nil
}

func (f SetFeature) inverse() Change { return SetFeature{f.Index, f.To, f.From} }

func (f SetFeature) kind() Kind {
	switch kind := Kind(f.Feature().Kind); {
	case f.To == nil:
		return kind + "-remove"
	case f.switches() && f.To.Off:
		return kind + "-off"
	case f.switches():
		return kind + "-on"
	default:
		return kind
	}
}

// noun returns what the rules call a feature's kind, inside a sentence.
func noun(rs *rules.Ruleset, f *rules.Feature) string { return strings.ToLower(rs.KindOf(f).Name) }

func (f SetFeature) describe(rs *rules.Ruleset) string {
	what := "the " + noun(rs, f.Feature()) + " " + f.Feature().Name
	switch {
	case f.To == nil:
		return "Removed " + what
	case f.switches() && f.To.Off:
		return "Switched off " + what
	case f.switches():
		return "Switched on " + what
	}
	detail := rs.Detail(rs.Hold(f.To))
	switch {
	case f.From != nil && f.From.Name != f.To.Name:
		what = "Renamed the " + noun(rs, f.To) + " " + f.From.Name + " to " + f.To.Name
	case f.From != nil && detail != rs.Detail(rs.Hold(f.From)):
		return f.To.Name + " now " + cmp.Or(detail, "1")
	default:
		what = "Added " + what
	}
	if detail == "" {
		return what
	}
	return what + ": " + detail
}
