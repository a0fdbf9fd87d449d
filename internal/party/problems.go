package party

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/suggest"
)

// Problem is one fault in a file. Rows and columns count from 1, as in a spreadsheet.
type Problem struct {
	Row     int    `json:"row"`              // 0 for a column as a whole
	Column  int    `json:"column,omitempty"` // 0 for a row as a whole
	Heading string `json:"heading,omitempty"`
	Message string `json:"message"`

	transposed bool // each character has a column
}

func (p Problem) String() string { return Problems{p}.line() }

// Problems is every fault in a file's rows, in order.
type Problems []Problem

func (ps Problems) Error() string { return strings.Join(ps.Summary(), "\n") }

// Summary has a line for each kind of fault under each heading, and a dozen at most.
func (ps Problems) Summary() (lines []string) {
	const maxLines = 12
	type kind struct{ heading, message string }
	var groups []Problems
	places := map[kind]int{}
	for _, p := range ps {
		key := kind{p.Heading, messagePattern(p.Message)}
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], p)
	}
	left := len(ps)
	for _, group := range groups[:min(len(groups), maxLines)] {
		lines, left = append(lines, group.line()), left-len(group)
	}
	if left > 0 {
		lines = append(lines, "and "+plaintext.Count(left, "more fault"))
	}
	return lines
}

// messagePattern is what faults of one kind have in common: the message without the cell that it quotes, or without its numbers.
func messagePattern(message string) string {
	if before, rest, quotes := strings.Cut(message, `"`); quotes && before != "" {
		return before
	} else if quotes {
		message = rest[strings.LastIndex(rest, `"`)+1:]
	}
	return strings.Join(strings.FieldsFunc(message, unicode.IsDigit), "")
}

// line describes faults of one kind.
func (ps Problems) line() string {
	const maxNamed = 4
	first := ps[0]
	var rows, columns []string
	alike := true
	for i, p := range ps {
		if p.Row > 0 && (i == 0 || (!p.transposed && i < maxNamed)) {
			rows = append(rows, fmt.Sprint(p.Row))
		}
		if p.Column > 0 && (i == 0 || (p.transposed && i < maxNamed)) {
			columns = append(columns, columnLetters(p.Column-1))
		}
		alike = alike && p.Message == first.Message
	}
	var parts []string
	for i, places := range [][]string{rows, columns} {
		noun := []string{"row", "column"}[i]
		if len(places) == maxNamed && len(ps) > maxNamed {
			places = append(places, fmt.Sprint(len(ps)-maxNamed, " more"))
		}
		if len(places) > 1 {
			noun += "s"
		}
		if places != nil {
			parts = append(parts, noun+" "+suggest.List(places, "and"))
		}
	}
	place := strings.Join(parts, ", ")
	if first.Heading != "" {
		place += " (" + first.Heading + ")"
	}
	if !alike {
		place += ", for example"
	}
	return place + ": " + first.Message
}

// problem places a fault in a row's cell, or in the whole row if column is -1.
func (h *header) problem(r row, column int, err error) Problem {
	p := Problem{Row: r.number, Column: column + 1, Heading: shortened(h.cell(column)), Message: err.Error(), transposed: h.transposed}
	if h.transposed {
		p.Row, p.Column = p.Column, p.Row
	}
	return p
}

// shortened keeps a cell that is quoted in a message to a line.
func shortened(cell string) string {
	const maxLength = 40
	if len(cell) > maxLength {
		cell = strings.ToValidUTF8(cell[:maxLength], "") + "…"
	}
	return strings.Join(strings.Fields(cell), " ")
}
