package rules

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/statline/statline/rules/internal/rulefile"
)

const all = "all"

// withResults returns a scope that can also name the results of some aftermaths.
func (c *compiler) withResults(allowed scope, rolls []namedFormula, specs ...rulefile.Aftermath) scope {
	allowed.extra = slices.Clip(allowed.extra)
	for _, spec := range specs {
		for _, e := range spec.Results {
			switch id := e.Key.ID(); {
			case !c.rs.isUnusedName(id, rolls) || slices.Contains(reservedNames, id):
				allowed.clashing = append(allowed.clashing, id)
			case !slices.Contains(allowed.results, id):
				allowed.extra, allowed.results = append(allowed.extra, id), append(allowed.results, id)
			}
		}
	}
	return allowed
}

func (c *compiler) aftermath(spec rulefile.Aftermath, allowed scope) (a aftermath) {
	if len(spec.Results) > maxRollsInCheck {
		c.GiveUp(spec.Results[0].Key.At, "there can be at most %d results", maxRollsInCheck)
	}
	rolling := allowed
	rolling.dice = true
	for _, e := range spec.Results {
		words := c.words(e.Value.Words)
		result := followingRoll{
			id: e.Key.ID(), name: c.info(e.Key, rulefile.Info{Name: e.Value.Name}).Name,
			roll: c.required(e.Key, "roll", words.rollOr(e.Value.Roll, e.Key.At)), when: c.expressionOr(e.Value.When, 1), words: words,
		}
		c.validateNames(result.when, allowed)
		c.validateNames(result.roll, rolling)
		result.rollFields = allowed.rollFieldsIn(c.reached(e.Key.At, result.roll.Expr))
		a.results = append(a.results, result)
	}
	for _, spec := range append([]rulefile.Step{{Consequences: spec.Consequences}}, spec.Also...) {
		if !reflect.ValueOf(spec.Consequences).IsZero() {
			a.steps = append(a.steps, c.step(spec, allowed))
		}
	}
	return a
}

func (c *compiler) step(spec rulefile.Step, allowed scope) step {
	s := step{
		when: c.expressionOr(spec.When, 1), levels: c.expression(spec.Levels), says: spec.Says.Text,
		own: c.changes(spec.Changes, allowed), other: c.changes(spec.Target, allowed),
	}
	c.validateNames(s.when, allowed)
	c.validateNames(s.levels, allowed)
	s.raise = attributeName
	if spec.Raise.ID() != attributeName {
		s.raise = c.attributeID(spec.Raise)
	}
	return s
}

func (c *compiler) changes(spec rulefile.Changes, allowed scope) (found changes) {
	found.amounts = slices.Concat(
		c.amounts(spec.Set, sets, allowed), c.amounts(spec.Spend, spends, allowed), c.amounts(spec.Clear, clears, allowed),
		c.amounts(spec.Restore, restores, allowed), c.amounts(spec.Mark, marks, allowed),
	)
	for _, name := range spec.Lose {
		if ref, rest, err := c.featureRef(name.Text, allowed); c.Add(name.At, cmp.Or(err, unlisted(ref, rest))) {
			found.losses = append(found.losses, ref)
		}
	}
	for _, e := range spec.Gain {
		if ref, rest, err := c.featureRef(e.Key.Text, scope{}); c.Add(e.Key.At, cmp.Or(err, unlisted(ref, rest))) {
			found.gains = append(found.gains, c.gain(ref, e.Value, allowed))
		}
	}
	return found
}

func unlisted(ref featureRef, name string) error {
	if name == "" || ref.kind == nil {
		return nil
	}
	_, err := find(strings.ToLower(ref.kind.Name), name, ref.kind.Catalogue)
	return err
}

// featureRef reads a parameter, kind.entry or a kind from the start of a key, and returns the rest.
func (c *compiler) featureRef(key string, allowed scope) (ref featureRef, rest string, err error) {
	head, rest, _ := strings.Cut(strings.ToLower(key), ".")
	if i := slices.IndexFunc(allowed.params, func(p *Field) bool { return p.ID == head && p.Kind != nil }); i >= 0 {
		ref = featureRef{param: head, kind: allowed.params[i].Kind}
	} else if ref.kind, err = c.rs.Kind(head); err != nil {
		return ref, "", err
	}
	if name, field, _ := strings.Cut(rest, "."); ref.kind.field(name) == nil && ref.kind.Listed(name) != nil {
		return featureRef{kind: ref.kind, template: ref.kind.Listed(name)}, field, nil
	}
	return ref, rest, nil
}

func (c *compiler) gain(ref featureRef, fields rulefile.Named[rulefile.Scalar], allowed scope) gain {
	g := gain{featureRef: ref, name: ref.kind.Name, texts: map[string]string{}}
	for _, e := range fields {
		field, err := ref.kind.Field(e.Key.Text)
		switch {
		case e.Key.ID() == "name":
			g.name = e.Value.Text
		case err != nil:
			c.Add(e.Key.At, err)
		case field.Type == NumberField:
			number := c.required(e.Key, "formula", e.Value)
			c.validateNames(number, allowed)
			g.numbers = append(g.numbers, namedFormula{field.ID, number})
		case slices.Contains(allowed.extra, e.Value.Text):
			g.texts[field.ID] = e.Value.Text
		default:
			g.texts[field.ID] = c.fieldText(field, e.Value)
		}
	}
	return g
}

// amounts compiles what pools and features' numbers lose or gain.
func (c *compiler) amounts(entries rulefile.Named[rulefile.Scalar], verb amountVerb, allowed scope) (amounts []amount) {
	for _, e := range entries {
		a := amount{key: e.Key.ID(), verb: verb}
		if _, declared := c.declared[all]; verb == spends || verb == sets || declared || e.Value.ID() != all {
			a.by = c.required(e.Key, "formula", e.Value)
			c.validateNames(a.by, allowed)
			if i := slices.IndexFunc(a.by.Names(), func(name string) bool { return slices.Contains(allowed.clashing, name) }); i >= 0 {
				c.Addf(a.by.At, "%s names both a result and something else; give the result another id", a.by.Names()[i])
			}
		}
		err := c.placeAmount(&a, e.Key.Text, allowed)
		if c.Add(e.Key.At, err) {
			amounts = append(amounts, a)
		}
	}
	return amounts
}

// placeAmount finds the pool, or the features and their field, that an amount's key names.
func (c *compiler) placeAmount(a *amount, key string, allowed scope) error {
	a.pool = a.key
	if a.key == attributeName || a.key == eachAttribute {
		return nil
	}
	pool, err := c.rs.Pool(key)
	if err == nil {
		a.pool = pool.ID
		return nil
	}
	if !isReference(key) {
		return err
	}
	var field string
	if a.of, field, err = c.featureRef(key, allowed); err != nil {
		return err
	}
	a.pool, a.field = "", a.of.kind.counted()
	if field != "" || a.field == nil {
		if a.field, err = find("field or entry of "+strings.ToLower(a.of.kind.Plural)+" called", cmp.Or(field, countMember), a.of.kind.Fields); err != nil {
			return cmp.Or(unlisted(a.of, field), err)
		}
	}
	if a.field.Type == FlagField {
		return fmt.Errorf("%s is a flag, which only a player changes; for a box that a check can mark and clear, use {type: track, default: 1}", key)
	}
	if a.field.Type != UsesField && (a.field.Type != NumberField || a.by.Expr == nil) {
		return fmt.Errorf("%s cannot change in this way: a number can be spent and restored, and only uses can all be restored", key)
	}
	return nil
}
