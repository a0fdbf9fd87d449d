package pdf

import (
	"regexp"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// explanations says how each number comes about: by this character's sums, or on a blank sheet by the formulas.
func (p *page) explanations() {
	const height = 8.0
	sums := sheet.Explanations(p.numbers)
	if p.blank {
		sums = formulas(p.numbers)
	}
	var entries [][]part
	add := func(label, rest string) {
		entries = append(entries, p.labelled(smallPrint, p.columnWidth(2, gutter), height, label, rest))
	}
	for _, sum := range sums {
		label, _, _ := strings.Cut(sum, " = ")
		add(label, strings.TrimSpace(sum[len(label):]))
	}
	if p.Options != nil {
		add("Options", strings.Join(p.Options, " · "))
	}
	if entries != nil {
		p.heading("How the numbers come about", 4*height)
		p.y--
		p.flow(2, height, entries)
	}
}

// formulas writes a game's sums with names in place of ids, and its tables row by row.
func formulas(s *rules.Sheet) (lines []string) {
	rs, names := s.Ruleset(), map[string]string{}
	for _, v := range rs.Values {
		names[v.ID] = v.Name
		if v.Kind == rules.KindOption {
			names[v.ID] = s.Value(v.ID).String()
		}
	}
	word := regexp.MustCompile(`\b[a-z_][a-z0-9_]*(\.[a-z_][a-z0-9_]*)*\b\(?`)
	add := func(name, about string, expr *dice.Expr) {
		formula := expr.String()
		switch {
		case expr.HasIf() && about != "":
			lines = append(lines, name+" = "+about)
			return
		case expr.HasIf():
			formula = expr.Reading()
		}
		lines = append(lines, name+" = "+word.ReplaceAllStringFunc(strings.ReplaceAll(formula, " * ", " × "), func(id string) string {
			if name, known := names[id]; known {
				return name
			}
			return inWords(rs, id)
		}))
	}
	for _, column := range rs.Columns {
		add(column.Name, column.About, column.Formula)
	}
	for _, table := range rs.Tables {
		var rows []string
		for _, row := range table.Rows {
			rows = append(rows, row.Key+": "+row.Value.String())
		}
		lines = append(lines, inWords(rs, table.ID)+"(x) = "+strings.Join(rows, " · "))
	}
	for _, v := range rs.Values {
		switch {
		case v.Kind == rules.KindInput && v.Formula().Names() != nil:
			add(v.Name, v.About, v.Formula())
		case v.Kind == rules.KindDerived && sheet.IsComputed(v):
			add(v.Name, v.About, v.Formula())
		case v.Kind == rules.KindLevelRoll:
			add(v.Name+", for each level", v.About, v.Formula())
		}
	}
	return lines
}

// inWords spells out a name that is not a value's, such as armour.bonus.
func inWords(rs *rules.Ruleset, name string) string {
	id, member, _ := strings.Cut(name, ".")
	if kind, err := rs.Kind(id); err == nil && member != "" {
		if listed := kind.Listed(member); listed != nil {
			return listed.Name
		} else if field, err := kind.Field(member); err == nil {
			return "the total " + strings.ToLower(field.Name) + " of " + strings.ToLower(kind.Plural)
		}
		return "the number of " + strings.ToLower(kind.Plural)
	}
	return strings.ReplaceAll(name, "_", " ")
}
