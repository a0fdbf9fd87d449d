package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

// linkFeatures compiles the rules of every kind and every entry of a catalogue.
func (c *compiler) linkFeatures() {
	for _, step := range c.later {
		step()
	}
	for i, kind := range c.rs.Kinds {
		spec := c.spec.Features[i].Value
		for k, t := range kind.Catalogue {
			e := spec.Catalogue[k]
			c.template(t, e.Value)
			if e.Value.Favours != nil || e.Value.Suggests != nil {
				c.Addf(e.Key.At, "favours and suggests belong to the picks of a choice")
			}
		}
		for _, e := range slices.Concat(spec.States...) {
			state := namedFormula{id: c.name(e.Key)}
			if e.Value.ID() != otherwise {
				state.formula = c.required(e.Key, "condition", e.Value)
				c.validateNames(state.formula, ownScope(kind))
			}
			kind.states = append(kind.states, state)
		}
		c.startingFeatures(kind, spec)
	}
	for _, choice := range c.rs.Choices {
		for k, e := range c.spec.Choices[c.spec.Choices.Index(choice.ID)].Value.From {
			c.template(choice.Catalogue[k], e.Value)
			if e.Value.When.Given() {
				c.Addf(e.Value.When.At, "a pick is made by the player, so it has no condition; did you mean requires?")
			}
		}
	}
}

// ownScope is that of a feature's own rules, in which its kind's name stands for itself.
func ownScope(kind *FeatureKind) scope { return scope{}.withParams(kind.asParam()) }

func (c *compiler) fieldTexts(kind *FeatureKind, given rulefile.Named[rulefile.Scalar], otherKeys []string) (fields map[string]string) {
	for _, e := range given {
		field := kind.field(e.Key.ID())
		if field == nil && c.isValueOf(kind, e.Key.ID()) {
			c.Addf(e.Key.At, "%s is a value and not a field; an entry gives it as values: {%[1]s: %s}", e.Key.Text, e.Value.Text)
			continue
		}
		if field == nil {
			c.Addf(e.Key.At, "unknown key %q%s", e.Key.Text, suggest.Hint(e.Key.Text, append(idsOf(kind.Fields), otherKeys...)))
			continue
		}
		if fields == nil {
			fields = map[string]string{}
		}
		fields[field.ID] = c.fieldText(field, e.Value)
	}
	return fields
}

func (c *compiler) template(t *Template, spec rulefile.Template) {
	t.feature.Fields = c.fieldTexts(t.kind, spec.Fields, rulefile.TemplateKeys())
	t.feature.Set, t.feature.Add = c.templateChanges(t, spec.Set, true), c.templateChanges(t, spec.Add, false)
	t.requires = c.requirements(spec.Requires, scope{})
	c.validateNames(t.when, scope{})
	for _, favoured := range spec.Favours {
		t.Favours = append(t.Favours, c.attributeID(favoured))
	}
	for _, r := range t.requires { // so that scores placed automatically meet them
		for _, name := range r.Names() {
			if v := c.rs.values[name]; v != nil && v.Attribute != "" && !slices.Contains(t.Favours, v.Attribute) {
				t.Favours = append(t.Favours, v.Attribute)
			}
		}
	}
	c.eachListed(spec.Grants, func(granted *Template) { t.grants = append(t.grants, granted) })
	if t.IsAutomatic() && t.grants != nil {
		c.Addf(spec.When.At, "a feature that comes by itself cannot grant others; give them the same condition")
	}
	c.eachListed(spec.Suggests, func(suggested *Template) {
		if t.Suggests == nil {
			t.Suggests = map[string][]string{}
		}
		t.Suggests[suggested.kind.ID] = append(t.Suggests[suggested.kind.ID], suggested.Name)
	})
	if spec.Calls.Given() {
		t.Calls = c.checkID(spec.Calls)
	}
	for _, a := range spec.Checks {
		t.adjustments = append(t.adjustments, c.adjustment(a, t.kind))
	}
	for _, e := range spec.After {
		if t.after == nil {
			t.after = map[string]aftermath{}
		}
		own := ownScope(t.kind)
		own.extra = append(own.extra, totalName)
		t.after[c.checkID(e.Key)] = c.aftermath(e.Value, c.withResults(own, nil, e.Value))
	}
}

func (c *compiler) eachListed(lists rulefile.Named[rulefile.Scalars], visit func(*Template)) {
	for _, e := range lists {
		kind := c.kind(e.Key)
		for _, name := range e.Value {
			if kind == nil {
				break
			}
			if t, err := kind.Pick(name.Text); c.Add(name.At, err) {
				visit(t)
			}
		}
	}
}

// templateChanges compiles what an entry adds to or sets, and returns those that can be shown as they are written.
func (c *compiler) templateChanges(t *Template, amounts rulefile.Named[rulefile.Scalar], sets bool) (written map[string]string) {
	for _, e := range amounts {
		amount := c.required(e.Key, "formula", e.Value)
		c.validateNames(amount, ownScope(t.kind))
		v, err := c.rs.affectable(e.Key.Text)
		if !c.Add(e.Key.At, err) {
			continue
		}
		t.changes = append(t.changes, templateChange{v.ID, sets, amount})
		if v.Hidden && v.Kind != KindMaximum && !strings.HasSuffix(v.ID, "_max") {
			continue
		}
		if written == nil {
			written = map[string]string{}
		}
		written[v.ID] = amount.String()
	}
	return written
}

func (c *compiler) requirements(specs []rulefile.Requirement, allowed scope) (found []requirement) {
	for _, spec := range specs {
		r := requirement{c.required(rulefile.Scalar{Text: "this", At: cmp.Or(spec.About.At, c.file)}, "condition, under when", spec.When), spec.About.Text}
		c.validateNames(r.formula, allowed)
		found = append(found, r)
	}
	return found
}

func (c *compiler) adjustment(spec rulefile.Adjustment, kind *FeatureKind) adjustment {
	a := adjustment{
		attribute: c.attributeID(spec.Attribute), asTarget: c.flag(spec.AsTarget), turnsOn: spec.Switch.ID(),
		bonus: c.expression(spec.Bonus), refuses: c.flag(spec.Refuse),
	}
	for _, name := range spec.To {
		a.checks = append(a.checks, c.checkID(name))
	}
	if spec.Switch.Given() && c.switches[a.turnsOn] == nil {
		c.Add(spec.Switch.At, suggest.Unknown("switch", spec.Switch.Text, slices.Sorted(maps.Keys(c.switches))))
	}
	allowed := ownScope(kind)
	allowed.dice = true
	c.validateNames(a.bonus, allowed)
	return a
}
