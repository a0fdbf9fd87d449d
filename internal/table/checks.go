package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Check makes a check.
type Check struct {
	command.Check
	Against     int64   `json:"against,omitempty" doc:"The character that it is aimed at, whose defence it takes and whom it can change. A player can name one of the table's targets."`
	AlsoAgainst []int64 `json:"also_against,omitempty" maxItems:"100" doc:"More characters. The check is made and paid for once against each, as one act."`
	Ask         int64   `json:"ask,omitempty" doc:"The GM's ask that this answers. Its check, attribute, target and parameters then apply."`
	Secret      bool    `json:"secret,omitempty" doc:"For the GM's eyes alone. It changes no player's character and is in no player's history, or the player could tell."`
}

func (a Check) on(t *tx, m *Member) error {
	if len(a.AlsoAgainst) == 0 {
		return a.once(t, m)
	}
	if len(a.Faces) > 0 || len(a.AlsoAgainst) > model.MaxFighters {
		return refusal.InField("also_against", fmt.Errorf("a check can be aimed at up to %d, and then its dice cannot be rolled by hand", model.MaxFighters))
	}
	targets := append([]int64{a.Against}, a.AlsoAgainst...)
	for i, id := range targets {
		if id == 0 || slices.Contains(targets[:i], id) {
			continue
		}
		a.Against = id
		if err := a.once(t, t.member(m.ID)); err != nil {
			return err
		}
		if a.Ask != 0 { // the first has answered it
			return refusal.InField("also_against", errors.New("the answer to an ask is aimed at one character"))
		}
	}
	return nil
}

func (a Check) once(t *tx, m *Member) error {
	request, err := t.RequestFor(m, a.Ask, a.Request())
	if err != nil {
		return err
	}
	if a.Secret && a.Ask != 0 {
		return refusal.Mistake(errors.New("everyone sees the answers to an ask, so one cannot be secret"))
	}
	if check, unknown := t.Rules.Check(request.Check); unknown == nil && check.GMOnly && a.Ask == 0 {
		if err := t.RequireGM("use " + check.Name); err != nil {
			return err
		}
	}
	_, err = t.check(m, attempt{
		against: a.Against, secret: a.Secret,
		command: func(aim *character.Aim) command.Command {
			return command.Check{CheckRequest: command.CheckRequestOf(request), HandRolled: a.HandRolled, Aim: aim}
		},
		answers: func(ask *model.Ask, _ model.Answer) bool { return ask.ID == a.Ask },
	})
	return err
}

// attempt is a check or a follow-up that is about to be made.
type attempt struct {
	command func(*character.Aim) command.Command
	against int64
	blow    *character.Entry // what the check that it follows up did to that character
	secret  bool
	contest int64                               // the opposed check that it is a side of
	answers func(*model.Ask, model.Answer) bool // the asks that it answers; nil for none
}

// check makes an attempt, and stores and logs what it does to both characters.
func (t *tx) check(m *Member, a attempt) (*rules.Result, error) {
	m, other, err := t.parties(m, a)
	if err != nil {
		return nil, err
	}
	aim := t.aim(m, other)
	if aim != nil {
		aim.Blow = a.blow
	}
	c, err := t.try(m, a.command(aim))
	if err != nil {
		return nil, err
	}
	entry, event := &c.History()[0], model.Event{Secret: a.secret, Contest: a.contest}
	changesOther := other != nil && aim.At.Len() > other.Len()
	if other != nil {
		event.Cast = []model.Role{t.roleOf(other, nil)}
		if aim.Hidden && !a.secret { // its player sees the whole event
			event.Cast[0].Name = other.Alias
		}
	}
	if changesOther && a.secret && !t.IsNPC(other) {
		changesOther = false
		event.Details = []string{fmt.Sprintf("Not applied to %s, as the player would see it: %s", other.Name(), aim.At.History()[0].Describe(t.Rules))}
	}
	if !a.secret {
		event.Alias = m.Alias
	}
	if !a.secret && a.answers != nil {
		t.answer(m, entry.Check, a.answers)
	}
	if a.secret && !t.IsNPC(m) {
		t.attach(t.logAbout(m, event), entry, t.batch.Encode(entry))
	} else {
		err = t.save(m, c, event)
	}
	if err != nil || !changesOther {
		return entry.Check, err
	}
	if t.waitsForApproval(other) {
		return entry.Check, t.hold(other, &aim.At.History()[0])
	}
	return entry.Check, t.put(other, aim.At, t.logAbout(other, model.Event{}), 0)
}

// parties returns who makes an attempt and whom it is aimed at, if anyone. Players meet both in an open one.
func (t *tx) parties(m *Member, a attempt) (actor, other *Member, err error) {
	if err := t.validateSecret(a.secret); err != nil {
		return nil, nil, err
	}
	other, err = t.target(m, a.against)
	if err != nil || a.secret {
		return m, other, err
	}
	m, err = t.introduce(m)
	if err == nil && other != nil {
		other, err = t.introduce(other)
	}
	return m, other, err
}
