package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
)

// Held is a feature with its place in the rules.
type Held struct {
	*Feature
	Of       *FeatureKind
	Template *Template // nil if the catalogue does not list it
	// From names the feature that grants it. Automatic is set if it is there only while its condition holds.
	From      string
	Automatic bool

	chosen bool // it is a pick, or comes with one
}

// Hold looks a feature up in the rules.
func (rs *Ruleset) Hold(f *Feature) Held {
	kind := rs.KindOf(f)
	return Held{Feature: f, Of: kind, Template: kind.Listed(f.Name)}
}

// IsOwn reports whether the character can change and remove it.
func (h Held) IsOwn() bool { return h.From == "" && !h.Automatic && !h.chosen }

// Field returns a field's text: the feature's own, the catalogue's or the default.
func (h Held) Field(f *Field) string {
	if text := h.Fields[f.ID]; text != "" || h.Template == nil {
		return cmp.Or(text, f.Default)
	}
	return cmp.Or(h.Template.feature.Fields[f.ID], f.Default)
}

// Number returns what a numeric field stands for.
func (h Held) Number(f *Field) dice.Number { return f.number(h.Field(f)) }

// Size returns the most that uses or a track can hold.
func (h Held) Size(f *Field) dice.Number {
	_, full, _ := parseUses(h.Field(f)) // it is 0 for any other text
	return dice.Int(full)
}

// Counted returns the field that goes up and down in play: its quantity, or else its uses or its countdown if it has them. It may be nil.
func (h Held) Counted() *Field {
	i := slices.IndexFunc(h.Of.Fields, func(f *Field) bool { return (f.Type == UsesField || f.CountsDown != "") && h.Field(f) != "" })
	if quantity := h.Of.Quantity(); quantity != nil || i < 0 {
		return quantity
	}
	return h.Of.Fields[i]
}

// quantity is 1 for a kind that has none.
func (h Held) quantity() dice.Number {
	if field := h.Of.Quantity(); field != nil {
		return field.number(h.Field(field))
	}
	return dice.Int(1)
}

// mayCount reports whether it counts, but for the condition of one that is automatic.
func (h Held) mayCount() bool { return !h.Off && h.quantity().Sign() > 0 }

// gather lists what the character has: picks, own features, what those grant, and what may come by itself.
func (s *Sheet) gather() {
	rs := s.rs
	s.held = make([]Held, 0, len(rs.Choices)+len(s.facts.Features)+len(rs.automatic)+4)
	for _, choice := range rs.Choices {
		if pick := choice.Picked(s.facts.Choices); !s.facts.StatBlock {
			s.held = append(s.held, Held{Feature: &pick.feature, Of: choice, Template: pick, chosen: true})
		}
	}
	for i := range s.facts.Features {
		s.held = append(s.held, rs.Hold(&s.facts.Features[i]))
	}
	lacks := func(t *Template) bool {
		return !slices.ContainsFunc(s.held, func(h Held) bool { return h.Template == t && (!h.Off || !t.IsAutomatic()) })
	}
	for i := 0; i < len(s.held); i++ {
		if giver := s.held[i]; giver.Template != nil && giver.Template.grants != nil && giver.mayCount() {
			for _, t := range giver.Template.grants {
				if lacks(t) {
					s.held = append(s.held, Held{Feature: &t.feature, Of: t.kind, Template: t, From: giver.Name, chosen: giver.chosen})
				}
			}
		}
	}
	for _, t := range rs.automatic {
		if lacks(t) {
			s.held = append(s.held, Held{Feature: &t.feature, Of: t.kind, Template: t, Automatic: true})
		}
	}
}

// counts reports whether a feature does anything now.
func (s *Sheet) counts(h *Held) (bool, error) {
	if !h.Automatic {
		return h.mayCount(), nil
	}
	holds, err := h.Template.when.Eval(s.scope)
	return !holds.IsZero(), err
}

// isPresent reports whether a feature is on the sheet, even if it is switched off.
func (s *Sheet) isPresent(h *Held) bool {
	counts, _ := s.counts(h) // Evaluate has computed it once
	return counts || !h.Automatic
}

