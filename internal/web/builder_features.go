package web

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// The builder carries what is ticked and typed for a new character's features as it is, even while the rules refuse it:
// take.KIND for each from the catalogue, buy.KIND.ENTRY for points put in one,
// own.KIND.N and own.KIND.N.FIELD for the player's own, and none.KIND.

// maxOwn is the most features of one kind that a player names at creation, if the game sets no number.
const maxOwn = 8

// names reports whether anything is typed in a place for a feature of the player's own.
func (f *fields) names(place string) bool { return f.flag(place) || len(f.prefixed(place)) > 0 }

func ownName(kind *rules.FeatureKind, place int) string {
	return fmt.Sprint("own.", kind.ID, ".", place)
}

func buyName(kind *rules.FeatureKind, t *rules.Template) string { return "buy." + kind.ID + "." + t.ID }

// ownPlaces is how many of a kind a player can name.
func ownPlaces(kind *rules.FeatureKind) int {
	switch {
	case kind.Closed:
		return 0
	case kind.Picks > 0:
		return kind.Picks
	}
	return maxOwn
}

// takenOf returns the features of a kind that a form asks for, but for those that the picks bring anyway.
func (f *fields) takenOf(kind *rules.FeatureKind, bare *rules.Sheet) (features []command.Feature, err error) {
	var skipped []command.Feature // places that stay as the rules name them, so that a later one keeps what is fixed about it
	for place := range ownPlaces(kind) {
		field, usual := ownName(kind, place), ""
		if place < len(kind.Start) {
			usual = kind.Start[place].Name
		}
		switch name := cmp.Or(f.text(field), usual); {
		case name == "" && f.names(field):
			return nil, refusal.Mistake(fmt.Errorf("give your own %s a name", strings.ToLower(kind.Name)))
		case f.names(field) && kind.Required && skipped != nil:
			return nil, refusal.Mistake(fmt.Errorf("write the %s %q too", strings.ToLower(kind.Name), skipped[0].Name))
		case f.names(field):
			features, skipped = append(append(features, skipped...), command.Feature{Kind: kind.ID, Name: name, Fields: f.prefixed(field)}), nil
		case name != "":
			skipped = append(skipped, command.Feature{Kind: kind.ID, Name: name})
		}
	}
	for _, name := range f.values["take."+kind.ID] {
		if _, lacks := bare.Feature(kind.ID, name); lacks != nil {
			features = append(features, command.Feature{Kind: kind.ID, Name: name})
		}
	}
	for _, t := range kind.Catalogue {
		if field, points := kind.Budget.Buys(t), f.text(buyName(kind, t)); field != nil && points != "" {
			features = append(features, command.Feature(t.Feature().With(field.ID, points)))
		}
	}
	if features == nil && f.flag("none."+kind.ID) {
		return []command.Feature{{Kind: kind.ID}}, nil
	}
	return features, nil
}

// withFeatures adds to a build what the form takes of each kind. It leaves out a kind that the rules refuse, and says why.
func (f *fields) withFeatures(build table.Build) (_ table.Build, problems map[string]error) {
	draft, err := f.seat.Draft(build)
	if err != nil {
		return build, nil // whoever uses the build meets that error
	}
	bare, err := draft.Sheet()
	if err != nil {
		return build, nil
	}
	problems = map[string]error{}
	for _, kind := range f.seat.Rules.Kinds {
		taken, unnamed := f.takenOf(kind, bare)
		if kind.Picks == 0 || (taken == nil && unnamed == nil) {
			continue
		}
		with := build
		with.Features = slices.Concat(build.Features, taken)
		_, err := f.seat.Draft(with)
		err = cmp.Or(unnamed, err)
		for _, feature := range command.Features(taken) {
			err = cmp.Or(err, refusal.Mistake(f.seat.Rules.ValidateTyped(feature)))
		}
		if err != nil {
			problems[kind.ID] = err
		} else {
			build = with
		}
	}
	return build, problems
}

// featureQuestion is the builder's question about one kind of feature.
type featureQuestion struct {
	Kind *rules.FeatureKind
	// Granted come with the picks. Taken is what the character would start with, of which the rules fill in Filled.
	Granted, Taken, Filled []string
	Listed                 []option
	Covered                []string // ticked, but granted by the present picks
	Bought                 []purchase
	Spending               string // how the budget stands
	Own                    []customFeature
	Problem                string
}

