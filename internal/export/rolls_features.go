package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// featureRolls returns a feature's own dice, and what each check that it suits makes of them.
func (t *tabletop) featureRolls(h rules.Held) (rolls []roll) {
	for i, field := range h.Of.Fields {
		if field.Type != rules.RollField || h.Field(field) == "" || h.Field(field) == "0" {
			continue
		}
		key, label := h.Name, h.Name+" dice"
		if i > 0 {
			key, label = h.Name+" "+field.ID, h.Name+" "+strings.ToLower(field.Name)
		}
		if total, err := t.character.Expression(h.Field(field)); err != nil {
			rolls = append(rolls, failedRoll(label, err))
		} else {
			rolls = append(rolls, t.featureRoll(h, key, label, total))
		}
	}
	if rolls == nil {
		return nil
	}
	var suited, others []roll
	for _, check := range t.checks {
		for _, param := range check.Params {
			switch {
			case param.Type != rules.FeatureField || param.Kind != h.Of || check.IsUse():
			case t.numbers.Prefers(param, h):
				suited = append(suited, t.damageRolls(check, param, h)...)
			case suited == nil:
				others = append(others, t.damageRolls(check, param, h)...)
			}
		}
	}
	if suited == nil {
		return append(rolls, others...)
	}
	return append(rolls, suited...)
}

// damageRolls has a set of rolls for each attribute only if that changes them.
func (t *tabletop) damageRolls(check *rules.Check, param *rules.Field, h rules.Held) []roll {
	var sets [][]roll
	ids := attributesFor(t.character.Ruleset(), check)
	for _, id := range ids {
		sets = append(sets, t.damageWith(check, h, rules.Request{Check: check.ID, Attribute: id, Args: map[string]string{param.ID: h.Name}}))
	}
	if !slices.ContainsFunc(sets[1:], func(set []roll) bool { return !slices.EqualFunc(set, sets[0], sameRoll) }) {
		return sets[0]
	}
	for i, id := range ids {
		if attribute, err := t.character.Ruleset().Attribute(id); err == nil {
			for k := range sets[i] {
				sets[i][k].key += " " + id
				sets[i][k].label += " with " + attribute.Name
			}
		}
	}
	return slices.Concat(sets...)
}

func (t *tabletop) damageWith(check *rules.Check, h rules.Held, request rules.Request) (rolls []roll) {
	var following []rules.Damage
	attempt, err := t.numbers.Prepare(request, rules.Gear{Undecided: true})
	if err == nil {
		following, err = attempt.DamageRolls()
	}
	if err != nil {
		return []roll{failedRoll(h.Name+" ("+check.Name+")", err)}
	}
	for _, f := range following {
		t.warnOfFixedPools(check, f.FixedPools)
		label := fmt.Sprintf("%s (%s)", f.Name, plaintext.Join(", ", h.Name, check.Name, f.Outcome))
		rolls = append(rolls, t.featureRoll(h, strings.Join([]string{h.Name, check.ID, f.ID, f.Outcome}, " "), label, f.Expr))
	}
	return rolls
}

func (t *tabletop) featureRoll(h rules.Held, key, label string, total *dice.Expr) roll {
	r := roll{group: groupOf(h.Of), groupLabel: h.Of.Plural, key: key, label: label}
	r.total = t.withoutNeedlessMax(shortCircuit(total))
	if len(r.total.Names()) > 0 {
		r.err = errors.New("it depends on how the check was rolled")
	} else {
		r.formula, r.err = r.total.Format(t.dialect)
	}
	return r
}
