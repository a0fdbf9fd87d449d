package table

import (
	"cmp"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
)

// NextTurn ends the turn and starts the next. The first also rolls the turn order for any who have not.
type NextTurn struct {
	Turn int64 `json:"turn,omitempty" doc:"The fight's turn as it was last seen. If it has moved on since, nothing is done."`
}

func (a NextTurn) apply(t *tx) error {
	if t.Fight == nil {
		return t.requireFight("start a turn")
	}
	if err := t.validateTurn(a.Turn); err != nil {
		return err
	} else if !t.mayEndTurn() {
		return refusal.New(refusal.Forbidden, "only the GM, or the player whose turn it is, can end a turn")
	} else if len(t.Fight.Order()) == 0 {
		return refusal.New(refusal.Conflict, "nobody is left in the fight")
	}
	if err := t.finishRanking(); err != nil {
		return err
	}
	return t.nextTurn()
}

func (t *tx) validateTurn(seen int64) error {
	if seen != 0 && seen != t.Fight.Turn {
		return refusal.New(refusal.Conflict, "the turn has moved on already")
	}
	return nil
}

func (v View) mayEndTurn() bool {
	_, in := v.Fight.Fighter(v.Fight.Current)
	return v.You.GM || (in && v.Controls(v.member(v.Fight.Current)))
}

// finishRanking rolls for those who were asked for the turn order and have not answered, and closes the ask.
func (t *tx) finishRanking() error {
	i := t.orderAsk()
	if i < 0 {
		return nil
	}
	for _, answer := range t.Asks[i].Answers {
		if _, in := t.Fight.Fighter(answer.Character); in && answer.Result == nil {
			result, err := t.rollForOrder(t.member(answer.Character), false)
			if err != nil {
				return err
			}
			t.fight().Encounter = t.Fight.Rank(t.Rules.TurnOrder, answer.Character, result)
		}
	}
	t.closeAsk(i)
	return nil
}

func (t *tx) nextTurn() error {
	fight := t.fight()
	var steps []encounter.Step
	fight.Encounter, steps = fight.Next(func(id int64) bool { return t.member(id).Sheet().IsDown() })
	t.logTurn(model.TurnBegan)
	err := t.runSteps(steps)
	fight.TurnChanges = append(slices.Clip(fight.TurnChanges), model.Span{First: fight.Turn, Last: t.LastEvent})
	fight.TurnChanges = fight.TurnChanges[len(fight.TurnChanges)-len(fight.Past):]
	return err
}

func (t *tx) logTurn(kind model.EventKind) {
	event := model.Event{Kind: kind, Numbers: []int64{int64(t.Fight.Round)}}
	if f, in := t.Fight.Fighter(t.Fight.Current); in && !f.Hidden {
		event.Cast = []model.Role{t.roleOf(t.member(f.ID), nil)}
	}
	t.changed(model.FightPart, 0)
	t.fight().Turn = t.log(event).Seq
}

func (t *tx) runSteps(steps []encounter.Step) error {
	for _, step := range steps {
		if err := t.automatically(step.Fighter, step.Run); err != nil {
			return err
		}
	}
	return nil
}

// automatically does what the rules do to a character by themselves, which only the GM can undo. If the
// rules refuse it, the GM is told and the fight goes on. A character that is gone is passed over.
func (t *tx) automatically(id int64, do func(*character.Character, *dice.Roller) error) error {
	m := t.member(id)
	t.undoneApart = true
	if m == nil {
		return nil
	}
	c := t.editable(m)
	if refused := do(c, t.service.newRoller()); refused != nil {
		t.logAbout(m, model.Event{Kind: model.TriggerFailed, Secret: true, Details: []string{refused.Error()}})
	} else if c.Len() > m.Len() {
		return cmp.Or(t.dice.addEntries(c.History()), t.put(m, c, t.logAbout(m, model.Event{}), 0))
	}
	return nil
}

// BackTurn returns to the turn before, and takes back what its end and the next one's start did. What people have done since stays.
type BackTurn NextTurn

func (a BackTurn) apply(t *tx) error {
	if err := t.requireFight("go back a turn"); err != nil {
		return err
	} else if err := t.validateTurn(a.Turn); err != nil {
		return err
	} else if len(t.Fight.Past) == 0 {
		return refusal.New(refusal.Conflict, "there is no earlier turn to go back to; the last %d are kept", encounter.MaxPast)
	}
	fight := t.fight()
	var turnChanges []model.Span
	for in := false; !in && len(fight.Past) > 0; _, in = fight.Fighter(fight.Current) { // past the turns of those who have left
		fight.Encounter, _ = fight.Back()
		turnChanges, fight.TurnChanges = append(turnChanges, fight.TurnChanges[len(fight.Past)]), fight.TurnChanges[:len(fight.Past)]
	}
	t.logTurn(model.TurnTakenBack)
	timers := fight.Timers // which a feature's return would drop
	for _, turnChange := range turnChanges {
		if err := t.takeBack(turnChange); err != nil {
			return err
		}
	}
	fight.Timers = timers
	return nil
}

func (t *tx) takeBack(turnChange model.Span) error {
	events, err := t.service.store.EventsAfter(t.ID, turnChange.First-1, true, int(turnChange.Last-turnChange.First+1))
	if err != nil {
		return err
	}
	for _, e := range slices.Backward(upTo(events, turnChange.Last)) {
		stands, err := t.stillStands(e)
		if stands {
			err = t.automatically(e.Character, func(c *character.Character, _ *dice.Roller) error { return c.TakeBack("Back a turn", e.Entry.Changes) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// stillStands reports whether an event changed someone who is still fighting, and has not been undone, cleared or handed over since.
func (t *tx) stillStands(e *model.Event) (bool, error) {
	m := t.before.member(e.Character)
	if _, in := t.Fight.Fighter(e.Character); !in || e.Entry == nil || e.Number == 0 || e.Number < m.HandedOver || e.Number > m.Len() {
		return false, nil
	}
	since, err := t.service.store.Entries(t.ID, m.ID, e.Number, m.Len())
	if err != nil || len(since) == 0 || since[0].Event != e.Seq {
		return false, err
	}
	return !slices.ContainsFunc(since, func(later *model.Entry) bool { return later.Undoes > 0 && later.Number-later.Undoes == e.Number }), nil
}
