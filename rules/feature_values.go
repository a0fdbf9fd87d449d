package rules

import (
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// FeatureValue is a number that is computed for each feature of a kind, such as a skill's base and its total.
type FeatureValue struct {
	Info
	Signed, Hidden bool

	formula formula
}

func (k *FeatureKind) value(id string) *FeatureValue {
	if i := slices.IndexFunc(k.Values, func(v *FeatureValue) bool { return v.ID == id }); i >= 0 {
		return k.Values[i]
	}
	return nil
}

// own returns the field or the value that a name means in the kind's own rules. Both are nil for any other name.
func (k *FeatureKind) own(name string) (*Field, *FeatureValue) {
	if id, ours := strings.CutPrefix(name, k.ID+"."); ours {
		return k.field(id), k.value(id)
	}
	return nil, nil
}

// formulaFor returns the value's formula for an entry of the catalogue, which may be nil.
func (v *FeatureValue) formulaFor(t *Template) formula {
	if t != nil && t.values[v.ID].Expr != nil {
		return t.values[v.ID]
	}
	return v.formula
}

// bindFeature fills in a feature's own fields and values, and leaves the character's values as names.
func (s *Sheet) bindFeature(h *Held, expr *dice.Expr) (*dice.Expr, error) {
	return expr.Bind(func(name string) (*dice.Expr, error) {
		switch field, value := h.Of.own(name); {
		case value != nil:
			return value.formulaFor(h.Template).Expr, nil
		case field != nil && field.Type == ChoiceField:
			if selection, err := field.Selection(h.Field(field)); err == nil && selection.value.Expr != nil {
				return selection.value.Expr, nil
			}
		}
		if id, ours := strings.CutPrefix(name, h.Kind+"."); ours {
			return h.member(s, id)
		}
		return nil, nil
	})
}

// computeFor computes a formula of a feature's own rules.
func (s *Sheet) computeFor(h *Held, f formula) (dice.Number, error) {
	expr, err := s.bindFeature(h, f.Expr)
	if err != nil {
		return dice.Number{}, err
	}
	return expr.Eval(s.scope)
}

// ValuesText writes a feature's values for a sheet: "45, base 25". One that cannot be computed is a question mark.
func (s *Sheet) ValuesText(h Held) string {
	var parts []string
	for _, v := range slices.Backward(h.Of.Values) {
		if v.Hidden {
			continue
		}
		text := "?"
		if n, err := s.computeFor(&h, v.formulaFor(h.Template)); err == nil {
			text = (&Value{Signed: v.Signed}).Format(n)
		}
		if parts != nil {
			text = strings.ToLower(v.Name) + " " + text
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, ", ")
}

// referredValue returns what a reference to a value of features stands for, over the character's values.
func (s *Sheet) referredValue(ref reference) (*dice.Expr, error) {
	var sum dice.Node
	add := func(h *Held, quantity dice.Number) error {
		expr, err := s.bindFeature(h, ref.value.formulaFor(h.Template).Expr)
		if err != nil {
			return err
		}
		if share := (&dice.Binary{Op: dice.Multiply, X: &dice.Const{Value: quantity}, Y: expr.Root()}); sum == nil {
			sum = share
		} else {
			sum = &dice.Binary{Op: dice.Add, X: sum, Y: share}
		}
		return nil
	}
	err := s.eachContribution(ref, add)
	if t := ref.template; err == nil && sum == nil && t != nil && ref.kind.Improvised { // anyone can try it
		err = add(&Held{Feature: &t.feature, Of: ref.kind, Template: t}, dice.Int(1))
	}
	if sum == nil {
		return zero, err
	}
	return dice.FromNode(sum), err
}

// addDependencies adds the character's values that a feature's value may be computed from.
func (k *FeatureKind) addDependencies(names []string, v *FeatureValue, t *Template) []string {
	for _, name := range v.formulaFor(t).Names() {
		switch field, earlier := k.own(name); {
		case earlier != nil && slices.Index(k.Values, earlier) < slices.Index(k.Values, v):
			names = k.addDependencies(names, earlier, t)
		case field != nil:
			for _, selection := range field.Selections {
				if selection.value.Expr != nil {
					names = append(names, selection.value.Names()...)
				}
			}
		case earlier == nil:
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
