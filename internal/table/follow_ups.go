package table

import (
	"cmp"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/store"
)

// Reroll pays for a follow-up on the last check. If that was aimed at someone, so is this.
type Reroll struct {
	command.Reroll
	Event int64 `json:"event,omitempty" doc:"The event of the check. If the last check is now another, nothing is rolled."`
}

func (a Reroll) on(t *tx, m *Member) error {
	last, err := t.lastCheck(t.service.store, m)
	if err != nil {
		return err
	}
	if a.Event != 0 && a.Event != last.Seq {
		return refusal.New(refusal.Conflict, "%s has made another check since, so this one can no longer be rolled again", m.Name())
	}
	blow, err := t.blowOf(t.service.store, m, last)
	if err != nil {
		return err
	}
	if i := t.heldHitOf(last); i >= 0 { // the new result takes its place
		t.fight().Held = slices.Delete(slices.Clone(t.Fight.Held), i, i+1)
		t.changed(model.FightPart, 0)
	}
	_, err = t.check(m, attempt{
		against: last.Against(), blow: blow, secret: last.Secret && t.IsNPC(m), contest: last.Contest,
		command: func(aim *character.Aim) command.Command {
			a.Aim = aim
			return a.Reroll
		},
		answers: func(_ *model.Ask, given model.Answer) bool { return given.Entry == m.State().LastCheck.Entry },
	})
	if err != nil {
		return err
	}
	return t.judgeAgain(last.Contest)
}

// lastCheck returns the event of the check that a character may follow up. One that players never saw has no number, and is secret.
func (v View) lastCheck(db *store.Store, m *Member) (*model.Event, error) {
	if err := inPlay(m); err != nil {
		return nil, err
	} else if m.State().LastCheck == nil {
		return nil, refusal.Mistake(m.CanFollowUp("", nil))
	}
	entry, err := db.Entry(v.ID, m.ID, m.State().LastCheck.Entry)
	if err != nil {
		return nil, err
	}
	if entry.Event == 0 {
		return &model.Event{Secret: true}, nil
	}
	return db.Event(v.ID, entry.Event)
}

// heldHitOf returns the index of a check's hit among those that wait for the GM, or -1.
func (v View) heldHitOf(check *model.Event) int {
	if v.Fight == nil {
		return -1
	}
	return slices.IndexFunc(v.Fight.Held, func(h model.HeldHit) bool { return h.ID == check.Seq+1 && h.Character == check.Against() })
}

// blowOf returns what m's last check did to the character that it was aimed at, as [character.Aim] takes it.
// That is the next event. It is nil, and so the check stands, if they have changed since or the GM has approved it.
func (v View) blowOf(db *store.Store, m *Member, check *model.Event) (*character.Entry, error) {
	other := v.member(check.Against())
	if other == nil || !m.State().LastCheck.ChangedOther || v.heldHitOf(check) >= 0 {
		return new(character.Entry), nil
	}
	number, err := other.NextUndo()
	if err != nil {
		return new(character.Entry), nil //nolint:nilerr // it says only that they have no change to take back
	}
	switch entry, err := db.Entry(v.ID, other.ID, number); {
	case err != nil:
		return nil, err
	case entry.Event <= check.Seq:
		return new(character.Entry), nil
	case entry.Event == check.Seq+1 && !v.waitsForApproval(other):
		return entry.Entry, nil
	}
	return nil, nil
}

// FollowUps returns those that this seat can now use on an event's check.
func (s *Session) FollowUps(m *Member, event int64) []character.OpenFollowUp {
	aim, err := s.followUpAim(m, event)
	if err != nil {
		return nil
	}
	return m.OpenFollowUps(aim)
}

// OpenCheck returns the event of a character's last check while this seat can follow it up, or nil.
func (s *Session) OpenCheck(m *Member) *narrate.Event {
	if m.State().LastCheck == nil {
		return nil
	}
	if check, unknown := s.Rules.Check(m.State().LastCheck.Request.Check); unknown != nil || check.FollowUps == nil {
		return nil
	}
	last, err := s.lastCheck(s.service.store, m)
	if err != nil || last.Seq == 0 || s.FollowUps(m, last.Seq) == nil {
		return nil
	}
	return narrate.Tell(last, narrate.SightOf(last, s.You), s.Rules)
}

// followUpAim returns the aim of an event's check, if the seat can still follow that up. It is nil if the check had none.
func (s *Session) followUpAim(m *Member, event int64) (*character.Aim, error) {
	last, err := s.lastCheck(s.service.store, m)
	if err != nil {
		return nil, err
	}
	if last.Seq != event || !s.Controls(m) {
		return nil, refusal.New(refusal.Conflict, "that check can no longer be followed up")
	}
	other, err := s.target(m, last.Against())
	if other == nil {
		return nil, err
	}
	aim := s.aim(m, other)
	aim.Blow, err = s.blowOf(s.service.store, m, last)
	return aim, err
}

// FollowUpOddsAim returns the aim for the odds of a follow-up on m's last check, or on that of an event unless that is 0.
func (s *Session) FollowUpOddsAim(m *Member, event int64) (*character.Aim, error) {
	last, err := s.lastCheck(s.service.store, m)
	if err != nil {
		return nil, err
	}
	if _, err := s.OddsAim(m, last.Against()); err != nil {
		return nil, err
	}
	return s.followUpAim(m, cmp.Or(event, last.Seq))
}
