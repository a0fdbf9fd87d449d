// Package plaintext reads and checks text that people type or save.
package plaintext

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file of at most limit bytes as UTF-8 with plain line ends. A
// byte-order mark chooses UTF-8 or UTF-16, as Windows editors save them.
func Read(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
	}
	if data, _, err = transform.Bytes(textunicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	line := 0
	for text := range bytes.Lines(data) {
		line++
		if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
			return nil, fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", line)
		}
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), nil
}

// Validate refuses text that is longer than limit characters, or that holds
// control characters, which could take over a terminal. Line breaks and tabs
// are allowed if multiline is set. what names the text in the error.
func Validate(what, text string, limit int, multiline bool) error {
	if length := utf8.RuneCountInString(text); length > limit {
		return fmt.Errorf("%s is %d characters long; the limit is %d", what, length, limit)
	}
	forbidden := func(r rune) bool { return unicode.IsControl(r) && (!multiline || (r != '\n' && r != '\t')) }
	if !utf8.ValidString(text) || strings.ContainsFunc(text, forbidden) {
		return fmt.Errorf("%s has a line break or control character that it cannot hold", what)
	}
	return nil
}

// Printable replaces control characters, other than line breaks and tabs, for output to a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Count writes a number with its noun: "1 point", "2 points".
func Count[T int | int64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Numbers writes a list of numbers: "15, 12, 10".
func Numbers(numbers []int64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

// WithArticle puts "a" or "an" before a noun in lower case.
func WithArticle(noun string) string {
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}
