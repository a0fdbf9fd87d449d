package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/statline/statline/balance"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/report"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// planFlags is the command line of "plan".
type planFlags struct {
	maximize, minimize, method, array string
	require, choose, assign, to       []string
	anySpend                          bool
	list, level                       int
	penalty                           int64
	options                           *[]string
	asJSON                            *bool
}

func (a *app) planCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plan RULESET|FILE",
		Short: "Find the best build for a formula, or the raises that lead to a build",
		Long: "With a RULESET and --maximize or --minimize, find the best of all legal new characters, and count the ties.\n" +
			"With a character FILE and --to, list the raises that lead to those scores, each with its earliest level.",
		Example: `  statline plan metaforce --maximize "min(body, reflex, mind)"
  statline plan lfg --array 15,12,10,13,13,10,8 --maximize "ac + melee_attack" --require "con >= 13"
  statline plan 5e --method point-buy --assign con=14 --maximize "str_mod + dex_mod"
  statline plan kit.json --to str=5,agi=3`,
		Args: argsFromUse, ValidArgsFunction: completeRuleset,
	}
	var f planFlags
	flags := cmd.Flags()
	flags.StringVar(&f.maximize, "maximize", "", "make this `FORMULA` as high as it can be")
	flags.StringVar(&f.minimize, "minimize", "", "make this `FORMULA` as low as it can be")
	flags.StringArrayVar(&f.require, "require", nil, "keep to builds for which this `FORMULA` holds; can be repeated")
	flags.StringVar(&f.method, "method", "", "the creation method (default: the game's own, or the first that suits)")
	flags.StringVar(&f.array, "array", "", "the scores to place, as in 15,12,10")
	flags.StringArrayVar(&f.choose, "choose", nil, "make a choice, as in class=fighter")
	flags.StringArrayVar(&f.assign, "assign", nil, "scores that are settled already, as in str=16,dex=14")
	flags.Int64Var(&f.penalty, "penalty", 0, "points that must come off the array, as it is another player's")
	flags.IntVar(&f.level, "level", 1, "compute the formulas at this level, before any raise")
	flags.BoolVar(&f.anySpend, "any-spend", false, "count a best build as a tie even if it leaves more points unspent")
	flags.IntVar(&f.list, "list", balance.DefaultListed, "the most builds to list")
	flags.StringArrayVar(&f.to, "to", nil, "the scores that a character is to reach, as in str=5,agi=3")
	f.options, f.asJSON = addOptionFlag(cmd), addJSONFlag(cmd)
	completeFlag(cmd, "method", completeMethods)
	cmd.MarkFlagsOneRequired("maximize", "minimize", "to")
	cmd.MarkFlagsMutuallyExclusive("maximize", "minimize", "to")
	for _, flag := range []string{"require", "method", "array", "choose", "assign", "any-spend", "list", "level", "option", "penalty"} {
		cmd.MarkFlagsMutuallyExclusive("to", flag)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if f.to != nil {
			return a.planRaises(cmd.Context(), args[0], &f)
		}
		return a.planBuild(cmd.Context(), args[0], &f)
	}
	return cmd
}

func (f *planFlags) request(rs *rules.Ruleset) (r balance.Request, err error) {
	if f.list < 1 || f.list > balance.MaxListed {
		return r, usagef("--list is from 1 to %d, not %d", balance.MaxListed, f.list)
	}
	if f.level < 1 {
		return r, usagef("--level is 1 or more, not %d", f.level)
	}
	r = balance.Request{
		Goal: cmp.Or(f.maximize, f.minimize), Minimize: f.minimize != "", Require: f.require,
		Method: f.method, AnySpend: f.anySpend, List: f.list, Level: f.level, Penalty: f.penalty,
	}
	if r.Array, err = rs.ParseScores(f.array); err != nil {
		return r, usagef("--array: %v", err)
	}
	if r.Choices, err = pairs("--choose", f.choose); err != nil {
		return r, err
	}
	r.Fixed, err = parsedPairs("--assign", f.assign, rs.ParseScore)
	return r, err
}

func (a *app) planBuild(ctx context.Context, game string, f *planFlags) error {
	rs, err := loadRuleset(game, *f.options)
	if err != nil {
		return err
	}
	request, err := f.request(rs)
	if err != nil {
		return err
	}
	best, err := balance.Plan(ctx, rs, request, balance.Options{})
	if errors.Is(err, odds.ErrTooMuchWork) {
		return fmt.Errorf("%w; settle some scores with --assign", err)
	}
	if err != nil {
		return err
	}
	if *f.asJSON {
		return a.printJSON(report.BestJSON(best))
	}
	a.print.Line(term.Strong.Of(report.Best(request.Goal, best)))
	a.print.Paragraph("", term.Faint.Of(report.Searched(rs, best)))
	a.print.Line()
	a.printBuilds(rs, best)
	return nil
}

func (a *app) printBuilds(rs *rules.Ruleset, best *balance.Best) {
	rows := make([][]term.Span, 1+len(best.Builds))
	for _, attribute := range rs.Attributes {
		rows[0] = append(rows[0], term.Strong.Figure(attribute.Short))
		for i := range best.Builds {
			rows[1+i] = append(rows[1+i], term.Plain.Figure(report.Score(rs, best, i, attribute.ID)))
		}
	}
	a.print.Table(rows)
	if more := best.Ties - int64(len(best.Builds)); more > 0 {
		a.print.Line(term.Faint.Of(fmt.Sprintf("  and %d more; --list N shows N", more)))
	}
}

func (a *app) planRaises(ctx context.Context, path string, f *planFlags) error {
	c, err := loadCharacter(path)
	if err != nil {
		return err
	}
	wanted, err := parsedPairs("--to", f.to, c.Ruleset().ParseScore)
	if err != nil {
		return err
	}
	raises, err := balance.Raises(ctx, c, wanted, balance.Options{})
	if err != nil {
		return err
	}
	way := report.RaisesFrom(c.Level(), raises)
	switch {
	case *f.asJSON:
		return a.printJSON(way)
	case len(raises) == 0:
		a.print.Printf("%s has these scores already.", c.Name())
		return nil
	}
	a.print.Line(term.Strong.Of(fmt.Sprintf("%s can have these scores at level %d, after %s.", c.Name(), way.Level, plaintext.Count(len(raises), "raise"))))
	var rows [][]term.Span
	for _, r := range raises {
		cost := "when the GM awards it"
		if c.Ruleset().Advancement.UsesPoints {
			cost = plaintext.Count(r.Cost, "point")
		}
		rows = append(rows, []term.Span{term.Plain.Of(fmt.Sprint("Level ", r.Level)), term.Plain.Of(r.Attribute.Name + " to " + c.Ruleset().ScoreText(r.Score)), term.Faint.Of(cost)})
	}
	a.print.Table(rows)
	return nil
}
