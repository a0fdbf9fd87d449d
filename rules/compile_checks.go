package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules/internal/rulefile"
)

const (
	maxRollsInCheck = 8
	maxConditions   = 100
	usualTarget     = 10
	otherwise       = "otherwise"
)

// declareSwitches declares those that are described, and those that a check only lists.
func (c *compiler) declareSwitches() {
	declare := func(key rulefile.Scalar, spec rulefile.Switch) {
		if c.switches[key.ID()] != nil {
			return
		}
		declared := c.declare(key.At, key.ID())
		if declared {
			c.switches[key.ID()] = &Switch{c.info(key, spec.Info), c.attributeID(spec.Attribute)}
		}
	}
	for _, e := range c.spec.Switches {
		declare(e.Key, e.Value)
	}
	for _, e := range c.spec.Checks {
		for _, name := range e.Value.Switches {
			declare(name, rulefile.Switch{})
		}
	}
	names := append([]string{attributeName, bonusName, targetName}, slices.Sorted(maps.Keys(c.switches))...)
	for _, column := range c.rs.Columns {
		names = append(names, column.Of(attributeName))
	}
	for _, v := range c.rs.Values {
		if v.Kind == KindAttribute || v.HeadsGroup {
			names = append(names, attributeName+"."+v.ID)
		}
	}
	c.anyCheck = scope{extra: names, inCheck: true}
}

// declareParams comes before the named rolls are linked, as those can name any check's parameters.
func (c *compiler) declareParams() {
	every := c.anyCheck.withParams(targetParam)
	for k := range c.spec.Checks {
		e := &c.spec.Checks[k]
		if e.Value.SameRules {
			c.params = append(c.params, nil)
			continue
		}
		params := c.fields(e.Value.Takes, true)
		for i, p := range params {
			c.validateParamName(p, e.Value.Takes[i].Key.At)
			if !slices.ContainsFunc(every.params, func(known *Field) bool { return known.ID == p.ID && known.Kind == p.Kind && known.Selections == nil }) {
				every = every.withParams(p)
			}
		}
		c.params = append(c.params, params)
	}
	c.inRolls, c.rs.checkOnlyNames, c.rs.characterParams = every, map[string]bool{}, every.others
	for _, name := range every.extra {
		c.rs.checkOnlyNames[name] = true
	}
}

func (c *compiler) validateParamName(p *Field, at Position) {
	if _, taken := c.declared[p.ID]; p.isPlain() && (taken || slices.Contains(reservedNames, p.ID)) {
		c.Addf(at, "the name %s is already used; give this parameter another", p.ID)
	}
}

// targetParam is the other character of a check that names one without saying so.
var targetParam = &Field{Info: Info{ID: targetName, Name: "Target", Short: "Target"}, Type: CharacterField}

func (c *compiler) checks() {
	for i, e := range c.spec.Checks {
		var check, base *Check
		if k := slices.IndexFunc(c.rs.Checks, func(earlier *Check) bool { return earlier.ID == e.Value.Like.ID() }); k >= 0 {
			base = c.rs.Checks[k]
		}
		if e.Value.SameRules {
			check = new(*base)
		} else {
			check = c.check(e.Key, e.Value, c.params[i])
		}
		check.Info, check.Like, check.minor, check.variantOf = c.info(e.Key, e.Value.Info), e.Value.Like.ID(), c.flag(e.Value.Minor), nil
		c.checkAttribute(check, e.Value)
		if base != nil && (check.AttributeUse == FixedAttribute || check.minor) {
			check.variantOf = append([]string{base.ID}, base.variantOf...)
		}
		rs := c.rs // so that the check does not keep the compiler in memory
		check.written = sync.OnceValues(func() (string, []string) { return rs.describeRules(check) })
		c.rs.Checks = append(c.rs.Checks, check)
	}
	if order := c.spec.TurnOrder; order.Check.Given() {
		c.rs.TurnOrder = c.turnOrder(order)
	}
}

