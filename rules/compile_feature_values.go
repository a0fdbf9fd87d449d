package rules

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

const (
	maxFeatureValues = 4
	// maxFeatureValueParts bounds one with the earlier ones that it names, as it is computed for every feature.
	maxFeatureValueParts = 200
	partsOfFeatureValue  = 50 // what naming one counts against the limit on size
)

var errLaterValue = errors.New("a feature's value can name only those before it")

// isValueOf reports whether the file gives a kind some value. It can be asked before the values are read.
func (c *compiler) isValueOf(kind *FeatureKind, id string) bool {
	for _, e := range c.spec.Features {
		if e.Key.ID() == kind.ID {
			return slices.ContainsFunc(e.Value.Values, func(v rulefile.Entry[rulefile.KindValue]) bool { return v.Key.ID() == id })
		}
	}
	return false
}

// featureValues reads a kind's values, and the formulas that its entries have for them.
func (c *compiler) featureValues(kind *FeatureKind, spec rulefile.Kind) {
	if len(spec.Values) > maxFeatureValues {
		c.GiveUp(spec.Values[0].Key.At, "there can be at most %d of these", maxFeatureValues)
	}
	for _, e := range spec.Values {
		v := &FeatureValue{c.info(e.Key, e.Value.Info), c.flag(e.Value.Signed), c.flag(e.Value.Hidden), c.required(e.Key, "formula", e.Value.Formula)}
		c.Add(e.Key.At, dice.ValidateName(v.ID))
		if kind.field(v.ID) != nil || kind.listed[v.ID] != nil || slices.Contains([]string{givenMember, heldMember, countMember}, v.ID) {
			c.Addf(e.Key.At, "%s.%s means something else already; choose another name", kind.ID, v.ID)
			continue
		}
		kind.Values = append(kind.Values, v)
	}
	for i, t := range kind.Catalogue {
		for _, e := range spec.Catalogue[i].Value.Values {
			if kind.value(e.Key.ID()) == nil {
				c.Addf(e.Key.At, "%s have no value %q%s", strings.ToLower(kind.Plural), e.Key.Text, cmp.Or(suggest.Hint(e.Key.Text, idsOf(kind.Values)), "; list it under the kind's values"))
				continue
			}
			if t.values == nil {
				t.values = map[string]formula{}
			}
			t.values[e.Key.ID()] = c.required(e.Key, "formula", e.Value)
		}
	}
	c.later = append(c.later, func() { c.validateFeatureValues(kind) })
}

func (c *compiler) validateFeatureValues(kind *FeatureKind) {
	if kind.Values == nil {
		return
	}
	for _, field := range kind.Fields {
		for _, selection := range field.Selections {
			c.refuseOthersValues(selection.value, &FeatureKind{})
		}
	}
	allowed := ownScope(kind)
	for _, t := range append([]*Template{nil}, kind.Catalogue...) {
		if t != nil && t.values == nil {
			continue
		}
		parts := map[*FeatureValue]int{}
		for _, v := range kind.Values {
			f := v.formulaFor(t)
			c.validateNames(f, allowed)
			c.refuseOthersValues(f, kind)
			size := c.sizeOf(f.Expr)
			dice.Walk(f.Root(), func(n dice.Node) {
				if name, isName := n.(*dice.Name); isName && !c.faulty[f.At] {
					if _, named := kind.own(name.ID); named != nil && parts[named] == 0 {
						c.addWithin(f.Scalar, f.ErrorAt(name.Pos, errLaterValue))
					} else {
						size += parts[named]
					}
				}
			})
			parts[v] = size
			if size > maxFeatureValueParts {
				c.GiveUp(f.At, "a feature's value can have at most %d numbers, names and operators, with those of the values that it names", maxFeatureValueParts)
			}
		}
	}
}

// refuseOthersValues keeps features' values from resting on each other directly, as only the game's own are computed once.
func (c *compiler) refuseOthersValues(f formula, kind *FeatureKind) {
	if f.Expr == nil || c.faulty[f.At] {
		return
	}
	for _, name := range f.Names() {
		if _, own := kind.own(name); own == nil && isReference(name) {
			if ref, _ := c.rs.reference(name); ref.value != nil {
				c.faulty[f.At] = true
				c.Addf(f.At, "%s is another feature's value; give it a name under the game's values, and use that", name)
			}
		}
	}
}

// findFeatureCycles finds those that pass through no value of the game, such as a skill that a condition rests on and lowers.
func (c *compiler) findFeatureCycles() {
	var names []string
	for name, ref := range c.rs.references {
		if ref.value != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	findCycles(names, c.rs.needs, func(cycle []string) {
		if !slices.ContainsFunc(cycle, func(name string) bool { return c.rs.values[name] != nil }) {
			c.Addf(c.file, "%s", describeCycle(cycle))
		}
	})
}
