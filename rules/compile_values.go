package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules/internal/rulefile"
)

func (c *compiler) attributes() {
	c.addValue(&Value{Info: Info{ID: LevelID, Name: "Level", Short: "Level"}, Kind: KindLevel})
	each := c.spec.EachAttribute
	c.rs.AttributeName = cmp.Or(c.name(each.Name), "Attribute")
	c.rs.AttributesName = cmp.Or(c.name(each.Plural), c.rs.AttributeName+"s")
	var templates []*Value
	var rollTemplates, rollAssumptions []formula
	for _, e := range each.Values {
		if e.Value.Over != nil {
			c.Addf(e.Key.At, "a sum over attributes belongs under the game's own values")
		}
		template := c.derived(e.Key, e.Value)
		templates = append(templates, template)
		c.rs.Columns = append(c.rs.Columns, &Column{Info: template.Info, Formula: template.Formula(), Hidden: template.Hidden})
	}
	for _, e := range each.Rolls {
		roll := c.required(e.Key, "roll", e.Value.Roll)
		rollTemplates, rollAssumptions = append(rollTemplates, roll), append(rollAssumptions, c.expression(e.Value.AssumesWhen))
		c.rs.Columns = append(c.rs.Columns, &Column{Info: c.sometimesAssumed(e.Key, e.Value.Info, e.Value.AssumesWhen), Formula: roll.Expr, IsRoll: true, Hidden: e.Key.Implied})
	}
	for _, e := range c.spec.Attributes {
		a := c.attribute(e.Key, e.Value)
		for i, column := range c.rs.Columns {
			info := column.Info
			info.ID, info.Name = column.Of(a.ID), a.Name+" "+strings.ToLower(column.Name)
			info.Short = info.Name
			if column.IsRoll {
				roll := rollTemplates[i-len(templates)]
				c.addRoll(info, roll.At, alternatives{formula: c.instance(roll, a)}).assumedWhen = c.instance(rollAssumptions[i-len(templates)], a)
				continue
			}
			v := *templates[i]
			v.Info, v.Kind, v.Attribute = info, KindColumn, a.ID
			v.varies.formula, v.limit, v.assumedWhen = c.instance(v.varies.formula, a), c.instance(v.limit, a), c.instance(v.assumedWhen, a)
			c.addValue(&v)
		}
	}
	for _, column := range c.rs.Columns {
		c.declare(c.file, column.Of(attributeName))
	}
}

func (c *compiler) attribute(key rulefile.Scalar, spec rulefile.Attribute) *Attribute {
	each := c.spec.EachAttribute
	a := &Attribute{
		Info: c.info(key, spec.Info),
		min:  c.expressionOr(cmp.Or(spec.Min, each.Min), 0),
		max:  c.expressionOr(cmp.Or(spec.Max, each.Max), maxNumber),
	}
	for _, name := range []string{a.Name, a.Short, a.ID} {
		if other, err := c.rs.Attribute(name); err == nil {
			c.Addf(key.At, "%q could mean %s or %s; give them different names", name, other.ID, a.ID)
		}
	}
	c.rs.Attributes = append(c.rs.Attributes, a)
	maximum := Info{ID: a.MaxID(), Name: a.Name + " maximum", Short: a.Name + " maximum", Source: c.mark(each.Source)}
	c.addValue(&Value{Info: a.Info, Kind: KindAttribute, Attribute: a.ID, dice: c.rs.scoreDice, words: c.words(each.Words), at: key.At, limit: formula{nameExpr(maximum.ID), rulefile.Implied(maximum.ID, key.At)}})
	c.addValue(&Value{Info: maximum, Kind: KindMaximum, Attribute: a.ID, Hidden: true, at: key.At, varies: alternatives{formula: a.max}})
	return a
}

// instance returns a template's formula for one attribute.
func (c *compiler) instance(template formula, a *Attribute) formula {
	if template.Expr != nil {
		template.Expr = template.Rename(func(name string) string { return c.rs.forAttribute(name, a.ID) })
		c.charge(template.At, c.sizeOf(template.Expr))
	}
	return template
}

func (c *compiler) derived(key rulefile.Scalar, spec rulefile.Value) *Value {
	return &Value{
		Info: c.sometimesAssumed(key, spec.Info, spec.AssumesWhen), assumedWhen: c.expression(spec.AssumesWhen), Kind: KindDerived, Signed: c.flag(spec.Signed), Hidden: c.flag(spec.Hidden),
		at: key.At, varies: alternatives{formula: c.required(key, "formula", spec.Formula)},
		limit: c.expression(spec.Max), remainder: c.flag(spec.Remainder), words: c.words(spec.Words),
	}
}

func (c *compiler) sometimesAssumed(key rulefile.Scalar, spec rulefile.Info, when rulefile.Scalar) Info {
	info := c.info(key, spec)
	info.sometimesAssumed = when.Given()
	return info
}

func (c *compiler) derivedValues() {
	for _, e := range c.spec.Values {
		v := c.derived(e.Key, e.Value)
		if e.Value.Over != nil {
			c.sumOver(v, e.Value.Over)
		}
		c.addValue(v)
	}
}