func (c *compiler) turnOrder(spec rulefile.TurnOrder) *TurnOrder {
	order := &TurnOrder{Check: c.checkID(spec.Check), Alternate: c.flag(spec.Alternate)}
	order.down, order.wounded = c.expression(spec.Down), c.expression(spec.Wounded)
	c.validateNames(order.down, scope{})
	c.validateNames(order.wounded, scope{})
	if spec.End.Given() {
		order.End = c.checkID(spec.End)
	}
	if spec.Fallen.Given() {
		order.Fallen = c.checkID(spec.Fallen)
	}
	if spec.Morale.Given() {
		order.Morale = c.checkID(spec.Morale)
	}
	order.leader = c.expression(spec.Leader)
	c.validateNames(order.leader, scope{})
	if spec.Health.Given() {
		if pool := c.pool(spec.Health); pool != nil {
			order.Health = pool.ID
		}
	}
	return order
}

func (c *compiler) check(key rulefile.Scalar, spec rulefile.Check, params []*Field) *Check {
	check := &Check{Info: Info{ID: key.ID()}, Params: params, Trigger: c.flag(spec.Trigger), GMOnly: c.flag(spec.GM), at: key.At}
	for _, name := range spec.Switches {
		if s := c.switches[name.ID()]; s != nil {
			check.Switches = append(check.Switches, s)
		}
	}
	if spec.DefaultTarget.Given() {
		check.defaultTarget = new(c.whole(spec.DefaultTarget, 0))
	}
	check.SheetTarget = c.whole(cmp.Or(spec.SheetTarget, spec.DefaultTarget), usualTarget)

	before := c.anyCheck.withParams(params...)
	if check.Other() == nil {
		before = before.withParams(targetParam)
	}
	check.defence, check.requires, check.costs = c.expression(spec.Defence), c.requirements(spec.Requires, before), c.amounts(spec.Costs, spends, before)
	c.validateNames(check.defence, before)
	check.perTurn = c.expression(spec.PerTurn)
	c.validateNames(check.perTurn, before)
	check.extra = c.expression(spec.Extra)
	c.validateNames(check.extra, before)
	for _, p := range params {
		c.validateNames(p.prefers, before)
	}
	for _, e := range spec.FollowUps {
		before.extra = append(before.extra, followUpName+"."+e.Key.ID())
	}
	after := c.checkRolls(check, key, spec, before)
	c.validateNames(check.total, after)
	after.extra = append(after.extra, totalName)
	c.outcomes(check, key.At, spec, after)
	for _, outcome := range check.Outcomes {
		after.extra = append(after.extra, outcome.name())
	}
	check.margin, check.rank = c.expression(cmp.Or(spec.Margin, rulefile.Implied(totalName+" - "+targetName, key.At))), c.expression(spec.Rank)
	c.validateNames(check.margin, after)
	c.validateNames(check.rank, after)
	c.aftermaths(check, spec, after)
	c.findSingleDiceReads(check)
	c.findWhatItTakes(check, spec, before)
	for _, e := range spec.FollowUps {
		check.FollowUps = append(check.FollowUps, c.followUp(check, e.Key, e.Value, before, after))
	}
	if !check.HasRoll() && !check.Trigger && check.plain.steps == nil && check.plain.results == nil && check.conditions == nil && check.costs == nil {
		c.Addf(key.At, "the check %s needs a roll, or something that follows it", check.ID)
	}
	return check
}

