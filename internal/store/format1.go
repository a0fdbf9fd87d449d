package store

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed" // for the schema
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

// table1 is a table in format 1, from a backup or a database. Its events were words, apart from the histories.
type table1 struct {
	Format     int             `json:"table_format"`
	Table      tableRecord     `json:"table"`
	Sources    []record.Source `json:"sources"`
	Seats      []seatRecord    `json:"seats"`
	Characters []*character1   `json:"characters"`
	Log        []*event1       `json:"log"`
}

type character1 struct {
	ID      int64             `json:"id"`
	Seat    int64             `json:"seat"`
	Status  model.Status      `json:"status"`
	History []json.RawMessage `json:"history"`
	MadeBy  []int64           `json:"made_by"`
}

type event1 struct {
	eventRecord
	Text    string       `json:"text"`
	Total   *dice.Number `json:"total"`
	Outcome string       `json:"outcome"`
	Success bool         `json:"success"`

	request sql.NullString
}

func readBackup1(ctx context.Context, data []byte) (*Archive, error) {
	var old table1
	if err := record.NewDecoder(data).Decode(&old); err != nil {
		return nil, locate(data, err)
	}
	if slices.Contains(old.Characters, nil) || slices.Contains(old.Log, nil) {
		return nil, errors.New("a character or an event is empty")
	}
	return old.upgrade(ctx, func(*character1) error { return nil })
}

// upgrade calls readHistory for one character at a time, as all the histories may not fit in memory.
func (old *table1) upgrade(ctx context.Context, readHistory func(*character1) error) (a *Archive, err error) {
	a = &Archive{Table: old.Table.value(), Seats: record.Each(old.Seats, seatRecord.value), files: new(character.RuleFiles)}
	a.Table.Door, a.Table.Name = model.Open, visibleOr(a.Table.Name, "Table")
	for _, seat := range a.Seats {
		seat.Name = visibleOr(seat.Name, "GM") // a player's name had to show
	}
	for _, source := range old.Sources {
		a.Table.RulesRef.Files = append(a.Table.RulesRef.Files, a.files.Add(rules.Source(source)))
	}
	if a.Rules, err = a.files.Compile(a.Table.RulesRef); err != nil {
		return nil, err
	}
	aliases, err := old.upgradeLog(a)
	if err != nil {
		return nil, err
	}
	for _, c := range old.Characters {
		membership := model.Membership{ID: c.ID, SeatID: c.Seat, Status: c.Status}
		if c.Seat == model.GMSeat && !a.Table.Solo {
			membership.Hidden, membership.Alias = []model.Span{{First: 1}}, aliases[c.ID]
			markAnswers(a.Table.Asks, c.ID)
		}
		if err := readHistory(c); err != nil {
			return nil, err
		}
		if err := c.upgrade(ctx, a, membership); err != nil {
			return nil, fmt.Errorf("character %d: %w", c.ID, err)
		}
	}
	return a, nil
}

func visibleOr(name, otherwise string) string {
	if name != "" && plaintext.Visible(name) == "" {
		return otherwise
	}
	return name
}

func markAnswers(asks []model.Ask, npc int64) {
	for _, ask := range asks {
		for i := range ask.Answers {
			ask.Answers[i].ByNPC = ask.Answers[i].ByNPC || ask.Answers[i].Character == npc
		}
	}
}

// upgradeLog returns the name that players last saw each character under.
func (old *table1) upgradeLog(a *Archive) (names map[int64]string, err error) {
	names, npc := map[int64]string{}, map[int64]bool{}
	poolsLeft := regexp.MustCompile(`(; [^;]+ now -?[\d./]+ of [\d./]+)+(, held)?$|, held$`)
	for _, e := range old.Log {
		if slices.Contains([]model.EventKind{"create", "import", model.Uploaded, model.Accepted}, e.Kind) {
			npc[e.Character] = e.Secret
		}
		e.Caption = &captionRecord{Text: e.Text, Total: e.Total, Outcome: e.Outcome, Success: e.Success}
		if npc[e.Character] && e.Kind != model.DiceRolled { // its open checks told of its pools
			e.Caption.Private = poolsLeft.FindString(e.Text)
			e.Caption.Text = e.Text[:len(e.Text)-len(e.Caption.Private)]
		}
		if !e.Secret {
			names[e.Character] = e.Subject
		}
		line := &logLine{seq: e.Seq, secret: e.Secret, request: e.request.String}
		if line.Event, err = record.Marshal(&e.eventRecord); err != nil {
			return nil, err
		}
		a.log = append(a.log, line)
	}
	return names, nil
}

