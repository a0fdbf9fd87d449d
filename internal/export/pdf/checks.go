package pdf

import (
	"slices"
	"strings"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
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