// findWhatItTakes works out which of a target, a bonus, an attribute and its implied parameters a check uses, so that forms ask only for those.
func (c *compiler) findWhatItTakes(check *Check, spec rulefile.Check, before scope) {
	used := c.reached(check.at, check.exprs()...)
	check.TakesTarget, check.TakesBonus = used[targetName], used[bonusName]
	names := func(p *Field) bool {
		for name := range used {
			if head, _, dotted := strings.Cut(name, "."); dotted && head == p.ID {
				return true
			}
		}
		return false
	}
	check.Params = nil
	for i, p := range before.params[:len(spec.Takes)] {
		if !spec.Takes[i].Key.Implied || (names(p) && !p.Kind.IsEmpty()) {
			check.Params = append(check.Params, p)
		}
	}
	changesOther := false
	for _, after := range check.aftermaths() {
		for _, s := range after.steps {
			changesOther = changesOther || !s.other.isEmpty()
			used[attributeName] = used[attributeName] || s.raise == attributeName ||
				slices.ContainsFunc(s.own.amounts, func(a amount) bool { return a.pool == attributeName })
		}
	}
	if check.Other() == nil && (changesOther || names(targetParam)) {
		check.Params = append(check.Params, targetParam)
	}
	check.needs = before.rollFieldsIn(used)
	if check.needs != nil {
		check.needs = before.rollFieldsIn(c.rs.namesReached(check.deciding()...))
	}
	if check.TakesBonus {
		if i := slices.IndexFunc(check.rolls, func(roll namedFormula) bool { return c.rs.namesReached(roll.Expr)[bonusName] }); i >= 0 {
			others := slices.DeleteFunc(append(check.exprs(), check.margin.Expr), func(e *dice.Expr) bool { return e == check.rolls[i].Expr })
			check.bonusInRoll = !c.rs.namesReached(others...)[bonusName]
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(used)), func(name string) bool { return strings.HasPrefix(name, attributeName+".") }) {
		used[attributeName] = true
	}
	check.namesAttribute = used[attributeName] || slices.ContainsFunc(c.rs.Columns, func(column *Column) bool { return used[column.Of(attributeName)] })
}

// checkRolls returns the scope of what comes after the rolls.
func (c *compiler) checkRolls(check *Check, key rulefile.Scalar, spec rulefile.Check, after scope) scope {
	rolls := spec.Rolls
	check.words = c.words(spec.Words)
	if rolls == nil {
		spec.Roll = check.words.rollOr(spec.Roll, key.At)
	}
	if spec.Roll.Given() {
		rolls = append(rulefile.Named[rulefile.Scalar]{{Key: rulefile.Implied(rollName, spec.Roll.At), Value: spec.Roll}}, rolls...)
	}
	if len(rolls) > maxRollsInCheck {
		c.Addf(key.At, "the check %s can have at most %d rolls", check.ID, maxRollsInCheck)
	}
	var sum []string
	after.extra = slices.Clip(after.extra)
	for _, e := range rolls {
		id := e.Key.ID()
		if _, taken := c.declared[id]; taken || slices.Contains(after.extra, id) || (id != rollName && slices.Contains(reservedNames, id)) {
			c.Addf(e.Key.At, "the name %s is already used; give this roll another", id)
		} else if c.Add(e.Key.At, dice.ValidateName(id)) {
			sum = append(sum, id)
		}
		roll := c.required(e.Key, "roll", e.Value)
		rolling := after
		rolling.dice = true
		c.validateNames(roll, rolling)
		check.rolls, after.extra = append(check.rolls, namedFormula{id, roll}), append(after.extra, id)
	}
	check.sameDice = c.flag(spec.SameDice) && rolls != nil
	if check.sameDice {
		sum = sum[:min(len(sum), 1)]
	}
	check.total = c.expression(cmp.Or(spec.Total, rulefile.Implied(cmp.Or(strings.Join(sum, " + "), "0"), key.At)))
	return after
}

func (c *compiler) pool(name rulefile.Scalar) *Value {
	pool, err := c.rs.Pool(name.Text)
	c.Add(name.At, err)
	return pool
}

func (c *compiler) checkAttribute(check *Check, spec rulefile.Check) {
	check.AttributeUse, check.Attribute = NoAttribute, ""
	switch word := spec.Attribute.ID(); {
	case word == "optional":
		check.AttributeUse = OptionalAttribute
	case word == "any" || (word == "" && check.namesAttribute):
		check.AttributeUse, check.Attribute = AnyAttribute, c.attributeID(spec.DefaultAttribute)
	case word != "":
		check.AttributeUse, check.Attribute = FixedAttribute, c.attributeID(spec.Attribute)
	}
	if spec.DefaultAttribute.Given() && check.AttributeUse != AnyAttribute {
		c.Addf(spec.DefaultAttribute.At, "default_attribute belongs to a check whose attribute is any")
	}
}
