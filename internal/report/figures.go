package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/balance"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/chart"
)

// Chosen fills the cell of a figure that is the players' own choice.
const Chosen = "-"

// defaultThresholds is how many chances of a high score are shown unless some are asked for.
const defaultThresholds = 4

// Section is some figures under one heading.
type Section struct {
	Title   string
	Figures []Figure
}

// Figure is a label, and a cell for each of a Comparison's methods.
type Figure struct {
	Label string
	Cells []string
}

// Sections returns the figures as a table. It has the chance of a score of at
// least each of thresholds, or else of each of the few highest.
func (c *Comparison) Sections(thresholds ...int64) []Section {
	title, write := c.columnTotal()
	return slices.DeleteFunc([]Section{
		{"Total of scores", c.spreadFigures(totals, decimal)},
		{title, c.spreadFigures(modifiers, write)},
		{"Mean scores", c.rankFigures()},
		{"Chance of a score of at least", c.thresholdFigures(thresholds)},
	}, func(s Section) bool { return s.Figures == nil })
}

// columnTotal returns the title and the style of the sum of the column that counts as the modifier.
func (c *Comparison) columnTotal() (string, style) {
	column := c.Methods[0].Column
	if column == nil || column.ID == "mod" || strings.EqualFold(column.Name, "modifier") {
		return "Total of modifiers", signed
	}
	if v, err := c.Ruleset.Value(column.Of(c.Ruleset.Attributes[0].ID)); err == nil && v.Signed {
		return "Total of " + column.Name, signed
	}
	return "Total of " + column.Name, decimal
}

// figure returns one row, or none if cell returns "" for every method.
func (c *Comparison) figure(label string, cell func(*balance.Comparison) string) []Figure {
	row, filled := Figure{Label: label}, false
	for _, m := range c.Methods {
		text := cell(m)
		row.Cells, filled = append(row.Cells, cmp.Or(text, Chosen)), filled || text != ""
	}
	if !filled {
		return nil
	}
	return []Figure{row}
}

// sum picks a method's total of scores or of modifiers: as luck gives it, and as points buy it.
type sum func(*balance.Comparison) (*balance.Spread, *balance.Range)

func totals(m *balance.Comparison) (*balance.Spread, *balance.Range) {
	return m.Total, cmp.Or(m.Purchase, &balance.Purchase{}).Total
}

func modifiers(m *balance.Comparison) (*balance.Spread, *balance.Range) {
	return m.Modifiers, cmp.Or(m.Purchase, &balance.Purchase{}).Modifiers
}

func (c *Comparison) spreadFigures(of sum, write style) []Figure {
	row := func(label string, byLuck func(*balance.Spread) string, bought func(*balance.Range) string) []Figure {
		return c.figure(label, func(m *balance.Comparison) string {
			switch spread, chosen := of(m); {
			case spread != nil:
				return byLuck(spread)
			case chosen != nil:
				return bought(chosen)
			}
			return ""
		})
	}
	none := func(*balance.Range) string { return "" }
	return slices.Concat(
		row("Mean", func(s *balance.Spread) string { return write(s.Player.Mean()) }, none),
		row("Range", func(s *balance.Spread) string { return write.between(s.Player.Min(), s.Player.Max()) },
			func(r *balance.Range) string { return write.between(r.Least, r.Most) }),
		row(fmt.Sprint("Luckiest of ", c.Players), func(s *balance.Spread) string { return write(s.Luckiest.Mean()) }, none),
		row(fmt.Sprint("Unluckiest of ", c.Players), func(s *balance.Spread) string { return write(s.Unluckiest.Mean()) }, none),
		row("Gap between them", func(s *balance.Spread) string { return decimal(s.MeanGap()) }, func(*balance.Range) string { return "0" }),
	)
}

func (c *Comparison) rankFigures() (figures []Figure) {
	for k := range c.Ruleset.Attributes {
		label := ordinal(k + 1)
		switch k {
		case 0:
			label = "Best"
		case len(c.Ruleset.Attributes) - 1:
			label = "Worst"
		}
		figures = append(figures, c.figure(label, func(m *balance.Comparison) string {
			if m.Ranks == nil {
				return ""
			}
			return decimal(m.Ranks[k].Mean())
		})...)
	}
	return figures
}

func (c *Comparison) thresholdFigures(thresholds []int64) (figures []Figure) {
	if len(thresholds) == 0 {
		thresholds = c.highestScores()
	}
	for _, score := range thresholds {
		figures = append(figures, c.figure(fmt.Sprint(score), func(m *balance.Comparison) string {
			if m.Ranks == nil {
				return ""
			}
			return chart.Percent(m.AnyAtLeast(score))
		})...)
	}
	return figures
}

// highestScores returns the few highest scores that can be a player's best, from the lowest.
func (c *Comparison) highestScores() (scores []int64) {
	for _, m := range c.Methods {
		scores = append(scores, bestScores(m)...)
	}
	scores = slices.Compact(slices.Sorted(slices.Values(scores)))
	return scores[max(len(scores)-defaultThresholds, 0):]
}

// bestScores returns each score that can be a player's best.
func bestScores(m *balance.Comparison) (scores []int64) {
	if m.Ranks != nil {
		for score := range m.Ranks[0].All() {
			scores = append(scores, score.Int64())
		}
	}
	return scores
}

func (write style) between(low, high dice.Number) string {
	if low == high {
		return write(low.Rat())
	}
	return write(low.Rat()) + " to " + write(high.Rat())
}

// Notes returns what a reader should know about one method's figures, a sentence each.
func Notes(m *balance.Comparison) (notes []string) {
	if own := m.BeforeSharing; own != nil {
		notes = append(notes, fmt.Sprintf("Each player takes whichever array leaves the highest total. As rolled, the mean total is %s and the gap %s. "+
			"Single scores depend on where the penalty is paid.", decimal(own.Total.Player.Mean()), decimal(own.Total.MeanGap())))
	}
	if m.Purchase != nil {
		notes = append(notes, fmt.Sprintf("Players choose their scores, and can buy one as high as %s.", m.Ruleset().ScoreText(m.Purchase.HighestScore)))
	}
	if m.Method.Trade != nil {
		notes = append(notes, "The figures are before any trade.")
	}
	if m.Method.VariesByPick() {
		notes = append(notes, "The figures leave out what a pick changes about the starting scores.")
	}
	if array := m.EqualArray(); array != nil {
		notes = append(notes, "A fixed array as strong: "+m.Ruleset().ScoresText(array)+".")
	}
	return notes
}
