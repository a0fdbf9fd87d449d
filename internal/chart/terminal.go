package chart

import (
	"io"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Size is the room for a chart in a terminal, in characters.
type Size struct {
	Width int
	Rows  int // of bars; values are grouped into ranges to fit
}

const (
	gutter      = "  "
	minBarWidth = 6
	maxBarWidth = 60
)

// Terminal writes a bar for each value or range. One series also gets the
// chance of at least each row. Several stand side by side on one scale, in
// more than one table if they do not fit.
func Terminal(w io.Writer, size Size, series ...Series) error {
	h := newHistogram(series, size.Rows, size.Rows)
	h.bins = slices.DeleteFunc(h.bins, func(b bin) bool { return b.weights == nil })
	labels := h.column("total", bin.label)
	room := size.Width - width(labels[0])
	var text strings.Builder
	if len(series) == 1 {
		h.writeAlone(&text, labels, room, series[0].Sampled)
	} else {
		h.writeSideBySide(&text, labels, room, series)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (h histogram) writeAlone(text *strings.Builder, labels []string, room int, sampled bool) {
	heading := "chance"
	if sampled {
		heading = "share"
	}
	chances := h.chances(heading, 0)
	rest := new(big.Int).Set(h.totals[0])
	atLeast := h.column("at least", func(b bin) string {
		cell := aligned(percent(rest, h.totals[0]))
		rest.Sub(rest, b.weights[0])
		return cell
	})
	columns := [][]string{labels, chances}
	room -= width(chances[0]) + 2*len(gutter)
	if needed := width(atLeast[0]) + len(gutter); room-needed >= minBarWidth && !sampled {
		columns, room = append(columns, atLeast), room-needed
	}
	writeColumns(text, append(columns, h.bars(0, min(room, maxBarWidth))))
}

func (h histogram) writeSideBySide(text *strings.Builder, labels []string, room int, series []Series) {
	chances, widest := make([][]string, len(series)), 0
	for i := range series {
		chances[i] = h.chances("", i)
		widest = max(widest, width(chances[i][0]))
	}
	fit := max(room/(len(gutter)+widest+1+minBarWidth), 1)
	tables := (len(series) + fit - 1) / fit
	across := (len(series) + tables - 1) / tables
	cell := max(min(room/across-len(gutter), widest+1+maxBarWidth), widest+1)
	for first := 0; first < len(series); first += across {
		columns, end := [][]string{labels}, min(first+across, len(series))
		for i := first; i < end; i++ {
			column := h.bars(i, cell-widest-1)
			for row := range column {
				column[row] = padRight(padLeft(chances[i][row], widest)+" "+column[row], cell)
			}
			column[0] = padRight(shorten(series[i].Label, cell), cell)
			columns = append(columns, column)
		}
		if first > 0 {
			text.WriteByte('\n')
		}
		writeColumns(text, columns)
	}
}

// column returns a heading and a cell for each bin, aligned to the right.
func (h histogram) column(heading string, cell func(bin) string) []string {
	cells := []string{heading}
	for _, b := range h.bins {
		cells = append(cells, cell(b))
	}
	return alignRight(cells)
}

// alignRight pads cells, in place, to one width.
func alignRight(cells []string) []string {
	widest := 0
	for _, cell := range cells {
		widest = max(widest, width(cell))
	}
	for i := range cells {
		cells[i] = padLeft(cells[i], widest)
	}
	return cells
}

func (h histogram) chances(heading string, series int) []string {
	return h.column(heading, func(b bin) string {
		if b.weights[series].Sign() == 0 {
			return ""
		}
		return aligned(percent(b.weights[series], h.totals[series]))
	})
}

// bars returns an empty heading and a bar for each bin.
func (h histogram) bars(series, longest int) []string {
	bars, scale := []string{""}, float64(max(longest, 0))/h.peak()
	for _, b := range h.bins {
		bars = append(bars, bar(h.chance(b, series)*scale))
	}
	return bars
}

// bar is so many characters long, to the nearest eighth.
func bar(length float64) string {
	partial := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	eighths := int(math.Round(8 * length))
	return strings.Repeat("█", eighths/8) + partial[eighths%8]
}

// writeColumns leaves out a row that has nothing after its label.
func writeColumns(text *strings.Builder, columns [][]string) {
	cells := make([]string, len(columns))
	for row := range columns[0] {
		for i, column := range columns {
			cells[i] = column[row]
		}
		if strings.TrimSpace(strings.Join(cells[1:], "")) != "" {
			text.WriteString(strings.TrimRight(strings.Join(cells, gutter), " ") + "\n")
		}
	}
}

// aligned pads a percentage to two decimals, so that the points in a column line up.
func aligned(percent string) string {
	whole, decimals, _ := strings.Cut(strings.TrimSuffix(percent, "%"), ".")
	if len(decimals) >= 2 || strings.Contains(percent, "e") || percent == "100%" || percent == "0%" {
		return percent
	}
	return whole + "." + (decimals + "00")[:2] + "%"
}

func width(text string) int { return ansi.StringWidth(text) }

func padLeft(text string, n int) string { return strings.Repeat(" ", max(n-width(text), 0)) + text }

func padRight(text string, n int) string { return text + strings.Repeat(" ", max(n-width(text), 0)) }
