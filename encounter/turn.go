package encounter

import "slices"

// MaxPast is how many turns can be gone back.
const MaxPast = 20

// Turn is what going back to an earlier turn needs.
type Turn struct {
	Round   int
	Current int64
	// Acted and Waiting are who had and had not yet had a turn in its round.
	Acted, Waiting []int64
	Due            []Timer // those that were due at its end
	Expired        []Timer // between it and the next
}

// Next ends the turn, and starts that of the first fighter who has not acted, in a new round if all have.
// It passes over the fallen and the surprised, whose triggers and timers still run, unless nobody stands.
func (e Encounter) Next(fallen func(id int64) bool) (Encounter, []Step) {
	order := e.Order()
	if len(order) == 0 {
		return e, nil
	}
	anyStands := slices.ContainsFunc(order, func(f Fighter) bool { return !fallen(f.ID) })
	tr := transition{Encounter: e.clone(), from: e.turn()}
	for {
		tr.endTurn()
		f := tr.startTurn()
		if surprised := f.Surprised && tr.Round == 1; !f.Left && !surprised && (!anyStands || !fallen(f.ID)) {
			break
		}
	}
	tr.Past = append(tr.Past[max(len(tr.Past)-MaxPast+1, 0):], tr.from)
	return tr.Encounter, tr.steps
}

func (e Encounter) turn() Turn {
	turn := Turn{Round: e.Round, Current: e.Current}
	for _, f := range e.Fighters {
		if f.Acted {
			turn.Acted = append(turn.Acted, f.ID)
		} else {
			turn.Waiting = append(turn.Waiting, f.ID)
		}
	}
	for _, t := range e.Timers {
		if t.Due {
			turn.Due = append(turn.Due, t)
		}
	}
	return turn
}

// transition is an encounter on its way from one turn to the next, with the steps so far.
type transition struct {
	Encounter
	from  Turn
	steps []Step
}

func (tr *transition) endTurn() {
	tr.trigger(EndTurn)
	tr.endTimers(func(t Timer) bool { return t.Of == tr.Current && t.Due })
}

func (tr *transition) startTurn() Fighter {
	i := slices.IndexFunc(tr.Fighters, func(f Fighter) bool { return !f.Acted })
	if i < 0 || tr.Round == 0 {
		for j := range tr.Fighters {
			tr.Fighters[j].Acted = false
		}
		i, tr.Round = 0, tr.Round+1
	}
	tr.Fighters[i].Acted, tr.Current = true, tr.Fighters[i].ID
	tr.endTimers(func(t Timer) bool { return t.Of == tr.Current && !t.AtEnd })
	for j, t := range tr.Timers {
		tr.Timers[j].Due = t.Of == tr.Current
	}
	tr.trigger(StartTurn)
	return tr.Fighters[i]
}

func (tr *transition) trigger(do Verb) {
	if _, in := tr.Fighter(tr.Current); in {
		tr.steps = append(tr.steps, Step{Do: do, Fighter: tr.Current})
	}
}

func (tr *transition) endTimers(over func(Timer) bool) {
	steps, expired := tr.expire(over)
	tr.steps, tr.from.Expired = append(tr.steps, steps...), append(tr.from.Expired, expired...)
}

// Back returns to the turn before the last [Encounter.Next], with the timers that have run out since, or reports that
// there is none. Who has joined, left or moved stays so. The caller takes back what that Next's steps did to those still in the fight.
func (e Encounter) Back() (Encounter, bool) {
	if len(e.Past) == 0 {
		return e, false
	}
	e = e.clone()
	turn := e.Past[len(e.Past)-1]
	e.Past, e.Current = e.Past[:len(e.Past)-1], turn.Current
	for i, f := range e.Fighters {
		// One who joined since is in no list, and waits only if its place has been passed.
		e.Fighters[i].Acted = !slices.Contains(turn.Waiting, f.ID) && (slices.Contains(turn.Acted, f.ID) || i < e.index(turn.Current))
	}
	for _, t := range turn.Expired {
		_, in := e.Fighter(t.Owner)
		if in && !slices.ContainsFunc(e.Timers, func(newer Timer) bool { return newer.isFor(t.Owner, t.Kind, t.Name) }) {
			e.Timers = append(e.Timers, t)
		}
	}
	for i, t := range e.Timers {
		t.Due = true
		e.Timers[i].Due = slices.Contains(turn.Due, t)
	}
	e.Round = turn.Round
	return e, true
}
