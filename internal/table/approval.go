package table

import (
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
)

// SetApproval says whether players' hits on the GM's fighters wait for the GM.
type SetApproval struct {
	On bool `json:"on"`
}

func (a SetApproval) apply(t *tx) error {
	if err := t.requireGroupGM("choose to approve hits"); err != nil || t.ApprovesHits == a.On {
		return err
	}
	kind := model.ApprovalOff
	t.ApprovesHits = a.On
	if a.On {
		kind = model.ApprovalOn
	}
	t.changed(model.FightPart, 0)
	t.log(model.Event{Kind: kind})
	return nil
}

// waitsForApproval reports whether what this seat's check does to m is held for the GM.
func (v View) waitsForApproval(m *Member) bool {
	if !v.ApprovesHits || v.You.GM || v.Fight == nil || !v.IsNPC(m) {
		return false
	}
	_, in := v.Fight.Fighter(m.ID)
	return in
}

// HitWaits reports whether the hit of an event's check has yet to be approved.
func (v View) HitWaits(check int64) bool {
	return v.Fight != nil && slices.ContainsFunc(v.Fight.Held, func(h model.HeldHit) bool { return h.ID == check+1 })
}

func (t *tx) hold(m *Member, entry *character.Entry) error {
	fight := t.fight()
	if len(fight.Held) >= model.MaxHeldHits {
		return refusal.New(refusal.Conflict, "the GM has yet to approve the hits so far")
	}
	fight.Held = append(slices.Clip(fight.Held), model.HeldHit{ID: t.LastEvent + 1, Character: m.ID, Entry: entry})
	t.logFighter(m, model.Event{Kind: model.HitHeld, Name: entry.Describe(t.Rules)}, false)
	return nil
}

// describeHeld says what a hit would do now, as its target may have changed while it waited.
func (v View) describeHeld(hit model.HeldHit) string {
	m := v.member(hit.Character)
	c := m.Clone()
	if err := c.Redo(hit.Entry.Cause, hit.Entry.Changes); err != nil || c.Len() == m.Len() {
		return hit.Entry.Cause + " would now do nothing"
	}
	return c.History()[0].Describe(v.Rules)
}

// ApproveHit applies a player's hit that has been waiting, or drops it.
type ApproveHit struct {
	Hit     int64 `json:"hit"`
	Decline bool  `json:"decline,omitempty"`
}

func (a ApproveHit) apply(t *tx) error {
	if err := t.requireFight("approve a hit"); err != nil {
		return err
	}
	i := slices.IndexFunc(t.Fight.Held, func(h model.HeldHit) bool { return h.ID == a.Hit })
	if i < 0 {
		return refusal.New(refusal.Conflict, "that hit is no longer waiting")
	}
	fight := t.fight()
	hit, m := fight.Held[i], t.member(fight.Held[i].Character)
	fight.Held = slices.Delete(slices.Clone(fight.Held), i, i+1)
	c := t.editable(m)
	if !a.Decline {
		if err := c.Redo(hit.Entry.Cause, hit.Entry.Changes); err != nil {
			return refusal.Mistake(err)
		}
	}
	if c.Len() == m.Len() {
		f, _ := fight.Fighter(m.ID) // its player was told that it waits, and is told that it no longer does
		t.logFighter(m, model.Event{Kind: model.HitDropped, Name: hit.Entry.Cause}, a.Decline && !f.Hidden)
		return nil
	}
	t.changed(model.FightPart, 0)
	return t.save(m, c, model.Event{})
}
