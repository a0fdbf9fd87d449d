package character

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// Corrections returns what an import has added to values, by id, because the rules could not give what was stated.
// They are an ordinary effect, which can be switched off or removed.
func (c *Character) Corrections() map[string]dice.Number {
	i := c.state.position(correctionKind, correctionName)
	if i < 0 || c.state.Features[i].Off {
		return nil
	}
	amounts := map[string]dice.Number{}
	for id, text := range c.state.Features[i].Add {
		if n, err := dice.ParseNumber(text); err == nil {
			amounts[id] = n
		}
	}
	return amounts
}

// IsCorrection reports whether a feature is the one that holds [Character.Corrections].
func IsCorrection(f rules.Feature) bool { return f.Kind == correctionKind && f.Name == correctionName }

// target is a number that a value is to have. For a pool it is the size.
type target struct {
	value *rules.Value
	want  dice.Number
}

func (s *Statement) targets(rs *rules.Ruleset) (targets []target) {
	for _, v := range rs.Values {
		if n, given := s.Values[v.ID]; given {
			targets = append(targets, target{v, n})
		}
	}
	return targets
}

func (t target) valueOn(s *rules.Sheet) dice.Number {
	if size := s.Ruleset().SizeOf(t.value); size != nil {
		return s.Value(size.ID) // which can be below the least that a pool holds
	} else if t.value.Kind == rules.KindPool {
		return s.Full(t.value)
	}
	return s.Value(t.value.ID)
}

func (t target) valueWith(rs *rules.Ruleset, facts *rules.Facts) dice.Number {
	s, _ := rs.EvaluateLazily(facts) // a fault shows when the character is made
	return t.valueOn(s)
}

// isMetByStated reports whether the character would have the number but for features that the statement does not know of, such as new armour.
// It does not if those features give just what a correction has stood in for, and have displaced none that is stated.
func (t target) isMetByStated(rs *rules.Ruleset, facts rules.Facts, s *Statement) bool {
	isMadeUp := func(f rules.Feature) bool { return IsCorrection(f) || IsStandIn(rs.Hold(&f)) }
	isStated := func(f rules.Feature) bool {
		return slices.ContainsFunc(s.Features, func(stated rules.Feature) bool { return stated.Kind == f.Kind && stated.Name == f.Name })
	}
	uncorrected := facts
	uncorrected.Features = slices.DeleteFunc(slices.Clone(facts.Features), IsCorrection)
	if t.valueWith(rs, &uncorrected) == t.want && !slices.ContainsFunc(facts.Features, func(f rules.Feature) bool { return f.Off && isStated(f) }) {
		return false
	}
	all := facts.Features
	facts.Features = slices.DeleteFunc(slices.Clone(all), func(f rules.Feature) bool { return !isMadeUp(f) && !isStated(f) })
	putBackOn(rs, facts.Features, all)
	if len(facts.Pools) > 0 { // nor of lost attribute points
		facts.Pools = maps.Clone(facts.Pools)
		maps.DeleteFunc(facts.Pools, func(id string, _ rules.PoolState) bool { _, scored := facts.Scores[id]; return scored })
	}
	return t.valueWith(rs, &facts) == t.want
}

// putBackOn switches on gear whose place was taken by one of all that is not among these features.
func putBackOn(rs *rules.Ruleset, features, all []rules.Feature) {
	for i := range features {
		h := rs.Hold(&features[i])
		if IsStandIn(h) {
			h.Off = h.Off && len(ofKind(features, h.Kind)) == len(ofKind(all, h.Kind))
		} else if h.Off && h.Template != nil && h.Template.Slot != "" {
			h.Off = slices.ContainsFunc(features, func(f rules.Feature) bool {
				other := rs.Hold(&f).Template
				return !f.Off && other != nil && other.Slot == h.Template.Slot
			})
		}
	}
}

// correct makes up what the rules do not give. One value can rest on another, so it goes round until none moves.
func (a *act) correct(s *Statement) error {
	targets := s.targets(a.rules)
	if len(targets) == 0 {
		return nil
	}
	if err := a.evaluate(); err != nil {
		return err
	}
	targets = slices.DeleteFunc(targets, func(t target) bool {
		return !s.isNew && t.valueOn(a.sheet) != t.want && t.isMetByStated(a.rules, a.state.Facts, s)
	})
	if !slices.ContainsFunc(targets, func(t target) bool { return t.valueOn(a.sheet) != t.want }) {
		return nil
	}
	for _, kind := range a.rules.Kinds {
		if slices.ContainsFunc(s.Features, func(f rules.Feature) bool { return f.Kind == kind.ID && IsStandIn(a.rules.Hold(&f)) }) {
			continue // an export has listed it
		}
		if err := a.standIn(kind, targets); err != nil {
			return err
		}
	}
	trial := a.Character
	for round := 0; ; round++ {
		missed := slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return t.valueOn(trial.sheet) == t.want })
		if len(missed) == 0 && round == 0 {
			return nil
		}
		if len(missed) == 0 {
			return a.add(a.correctionChange(trial.Corrections())...)
		}
		amounts := map[string]dice.Number{}
		maps.Copy(amounts, trial.Corrections())
		for _, t := range missed {
			v := t.value
			if v.Kind == rules.KindPool {
				v = a.rules.SizeOf(v)
			}
			gap, err := t.want.Sub(t.valueOn(trial.sheet))
			if _, unknown := a.rules.Kind(correctionKind); v == nil || round > len(targets) || cmp.Or(err, unknown, v.Allows(t.want)) != nil {
				return &StatedError{t.value.ID, fmt.Errorf("by these rules %s comes to %v, and cannot be made %v", t.value.Name, t.valueOn(a.sheet), t.want)}
			}
			amounts[v.ID], _ = amounts[v.ID].Add(gap) // both are within the limit on a value
		}
		next := a.newAct()
		if err := cmp.Or(next.add(next.correctionChange(amounts)...), next.evaluate()); err != nil {
			return err
		}
		trial = next.Character
	}
}

// correctionChange returns the change, if one is needed, after which the character has just these corrections.
func (c *Character) correctionChange(amounts map[string]dice.Number) []Change {
	effect := rules.Feature{Kind: correctionKind, Name: correctionName, Add: map[string]string{}}
	for id, n := range amounts {
		if !n.IsZero() {
			effect.Add[id] = n.String()
		}
	}
	switch i := c.state.position(correctionKind, correctionName); {
	case i < 0 && len(effect.Add) == 0:
		return nil
	case len(effect.Add) == 0:
		return []Change{c.state.removeChange(i)}
	}
	return []Change{c.state.putChange(effect)}
}
