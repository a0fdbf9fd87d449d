package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
)

const (
	maxAmountLength = 200 // characters
	maxAmounts      = 50  // in one effect
	maxChanges      = 500 // by all the effects that are on
)

// CanBeAffected reports whether an effect can change v.
func (v *Value) CanBeAffected() bool {
	return !slices.Contains([]Kind{KindLevel, KindOption, KindPool, KindPoints}, v.Kind)
}

func (rs *Ruleset) validateAmounts(amounts map[string]string) (map[string]string, error) {
	if len(amounts) == 0 {
		return nil, nil
	}
	byID := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		v, _, err := rs.parseAmount(name, amounts[name])
		if err != nil {
			return nil, err
		}
		if _, repeated := byID[v.ID]; repeated {
			return nil, fmt.Errorf("%s is named twice", v.Name)
		}
		byID[v.ID] = strings.TrimSpace(amounts[name])
	}
	return byID, nil
}

func (rs *Ruleset) affectable(name string) (*Value, error) {
	v, err := rs.Value(name)
	switch {
	case err != nil:
		return nil, err
	case v.Kind == KindPool:
		return nil, fmt.Errorf("%s is a pool: spend or restore it, or put the effect on its size, %v", v.Name, v.Formula())
	case !v.CanBeAffected():
		return nil, fmt.Errorf("an effect cannot change %s, only attributes, maximums and derived values", v.ID)
	}
	return v, nil
}

func (rs *Ruleset) parseAmount(target, text string) (*Value, *dice.Expr, error) {
	v, err := rs.affectable(target)
	if err != nil {
		return nil, nil, err
	}
	amount, err := rs.Parse(text)
	err = cmp.Or(err, plaintext.Validate("it", text, maxAmountLength, false))
	if err == nil && amount.HasDice() {
		err = errors.New("it cannot roll dice; roll first and give the result")
	}
	if err == nil {
		amount = amount.Rename(func(name string) string {
			if err == nil {
				name, err = rs.numberName(name)
			}
			return name
		})
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the amount %q for %s: %w", text, v.Name, err)
	}
	return v, amount, nil
}

// change is what one feature does to one value.
type change struct {
	held    *Held
	effect  *Feature // the held feature, or its entry in the catalogue
	sets    bool
	formula *dice.Expr
	amount  dice.Number
	beaten  *Feature // the stronger one that counts in its place
}

// errCycle is wrapped by the error for features that make a value depend on itself.
var errCycle = errors.New("with this effect")

// joinChanges adds what the features do to the graph, in order of name, so that the order of adding never matters.
func (s *Sheet) joinChanges() error {
	needs, count := map[string][]string{}, 0
	for i := range s.held {
		h := &s.held[i]
		if (h.Add == nil && h.Set == nil && (h.Template == nil || h.Template.changes == nil)) || !h.mayCount() {
			continue
		}
		err := s.eachChange(h, func(id string, c change) {
			if h.Template == nil || c.effect != &h.Template.feature { // the limits on a ruleset bound the rest
				count++
			}
			if s.changes == nil {
				s.changes = map[int][]change{}
			}
			s.changes[s.rs.values[id].index] = append(s.changes[s.rs.values[id].index], c)
			names := c.formula.Names()
			if h.Automatic {
				names = append(names, h.Template.when.Names()...)
			}
			if names != nil {
				needs[id] = append(needs[id], names...)
			}
		})
		if err != nil {
			return fmt.Errorf("the %s %s: %w", strings.ToLower(h.Of.Name), h.Name, err)
		}
		if count > maxChanges {
			return fmt.Errorf("the effects that are on can make at most %d changes in all", maxChanges)
		}
	}
	for _, changes := range s.changes {
		slices.SortStableFunc(changes, func(a, b change) int {
			return cmp.Or(cmp.Compare(a.held.Name, b.held.Name), cmp.Compare(a.held.Kind, b.held.Kind))
		})
	}
	if len(needs) == 0 {
		return nil
	}
	var err error
	findCycles(slices.Sorted(maps.Keys(needs)), func(id string) []string { return slices.Concat(s.rs.needs(id), needs[id]) }, func(cycle []string) {
		err = cmp.Or(err, fmt.Errorf("%w %s", errCycle, describeCycle(cycle)))
	})
	return err
}

