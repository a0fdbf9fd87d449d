package store

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/memo"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

func readTables(run querier, where string, args ...any) ([]*model.Table, error) {
	type row struct {
		id        string
		epoch     int64
		newcomers []newcomerRecord
		settings  tableRecord
	}
	rows, err := collect(run, func(r *row) []any { return []any{&r.id, &r.epoch, fromJSON{&r.newcomers}, fromJSON{&r.settings}} },
		`SELECT id, invite_epoch, newcomers, settings FROM game_tables `+where, args...)
	return record.Each(rows, func(r *row) *model.Table {
		t := r.settings.value()
		t.ID, t.InviteEpoch, t.Newcomers = r.id, r.epoch, record.Each(r.newcomers, func(n newcomerRecord) model.Newcomer { return model.Newcomer(n) })
		return &t
	}), err
}

// Tables returns every table, oldest first.
func (s *Store) Tables() ([]*model.Table, error) {
	tables, err := readTables(s.query, "")
	slices.SortFunc(tables, func(a, b *model.Table) int { return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID)) })
	return tables, s.wrapError(err)
}

// CountTables returns how many tables there are.
func (s *Store) CountTables() (int, error) { return s.count(`SELECT count(*) FROM game_tables`) }

// Contents is a table as it stood at one moment, without its histories and its log.
type Contents struct {
	Table      *model.Table
	Seats      []*model.Seat
	Characters []*Character
	RuleFiles  map[string]int // the size of each that the table has used, by hash
	LastEvent  int64
	Size       int // as in a [Batch]
}

// Character is a character as it is now. Its history is kept apart, so that opening it costs the same at any age.
type Character struct {
	model.Membership
	State   *character.State
	Entries int
}

// Load returns a table's contents.
func (s *Store) Load(ctx context.Context, id string) (*Contents, error) {
	c := &Contents{RuleFiles: map[string]int{}}
	return c, s.inSnapshot(ctx, func(run querier) (err error) {
		if c.Table, err = one(readTables(run, `WHERE id = $1`, id)); err != nil {
			return err
		}
		return errors.Join(c.readSeats(run), c.readCharacters(run), c.readSizes(run))
	})
}

func (c *Contents) readSeats(run querier) error {
	type row struct {
		epoch int64
		seat  seatRecord
	}
	rows, err := collect(run, func(r *row) []any { return []any{&r.epoch, fromJSON{&r.seat}} },
		`SELECT key_epoch, seat FROM seats WHERE table_id = $1 ORDER BY id`, c.Table.ID)
	for _, r := range rows {
		seat := r.seat.value()
		seat.KeyEpoch, c.Seats = r.epoch, append(c.Seats, seat)
	}
	return err
}

func (c *Contents) readCharacters(run querier) error {
	type row struct {
		membership        membershipRecord
		state             character.State
		entries, fileSize int
	}
	rows, err := collect(run, func(r *row) []any { return []any{fromJSON{&r.membership}, fromJSON{&r.state}, &r.entries, &r.fileSize} },
		`SELECT membership, state, entries, file_size FROM characters WHERE table_id = $1 ORDER BY id`, c.Table.ID)
	for _, r := range rows {
		stored := &Character{r.membership.value(), &r.state, r.entries}
		stored.FileSize, c.Characters = r.fileSize, append(c.Characters, stored)
	}
	return err
}

func (c *Contents) readSizes(run querier) error {
	type row struct {
		hash string
		size int
	}
	files, err := collect(run, func(r *row) []any { return []any{&r.hash, &r.size} }, `SELECT hash, size FROM table_rule_files WHERE table_id = $1`, c.Table.ID)
	for _, file := range files {
		c.RuleFiles[file.hash] = file.size
	}
	_, lastErr := collect(run, func(*struct{}) []any { return []any{&c.LastEvent, &c.Size} },
		`SELECT seq, size FROM events WHERE table_id = $1 ORDER BY seq DESC LIMIT 1`, c.Table.ID)
	return cmp.Or(err, lastErr)
}

// RuleFile returns a ruleset file.
func (s *Store) RuleFile(hash string) (rules.Source, error) {
	source, err := one(collect(s.query, asJSON[record.Source], `SELECT source FROM rule_files WHERE hash = $1`, hash))
	if err != nil {
		return rules.Source{}, s.wrapError(err)
	}
	return rules.Source(*source), nil
}

// Secrets returns what a secret's hash opens, at any table.
func (s *Store) Secrets(hash string) ([]*model.Secret, error) {
	return s.secrets(`WHERE hash = $1`, hash)
}

// Secret returns what a secret's hash opens at one table.
func (s *Store) Secret(hash, tableID string) (*model.Secret, error) {
	return one(s.secrets(`WHERE hash = $1 AND table_id = $2`, hash, tableID))
}

func (s *Store) secrets(where string, args ...any) ([]*model.Secret, error) {
	secrets, err := collect(s.query, func(s *model.Secret) []any { return []any{&s.TableID, &s.SeatID, &s.Epoch} },
		`SELECT table_id, seat_id, epoch FROM secrets `+where, args...)
	return secrets, s.wrapError(err)
}

// CountSecrets returns how many secrets open a seat.
func (s *Store) CountSecrets(tableID string, seatID int64) (int, error) {
	return s.count(`SELECT count(*) FROM secrets WHERE table_id = $1 AND seat_id = $2`, tableID, seatID)
}

