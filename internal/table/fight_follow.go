package table

import (
	"slices"

	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/rules"
)

// followFight brings the fight into line with whatever an action has done to the characters and the asks.
func (t *tx) followFight() error {
	if t.Fight == nil || t.deleted {
		return nil
	}
	t.recordHits()
	for _, f := range t.Fight.Order() {
		if err := t.followFighter(f); err != nil {
			return err
		}
	}
	if i := t.orderAsk(); i >= 0 {
		for _, answer := range t.Asks[i].Answers {
			if f, in := t.Fight.Fighter(answer.Character); in && !sameRanking(f.Result, answer.Result) {
				t.fight().Encounter = t.Fight.Rank(t.Rules.TurnOrder, f.ID, answer.Result)
				t.markFightChanged(f.ID)
			}
		}
	}
	if _, in := t.Fight.Fighter(t.Fight.Current); !in && t.Fight.Round > 0 && len(t.Fight.Order()) > 0 && t.Fight.Turn <= t.before.LastEvent {
		if err := t.nextTurn(); err != nil {
			return err
		}
	}
	t.logVisibleChanges()
	return nil
}

func (t *tx) followFighter(f encounter.Fighter) error {
	switch m := t.member(f.ID); {
	case m == nil:
		return t.leave(t.before.member(f.ID), f)
	case m.Status != model.Active:
		return t.leave(m, f)
	case f.Hidden && (!t.IsNPC(m) || slices.ContainsFunc(t.events, func(e *model.Event) bool { return givesAway(e, f.ID) })):
		return t.unhide(f.ID)
	}
	return nil
}

// givesAway reports whether an event is an open check by a fighter, or at it.
func givesAway(e *model.Event, id int64) bool {
	return !e.Secret && e.Entry != nil && e.Entry.Check != nil && (e.Character == id || e.Against() == id)
}

// markFightChanged adds the fight to what the action's last open event about a character has changed.
func (t *tx) markFightChanged(id int64) {
	for _, e := range slices.Backward(t.events) {
		if e.Character == id && !e.Secret {
			e.Changes = append(e.Changes, model.Change{Part: model.FightPart})
			return
		}
	}
}

// logVisibleChanges logs what players can newly see of the GM's fighters, whose own changes are secret.
func (t *tx) logVisibleChanges() {
	for _, f := range t.Fight.Order() {
		was, m := t.before.member(f.ID), t.member(f.ID)
		if was == nil || was == m || f.Hidden || !t.IsNPC(m) {
			continue
		}
		if health := healthOf(m); health != healthOf(was) {
			t.logFighter(m, model.Event{Kind: model.HealthChanged, Name: string(health)}, true)
		}
		if slices.Contains(t.Fight.Revealed, m.ID) && !slices.EqualFunc(defencesOf(m), defencesOf(was), func(a, b Defence) bool { return a.Number == b.Number }) {
			t.logFighter(m, model.Event{Kind: model.DefenceShown}, true)
		}
	}
}

func sameRanking(a, b *rules.Result) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Total == b.Total && a.Compare(b) == 0
}
