package table

import (
	"cmp"
	"errors"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/refusal"
)

// newMember gives a character a place at the table as the acting seat's, for the next event to bring it in.
func (t *tx) newMember(c *character.Character, status model.Status) (*Member, error) {
	if len(t.characters) >= model.MaxCharacters {
		return nil, refusal.New(refusal.Conflict, "a table can hold %d characters; the GM can delete retired and non-player ones", model.MaxCharacters)
	}
	// The number of an event is never used twice, even if a character is deleted.
	m := &Member{c, model.Membership{ID: t.LastEvent + 1, SeatID: t.You.ID, Status: status}}
	t.hideIfNPC(m, 1)
	t.changedMember(m)
	return m, nil
}

// addNew adds a character that has just been made, and logs how. Its history so far is nobody's to undo but the GM's.
func (t *tx) addNew(c *character.Character) error {
	m, err := t.newMember(c, model.Active)
	if err = cmp.Or(err, t.dice.addEntries(c.History())); err != nil {
		return err
	}
	return t.put(m, c, t.logAbout(m, model.Event{}), 0)
}

func (t *tx) changedMember(m *Member) {
	t.changes = append(t.changes, model.Change{Part: model.MemberPart, ID: m.ID, Status: m.Status})
}

// hideIfNPC hides a character's entries from a number on, if the GM keeps it.
func (t *tx) hideIfNPC(m *Member, from int) {
	if t.IsNPC(m) {
		m.Hidden = append(slices.Clip(m.Hidden), model.Span{First: int64(from)})
	}
}

// introduce returns a character that players are about to see. One of the GM's keeps the name that they first meet it under.
func (t *tx) introduce(m *Member) (*Member, error) {
	if !t.IsNPC(m) || m.Alias != "" {
		return m, nil
	}
	shown := *m
	shown.Alias = m.Name()
	return &shown, t.put(&shown, shown.Character, nil, 0)
}

// Reveal shows players the present name of one of the GM's characters, which they have met under another.
type Reveal struct{}

func (Reveal) on(t *tx, m *Member) error {
	if err := t.RequireGM("reveal a name"); err != nil {
		return err
	}
	if !m.HasAlias() {
		return refusal.New(refusal.Conflict, "players know %s by no other name", m.Name())
	}
	revealed := *m
	revealed.Alias = m.Name()
	t.changedMember(m)
	t.logAbout(m, model.Event{Kind: model.NameRevealed, Name: m.Alias, Alias: revealed.Alias})
	return t.put(&revealed, m.Character, nil, 0)
}

// Retire takes a character out of play, and keeps it. An upload that is still waiting is turned away instead.
type Retire struct{}

func (Retire) on(t *tx, m *Member) error {
	t.housekeeping = true
	switch m.Status {
	case model.Retired:
		return inPlay(m)
	case model.Pending:
		return t.delete(m, model.Declined)
	}
	retired := *m
	retired.Status = model.Retired
	t.logLeaving(&retired, model.CharacterEnded)
	return t.put(&retired, m.Character, nil, 0)
}

// logLeaving logs that a character is out of play, and takes it out of the asks. Players see one of the GM's go only if they saw it there.
func (t *tx) logLeaving(m *Member, kind model.EventKind) {
	if t.leaveAsks(m.ID) && t.IsNPC(m) {
		t.logAbout(m, model.Event{Kind: model.AskLeft, Alias: m.Alias})
	}
	t.changedMember(m)
	t.logAbout(m, model.Event{Kind: kind})
}

// Delete removes non-player and retired characters for good, with their histories. The log keeps its lines about them.
type Delete struct {
	Characters []int64 `json:"characters" maxItems:"500"`
}

func (a Delete) apply(t *tx) error {
	if err := t.RequireGM("delete characters"); err != nil {
		return err
	}
	if len(a.Characters) == 0 {
		return refusal.InField("characters", errors.New("choose who is to be deleted"))
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(a.Characters))) {
		if err := On(id, DeleteOne{}).apply(t); err != nil {
			return err
		}
	}
	return nil
}

// DeleteOne is Delete for one character.
type DeleteOne struct{}

func (DeleteOne) on(t *tx, m *Member) error {
	if err := t.RequireGM("delete characters"); err != nil {
		return err
	}
	if !t.MayDelete(m) {
		return refusal.New(refusal.Conflict, "%s is a player's character; retire it first", m.Name())
	}
	return t.delete(m, model.CharacterGone)
}

func (t *tx) delete(m *Member, kind model.EventKind) error {
	if err := t.deleteHistory(m); err != nil {
		return err
	}
	t.batch.DeleteCharacter(m.ID)
	t.characters = slices.DeleteFunc(t.characters, func(other *Member) bool { return other.ID == m.ID })
	gone := *m
	gone.Status, t.housekeeping = model.Deleted, true
	t.logLeaving(&gone, kind)
	return nil
}

// entriesAtOnce bounds the memory that going through a long history takes.
const entriesAtOnce = 200

// deleteHistory deletes a character's entries, and leaves words in the log for those that are there.
func (t *tx) deleteHistory(m *Member) error {
	for first := 1; first <= m.Len(); first += entriesAtOnce {
		logged, err := t.service.store.LoggedEntries(t.ID, m.ID, first, first+entriesAtOnce-1)
		if err != nil {
			return err
		}
		for _, was := range logged {
			if was.Alias == "" { // an NPC's open rolls stay as they are, or players could tell
				t.batch.ReplaceEvent(was, narrate.InWords(was.Event, t.Rules))
			}
		}
	}
	size, err := t.service.store.HistorySize(t.ID, m.ID)
	t.batch.DeleteHistory(m.ID, size)
	return err
}

// Accept puts a character in play: an upload, a retired one, or one that goes to another seat.
type Accept struct {
	Seat int64 `json:"seat,omitempty" doc:"The seat that is to play it. The default is the one that has it."`
}

func (a Accept) on(t *tx, m *Member) error {
	seat, err := t.seatForGM(cmp.Or(a.Seat, m.SeatID), "bring a character into play")
	if err != nil {
		return err
	}
	if playing := t.Playing(seat.ID); playing != nil {
		return refusal.New(refusal.Conflict, "%s is playing %s; retire that character first", seat.Name, playing.Name())
	}
	next, c, event := *m, t.editable(m), model.Event{Kind: model.Accepted, Name: seat.Name}
	next.SeatID, next.Status = seat.ID, model.Active
	switch {
	case seat.ID == m.SeatID:
	case t.IsNPC(&next) && m.Status == model.Pending: // other players have never seen it
		next.Alias, event.Alias = m.Name(), m.Name()
		t.hideIfNPC(&next, 1)
	case t.IsNPC(&next): // players see it go
		next.Alias, event.Alias = m.Name(), m.Name()
		t.hideIfNPC(&next, m.Len()+1)
	default:
		if err := t.handOver(&next, c); err != nil {
			return err
		}
	}
	t.changedMember(&next)
	t.logAbout(&next, event)
	return t.put(&next, c, nil, 0)
}

// handOver restates a character for its new player, so that their history of it is whole without what they may not see.
func (t *tx) handOver(m *Member, c *character.Character) error {
	if last := len(m.Hidden) - 1; last >= 0 && m.Hidden[last].Last == 0 {
		m.Hidden = slices.Clone(m.Hidden)
		m.Hidden[last].Last = int64(m.Len())
	}
	m.Alias, m.HandedOver, m.Favourites = "", m.Len()+1, nil
	return c.Restate()
}
