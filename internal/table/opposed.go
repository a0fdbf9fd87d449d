package table

import (
	"cmp"
	"errors"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Contender is one side of an opposed check.
type Contender struct {
	Character int64 `json:"character"`
	command.CheckRequest
}

// Oppose rolls two characters' checks against each other.
type Oppose struct {
	First  Contender `json:"first"`
	Second Contender `json:"second"`
	Secret bool      `json:"secret,omitempty"`
}

func (a Oppose) apply(t *tx) error {
	if err := t.RequireGM("run an opposed check"); err != nil {
		return err
	}
	if a.First.Character == a.Second.Character {
		return refusal.InField("second.character", errors.New("choose two different characters"))
	}
	contest := t.LastEvent + 1
	for _, side := range []Contender{a.First, a.Second} {
		m, err := t.Character(side.Character)
		if err != nil {
			return err
		}
		roll := func(*character.Aim) command.Command { return command.Check{CheckRequest: side.CheckRequest} }
		result, err := t.check(m, attempt{command: roll, secret: a.Secret, contest: contest})
		if err == nil && result.NoRoll {
			err = refusal.InField("check", errors.New(result.Title+" has no roll to compare"))
		}
		if err != nil {
			return refusal.About(m.Name(), err)
		}
	}
	t.logVerdict(t.events)
	return nil
}

// judgeAgain logs who wins an opposed check now that this action has changed one side's result. It does nothing for 0.
func (t *tx) judgeAgain(contest int64) error {
	if contest == 0 {
		return nil
	}
	earlier, err := t.service.store.EventsOfContest(t.ID, contest)
	t.logVerdict(append(earlier, t.events...))
	return err
}

// logVerdict takes an opposed check's events: both rolls, and then any follow-ups and undos. It logs nothing unless both sides still have a result.
func (t *tx) logVerdict(events []*model.Event) {
	if len(events) < 2 {
		return
	}
	verdict := model.Event{Kind: model.Opposed, Secret: events[0].Secret}
	var results [2]*rules.Result
	for i, first := range events[:2] {
		m := t.member(first.Character)
		results[i] = standingResult(first.Character, events)
		if m == nil || results[i] == nil {
			return
		}
		verdict.Cast = append(verdict.Cast, t.roleOf(m, &results[i].Margin))
	}
	switch ahead := results[0].CompareOpposed(results[1]); {
	case ahead == 0:
		verdict.Kind = model.Tied
	case ahead < 0:
		slices.Reverse(verdict.Cast)
	}
	t.log(verdict)
}

// standingResult returns a character's last result that has not been undone, or nil.
func standingResult(characterID int64, events []*model.Event) *rules.Result {
	undone := 0
	for _, e := range slices.Backward(events) {
		switch {
		case e.Character != characterID || e.Contest == 0:
		case e.Entry == nil: // its history has been cleared
			return nil
		case e.Entry.Undone != nil:
			undone++
		case undone > 0 && e.Entry.Undoable():
			undone--
		default:
			return e.Entry.Check
		}
	}
	return nil
}

func (t *tx) roleOf(m *Member, margin *dice.Number) model.Role {
	role := model.Role{Character: m.ID, Name: m.Name(), Margin: margin}
	if t.IsNPC(m) {
		role.Alias = cmp.Or(m.Alias, m.Name())
	}
	return role
}
