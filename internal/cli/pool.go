package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/rules"
)

func (a *app) poolCommand() *cobra.Command {
	pools := valuesWhere("", func(c *character.Character, v *rules.Value) bool { return v.CanBeSpent() && c.Sheet().Shows(v) })
	spend := a.fileCommand("spend FILE POOL [AMOUNT]", "Take an amount, or 1, from a pool or an attribute", "  statline pool spend wren.json hp 4\n  statline pool spend wren.json str 2\n  statline pool spend wren.json hp 2d6+1", pools,
		func(args []string) (command.Command, error) {
			amount, rolled, err := amountArgument(args[1:])
			return command.Spend{Pool: args[0], Amount: amount, Dice: rolled}, err
		})
	restore := a.fileCommand("restore FILE POOL [AMOUNT]", "Give an amount, or all of it, back to a pool or an attribute", "  statline pool restore wren.json hp", pools,
		func(args []string) (command.Command, error) {
			amount, rolled, err := amountArgument(args[1:])
			return command.Restore{Pool: args[0], Amount: amount, Dice: rolled}, err
		})
	cmd := &cobra.Command{Use: "pool", Short: "Spend and restore pools, such as hit points, and attributes", Example: spend.Example + "\n" + restore.Example}
	addDiceFlags(spend)
	addDiceFlags(restore)
	cmd.AddCommand(spend, restore)
	return cmd
}

// amountArgument reads the number or the dice that a command may end with.
func amountArgument(rest []string) (*dice.Number, string, error) {
	amount, rolled, err := command.ReadAmount(cmp.Or(rest...))
	if err != nil {
		err = usageError{err}
	}
	return amount, rolled, err
}

// shownRoll is a command that prints the dice of its amount, which its entry does not hold.
type shownRoll struct {
	*app
	command.RollableAmount
}

func (s shownRoll) Run(c *character.Character, roller *dice.Roller) error {
	roll, err := command.RollAmount(s.RollableAmount, c, roller)
	if err != nil {
		return err
	}
	s.print.Printf("%v from %s", roll.Total, rollLine(roll))
	return s.WithAmount(roll.Total).Run(c, roller)
}

func (a *app) showingDice(cmd command.Command) command.Command {
	if rollable, ok := cmd.(command.RollableAmount); ok && rollable.AmountDice() != "" {
		return shownRoll{a, rollable}
	}
	return cmd
}
