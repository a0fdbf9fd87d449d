package pdf

import (
	"strings"
)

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
