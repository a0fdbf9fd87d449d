package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

const everyValue = "*"

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show FILE [VALUE]",
		Short: "Show a character's sheet, or explain its numbers",
		Example: `  statline show wren.json
  statline show wren.json --explain ac
  statline show wren.json --json`,
		Args: argsFromUse,
		ValidArgsFunction: afterFile(fromCharacter(func(c *character.Character) []*rules.Value { return c.Ruleset().Values },
			func(v *rules.Value) string { return v.ID + "\t" + v.Name })),
	}
	explain := cmd.Flags().String("explain", "", "trace `VALUE`, or every number, to its causes")
	cmd.Flags().Lookup("explain").NoOptDefVal = everyValue
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if _, err := os.Stat(args[0]); err != nil && len(args) > 1 && *explain == everyValue {
			slices.Reverse(args) // --explain VALUE FILE
		}
		c, err := loadCharacter(args[0])
		if err != nil {
			return err
		}
		if len(args) > 1 {
			*explain = args[1]
		}
		explained, err := valuesToExplain(c.Sheet(), *explain)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(sheet.JSON(c, explained...))
		case explained == nil:
			sheet.Of(cmd.Context(), c).Print(a.print)
			if words, line, outdated := strings.Cut(correctionsNote(c.Ruleset(), args[0]), "\n"); outdated {
				a.print.Line()
				a.print.Paragraph("", term.Strong.Of(words))
				a.print.Printf("%s", line)
			}
		}
		var shown []*rules.Value
		if *explain == everyValue {
			shown = explained // so that no cause is traced under its effect
		}
		for _, v := range explained {
			a.printExplanation(c.Sheet(), v, 0, &shown)
		}
		return nil
	}
	return cmd
}

func valuesToExplain(s *rules.Sheet, name string) ([]*rules.Value, error) {
	rs := s.Ruleset()
	switch name {
	case "":
		return nil, nil
	case everyValue:
		all := slices.Concat(rs.Values, rs.ShownRolls)
		for _, column := range rs.Columns {
			for _, a := range rs.Attributes {
				if die, err := rs.Explainable(column.Of(a.ID)); column.IsRoll && err == nil {
					all = append(all, die)
				}
			}
		}
		return slices.DeleteFunc(all, func(v *rules.Value) bool {
			return v.Kind == rules.KindOption || v.Kind == rules.KindLevel || v.Kind == rules.KindMaximum || v.Kind == rules.KindChoice ||
				(v.Kind == rules.KindStat && !s.IsStatBlock())
		}), nil
	}
	v, err := rs.Explainable(name)
	return []*rules.Value{v}, err
}

// printExplanation prints a value, and under it each cause that has not been shown.
func (a *app) printExplanation(s *rules.Sheet, v *rules.Value, depth int, shown *[]*rules.Value) {
	x, indent := s.Explain(v), strings.Repeat("  ", min(depth, 10))
	line := []term.Span{term.Plain.Of(indent + x.Text)}
	if x.Source != "" {
		line = append(line, term.Faint.Of("  ["+string(x.Source)+"]"))
	}
	a.print.Line(line...)
	for _, note := range x.Notes {
		a.print.Line(term.Faint.Of(indent + "  · " + note))
	}
	for _, cause := range x.Causes {
		if cause.Kind != rules.KindLevel && cause.Kind != rules.KindOption && !slices.Contains(*shown, cause) {
			*shown = append(*shown, cause)
			a.printExplanation(s, cause, depth+1, shown)
		}
	}
}
