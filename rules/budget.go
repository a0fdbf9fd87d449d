package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/statline/statline/dice"
)

// Budget is the points that a new character spends on a kind of feature.
type Budget struct {
	// Field is the number that a player buys of each one, or nil.
	Field *Field

	points, cost formula
	requires     []requirement
}

// Spending is how a character's features stand to their kind's budget.
type Spending struct{ Points, Spent dice.Number }

func (s Spending) String() string { return fmt.Sprintf("%v of %v points spent", s.Spent, s.Points) }

// Spending adds up what the character's own features of a kind with a [Budget] cost.
// Its error says why a new character cannot have them.
func (s *Sheet) Spending(kind *FeatureKind) (sum Spending, err error) {
	if sum.Points, err = kind.Budget.points.Eval(s.scope); err != nil {
		return sum, err
	}
	var refused error
	for _, h := range s.Features(kind.ID) {
		if !h.IsOwn() {
			continue
		}
		cost, err := s.computeFor(&h, kind.Budget.cost)
		if err == nil {
			sum.Spent, err = sum.Spent.Add(cost)
		}
		if err != nil {
			return sum, fmt.Errorf("the cost of %s: %w", h.Name, err)
		}
		refused = cmp.Or(refused, s.allowsBought(&h))
	}
	if refused == nil && sum.Spent.Cmp(sum.Points) > 0 {
		refused = fmt.Errorf("these %s cost %v points, and the budget is %v", strings.ToLower(kind.Plural), sum.Spent, sum.Points)
	}
	return sum, refused
}

func (s *Sheet) allowsBought(h *Held) error {
	for _, field := range h.Of.Fields {
		if h.Template == nil || !field.isNumeric() {
			continue
		}
		if listed := h.Template.feature.Fields[field.ID]; listed != "" && h.Field(field) != listed {
			return fmt.Errorf("a new character's %s has the %s %s, not %s", h.Name, strings.ToLower(field.Name), listed, h.Field(field))
		}
	}
	for _, r := range h.Of.Budget.requires {
		if holds, err := s.computeFor(h, r.formula); err != nil || holds.IsZero() {
			return cmp.Or(err, fmt.Errorf("a new character's %s needs %s", h.Name, r.words()))
		}
	}
	return nil
}

// Buys returns the number that a player buys of a feature, or nil if it has one price.
func (b *Budget) Buys(t *Template) *Field {
	if b == nil || b.Field == nil || (t != nil && t.feature.Fields[b.Field.ID] != "") {
		return nil
	}
	return b.Field
}
