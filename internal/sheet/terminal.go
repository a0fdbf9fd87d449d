package sheet

import (
	"strings"

	"github.com/statline/statline/internal/term"
)

// Print writes the sheet for a terminal.
func (v *View) Print(p *term.Printer) {
	p.Line(term.Strong.Of(v.Name))
	p.Printf("%s · %s", v.Subtitle, v.Rules.Name)
	p.Section(v.Rules.AttributesName)
	rows := v.attributeRows()
	if term.Width(rows) > p.Width {
		for i := range rows[0] {
			rows[0][i].Text = strings.Replace(rows[0][i].Text, " check", "", 1)
		}
	}
	p.Table(rows)
	section(p, "Pools", v.poolRows(), p.Columns)
	section(p, "Values", append(numberRows(v.Values), numberRows(v.Inputs)...), p.Columns)
	section(p, "Checks", v.checkRows(), p.Table)
	if v.Uses != nil {
		p.Line()
		var rows [][]term.Span
		for _, use := range v.Uses {
			rows = append(rows, []term.Span{term.Plain.Of(Marked(&use.Check.Info)), term.Strong.Figure(use.Text), term.Faint.Of(use.Against)})
		}
		p.Columns(rows)
	}
	v.printActions(p)
	v.printLists(p)
	assumed := v.HasAssumptions()
	if v.Options != nil || assumed {
		p.Line()
	}
	if v.Options != nil {
		p.Paragraph("", term.Faint.Of("Options · "+strings.Join(v.Options, " · ")))
	}
	if assumed {
		p.Line(term.Faint.Of(AssumedNote))
	}
}

func section(p *term.Printer, heading string, rows [][]term.Span, write func([][]term.Span)) {
	if len(rows) > 0 {
		p.Section(heading)
		write(rows)
	}
}

func (n Number) spans() []term.Span {
	tone := term.Strong
	if n.Affected {
		tone = term.Heading
	}
	return []term.Span{term.Plain.Of(n.Marked()), tone.Figure(n.Text), term.Faint.Of(n.Remark)}
}

func numberRows(numbers []Number) (rows [][]term.Span) {
	for _, n := range numbers {
		rows = append(rows, n.spans())
	}
	return rows
}

func (v *View) attributeRows() [][]term.Span {
	header, targets := []term.Span{{}, term.Faint.Figure("Score"), {}}, make([]term.Span, 3+len(v.Columns))
	for _, column := range v.Columns {
		header = append(header, term.Faint.Figure(Marked(&column.Info)))
	}
	anyTarget := false
	for _, check := range v.AttributeChecks {
		header, targets = append(header, term.Faint.Figure(Marked(&check.Info))), append(targets, term.Faint.Figure(Against(check)))
		anyTarget = anyTarget || check.TakesTarget
	}
	rows := [][]term.Span{header}
	if anyTarget {
		rows = append(rows, targets)
	}
	for _, a := range v.Attributes {
		row := a.spans()
		if a.Heading != nil {
			heading := a.Heading.spans()
			heading[0] = term.Strong.Of(heading[0].Text)
			rows = append(rows, heading)
		}
		if a.Group != nil {
			row[0].Text = "  " + row[0].Text
		}
		for _, cell := range a.Cells {
			row = append(row, term.Plain.Figure(cell.MarkedText()))
		}
		for _, chance := range a.Chances {
			row = append(row, term.Plain.Figure(chance.Text))
		}
		rows = append(rows, row)
	}
	return rows
}

func (v *View) poolRows() (rows [][]term.Span) {
	for _, pool := range v.Pools {
		row := pool.spans()
		row[1].Text = pool.Standing()
		rows = append(rows, row)
	}
	if v.Points != nil {
		rows = append(rows, v.Points.spans())
	}
	return rows
}

func (v *View) checkRows() (rows [][]term.Span) {
	for _, c := range v.Checks {
		rows = append(rows, []term.Span{term.Plain.Of(Marked(&c.Check.Info)), term.Plain.Of(c.Roll), term.Strong.Figure(c.Text), term.Faint.Of(c.Against)})
	}
	return rows
}

func (v *View) printActions(p *term.Printer) {
	var names []string
	for _, action := range v.Actions {
		names = append(names, Marked(&action.Info))
	}
	if names != nil {
		p.Section("Actions")
		p.Paragraph("  ", term.Plain.Of(strings.Join(names, " · ")))
	}
}

func (v *View) printLists(p *term.Printer) {
	for _, pick := range v.Picks {
		p.Section(pick.Name)
		p.Paragraph("  ", term.Plain.Of(pick.About))
	}
	for _, list := range v.Lists {
		var rows [][]term.Span
		for _, item := range list.Items {
			if item.Off {
				rows = append(rows, []term.Span{term.Faint.Of(item.Label()), term.Faint.Of(item.Detail)})
			} else {
				rows = append(rows, []term.Span{term.Plain.Of(item.Label()), term.Strong.Of(item.Detail)})
			}
		}
		section(p, list.Heading(), rows, func(rows [][]term.Span) { p.Fit(rows, p.Columns) })
	}
	if v.State.Notes != "" {
		p.Section("Notes")
		p.Paragraph("  ", term.Plain.Of(v.State.Notes))
	}
}
