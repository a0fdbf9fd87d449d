package cli

import (
	"github.com/spf13/cobra"

	"github.com/statline/statline/balance"
	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/internal/report"
	"github.com/statline/statline/internal/term"
)

const compareChartRows = 20

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare RULESET [METHOD...]",
		Short: "Show how strong and how even each creation method makes a party",
		Long: "Show how strong and how even each creation method makes a party. Every figure is exact.\n" +
			"With no METHOD it compares all of the game's.",
		Example: `  statline compare lfg
  statline compare lfg rolled shared --players 5 --option penalty=1 --charts
  statline compare 5e --at-least 16 --json`,
		Args: argsFromUse, ValidArgsFunction: completeRulesetThenMethods,
	}
	players := cmd.Flags().Int("players", advice.UsualParty, "the size of the party, from 2 to 12")
	atLeast := cmd.Flags().Int64Slice("at-least", nil, "give the chance of a score of at least `N` (default: the highest few)")
	charts := cmd.Flags().Bool("charts", false, "draw the distributions too")
	options, asJSON := addOptionFlag(cmd), addJSONFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("charts", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rs, err := loadRuleset(args[0], *options)
		if err != nil {
			return err
		}
		c, err := report.Compare(cmd.Context(), rs, args[1:], *players, balance.Options{})
		if err != nil {
			return err
		}
		if *asJSON {
			return a.printJSON(c.JSON(*atLeast...))
		}
		a.printComparison(c, *atLeast)
		if *charts {
			return a.printComparisonCharts(c)
		}
		return nil
	}
	return cmd
}

func completeRulesetThenMethods(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return completeRuleset(cmd, args, typed)
	}
	return completeMethods(args), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) printComparison(c *report.Comparison, atLeast []int64) {
	a.print.Line(term.Heading.Of(c.Ruleset.Name))
	heading := []term.Span{{}}
	for _, m := range c.Methods {
		heading = append(heading, term.Strong.Figure(m.Method.ID))
		a.print.Line()
		a.print.Line(term.Strong.Of(m.Method.ID), term.Faint.Of(": "+m.Method.Summary()))
		a.print.Paragraph("  ", term.Plain.Of(report.Summary(m)))
		for _, note := range report.Notes(m) {
			a.print.Paragraph("  ", term.Plain.Of(note))
		}
	}
	for _, why := range c.LeftOut {
		a.print.Line()
		a.print.Paragraph("", term.Bad.Of(why))
	}
	rows := [][]term.Span{heading}
	for _, section := range c.Sections(atLeast...) {
		rows = append(rows, []term.Span{term.Heading.Of(section.Title)})
		for _, figure := range section.Figures {
			row := []term.Span{term.Plain.Of("  " + figure.Label)}
			for _, cell := range figure.Cells {
				row = append(row, term.Plain.Figure(cell))
			}
			rows = append(rows, row)
		}
	}
	a.print.Line()
	a.print.Table(rows)
}

func (a *app) printComparisonCharts(c *report.Comparison) error {
	for _, drawn := range c.Charts() {
		a.print.Section(drawn.Title)
		if len(drawn.Series) == 1 {
			a.print.Line(term.Faint.Of(drawn.Series[0].Label))
		}
		if err := chart.Terminal(a.out, chart.Size{Width: a.print.Width, Rows: compareChartRows}, drawn.Series...); err != nil {
			return err
		}
	}
	return nil
}
