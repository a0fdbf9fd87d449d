package rules

import (
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// Names that a check supplies.
const (
	attributeName = "attribute"
	bonusName     = "bonus"
	targetName    = "target"
	outcomeName   = "outcome"
	followUpName  = "follow_up"
	rollName      = "roll"
	totalName     = "total"
)

var reservedNames = []string{LevelID, PointsID, attributeName, bonusName, targetName, rollName, totalName}

// isCheckOnlyName reports whether only a check gives a name its value.
func (rs *Ruleset) isCheckOnlyName(name string) bool {
	head, _, dotted := strings.Cut(name, ".")
	return rs.checkOnlyNames[name] || (dotted && slices.Contains(rs.characterParams, head))
}

// forAttribute turns "attribute" and "attribute_mod" into "str" and "str_mod".
func (rs *Ruleset) forAttribute(name, attribute string) string {
	if name == attributeName {
		return attribute
	}
	if suffix, ok := strings.CutPrefix(name, attributeName+"_"); ok {
		if i := slices.IndexFunc(rs.Columns, func(c *Column) bool { return c.ID == suffix }); i >= 0 {
			return rs.Columns[i].Of(attribute)
		}
	}
	return name
}

func nameExpr(id string) *dice.Expr { return dice.FromNode(&dice.Name{ID: id}) }

// possibleNames returns expr's names, and what those about "attribute" become for each attribute.
func (rs *Ruleset) possibleNames(expr *dice.Expr) []string {
	names := expr.Names()
	for _, name := range names {
		if !strings.HasPrefix(name, attributeName) {
			continue
		}
		for _, a := range rs.Attributes {
			if actual := rs.forAttribute(name, a.ID); actual != name {
				names = append(names, actual)
			}
		}
	}
	return names
}

func (rs *Ruleset) namesOfRoll(id string) []string {
	if roll := rs.rolls[id]; roll != nil {
		return roll.names
	}
	return nil
}

// namesReached returns the names in exprs and in the named rolls that they use.
func (rs *Ruleset) namesReached(exprs ...*dice.Expr) map[string]bool {
	reached := map[string]bool{}
	var visit func(names []string)
	visit = func(names []string) {
		for _, name := range names {
			if !reached[name] {
				reached[name] = true
				visit(rs.namesOfRoll(name))
			}
		}
	}
	for _, expr := range exprs {
		if expr != nil {
			visit(rs.possibleNames(expr))
		}
	}
	return reached
}

// isUnusedName reports whether a result's id means nothing else, so that formulas can name the result by it.
func (rs *Ruleset) isUnusedName(id string, rolls []namedFormula) bool {
	return rs.values[id] == nil && rs.rolls[id] == nil && !rs.isCheckOnlyName(id) && rollIndex(rolls, id) < 0 && id != totalName
}
