package rules

import (
	"fmt"
	"strings"

	"github.com/statline/statline/dice"
)

// payer is what pays a cost: a pool, or a field of a feature.
type payer struct {
	name  string
	field *Field
}

// affords refuses costs that are more than the character has, beside what has been paid so far. It adds them to that.
func (a *Attempt) affords(costs []amount, paid map[payer]dice.Number, what string) error {
	for _, cost := range costs {
		price, err := a.number(cost.by.Expr, bindings{})
		if err != nil {
			return err
		}
		name, has, left := a.payerOf(cost)
		from := payer{name, cost.field}
		if paid[from], err = paid[from].Add(price); err != nil {
			return err
		}
		if price.Sign() > 0 && name != "" && left.Cmp(paid[from]) < 0 {
			return fmt.Errorf("%s costs %v from %s, which is %s", what, paid[from], name, has)
		}
	}
	return nil
}

// payerOf returns what pays a cost, in words and as how much it can lose. Its name is empty if that is a feature that was not given.
func (a *Attempt) payerOf(cost amount) (name, has string, left dice.Number) {
	s := a.sheet
	if cost.field == nil {
		pool := s.rs.values[s.rs.forAttribute(cost.pool, a.Request.Attribute)]
		if pool == nil {
			return "", "", left
		}
		left, _ = s.Value(pool.ID).Sub(s.Least(pool)) // as in AfterLoss
		return pool.Name, s.Standing(pool), left
	}
	found := a.features(cost.of, s)
	if found == nil && cost.of.param != "" {
		return "", "", left
	}
	if found == nil {
		return cost.of.String(), "0", left
	}
	text := found[0].Field(cost.field)
	if text == "" { // it has no limit
		return "", "", left
	}
	return found[0].Name, strings.Replace(text, "/", " of ", 1), cost.field.number(text)
}