// eachChange visits what the catalogue has a feature do, and then what it does by itself.
func (s *Sheet) eachChange(h *Held, visit func(value string, c change)) error {
	if t := h.Template; t != nil {
		for _, c := range t.changes {
			amount, err := s.withOwnFields(h, c.Expr)
			if err != nil {
				return err
			}
			visit(c.value, change{held: h, effect: &t.feature, sets: c.sets, formula: amount})
		}
		if h.Feature == &t.feature {
			return nil
		}
	}
	for i, amounts := range []map[string]string{h.Set, h.Add} {
		for target, text := range amounts {
			v, amount, err := s.rs.parseAmount(target, text)
			if err != nil {
				return err
			}
			visit(v.ID, change{held: h, effect: h.Feature, sets: i == 0, formula: amount})
		}
	}
	return nil
}

// changesTo returns the changes that count now, with their amounts.
func (s *Sheet) changesTo(v *Value) (changes []change, err error) {
	for _, c := range s.changes[v.index] {
		counts, err := s.counts(c.held)
		if counts && err == nil {
			c.amount, err = c.formula.Eval(s.scope)
			changes = append(changes, c)
		}
		if err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// working is how one value comes about.
type working struct {
	base, value dice.Number
	changes     []change
	rounded     bool
	capped      bool
	maximum     dice.Number
}

// work applies the base, the highest set, the additions, and then the limit, once. An attribute's loss comes after it.
func (s *Sheet) work(v *Value) (w working, err error) {
	if w.base, err = s.base(v); err != nil {
		return w, err
	}
	w.value = w.base
	w.changes, err = s.changesTo(v)
	if w.changes == nil {
		return w, err
	}
	limited := v.limit.Expr != nil && !s.facts.StatBlock
	if limited {
		if w.maximum, err = v.limit.Eval(s.scope); err != nil {
			return w, err
		}
	}
	exceeding := slices.DeleteFunc(slices.Clone(w.changes), func(c change) bool { return !c.effect.ExceedMax })
	if w.value, err = stack(w.base, w.changes); err != nil {
		return w, err
	}
	if limited {
		limit, err := stack(w.base, exceeding)
		if err != nil {
			return w, err
		}
		limit = higher(limit, w.maximum)
		if w.value.Cmp(limit) > 0 {
			w.value, w.capped = limit, true
		}
	}
	if v.Kind == KindAttribute && !w.value.IsWhole() {
		w.value, w.rounded = w.value.Floor(), true
	}
	return w, nil
}

// stack applies changes to base, and marks those that a stronger one beats.
func stack(base dice.Number, changes []change) (total dice.Number, err error) {
	type stackingGroup struct {
		sets bool
		kind string
		sign int
	}
	strongest := map[stackingGroup]*change{}
	groupOf := func(c *change) (stackingGroup, bool) {
		if c.sets {
			return stackingGroup{sets: true, sign: 1}, true
		}
		return stackingGroup{kind: c.effect.Stacking, sign: c.amount.Sign()}, c.effect.Stacking != ""
	}
	for i := range changes {
		c := &changes[i]
		if r, competes := groupOf(c); competes && (strongest[r] == nil || c.amount.Cmp(strongest[r].amount)*r.sign > 0) {
			strongest[r] = c
		}
	}
	total = base
	if set := strongest[stackingGroup{sets: true, sign: 1}]; set != nil {
		total = set.amount
	}
	for i := range changes {
		c := &changes[i]
		if r, competes := groupOf(c); competes && strongest[r] != c {
			c.beaten = strongest[r].effect
		} else if !c.sets && err == nil {
			total, err = total.Add(c.amount)
		}
	}
	return total, err
}

// describeChanges says what a feature does to values: "Strength +2 (morale)".
func (rs *Ruleset) describeChanges(e *Feature) string {
	if len(e.Add)+len(e.Set) == 0 {
		return ""
	}
	var parts, remarks []string
	for i, amounts := range []map[string]string{e.Set, e.Add} {
		for _, id := range slices.Sorted(maps.Keys(amounts)) {
			name, amount := id, amounts[id]
			if v := rs.values[id]; v != nil {
				name = v.Name
			}
			if n, err := dice.ParseNumber(amount); i == 0 {
				amount = "set to " + amount
			} else if err == nil {
				amount = n.Signed()
			} else {
				amount = "+ (" + amount + ")"
			}
			parts = append(parts, name+" "+amount)
		}
	}
	if e.Stacking != "" {
		remarks = append(remarks, e.Stacking)
	}
	if e.ExceedMax {
		remarks = append(remarks, "may pass the maximum")
	}
	if remarks == nil {
		return strings.Join(parts, ", ")
	}
	return strings.Join(parts, ", ") + " (" + strings.Join(remarks, "; ") + ")"
}

// Affected reports whether an effect that is on applies to v, and whether v is then held to its limit.
func (s *Sheet) Affected(v *Value) (affected, capped bool) {
	if s.changes[v.index] == nil {
		return false, false
	}
	w, _ := s.work(v) // Evaluate has computed it once
	return w.changes != nil, w.capped
}