// Entries returns a character's entries numbered from first to last.
func (s *Store) Entries(tableID string, characterID int64, first, last int) ([]*model.Entry, error) {
	defer s.queueLongRead(last - first + 1)()
	entries, err := collect(s.query, func(e *model.Entry) []any {
		e.Entry = new(character.Entry)
		return []any{&e.Number, &e.SeatID, &e.Event, fromJSON{e.Entry}}
	}, `SELECT number, seat_id, entries.seq, coalesce(entries.entry, events.entry)
		FROM entries LEFT JOIN events ON events.table_id = entries.table_id AND events.seq = entries.seq
		WHERE entries.table_id = $1 AND character_id = $2 AND number BETWEEN $3 AND $4 ORDER BY number`, tableID, characterID, first, last)
	return entries, s.wrapError(err)
}

// Entry returns one of a character's entries.
func (s *Store) Entry(tableID string, characterID int64, number int) (*model.Entry, error) {
	return one(s.Entries(tableID, characterID, number, number))
}

// HistorySize returns at most what deleting a character's history takes off the table's size.
func (s *Store) HistorySize(tableID string, characterID int64) (int, error) {
	return s.count(`SELECT coalesce(sum(coalesce(octet_length(entry), 0) + $3), 0) FROM entries WHERE table_id = $1 AND character_id = $2`,
		tableID, characterID, backupLineOverhead)
}

// EventsAfter returns the first events that follow seq, oldest first.
func (s *Store) EventsAfter(tableID string, seq int64, withSecrets bool, limit int) ([]*model.Event, error) {
	return s.events(`AND seq > $2 AND (NOT secret OR $3) ORDER BY seq LIMIT $4`, tableID, seq, withSecrets, limit)
}

// EventsBefore returns the last events that come before seq, oldest first.
func (s *Store) EventsBefore(tableID string, seq int64, withSecrets bool, limit int) ([]*model.Event, error) {
	events, err := s.events(`AND seq < $2 AND (NOT secret OR $3) ORDER BY seq DESC LIMIT $4`, tableID, seq, withSecrets, limit)
	slices.Reverse(events)
	return events, err
}

// Event returns one event, secret or not.
func (s *Store) Event(tableID string, seq int64) (*model.Event, error) {
	return one(s.events(`AND seq = $2`, tableID, seq))
}

// EventsOfContest returns the events of an opposed check's two sides, oldest first.
func (s *Store) EventsOfContest(tableID string, contest int64) ([]*model.Event, error) {
	return s.events(`AND seq >= $2 AND event ->> 'contest' = $2 ORDER BY seq`, tableID, contest)
}

// LoggedEntry is an event that holds an entry, with what it adds to the table's size.
type LoggedEntry struct {
	*model.Event
	size int
}

// LoggedEntries returns the events that hold a character's entries numbered from first to last.
func (s *Store) LoggedEntries(tableID string, characterID int64, first, last int) ([]LoggedEntry, error) {
	type row struct{ event, entry string }
	rows, err := collect(s.query, func(r *row) []any { return []any{&r.event, &r.entry} },
		`SELECT event, events.entry FROM entries JOIN events ON events.table_id = entries.table_id AND events.seq = entries.seq
		WHERE entries.table_id = $1 AND character_id = $2 AND number BETWEEN $3 AND $4`, tableID, characterID, first, last)
	logged := record.Each(rows, func(r *row) LoggedEntry {
		var event eventRecord
		entry := new(character.Entry)
		err = cmp.Or(err, fromJSON{&event}.Scan(r.event), fromJSON{entry}.Scan(r.entry))
		e := event.value()
		e.Entry = entry
		return LoggedEntry{e, record.Weight([]byte(r.event)) + record.Weight([]byte(r.entry))}
	})
	return logged, s.wrapError(err)
}

// EventsOf returns the events that a request made, if it has been carried out.
func (s *Store) EventsOf(tableID, request string) ([]*model.Event, error) {
	// Sorting here keeps the database from preferring the index on seq.
	events, err := s.events(`AND request = $2`, tableID, request)
	slices.SortFunc(events, func(a, b *model.Event) int { return cmp.Compare(a.Seq, b.Seq) })
	return events, err
}

func (s *Store) events(rest string, args ...any) ([]*model.Event, error) {
	type row struct{ event, entry string }
	rows, err := collect(s.query, func(r *row) []any { return []any{&r.event, &r.entry} },
		`SELECT event, coalesce(entry, '') FROM events WHERE table_id = $1 `+rest, args...)
	events := record.Each(rows, func(r *row) *model.Event {
		event, damaged := decodeEvent(r.event)
		e := event.value()
		err = cmp.Or(err, damaged)
		if r.entry != "" {
			entry, damaged := decodeEntry(r.entry)
			e.Entry, err = &entry, cmp.Or(err, damaged)
		}
		return e
	})
	return events, s.wrapError(err)
}

// Every screen at a table reads the same few events again and again.
var decodeEvent, decodeEntry = memo.Of(decoded[eventRecord]), memo.Of(decoded[character.Entry])

func decoded[T any](text string) (value T, err error) {
	err = fromJSON{&value}.Scan(text)
	return value, err
}