func (c *compiler) attributeID(s rulefile.Scalar) string {
	if !s.Given() {
		return ""
	}
	a, err := c.rs.Attribute(s.Text)
	if !c.Add(s.At, err) {
		return ""
	}
	return a.ID
}

func (c *compiler) inputs() {
	for _, e := range c.spec.Inputs {
		c.addValue(c.input(e.Key, e.Value, KindInput))
	}
}

func (c *compiler) input(key rulefile.Scalar, spec rulefile.Input, kind Kind) *Value {
	v := &Value{
		Info: c.info(key, spec.Info), Kind: kind, Signed: c.flag(spec.Signed), at: key.At,
		Min: c.number(spec.Min, -maxNumber), Max: c.number(spec.Max, maxNumber), varies: alternatives{formula: c.expressionOr(spec.Default, 0)},
	}
	if n, err := v.Formula().Eval(nil); err == nil && v.Allows(n) != nil {
		c.Addf(key.At, "the default is not allowed: %v", v.Allows(n))
	}
	return v
}

func (c *compiler) levelRolls() {
	for _, e := range c.spec.LevelRolls {
		c.addValue(&Value{
			Info: c.info(e.Key, e.Value.Info), Kind: KindLevelRoll, Hidden: true,
			at: e.Key.At, roll: c.required(e.Key, "roll", e.Value.Roll),
		})
	}
}

func (c *compiler) namedRolls() {
	for _, e := range c.spec.Rolls {
		info, roll := c.sometimesAssumed(e.Key, e.Value.Info, e.Value.AssumesWhen), c.required(e.Key, "roll", e.Value.Roll)
		c.rs.Rolls = append(c.rs.Rolls, &Roll{info, roll.Expr})
		c.addRoll(info, e.Key.At, alternatives{formula: roll}).assumedWhen = c.expression(e.Value.AssumesWhen)
	}
}

// sumOver makes a value the sum of its formula over some attributes.
func (c *compiler) sumOver(v *Value, names rulefile.Scalars) {
	var ids []string
	for _, name := range names {
		if name.ID() == eachAttribute {
			ids = append(ids, idsOf(c.rs.Attributes)...)
		} else if id := c.attributeID(name); slices.Contains(ids, id) {
			c.Addf(name.At, "%s is named twice", name.Text)
		} else if id != "" {
			ids = append(ids, id)
		}
	}
	var sum dice.Node = &dice.Const{}
	for _, a := range c.rs.Attributes {
		if !slices.Contains(ids, a.ID) {
			continue
		}
		term := c.instance(v.varies.formula, a)
		v.terms = append(v.terms, term)
		if len(v.terms) == 1 {
			sum = term.Root()
		} else {
			sum = &dice.Binary{Op: dice.Add, X: sum, Y: term.Root()}
		}
	}
	v.varies.formula.Expr = dice.FromNode(sum)
	grouped := func(id string) bool { return c.rs.values[id] == nil || c.rs.values[id].Group != nil }
	if v.Hidden || len(ids) >= len(c.rs.Attributes) || slices.ContainsFunc(ids, grouped) {
		return
	}
	for _, id := range ids {
		c.rs.values[id].Group, v.HeadsGroup = v, true
	}
}

// declareScoreDice gives every attribute the limits and the roll that its dice imply.
func (c *compiler) declareScoreDice() {
	each := &c.spec.EachAttribute
	if len(each.Dice) == 0 || slices.Contains(each.Dice, rulefile.Scalar{}) { // an entry that could not be read has been reported
		return
	}
	at, roll := each.Dice[0].At, ""
	if len(each.Dice) > maxScoreDice {
		c.GiveUp(at, "there can be at most %d of these", maxScoreDice)
	}
	for _, written := range each.Dice {
		die := c.expression(written)
		c.validateNames(die, scope{dice: true, only: "numbers and dice"})
		if c.faulty[written.At] {
			die.Expr = dice.Constant(dice.Int(1))
		} else if !die.HasDice() {
			c.Addf(written.At, "expected dice such as d8, not %q", written.Text)
		}
		c.rs.scoreDice = append(c.rs.scoreDice, c.name(written))
		if roll == "" {
			roll = dice.FromNode(die.Root()).String()
		} else {
			roll = fmt.Sprintf("if(attribute >= %d, %v, %s)", len(c.rs.scoreDice), dice.FromNode(die.Root()), roll)
		}
	}
	each.Min, each.Max = cmp.Or(each.Min, rulefile.Implied("1", at)), cmp.Or(each.Max, rulefile.Implied(fmt.Sprint(len(each.Dice)), at))
	each.Rolls = append(each.Rolls, rulefile.Entry[rulefile.Roll]{Key: rulefile.Implied(dieColumn, at), Value: rulefile.Roll{Roll: rulefile.Implied(roll, at)}})
}

// findShownRolls lists the game's own named rolls that need nothing from a check.
func (c *compiler) findShownRolls() {
	for _, roll := range c.rs.Rolls {
		reached := c.rs.namesReached(nameExpr(roll.ID))
		inCheck := slices.ContainsFunc(slices.Collect(maps.Keys(reached)), c.rs.isCheckOnlyName)
		if named := c.rs.rolls[roll.ID]; named != nil && !inCheck && len(reached) > 1 {
			c.rs.ShownRolls = append(c.rs.ShownRolls, named.asValue())
		}
	}
}
