package character

import (
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

const (
	// usuallyBought is how many of a catalogue's entries share a budget if the picks suggest none.
	usuallyBought = 8
	maxPurchases  = 400 // that are tried for one budget
)

// withBudgetsSpent returns the plan's features, and buys some of each kind that has a budget and is left open.
func withBudgetsSpent(rs *rules.Ruleset, plan Plan) []rules.Feature {
	for _, kind := range rs.Kinds {
		if kind.Budget == nil || ofKind(plan.Features, kind.ID) != nil {
			continue
		}
		if d, err := NewDraft(rs, plan); err == nil { // making the character reports it
			plan.Features = slices.Concat(plan.Features, d.spendBudget(kind))
		}
	}
	return plan.Features
}

// spendBudget shares the points evenly, in ever smaller steps.
func (d *Draft) spendBudget(kind *rules.FeatureKind) (bought []rules.Feature) {
	tries, points := 0, int64(0)
	// allows also counts the try, and notes the points that the budget has.
	allows := func(features []rules.Feature) bool {
		facts := d.facts()
		facts.Features, tries = append(facts.Features, features...), tries+1
		s, err := d.rules.EvaluateLazily(facts)
		if err != nil || tries > maxPurchases || slices.ContainsFunc(features, func(f rules.Feature) bool { return s.Allows(kind.Listed(f.Name)) != nil }) {
			return false
		}
		spending, err := s.Spending(kind)
		points = spending.Points.Int64()
		return err == nil
	}
	names := d.Suggested(kind)
	if names == nil {
		for _, t := range kind.Catalogue[:min(len(kind.Catalogue), usuallyBought)] {
			names = append(names, t.Name)
		}
	}
	for _, name := range names {
		f, err := d.rules.ValidateFeature(rules.Feature{Kind: kind.ID, Name: name})
		isNew := !slices.ContainsFunc(bought, func(had rules.Feature) bool { return had.Name == f.Name })
		if more := append(slices.Clip(bought), f); err == nil && isNew && len(bought) != kind.Picks && allows(more) {
			bought = more
		}
	}
	for step := max(points/int64(4*len(bought)+1), 1); step > 0; {
		raised := false
		for i, f := range bought {
			field := kind.Budget.Buys(kind.Listed(f.Name))
			if field == nil {
				continue
			}
			had := d.rules.Hold(&f).Field(field)
			text, _, err := field.Adjusted(had, dice.Int(step), false)
			more := slices.Clone(bought)
			more[i] = f.With(field.ID, text)
			if err == nil && text != had && allows(more) {
				bought, raised = more, true
			}
		}
		if !raised {
			step /= 2
		}
	}
	return bought
}

// overspent says which kind's budget does not allow the features, or returns nil.
func (d *Draft) overspent() error {
	for _, kind := range d.rules.Kinds {
		if kind.Budget == nil || named(ofKind(d.Plan.Features, kind.ID)) == nil {
			continue
		}
		s, err := d.Sheet()
		if err == nil {
			_, err = s.Spending(kind)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
