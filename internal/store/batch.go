package store

import (
	"cmp"
	"database/sql"
	"encoding/json"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

// What a backup and a character file put around an event, an entry or a rule file, at most.
const (
	backupLineOverhead = 48
	fileLineOverhead   = 8
	fileOverhead       = 128
)

// Batch is writes to one table that stand or fall together.
type Batch struct {
	TableID string
	// Size is at least that of the table's backup, but for its rule files and its settings. Writes add to it.
	Size int

	statements []statement
	err        error
}

type statement struct {
	sql  string
	args []any
}

func (b *Batch) add(query string, args ...any) {
	b.statements = append(b.statements, statement{query, args})
}

// keepError returns data, and leaves any error for [Store.Write] to report.
func (b *Batch) keepError(data []byte, err error) []byte {
	b.err = cmp.Or(b.err, err)
	return data
}

func (b *Batch) json(value any) []byte { return b.keepError(record.Marshal(value)) }

// nullText binds JSON as text, and none as NULL.
func nullText(data []byte) sql.NullString {
	return sql.NullString{String: string(data), Valid: data != nil}
}

// RuleFileSize returns what a ruleset file adds to a backup or a character file.
func RuleFileSize(source rules.Source) int {
	data, _ := record.Marshal(record.Source(source)) // it holds only text
	return record.Weight(data) + fileOverhead
}

// PutRuleFile stores a ruleset file, once for all the tables that use it. The table must be there.
func (b *Batch) PutRuleFile(hash string, source rules.Source, size int) {
	b.add(`INSERT INTO rule_files (hash, source) VALUES ($1, $2) ON CONFLICT DO NOTHING`, hash, nullText(b.json(record.Source(source))))
	b.add(`INSERT INTO table_rule_files (table_id, hash, size) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, b.TableID, hash, size)
}

// DropRuleFile takes a ruleset file from the table, and from the database if no other table has it.
func (b *Batch) DropRuleFile(hash string) {
	b.add(`DELETE FROM table_rule_files WHERE table_id = $1 AND hash = $2`, b.TableID, hash)
	b.add(`DELETE FROM rule_files WHERE hash = $1 AND NOT EXISTS (SELECT 1 FROM table_rule_files WHERE hash = $1)`, hash)
}

// PutTable adds or replaces the table.
func (b *Batch) PutTable(t *model.Table) {
	newcomers := record.Each(t.Newcomers, func(n model.Newcomer) newcomerRecord { return newcomerRecord(n) })
	b.add(`INSERT INTO game_tables (id, invite_epoch, newcomers, settings) VALUES ($1, $2, $3, $4)
		ON CONFLICT (id) DO UPDATE SET invite_epoch = $2, newcomers = $3, settings = $4`,
		b.TableID, t.InviteEpoch, nullText(b.json(newcomers)), nullText(b.json(recordOfTable(t))))
}

// PutSeat adds a seat, or replaces what it was.
func (b *Batch) PutSeat(s, was *model.Seat) {
	data := b.json(recordOfSeat(s))
	b.Size += record.Weight(data) + backupLineOverhead
	if was != nil {
		b.Size -= record.Weight(b.json(recordOfSeat(was))) + backupLineOverhead
	}
	b.add(`INSERT INTO seats (table_id, id, key_epoch, seat) VALUES ($1, $2, $3, $4)
		ON CONFLICT (table_id, id) DO UPDATE SET key_epoch = $3, seat = $4`, b.TableID, s.ID, s.KeyEpoch, nullText(data))
}

// PutSecret lets a secret open a seat, in place of any other that it opened at this table.
func (b *Batch) PutSecret(hash string, seatID, epoch int64) {
	b.add(`INSERT INTO secrets (hash, table_id, seat_id, epoch) VALUES ($1, $2, $3, $4)
		ON CONFLICT (hash, table_id) DO UPDATE SET seat_id = $3, epoch = $4`, hash, b.TableID, seatID, epoch)
}

// DeleteSecrets forgets every secret of a seat.
func (b *Batch) DeleteSecrets(seatID int64) {
	b.add(`DELETE FROM secrets WHERE table_id = $1 AND seat_id = $2`, b.TableID, seatID)
}

// PutCharacter adds or replaces a character, as it stands after so many entries.
func (b *Batch) PutCharacter(m *model.Membership, state *character.State, entries int) {
	b.add(`INSERT INTO characters (table_id, id, membership, state, entries, file_size) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (table_id, id) DO UPDATE SET membership = $3, state = $4, entries = $5, file_size = $6`,
		b.TableID, m.ID, nullText(b.json(recordOfMembership(m))), nullText(b.keepError(state.MarshalJSON())), entries, m.FileSize)
}

// Encoded is an entry as it is stored.
type Encoded json.RawMessage

// Encode returns an entry as it is stored, to be given to AddEntry, AddEvent or both.
func (b *Batch) Encode(e *character.Entry) Encoded { return b.keepError(e.MarshalJSON()) }

// FileSize returns what the entry adds to its character's file.
func (e Encoded) FileSize() int { return record.Weight(e) + fileLineOverhead }

// AddEntry adds to a character's history. If an event logs the entry, its text is stored with that.
func (b *Batch) AddEntry(characterID int64, number int, seatID, event int64, entry Encoded) {
	if event != 0 {
		entry = nil
	}
	b.Size += record.Weight(entry) + backupLineOverhead
	b.add(`INSERT INTO entries (table_id, character_id, number, seat_id, seq, entry) VALUES ($1, $2, $3, $4, $5, $6)`,
		b.TableID, characterID, number, seatID, event, nullText(entry))
}

// AddEvent adds to the log, with the event's entry if it has one. request, if not empty, finds the event again.
// The last event of a batch comes after its other writes, as it records Size.
func (b *Batch) AddEvent(e *model.Event, entry Encoded, request string) {
	b.addEvent(e.Seq, e.Secret, request, b.json(recordOfEvent(e)), entry)
}

func (b *Batch) addEvent(seq int64, secret bool, request string, event, entry []byte) {
	b.Size += record.Weight(event) + record.Weight(entry) + backupLineOverhead
	b.add(`INSERT INTO events (table_id, seq, secret, request, size, event, entry) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		b.TableID, seq, secret, sql.NullString{String: request, Valid: request != ""}, b.Size, nullText(event), nullText(entry))
}

// DeleteHistory removes a character's entries, whose size is what [Store.HistorySize] gave. Those in the log go with [Batch.ReplaceEvent].
func (b *Batch) DeleteHistory(characterID int64, size int) {
	b.Size -= size
	b.add(`DELETE FROM entries WHERE table_id = $1 AND character_id = $2`, b.TableID, characterID)
}

// ReplaceEvent puts an event with no entry in place of one that has.
func (b *Batch) ReplaceEvent(was LoggedEntry, e *model.Event) {
	data := b.json(recordOfEvent(e))
	b.Size += record.Weight(data) - was.size
	b.add(`UPDATE events SET event = $3, entry = NULL WHERE table_id = $1 AND seq = $2`, b.TableID, e.Seq, nullText(data))
}

// DeleteCharacter removes a character whose history has been deleted.
func (b *Batch) DeleteCharacter(id int64) {
	b.add(`DELETE FROM characters WHERE table_id = $1 AND id = $2`, b.TableID, id)
}

// DeletePast removes the log and every history.
func (b *Batch) DeletePast(seats []*model.Seat) {
	b.deleteAll("events", "entries")
	b.Size = 0
	for _, seat := range seats {
		b.PutSeat(seat, nil)
	}
}

// DeleteTable removes the table and all that is in it. Its rule files have been dropped.
func (b *Batch) DeleteTable() {
	b.deleteAll("events", "entries", "characters", "secrets", "seats")
	b.add(`DELETE FROM game_tables WHERE id = $1`, b.TableID)
}

func (b *Batch) deleteAll(parts ...string) {
	for _, part := range parts {
		b.add(`DELETE FROM `+part+` WHERE table_id = $1`, b.TableID)
	}
}
