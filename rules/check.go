package rules

import (
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// AttributeUse says whether a check takes an attribute.
type AttributeUse uint8

// The ways in which a check takes an attribute.
const (
	NoAttribute       AttributeUse = iota
	FixedAttribute                 // always Check.Attribute
	AnyAttribute                   // the one named, or else Check.Attribute
	OptionalAttribute              // the one named, if any
)

// Check is something that a character does: its parameters, any rolls, an ordered list of outcomes, and what follows each.
type Check struct {
	Info
	Like         string // the check that it takes its rules from
	AttributeUse AttributeUse
	Attribute    string
	Switches     []*Switch
	Params       []*Field
	Outcomes     []*Outcome // each once, in the order of the file
	FollowUps    []*FollowUp

	TakesTarget, TakesBonus bool
	// SheetTarget is a usual target, to show a chance against.
	SheetTarget int64
	// Trigger is set if it only marks a moment for features to follow.
	Trigger bool
	// GMOnly is set if a player at a table cannot make it.
	GMOnly bool

	at              Position
	written         func() (text string, names []string) // worked out once
	variantOf       []string                             // the checks that it is, but for a fixed attribute
	defaultTarget   *int64
	defence         formula
	perTurn, extra  formula
	requires        []requirement
	costs           []amount
	rolls           []namedFormula
	minor, sameDice bool
	readsSingleDice bool // some formula of it reads single dice
	bonusInRoll     bool // one roll names the bonus, and nothing else does
	namesAttribute  bool
	needs           []string // features' rolls that decide its outcome, of which it must be given one
	total, margin   formula
	rank            formula
	words           *Table
	conditions      []condition
	// plain is what follows if it has no outcomes, and undecided if it lacks the target to tell one.
	plain, undecided aftermath
	results          []string // the ids that its formulas can name
}

// IsUse reports whether the check is a variant of another under a name of its own, which sheets list by name only.
func (c *Check) IsUse() bool {
	return c.minor || (c.Like != "" && c.AttributeUse == FixedAttribute && c.About == "")
}

// HasRoll reports whether there is anything to roll, as there is not for a rest.
func (c *Check) HasRoll() bool { return c.rolls != nil }

// ReadsSingleDice reports whether it looks at single dice, so that the sums of its rolls say little.
func (c *Check) ReadsSingleDice() bool { return c.readsSingleDice }

// Other returns the parameter that is another character, or nil.
func (c *Check) Other() *Field {
	return c.paramWhere(func(p *Field) bool { return p.Type == CharacterField })
}

// Param finds a parameter by its id or name, or by its kind of feature. "spend" is the one that uses a feature up. It returns nil if there is none.
func (c *Check) Param(name string) *Field {
	if p := c.paramWhere(func(p *Field) bool { return p.ID == name || strings.EqualFold(p.Name, name) }); p != nil {
		return p
	}
	return c.paramWhere(func(p *Field) bool {
		return strings.EqualFold(p.ID, name) || (p.Type == FeatureField && strings.EqualFold(p.Kind.ID, name)) || (p.Type == UseField && name == SpendParam)
	})
}

// SpendParam stands for a check's parameter that uses a feature up, whatever its id.
const SpendParam = "spend"

func (c *Check) paramWhere(is func(*Field) bool) *Field {
	if i := slices.IndexFunc(c.Params, is); i >= 0 {
		return c.Params[i]
	}
	return nil
}

// Switch is a way to make a check, such as with advantage.
type Switch struct {
	Info
	Attribute string // the one that it makes the check's default
}

// Outcome is one way for a check to end.
type Outcome struct {
	Name    string
	Success bool
}

type condition struct {
	outcome *Outcome
	holds   formula // nil for "otherwise"
	then    aftermath
}

type namedFormula struct {
	id string
	formula
}

// aftermaths returns all that can follow the check by its own rules.
func (c *Check) aftermaths() []aftermath {
	all := []aftermath{c.plain}
	for _, condition := range c.conditions {
		all = append(all, condition.then)
	}
	return all
}

// deciding returns the expressions that lead to the outcome: the total, the rolls and the conditions.
func (c *Check) deciding() []*dice.Expr {
	exprs := []*dice.Expr{c.total.Expr}
	for _, roll := range c.rolls {
		exprs = append(exprs, roll.Expr)
	}
	for _, condition := range c.conditions {
		exprs = append(exprs, condition.holds.Expr)
	}
	return exprs
}

// exprs returns the expressions that lead to the outcome, and those of what it needs and what follows it.
func (c *Check) exprs() []*dice.Expr {
	exprs := append(c.deciding(), c.defence.Expr, c.perTurn.Expr, c.extra.Expr)
	for _, r := range c.requires {
		exprs = append(exprs, r.Expr)
	}
	for _, cost := range c.costs {
		exprs = append(exprs, cost.by.Expr)
	}
	for _, after := range c.aftermaths() {
		exprs = append(exprs, after.exprs()...)
	}
	return exprs
}

// Rules lists how the check works, a line for each need, roll and outcome, and for what follows.
func (c *Check) Rules() []string {
	var lines []string
	for _, r := range c.requires {
		lines = append(lines, "needs: "+r.words())
	}
	for _, cost := range c.costs {
		lines = append(lines, "costs: "+cost.String())
	}
	if c.perTurn.Expr != nil {
		lines = append(lines, "times in a turn: "+c.perTurn.String())
	}
	if c.extra.Expr != nil {
		lines = append(lines, "an extra attack if: "+c.extra.String())
	}
	for _, roll := range c.rolls {
		lines = append(lines, roll.id+": "+roll.String())
	}
	if c.sameDice {
		lines = append(lines, "these read the same dice")
	}
	if total := c.total.String(); total != rollName && c.HasRoll() {
		lines = append(lines, "total: "+total)
	}
	if c.words != nil {
		lines = append(lines, "words: "+c.words.ID)
	}
	for _, condition := range c.conditions {
		when := "otherwise"
		if condition.holds.Expr != nil {
			when = condition.holds.String()
		}
		lines = append(lines, condition.outcome.Name+": "+when)
		for _, line := range condition.then.lines() {
			lines = append(lines, "  "+line)
		}
	}
	if c.conditions == nil {
		lines = append(lines, c.plain.lines()...)
	}
	return lines
}

// Restored returns the pools that a check with no outcomes gives back to whoever makes it.
func (c *Check) Restored() (pools []string) {
	for _, s := range c.plain.steps {
		for _, a := range s.own.amounts {
			if a.verb == restores && a.pool != "" {
				pools = append(pools, a.pool)
			}
		}
	}
	return pools
}

// AlwaysRestores reports whether the check cannot fail, and restores a pool of whoever makes it, as a rest does.
func (c *Check) AlwaysRestores() bool {
	return len(c.Outcomes) == 0 && c.Restored() != nil
}

// MeetsDefence reports whether the check can take its target from the character that it is aimed at, as an attack does.
func (c *Check) MeetsDefence() bool { return c.defence.Expr != nil }
