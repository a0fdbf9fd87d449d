package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

func (a *app) rulesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "rules", Short: "List, show, start and check rulesets", Example: "  statline rules list\n  statline rules show lfg"}
	cmd.AddCommand(a.rulesListCommand(), a.rulesShowCommand(), a.rulesInitCommand(), a.rulesCheckCommand(), a.rulesSchemaCommand())
	return cmd
}

func (a *app) rulesListCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the built-in games", Example: "  statline rules list", Args: argsFromUse,
		RunE: func(*cobra.Command, []string) error {
			var rows [][]term.Span
			for _, game := range rules.BuiltinGames() {
				rows = append(rows, []term.Span{term.Strong.Of(game.ID), term.Plain.Of(game.Name)})
			}
			a.print.Table(rows)
			return nil
		},
	}
}

func (a *app) rulesInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "init [FILE]", Short: "Write a ruleset to start from",
		Long:    "Write a small working game to FILE, or to my-game.yaml, to edit into your own.",
		Example: "  statline rules init my-game.yaml\n  statline rules init house.yaml --extends lfg", Args: argsFromUse,
	}
	extends := cmd.Flags().String("extends", "", "start from this built-in `GAME` instead")
	force := cmd.Flags().Bool("force", false, "replace the file if it is there")
	_ = cmd.RegisterFlagCompletionFunc("extends", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return rules.BuiltinIDs(), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}) // fails only for a flag that does not exist
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path := append(args, "my-game.yaml")[0]
		text, err := rules.Starter(*extends)
		if err == nil {
			err = createFile(path, *force, func(w io.Writer) error { _, err := io.WriteString(w, text); return err })
		}
		if err == nil {
			a.print.Printf("Wrote %s. Edit it, then:\n  statline rules check %[2]s\n  statline new %[2]s", path, shellQuote(path))
		}
		return err
	}
	return cmd
}

func (a *app) rulesCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "check RULESET", Short: "Report every problem in a ruleset, and run its worked examples",
		Example: "  statline rules check my-game.yaml", Args: argsFromUse, ValidArgsFunction: completeRuleset,
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rs, err := openRuleset(args[0])
		examples := 0
		if err == nil {
			examples, err = rs.Verify(cmd.Context())
		}
		if problems, ok := errors.AsType[rules.Problems](err); ok {
			a.warn.Printf("%v", problems)
			return fmt.Errorf("%s has %s", args[0], plaintext.Count(len(problems), "problem"))
		}
		if err == nil {
			checks := slices.DeleteFunc(slices.Clone(rs.Checks), func(c *rules.Check) bool { return c.Trigger })
			a.print.Printf("%s is sound: %s, %s, %s; %s passed", rs.Name, plaintext.Count(len(rs.Attributes), "attribute"),
				plaintext.Count(len(rs.Methods), "method"), plaintext.Count(len(checks), "check"), plaintext.Count(examples, "example"))
			if rs.Outdated() {
				a.print.Paragraph("", term.Plain.Of("These house rules were read over the earlier edition of the game that they extend, without its corrections, "+
					"because they change parts that work differently now. To get the corrections, rewrite them as format 2; 'statline rules init --extends' starts such a file."))
			}
		}
		return err
	}
	return cmd
}

func (a *app) rulesSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Short: "Print a JSON Schema of the ruleset file, for editors", Example: "  statline rules schema", Args: argsFromUse,
		RunE: func(*cobra.Command, []string) error {
			schema, err := rules.Schema()
			if err == nil {
				_, err = fmt.Fprintf(a.out, "%s\n", schema)
			}
			return err
		},
	}
}
