package pdf

import (
	"context"
	"fmt"
	"strings"

	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// page draws one character's sheet, over as many pages as it takes.
type page struct {
	*document
	*sheet.View
	ctx     context.Context
	numbers *rules.Sheet
	blank   bool
	starred bool // the footer explains the star
	count   int
}

// filled returns text, unless the sheet is to be filled in by hand.
func (p *page) filled(text string) string {
	if p.blank {
		return ""
	}
	return text
}

func (p *page) draw() {
	p.starred = p.HasAssumptions()
	p.start()
	p.pdf.Bookmark(bookmarkable(p.Name), 0, 0)
	p.title()
	p.attributes()
	p.pools()
	p.figures()
	p.checks()
	p.features()
	p.explanations()
	p.notes()
}

// start adds a page with its footer.
func (p *page) start() {
	const maxLines, leading, stamp = 6, 8.0, 60.0
	p.pdf.AddPage()
	p.count++
	small := style{regular, 6.2, muted}
	var lines []string
	if p.starred {
		lines = append(lines, sheet.AssumedNote)
	}
	if credit := p.wrap(small, p.width-stamp, p.Rules.Credit); p.Rules.Credit != "" {
		lines = append(lines, credit...)
		if len(lines) > maxLines {
			lines = append(lines[:maxLines-1], lines[maxLines-1]+" …")
		}
	}
	_, height := p.pdf.GetPageSize()
	last := height - margin + leading
	for i, line := range lines {
		p.text(small, margin, last-float64(len(lines)-1-i)*leading, p.width-stamp+leading, left, line)
	}
	p.text(style{display, 8, accent}, margin, last, p.width, right, "Statline")
	p.y, p.bottom = margin, last-float64(max(len(lines), 1))*leading-gap
}

func (p *page) continuation() {
	p.start()
	p.text(style{display, 13, ink}, margin, p.y+10, p.width-60, left, p.Name)
	p.text(style{regular, 8, muted}, margin, p.y+10, p.width, right, fmt.Sprint("page ", p.count))
	p.rule(accent, 1, margin, p.y+16, p.width)
	p.y += 24
}

func (p *page) title() {
	p.text(style{bold, 7.5, accent}, margin, p.y+4, p.width, left, strings.ToUpper(p.Rules.Name))
	p.y += 6
	if p.blank {
		p.titleFields()
		return
	}
	name, subtitle := style{display, 28, ink}, style{regular, 11, muted}
	beside := min(p.widthOf(subtitle, p.Subtitle), p.width/2)
	room := p.width - beside - gutter
	name.size = max(15, min(name.size, name.size*(room-1)/p.widthOf(name, p.Name)))
	for _, line := range p.wrap(name, room, p.Name) {
		p.y += name.size
		p.text(name, margin, p.y, room, left, line)
	}
	p.text(subtitle, margin+p.width-beside, p.y, beside, right, p.Subtitle)
	p.y += 9
	p.rule(accent, 1.4, margin, p.y, p.width)
}

func (p *page) titleFields() {
	labels := []string{"Name", "Player"}
	if p.Rules.Advancement.MaxLevel > 1 {
		labels = append(labels, "Level")
	}
	for _, choice := range p.Rules.Choices {
		labels = append(labels, choice.Name)
	}
	var fields []part
	for _, label := range labels {
		fields = append(fields, func(x, y, width float64) {
			p.rule(edge, 0.6, x, y+24, width-gap)
			p.text(style{regular, 7, muted}, x, y+32, width, left, label)
		})
	}
	p.tiles(evenRows(len(fields), 5), 32, fields)
}

// heading starts a section, on a page that also has room for keep points of it.
func (p *page) heading(text string, keep float64) {
	const height = 22
	p.need(height + keep)
	p.subheading(margin, p.y+height-6, p.width, text)
	p.y += height
}

func (p *page) subheading(x, baseline, width float64, text string) {
	used := p.text(style{bold, 7.5, accent}, x, baseline, width-gap, left, strings.ToUpper(text)) + gap
	p.rule(ruling, 0.6, x+used, baseline-2.6, width-used)
}
