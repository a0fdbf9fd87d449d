package cli

import (
	"context"
	"fmt"

	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

func (a *app) printCheckOdds(ctx context.Context, p filePair, request rules.Request, asJSON bool) error {
	c, aim, err := p.load()
	if err != nil {
		return err
	}
	attempt, err := c.PrepareAgainst(request, aim)
	if err != nil {
		return p.adviseMove(err, c)
	}
	chances, err := attempt.Odds(ctx, odds.Options{})
	if err != nil {
		return err
	}
	if asJSON {
		return a.printJSON(sheet.JSONChances(attempt, chances))
	}
	a.print.Line(term.Strong.Of(attempt.Title()))
	a.printTotals(attempt, chances)
	a.printOutcomes(attempt, chances)
	for _, result := range chances.Results {
		line := fmt.Sprintf("%s: %s, mean %s", result.Name, sheet.Range(result.Min(), result.Max()), result.Mean().FloatString(2))
		if chances.Success != nil {
			line += " over all outcomes"
		}
		a.print.Printf("%s", line)
	}
	if chances.Fells != nil && aim != nil {
		a.print.Printf("Chance to fell %s: %s", aim.At.Name(), chart.Percent(chances.Fells))
	}
	if chances.LeftOut.Sign() > 0 {
		a.print.Line(term.Faint.Of("Exploding dice are cut off with a chance of at most " + chart.Percent(chances.LeftOut)))
	}
	return nil
}

func (a *app) printTotals(attempt *rules.Attempt, chances *rules.Chances) {
	switch expr := attempt.Expr(); {
	case !attempt.Check.HasRoll():
		a.print.Line(term.Faint.Of("It has no roll of its own."))
		return
	case expr.HasIf():
		a.print.Line(term.Faint.Of("The total comes " + attempt.Brief() + "; --json gives its formula"))
	default:
		a.print.Line(term.Faint.Of(expr.String() + " · " + expr.Reading()))
	}
	a.print.Printf("Total %s, mean %s", sheet.Range(chances.Min(), chances.Max()), chances.Mean().FloatString(2))
}

func (a *app) printProspect(ctx context.Context, p filePair, d rules.Decision, asJSON bool) error {
	c, aim, err := p.load()
	if err != nil {
		return err
	}
	prospect, err := c.FollowUpOdds(ctx, d, aim, odds.Options{})
	if err != nil {
		return err
	}
	if asJSON {
		return a.printJSON(sheet.JSONProspect(prospect))
	}
	a.print.Line(term.Strong.Of(prospect.Title))
	a.print.Printf("Mean total %s", prospect.Mean.FloatString(2))
	a.print.Table(outcomeRows(prospect.Outcomes))
	if prospect.Success != nil {
		a.print.Printf("Chance of success: %s", chart.Percent(prospect.Success))
	}
	return nil
}

func outcomeRows(outcomes []rules.OutcomeChance) (rows [][]term.Span) {
	for _, o := range outcomes {
		rows = append(rows, []term.Span{outcomeTone(o.Success).Of(o.Name), term.Plain.Figure(chart.Percent(o.Chance)), term.Faint.Of(o.Chance.RatString())})
	}
	return rows
}

func (a *app) printOutcomes(attempt *rules.Attempt, chances *rules.Chances) {
	a.print.Table(outcomeRows(chances.Outcomes))
	switch {
	case chances.Success != nil:
		a.print.Printf("Chance of success: %s", chart.Percent(chances.Success))
	case attempt.Check.Outcomes != nil && attempt.Check.Other() != nil:
		a.print.Line(term.Faint.Of("Give --target or --against for the chance of each outcome."))
	case attempt.Check.Outcomes != nil:
		a.print.Line(term.Faint.Of("Give --target for the chance of each outcome."))
	}
}
