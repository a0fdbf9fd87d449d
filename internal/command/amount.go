package command

import (
	"fmt"
	"regexp"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// RollableAmount is a command whose amount can be given as dice. Whoever keeps a log can roll them first.
type RollableAmount interface {
	AmountDice() string
	WithAmount(dice.Number) Command
}

// AmountDice implements RollableAmount.
func (s Spend) AmountDice() string { return s.Dice }

// WithAmount implements RollableAmount.
func (s Spend) WithAmount(n dice.Number) Command { return Spend{Pool: s.Pool, Amount: &n} }

// AmountDice implements RollableAmount.
func (r Restore) AmountDice() string { return r.Dice }

// WithAmount implements RollableAmount.
func (r Restore) WithAmount(n dice.Number) Command { return Restore{Pool: r.Pool, Amount: &n} }

// AmountDice implements RollableAmount.
func (n CountFeature) AmountDice() string { return n.Dice }

// WithAmount implements RollableAmount.
func (n CountFeature) WithAmount(by dice.Number) Command {
	if n.By == nil || n.By.Sign() < 0 {
		by = by.Neg()
	}
	return CountFeature{Which: n.Which, Field: n.Field, By: &by}
}

// hasDice tells an amount that is to be rolled from a number, or from a slip in typing one.
var hasDice = regexp.MustCompile(`(?i)d[0-9%(]`)

// ReadAmount returns a typed amount as a number, or else as dice to roll. Empty text is neither.
func ReadAmount(text string) (number *dice.Number, rolled string, err error) {
	if text == "" || hasDice.MatchString(text) {
		return nil, text, nil
	}
	n, err := dice.ParseNumber(text)
	return &n, "", err
}

// RollAmount rolls a command's dice with a character's values.
func RollAmount(cmd RollableAmount, c *character.Character, roller *dice.Roller) (*dice.Roll, error) {
	expr, err := c.Expression(cmd.AmountDice())
	if err != nil {
		return nil, refusal.InField("dice", err)
	}
	roll, err := rules.RollRecorded(roller, expr)
	if err == nil && roll.Total.Sign() <= 0 {
		err = fmt.Errorf("%s came to %v, so nothing changes", roll.Expression, roll.Total)
	}
	return roll, refusal.InField("dice", err)
}

func runRolled(cmd RollableAmount, c *character.Character, roller *dice.Roller) error {
	roll, err := RollAmount(cmd, c, roller)
	if err != nil {
		return err
	}
	return cmd.WithAmount(roll.Total).Run(c, roller)
}
