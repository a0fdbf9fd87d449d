package table

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/calculator"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Roll rolls any expression into the log, or on one of the game's tables of text.
type Roll struct {
	Expression string `json:"expression" doc:"Dice, or the name of a table of text. The roll's comment then has the row's text."`
	Character  int64  `json:"character,omitempty" doc:"Whose values the names stand for. The default is one's own character."`
	Dialect    string `json:"dialect,omitempty"`
	Secret     bool   `json:"secret,omitempty" doc:"For the GM's eyes alone."`
	command.HandRolled
}

func (a Roll) apply(t *tx) (err error) {
	m := t.Playing(t.You.ID)
	if a.Character != 0 {
		m, err = t.Controlled(a.Character)
	}
	if err = cmp.Or(err, t.validateSecret(a.Secret)); err != nil {
		return err
	}
	event := model.Event{Kind: model.DiceRolled, Secret: a.Secret}
	err = t.withDice(a.Faces, func(roller *dice.Roller) error {
		roll, err := a.roll(t.Rules, m, roller)
		event.Rolls = []*dice.Roll{roll}
		return refusal.InField("expression", err)
	})
	switch {
	case err != nil:
		return err
	case m == nil:
		t.log(event)
		return nil
	case !a.Secret:
		m, err = t.introduce(m)
		event.Alias = m.Alias
	}
	t.logAbout(m, event)
	return err
}

func (a Roll) roll(rs *rules.Ruleset, m *Member, roller *dice.Roller) (*dice.Roll, error) {
	if table := rs.RandomTable(a.Expression); table != nil {
		return table.RollOn(roller)
	}
	expr, err := a.read(rs, m)
	if err != nil {
		return nil, err
	}
	return rules.RollRecorded(roller, expr)
}

func (a Roll) read(rs *rules.Ruleset, m *Member) (*dice.Expr, error) {
	dialect, err := dice.ParseDialect(a.Dialect)
	if err = cmp.Or(err, plaintext.Validate("the expression", a.Expression, dice.MaxLength, true)); err != nil {
		return nil, err
	}
	query := calculator.Query{Dialect: dialect, Rules: rs}
	if m != nil {
		query.Character = m.Character
	}
	expr, err := query.Parse(a.Expression)
	if _, unbound := errors.AsType[*calculator.UnboundError](err); unbound {
		err = fmt.Errorf("%w, as this roll is for no character", err)
	}
	return expr, err
}

func (v View) validateSecret(secret bool) error {
	if !secret {
		return nil
	}
	return v.RequireGM("roll in secret")
}
