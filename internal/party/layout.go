package party

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/internal/suggest"
)

// Layout is how a file's cells were taken.
type Layout struct {
	Sheets   []string  `json:"sheets,omitempty" doc:"Those of a workbook that are not hidden."`
	Sheet    string    `json:"sheet,omitempty" doc:"The one that was read."`
	In       string    `json:"layout" enum:"rows,columns" doc:"Where each character is."`
	Headings []Heading `json:"headings"`
	Fields   []Meaning `json:"fields" doc:"What a heading can be matched to."`
	// Unused names the headings that were not recognised, or their places if they are blank. A hint can follow in brackets.
	Unused []string `json:"-"`
	// LacksHeadings is set if something that is needed has no heading.
	LacksHeadings bool `json:"-"`
}

// Heading is a column of a sheet that has a row for each character, or a row of one that has a column for each.
type Heading struct {
	Key     string `json:"key" doc:"What to match it by: its text, or its place if that is blank or repeated."`
	Text    string `json:"text,omitempty"`
	Place   string `json:"place"`
	Example string `json:"example,omitempty" doc:"The first cell that is filled."`
	Field   string `json:"field,omitempty" doc:"What it is read as. It is left out for one that is not read."`
}

// Meaning is something that a heading can stand for.
type Meaning struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// maxHeadings is the most headings that a [Layout] lists, or that are guessed at.
const maxHeadings = 200

func (h *header) layout(grids []*grid, below []row) Layout {
	l := Layout{Sheets: sheetsOf(grids), Sheet: h.grid.sheet, In: InRows, LacksHeadings: h.missing() != nil}
	if h.transposed {
		l.In = InColumns
	}
	for _, f := range h.fields {
		l.Fields = append(l.Fields, Meaning{f.id, f.label})
	}
	examples, uses := make([]string, min(h.width, maxColumns)), map[string]int{}
	for _, r := range below {
		for column, cell := range r.cells[:min(len(r.cells), maxColumns)] {
			if column == len(examples) {
				examples = append(examples, "")
			}
			examples[column] = cmp.Or(examples[column], cell)
		}
	}
	for _, text := range h.cells[:min(len(h.cells), maxColumns)] {
		uses[normalise(text)]++
	}
	for column, example := range examples {
		text := h.cell(column)
		heading := Heading{Key: text, Text: shortened(text), Place: h.placeOfHeading(column), Example: shortened(example)}
		if i := slices.IndexFunc(h.used, func(used usedColumn) bool { return used.column == column }); i >= 0 {
			heading.Field = h.used[i].field.id
		} else if (example == "" && (text == "" || h.transposed)) || len(l.Headings) >= maxHeadings { // a title over the headings is among them
			continue
		} else if h.isUnassigned(column) {
			l.Unused = append(l.Unused, cmp.Or(heading.Text, heading.Place)+h.hint(text))
		}
		if normalise(text) == "" || uses[normalise(text)] > 1 || text != heading.Text {
			heading.Key = heading.Place
		}
		l.Headings = append(l.Headings, heading)
	}
	return l
}

// hint names the absent field that a heading is nearest to.
func (h *header) hint(heading string) string {
	word := []rune(normalise(heading))
	var names []string
	for _, f := range h.absent() {
		names = append(append(names, f.id), f.names[:min(len(f.names), 2)]...)
	}
	// Any two short words are near each other, so the first letter must match too.
	names = slices.DeleteFunc(names, func(name string) bool { return len(word) == 0 || !strings.HasPrefix(normalise(name), string(word[0])) })
	if nearest := suggest.Nearest(string(word), names); nearest != "" {
		return fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	return ""
}

// otherSheets returns a remark if a sheet was picked from several.
func (l *Layout) otherSheets(asked string) string {
	if asked != "" || len(l.Sheets) < 2 {
		return ""
	}
	return fmt.Sprintf("of the workbook's %d sheets, %q was read", len(l.Sheets), l.Sheet)
}

// FirstUnread returns the key of the first heading that is not read, or "".
func (l *Layout) FirstUnread() string {
	if i := slices.IndexFunc(l.Headings, func(h Heading) bool { return h.Field == "" }); i >= 0 {
		return l.Headings[i].Key
	}
	return ""
}

// unmatched returns what was matched by hand and is neither a heading nor a place among them.
func (h *header) unmatched() []string {
	left := maps.Clone(h.matched)
	for column := 0; column < min(h.width, maxColumns) && len(left) > 0; column++ {
		delete(left, normalise(h.cell(column)))
		delete(left, normalise(h.placeOfHeading(column)))
	}
	return slices.Sorted(maps.Keys(left))
}
