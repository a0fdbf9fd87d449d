package pdf

import (
	"slices"
	"strings"

	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

const (
	featureColumns = 3
	featureHeight  = 11.0
	shortList      = 8 // lines that stay in one column
)

// features sets a list for each kind down the columns, with ruled lines to add more on.
func (p *page) features() {
	for _, pick := range p.Picks {
		p.flow(1, featureHeight, [][]part{p.item(style{regular, 8, ink}, p.width, featureHeight, pick)})
	}
	var paragraphs [][]part
	lists := p.Lists
	if !p.blank {
		lists = p.ListsWithChances(p.ctx, p.numbers)
	}
	var unused []string
	for _, list := range lists {
		switch {
		case list.IsNotes() || (list.Items == nil && list.Kind.UsedUp):
		case p.blank:
			paragraphs = append(paragraphs, p.list(list.Heading(), nil, blankLines(list.Kind))...)
		case list.Items == nil:
			unused = append(unused, list.Kind.Plural)
		default:
			paragraphs = append(paragraphs, p.list(list.Heading(), list.Items, 0)...)
		}
	}
	for _, name := range unused {
		paragraphs = append(paragraphs, []part{func(x, y, width float64) {
			p.text(style{bold, 6.5, muted}, x, y+featureHeight-3, width/2, left, strings.ToUpper(name))
			p.rule(ruling, 0.4, x, y+featureHeight, width)
		}})
	}
	p.y += gap
	p.flowKeeping(shortList, featureColumns, featureHeight, paragraphs)
}

// blankLines leaves more room for the kinds that a new character takes several of.
func blankLines(kind *rules.FeatureKind) int {
	if kind.Picks > 0 {
		return min(kind.Picks+3, 12)
	}
	return 2
}

// list returns a heading, kept with the first line under it, and the other lines.
func (p *page) list(heading string, items []sheet.Item, spare int) (paragraphs [][]part) {
	for _, item := range items {
		paragraphs = append(paragraphs, p.item(style{regular, 7.5, ink}, p.columnWidth(featureColumns, gutter), featureHeight, item))
	}
	for range spare {
		paragraphs = append(paragraphs, []part{func(x, y, width float64) { p.rule(ruling, 0.4, x, y+featureHeight, width) }})
	}
	title := func(x, y, width float64) { p.subheading(x, y+featureHeight-2, width, heading) }
	paragraphs[0] = slices.Insert(paragraphs[0], 0, part(title))
	if whole := slices.Concat(paragraphs...); len(whole) <= shortList {
		return [][]part{whole}
	}
	return paragraphs
}

func (p *page) item(s style, width, height float64, item sheet.Item) []part {
	label, rest := item.Label(), item.InFull()
	if rest != "" {
		label += ":"
	}
	lines := p.labelled(s, width, height, label, rest)
	for _, track := range item.Tracks() {
		lines = append(lines, p.trackLines(track, height)...)
	}
	return lines
}
