package sheet

import (
	"context"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// WithoutHeld returns the character without any value that waits for one check to use it up. On paper, or in another tool, that would be part of every later roll.
func WithoutHeld(c *character.Character) *character.Character {
	state := *c.State()
	state.Features = slices.DeleteFunc(slices.Clone(state.Features), func(f rules.Feature) bool { return c.Ruleset().KindOf(&f).UsedUp })
	if plain, err := character.Resume(c.Ruleset(), &state, c.Len()); err == nil { // a formula can need it
		return plain
	}
	return c
}

// OnPaper is [Of] with held values listed but in no roll. It also returns the sheet that the rolls come from.
func OnPaper(ctx context.Context, c *character.Character) (*View, *rules.Sheet) {
	plain := WithoutHeld(c)
	v := Of(ctx, plain)
	v.Lists = listsOf(c.Sheet())
	return v, plain.Sheet()
}

// InFull returns the item's detail with what the catalogue says of it, for a printed sheet.
func (i Item) InFull() string { return plaintext.Join(" · ", i.Detail, i.About) }

// IsNotes reports whether the list goes by the same heading as the character's notes, and so belongs with them.
func (l List) IsNotes() bool { return l.Kind.Plural == "Notes" }

// StatLine is one line of a stat block.
type StatLine struct{ Label, Text string }

// HasStar reports whether the line may need [AssumedNote].
func (l StatLine) HasStar() bool { return strings.Contains(l.Label+l.Text, "*") }

// StatLines returns the view in a few lines, as a monster is printed in a book. The notes are not among them.
func (v *View) StatLines(ctx context.Context, s *rules.Sheet) (lines []StatLine) {
	add := func(label string, parts []string) {
		if parts != nil {
			lines = append(lines, StatLine{label, strings.Join(parts, " · ")})
		}
	}
	var scores, pools, values, checks []string
	for _, a := range v.Attributes {
		text := plaintext.Join(" ", a.Short+strings.TrimPrefix(a.Marked(), a.Name), a.Text, a.Remark)
		for _, cell := range a.Cells {
			if cell.Text != "+0" && cell.Text != "0" {
				text += " (" + cell.MarkedText() + ")"
			}
		}
		scores = append(scores, text)
	}
	for _, pool := range v.Pools {
		pools = append(pools, pool.Marked()+" "+pool.Standing())
	}
	for _, n := range v.Figures() {
		if (n.Kind != rules.KindInput && n.Kind != rules.KindStat) || !s.Value(n.ID).IsZero() {
			values = append(values, n.Marked()+" "+n.Text)
		}
	}
	for _, c := range v.Checks {
		if roll := RollToMake(ctx, s, c); roll != "" && roll != "0" {
			checks = append(checks, Marked(&c.Check.Info)+" "+roll)
		}
	}
	add(v.Rules.AttributesName, scores)
	add("Pools", pools)
	add("Values", values)
	add("Checks", checks)
	for _, list := range v.Lists {
		var items []string
		for _, item := range list.Items {
			if item.Detail == "" {
				items = append(items, item.Label())
			} else {
				items = append(items, item.Label()+" ("+item.Detail+")")
			}
		}
		add(list.Heading(), items)
	}
	add("Options", v.Options)
	return lines
}
