package table

import (
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/rules"
)

// FightView is the fight as one seat may see it.
type FightView struct {
	Round   int   // 0 until the first turn
	Turn    int64 // for NextTurn and BackTurn
	Current int64 // whose turn it is, or 0 if the seat sees nobody's
	Ask     int64 // that waits for the turn order, or 0
	// Yours is set if the seat plays the fighter whose turn it is.
	Yours, MayEndTurn, CanGoBack bool
	Fighters                     []Fighter
	LastHit                      []Hit     // for the GM
	Held                         []HeldHit // likewise
}

// Fighter is a row of the order.
type Fighter struct {
	ID   int64
	Name string
	// Member is nil unless the seat may see the sheet.
	Member                                      *Member
	NPC, Foe, Hidden, Current, Acted, Surprised bool
	// Waiting is set until it rolls for its place, and Total is that roll.
	Waiting bool
	Total   *dice.Number
	Health  model.Health
	// Revealed is set if players know the defences of one of the GM's.
	Revealed bool
	Defences []Defence
	Timers   []Timer
}

// Defence is a number that checks against a fighter have to meet.
type Defence struct {
	*rules.Value
	Number dice.Number
}

// Timer says when a fighter's feature ends.
type Timer struct{ Kind, Name, Until string }

// Hit is a blow that [AmendHit] can change.
type Hit struct {
	Character int64
	Name      string
	Amount    dice.Number
}

// HeldHit is a player's hit that waits for [ApproveHit].
type HeldHit struct {
	ID, Character int64
	Name, Text    string
}

// FightView returns the fight as the seat may see it, or nil if there is none.
func (v View) FightView() *FightView {
	fight := v.Fight
	if fight == nil {
		return nil
	}
	view := &FightView{Round: fight.Round, Turn: fight.Turn, MayEndTurn: v.mayEndTurn(), CanGoBack: v.You.GM && len(fight.Past) > 0}
	var answers []model.Answer
	if i := v.orderAsk(); i >= 0 {
		view.Ask, answers = v.Asks[i].ID, v.Asks[i].Answers
	}
	for _, f := range fight.Order() {
		if f.Hidden && !v.You.GM {
			continue
		}
		row := v.fighter(f)
		row.Waiting = slices.Contains(answers, model.Answer{Character: f.ID})
		if row.Current {
			view.Current, view.Yours = f.ID, v.member(f.ID).SeatID == v.You.ID
		}
		view.Fighters = append(view.Fighters, row)
	}
	for _, hit := range fight.LastHit {
		if _, in := fight.Fighter(hit.Character); in && v.You.GM {
			view.LastHit = append(view.LastHit, Hit{hit.Character, v.member(hit.Character).Name(), hit.Amount})
		}
	}
	for _, hit := range fight.Held {
		if v.You.GM {
			view.Held = append(view.Held, HeldHit{hit.ID, hit.Character, v.member(hit.Character).Name(), v.describeHeld(hit)})
		}
	}
	return view
}

func (v View) fighter(f encounter.Fighter) Fighter {
	m := v.member(f.ID)
	row := Fighter{
		ID: m.ID, Name: v.nameOf(m), NPC: v.IsNPC(m), Foe: f.Side == model.FoeSide, Hidden: f.Hidden, Current: f.ID == v.Fight.Current,
		Acted: f.Acted && f.ID != v.Fight.Current, Surprised: f.Surprised && v.Fight.Round <= 1, Health: healthOf(m), Revealed: v.isRevealed(m),
	}
	if f.Result != nil && !f.Result.NoRoll && !f.Result.Total.IsZero() && v.sees(m) { // a hidden one's roll was secret, and 0 is one who is placed without dice
		row.Total = &f.Result.Total
	}
	if v.sees(m) {
		row.Member, row.Timers = m, v.timersOf(m)
	}
	if v.sees(m) || row.Revealed {
		row.Defences = defencesOf(m)
	}
	return row
}

func (v View) timersOf(m *Member) (timers []Timer) {
	for _, t := range v.Fight.Timers {
		if t.Owner != m.ID {
			continue
		}
		whose := "someone"
		if f, in := v.Fight.Fighter(t.Of); in && (v.You.GM || !f.Hidden) {
			whose = v.nameOf(v.member(t.Of))
		}
		until := narrate.Until(whose, t.AtEnd)
		if t.Due && t.Of == v.Fight.Current {
			until = "the end of this turn"
		}
		if _, gone := m.Feature(t.Kind, t.Name); gone == nil {
			timers = append(timers, Timer{t.Kind, t.Name, until})
		}
	}
	return timers
}

func (t *Table) isRevealed(m *Member) bool {
	return t.Fight != nil && slices.Contains(t.Fight.Revealed, m.ID)
}

// hasVanished reports whether players saw a fighter hide. Of one that was hidden from the start, they know only what they did before.
func (t *Table) hasVanished(m *Member) bool {
	if t.Fight == nil {
		return false
	}
	f, _ := t.Fight.Fighter(m.ID)
	return f.Hidden && slices.Contains(t.Fight.Seen, m.ID)
}

func healthOf(m *Member) model.Health {
	switch {
	case m.Sheet().IsDown():
		return model.Down
	case m.Sheet().Wounded():
		return model.Wounded
	}
	return model.Unhurt
}

func defencesOf(m *Member) (defences []Defence) {
	for _, value := range m.Ruleset().Defences() {
		defences = append(defences, Defence{value, m.Sheet().Value(value.ID)})
	}
	return defences
}
