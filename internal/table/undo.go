package table

import (
	"errors"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/store"
	"github.com/statline/statline/internal/suggest"
)

// Undo takes back the last act on a character, with all that the same act did to others.
type Undo struct {
	Entry int `json:"entry,omitempty" doc:"The entry that the preview named. If the last change is now another, nothing is undone."`
}

// Undoing is what an undo would take back.
type Undoing struct {
	Entry  int // in the history of the character that was asked about
	By     string
	Rolled bool // it came from a check, whose result then no longer stands
	Steps  []UndoStep
	// Kept has the others that the act changed, and that stay as they are. The first step's text names them too.
	Kept []Target
}

// UndoStep is one character's part in an undo.
type UndoStep struct {
	Character     int64
	Subject, Text string

	entry *model.Entry
}

// NextUndo says what [Undo] would take back, or why it would be refused.
func (s *Session) NextUndo(m *Member) (*Undoing, error) {
	undoing, err := s.planUndo(s.service.store, m)
	if errors.Is(err, store.ErrNotFound) {
		return nil, errOvertaken
	}
	return undoing, err
}

func (v View) planUndo(db *store.Store, m *Member) (*Undoing, error) {
	if err := inPlay(m); err != nil {
		return nil, err
	}
	own, err := v.lastStep(db, m)
	if err != nil {
		return nil, err
	}
	switch last := own.entry; {
	case last.SeatID != v.You.ID && !v.You.GM:
		return nil, refusal.New(refusal.Forbidden, "the last change (%s) was not yours, so only the GM can undo it", own.Text)
	case last.Check != nil && !v.You.GM: // or a player could keep a result and not its price
		source := "a roll"
		if last.Check.NoRoll {
			source = "an action"
		}
		return nil, refusal.New(refusal.Forbidden, "the last change came from %s (%s), so only the GM can undo it", source, own.Text)
	case last.Kind() == character.Moved:
		return nil, refusal.New(refusal.Conflict, "the last change was a move to these rules, which belong to the table; change them back in its settings")
	}
	undoing := &Undoing{Entry: own.entry.Number - m.Len() + v.HistoryLen(m), By: own.entry.By, Rolled: own.entry.Check != nil, Steps: []UndoStep{own}}
	if own.entry.Event != 0 && (v.You.GM || own.entry.Cause != "") { // a player acts on another only by a gift
		return undoing, v.addSameAct(db, undoing)
	}
	return undoing, nil
}

func (v View) lastStep(db *store.Store, m *Member) (UndoStep, error) {
	number, err := m.NextUndo()
	if err != nil {
		return UndoStep{}, refusal.Mistake(err)
	}
	entry, err := db.Entry(v.ID, m.ID, number)
	if err != nil {
		return UndoStep{}, err
	}
	return UndoStep{m.ID, m.Name(), entry.Describe(v.Rules), entry}, nil
}

// addSameAct adds what the act behind an undo's first step did to other characters that are still at the table.
func (v View) addSameAct(db *store.Store, u *Undoing) error {
	own := u.Steps[0]
	event, err := db.Event(v.ID, own.entry.Event)
	if err != nil || event.Act.First == 0 {
		return err
	}
	events, err := db.EventsAfter(v.ID, event.Act.First-1, true, int(event.Act.Last-event.Act.First+1))
	if err != nil {
		return err
	}
	events = slices.DeleteFunc(events, func(e *model.Event) bool { return e.Act != event.Act || (e.Entry != nil && !e.Entry.Undoable()) })
	var keepers []string
	for i, e := range events {
		m, gone := v.Character(e.Character)
		if gone != nil || m.ID == own.Character || slices.ContainsFunc(events[i+1:], func(later *model.Event) bool { return later.Character == m.ID }) {
			continue
		}
		step, err := v.lastStep(db, m)
		switch stood, _ := m.NextUndo(); {
		case e.Entry == nil || m.HandedOver > e.Number || stood < e.Number || (err == nil && step.entry.Event < e.Seq):
			u.Kept, keepers = append(u.Kept, Target{m.ID, m.Name()}), append(keepers, m.Name())
		case err != nil:
			return err
		case step.entry.Event != e.Seq:
			return refusal.New(refusal.Conflict, "the last change (%s) was made together with one to %s, who has changed since (%s); undo that first", own.Text, m.Name(), step.Text)
		default:
			u.Steps = append(u.Steps, step)
		}
	}
	if !v.You.GM && len(u.Steps) < len(events) { // or a gift would be in two hands
		return refusal.New(refusal.Forbidden, "the last change (%s) can no longer be taken back from both, so only the GM can undo it", own.Text)
	}
	for _, last := range slices.Clone(u.Steps) { // the act may have changed one character several times
		for _, e := range slices.Backward(events) {
			if e.Character == last.Character && e.Seq < last.entry.Event && e.Entry != nil {
				entry := &model.Entry{Number: e.Number, Event: e.Seq, Entry: e.Entry}
				u.Steps = append(u.Steps, UndoStep{last.Character, last.Subject, e.Entry.Describe(v.Rules), entry})
			}
		}
	}
	if keepers != nil {
		u.Steps[0].Text += " (" + suggest.List(keepers, "and") + " will keep what the same act did, as undo stops at a hand-over or a cleared history)"
	}
	return nil
}

func (a Undo) on(t *tx, m *Member) error {
	undoing, err := t.planUndo(t.service.store, m)
	if err != nil {
		return err
	}
	if a.Entry != 0 && a.Entry != undoing.Entry {
		return refusal.New(refusal.Conflict, "nothing was undone, because the last change is now another: %s", undoing.Steps[0].Text)
	}
	var contest int64
	for _, step := range undoing.Steps {
		if contest, err = t.undo(step); err != nil {
			return err
		}
	}
	return t.judgeAgain(contest)
}

// undo takes one step back, and returns the opposed check that it was a side of, or 0.
func (t *tx) undo(step UndoStep) (contest int64, err error) {
	m := t.member(step.Character)
	c := t.editable(m)
	if err := c.UndoEntry(step.entry.Entry); err != nil {
		return 0, refusal.Mistake(err)
	}
	if step.entry.Check != nil && step.entry.Event != 0 {
		rolled, err := t.service.store.Event(t.ID, step.entry.Event)
		if err != nil {
			return 0, err
		}
		contest = rolled.Contest
	}
	if ask := t.withdrawAnswer(m.ID, step.entry.Number); ask != "" && t.IsNPC(m) { // players see the answer go, and nothing else
		t.logAbout(m, model.Event{Kind: model.AnswerUndone, Name: ask, Alias: m.Alias})
	}
	return contest, t.save(m, c, model.Event{Contest: contest})
}
