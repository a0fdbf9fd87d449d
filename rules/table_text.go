package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// Words returns what a table of text says of a number, or "" if it has no row for it. The table may be nil.
func (t *Table) Words(n dice.Number) string {
	if t == nil {
		return ""
	}
	row, err := t.row(n)
	if err != nil {
		return ""
	}
	return row.Text
}

// numberOf returns the number that a table of text has some words for, if there is just one. The table may be nil.
func (t *Table) numberOf(words string) (n dice.Number, found bool) {
	if t == nil {
		return n, false
	}
	rows := slices.DeleteFunc(slices.Clone(t.Rows), func(row Row) bool { return !strings.EqualFold(row.Text, words) })
	if len(rows) != 1 || rows[0].low != rows[0].high {
		return n, false
	}
	return dice.Int(rows[0].low), true
}

// RollOn rolls on a table of text that has a roll. The roll's comment is the table's name and the row's text.
func (t *Table) RollOn(roller *dice.Roller) (*dice.Roll, error) {
	roll, err := RollRecorded(roller, t.Roll)
	if err != nil {
		return nil, err
	}
	roll.Comment = t.Name + ": " + cmp.Or(t.Words(roll.Total), "no row")
	return roll, nil
}

// RandomTable returns the table of text that can be rolled on under a name, or nil.
func (rs *Ruleset) RandomTable(name string) *Table {
	for _, t := range rs.TextTables {
		if t.Roll != nil && (normalizeName(name) == normalizeName(t.ID) || normalizeName(name) == normalizeName(t.Name)) {
			return t
		}
	}
	return nil
}

// Word returns the word that the rules have for a value as it is now, such as "Great" for 4, or "".
func (s *Sheet) Word(v *Value) string {
	if v.words == nil {
		return ""
	}
	return v.words.Words(s.Value(v.ID))
}

// Worded writes a number with its words, if it has any: "4 (Great)".
func Worded(number, words string) string {
	if words == "" {
		return number
	}
	return number + " (" + words + ")"
}
