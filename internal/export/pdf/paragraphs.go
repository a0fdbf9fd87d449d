package pdf

import (
	"strings"
)

const (
	lineHeight    = 12.0
	checkHeight   = 10.5
	writingHeight = 14.0 // of a line to write on
)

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
