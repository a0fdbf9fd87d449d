package party

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

// Write writes characters of one game as CSV that [Read] takes back, and warns of what would not come back.
func Write(w io.Writer, characters []*character.Character) (warnings []string, err error) {
	var text strings.Builder
	rows := Writer{Out: &text, needsBOM: slices.ContainsFunc(characters, func(c *character.Character) bool {
		return beyondASCII(c.Name()) || slices.ContainsFunc(c.State().Features, func(f rules.Feature) bool { return beyondASCII(f.Name) })
	})}
	if warnings, err = rows.addAll(characters, rows.Add); err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, text.String())
	return warnings, err
}

// WriteWorkbook is [Write] for an .xlsx workbook.
func WriteWorkbook(w io.Writer, characters []*character.Character) (warnings []string, err error) {
	var sheet Writer
	var rows [][]string
	warnings, err = sheet.addAll(characters, func(c *character.Character) ([]string, error) {
		cells, warnings, err := sheet.rowOf(c)
		if cells != nil {
			rows = append(rows, cells)
		}
		return warnings, err
	})
	if err != nil {
		return nil, err
	}
	return warnings, writeWorkbook(w, sheet.fields, rows)
}

// addAll calls add for each character. It first gives a column to each kind of feature in use, and to each value that an
// earlier import has corrected, so that an import of the file restores them.
func (w *Writer) addAll(characters []*character.Character, add func(*character.Character) ([]string, error)) (warnings []string, err error) {
	for _, c := range characters {
		for id := range c.Corrections() {
			put(&w.corrected, id, true)
		}
		for _, f := range c.State().Features {
			if !w.listed[f.Kind] && !c.State().StatBlock && entryOf(c.Ruleset(), f) != "" {
				put(&w.listed, f.Kind, true)
			}
		}
	}
	for _, c := range characters {
		more, err := add(c)
		if err != nil {
			return nil, err
		}
		warnings = append(warnings, more...)
	}
	if w.first == nil && warnings != nil {
		return nil, errors.New("a spreadsheet has no row for a stat block; export it in another format")
	}
	return warnings, nil
}

func (w *Writer) fieldsFor(rs *rules.Ruleset) []*field {
	fields, others := fieldsOf(rs)
	for _, f := range others {
		if v := cmp.Or(rs.SizeOf(f.value), f.value); w.corrected[v.ID] && f.write != nil {
			write := f.write
			f.write = func(c *character.Character) string {
				if _, corrected := c.Corrections()[v.ID]; !corrected {
					return ""
				}
				return write(c)
			}
			fields = append(fields, f)
		}
	}
	for _, kind := range rs.Kinds {
		if w.listed[kind.ID] {
			fields = append(fields, listField(kind))
		}
	}
	return fields
}

// Writer writes characters as CSV one at a time, in constant memory.
type Writer struct {
	Out io.Writer

	needsBOM  bool // some row is not ASCII, and Excel reads UTF-8 only after a byte-order mark
	first     *character.Character
	fields    []*field
	corrected map[string]bool
	listed    map[string]bool // the kinds of feature that have a column
	losses    map[string]int  // how many characters have lost each list of things
}