// purchase is an entry of the catalogue that a player can put points in. Gives is what it then comes to.
type purchase struct{ Name, Label, Gives string }

// customFeature is where a player names a feature of their own.
type customFeature struct {
	Name, Label, Usual string
	Fields             []*rules.Field
}

func (p *builderPage) layOutFeatureQuestions(s *rules.Sheet) {
	plan, _ := p.draft.Completed(false, nil) // its features are there even if the scores cannot be placed
	for _, kind := range p.Seat.Rules.Kinds {
		if kind.Picks == 0 || kind.IsEmpty() {
			continue
		}
		t := featureQuestion{Kind: kind, Own: p.ownPlacesOf(kind)}
		for _, h := range s.Features(kind.ID) {
			if h.From != "" {
				t.Granted = append(t.Granted, h.Name)
			}
		}
		for i, feature := range plan.Features {
			switch {
			case feature.Kind != kind.ID || feature.Name == "":
			case i < len(p.draft.Plan.Features):
				t.Taken = append(t.Taken, feature.Name)
			case kind.Required:
			case kind.Listed(feature.Name) != nil:
				t.Filled = append(t.Filled, kind.Listed(feature.Name).Name)
			default:
				t.Filled = append(t.Filled, feature.Name)
			}
		}
		t.Listed = slices.DeleteFunc(catalogueOptions(p.Seat.Rules, kind), func(o option) bool {
			return slices.Contains(t.Granted, o.Value) || kind.Listed(o.Value).IsAutomatic() || kind.Budget.Buys(kind.Listed(o.Value)) != nil
		})
		for _, name := range p.form["take."+kind.ID] {
			if slices.Contains(t.Granted, name) {
				t.Covered = append(t.Covered, name)
			} else if !slices.ContainsFunc(t.Listed, func(o option) bool { return o.Value == name }) {
				t.Listed = append(t.Listed, option{name, name}) // the rules have lost it, and it needs a box to untick
			}
		}
		if kind.Budget != nil {
			p.layOutBudget(&t, s)
		}
		if err := p.problems[kind.ID]; err != nil {
			t.Problem = refusal.Of(err).Message
		}
		p.FeatureQuestions = append(p.FeatureQuestions, t)
	}
}

func (p *builderPage) layOutBudget(t *featureQuestion, s *rules.Sheet) {
	spending, _ := s.Spending(t.Kind) // the page says what is wrong once the scores are placed
	t.Spending = spending.String()
	if len(p.draft.Unplaced) > 0 {
		t.Spending = fmt.Sprint(spending.Spent, " spent; the budget can rest on your scores")
	}
	for _, entry := range t.Kind.Catalogue {
		if t.Kind.Budget.Buys(entry) == nil {
			continue
		}
		h, untrained := s.Feature(t.Kind.ID, entry.Name)
		if untrained != nil {
			h = p.Seat.Rules.Hold(new(entry.Feature()))
		}
		t.Bought = append(t.Bought, purchase{buyName(t.Kind, entry), entry.Name, s.ValuesText(h)})
	}
}

// ownPlacesOf returns the places that the rules fix or that are in use, and else one more.
func (p *builderPage) ownPlacesOf(kind *rules.FeatureKind) (places []customFeature) {
	shown := max(len(kind.Start), 1)
	for place := range ownPlaces(kind) {
		if (&fields{values: p.form}).names(ownName(kind, place)) || (kind.Picks > 0 && kind.Catalogue == nil) {
			shown = max(shown, place+2)
		}
	}
	for i := range min(shown, ownPlaces(kind)) {
		place, fixed := customFeature{Name: ownName(kind, i), Label: "Your own " + strings.ToLower(kind.Name)}, map[string]string{}
		if i < len(kind.Start) {
			place.Label, place.Usual, fixed = kind.Name, kind.Start[i].Name, kind.Start[i].Fields
		}
		for _, id := range slices.Sorted(maps.Keys(fixed)) {
			if field, err := kind.Field(id); err == nil {
				place.Label += ", " + field.Shown(fixed[id], false)
			}
		}
		place.Fields = slices.DeleteFunc(slices.Clone(kind.Fields), func(field *rules.Field) bool {
			return (!field.Required && field != kind.Budget.Buys(nil)) || fixed[field.ID] != ""
		})
		if kind.Required && i < len(kind.Start) {
			place.Label, place.Usual = place.Usual, ""
		}
		places = append(places, place)
	}
	return places
}
