// Package encounter keeps the order of a fight: who is in it, the round, whose turn it is, and what ends when.
//
// An [Encounter] is a value. Its methods leave it as it is, and return the next one with the steps that
// the caller is to run on the characters. It knows fighters only by their ids, and rolls nothing.
package encounter

import (
	"errors"
	"slices"

	"github.com/statline/statline/rules"
)

// Encounter is a fight at one moment. The zero value has nobody in it, and has not begun.
type Encounter struct {
	// Fighters is the order. It keeps the places of those who have left, for the timers that wait on them.
	Fighters []Fighter
	Round    int   // 0 until the first turn
	Current  int64 // whose turn it is, or 0
	Timers   []Timer
	// Moved is set once the order has been changed by hand. New results then leave the others where they are.
	Moved bool
	// Past has the turns that can be gone back to, the latest last.
	Past []Turn
}

// Fighter is one place in the order.
type Fighter struct {
	ID     int64 // above 0
	Side   int
	Result *rules.Result // of the check for turn order, or nil
	Hidden bool
	// Surprised is set if it is passed over in the first round.
	Surprised bool
	// Acted is set once its turn in this round has come.
	Acted bool
	Left  bool
}

func (e Encounter) index(id int64) int {
	return slices.IndexFunc(e.Fighters, func(f Fighter) bool { return f.ID == id })
}

// Fighter returns one who is in the fight.
func (e Encounter) Fighter(id int64) (f Fighter, in bool) {
	if i := e.index(id); i >= 0 && !e.Fighters[i].Left {
		return e.Fighters[i], true
	}
	return Fighter{}, false
}

// Order returns those who are in the fight, in the order of their turns.
func (e Encounter) Order() []Fighter {
	return slices.DeleteFunc(slices.Clone(e.Fighters), func(f Fighter) bool { return f.Left })
}

func (e Encounter) clone() Encounter {
	e.Fighters, e.Timers, e.Past = slices.Clone(e.Fighters), slices.Clone(e.Timers), slices.Clone(e.Past)
	return e
}

// Join adds a fighter at the place that its result earns, or last if it has none. If that place has been
// passed, or the fighter has had its turn and come back, it waits for the next round. One who is in already stays as it is.
func (e Encounter) Join(order *rules.TurnOrder, f Fighter) Encounter {
	if _, in := e.Fighter(f.ID); in {
		return e
	}
	e, f.Acted, f.Left = e.clone(), false, false
	if i := e.index(f.ID); i >= 0 {
		f.Acted = e.Fighters[i].Acted
		e.Fighters = slices.Delete(e.Fighters, i, i+1)
	}
	if e.Round == 0 && !e.Moved {
		e.Fighters = arrange(order, append(e.Fighters, f))
		return e
	}
	at := placeOf(f, e.Fighters)
	f.Acted = f.Acted || at <= e.index(e.Current)
	e.Fighters = slices.Insert(e.Fighters, at, f)
	return e
}

// Rank gives a fighter a new result, and the place that it earns. Once the fight has begun it changes nothing.
func (e Encounter) Rank(order *rules.TurnOrder, id int64, result *rules.Result) Encounter {
	f, in := e.Fighter(id)
	if !in || e.Round > 0 {
		return e
	}
	e, f.Result = e.clone(), result
	e.Fighters[e.index(id)].Left = true
	return e.Join(order, f)
}

// arrange places the hidden last of all, so that the order of the others tells nothing of them.
func arrange(order *rules.TurnOrder, fighters []Fighter) []Fighter {
	var ranked, rest []Fighter
	for _, f := range fighters {
		if f.Result == nil || f.Hidden || f.Left {
			rest = append(rest, f)
		} else {
			ranked = append(ranked, f)
		}
	}
	ranked = rules.Arrange(order, ranked, func(f Fighter) (*rules.Result, int) { return f.Result, f.Side })
	for _, f := range rest {
		ranked = slices.Insert(ranked, placeOf(f, ranked), f)
	}
	return ranked
}

// placeOf returns the place before the first fighter in the open that f is ahead of.
func placeOf(f Fighter, fighters []Fighter) int {
	at := slices.IndexFunc(fighters, func(other Fighter) bool {
		return f.Result != nil && !other.Left && (f.Hidden || !other.Hidden) && (other.Result == nil || f.Result.Compare(other.Result) > 0)
	})
	if at < 0 {
		return len(fighters)
	}
	return at
}

// Hide hides a fighter, or shows it. It takes its turns either way.
func (e Encounter) Hide(id int64, hidden bool) Encounter {
	if i := e.index(id); i >= 0 {
		e = e.clone()
		e.Fighters[i].Hidden = hidden
	}
	return e
}

// Move puts a fighter before another, or last for 0. Wherever it goes, it has one turn in this round.
func (e Encounter) Move(id, before int64) Encounter {
	from := e.index(id)
	if from < 0 || id == before {
		return e
	}
	f := e.Fighters[from]
	e = e.clone()
	e.Fighters, e.Moved = slices.Delete(e.Fighters, from, from+1), true
	to := e.index(before)
	if to < 0 {
		to = len(e.Fighters)
	}
	e.Fighters = slices.Insert(e.Fighters, to, f)
	return e
}

// Leave takes a fighter out, and ends what it has for a time. If the turn was its own, it is nobody's until [Encounter.Next].
func (e Encounter) Leave(id int64) (Encounter, []Step) {
	if _, in := e.Fighter(id); !in {
		return e, nil
	}
	e = e.clone()
	e.Fighters[e.index(id)].Left = true
	steps, _ := e.expire(func(t Timer) bool { return t.Owner == id })
	return e, append(steps, Step{Do: EndCountdowns, Fighter: id})
}

// End returns the steps that end everything that lasts for a time.
func (e Encounter) End() (steps []Step) {
	for _, f := range e.Order() {
		var own []Step
		e, own = e.Leave(f.ID)
		steps = append(steps, own...)
	}
	return steps
}

// Validate refuses an encounter that the methods cannot have made, as from a damaged file.
func (e Encounter) Validate() error {
	isTurn := func(round int, current int64) bool {
		return round >= 0 && (round == 0) == (current == 0) && (current == 0 || e.index(current) >= 0)
	}
	valid := isTurn(e.Round, e.Current) && len(e.Past) <= MaxPast
	for i, f := range e.Fighters {
		valid = valid && f.ID > 0 && e.index(f.ID) == i
	}
	timers := e.Timers
	for _, turn := range e.Past {
		valid = valid && isTurn(turn.Round, turn.Current)
		timers = slices.Concat(timers, turn.Expired)
	}
	if !valid || slices.ContainsFunc(timers, func(t Timer) bool { return e.index(t.Owner) < 0 || e.index(t.Of) < 0 }) {
		return errors.New("the order of the fight is not as it was saved")
	}
	return nil
}
