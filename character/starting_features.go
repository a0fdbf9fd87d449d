package character

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/rules"
)

// named returns the features that have a name, or nil.
func named(features []rules.Feature) (found []rules.Feature) {
	for _, f := range features {
		if f.Name != "" {
			found = append(found, f)
		}
	}
	return found
}

func ofKind(features []rules.Feature, kind string) (found []rules.Feature) {
	for _, f := range features {
		if f.Kind == kind {
			found = append(found, f)
		}
	}
	return found
}

// startingFeatures checks what a player takes at creation, and gives each what the rules fix about its place.
func startingFeatures(rs *rules.Ruleset, wanted []rules.Feature) ([]rules.Feature, error) {
	listed := newListing(rs, rules.Facts{Features: slices.Grow([]rules.Feature(nil), len(wanted))})
	var declined []rules.Feature
	for _, f := range wanted {
		kind, err := rs.Kind(f.Kind)
		if err != nil {
			return nil, err
		}
		f.Kind = kind.ID
		if strings.TrimSpace(f.Name) == "" {
			declined = append(declined, rules.Feature{Kind: kind.ID})
			continue
		}
		switch place := len(ofKind(listed.state.Features, kind.ID)); {
		case kind.Picks > 0 && place == kind.Picks:
			return nil, fmt.Errorf("a new character takes %d %s; more can be added later", kind.Picks, strings.ToLower(kind.Plural))
		case place < len(kind.Start):
			if f, err = inPlace(kind, f, kind.Start[place]); err != nil {
				return nil, err
			}
		}
		if f, err = rs.ValidateFeature(f); err != nil {
			return nil, err
		}
		put := SetFeature{Index: len(listed.state.Features), To: &f}
		if err := put.validateList(listed.state); err != nil {
			return nil, err
		}
		if kind.Listed(f.Name) == nil { // the catalogue's names are sound
			if err := validateText(&f); err != nil {
				return nil, err
			}
		}
		if err := listed.put(put); err != nil {
			return nil, err
		}
	}
	return append(listed.state.Features, declined...), nil
}

func inPlace(kind *rules.FeatureKind, f, fixed rules.Feature) (rules.Feature, error) {
	for _, id := range slices.Sorted(maps.Keys(fixed.Fields)) {
		if given := strings.TrimSpace(f.Fields[id]); given != "" && strings.TrimPrefix(given, "+") != fixed.Fields[id] {
			return f, fmt.Errorf("in this place a new character's %s has the %s %s, not %.20s", strings.ToLower(kind.Name), id, fixed.Fields[id], given)
		}
		f = f.With(id, fixed.Fields[id])
	}
	return f, nil
}

// Suggested returns what a new character with these picks takes of a kind if the player does not say, best first.
func (d *Draft) Suggested(kind *rules.FeatureKind) (names []string) {
	for _, choice := range d.rules.Choices {
		names = append(names, choice.Picked(d.Plan.Choices).Suggests[kind.ID]...)
	}
	return names
}

// completedFeatures fills each place that the player has left open. Of a kind with no set number it adds only if they took none.
func (d *Draft) completedFeatures() []rules.Feature {
	features := slices.Clone(d.Plan.Features)
	sheet, err := d.rules.EvaluateLazily(d.facts())
	if err != nil {
		return features // making the character reports it
	}
	for _, kind := range d.rules.Kinds {
		taken := ofKind(features, kind.ID)
		if kind.Picks == 0 || kind.Budget != nil || len(named(taken)) < len(taken) || (kind.Picks == rules.AnyNumber && len(taken) > 0) {
			continue
		}
		candidates, had := d.Suggested(kind), sheet.Features(kind.ID)
		if kind.Picks > 0 || kind.Required {
			for _, place := range kind.Start[min(len(taken), len(kind.Start)):] {
				candidates = append(candidates, place.Name)
			}
		}
		if kind.Picks > 0 {
			for _, t := range kind.Catalogue {
				candidates = append(candidates, t.Name)
			}
		}
		for _, name := range candidates {
			if len(taken) == kind.Picks {
				break
			}
			isNew := !slices.ContainsFunc(had, func(h rules.Held) bool { return strings.EqualFold(h.Name, name) }) &&
				!slices.ContainsFunc(taken, func(f rules.Feature) bool { return f.Name == name })
			if name != "" && isNew && sheet.Allows(kind.Listed(name)) == nil {
				f := rules.Feature{Kind: kind.ID, Name: name}
				features, taken = append(features, f), append(taken, f)
			}
		}
	}
	return features
}

// StartingFeatures returns all that the character would start with: what was asked for, and then what is picked if left alone.
func (d *Draft) StartingFeatures() []rules.Feature { return named(d.completedFeatures()) }

// Unqualified says which pick or feature the scores do not allow, or returns nil.
func (d *Draft) Unqualified() error {
	if d.Unrolled {
		return nil
	}
	return cmp.Or(validateRequirements(d.rules, d.Plan.Choices, named(d.Plan.Features), d.Sheet), d.overspent())
}

// Unwritten says which of the features that a player must name is still open, or returns nil.
func (d *Draft) Unwritten() error { return d.unwritten(true) }

// unwritten passes over a kind that the plan says nothing about, unless it is strict.
func (d *Draft) unwritten(strict bool) error {
	for _, kind := range d.rules.Kinds {
		taken := ofKind(d.Plan.Features, kind.ID)
		if written := len(named(taken)); kind.Required && written < len(kind.Start) && (strict || taken != nil) {
			return fmt.Errorf("write the %s %q before the character is made", strings.ToLower(kind.Name), kind.Start[written].Name)
		}
	}
	return nil
}

func validateRequirements(rs *rules.Ruleset, choices map[string]string, features []rules.Feature, evaluate func() (*rules.Sheet, error)) error {
	var taken []*rules.Template
	for _, choice := range rs.Choices {
		taken = append(taken, choice.Picked(choices))
	}
	for i := range features {
		taken = append(taken, rs.Hold(&features[i]).Template)
	}
	for _, t := range taken {
		if t == nil || !t.HasRequirements() {
			continue
		}
		sheet, err := evaluate()
		if err != nil {
			return err
		}
		if err := sheet.Allows(t); err != nil {
			return err
		}
	}
	return nil
}
