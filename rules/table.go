package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/statline/statline/dice"
)

// Table gives a number, or else text, for each whole number in its rows.
type Table struct {
	Info
	Rows []Row // from lowest to highest, with no gap
	// Roll is the dice for rolling on a table of text, or nil.
	Roll *dice.Expr

	at Position
}

// Row is one range of a Table.
type Row struct {
	Key    string     // as written: "3-4", "19+"
	Value  *dice.Expr // over x
	Text   string     // in place of Value, in a table of text
	Source Mark

	low, high int64
	at        Position
}

// noRowError is a lookup past the ends of a table.
type noRowError struct {
	table *Table
	x     int64
}

func (e noRowError) Error() string {
	return fmt.Sprintf("the table %s has no row for %d", e.table.ID, e.x)
}

// row rounds x down.
func (t *Table) row(x dice.Number) (*Row, error) {
	whole := x.Int64()
	i, _ := slices.BinarySearchFunc(t.Rows, whole, func(row Row, x int64) int { return cmp.Compare(row.high, x) })
	if i == len(t.Rows) || whole < t.Rows[i].low {
		return nil, noRowError{t, whole}
	}
	return &t.Rows[i], nil
}

func (t *Table) lookUp(x dice.Number) (dice.Number, error) {
	row, err := t.row(x)
	if err != nil {
		return dice.Number{}, err
	}
	if fixed, ok := row.Value.Root().(*dice.Const); ok {
		return fixed.Value, nil
	}
	return row.Value.Eval(func(string) (dice.Number, error) { return x.Floor(), nil })
}
