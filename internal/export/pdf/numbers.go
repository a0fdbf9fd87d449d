package pdf

import (
	"slices"

	"github.com/statline/statline/internal/sheet"
)

const maxAcross = 8 // attributes in a row

// attributes draws a card for each attribute, over a table of what follows from it.
func (p *page) attributes() {
	const cardHeight = 46.0
	labelWidth := 0.0
	if len(p.Columns)+len(p.AttributeChecks) > 0 {
		labelWidth = 76
	}
	var runs [][]sheet.Attribute // each under one heading, or none
	across := 1
	for i, a := range p.Attributes {
		if i == 0 || a.Heading != nil {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], a)
	}
	for _, run := range runs {
		across = max(across, evenRows(len(run), maxAcross))
	}
	var rows [][]sheet.Attribute
	for _, run := range runs {
		rows = slices.AppendSeq(rows, slices.Chunk(run, across))
	}
	step := (p.width - labelWidth + gap) / float64(across)
	for _, group := range rows {
		row := func(height float64, label, remark string, cell func(a sheet.Attribute, x, width float64)) {
			p.need(height)
			p.text(style{regular, 8, ink}, margin, p.y+11, labelWidth-gap, left, label)
			p.text(smallPrint, margin, p.y+19, labelWidth-gap, left, remark)
			for i, a := range group {
				cell(a, margin+labelWidth+float64(i)*step, step-gap)
			}
			p.y += height
		}
		if heading := group[0].Heading; heading != nil {
			p.need(cardHeight + 24)
			p.text(style{bold, 10, ink}, margin+labelWidth, p.y+17, p.width-labelWidth, left, heading.Marked()+" "+p.filled(heading.Text))
			p.y += 12
		}
		p.y += 10
		row(cardHeight+2, "", "", func(a sheet.Attribute, x, width float64) { p.card(a.Number, x, p.y, width, cardHeight) })
		for i, column := range p.Columns {
			row(16, sheet.Marked(&column.Info), "", func(a sheet.Attribute, x, width float64) {
				p.text(style{bold, 10, ink}, x, p.y+11.5, width, centre, p.filled(a.Cells[i].MarkedText()))
				p.rule(ruling, 0.5, x, p.y+16, width)
			})
		}
		for i, check := range p.AttributeChecks {
			const leading = 7.5
			rolls, height := map[string][]string{}, 23.0
			for _, a := range group {
				rolls[a.ID] = p.legible(sheet.RollToMake(p.ctx, p.numbers, a.Chances[i]), step-gap)
				height = max(height, 23+leading*float64(len(rolls[a.ID])-1))
			}
			if p.blank && !check.TakesTarget {
				height = 15 // there is no roll under the chance
			}
			row(height, sheet.Marked(&check.Info), sheet.Against(check), func(a sheet.Attribute, x, width float64) {
				p.text(style{bold, 8.5, ink}, x, p.y+11, width, centre, p.filled(a.Chances[i].Text))
				for k, line := range rolls[a.ID] {
					p.text(smallPrint, x, p.y+19+leading*float64(k), width, centre, line)
				}
				p.rule(ruling, 0.5, x, p.y+height, width)
			})
		}
	}
}

func (p *page) card(n sheet.Number, x, y, width, height float64) {
	fill := tint
	if p.blank {
		fill = white
	}
	p.box(edge, fill, x, y, width, height, 4)
	p.text(style{bold, 7.5, ink}, x+3, y+11, width-6, centre, n.Marked())
	baseline := y + 36
	if n.Remark != "" {
		baseline -= 3.5
	}
	p.text(style{display, 25, tone(n)}, x+3, baseline, width-6, centre, p.filled(n.Text))
	p.text(style{regular, 7, muted}, x+3, y+42, width-6, centre, p.filled(n.Remark))
}

// tone makes a number that an effect has changed stand out.
func tone(n sheet.Number) colour {
	if n.Affected {
		return accent
	}
	return ink
}

// figures draws the derived and typed-in values.
func (p *page) figures() {
	const height = 21
	var parts []part
	add := func(name, text, remark string, c colour) {
		parts = append(parts, func(x, y, width float64) {
			fill, baseline := tint, y+13.5
			if p.blank {
				fill = white
			}
			if remark != "" {
				baseline -= 4
			}
			p.box(ruling, fill, x, y, width, height, 3)
			p.text(style{display, 15, c}, x+3, y+15.5, 24, centre, text)
			p.text(style{regular, 8, ink}, x+30, baseline, width-34, left, name)
			p.text(smallPrint, x+30, y+17.5, width-34, left, remark)
		})
	}
	for _, n := range p.Figures() {
		add(n.Marked(), p.filled(n.Text), p.filled(n.Remark), tone(n))
	}
	if parts != nil {
		p.heading("Values", height)
		p.tiles(max(evenRows(len(parts), 6), 3), height, parts)
	}
}
