package encounter

import (
	"slices"
	"strings"
)

// Timer ends a fighter's feature at the start or the end of someone's next turn.
type Timer struct {
	Owner      int64
	Kind, Name string // the feature's
	Of         int64  // whose turn
	AtEnd      bool
	// Due is set once that turn has begun, so that a timer set during a turn outlasts it.
	Due bool
}

func (t Timer) isFor(owner int64, kind, name string) bool {
	return t.Owner == owner && t.Kind == kind && strings.EqualFold(t.Name, name)
}

// SetTimer sets a timer, in place of any on the same feature. Unless both of its fighters are in the fight, it changes nothing.
func (e Encounter) SetTimer(t Timer) Encounter {
	_, ownerIn := e.Fighter(t.Owner)
	if _, in := e.Fighter(t.Of); !in || !ownerIn {
		return e
	}
	e, t.Due = e.ClearTimer(t.Owner, t.Kind, t.Name), false
	e.Timers = append(e.Timers, t)
	return e
}

// ClearTimer drops any timer on a feature, which then lasts.
func (e Encounter) ClearTimer(owner int64, kind, name string) Encounter {
	e.Timers = slices.DeleteFunc(slices.Clone(e.Timers), func(t Timer) bool { return t.isFor(owner, kind, name) })
	return e
}

// expire takes the timers that are over out of a clone.
func (e *Encounter) expire(over func(Timer) bool) (steps []Step, expired []Timer) {
	for _, t := range e.Timers {
		if over(t) {
			steps, expired = append(steps, Step{Do: Remove, Fighter: t.Owner, Kind: t.Kind, Name: t.Name}), append(expired, t)
		}
	}
	e.Timers = slices.DeleteFunc(e.Timers, over)
	return steps, expired
}