func (old *character1) upgrade(ctx context.Context, a *Archive, membership model.Membership) error {
	if len(old.MadeBy) != len(old.History) {
		return errors.New("it is not as it was saved")
	}
	c, err := character.FromFormat1(ctx, a.files, a.Table.RulesRef, old.History)
	if err != nil {
		return err
	}
	old.History = nil
	lines := make([]historyLine, c.Len())
	for i := range lines {
		lines[i].Seat = old.MadeBy[i]
		if lines[i].Entry, err = c.History()[i].MarshalJSON(); err != nil {
			return err
		}
	}
	return a.addCharacter(membership, c, lines)
}

//go:embed schema2.sql
var schema2 string

// migrateFormat1 is the second migration. It is in Go, as only the library can upgrade a history.
func migrateFormat1(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, schema2); err != nil {
		return err
	}
	ids, err := collect(tx.Query, asValue[string], `SELECT id FROM game_tables_1`)
	if err != nil {
		return err
	}
	write := newExecutor(tx)
	defer write.close()
	for _, id := range ids {
		a, err := readTable1(ctx, tx.Query, *id)
		if err != nil {
			return fmt.Errorf("the table %s: %w", *id, err)
		}
		batch := &Batch{TableID: *id}
		batch.PutArchive(a)
		if err := cmp.Or(batch.err, write.execBatch(batch)); err != nil {
			return err
		}
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO secrets SELECT hash, table_id, seat_id, epoch FROM secrets_1;
		DROP TABLE events_1; DROP TABLE entries_1; DROP TABLE characters_1; DROP TABLE secrets_1;
		DROP TABLE seats_1; DROP TABLE game_tables_1; DROP TABLE rulesets_1`)
	return err
}

func readTable1(ctx context.Context, run querier, id string) (*Archive, error) {
	var old table1
	var createdAt, inviteEpoch int64
	t := &old.Table
	_, err := one(collect(run, func(*struct{}) []any {
		return []any{&t.Name, &t.Solo, &createdAt, fromJSON{&old.Sources}, fromJSON{&t.Options}, &t.Method, fromJSON{&t.Penalty}, fromJSON{&t.Asks}, &inviteEpoch}
	}, `SELECT name, solo, created_at, sources, options, method, penalty, asks, invite_epoch
		FROM game_tables_1 JOIN rulesets_1 ON hash = ruleset_hash WHERE id = $1`, id))
	t.CreatedAt = time.Unix(createdAt, 0).UTC()
	type seat1 struct {
		seatRecord
		keyEpoch int64
	}
	seats, seatsErr := collect(run, func(s *seat1) []any {
		return []any{&s.ID, &s.Name, &s.GM, &s.Removed, &s.keyEpoch, fromJSON{&s.Rolled}}
	},
		`SELECT id, name, gm, removed, key_epoch, rolled FROM seats_1 WHERE table_id = $1 ORDER BY id`, id)
	old.Seats = record.Each(seats, func(s *seat1) seatRecord { return s.seatRecord })
	var charactersErr, logErr error
	old.Characters, charactersErr = collect(run, func(c *character1) []any { return []any{&c.ID, &c.Seat, &c.Status} },
		`SELECT id, seat_id, status FROM characters_1 WHERE table_id = $1 ORDER BY id`, id)
	old.Log, logErr = collect(run, func(e *event1) []any { return []any{&e.request, fromJSON{e}} },
		`SELECT request, event FROM events_1 WHERE table_id = $1 ORDER BY seq`, id)
	if err := cmp.Or(err, seatsErr, charactersErr, logErr); err != nil {
		return nil, err
	}
	a, err := old.upgrade(ctx, func(c *character1) error {
		type row struct {
			seat  int64
			entry []byte
		}
		rows, err := collect(run, func(r *row) []any { return []any{&r.seat, &r.entry} },
			`SELECT seat_id, entry FROM entries_1 WHERE table_id = $1 AND character_id = $2 ORDER BY number`, id, c.ID)
		for _, r := range rows {
			c.History, c.MadeBy = append(c.History, r.entry), append(c.MadeBy, r.seat)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	a.Table.InviteEpoch = inviteEpoch
	for i, seat := range seats {
		a.Seats[i].KeyEpoch = seat.keyEpoch
	}
	return a, nil
}
