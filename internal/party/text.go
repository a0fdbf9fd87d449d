package party

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode returns the file's text, with plain line ends, and whether it was taken to be Windows-1252.
func decode(data []byte) (text string, guessed bool, err error) {
	unmarked := unicode.UTF8
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1252
		guessed = !slices.ContainsFunc([]string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}, func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) })
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data); err != nil {
		return "", false, err
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), guessed, nil
}

// maxRowSize keeps one row of separators from becoming millions of cells.
const maxRowSize = 256 << 10

var (
	errUnclosed = errors.New("a quotation mark opens this cell and none closes it; write one that is part of the text twice, inside quotation marks")
	errLongRow  = fmt.Errorf("this row is longer than the limit of %d KiB", maxRowSize>>10)
)

func newReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // which would swallow empty cells
	return reader
}

// rows splits text. A row with stray quotation marks is held to its own line, so that it
// cannot swallow those below. As it costs more to read, it is given even if it is empty.
func rows(text string, separator rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		text := text // the rows can be gone through again
		source := &io.LimitedReader{R: strings.NewReader(text)}
		reader, number := newReader(source, separator), 0
		for {
			rest := text[reader.InputOffset():]
			start := strings.TrimLeft(rest, "\n")
			if start == "" {
				return
			}
			skipped := len(rest) - len(start)
			number, source.N = number+1+skipped, int64(skipped+maxRowSize)
			cells, err := reader.Read()
			line, after, _ := strings.Cut(start, "\n")
			r := row{number: number}
			if len(line) >= maxRowSize || (err == nil && len(start)-len(text[reader.InputOffset():]) >= maxRowSize) {
				r.fault, r.fatal = errLongRow, true
				yield(r)
				return
			}
			if err != nil {
				cells, r.fault = splitLeniently(line, separator)
				text, source.R = after, strings.NewReader(after)
				reader = newReader(source, separator)
			}
			r.fill(cells)
			if (r.cells != nil || err != nil) && !yield(r) {
				return
			}
		}
	}
}

var paddedQuote = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`" +([,;|\t]|$)`) })

// splitLeniently reads a line as people type it: with quotation marks inside a cell, or spaces after a closing one.
func splitLeniently(line string, separator rune) ([]string, error) {
	reader := newReader(strings.NewReader(paddedQuote().ReplaceAllString(line, `"$1`)+"\n"), separator)
	reader.LazyQuotes = true
	cells, err := reader.Read()
	if err != nil || strings.HasSuffix(cells[len(cells)-1], "\n") {
		return cells, errUnclosed
	}
	return cells, nil
}