// Features returns what the character has of a kind, with those that are off. Those that come by themselves are last.
func (s *Sheet) Features(kind string) (found []Held) {
	for i, h := range s.held {
		if h.Kind == kind && h.Of.Default == "" && s.isPresent(&s.held[i]) {
			found = append(found, h)
		}
	}
	return found
}

// Kinds returns the kinds that the rules allow, and then any others that the character has from earlier rules.
func (s *Sheet) Kinds() []*FeatureKind {
	kinds := slices.DeleteFunc(slices.Clone(s.rs.Kinds), (*FeatureKind).IsEmpty)
	for _, h := range s.held {
		if h.Of.Default == "" && !slices.ContainsFunc(kinds, func(k *FeatureKind) bool { return k.ID == h.Kind }) {
			kinds = append(kinds, h.Of)
		}
	}
	return kinds
}

// Feature finds one of the character's features, or names the nearest.
func (s *Sheet) Feature(kind, name string) (Held, error) {
	name = strings.TrimSpace(name)
	noun, listed, all := kind, (*Template)(nil), s.Features(kind)
	if k := s.rs.kinds[kind]; k != nil {
		noun, listed = strings.ToLower(k.Name), k.Listed(name)
	}
	i := slices.IndexFunc(all, func(h Held) bool { return strings.EqualFold(h.Name, name) })
	if i < 0 && listed != nil {
		i = slices.IndexFunc(all, func(h Held) bool { return h.Template == listed })
	}
	if i >= 0 {
		return all[i], nil
	}
	var names []string
	for _, h := range all {
		names = append(names, h.Name)
	}
	return Held{}, suggest.WithHint(fmt.Errorf("this character has no %s %q", noun, name), name, names)
}

// withOwnFields fills in the names by which a feature's rules speak of its fields, such as armour.bonus.
func (s *Sheet) withOwnFields(h *Held, expr *dice.Expr) (*dice.Expr, error) {
	if expr.Names() == nil {
		return expr, nil
	}
	return expr.Bind(func(name string) (*dice.Expr, error) {
		if _, value := h.Of.own(name); value != nil { // effects on what it rests on may not have joined yet
			return s.bindFeature(h, value.formulaFor(h.Template).Expr)
		}
		if kind, id, _ := strings.Cut(name, "."); kind == h.Kind {
			return h.member(s, id)
		}
		return nil, nil
	})
}

// State returns the word that the rules have for a feature as it is now, such as "severe", or "".
func (s *Sheet) State(h Held) string {
	for _, state := range h.Of.states {
		if state.Expr == nil {
			return state.id
		}
		if condition, err := s.withOwnFields(&h, state.Expr); err == nil && !s.at(condition.Root()).IsZero() {
			return state.id
		}
	}
	return ""
}

// Allows says why the character, as they are without it, cannot take an entry of a catalogue, or returns nil.
func (s *Sheet) Allows(t *Template) error {
	if t == nil || t.requires == nil || s.facts.StatBlock {
		return nil
	}
	without, err := s.without(t)
	if err != nil {
		return err
	}
	for _, r := range t.requires {
		if holds, err := r.Eval(without.scope); err != nil || holds.IsZero() {
			return cmp.Or(err, fmt.Errorf("%s needs %s", t.Name, r.words()))
		}
	}
	return nil
}

func (s *Sheet) without(t *Template) (*Sheet, error) {
	without := s.rs.newSheet(s.facts)
	without.held = slices.DeleteFunc(slices.Clone(s.held), func(h Held) bool { return h.Template == t })
	return without, without.joinChanges()
}

// Detail says what a feature's fields and changes are: "1d8, ranged", "Strength +2 (morale)".
func (rs *Ruleset) Detail(h Held) string {
	var parts []string
	for i, field := range h.Of.Fields {
		text := h.Field(field)
		if isUsual := text == field.Default && (i > 0 || field.Stacks) && !h.Of.Stays && !field.Fills; !isUsual {
			parts = append(parts, field.Shown(text, i == 0 && h.Of.Values == nil))
		}
	}
	if h.Template != nil {
		parts = append(parts, rs.describeChanges(&h.Template.feature))
	}
	if h.Template == nil || h.Feature != &h.Template.feature {
		parts = append(parts, rs.describeChanges(h.Feature))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}
