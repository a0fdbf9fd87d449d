package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// equip asks about each kind that a new character takes, unless the plan names some already.
func (g *guide) equip(plan character.Plan) (character.Plan, error) {
	for _, kind := range g.rs.Kinds {
		if kind.Picks == 0 || kind.IsEmpty() || slices.ContainsFunc(plan.Features, func(f rules.Feature) bool { return f.Kind == kind.ID }) {
			continue
		}
		taken, err := g.features(plan, kind)
		if err != nil {
			return plan, err
		}
		g.say("%s: %s", kind.Plural, namesOf(taken))
		plan.Features = slices.Concat(plan.Features, taken, []rules.Feature{{Kind: kind.ID}}) // and no others
	}
	return plan, nil
}

func namesOf(features []rules.Feature) string {
	var names []string
	for _, f := range features {
		names = append(names, f.Name)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// features first offers what would be picked if the player did not say.
func (g *guide) features(plan character.Plan, kind *rules.FeatureKind) ([]rules.Feature, error) {
	if kind.Required {
		return g.ownFeatures(plan, kind)
	}
	draft, err := character.NewDraft(g.rs, plan)
	if err != nil {
		return nil, err
	}
	whole, err := draft.Completed(false, dice.Seeded(0)) // which rolls nothing
	if err != nil {
		return nil, err
	}
	usual := slices.DeleteFunc(whole.Features, func(f rules.Feature) bool { return f.Kind != kind.ID })
	answers := []string{"None", "Choose my own"}
	if len(usual) > 0 {
		answers = []string{"Take " + namesOf(usual), "Choose my own", "None"}
	}
	i, err := g.ask.choose(kind.Plural+"?", plaintext.Join("\n", kind.About, granted(draft, kind)), answers, 0)
	switch {
	case err != nil || i == 2:
		return nil, err
	case i == 0:
		return usual, nil
	}
	return g.ownFeatures(plan, kind)
}

// granted says what the character has of a kind already.
func granted(draft *character.Draft, kind *rules.FeatureKind) string {
	s, err := draft.Sheet()
	if err != nil || s.Features(kind.ID) == nil {
		return ""
	}
	var had []rules.Feature
	for _, h := range s.Features(kind.ID) {
		had = append(had, *h.Feature)
	}
	return "You have " + namesOf(had) + "."
}

// ownFeatures asks for one at a time. Any answer can be taken back.
func (g *guide) ownFeatures(plan character.Plan, kind *rules.FeatureKind) (taken []rules.Feature, err error) {
	const done, other, back = "Done", "One of my own…", "← Take back the last one"
	for len(taken) != kind.Picks {
		allows := func(f rules.Feature) error { return g.allows(plan, taken, f) }
		if kind.Required && len(taken) < len(kind.Start) {
			f := rules.Feature{Kind: kind.ID}
			f.Name, err = g.ask.input(kind.Start[len(taken)].Name+"?", "", func(name string) error {
				return cmp.Or(character.ValidateName("it", name), allows(rules.Feature{Kind: kind.ID, Name: name}))
			})
			if err != nil {
				return nil, err
			}
			taken = append(taken, f)
			continue
		}
		open, answers := g.openEntries(kind, allows)
		if !kind.Closed {
			answers = append(answers, other)
		}
		answers = append(answers, done)
		if len(taken) > 0 {
			answers = append(answers, back)
		}
		title := kind.Name + "?"
		if kind.Picks > 0 {
			title = fmt.Sprintf("%s %d of %d?", kind.Name, len(taken)+1, kind.Picks)
		}
		i, err := g.ask.choose(title, plaintext.Join("\n", "So far: "+namesOf(taken), g.pointsLeft(plan, taken, kind)), answers, 0)
		switch {
		case err != nil:
			return nil, err
		case i < len(open):
			f, err := g.buy(kind, open[i].Feature(), allows)
			if err != nil {
				return nil, err
			}
			taken = append(taken, f)
		case answers[i] == done:
			return taken, nil
		case answers[i] == back:
			taken = taken[:len(taken)-1]
		default:
			f, err := g.writeFeature(kind, len(taken), allows)
			if err != nil {
				return nil, err
			}
			if f.Name != "" {
				taken = append(taken, f)
			}
		}
	}
	return taken, nil
}

// allows says why a feature cannot be taken after some others, or returns nil.
func (g *guide) allows(plan character.Plan, taken []rules.Feature, f rules.Feature) error {
	plan.Features = slices.Concat(plan.Features, taken)
	draft, err := character.NewDraft(g.rs, plan)
	if err != nil {
		return err
	}
	s, err := draft.Sheet()
	if err != nil {
		return err
	}
	if had, err := s.Feature(f.Kind, f.Name); err == nil {
		return fmt.Errorf("you have %s already", had.Name)
	}
	plan.Features = append(plan.Features, f)
	if draft, err = character.NewDraft(g.rs, plan); err != nil {
		return err
	}
	return cmp.Or(g.rs.ValidateTyped(f), draft.Unqualified())
}

func (g *guide) openEntries(kind *rules.FeatureKind, allows func(rules.Feature) error) (open []*rules.Template, lines []string) {
	var rows [][2]string
	for _, t := range kind.Catalogue {
		if f := t.Feature(); allows(f) == nil {
			open, rows = append(open, t), append(rows, [2]string{t.Name, plaintext.Join(". ", g.rs.Detail(g.rs.Hold(&f)), t.About)})
		}
	}
	return open, g.menuLines(rows)
}

// writeFeature asks for a name and the fields that it needs. An empty answer gives a feature with no name.
func (g *guide) writeFeature(kind *rules.FeatureKind, place int, allows func(rules.Feature) error) (f rules.Feature, err error) {
	f.Kind = kind.ID
	title := "Its name?"
	if place < len(kind.Start) {
		title = plaintext.Join(" · ", title, g.rs.Detail(rules.Held{Feature: &kind.Start[place], Of: kind}))
	}
	f.Name, err = g.ask.input(title+" (leave it empty to go back)", "", nil)
	if f.Name == "" || err != nil {
		return rules.Feature{}, err
	}
	for _, field := range kind.Fields {
		if field.Required && g.rs.Hold(&f).Field(field) == "" {
			text, err := g.ask.input(field.Name+"?", "", nil)
			if err != nil {
				return f, err
			}
			f = f.With(field.ID, text)
		}
	}
	if err := allows(f); err != nil {
		g.say("%v", err)
		return rules.Feature{}, nil
	}
	return g.buy(kind, f, allows)
}

// buy asks how much of a feature the player pays for, if its kind has a budget.
func (g *guide) buy(kind *rules.FeatureKind, f rules.Feature, allows func(rules.Feature) error) (rules.Feature, error) {
	field := kind.Budget.Buys(kind.Listed(f.Name))
	if field == nil || f.Fields[field.ID] != "" {
		return f, nil
	}
	text, err := g.ask.input(f.Name+": "+strings.ToLower(field.Name)+"?", "", func(text string) error { return allows(f.With(field.ID, text)) })
	return f.With(field.ID, text), err
}

// pointsLeft says what is left of a kind's budget, if it has one.
func (g *guide) pointsLeft(plan character.Plan, taken []rules.Feature, kind *rules.FeatureKind) string {
	plan.Features = slices.Concat(plan.Features, taken)
	draft, err := character.NewDraft(g.rs, plan)
	if err != nil || kind.Budget == nil {
		return ""
	}
	s, err := draft.Sheet()
	if err != nil {
		return ""
	}
	spending, _ := s.Spending(kind) // each was allowed as it was taken
	return spending.String()
}
