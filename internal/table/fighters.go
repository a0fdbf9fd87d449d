package table

import (
	"errors"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Newcomers are who is added to a fight, or to its forecast.
type Newcomers struct {
	Characters []int64        `json:"characters,omitempty" maxItems:"100" doc:"Of those at the table."`
	Monsters   *AddStatBlocks `json:"monsters,omitempty" doc:"Stat blocks to make. A forecast keeps none, and gives their dice, as for hit points, the average."`
}

// JoinFight brings characters into the fight. If there is none, it starts one with the party.
type JoinFight struct {
	Newcomers
	Hidden    bool   `json:"hidden,omitempty" doc:"Players are not told of the non-player characters."`
	Allies    bool   `json:"allies,omitempty" doc:"They are on the party's side."`
	Surprised string `json:"surprised,omitempty" enum:"party,foes" doc:"If this starts the fight: the side that is passed over in the first round."`
}

func (a JoinFight) apply(t *tx) error {
	if err := t.requireGroupGM("bring someone into a fight"); err != nil {
		return err
	}
	ids, had := slices.Clone(a.Characters), len(t.characters)
	if a.Monsters != nil {
		if err := a.Monsters.apply(t); err != nil {
			return err
		}
	}
	for _, m := range t.characters[had:] {
		ids = append(ids, m.ID)
	}
	members, err := t.chosen(ids)
	if err != nil {
		return err
	}
	if t.Fight == nil {
		return a.start(ids).apply(t)
	}
	if a.Surprised != "" {
		return refusal.InField("surprised", errors.New("the fight has begun, so it is too late for surprise"))
	}
	for _, m := range members {
		if _, in := t.Fight.Fighter(m.ID); in {
			return refusal.New(refusal.Conflict, "%s is in the fight already", m.Name())
		}
		if err := t.join(m, t.newFighter(m, a.Hidden, a.Allies)); err != nil {
			return err
		}
	}
	return nil
}

func (a JoinFight) start(ids []int64) StartFight {
	start := StartFight{Characters: ids, Surprised: a.Surprised}
	if a.Hidden {
		start.Hidden = ids
	}
	if a.Allies {
		start.Allies = ids
	}
	return start
}

// chosen returns some characters that are in play, of which there must be one at least.
func (t *tx) chosen(ids []int64) ([]*Member, error) {
	if len(ids) == 0 {
		return nil, refusal.InField("characters", errors.New("choose at least one character"))
	}
	return t.namedOrParty(ids)
}

// eachFighter does something that only the GM can to each of some fighters.
func (t *tx) eachFighter(doing string, ids []int64, do func(*Member, encounter.Fighter) error) error {
	if err := t.requireFight(doing); err != nil {
		return err
	}
	members, err := t.chosen(ids)
	if err != nil {
		return err
	}
	for _, m := range members {
		f, in := t.Fight.Fighter(m.ID)
		if !in {
			return notFighting(m)
		}
		if err := do(t.member(m.ID), f); err != nil {
			return err
		}
	}
	return nil
}

func notFighting(m *Member) error {
	return refusal.New(refusal.Conflict, "%s is not in the fight", m.Name())
}

func (t *tx) newFighter(m *Member, hidden, ally bool) encounter.Fighter {
	f := encounter.Fighter{ID: m.ID, Hidden: hidden && t.IsNPC(m)}
	if t.IsNPC(m) && !ally {
		f.Side = model.FoeSide
	}
	return f
}

// addFighter gives a fighter its place, and logs nothing.
func (t *tx) addFighter(m *Member, f encounter.Fighter) error {
	fight := t.fight()
	if len(fight.Order()) >= model.MaxFighters || len(fight.Fighters) >= model.MaxCharacters {
		return refusal.New(refusal.Conflict, "a fight can hold %d fighters at a time, and %d in all", model.MaxFighters, model.MaxCharacters)
	}
	fight.Encounter = fight.Join(t.Rules.TurnOrder, f)
	if f.Hidden {
		return nil
	}
	return t.bringIntoOpen(m.ID)
}

func (t *tx) bringIntoOpen(id int64) error {
	fight := t.fight()
	fight.Encounter = fight.Hide(id, false)
	if !slices.Contains(fight.Seen, id) {
		fight.Seen = append(slices.Clip(fight.Seen), id)
	}
	_, err := t.introduce(t.member(id))
	return err
}

// join brings in one who comes late or is hidden. It rolls for its place at once, unless the others are still being asked.
func (t *tx) join(m *Member, f encounter.Fighter) (err error) {
	i := t.orderAsk()
	if i >= 0 && !t.IsNPC(m) {
		t.leaveAsks(m.ID)
		t.Asks[i].Answers = append(slices.Clip(t.Asks[i].Answers), model.Answer{Character: m.ID})
		t.changed(model.AskPart, t.Asks[i].ID)
	} else if f.Result, err = t.rollForOrder(m, f.Hidden); err != nil {
		return err
	}
	if err := t.addFighter(m, f); err != nil {
		return err
	}
	t.logFighter(t.member(m.ID), model.Event{Kind: model.FighterJoined}, !f.Hidden)
	return nil
}

// rollForOrder returns nil if the fight has no check, or the character cannot make it.
func (t *tx) rollForOrder(m *Member, secret bool) (*rules.Result, error) {
	request := t.Fight.Request
	if _, refused := m.Prepare(request); refused != nil || !m.Sheet().CanMake(request) {
		return nil, nil //nolint:nilerr // it goes last
	}
	t.undoneApart = true
	result, err := t.check(m, attempt{secret: secret, command: func(*character.Aim) command.Command {
		return command.Check{CheckRequest: command.CheckRequestOf(request)}
	}})
	if err != nil {
		return nil, refusal.About(m.Name(), err)
	}
	return ranking(result), nil
}

// LeaveFight takes fighters out of the fight. They stay at the table.
type LeaveFight struct {
	Characters []int64 `json:"characters" maxItems:"100"`
}

func (a LeaveFight) apply(t *tx) error {
	return t.eachFighter("take someone out of a fight", a.Characters, t.leave)
}

func (t *tx) leave(m *Member, f encounter.Fighter) error {
	fight := t.fight()
	var steps []encounter.Step
	fight.Encounter, steps = fight.Leave(m.ID)
	fight.Held = slices.DeleteFunc(slices.Clone(fight.Held), func(h model.HeldHit) bool { return h.Character == m.ID })
	t.leaveOrderAsk(m.ID)
	t.logFighter(m, model.Event{Kind: model.FighterLeft}, !f.Hidden)
	if err := t.runSteps(steps); err != nil {
		return err
	}
	return t.endFightFor(m.ID)
}

func (t *tx) leaveOrderAsk(id int64) {
	if i := t.orderAsk(); i >= 0 {
		ask := &t.Asks[i]
		if rest := slices.DeleteFunc(slices.Clone(ask.Answers), func(a model.Answer) bool { return a.Character == id }); len(rest) < len(ask.Answers) {
			ask.Answers = rest
			t.changed(model.AskPart, ask.ID)
		}
	}
}

// HideFighters hides some of the GM's fighters from players, or shows them.
type HideFighters struct {
	Characters []int64 `json:"characters" maxItems:"100"`
	Hidden     bool    `json:"hidden"`
}

func (a HideFighters) apply(t *tx) error {
	return t.eachFighter("hide or show a fighter", a.Characters, func(m *Member, f encounter.Fighter) error {
		switch {
		case !t.IsNPC(m):
			return refusal.New(refusal.Conflict, "%s is a player's character, and cannot be hidden", m.Name())
		case f.Hidden == a.Hidden:
			return nil
		case f.Hidden:
			return t.unhide(m.ID)
		}
		t.fight().Encounter = t.Fight.Hide(m.ID, true)
		t.leaveOrderAsk(m.ID)
		t.logFighter(m, model.Event{Kind: model.FighterHidden}, true)
		return nil
	})
}

func (t *tx) unhide(id int64) error {
	err := t.bringIntoOpen(id)
	t.logFighter(t.member(id), model.Event{Kind: model.FighterShown}, true)
	return err
}

// MoveFighter changes a fighter's place in the order. It still has one turn in this round.
type MoveFighter struct {
	Character int64 `json:"character"`
	Before    int64 `json:"before,omitempty" doc:"The fighter that it is to come before. Without one it goes last."`
}

func (a MoveFighter) apply(t *tx) error {
	return t.eachFighter("change the order", []int64{a.Character}, func(m *Member, _ encounter.Fighter) error {
		if _, in := t.Fight.Fighter(a.Before); a.Before == m.ID || (!in && a.Before != 0) {
			return refusal.InField("before", errors.New("choose another fighter for it to come before"))
		}
		moved := t.Fight.Move(m.ID, a.Before)
		shows := !slices.Equal(openOrder(moved), openOrder(t.Fight.Encounter)) // any other move would tell of a hidden fighter
		moved.Moved = t.Fight.Moved || shows
		t.fight().Encounter = moved
		t.logFighter(m, model.Event{Kind: model.FighterMoved}, shows)
		return nil
	})
}

// openOrder lists the fighters that players see.
func openOrder(e encounter.Encounter) (ids []int64) {
	for _, f := range e.Order() {
		if !f.Hidden {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

// RevealDefence shows players the defence of some of the GM's fighters, and so the odds against them, or covers it again.
type RevealDefence struct {
	Characters []int64 `json:"characters" maxItems:"100"`
	Revealed   bool    `json:"revealed"`
}

func (a RevealDefence) apply(t *tx) error {
	return t.eachFighter("reveal a defence", a.Characters, func(m *Member, f encounter.Fighter) error {
		fight, kind := t.fight(), model.DefenceCovered
		if !t.IsNPC(m) || slices.Contains(fight.Revealed, m.ID) == a.Revealed {
			return nil
		}
		fight.Revealed = slices.DeleteFunc(slices.Clone(fight.Revealed), func(id int64) bool { return id == m.ID })
		if a.Revealed {
			fight.Revealed, kind = append(fight.Revealed, m.ID), model.DefenceShown
		}
		t.logFighter(m, model.Event{Kind: kind}, !f.Hidden)
		return nil
	})
}
