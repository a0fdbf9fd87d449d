package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

func (a *app) moveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move FILE [RULESET]",
		Short: "Move a character to edited rules or other options",
		Long: "Show what would change if a character moved to other rules or options, and with --apply move it.\n" +
			"With --corrected the rules are today's edition of the character's game, under the same house rules.\n" +
			"Nothing is lost: what the new rules have no place for is kept, and undo goes back.",
		Example: "  statline move wren.json --option attribute_max=20\n  statline move wren.json lfg --apply",
		Args:    argsFromUse,
	}
	apply := cmd.Flags().Bool("apply", false, "make the move")
	corrected := cmd.Flags().Bool("corrected", false, "move to the corrected edition of the built-in game, and keep any house rules")
	assign := cmd.Flags().StringArray("assign", nil, "a score or dice for an attribute that is new, as san=12 or san=3d6 (default: by the character's method)")
	options, rolling := addOptionFlag(cmd), addDiceFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		scores, scoresErr := pairs("--assign", *assign)
		settings, err := pairs("--option", *options)
		if err = cmp.Or(err, scoresErr); err != nil {
			return err
		}
		if len(args) == 1 && len(settings) == 0 && !*corrected {
			return usagef("name the rules to move to, or an --option to change, or give --corrected")
		}
		if len(args) > 1 && *corrected {
			return usagef("give either RULESET or --corrected")
		}
		var changes []string
		move := func(c *character.Character) error {
			rs, err := destination(c.Ruleset(), args[1:], *corrected)
			if err != nil {
				return err
			}
			return rolling.with(func(roller *dice.Roller) (err error) {
				changes, err = moveCharacter(c, rs, settings, character.Moving{Scores: scores, Preview: !*apply}, roller)
				return err
			})
		}
		heading := "Moved. Undo goes back."
		if *apply {
			_, err = editCharacter(args[0], move)
		} else {
			heading, err = "Nothing is saved yet. With --apply:", tryOnCharacter(args[0], move)
		}
		if err != nil {
			return err
		}
		a.print.Line(term.Strong.Of(heading))
		if changes == nil {
			changes = []string{"No number or check changes"}
		}
		a.printIndented(changes)
		return nil
	}
	return cmd
}

// destination returns the rules that a move names, or nil if only options change.
func destination(current *rules.Ruleset, named []string, corrected bool) (*rules.Ruleset, error) {
	switch {
	case len(named) > 0:
		return openRuleset(named[0])
	case !corrected:
		return nil, nil
	case !current.Outdated():
		return nil, fmt.Errorf("%s has no corrections that this character lacks", current.Name)
	}
	if rs := current.Corrected(); rs != nil {
		return rs, nil
	}
	return nil, errors.New("these house rules do not fit the corrected game; rewrite them as format 2, and name that file")
}

// correctionsNote tells of corrections to a character's game, with the command that previews the move. It is "" if there are none.
func correctionsNote(rs *rules.Ruleset, path string) string {
	const note = "This character is on an earlier edition of its game, which has been corrected since."
	switch move := "\n  statline move " + shellQuote(path); {
	case !rs.Outdated():
		return ""
	case len(rs.Sources()) == 1:
		return note + " To see what would change:" + move + " " + rs.ID
	case rs.Corrected() != nil:
		return note + " To see what would change, under the same house rules:" + move + " --corrected"
	default:
		return note + " Its house rules must be rewritten as format 2; then, to see what would change:" + move + " HOUSE_RULES.yaml"
	}
}

// moveCharacter moves c to rs, if that is set, keeping its options but for those in settings.
func moveCharacter(c *character.Character, rs *rules.Ruleset, settings map[string]string, how character.Moving, roller *dice.Roller) (changes []string, err error) {
	rs, dropped, err := command.NextRules(c.Ruleset(), rs, settings)
	if err == nil && len(settings) > 0 {
		err = verifyOptions(rs)
	}
	if err != nil {
		return nil, err
	}
	changes, err = c.MoveAs(rs, how, roller)
	return append(changes, dropped...), err
}
