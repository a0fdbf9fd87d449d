package party

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/statline/statline/internal/suggest"
)

// How far into a sheet the headings are looked for.
const (
	rowsBeforeHeader    = 100
	columnsBeforeHeader = 10
)

// header is the row that names the columns, or two rows that do so together. In a transposed sheet each character has a column.
type header struct {
	row
	*vocabulary
	grid       *grid
	transposed bool
	used       []usedColumn
	ignored    []int // columns that were matched to nothing
}

type usedColumn struct {
	column int
	field  *field
}

// found counts the fields that have a heading.
func (h *header) found() int { return len(h.fields) - len(h.absent()) }

func (h *header) words() (count int) {
	for _, cell := range h.cells {
		if isWord(cell) {
			count++
		}
	}
	return count
}

func isWord(cell string) bool { return strings.IndexFunc(cell, unicode.IsLetter) == 0 }

func (h *header) columnOf(f *field) int {
	if i := slices.IndexFunc(h.used, func(used usedColumn) bool { return used.field == f }); i >= 0 {
		return h.used[i].column
	}
	return -1
}

func (h *header) absent() []*field {
	return slices.DeleteFunc(slices.Clone(h.fields), func(f *field) bool { return h.columnOf(f) >= 0 })
}

// missing returns the ids of the required fields that it lacks.
func (h *header) missing() (ids []string) {
	for _, f := range h.fields {
		if f.required && h.columnOf(f) < 0 {
			ids = append(ids, f.id)
		}
	}
	return ids
}

// suffices reports whether nothing that is needed is missing, but perhaps a heading over the names.
func (h *header) suffices() bool {
	return h.found() > 1 && !slices.ContainsFunc(h.missing(), func(id string) bool { return id != h.nameField().id })
}

// parse reads a row as headings. What was matched by hand takes a field away from any other column.
func (h header) parse(r row) *header {
	h.row = r
	var unmatched []int
	for column := range min(r.width, maxColumns) {
		if f, matched := h.matchFor(r.cell(column), h.placeOfHeading, column); f != nil {
			h.used = append(h.used, usedColumn{column, f})
		} else if matched {
			h.ignored = append(h.ignored, column)
		} else if r.cell(column) != "" {
			unmatched = append(unmatched, column)
		}
	}
	byHand, previous := slices.Clone(h.used), ""
	var bracketed []int
	for _, column := range unmatched {
		heading := r.cell(column)
		f := h.lookUp(heading)
		if f == nil && isQualifier(heading) && !isAmong(heading, "total") { // which by itself is a sum
			f = h.lookUp(previous + " " + heading)
		} else {
			previous = heading
		}
		if f != nil && !slices.ContainsFunc(byHand, func(used usedColumn) bool { return used.field == f }) {
			h.used = append(h.used, usedColumn{column, f})
		} else if strings.HasSuffix(heading, ")") {
			bracketed = append(bracketed, column)
		}
	}
	for _, column := range bracketed { // "HP (max)" is a heading of its own, but "Str (mod)" is for Strength unless that has another
		before, inside, _ := strings.Cut(strings.TrimSuffix(r.cell(column), ")"), "(")
		f := h.lookUp(before)
		if f == nil || !f.required || h.columnOf(f) >= 0 {
			f = cmp.Or(h.lookUp(before+" "+inside), f)
		}
		h.useIfAbsent(column, f)
	}
	for _, column := range unmatched {
		if f := h.abbreviated(r.cell(column)); f != nil && h.isUnassigned(column) {
			h.useIfAbsent(column, f)
		}
	}
	slices.SortFunc(h.used, func(a, b usedColumn) int { return a.column - b.column })
	return &h
}

func (h *header) useIfAbsent(column int, f *field) {
	if f != nil && h.columnOf(f) < 0 {
		h.used = append(h.used, usedColumn{column, f})
	}
}

// isUnassigned reports whether a column is neither read nor set aside by hand.
func (h *header) isUnassigned(column int) bool {
	return !slices.Contains(h.ignored, column) && !slices.ContainsFunc(h.used, func(used usedColumn) bool { return used.column == column })
}

// findNames takes the fullest column under a blank or general heading for the names, if none is headed so. It returns a remark.
func (h *header) findNames(below []row) string {
	if h.columnOf(h.nameField()) >= 0 {
		return ""
	}
	best, most := -1, 0
	for column := range min(h.width, maxHeadings) {
		if !h.isUnassigned(column) || (h.cell(column) != "" && !isNameHeading(h.cell(column))) {
			continue
		}
		count := 0
		for _, r := range below {
			if cell := r.cell(column); cell != "" && (h.cell(column) != "" || (strings.ContainsFunc(cell, unicode.IsLetter) && !isQualifier(cell))) {
				count++
			}
		}
		if count > most {
			best, most = column, count
		}
	}
	if best < 0 {
		return ""
	}
	h.used = slices.Insert(h.used, 0, usedColumn{best, h.nameField()})
	if h.cell(best) != "" {
		return ""
	}
	return "the names are taken from " + h.placeOfHeading(best)
}

func (h *header) nameIn(r row) string {
	name := h.nameField()
	return oneLine(name.unguarded(r.cell(h.columnOf(name)), h.grid.separator))
}

// validate refuses a missing heading, and two columns for one thing, as either could be the one meant.
// A sheet that updates characters needs only their names.
func (h *header) validate(unused []string, updates bool) error {
	fault := func(column int, format string, args ...any) error {
		return Problems{h.problem(h.row, column, fmt.Errorf(format, args...))}
	}
	switch missing := suggest.List(h.missing(), "or"); {
	case h.fault != nil:
		return fault(h.width-1, "%w", h.fault)
	case h.width > maxColumns:
		return fault(-1, "there are more than the limit of %d columns", maxColumns)
	case updates: // a row for a new character is refused by itself
	case !h.monsters && len(h.missing()) > 2 && isAmong(strings.TrimSuffix(h.cell(h.columnOf(h.nameField())), "s"), "monster", "creature"):
		return fault(-1, "there is no heading for %s; if these are monsters, import them as monsters", missing)
	case missing != "" && unused != nil:
		return fault(-1, "there is no heading for %s; not recognised: %s", missing, strings.Join(unused[:min(len(unused), 20)], ", "))
	case missing != "":
		return fault(-1, "there is no heading for %s", missing)
	}
	for _, used := range h.used {
		if first := h.columnOf(used.field); first != used.column {
			return fault(used.column, "%s already gives %s; match one of them to %s, or rename it", h.placeOfHeading(first), used.field.id, Ignore)
		}
	}
	return nil
}

// isRepeatedBy spots the header of a second file that was joined to the first.
func (h *header) isRepeatedBy(r row) bool {
	return slices.EqualFunc(h.cells, r.cells, func(a, b string) bool { return strings.EqualFold(a, strings.TrimPrefix(b, "\ufeff")) })
}

func place(index int, isRow bool) string {
	if isRow {
		return fmt.Sprint("row ", index+1)
	}
	return "column " + columnLetters(index)
}

func (h *header) placeOfHeading(column int) string { return place(column, h.transposed) }

func (h *header) placeOf(r row) string { return place(r.number-1, !h.transposed) }
