package table

import (
	"cmp"
	"errors"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

var errNoFight = refusal.New(refusal.Conflict, "there is no fight going on")

// fight returns the fight for this action to change. Its slices are still shared.
func (t *tx) fight() *model.Fight {
	if t.Fight == t.before.Fight {
		t.Fight = new(*t.Fight)
	}
	t.unsaved = true
	return t.Fight
}

// requireFight refuses all but the GM, in a fight. doing completes "only the GM can ...".
func (t *tx) requireFight(doing string) error {
	if err := t.requireGroupGM(doing); err != nil || t.Fight != nil {
		return err
	}
	return errNoFight
}

// logFighter logs a change to the fight. Players are told of it only if open is set.
func (t *tx) logFighter(m *Member, e model.Event, open bool) {
	e.Secret = !open
	if open {
		e.Alias = m.Alias
	}
	t.changed(model.FightPart, 0)
	t.logAbout(m, e)
}

// StartFight starts a fight between the party and some of the GM's characters.
type StartFight struct {
	Characters []int64 `json:"characters,omitempty" maxItems:"100" doc:"The non-player characters. The party is always in it."`
	Hidden     []int64 `json:"hidden,omitempty" maxItems:"100" doc:"Non-player characters that players are not told of."`
	Allies     []int64 `json:"allies,omitempty" maxItems:"100" doc:"Non-player characters on the party's side."`
	Surprised  string  `json:"surprised,omitempty" enum:"party,foes" doc:"The side that is passed over in the first round."`
}

func (a StartFight) apply(t *tx) error {
	if err := t.requireGroupGM("start a fight"); err != nil {
		return err
	} else if t.Fight != nil {
		return refusal.New(refusal.Conflict, "a fight is going on; end it first, or let them join it")
	}
	surprised, err := surprisedSides(a.Surprised)
	if err != nil {
		return err
	}
	ids := slices.Concat(a.Characters, a.Hidden, a.Allies)
	for _, m := range t.Party() {
		ids = append(ids, m.ID)
	}
	if ids == nil {
		return refusal.InField("characters", errors.New("there is nobody to fight yet"))
	}
	members, err := t.namedOrParty(ids)
	if err != nil {
		return err
	}
	var request rules.Request
	if order := t.Rules.TurnOrder; order != nil {
		request.Check = order.Check
	}
	if i := t.orderAsk(); i >= 0 {
		t.closeAsk(i)
	}
	t.Fight = &model.Fight{Request: request, Turn: t.LastEvent + 1}
	t.changed(model.FightPart, 0)
	t.log(model.Event{Kind: model.FightBegan, Name: a.Surprised})
	var open []int64
	for _, m := range members {
		f := t.newFighter(m, slices.Contains(a.Hidden, m.ID), slices.Contains(a.Allies, m.ID))
		f.Surprised = slices.Contains(surprised, f.Side)
		if f.Hidden {
			err = t.join(m, f)
		} else {
			err = t.addFighter(m, f)
			if m.Sheet().CanMake(request) {
				open = append(open, m.ID)
			}
		}
		if err != nil {
			return err
		}
	}
	if open == nil {
		return nil
	}
	_, err = Ask{CheckRequest: command.CheckRequestOf(request), Characters: open, TurnOrder: true}.open(t)
	return err
}

// surprisedSides reads "party", "foes", or "" for neither.
func surprisedSides(name string) ([]int, error) {
	switch name {
	case "":
		return nil, nil
	case "party":
		return []int{model.PartySide}, nil
	case "foes":
		return []int{model.FoeSide}, nil
	}
	return nil, refusal.InField("surprised", errors.New("the side that is surprised is party or foes"))
}

// startFightFrom starts a fight, in place of any other, between those who have just been asked for a turn order.
func (t *tx) startFightFrom(ask model.Ask) error {
	if t.Fight != nil {
		if err := t.runSteps(t.Fight.End()); err != nil {
			return err
		}
		for _, f := range t.Fight.Order() {
			if slices.ContainsFunc(ask.Answers, func(a model.Answer) bool { return a.Character == f.ID }) {
				continue
			}
			if err := t.endFightFor(f.ID); err != nil {
				return err
			}
		}
	}
	t.Fight = &model.Fight{Request: ask.Request, Turn: t.LastEvent + 1}
	for _, answer := range ask.Answers {
		m := t.member(answer.Character)
		if err := t.addFighter(m, t.newFighter(m, false, false)); err != nil {
			return err
		}
	}
	t.changed(model.FightPart, 0)
	t.log(model.Event{Kind: model.FightBegan})
	return nil
}

// orderAsk returns the index of the ask for turn order, or -1.
func (t *Table) orderAsk() int {
	return slices.IndexFunc(t.Asks, func(ask model.Ask) bool { return ask.TurnOrder })
}

// EndFight ends the fight and what was timed in it, deletes the stat blocks that fell, and asks fallen players for the game's roll.
type EndFight struct{}

func (EndFight) apply(t *tx) error {
	if err := t.requireFight("end a fight"); err != nil {
		return err
	}
	fight := t.Fight
	if i := t.orderAsk(); i >= 0 {
		t.closeAsk(i)
	}
	t.Fight, t.undoneApart, t.housekeeping = nil, true, true
	t.changed(model.FightPart, 0)
	t.log(model.Event{Kind: model.FightEnded, Numbers: []int64{int64(fight.Round)}})
	for _, f := range fight.Order() {
		if m := t.member(f.ID); t.IsNPC(m) && m.Sheet().IsStatBlock() && m.Sheet().IsDown() {
			if err := t.delete(m, model.CharacterGone); err != nil {
				return err
			}
		}
	}
	if err := t.runSteps(fight.End()); err != nil {
		return err
	}
	order, fallen := cmp.Or(t.Rules.TurnOrder, &rules.TurnOrder{}), []int64(nil)
	roll, none := t.Rules.Check(order.Fallen)
	for _, f := range fight.Order() {
		if err := t.endFightFor(f.ID); err != nil {
			return err
		}
		if m := t.member(f.ID); order.Fallen != "" && none == nil && m != nil && !t.IsNPC(m) && m.Sheet().IsDown() && m.Sheet().Offers(roll) {
			fallen = append(fallen, m.ID)
		}
	}
	if fallen == nil {
		return nil
	}
	return Ask{CheckRequest: command.CheckRequest{Check: order.Fallen}, Characters: fallen}.apply(t)
}

// FightMakes reports whether the fight makes a check for a character by itself, as its turn starts or ends, or the fight does.
func (t *Table) FightMakes(m *Member, check *rules.Check) bool {
	if t.Fight == nil {
		return false
	}
	_, fights := t.Fight.Fighter(m.ID)
	endsFight := t.Rules.TurnOrder != nil && check.ID == t.Rules.TurnOrder.End
	return fights && (check.ID == encounter.StartCheck || check.ID == encounter.EndCheck || endsFight)
}

// endFightFor makes the game's check for the end of a fight, if it has one.
func (t *tx) endFightFor(id int64) error {
	if t.Rules.TurnOrder == nil {
		return nil
	}
	return t.automatically(id, func(c *character.Character, roller *dice.Roller) error {
		return encounter.Trigger(c, t.Rules.TurnOrder.End, roller)
	})
}
