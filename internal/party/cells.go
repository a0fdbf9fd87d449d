package party

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"github.com/statline/statline/dice"
)

var inThousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[+-]?\d{1,3}(,\d{3})+(\.\d+)?$`) })

// number takes a decimal point or comma. In CSV it refuses one that could as well separate thousands, as in 1,000.
// In a workbook such a comma always separates thousands.
func (d *draft) number(cell string) (dice.Number, error) {
	if n, err := strconv.ParseInt(cell, 10, 32); err == nil {
		return dice.Int(n), nil
	}
	text := width.Fold.String(strings.TrimPrefix(cell, "'"))
	if strings.Count(text, ",")+strings.Count(text, ".") > 1 && inThousands().MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	} else if mark := strings.IndexAny(text, ".,"); mark >= 0 && len(text)-mark == 4 && strings.Trim(text[:mark], "+-0") != "" {
		if d.separator == 0 {
			text = strings.Replace(text, ",", "", 1)
		} else if text[mark] == ',' || d.separator != ',' {
			return dice.Number{}, fmt.Errorf("%q could be thousands or a decimal; write it another way", shortened(cell))
		}
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, "eE") && !strings.ContainsAny(text, "xX") {
		text = strconv.FormatFloat(f, 'f', -1, 64) // 1.6E+01
	}
	n, err := dice.ParseNumber(strings.Replace(text, ",", ".", 1))
	if err != nil {
		return n, fmt.Errorf("%q is not a number", shortened(cell))
	}
	return n, nil
}

func (d *draft) wholeNumber(cell string) (int64, error) {
	n, err := d.number(cell)
	// A score such as 18/2 is a date or an old-school notation, not a division.
	if err == nil && (!n.IsWhole() || strings.Contains(cell, "/")) {
		err = fmt.Errorf("%q is not a whole number", shortened(cell))
	}
	return n.Int64(), err
}

// withoutComment drops the words or dice in brackets after a number, as in "15 (chain)". A second number there could be the one meant, so it stays.
func withoutComment(cell string) string {
	if before, inside, bracketed := strings.Cut(cell, "("); bracketed && before != "" && strings.HasSuffix(inside, ")") && strings.ContainsFunc(inside, unicode.IsLetter) {
		return strings.TrimSpace(before)
	}
	return cell
}

// withoutUnit drops a unit that starts like the thing counted, as gp does under Gold. Any other, such as sp, may be worth something else.
func withoutUnit(cell, counted string) string {
	number := strings.TrimRightFunc(cell, unicode.IsLetter)
	if unit := []rune(strings.ToLower(cell[len(number):])); number != "" && len(unit) > 0 && strings.HasPrefix(strings.ToLower(counted), string(unit[0])) {
		return strings.TrimSpace(number)
	}
	return cell
}

// scoreAndModifier splits "16 (+2)", "16 +2", "16/+2" and "+2 (16)". Any other cell is all score.
func scoreAndModifier(cell string) (score, modifier string) {
	if !strings.ContainsAny(cell, "([/ \n\u00a0") {
		return cell, ""
	}
	parts := strings.FieldsFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()[]/", r) })
	isSigned := func(text string) bool { return strings.IndexAny(text, "+-−–±") == 0 }
	switch {
	case len(parts) != 2:
	case isSigned(parts[1]) || (parts[1] == "0" && !isSigned(parts[0])):
		return parts[0], strings.TrimPrefix(parts[1], "±")
	case isSigned(parts[0]) || parts[0] == "0":
		return parts[1], strings.TrimPrefix(parts[0], "±")
	}
	return withoutComment(cell), ""
}

// isEmpty knows the ways in which people leave a cell empty.
func isEmpty(cell string) bool {
	return cell == "" || cell == "-" || cell == "–" || cell == "—" || strings.EqualFold(cell, "n/a")
}

func oneLine(cell string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(cell, "\n", " "), "\t", " "))
}

// looksLikeNumber reports whether a spreadsheet would make a number, a date or a truth value of text.
func looksLikeNumber(text string) bool {
	return isAmong(text, "true", "false") || (strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.,:/-+%$() eE") == "")
}

// needsGuard reports whether a spreadsheet would take text as a formula, or take its apostrophe away.
func needsGuard(text string) bool {
	return strings.IndexAny(strings.TrimLeftFunc(text, func(r rune) bool { return unicode.Is(unicode.Cf, r) }), "=+-@'＝＋－＠") == 0
}

// Guard returns text as a cell that a spreadsheet will not take for a formula.
func Guard(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

// unguard leaves an apostrophe that an export would not have added.
func unguard(cell string) string {
	if text, guarded := strings.CutPrefix(cell, "'"); guarded && (needsGuard(text) || looksLikeNumber(text)) {
		return text
	}
	return cell
}
