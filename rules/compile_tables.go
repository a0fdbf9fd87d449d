package rules

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules/internal/rulefile"
)

func (c *compiler) tables() {
	tables := map[string]dice.Table{}
	for _, e := range c.spec.Tables {
		table := &Table{Info: c.info(e.Key, e.Value.Info), at: e.Key.At}
		if e.Value.Text != nil {
			c.textTable(table, e.Value)
			continue
		}
		if e.Value.Roll.Given() {
			c.Addf(e.Value.Roll.At, "only a table of text has a roll; give this one text in place of rows")
		}
		c.Add(e.Key.At, dice.ValidateName(table.ID))
		for _, row := range e.Value.Rows {
			low, high, err := parseRange(row.Key.ID())
			value := c.required(row.Key, "value", row.Value.Value)
			c.validateNames(value, scope{extra: []string{"x"}, only: "x"})
			if len(value.Text) > maxRowLength {
				c.Addf(value.At, "a row's formula can be at most %d characters long", maxRowLength)
			}
			c.rowParts[table.ID] = max(c.rowParts[table.ID], c.sizeOf(value.Expr))
			if c.Add(row.Key.At, err) {
				source := cmp.Or(c.mark(row.Value.Source), table.Source)
				table.Rows = append(table.Rows, Row{row.Key.Text, value.Expr, "", source, low, high, row.Key.At})
			}
		}
		if len(e.Value.Rows) == 0 {
			c.Addf(e.Key.At, "the table %s has no rows", table.ID)
		}
		c.validateRowsMeet(table)
		c.rs.Tables = append(c.rs.Tables, table)
		tables[table.ID] = table.lookUp
	}
	c.rs.notation.Tables = tables // only now, so that a row cannot use a table
}

var rowKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?\d{1,15})\s*(?:(?:-|–|\.\.|to)\s*(-?\d{1,15})|(\+|or more|and up)|(or less))?$`)
})

func parseRange(key string) (low, high int64, err error) {
	parts := rowKey().FindStringSubmatch(key)
	if parts == nil {
		return 0, 0, fmt.Errorf("%q is not a row: write 7, 3-4, 19+ or \"2 or less\"", key)
	}
	low, _ = strconv.ParseInt(parts[1], 10, 64) // the pattern allows only numbers that fit
	high, _ = strconv.ParseInt(cmp.Or(parts[2], parts[1]), 10, 64)
	switch {
	case parts[3] != "":
		high = math.MaxInt64
	case parts[4] != "":
		low = math.MinInt64
	case high < low:
		return 0, 0, fmt.Errorf("the row %s runs backward", key)
	}
	return low, high, nil
}

func (c *compiler) validateRowsMeet(table *Table) {
	slices.SortStableFunc(table.Rows, func(a, b Row) int { return cmp.Compare(a.low, b.low) })
	for i, reach := 1, 0; i < len(table.Rows); i++ {
		before, row := table.Rows[reach], table.Rows[i]
		if row.low <= before.high {
			c.Addf(row.at, "the rows %s and %s of the table %s overlap", before.Key, row.Key, table.ID)
		} else if row.low > before.high+1 {
			c.Addf(row.at, "the table %s has a gap between %s and %s: no row holds %d", table.ID, before.Key, row.Key, before.high+1)
		}
		if row.high > before.high {
			reach = i
		}
	}
}

const (
	maxRowText = 500
	// coverBudget is one table's share of the odds budget, for seeing that every roll has a row.
	coverBudget = 0.0005
)

func (c *compiler) textTable(table *Table, spec rulefile.Table) {
	if spec.Rows != nil {
		c.Addf(table.at, "the table %s has both rows and text; a table gives either numbers or words", table.ID)
	}
	isList := !slices.ContainsFunc(spec.Text, func(e rulefile.Entry[rulefile.Scalar]) bool { return e.Value.Given() })
	for i, e := range spec.Text {
		key, text := e.Key, e.Value
		if isList {
			key.Text, text = fmt.Sprint(i+1), e.Key
		}
		c.charge(key.At, 1)
		if text.Text == "" {
			c.Addf(key.At, "the row %s needs its text", key.Text)
		}
		c.Add(text.At, plaintext.Validate("a row's text", text.Text, maxRowText, false))
		if low, high, err := parseRange(key.ID()); c.Add(key.At, err) {
			table.Rows = append(table.Rows, Row{Key: key.Text, Text: text.Text, Source: table.Source, low: low, high: high, at: key.At})
		}
	}
	c.validateRowsMeet(table)
	c.rs.TextTables = append(c.rs.TextTables, table)
	switch last := len(table.Rows) - 1; {
	case last < 0:
		c.Addf(table.at, "the table %s has no rows", table.ID)
	case spec.Roll.Given():
		roll := c.expression(spec.Roll)
		table.Roll = roll.Expr
		if roll.Names() != nil {
			c.Addf(roll.At, "a table's roll is only dice and numbers; to use %s, roll it in a check that has words: %s", roll.Names()[0], table.ID)
		} else if !c.trusted && !c.faulty[roll.At] {
			c.Add(roll.At, table.covers(roll.Expr))
		}
	case table.Rows[0].low == 1 && table.Rows[last].high < math.MaxInt64:
		table.Roll = c.expression(rulefile.Implied(fmt.Sprintf("1d%d", table.Rows[last].high), table.at)).Expr
	}
}

// covers refuses a roll that can miss the rows. One that is too hard to solve passes.
func (t *Table) covers(roll *dice.Expr) error {
	if d, unsolved := odds.Solve(context.Background(), roll, odds.Options{Budget: coverBudget}); unsolved == nil {
		_, below := t.row(d.Min())
		_, above := t.row(d.Max())
		return cmp.Or(below, above)
	}
	return nil
}

// words finds the table of text that a key names. It is nil if the key is absent.
func (c *compiler) words(name rulefile.Scalar) *Table {
	if i := slices.IndexFunc(c.rs.TextTables, func(t *Table) bool { return t.ID == name.ID() }); i >= 0 {
		return c.rs.TextTables[i]
	}
	if name.Given() && !c.faulty[name.At] {
		c.faulty[name.At] = true
		c.Add(name.At, suggest.Unknown("table of text", name.Text, idsOf(c.rs.TextTables)))
	}
	return nil
}

// rollOr returns a roll as it was written or, failing that, the table's own.
func (t *Table) rollOr(written rulefile.Scalar, at Position) rulefile.Scalar {
	if written.Given() || t == nil || t.Roll == nil {
		return written
	}
	return rulefile.Implied(t.Roll.String(), at)
}
