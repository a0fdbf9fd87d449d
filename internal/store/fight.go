package store

import (
	"errors"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
)

type fightRecord struct {
	Fighters    []fighterRecord `json:"fighters"`
	Round       int             `json:"round,omitempty"`
	Current     int64           `json:"current,omitempty"`
	Timers      []timerRecord   `json:"timers,omitempty"`
	Moved       bool            `json:"moved,omitempty"`
	Past        []turnRecord    `json:"past,omitempty"`
	Request     record.Request  `json:"request"`
	Turn        int64           `json:"turn"`
	TurnChanges []spanRecord    `json:"passages,omitempty"`
	Seen        []int64         `json:"seen,omitempty"`
	Revealed    []int64         `json:"revealed,omitempty"`
	LastHit     []hitRecord     `json:"last_hit,omitempty"`
	Held        []heldRecord    `json:"held,omitempty"`
}

type heldRecord struct {
	ID        int64            `json:"id"`
	Character int64            `json:"character"`
	Entry     *character.Entry `json:"entry"`
}

type fighterRecord struct {
	ID        int64          `json:"id"`
	Side      int            `json:"side,omitempty"`
	Result    *record.Result `json:"result,omitempty"`
	Hidden    bool           `json:"hidden,omitempty"`
	Surprised bool           `json:"surprised,omitempty"`
	Acted     bool           `json:"acted,omitempty"`
	Left      bool           `json:"left,omitempty"`
}

type timerRecord struct {
	Owner int64  `json:"owner"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Of    int64  `json:"of"`
	AtEnd bool   `json:"at_end,omitempty"`
	Due   bool   `json:"due,omitempty"`
}

type turnRecord struct {
	Round   int           `json:"round,omitempty"`
	Current int64         `json:"current,omitempty"`
	Acted   []int64       `json:"acted,omitempty"`
	Waiting []int64       `json:"waiting,omitempty"`
	Due     []timerRecord `json:"due,omitempty"`
	Expired []timerRecord `json:"expired,omitempty"`
}

type hitRecord struct {
	Character int64       `json:"character"`
	Amount    dice.Number `json:"amount"`
	Had       dice.Number `json:"had"`
	Entry     int         `json:"entry,omitempty"`
}

func recordOfFight(f *model.Fight) *fightRecord {
	if f == nil {
		return nil
	}
	timers := func(timers []encounter.Timer) []timerRecord {
		return record.Each(timers, func(t encounter.Timer) timerRecord { return timerRecord(t) })
	}
	return &fightRecord{
		Round: f.Round, Current: f.Current, Timers: timers(f.Timers), Moved: f.Moved,
		Request: record.OfRequest(f.Request), Turn: f.Turn, Seen: f.Seen, Revealed: f.Revealed,
		Fighters: record.Each(f.Fighters, func(f encounter.Fighter) fighterRecord {
			return fighterRecord{f.ID, f.Side, record.OfResult(f.Result), f.Hidden, f.Surprised, f.Acted, f.Left}
		}),
		Past: record.Each(f.Past, func(t encounter.Turn) turnRecord {
			return turnRecord{t.Round, t.Current, t.Acted, t.Waiting, timers(t.Due), timers(t.Expired)}
		}),
		TurnChanges: record.Each(f.TurnChanges, func(s model.Span) spanRecord { return spanRecord(s) }),
		LastHit:     record.Each(f.LastHit, func(h model.Hit) hitRecord { return hitRecord(h) }),
		Held:        record.Each(f.Held, func(h model.HeldHit) heldRecord { return heldRecord(h) }),
	}
}

func (r *fightRecord) value() *model.Fight {
	if r == nil {
		return nil
	}
	timers := func(timers []timerRecord) []encounter.Timer {
		return record.Each(timers, func(t timerRecord) encounter.Timer { return encounter.Timer(t) })
	}
	fighters := record.Each(r.Fighters, func(f fighterRecord) encounter.Fighter {
		return encounter.Fighter{ID: f.ID, Side: f.Side, Result: f.Result.Value(), Hidden: f.Hidden, Surprised: f.Surprised, Acted: f.Acted, Left: f.Left}
	})
	past := record.Each(r.Past, func(t turnRecord) encounter.Turn {
		return encounter.Turn{Round: t.Round, Current: t.Current, Acted: t.Acted, Waiting: t.Waiting, Due: timers(t.Due), Expired: timers(t.Expired)}
	})
	return &model.Fight{
		Encounter: encounter.Encounter{Fighters: fighters, Round: r.Round, Current: r.Current, Timers: timers(r.Timers), Moved: r.Moved, Past: past},
		Request:   r.Request.Value(), Turn: r.Turn, Seen: r.Seen, Revealed: r.Revealed,
		TurnChanges: record.Each(r.TurnChanges, func(s spanRecord) model.Span { return model.Span(s) }),
		LastHit:     record.Each(r.LastHit, func(h hitRecord) model.Hit { return model.Hit(h) }),
		Held:        record.Each(r.Held, func(h heldRecord) model.HeldHit { return model.HeldHit(h) }),
	}
}

func (a *Archive) validateFight() error {
	f := a.Table.Fight
	if f == nil {
		return nil
	}
	valid := len(f.Fighters) <= model.MaxCharacters && len(f.Timers) <= model.MaxTimers*(encounter.MaxPast+1) && len(f.TurnChanges) == len(f.Past)
	for _, fighter := range f.Order() {
		valid = valid && slices.ContainsFunc(a.characters, func(c *archivedCharacter) bool { return c.ID == fighter.ID && c.Status == model.Active })
	}
	for _, span := range f.TurnChanges {
		valid = valid && span.First > 0 && span.First <= span.Last && span.Last <= a.LastEvent()
	}
	for _, hit := range f.Held {
		_, in := f.Fighter(hit.Character)
		valid = valid && in && hit.Entry != nil
	}
	if !valid {
		return errors.New("its fight is not as it was saved")
	}
	return f.Validate()
}
