package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
)

const (
	fullMember  = "full"
	countMember = "count"
)

// reference is a name with a dot in it: hp.full, condition.prone, armour.bonus, item.torch.weight or class.fighter.
type reference struct {
	full     *Value
	kind     *FeatureKind
	template *Template // nil for every feature of the kind
	field    *Field    // it and value are nil for how many there are
	value    *FeatureValue
	state    string // if set, only the features in this state are counted, as 1 each
}

func isReference(name string) bool { return strings.Contains(name, ".") }

func (rs *Ruleset) reference(name string) (reference, error) {
	if ref, known := rs.references[name]; known {
		return ref, nil
	}
	head, member, _ := strings.Cut(name, ".")
	if v := rs.values[head]; v != nil && v.CanBeSpent() && member == fullMember {
		return reference{full: v}, nil
	}
	ref := reference{kind: rs.kinds[head]}
	if i := slices.IndexFunc(rs.Choices, func(k *FeatureKind) bool { return k.ID == head }); i >= 0 && (ref.kind == nil || rs.Choices[i].listed[member] != nil) {
		ref.kind = rs.Choices[i]
	}
	if ref.kind == nil {
		return ref, suggest.WithHint(fmt.Errorf("unknown name %q: before the dot goes a kind of feature", name), head, idsOf(slices.Concat(rs.Kinds, rs.Choices)))
	}
	if id, rest, _ := strings.Cut(member, "."); ref.kind.listed[id] != nil && ref.kind.field(id) == nil {
		ref.template, member = ref.kind.listed[id], rest
		if rest == "" {
			return ref, nil
		}
	}
	ref.field, ref.value = ref.kind.field(member), ref.kind.value(member)
	switch {
	case ref.field == nil && ref.value == nil && member != countMember && slices.Contains(ref.kind.countedStates, member):
		ref.state = member
	case ref.field == nil && ref.value == nil && member != countMember:
		known := slices.Concat(ref.kind.countedStates, idsOf(ref.kind.Fields), idsOf(ref.kind.Values), idsOf(ref.kind.Catalogue), []string{countMember})
		return ref, suggest.WithHint(fmt.Errorf("unknown name %q", name), member, known)
	case ref.field != nil && ref.field.Type == ChoiceField:
		return ref, fmt.Errorf("%s has a value only in a check that takes the %s; to use it here, give the kind a value with the formula %s.%s, and name that",
			name, strings.ToLower(ref.kind.Name), ref.kind.ID, ref.field.ID)
	case ref.field != nil && !ref.field.isNumeric():
		return ref, fmt.Errorf("%s has a value only in a check that takes the %s", name, strings.ToLower(ref.kind.Name))
	}
	return ref, nil
}

// numberName returns the usual spelling of a name that stands for a number outside any check.
func (rs *Ruleset) numberName(name string) (string, error) {
	if isReference(name) {
		_, err := rs.reference(name)
		return name, err
	}
	if rs.values[name] == nil && rs.isCheckOnlyName(name) {
		return name, fmt.Errorf("%s has a value only in a check", name)
	}
	v, err := rs.Value(name)
	if err != nil {
		return name, err
	}
	return v.ID, nil
}

func (ref reference) covers(h *Held) bool {
	return h.Of == ref.kind && (ref.template == nil || h.Template == ref.template)
}

// needs returns the names that a name is computed from at once, whatever the character has.
func (rs *Ruleset) needs(name string) (names []string) {
	if v := rs.values[name]; v != nil {
		return v.names
	}
	ref, err := rs.reference(name)
	if err != nil {
		return nil
	}
	if ref.full != nil {
		return []string{ref.full.ID}
	}
	if ref.value != nil {
		names = ref.kind.addDependencies(nil, ref.value, ref.template)
		for _, t := range ref.kind.Catalogue {
			if ref.template == nil && t.values != nil {
				names = ref.kind.addDependencies(names, ref.value, t)
			}
		}
	}
	for _, t := range rs.automatic {
		if ref.covers(&Held{Of: t.kind, Template: t}) {
			names = append(names, t.when.Names()...)
		}
	}
	return names
}

// eachContribution visits the features that count toward a reference, with what each adds to it.
func (s *Sheet) eachContribution(ref reference, visit func(h *Held, share dice.Number) error) error {
	for i := range s.held {
		h := &s.held[i]
		if !ref.covers(h) {
			continue
		}
		counts, err := s.counts(h)
		share := h.quantity()
		if ref.state != "" {
			share = boolNumber(normalizeName(s.State(*h)) == ref.state)
		} else if err == nil && ref.field != nil && !ref.field.Stacks {
			share, err = share.Mul(ref.field.number(h.Field(ref.field)))
		}
		if err == nil && counts {
			err = visit(h, share)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Sheet) referred(name string) (total dice.Number, err error) {
	ref, err := s.rs.reference(name)
	if err != nil {
		return total, err
	}
	if ref.full != nil {
		bounds, err := s.bounds(ref.full)
		return bounds.full, err
	}
	if ref.value != nil {
		expr, err := s.referredValue(ref)
		if err != nil {
			return total, err
		}
		return expr.Eval(s.scope)
	}
	err = s.eachContribution(ref, func(_ *Held, share dice.Number) (err error) {
		total, err = total.Add(share)
		return err
	})
	return total, err
}

// referenceLabel names what a reference's number comes from: "Medium armour and Shield". It is empty if nothing does.
func (s *Sheet) referenceLabel(name string) string {
	ref, _ := s.rs.reference(name) // Evaluate has computed it once
	if ref.full != nil {
		return ref.full.Name + " when full"
	}
	if ref.value != nil && ref.template != nil {
		return ref.template.Name
	}
	var names []string
	_ = s.eachContribution(ref, func(h *Held, share dice.Number) error {
		if !share.IsZero() {
			names = append(names, h.Name)
		}
		return nil
	})
	if ref.template == nil && ref.field == nil && ref.state == "" {
		return strings.ToLower(ref.kind.Plural)
	}
	return suggest.List(names, "and")
}
