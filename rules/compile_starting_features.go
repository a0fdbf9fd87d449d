package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statline/statline/rules/internal/rulefile"
)

func (c *compiler) budget(kind *FeatureKind, spec rulefile.Budget) {
	if !spec.Points.Given() {
		if spec.Cost.Given() || spec.Requires != nil {
			c.Addf(cmp.Or(spec.Cost.At, c.file), "the budget for %s needs its points", strings.ToLower(kind.Plural))
		}
		return
	}
	b := &Budget{points: c.expression(spec.Points), cost: c.expressionOr(spec.Cost, 1), requires: c.requirements(spec.Requires, ownScope(kind))}
	if i := slices.IndexFunc(kind.Fields, func(f *Field) bool { return f.Type == NumberField && !f.IsFixed() }); i >= 0 {
		b.Field = kind.Fields[i]
		if !spec.Cost.Given() {
			b.cost = formula{Expr: nameExpr(kind.ID + "." + b.Field.ID)}
		}
	}
	c.validateNames(b.points, scope{})
	c.validateNames(b.cost, ownScope(kind))
	kind.Budget = b
}

func (c *compiler) startingFeatures(kind *FeatureKind, spec rulefile.Kind) {
	for _, fields := range spec.Start {
		f := Feature{Kind: kind.ID}
		if i := fields.Index("name"); i >= 0 {
			f.Name, fields = c.name(fields[i].Value), slices.Delete(slices.Clone(fields), i, i+1)
		}
		f.Fields = c.fieldTexts(kind, fields, nil)
		kind.Start = append(kind.Start, f)
	}
	for _, name := range spec.Gets {
		kind.Gets = append(kind.Gets, name.Text)
	}
	kind.Required = c.flag(spec.Required)
	if kind.Required && (kind.Start == nil || slices.ContainsFunc(kind.Start, func(f Feature) bool { return f.Name == "" })) {
		c.Addf(spec.Required.At, "required needs a list under start, each with a name that tells the player what to write")
	}
	c.budget(kind, spec.Budget)
	kind.Picks = AnyNumber
	if spec.Picks.ID() != "any" && (kind.Budget == nil || spec.Picks.Given()) {
		kind.Picks = int(c.whole(spec.Picks, int64(len(kind.Start))))
		if kind.Picks < len(kind.Start) || kind.Picks > maxPicks {
			c.Addf(cmp.Or(spec.Picks.At, c.file), "a new character takes from %d to %d %s, or any", len(kind.Start), maxPicks, strings.ToLower(kind.Plural))
		}
	}
}

// validateGear sees that a character can have whatever the dice may give.
func (c *compiler) validateGear() {
	type use struct {
		table *Table
		kind  *FeatureKind
	}
	seen := map[use]bool{}
	var check func(kind *FeatureKind, name string, at Position)
	check = func(kind *FeatureKind, name string, at Position) {
		table, kind := c.rs.gearTable(kind, name)
		if table == nil {
			_, err := c.rs.ValidateFeature(Feature{Kind: kind.ID, Name: c.name(rulefile.Implied(name, at))})
			c.Add(at, err)
		} else if !seen[use{table, kind}] {
			seen[use{table, kind}] = true
			for _, row := range table.Rows {
				for _, name := range namesInRow(row.Text) {
					c.charge(row.at, 1)
					check(kind, name, row.at)
				}
			}
		}
	}
	for i, kind := range c.rs.Kinds {
		for _, name := range c.spec.Features[i].Value.Gets {
			check(kind, name.Text, name.At)
			if kind.Picks > 0 || kind.Budget != nil {
				c.Addf(name.At, "a new character either gets %s or takes a set amount of them; make two kinds", strings.ToLower(kind.Plural))
				break
			}
		}
	}
}
