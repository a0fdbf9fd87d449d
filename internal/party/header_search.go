package party

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

// findHeader takes the first headings that have all that is needed, or else the best, from any of the grids and in either orientation.
func findHeader(rs *rules.Ruleset, grids []*grid, reading Reading) (*header, error) {
	words, err := newVocabulary(rs, reading)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]string{"", InRows, InColumns}, reading.Layout) {
		return nil, suggest.Unknown("layout", reading.Layout, []string{InRows, InColumns})
	}
	if grids, err = sheetNamed(reading.Sheet, grids); err != nil {
		return nil, err
	}
	var best *header
	for _, g := range likeliestFirst(grids, reading.Monsters) {
		var top []row
		for r := range g.rows {
			if r.fatal {
				return nil, Problems{{Row: r.number, Message: r.fault.Error()}}
			}
			top = append(top, r)
			if len(top) > rowsBeforeHeader {
				break
			}
		}
		if reading.Layout != InColumns {
			best = better(best, (&header{vocabulary: words, grid: g}).bestIn(top))
		}
		if reading.Layout != InRows {
			best = better(best, (&header{vocabulary: words, grid: g, transposed: true}).bestIn(transpose(top, columnsBeforeHeader)))
		}
		if best != nil && best.suffices() {
			break
		}
	}
	if best == nil || (len(best.used) == 0 && len(best.cells) < 2) {
		return nil, fmt.Errorf("no row names the columns; %s needs %s", rs.Name, suggest.List((&header{vocabulary: words}).missing(), "and"))
	}
	best.guessFromStatLines(rs)
	return best, nil
}

func sheetNamed(name string, grids []*grid) ([]*grid, error) {
	if name == "" {
		return grids, nil
	}
	if grids[0].separator != 0 {
		return nil, errors.New("only a workbook has sheets to choose from")
	}
	if i := slices.IndexFunc(grids, func(g *grid) bool { return strings.EqualFold(g.sheet, name) }); i >= 0 {
		return grids[i : i+1], nil
	}
	return nil, suggest.Unknown("sheet", name, sheetsOf(grids))
}

// likeliestFirst orders sheets by whether their names suggest what is wanted, as a party and its foes have much the same headings.
func likeliestFirst(grids []*grid, monsters bool) []*grid {
	var likely, others []*grid
	for _, g := range grids {
		name := strings.ToLower(g.sheet)
		if slices.ContainsFunc([]string{"monster", "bestiary", "creature", "foe", "enem", "npc"}, func(word string) bool { return strings.Contains(name, word) }) == monsters {
			likely = append(likely, g)
		} else {
			others = append(others, g)
		}
	}
	return append(likely, others...)
}

func sheetsOf(grids []*grid) (names []string) {
	for _, g := range grids {
		if g.sheet != "" {
			names = append(names, g.sheet)
		}
	}
	return names
}

// better prefers more fields that are needed, then more fields, and then, so that there is something to match by hand, more words in a row.
func better(first, second *header) *header {
	if first == nil || second == nil {
		return cmp.Or(first, second)
	}
	order := cmp.Or(len(first.missing())-len(second.missing()), second.found()-first.found())
	if len(first.used)+len(second.used) == 0 && (first.transposed || !second.transposed) {
		order = second.words() - first.words()
	}
	if order > 0 {
		return second
	}
	return first
}

// bestIn returns the best header in some rows, or nil if there are none.
func (h *header) bestIn(rows []row) (best *header) {
	at := 0
	for i, r := range rows {
		if next := better(best, h.parse(r)); next != best {
			best, at = next, i
		}
		if best.suffices() {
			break
		}
	}
	if at+1 < len(rows) && h.continues(rows[at], rows[at+1]) {
		return h.parse(h.joined(rows[at], rows[at+1]))
	}
	if at > 0 && h.continues(rows[at-1], rows[at]) {
		if both := h.parse(h.joined(rows[at-1], rows[at])); both.found() > best.found() {
			return both
		}
	}
	return best
}

// continues reports whether a row holds more headings for the one above, such as Score and Mod under each attribute.
func (h *header) continues(upper, lower row) bool {
	headings := 0
	for _, cell := range lower.cells {
		if cell != "" && !isWord(cell) {
			return false
		}
		if h.lookUp(cell) != nil || isQualifier(cell) {
			headings++
		}
	}
	return headings > 1 && lower.number == upper.number+1 && cmp.Or(upper.fault, lower.fault) == nil && !slices.Equal(upper.cells, lower.cells)
}

// joined makes one row of two. A heading that is merged across several columns is in the first of them.
func (h *header) joined(upper, lower row) row {
	cells, over := make([]string, max(upper.width, lower.width)), ""
	for i := range cells {
		over = cmp.Or(upper.cell(i), over)
		switch under := lower.cell(i); {
		case under == "":
			cells[i] = upper.cell(i)
		case h.lookUp(over+" "+under) != nil || (isQualifier(under) && h.lookUp(under) == nil):
			cells[i] = over + " " + under
		default:
			cells[i] = under
		}
	}
	both := row{number: lower.number}
	both.fill(cells)
	return both
}
