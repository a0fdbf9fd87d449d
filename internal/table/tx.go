package table

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/store"
	"github.com/statline/statline/rules"
)

// tx is an action in progress, on a copy of the table.
type tx struct {
	View
	ctx     context.Context
	service *Service
	before  *Table
	batch   store.Batch

	events  []*model.Event
	encoded map[*model.Event]store.Encoded // each one's entry
	// changes is what has been done to the table since the last event. The next one carries it.
	changes []model.Change
	dice    diceCount

	unsaved      bool // the table's own row
	secretsMoved bool // a secret may now open another seat
	deleted      bool
	undoneApart  bool // what it does to each character is undone by itself
	amended      bool // it has changed the last hit
	housekeeping bool // it is allowed at a table that is full
}

func (s *Service) begin(ctx context.Context, before *Table, you *model.Seat) *tx {
	after := *before
	after.Seats, after.characters, after.Asks = slices.Clone(before.Seats), slices.Clone(before.characters), slices.Clone(before.Asks)
	return &tx{View: View{&after, you}, ctx: ctx, service: s, before: before, batch: store.Batch{TableID: before.ID, Size: before.logSize}}
}

// commit stores the action and tells the room, which is locked. A new table has no room yet.
func (t *tx) commit(r *room, request string) error {
	if t.unsaved {
		t.batch.PutTable(&t.Table.Table)
	}
	act := t.undoSpan()
	for _, e := range t.events {
		if e.Number > 0 {
			e.Act = act
		}
		t.batch.AddEvent(e, t.encoded[e], request)
	}
	t.logSize = t.batch.Size
	if err := t.validateSize(); err != nil {
		return err
	}
	if err := t.service.store.Write(&t.batch); err != nil || r == nil {
		return err
	}
	if t.secretsMoved {
		r.secrets.Store(new(sync.Map))
	}
	if t.deleted {
		t.service.closeRoom(t.ID, r)
	} else {
		r.current.Store(t.Table)
	}
	r.publish(t.events)
	return nil
}

// undoSpan returns the events that an undo takes back together, if there are several.
func (t *tx) undoSpan() (span model.Span) {
	for _, e := range t.events {
		if e.Number > 0 && e.Entry.Undoable() {
			span.Last = e.Seq
			if span.First == 0 {
				span.First = e.Seq
			}
		}
	}
	if span.First == span.Last || t.undoneApart {
		return model.Span{}
	}
	return span
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }

func (t *tx) log(e model.Event) *model.Event {
	t.LastEvent++
	e.Seq, e.At, e.Seat, e.By = t.LastEvent, now(), t.You.ID, t.You.Name
	e.Changes, t.changes = t.changes, nil
	t.events = append(t.events, &e)
	return &e
}

// logAbout logs an event about a character. What happens to the GM's own is secret, unless it has an alias to be shown under.
func (t *tx) logAbout(m *Member, e model.Event) *model.Event {
	e.Character, e.Subject, e.Owner = m.ID, m.Name(), m.SeatID
	e.Secret = e.Secret || (t.IsNPC(m) && e.Alias == "")
	return t.log(e)
}

// changed notes a change to a part of the table that is stored in its own row.
func (t *tx) changed(part model.Part, id int64) {
	if change := (model.Change{Part: part, ID: id}); !slices.Contains(t.changes, change) {
		t.changes = append(t.changes, change)
	}
	t.unsaved = true
}

func (t *tx) addSeat(seat *model.Seat) {
	t.Seats, t.changes = append(t.Seats, seat), append(t.changes, model.Change{Part: model.SeatPart, ID: seat.ID})
	t.batch.PutSeat(seat, nil)
}

func (t *tx) changeSeat(seat *model.Seat, change func(*model.Seat)) *model.Seat {
	changed := *seat
	change(&changed)
	t.Seats[seat.ID-1], t.changes = &changed, append(t.changes, model.Change{Part: model.SeatPart, ID: seat.ID})
	t.batch.PutSeat(&changed, seat)
	return &changed
}

// keepRuleFile stores a ruleset file unless the table has it, and returns its size.
func (t *tx) keepRuleFile(hash string, source rules.Source) int {
	if _, has := t.ruleFiles[hash]; !has {
		files := map[string]int{hash: store.RuleFileSize(source)}
		maps.Copy(files, t.ruleFiles)
		t.ruleFiles = files
		t.batch.PutRuleFile(hash, source, files[hash])
	}
	return t.ruleFiles[hash]
}

// dropRuleFiles drops the table's ruleset files, but for those in keep.
func (t *tx) dropRuleFiles(keep []string) {
	t.ruleFiles = maps.Clone(t.ruleFiles)
	for hash := range t.ruleFiles {
		if !slices.Contains(keep, hash) {
			delete(t.ruleFiles, hash)
			t.batch.DropRuleFile(hash)
		}
	}
}

// seatForGM returns a seat for something that only the GM does.
func (t *tx) seatForGM(id int64, doing string) (*model.Seat, error) {
	if err := t.RequireGM(doing); err != nil {
		return nil, err
	}
	if seat := t.Seat(id); seat != nil && !seat.Removed {
		return seat, nil
	}
	return nil, refusal.New(refusal.NotFound, "there is no such player at this table")
}

// withDice calls roll with the faces given, all of which it must use, or else with the server's dice. What roll refuses is the request's fault.
func (t *tx) withDice(faces []int64, roll func(*dice.Roller) error) error {
	roller := dice.FromFaces(faces...)
	if len(faces) == 0 {
		roller = t.service.newRoller()
	}
	if err := roll(roller); err != nil {
		return refusal.Mistake(err)
	}
	return refusal.InField("faces", roller.Finish())
}

// put stores a character as c, with the entries that c has gained since it was m. If there is an
// event, it logs the first of them. madeBy is the seat that may undo them, beside the GM.
func (t *tx) put(m *Member, c *character.Character, event *model.Event, madeBy int64) error {
	next := &Member{c.WithoutHistory(), m.Membership}
	largest := 0
	for i := range c.History() {
		entry, number, seq := &c.History()[i], c.Len()-len(c.History())+i+1, int64(0)
		encoded := t.batch.Encode(entry)
		if event != nil && i == 0 {
			seq, event.Number = event.Seq, number
			t.attach(event, entry, encoded)
		}
		t.dropStaleTimers(m.ID, entry)
		t.batch.AddEntry(m.ID, number, madeBy, seq, encoded)
		next.FileSize, largest = next.FileSize+encoded.FileSize(), max(largest, encoded.FileSize())
	}
	for hash, source := range c.RuleFiles() {
		if size := t.keepRuleFile(hash, source); m.FileSize == 0 || !slices.Contains(t.before.RulesRef.Files, hash) {
			next.FileSize += size
		}
	}
	if err := t.validateFileSize(next, m.FileSize, largest); err != nil {
		return err
	}
	t.batch.PutCharacter(&next.Membership, next.State(), next.Len())
	if i := slices.IndexFunc(t.characters, func(other *Member) bool { return other.ID == m.ID }); i >= 0 {
		t.characters[i] = next
	} else {
		t.characters = append(t.characters, next)
	}
	return nil
}

func (t *tx) attach(event *model.Event, entry *character.Entry, encoded store.Encoded) {
	if t.encoded == nil {
		t.encoded = map[*model.Event]store.Encoded{}
	}
	event.Entry, t.encoded[event] = entry, encoded
}
