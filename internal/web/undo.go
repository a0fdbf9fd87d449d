package web

import (
	"errors"

	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/internal/table"
)

// undoControl is what the Undo button would take back, or why it cannot be pressed.
type undoControl struct {
	*table.Undoing
	Summary string
	// NeedsConsent is set if more is at stake than a slip of one's own: a roll, someone else's change, or several characters.
	NeedsConsent bool
	Refusal      string
}

// Undo returns the sheet's Undo control.
func (p sheetPage) Undo() (undoControl, error) { return undoOf(p.Seat, p.Member) }

func readUndo(f *fields) table.CharacterAction {
	if m, err := f.seat.Controlled(f.pathNumber("character")); err == nil { // the action refuses what these do
		if control, err := undoOf(f.seat, m); err == nil && control.NeedsConsent {
			f.warn("%s.", control.Summary)
			f.warn("An undo cannot itself be undone.")
		}
	}
	return table.Undo{Entry: int(f.id("entry"))}
}

func undoOf(seat *table.Session, m *table.Member) (control undoControl, err error) {
	if _, none := m.NextUndo(); none != nil {
		return control, nil //nolint:nilerr // there is nothing to say
	}
	control.Undoing, err = seat.NextUndo(m)
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return undoControl{Refusal: refused.Message}, nil
	} else if err != nil {
		return control, err
	}
	var others []string
	for _, step := range control.Steps[1:] {
		others = append(others, step.Subject)
	}
	control.Summary = "Takes back: " + control.Steps[0].Text
	if others != nil {
		control.Summary += ", and the same act for " + suggest.List(others, "and")
	}
	byAnother := control.By != "" && control.By != seat.You.Name
	if byAnother {
		control.Summary += " (by " + control.By + ")"
	}
	control.NeedsConsent = byAnother || control.Rolled || others != nil
	return control, nil
}
