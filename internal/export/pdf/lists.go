package pdf

import (
	"slices"
	"strings"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
)

const (
	lineHeight    = 12.0
	checkHeight   = 10.5
	writingHeight = 14.0 // of a line to write on
)

func (p *page) checks() {
	columns := 2
	if len(p.Checks)+len(p.Uses) > 8 {
		columns = 3
	}
	var entries [][]part
	for _, c := range slices.Concat(p.Checks, p.Uses) {
		entries = append(entries, p.check(c, p.columnWidth(columns, gutter)))
	}
	if entries != nil {
		p.heading("Checks", 2*lineHeight)
		p.y -= 3
		p.flow(columns, checkHeight, entries)
	}
	var actions []string
	for _, action := range p.Actions {
		actions = append(actions, sheet.Marked(&action.Info))
	}
	if actions != nil {
		p.y += 2
		p.flow(1, lineHeight, [][]part{p.labelled(style{regular, 8, ink}, p.width, lineHeight, "Actions:", strings.Join(actions, " · "))})
	}
}

// check sets a check's name, roll and chance on one line. A roll that does not fit beside the name goes under it.
func (p *page) check(c sheet.Chance, width float64) []part {
	const space, blankWidth = 3.0, 27.0
	name, figure := style{regular, 8, ink}, style{bold, 8, ink}
	if !c.Check.IsUse() {
		name.face = bold
	}
	title, chance := sheet.Marked(&c.Check.Info), p.filled(c.Text)
	chanceWidth := min(max(p.widthOf(figure, chance), blankWidth), width/2)
	room := width - chanceWidth - space
	roll := p.legible(plaintext.Join(" ", sheet.RollToMake(p.ctx, p.numbers, c), c.Against), room)
	if roll == nil {
		roll = p.legible(c.Against, room)
	}
	lines := p.lines(name, room, checkHeight, title)
	beside := len(roll) == 1 && p.widthOf(name, title)+space+p.widthOf(smallPrint, roll[0]) <= room
	for _, text := range roll {
		line := func(x, y, _ float64) { p.text(smallPrint, x, y+checkHeight-3, room, right, text) }
		if beside {
			lines[0] = both(lines[0], line)
		} else {
			lines = append(lines, line)
		}
	}
	lines[len(lines)-1] = both(lines[len(lines)-1], func(x, y, _ float64) {
		p.text(figure, x+room+space, y+checkHeight-3, chanceWidth, right, chance)
		p.rule(ruling, 0.4, x, y+checkHeight, width)
	})
	return lines
}

// legible breaks small print into the one or two lines in which it can be read at a width. It returns nil if it takes more.
func (p *page) legible(text string, width float64) []string {
	const minSize = 6
	if text == "" {
		return nil
	}
	if p.widthOf(style{regular, minSize, muted}, text) <= width {
		return []string{text}
	}
	if lines := p.wrap(smallPrint, width, text); len(lines) <= 2 {
		return lines
	}
	return nil
}

// lines wraps a paragraph into parts for [document.flow].
func (p *page) lines(s style, width, height float64, text string) (parts []part) {
	for _, line := range p.wrap(s, width, text) {
		parts = append(parts, func(x, y, _ float64) { p.text(s, x, y+height-3, width, left, line) })
	}
	return parts
}

// labelled wraps a paragraph whose first words are in bold.
func (p *page) labelled(s style, width, height float64, label, rest string) (parts []part) {
	strong := style{bold, s.size, ink}
	labelWidth := p.widthOf(strong, label+" ")
	if labelWidth > width*0.6 {
		parts = p.lines(strong, width, height, label)
		if rest == "" {
			return parts
		}
		return append(parts, p.lines(s, width, height, rest)...)
	}
	rest = p.drawable(s.face, rest)
	first := p.wrap(s, width-labelWidth, rest)[0]
	parts = append(parts, func(x, y, _ float64) {
		p.text(strong, x, y+height-3, width, left, label)
		p.text(s, x+labelWidth, y+height-3, width-labelWidth, left, first)
	})
	rest = strings.TrimSpace(rest[len(first):])
	if rest != "" {
		const indent = 8
		for _, line := range p.lines(s, width-indent, height, rest) {
			parts = append(parts, func(x, y, width float64) { line(x+indent, y, width) })
		}
	}
	return parts
}

// notes prints the notes, and rules what is left of the page for more.
func (p *page) notes() {
	var lines [][]part
	for _, list := range p.Lists {
		for _, item := range list.Items {
			if list.IsNotes() {
				lines = append(lines, p.item(style{regular, 8.5, ink}, p.width, lineHeight, item))
			}
		}
	}
	for paragraph := range strings.Lines(p.State.Notes) {
		lines = append(lines, p.lines(style{regular, 8.5, ink}, p.width, lineHeight, strings.TrimRight(paragraph, "\n")))
	}
	if lines == nil && p.y+22+writingHeight > p.bottom {
		return
	}
	p.heading("Notes", writingHeight)
	p.y -= 3
	p.flow(1, lineHeight, lines)
	for p.y += writingHeight; p.y <= p.bottom; p.y += writingHeight {
		p.rule(ruling, 0.4, margin, p.y, p.width)
	}
}
