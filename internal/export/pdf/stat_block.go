package pdf

import (
	"strings"
)

// statBlock draws a monster or the like in a few lines. It goes under the one before, if that has the same footer.
func (p *page) statBlock(before *page) {
	const titleHeight, between = 24.0, 16.0
	text := style{regular, 8.5, ink}
	var paragraphs [][]part
	for _, line := range p.StatLines(p.ctx, p.numbers) {
		p.starred = p.starred || (line.HasStar() && p.HasAssumptions())
		paragraphs = append(paragraphs, p.labelled(text, p.width, lineHeight, line.Label, line.Text))
	}
	for note := range strings.Lines(p.State.Notes) {
		paragraphs = append(paragraphs, p.lines(style{regular, 8.5, muted}, p.width, lineHeight, strings.TrimRight(note, "\n")))
	}
	if ticks := p.healthTicks(); ticks != nil {
		paragraphs = append(paragraphs, ticks)
	}
	height := titleHeight
	for _, lines := range paragraphs {
		height += float64(len(lines)) * lineHeight
	}
	shares := before != nil && before.numbers.IsStatBlock() && before.Rules.Credit == p.Rules.Credit && (before.starred || !p.starred)
	if shares && p.y+between+height <= p.bottom {
		p.y, p.count, p.starred = p.y+between, 1, before.starred
	} else {
		p.start()
	}
	p.pdf.Bookmark(bookmarkable(p.Name), 0, p.y)
	p.text(style{display, 16, ink}, margin, p.y+14, p.width*2/3, left, p.Name)
	p.text(style{regular, 8, muted}, margin+p.width*0.7, p.y+14, p.width*0.3, right, p.Subtitle+" · "+p.Rules.Name)
	p.rule(accent, 1, margin, p.y+20, p.width)
	p.y += titleHeight
	p.flow(1, lineHeight, paragraphs)
}

// healthTicks returns rows of boxes for the pool that a fight wears down.
func (p *page) healthTicks() (rows []part) {
	inRow := 5 * int(p.width/fiveStep)
	for _, pool := range p.Pools {
		if pool.Value != p.Rules.Health() {
			continue
		}
		ticks, spent := p.ticksOf(pool, inRow)
		for first := 0; first < ticks; first += inRow {
			rows = append(rows, func(x, y, _ float64) {
				for i := range min(inRow, ticks-first) {
					p.tick(x+tickOffset(i), y+4, first+i < spent)
				}
			})
		}
	}
	return rows
}
