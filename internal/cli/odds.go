package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/calculator"
)

const maxBudget = 1000

func (a *app) oddsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "odds EXPRESSION...",
		Short: "Show the exact odds of rolls, side by side",
		Long:  "Show the exact odds of rolls, side by side. Each argument is one roll, so put one that has spaces in quotes.",
		Example: `  statline odds 3d6
  statline odds 3d6 4d6kh3 --svg abilities.svg
  statline odds "2d20kh1 + 5" --at-least 15
  statline odds "2d20kh1 + mod >= dc" --vary mod=0..10 --vary dc=10,15,20
  statline odds "1d6!" --depth 3 --json`,
		Args: argsFromUse, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := cmd.Flags()
	rows := flags.Int("rows", 0, "group the totals into at most `N` bars (default: what fits)")
	asCSV := flags.Bool("csv", false, "print CSV, a row for each total or each set of varied values")
	svg := flags.String("svg", "", "draw the chart in this `FILE`, or on standard output if it is -")
	force := flags.Bool("force", false, "replace the SVG file if it is there")
	asJSON, queried, asked := addJSONFlag(cmd), addQueryFlags(cmd), addQuestionFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("json", "csv", "svg", "rows")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		question, err := asked()
		switch varies := flags.Changed("vary"); {
		case err != nil:
			return err
		case flags.Changed("rows") && varies:
			return usagef("--rows groups the totals of a chart, and --vary prints a table; give fewer values, as in n=0..100by10")
		case flags.Changed("rows") && *rows < 4:
			return usagef("--rows is at least 4, not %d", *rows)
		case flags.Changed("svg") && *svg == "":
			return usagef("--svg needs the name of a file")
		case flags.Changed("svg") && question != nil && !varies:
			return usagef("--svg cannot draw one figure (%v); add --vary, or ask for the whole chart", question)
		}
		query, err := queried()
		if err != nil {
			return err
		}
		results, err := solveAll(cmd.Context(), args, query)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printOddsJSON(results, question)
		case *asCSV:
			return a.printOddsCSV(results, question)
		case *svg != "":
			return a.drawOdds(results, question, *svg, *force)
		case len(query.Vary) > 0:
			return a.printVaried(results, question)
		case question != nil:
			a.printAnswers(results, question)
			return nil
		}
		return a.printOdds(results, *rows)
	}
	return cmd
}

// addQueryFlags returns a function that gives the query that the flags describe.
func addQueryFlags(cmd *cobra.Command) func() (calculator.Query, error) {
	flags := cmd.Flags()
	as := flags.String("as", "", "take names such as str_mod from this character `FILE`")
	vary := flags.StringArray("vary", nil, "answer for each of `NAME=VALUES`, such as mod=0..10 or dc=10,15,20; one or two names")
	depth := flags.Int("depth", 0, "allow an exploding die `N` extra dice (default: enough to leave out less than 1e-12)")
	budget := flags.Float64("budget", 1, "allow `N` times the standard budget, which is under a second and 192 MiB")
	notation := addDialectFlag(cmd)
	return func() (calculator.Query, error) {
		variables, varyErr := calculator.ParseVariables(*vary)
		switch depthErr := calculator.ValidateDepth(*depth); {
		case varyErr != nil:
			return calculator.Query{}, usagef("--vary: %w", varyErr)
		case depthErr != nil:
			return calculator.Query{}, usagef("--depth: %w", depthErr)
		case *budget <= 0 || *budget > maxBudget || math.IsNaN(*budget):
			return calculator.Query{}, usagef("--budget is above 0 and at most 1,000, not %g", *budget)
		}
		reader, err := newParser(notation, *as)
		query := reader.Query
		query.Vary, query.Budget, query.MaxBudget = variables, *budget, maxBudget
		if flags.Changed("depth") {
			query.Depth = depth
		}
		return query, err
	}
}

// solveAll reads every text before it solves any.
func solveAll(ctx context.Context, texts []string, query calculator.Query) ([]*calculator.Result, error) {
	exprs, err := parseAll(texts, query)
	if err != nil {
		return nil, err
	}
	if err := query.Vary.ValidateUse(exprs...); err != nil {
		return nil, fmt.Errorf("--vary: %w", err)
	}
	meter := newProgress("Working out the odds")
	defer meter.clear()
	results := make([]*calculator.Result, len(exprs))
	for i, expr := range exprs {
		query.Progress = func(done float64) { meter.show((float64(i) + done) / float64(len(exprs))) }
		if results[i], err = query.Solve(ctx, expr); err != nil {
			return nil, inRoll(texts, i, err)
		}
	}
	return results, nil
}

func parseAll(texts []string, query calculator.Query) ([]*dice.Expr, error) {
	exprs := make([]*dice.Expr, len(texts))
	for i, text := range texts {
		if i > 0 && strings.IndexAny(text, "+-−") == 0 && !strings.ContainsAny(text, "dD") {
			return nil, unquoted(texts)
		}
		expr, err := parser{query}.parse(text)
		unbound, isUnbound := errors.AsType[*calculator.UnboundError](err)
		text = strings.TrimSpace(text)
		switch {
		case err == nil:
			exprs[i] = expr
			continue
		case len(texts) > 1 && text != "" && strings.Trim(text, "+-*/<>=") == "":
			return nil, unquoted(texts)
		case isUnbound && len(query.Vary) < calculator.MaxVariables:
			err = fmt.Errorf("%w, or give it values with --vary %s=0..10", err, unbound.Name)
		case query.IsRollPerLine(text):
			err = fmt.Errorf("%w; to compare rolls, give each as its own argument", err)
		}
		return nil, inRoll(texts, i, err)
	}
	return exprs, nil
}

// inRoll names the roll at fault, if there are several.
func inRoll(texts []string, i int, err error) error {
	if len(texts) == 1 {
		return err
	}
	return fmt.Errorf("roll %d of %d, %.40q: %w", i+1, len(texts), texts[i], err)
}

func unquoted(texts []string) error {
	return usagef("each argument is one roll, so put a roll that has spaces in quotes: %q", strings.Join(texts, " "))
}

func (a *app) drawOdds(results []*calculator.Result, question *calculator.Question, path string, force bool) error {
	draw := func(w io.Writer) error { return calculator.WriteSVG(w, results, question, labelOf) }
	if path == "-" {
		return draw(a.out)
	}
	if err := createFile(path, force, draw); err != nil {
		return err
	}
	for _, r := range results {
		a.printSummary(r)
	}
	a.print.Printf("Wrote %s", path)
	return nil
}
