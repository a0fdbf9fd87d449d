package rules

import (
	"slices"

	"github.com/statline/statline/rules/internal/rulefile"
)

func (c *compiler) followUp(check *Check, key rulefile.Scalar, spec rulefile.FollowUp, before, after scope) *FollowUp {
	params := c.followUpParams(spec.Takes)
	before, after = before.withParams(params...), after.withParams(params...)
	f := &FollowUp{
		Info: c.info(key, spec.Info), Repeats: c.flag(spec.Repeats), Params: params, requires: c.requirements(spec.Requires, after),
		costs: c.amounts(spec.Costs, spends, before), better: c.flag(spec.Better), bonus: c.expression(spec.Bonus),
	}
	if subject := f.Subject(); subject != nil {
		subject.Required = true
	}
	for _, p := range params {
		c.validateNames(p.prefers, before)
	}
	roll := func(name rulefile.Scalar) string {
		if rollIndex(check.rolls, name.ID()) < 0 {
			c.Addf(name.At, "the check %s has no roll named %s", check.ID, name.Text)
		}
		return name.ID()
	}
	for _, name := range spec.Rerolls {
		if name.ID() == "none" && len(spec.Rerolls) == 1 {
			f.rerolls = []string{}
		} else {
			f.rerolls = append(f.rerolls, roll(name))
		}
	}
	for _, face := range spec.Keeps {
		f.keeps = append(f.keeps, c.whole(face, 0))
	}
	for _, e := range spec.Replaces {
		replacement := namedFormula{totalName, c.required(e.Key, "formula", e.Value)}
		c.validateNames(replacement.formula, after)
		if e.Key.ID() != totalName {
			replacement.id = roll(e.Key)
		}
		f.replaces = append(f.replaces, replacement)
	}
	following := c.withResults(after, check.rolls, spec.Aftermath)
	f.then, f.results = c.aftermath(spec.Aftermath, following), following.results
	after.dice = true
	c.validateNames(f.bonus, after)
	c.validateFollowUp(check, f, key)
	return f
}

func (c *compiler) followUpParams(specs rulefile.Named[rulefile.Field]) []*Field {
	waiting := len(c.later)
	params := c.fields(specs, true)
	for _, step := range c.later[waiting:] { // every name is declared by now
		step()
	}
	for i, p := range params {
		c.validateParamName(p, specs[i].Key.At)
		if p.Type == CharacterField || p.Type == UseField {
			c.Addf(specs[i].Key.At, "only a check can take another character, or use a feature up")
		}
	}
	return params
}

func (c *compiler) validateFollowUp(check *Check, f *FollowUp, key rulefile.Scalar) {
	switch {
	case f.bonus.Given() && !check.TakesBonus:
		c.Addf(f.bonus.At, "the check %s does not name bonus, so nothing can be added to it", check.ID)
	case check.Other() == nil && slices.ContainsFunc(f.then.steps, func(s step) bool { return !s.other.isEmpty() }):
		c.Addf(key.At, "the check %s is aimed at nobody, so %s has no target to change", check.ID, f.ID)
	case f.better && c.rs.namesReached(check.deciding()...)[followUpName+"."+f.ID]:
		c.Addf(key.At, "%s may keep the earlier result, so the rolls and outcomes cannot name %s.%[1]s", f.ID, followUpName)
	}
}
