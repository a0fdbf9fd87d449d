package pdf

import (
	"cmp"
	"strings"

	"codeberg.org/go-pdf/fpdf"
)

// Lengths are in points.
const (
	margin = 38.0
	gap    = 6.0  // between boxes
	gutter = 18.0 // between columns of text
)

type colour uint32

const (
	ink    colour = 0x1f2328
	muted  colour = 0x5d636b
	accent colour = 0x7b2d26
	edge   colour = 0x9a958c
	ruling colour = 0xd9d5cd
	tint   colour = 0xf5f1ea
	white  colour = 0xffffff
)

func (c colour) rgb() (r, g, b int) { return int(c >> 16), int(c >> 8 & 0xff), int(c & 0xff) }

type style struct {
	face   face
	size   float64
	colour colour
}

var smallPrint = style{regular, 6.5, muted}

// Where text sits in the width that it is given.
const (
	left   = 0.0
	centre = 0.5
	right  = 1.0
)

// document is a PDF being drawn, from the top of each page down.
type document struct {
	pdf           *fpdf.Fpdf
	width, bottom float64 // of the space inside the margins and above the footer
	y             float64
	current       style
	widths        [faces]map[rune]float64 // at size 1
	turnPage      func()

	missingGlyphs map[rune]bool
	warnings      []string
}

func newDocument(paper, title string) *document {
	d := &document{pdf: fpdf.New("P", "pt", cmp.Or(paper, "a4"), ""), missingGlyphs: map[rune]bool{}}
	for f := range faces {
		d.pdf.AddUTF8FontFromBytes(f.family(), "", f.file())
		d.widths[f] = map[rune]float64{}
	}
	d.pdf.SetAutoPageBreak(false, 0)
	d.pdf.SetTitle(bookmarkable(title), true)
	d.pdf.SetCreator("Statline", false)
	width, _ := d.pdf.GetPageSize()
	d.width = width - 2*margin
	return d
}

// bookmarkable replaces what fpdf cannot write as UTF-16.
func bookmarkable(text string) string {
	return strings.Map(func(r rune) rune {
		if r > 0xFFFF {
			return missingGlyph
		}
		return r
	}, text)
}

func (d *document) use(s style) {
	if s.face != d.current.face || s.size != d.current.size {
		d.pdf.SetFont(s.face.family(), "", s.size)
	}
	d.pdf.SetTextColor(s.colour.rgb())
	d.current = s
}

// measure takes text that is drawable.
func (d *document) measure(s style, text string) (width float64) {
	for _, r := range text {
		w, known := d.widths[s.face][r]
		if !known {
			d.use(s)
			w = float64(d.pdf.GetStringSymbolWidth(string(r))) / 1000
			d.widths[s.face][r] = w
		}
		width += w
	}
	return width * s.size
}

func (d *document) widthOf(s style, text string) float64 {
	return d.measure(s, d.drawable(s.face, text))
}

// text draws one line on a baseline, smaller if it would not fit, and returns its width.
func (d *document) text(s style, x, baseline, width, align float64, text string) float64 {
	if text == "" {
		return 0
	}
	text = d.drawable(s.face, text)
	needed := d.measure(s, text)
	if needed > width {
		s.size, needed = s.size*width/needed, width
	}
	d.use(s)
	d.pdf.Text(x+(width-needed)*align, baseline, text)
	return needed
}

// wrap breaks a paragraph at spaces, and inside a word that is wider than a line.
func (d *document) wrap(s style, width float64, text string) (lines []string) {
	text = d.drawable(s.face, text)
	start, lastSpace, used := 0, 0, 0.0
	for i, r := range text {
		if r == ' ' {
			lastSpace = i
		}
		used += d.measure(s, string(r))
		if used > width && i > start {
			end, next := i, i
			if lastSpace > start {
				end, next = lastSpace, lastSpace+1
			}
			lines, start = append(lines, text[start:end]), next
			used = d.measure(s, text[start:i+len(string(r))])
		}
	}
	return append(lines, text[start:])
}

func (d *document) rule(c colour, thickness, x, y, width float64) {
	d.stroke(c, thickness)
	d.pdf.Line(x, y, x+width, y)
}

func (d *document) stroke(c colour, thickness float64) {
	d.pdf.SetDrawColor(c.rgb())
	d.pdf.SetLineWidth(thickness)
}

func (d *document) box(outline, fill colour, x, y, width, height, radius float64) {
	d.stroke(outline, 0.6)
	d.pdf.SetFillColor(fill.rgb())
	d.pdf.RoundedRect(x, y, width, height, radius, "1234", "FD")
}

// need starts a new page unless height fits on this one.
func (d *document) need(height float64) {
	if d.y+height > d.bottom {
		d.turnPage()
	}
}

// part draws something whose top left corner and width are given.
type part func(x, y, width float64)

func both(first, second part) part {
	return func(x, y, width float64) {
		first(x, y, width)
		second(x, y, width)
	}
}

func (d *document) columnWidth(columns int, between float64) float64 {
	return (d.width - between*float64(columns-1)) / float64(columns)
}

// tiles lays parts out in rows, across and then down.
func (d *document) tiles(columns int, height float64, parts []part) {
	width := d.columnWidth(columns, gap)
	for i, draw := range parts {
		column := i % columns
		if column == 0 {
			d.need(height)
			d.y += height + gap
		}
		draw(margin+float64(column)*(width+gap), d.y-height-gap, width)
	}
	d.y -= gap
}

// flow lays paragraphs of lines out down even columns, and on over pages. A paragraph stays in one column if it is short.
func (d *document) flow(columns int, height float64, paragraphs [][]part) {
	d.flowKeeping(4, columns, height, paragraphs)
}

// flowKeeping is flow for paragraphs of which up to maxKeptLines lines count as short.
func (d *document) flowKeeping(maxKeptLines, columns int, height float64, paragraphs [][]part) {
	var blocks [][]part
	lines := 0
	for _, paragraph := range paragraphs {
		lines += len(paragraph)
		for ; len(paragraph) > maxKeptLines; paragraph = paragraph[1:] {
			blocks = append(blocks, paragraph[:1])
		}
		blocks = append(blocks, paragraph)
	}
	width := d.columnWidth(columns, gutter)
	for len(blocks) > 0 {
		d.need(height * float64(len(blocks[0])))
		room, deepest := int((d.bottom-d.y)/height+1e-6), 0
		for column := range columns {
			share, row := (lines+columns-column-1)/(columns-column), 0
			for ; len(blocks) > 0 && row < share && row+len(blocks[0]) <= room; blocks = blocks[1:] {
				for _, draw := range blocks[0] {
					draw(margin+float64(column)*(width+gutter), d.y+float64(row)*height, width)
					row, lines = row+1, lines-1
				}
			}
			deepest = max(deepest, row)
		}
		d.y += float64(deepest) * height
	}
}

// evenRows returns how many of n things to put in a row, up to limit, so that the rows are about as full.
func evenRows(n, limit int) int {
	rows := (n + limit - 1) / limit
	return (n + rows - 1) / rows
}
