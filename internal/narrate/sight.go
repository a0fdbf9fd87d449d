// Package narrate tells events and histories to one viewer. It first takes out what that viewer may not
// see, and only then makes words and JSON, so that neither can hold more. Pages, streams, the API and downloads all read from here.
package narrate

import (
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/rules"
)

// Sight is how much of an event a seat sees.
type Sight uint8

// The degrees of sight.
const (
	Nothing Sight = iota
	Public
	Whole
)

// SightOf returns how much of an event a seat sees.
func SightOf(e *model.Event, seat *model.Seat) Sight {
	switch {
	case seat.GM:
		return Whole
	case e.Secret:
		return Nothing
	case e.Owner == seat.ID:
		return Whole
	}
	return Public
}

// public returns what anyone at the table may know of an event that is not secret.
func public(whole *model.Event, rs *rules.Ruleset) *model.Event {
	e := *whole
	e.Cast = slices.Clone(e.Cast)
	for i, role := range e.Cast {
		if role.Alias != "" {
			e.Cast[i] = model.Role{Character: role.Character, Name: role.Alias, Alias: role.Alias}
		}
	}
	if e.Caption != nil {
		e.Caption = new(*e.Caption)
		e.Caption.Private = ""
	}
	if e.Kind == model.Uploaded { // the sheet is not on show until the GM accepts it
		e.Details = nil
	}
	switch {
	case e.Alias != "":
		e.Subject, e.Entry, e.Details = e.Alias, overt(&e, rs), nil
	case e.Entry != nil:
		e.Entry = e.Entry.WithoutNotes()
	}
	return &e
}

// overt returns the entry of one of the GM's characters as its roll alone.
func overt(e *model.Event, rs *rules.Ruleset) *character.Entry {
	if e.Entry == nil || e.Entry.Check == nil {
		return nil
	}
	other := ""
	if len(e.Cast) > 0 {
		other = e.Cast[0].Name
	}
	return &character.Entry{Check: rs.PublicResult(e.Entry.Check, other), FollowUp: e.Entry.FollowUp}
}

// InWords returns an event with words in place of its entry, which take less room. They are those that all who see it get.
func InWords(e *model.Event, rs *rules.Ruleset) *model.Event {
	entry, brief := e.Entry.WithoutNotes(), *e
	brief.Entry = nil
	if e.Caption != nil {
		return &brief
	}
	brief.Cast, brief.Kind, brief.Caption = nil, model.EventKind(entry.Kind()), &model.Caption{Text: entry.Describe(rs)}
	if r := entry.Check; r != nil {
		brief.Caption.Total, brief.Caption.Outcome, brief.Caption.Success = totalOf(r), r.Outcome, r.Success
	}
	if byHand(entry.Rolls()) {
		brief.Details = append(slices.Clip(e.Details), "The dice were rolled by hand")
	}
	if !entry.Undoable() {
		brief.Act = model.Span{}
	}
	return &brief
}

// History is the part of a character's history that one seat sees, numbered from 1 with no gaps.
type History struct {
	spans     []model.Span // of the whole history's numbers
	notesFrom int          // the first entry whose notes it may read
}

// HistoryOf returns what a seat sees of a history of some length.
func HistoryOf(m *model.Membership, length int, seat *model.Seat) History {
	if seat.GM {
		return History{spans: []model.Span{{First: 1, Last: int64(length)}}}
	}
	h, next := History{notesFrom: m.HandedOver}, int64(1)
	if m.SeatID != seat.ID {
		h.notesFrom = length + 1
	}
	for _, hidden := range m.Hidden {
		h.spans = append(h.spans, model.Span{First: next, Last: hidden.First - 1})
		if hidden.Last == 0 {
			return h
		}
		next = hidden.Last + 1
	}
	h.spans = append(h.spans, model.Span{First: next, Last: int64(length)})
	return h
}

// Len returns how many entries are seen.
func (h History) Len() (length int) {
	for _, span := range h.spans {
		length += int(span.Last - span.First + 1)
	}
	return length
}

// Read returns the entries numbered from first to last. read gives those of the whole history.
func (h History) Read(first, last int, read func(first, last int) ([]*model.Entry, error)) (seen []*model.Entry, err error) {
	before := 0 // entries that are seen before the span
	for _, span := range h.spans {
		skipped := int(span.First) - 1 - before
		before += int(span.Last - span.First + 1)
		from, to := max(first+skipped, int(span.First)), min(last+skipped, int(span.Last))
		if from > to {
			continue
		}
		entries, err := read(from, to)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if e.Number < h.notesFrom {
				e.Entry = e.WithoutNotes()
			}
			e.Number -= skipped
			seen = append(seen, e)
		}
	}
	return seen, nil
}
