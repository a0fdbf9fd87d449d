package party

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

const (
	separators = ",;\t|"
	maxColumns = 16_384 // as in Excel
	// A sheet with a column for each character is transposed in memory.
	maxTransposedRows, maxTransposedCells = 1000, 2 << 20
)

// grid is one way to see a file as cells: a sheet of a workbook, or text split at one separator.
type grid struct {
	sheet     string
	separator rune // 0 in a workbook
	rows      iter.Seq[row]
}

// open returns the grids of a file, and what was assumed of it.
func open(r io.Reader, maxUnpacked int) (grids []*grid, remark string, err error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	switch {
	case err != nil:
		return nil, "", err
	case len(data) > MaxFileSize:
		return nil, "", fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		grids, err = openWorkbook(data, maxUnpacked)
		return grids, "", err
	}
	text, guessed, err := decode(data)
	switch {
	case err != nil:
		return nil, "", err
	case strings.ContainsRune(text, 0):
		return nil, "", errOtherFormat
	case strings.HasPrefix(text, "{") && json.Valid([]byte(text)):
		return nil, "", errors.New("this is a JSON file, such as a character's or a table's backup, and not a spreadsheet")
	case guessed:
		remark = `the file is not UTF-8, and was read as Windows-1252; if names look wrong, save it as "CSV UTF-8"`
	}
	for _, separator := range separators {
		grids = append(grids, &grid{separator: separator, rows: rows(text, separator)})
	}
	return grids, remark, nil
}

var errOtherFormat = errors.New(`this is neither CSV text nor an .xlsx workbook that can be opened; in your spreadsheet, save it as .xlsx, with no password, or as "CSV UTF-8"`)

// row is one row of a grid, with its cells trimmed. In a sheet that has been transposed it is a column.
type row struct {
	number int      // as a spreadsheet shows it
	cells  []string // up to the last that is filled
	width  int      // with the empty cells after that
	fault  error    // why it could not be split beyond its last cell
	fatal  bool     // the fault ends the reading
}

func (r row) cell(column int) string {
	if 0 <= column && column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func (r *row) fill(cells []string) {
	r.width = len(cells)
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
		if cells[i] != "" {
			r.cells = cells[:i+1]
		}
	}
}

// columns returns the whole grid, transposed.
func (g *grid) columns() ([]row, error) {
	var all []row
	width := 0
	for r := range g.rows {
		width = max(width, len(r.cells))
		if r.fault != nil {
			return nil, Problems{{Row: r.number, Message: r.fault.Error()}}
		}
		if r.number > maxTransposedRows || width > maxColumns || r.number*width > maxTransposedCells {
			return nil, fmt.Errorf("with a column for each character, the limits are %d rows, %d columns and %d cells", maxTransposedRows, maxColumns, maxTransposedCells)
		}
		all = append(all, r)
	}
	return transpose(all, width), nil
}

// transpose returns the first count columns of some rows, leaving out those that are empty.
func transpose(rows []row, count int) []row {
	height := 0
	for _, r := range rows {
		if r.number <= maxTransposedRows {
			height = r.number
		}
	}
	columns := make([]row, count)
	for i := range columns {
		cells := make([]string, height)
		for _, r := range rows {
			if r.number <= height {
				cells[r.number-1] = r.cell(i)
			}
		}
		columns[i].number = i + 1
		columns[i].fill(cells)
	}
	return slices.DeleteFunc(columns, func(r row) bool { return r.cells == nil })
}

// columnLetters returns "A" for 0, and "AA" for 26.
func columnLetters(column int) (letters string) {
	for n := column + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters
}
