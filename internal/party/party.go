// Package party reads and writes spreadsheets of characters: CSV, pasted cells and workbooks.
//
// Reading has three steps. A file gives grids of text (text.go, workbook.go). The grid and the orientation whose headings
// best match the game's fields are chosen (header_search.go). Each row under them is then read, field by field, into a
// [character.Statement], from which a character is made or an existing one updated (maker.go, draft.go).
package party

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// The limits of a file.
const (
	MaxFileSize = 8 << 20
	MaxUnpacked = 32 << 20 // bytes in all the parts of a workbook
	MaxRows     = 50_000   // under the header, not counting empty ones
)

// The layouts of a sheet, by where each character is.
const (
	InRows    = "rows"
	InColumns = "columns"
)

// Ignore is what a heading is matched to if it is not to be read.
const Ignore = "none"

// Reading is what a person can decide about a file. The zero value leaves it all to be found out.
type Reading struct {
	Monsters bool   // read stat blocks
	Sheet    string // of a workbook
	Layout   string // InRows or InColumns
	// Match gives the field, or Ignore, for a heading or for a place such as "column C".
	Match map[string]string
	Skip  []string // the names of those to leave out
}

// ParseMatches reads [Reading.Match] from texts such as "Vitality=con".
func ParseMatches(texts []string) (matches map[string]string, err error) {
	for _, text := range texts {
		sign := strings.LastIndex(text, "=")
		if sign <= 0 {
			return nil, fmt.Errorf("a match is HEADING=FIELD, as in Vitality=con, not %q", shortened(text))
		}
		put(&matches, text[:sign], strings.TrimSpace(text[sign+1:]))
	}
	return matches, nil
}

// Options says how to make the characters.
type Options struct {
	Reading
	Author string
	Roller *dice.Roller // makes the level rolls; nil is random
	// Existing are updated by the rows that have their names. They are not changed themselves.
	Existing             []Existing
	MaxRows, MaxUnpacked int // if set, lower limits than the package's
	// Admit, if set, sees each character as it is made, and can stop the reading.
	Admit func(*character.Character) error
}

// Existing is a character from before the import.
type Existing struct {
	*character.Character
	FirstName string // from [ImportedName]
	Locked    string // if set, why a row cannot change it
}

// ImportedName returns the name that a character came in under, given its first entry, or "" if it was made here.
func ImportedName(first *character.Entry) string {
	for _, change := range first.Changes {
		if begin, ok := change.(character.Begin); ok && (begin.Imported || begin.StatBlock) {
			return begin.Name
		}
	}
	return ""
}

// Party is what a file held, and how it was read.
type Party struct {
	Rows    []Row
	Skipped []string // the names that Reading.Skip left out
	Layout
	// Rolled names the level rolls, such as hit points, that were made for want of results in the file.
	Rolled []string
	// Assumed says what the file left open, and how it was taken.
	Assumed []string
}

// Characters returns the character of each row.
func (p *Party) Characters() []*character.Character {
	characters := make([]*character.Character, len(p.Rows))
	for i, row := range p.Rows {
		characters[i] = row.Character
	}
	return characters
}

// Read makes or updates a character for each row. If the headings or any rows are bad, it returns [Problems],
// and a party that has the layout and the rows that were good.
func Read(rs *rules.Ruleset, r io.Reader, options Options) (*Party, error) {
	grids, remark, err := open(r, min(cmp.Or(options.MaxUnpacked, MaxUnpacked), MaxUnpacked))
	if err != nil {
		return nil, err
	}
	h, err := findHeader(rs, grids, options.Reading)
	if err != nil {
		return nil, err
	}
	rows, err := h.rowsBelow(min(cmp.Or(options.MaxRows, MaxRows), MaxRows))
	if err != nil {
		return nil, err
	}
	guess := h.findNames(rows)
	party := &Party{Layout: h.layout(grids, rows)}
	party.assume(remark, guess, party.otherSheets(options.Sheet))
	for _, heading := range h.unmatched() {
		party.assume(fmt.Sprintf("there is no heading %q to match", shortened(heading)))
	}
	options.Roller = cmp.Or(options.Roller, dice.NewRoller())
	maker := maker{Party: party, Options: options, header: h, rs: rs, levelRolls: rs.ValuesOf(rules.KindLevelRoll)}
	if err := h.validate(party.Unused, maker.updatesAny(rows)); err != nil {
		return party, err
	}
	if err := maker.makeAll(rows); err != nil {
		return party, err
	} else if len(party.Rows)+len(party.Skipped) == 0 {
		return party, Problems{h.problem(h.row, -1, errors.New("there are no characters after these headings"))}
	}
	return party, nil
}

// assume adds remarks to Assumed, without repeats and up to a limit.
func (p *Party) assume(remarks ...string) {
	const maxRemarks = 20
	for _, text := range remarks {
		if text != "" && len(p.Assumed) <= maxRemarks && !slices.Contains(p.Assumed, text) {
			if len(p.Assumed) == maxRemarks {
				text = "and more of the kind"
			}
			p.Assumed = append(p.Assumed, text)
		}
	}
}

// rowsBelow returns the rows that are meant as characters.
func (h *header) rowsBelow(limit int) (below []row, err error) {
	all := h.grid.rows
	if h.transposed {
		columns, err := h.grid.columns()
		if err != nil {
			return nil, err
		}
		all = slices.Values(columns)
	}
	for row := range all {
		if row.fatal {
			return nil, Problems{{Row: row.number, Message: row.fault.Error()}}
		}
		if (row.number <= h.number && !h.hasScoresBefore(row)) || h.isRepeatedBy(row) {
			continue
		}
		if len(below) == limit {
			return nil, fmt.Errorf("the file has more than the limit of %s", plaintext.Count(limit, "character"))
		}
		below = append(below, row)
	}
	return slices.DeleteFunc(below, func(r row) bool { return r.cells == nil && r.fault == nil }), nil
}

// hasScoresBefore reports whether a column to the left of the headings holds a character.
func (h *header) hasScoresBefore(r row) bool {
	return h.transposed && r.number < h.number && slices.ContainsFunc(h.used, func(used usedColumn) bool {
		return used.field.required && !used.field.text && r.cell(used.column) != "" && !isWord(r.cell(used.column))
	})
}
