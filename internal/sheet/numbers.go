package sheet

import (
	"slices"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// Numbers is the part of a view that a character has while it is still being made.
type Numbers struct {
	Columns    []*rules.Column
	Attributes []Attribute
	Groups     []Number // the values that attributes are listed under
	Values     []Number // derived
	Inputs     []Number
	Pools      []Pool
	Points     *Number // nil unless raises are bought
}

// Number is one value as it is shown.
type Number struct {
	*rules.Value
	Text     string
	Remark   string // "0.5 unused", "capped"
	Affected bool   // an effect applies to it directly

	sheet *rules.Sheet
}

// Explain traces the number to its causes.
func (n Number) Explain() rules.Explanation { return n.sheet.Explain(n.Value) }

// Attribute is one row of the attribute table.
type Attribute struct {
	Number
	Heading *Number  // of its group, if it is the first in it
	Cells   []Cell   // one for each of Numbers.Columns
	Chances []Chance // one for each of View.AttributeChecks
}

// Cell is an attribute's modifier, die or the like.
type Cell struct{ Number }

// Pool is what is left of a pool, and its size.
type Pool struct {
	Number
	Full string
}

// NumbersOf lays out the values of a sheet.
func NumbersOf(s *rules.Sheet) Numbers {
	rs := s.Ruleset()
	n := Numbers{Columns: slices.DeleteFunc(slices.Clone(rs.Columns), func(c *rules.Column) bool { return c.Hidden })}
	for _, v := range rs.Values {
		switch {
		case !s.Shows(v):
		case v.Kind == rules.KindAttribute:
			n.Attributes = append(n.Attributes, Attribute{Number: NumberOf(s, v), Cells: cellsOf(s, v.ID, n.Columns)})
		case v.HeadsGroup:
			n.Groups = append(n.Groups, NumberOf(s, v))
		case v.Kind == rules.KindDerived:
			n.Values = append(n.Values, NumberOf(s, v))
		case v.Kind == rules.KindInput || v.Kind == rules.KindStat:
			n.Inputs = append(n.Inputs, NumberOf(s, v))
		case v.Kind == rules.KindPool:
			n.Pools = append(n.Pools, Pool{NumberOf(s, v), s.Full(v).String()})
		case v.Kind == rules.KindPoints:
			n.Points = new(NumberOf(s, v))
		}
	}
	n.group()
	for _, roll := range rs.ShownRolls {
		n.Values = append(n.Values, NumberOf(s, roll))
	}
	return n
}

// group puts the attributes of each group together, after those that have none.
func (n *Numbers) group() {
	rank := func(a Attribute) int {
		return slices.IndexFunc(n.Groups, func(g Number) bool { return g.Value == a.Group })
	}
	slices.SortStableFunc(n.Attributes, func(a, b Attribute) int { return rank(a) - rank(b) })
	for i, a := range n.Attributes {
		if k := rank(a); k >= 0 && (i == 0 || n.Attributes[i-1].Group != a.Group) {
			n.Attributes[i].Heading = &n.Groups[k]
		}
	}
}

// NumberOf lays out one value.
func NumberOf(s *rules.Sheet, v *rules.Value) Number {
	n := Number{Value: v, Text: s.Text(v), sheet: s}
	var capped bool
	n.Affected, capped = s.Affected(v)
	if capped {
		n.Remark = "capped"
	} else if v.Kind == rules.KindAttribute && s.Full(v) != s.Value(v.ID) {
		n.Remark = "of " + v.Format(s.Full(v))
	} else if unused := s.Unused(v); !unused.IsZero() {
		n.Remark = unused.String() + " unused"
	}
	n.Remark = plaintext.Join(", ", s.Word(v), n.Remark)
	return n
}

func cellsOf(s *rules.Sheet, attribute string, columns []*rules.Column) []Cell {
	cells := make([]Cell, len(columns))
	for i, column := range columns {
		v, _ := s.Ruleset().Explainable(column.Of(attribute)) // every attribute has every column
		cells[i] = Cell{NumberOf(s, v)}
	}
	return cells
}

// Figures returns the numbers that are neither attributes nor pools.
func (n Numbers) Figures() []Number {
	figures := slices.Concat(n.Groups, n.Values, n.Inputs)
	if n.Points != nil {
		figures = append(figures, *n.Points)
	}
	return figures
}

// Standing returns what is left of a pool and its size: "3/10".
func (p Pool) Standing() string {
	if p.Unbounded {
		return p.Text
	}
	return p.Text + "/" + p.Full
}