func beyondASCII(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func headings(fields []*field) (ids []string) {
	for _, f := range fields {
		ids = append(ids, f.id)
	}
	return ids
}

// Add writes a character's row, after the header if it is the first.
func (w *Writer) Add(c *character.Character) (warnings []string, err error) {
	isFirst := w.first == nil
	cells, warnings, err := w.rowOf(c)
	if cells == nil {
		return warnings, err
	}
	for i, cell := range cells {
		if w.fields[i].text && (needsGuard(cell) || (w.fields[i].required && looksLikeNumber(cell))) {
			cell = "'" + cell
		}
		cells[i] = quoted(cell)
	}
	text := strings.Join(cells, ",") + "\n"
	if isFirst {
		text = strings.Join(headings(w.fields), ",") + "\n" + text
		if w.needsBOM || beyondASCII(text) {
			text = "\ufeff" + text
		}
	}
	_, err = io.WriteString(w.Out, text)
	return warnings, err
}

// rowOf returns no cells for a stat block, as an import of the party would make it an ordinary character.
func (w *Writer) rowOf(c *character.Character) (cells, warnings []string, err error) {
	if c.State().StatBlock {
		return nil, []string{c.Name() + " is left out: a spreadsheet has no row for a stat block"}, nil
	}
	fields, isFirst := w.fields, w.first == nil
	if isFirst || c.Ruleset() != w.first.Ruleset() {
		fields = w.fieldsFor(c.Ruleset())
	}
	if isFirst {
		w.first, w.fields = c, fields
	}
	if other := w.first; c.Ruleset().Name != other.Ruleset().Name || !slices.Equal(headings(fields), headings(w.fields)) {
		return nil, nil, fmt.Errorf("one spreadsheet holds one game, but %s (%s) and %s (%s) have different rules",
			other.Name(), other.Ruleset().Name, c.Name(), c.Ruleset().Name)
	}
	cells, refused := cellsOf(c, fields)
	if refused != nil {
		warnings = append(warnings, fmt.Sprintf("%s: an import will refuse this row: %v", c.Name(), refused))
	}
	return cells, append(warnings, w.lossOf(c)...), nil
}

// cellsOf returns a character's row, and why an import would refuse it. Level rolls that the present rules cannot give are marked.
func cellsOf(c *character.Character, fields []*field) (cells []string, refused error) {
	for _, f := range fields {
		cells = append(cells, f.write(c))
	}
	if history := c.History(); c.Len() == 1 && len(history) == 1 && history[0].Kind() == character.Created {
		return cells, nil // the rules have only just made it, and trying each row would double the time for a crowd
	}
	for {
		refused = tryImport(c.Ruleset(), fields, cells)
		impossible, ok := errors.AsType[*character.LevelRollError](refused)
		if !ok {
			return cells, refused
		}
		cell := &cells[slices.Index(headings(fields), levelRollHeading(impossible.Value))]
		if *cell == "" || strings.HasSuffix(*cell, verbatimMark) {
			return cells, refused
		}
		*cell += verbatimMark
	}
}

func tryImport(rs *rules.Ruleset, fields []*field, cells []string) error {
	d := newDraft(rs, "", 0)
	for i, f := range fields {
		if err := f.readCell(d, cells[i]); err != nil {
			return err
		}
	}
	_, err := d.character(dice.FromFaces()) // the row has every roll
	return err
}

// quoted puts a cell in quotation marks if it holds any separator. encoding/csv would leave a semicolon bare, and some spreadsheets split there.
func quoted(cell string) string {
	if !strings.ContainsAny(cell, separators+`"`) {
		return cell
	}
	return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
}

// lossOf warns of what has no column. Of a crowd that loses the same things, it names only the first few.
func (w *Writer) lossOf(c *character.Character) []string {
	const maxNamed = 5
	parts := w.leftOut(c)
	if parts == nil {
		return nil
	}
	if w.losses == nil {
		w.losses = map[string]int{}
	}
	who, lost := c.Name(), suggest.List(parts, "or")
	w.losses[lost]++
	if w.losses[lost] > maxNamed+1 {
		return nil
	}
	if w.losses[lost] > maxNamed {
		who += " and any more like them"
	}
	return []string{who + ": the spreadsheet has no column for " + lost}
}

func (w *Writer) leftOut(c *character.Character) (parts []string) {
	state, rs := c.State(), c.Ruleset()
	for _, kind := range c.Sheet().Kinds() {
		for _, f := range state.Features {
			if f.Kind != kind.ID || character.IsCorrection(f) || (f.Off && character.IsStandIn(rs.Hold(&f))) {
				continue
			}
			if !w.listed[kind.ID] {
				parts = append(parts, strings.ToLower(kind.Plural))
				break
			}
			if entryOf(rs, f) == "" {
				parts = append(parts, fmt.Sprint("the ", strings.ToLower(kind.Name), " ", f.Name))
			}
		}
	}
	if state.Notes != "" && !slices.Contains(parts, "notes") {
		parts = append(parts, "notes")
	}
	for _, a := range c.Ruleset().Attributes {
		if state.Pools[a.ID] != (rules.PoolState{}) {
			parts = append(parts, "lost "+a.Name)
		}
	}
	changed := c.Ruleset().Changed()
	for _, option := range slices.Sorted(maps.Keys(changed)) {
		parts = append(parts, "the option "+option+"="+changed[option])
	}
	return parts
}
