package pdf

import (
	"math"

	"codeberg.org/go-pdf/fpdf"

	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// trackUnit is the side of a track's box, which a pencil can mark.
const trackUnit = 9.0

// track draws boxes or a clock, smaller if they would not fit. On a blank sheet nothing is marked.
func (p *page) track(t *sheet.Track, x, y, width float64) {
	unit := min(trackUnit, width/t.Width)
	p.stroke(muted, 0.6)
	p.pdf.SetFillColor(edge.rgb())
	for _, cell := range t.Cells {
		outline := make([]fpdf.PointType, len(cell.Outline))
		for i, corner := range cell.Outline {
			outline[i] = fpdf.PointType{X: x + corner.X*unit, Y: y + corner.Y*unit}
		}
		paint := "D" // fpdf's letters for draw and fill
		if cell.Filled && !p.blank {
			paint = "FD"
		}
		p.pdf.Polygon(outline, paint)
	}
	p.stroke(ink, 0.8)
	if !p.blank {
		for _, s := range t.Strokes {
			p.pdf.Line(x+s[0].X*unit, y+s[0].Y*unit, x+s[1].X*unit, y+s[1].Y*unit)
		}
	}
}

// trackLines returns as many lines of a list as a track takes up.
func (p *page) trackLines(t *sheet.Track, lineHeight float64) []part {
	lines := []part{func(x, y, width float64) { p.track(t, x, y+1, width) }}
	for range int(math.Ceil((t.Height*trackUnit+2)/lineHeight)) - 1 {
		lines = append(lines, func(_, _, _ float64) {})
	}
	return lines
}

// drawnPools gives a tile to each pool that has a drawing of its own.
func (p *page) drawnPools(pools []sheet.Pool) {
	const indent, clockWidth = 62, 15.0
	height := 0.0
	var parts []part
	for _, pool := range pools {
		t, room := pool.Track(), p.columnWidth(3, gap)-indent-6
		if pool.Shape == rules.Clock {
			room = clockWidth
		}
		drawn := t.Height * min(trackUnit, room/t.Width)
		height = max(height, drawn+5)
		parts = append(parts, func(x, y, width float64) {
			p.box(edge, white, x, y, width, height, 3)
			p.text(style{bold, 8, ink}, x+7, y+height/2+3, indent-11, left, pool.Marked())
			p.track(t, x+indent, y+(height-drawn)/2, room)
		})
	}
	p.tiles(3, height, parts)
}
