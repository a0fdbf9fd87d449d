// Package sheet is the one view of a character that the terminal, the pages,
// the API and the exported files all show.
package sheet

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/rules"
)

// View is a character laid out for reading.
type View struct {
	Name, Subtitle string
	Rules          *rules.Ruleset
	State          *character.State

	Numbers
	// AttributeChecks are the checks that can use any attribute: the columns of Attribute.Chances.
	AttributeChecks []*rules.Check
	// Checks are the others. Uses are those that are another check with one attribute, under a name of their own.
	Checks, Uses []Chance
	// Actions are the checks that roll nothing, such as rests.
	Actions []*rules.Check
	// Lists has one for each kind of feature, even if it is empty. Picks are those that say something of their own.
	Lists   []List
	Picks   []Item
	Options []string // those that the GM changed, as "name: setting"

	sheet *rules.Sheet
}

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

// Of lays out a character, with the chance of each check.
func Of(ctx context.Context, c *character.Character) *View {
	v := WithoutChances(c)
	ctx, cancel := context.WithTimeout(ctx, chancesTime)
	defer cancel()
	for _, check := range v.Rules.Checks {
		switch {
		case !c.Sheet().Offers(check):
		case !check.HasRoll():
			v.Actions = append(v.Actions, check)
		case check.IsUse():
			v.Uses = append(v.Uses, chanceOf(ctx, c, check, check.Attribute))
		case check.AttributeUse >= rules.AnyAttribute && !needsArgument(check):
			v.AttributeChecks = append(v.AttributeChecks, check)
			for i := range v.Attributes {
				v.Attributes[i].Chances = append(v.Attributes[i].Chances, chanceOf(ctx, c, check, v.Attributes[i].ID))
			}
			if check.AttributeUse == rules.OptionalAttribute {
				v.Checks = append(v.Checks, chanceOf(ctx, c, check, ""))
			}
		default:
			v.Checks = append(v.Checks, chanceOf(ctx, c, check, check.Attribute))
		}
	}
	return v
}

func needsArgument(check *rules.Check) bool {
	return slices.ContainsFunc(check.Params, func(p *rules.Field) bool { return p.Required })
}

// WithoutChances lays out a character but for its checks.
func WithoutChances(c *character.Character) *View {
	rs, state := c.Ruleset(), c.State()
	v := &View{Name: state.Name, Subtitle: Subtitle(c), Rules: rs, State: state, Numbers: NumbersOf(c.Sheet()), sheet: c.Sheet()}
	v.Lists, v.Picks = listsOf(c.Sheet()), picksOf(c.Sheet(), state.Choices)
	for _, option := range rs.Options {
		if setting := rs.Setting(option.ID); setting != option.Default {
			v.Options = append(v.Options, option.Name+": "+setting)
		}
	}
	return v
}

// Subtitle returns "Level 3 Fighter, Dwarf".
func Subtitle(c *character.Character) string {
	if c.State().StatBlock {
		return c.Ruleset().StatBlocks.Name
	}
	var words, picks []string
	if c.Ruleset().Advancement.MaxLevel > 1 {
		words = append(words, fmt.Sprint("Level ", c.Level()))
	}
	for _, choice := range c.Ruleset().Choices {
		picks = append(picks, choice.Picked(c.State().Choices).Name)
	}
	return cmp.Or(strings.TrimSpace(strings.Join(append(words, strings.Join(picks, ", ")), " ")), "Character")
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
	if word := s.Word(v); word != "" {
		n.Remark = strings.TrimSuffix(word+", "+n.Remark, ", ")
	}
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
