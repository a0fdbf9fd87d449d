package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

// Archive is a whole table that has been read from a backup. Its histories and log stay as text, which takes far less memory.
type Archive struct {
	Table model.Table
	Seats []*model.Seat
	Rules *rules.Ruleset

	files      *character.RuleFiles
	fileSizes  map[string]int
	characters []*archivedCharacter
	log        []*logLine
}

type archivedCharacter struct {
	Character
	history []historyLine
}

type backupFile struct {
	Format     int                `json:"table_format"`
	Table      tableRecord        `json:"table"`
	RuleFiles  []record.Source    `json:"rule_files"`
	Seats      []seatRecord       `json:"seats"`
	Characters []membershipRecord `json:"characters"`
	Entries    []historyLine      `json:"entries"`
	Log        []*logLine         `json:"log"`
}

// historyLine has an entry, or the number of the event that has it.
type historyLine struct {
	Of    int64           `json:"of"`
	Seat  int64           `json:"seat"`
	Event int64           `json:"event"`
	Entry json.RawMessage `json:"entry"`
}

type logLine struct {
	Event json.RawMessage `json:"event"`
	Entry json.RawMessage `json:"entry"`

	seq     int64
	secret  bool
	request string
}

// ReadBackup reads and validates what [Store.WriteBackup] wrote, in any format so far.
func ReadBackup(ctx context.Context, data []byte) (a *Archive, err error) {
	var header struct {
		Format          int `json:"table_format"`
		CharacterFormat int `json:"format"`
	}
	err = json.Unmarshal(data, &header)
	switch {
	case header.Format > BackupFormat:
		return nil, fmt.Errorf("this backup is from a newer Statline: it is in format %d, and this one reads format %d", header.Format, BackupFormat)
	case err != nil && !json.Valid(data):
		return nil, fmt.Errorf("the backup is damaged, or is not one: %w", locate(data, err))
	case header.Format < 1 && header.CharacterFormat > 0:
		return nil, errors.New("this is not the backup of a table, but a character file; upload it as a character")
	case header.Format < 1:
		return nil, errors.New(`this is not the backup of a table: its "table_format" is missing, or is not a plain whole number`)
	case header.Format == 1:
		a, err = readBackup1(ctx, data)
	case err == nil:
		a, err = readBackup(ctx, data)
	}
	if err == nil {
		err = a.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the backup is damaged: %w", err)
	}
	return a, nil
}

// locate adds the place of a fault in the JSON of a whole file.
func locate(data []byte, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	before := data[:min(int(syntax.Offset), len(data))]
	return fmt.Errorf("line %d, column %d: %w", bytes.Count(before, []byte("\n"))+1, max(len(before)-bytes.LastIndexByte(before, '\n')-1, 1), err)
}

func readBackup(ctx context.Context, data []byte) (a *Archive, err error) {
	var f backupFile
	if err := record.NewDecoder(data).Decode(&f); err != nil {
		return nil, locate(data, err)
	}
	a = &Archive{Table: f.Table.value(), Seats: record.Each(f.Seats, seatRecord.value), files: new(character.RuleFiles), log: f.Log}
	for _, source := range f.RuleFiles {
		a.files.Add(rules.Source(source))
	}
	if a.Rules, err = a.files.Compile(a.Table.RulesRef); err != nil {
		return nil, err
	}
	for i, line := range a.log {
		if err := line.read(); err != nil {
			return nil, fmt.Errorf("event %d: %w", i+1, err)
		}
	}
	for _, membership := range f.Characters {
		end := slices.IndexFunc(f.Entries, func(line historyLine) bool { return line.Of != membership.ID })
		if end < 0 {
			end = len(f.Entries)
		}
		if err := a.replay(ctx, membership.value(), f.Entries[:end]); err != nil {
			return nil, fmt.Errorf("character %d: %w", membership.ID, err)
		}
		f.Entries = f.Entries[end:]
	}
	if len(f.Entries) > 0 {
		return nil, fmt.Errorf("it has entries of a character %d that is not there", f.Entries[0].Of)
	}
	return a, nil
}

func (l *logLine) read() error {
	if l == nil {
		return errors.New("it is empty")
	}
	var e eventRecord
	if err := record.NewDecoder(l.Event).Decode(&e); err != nil {
		return err
	}
	l.seq, l.secret = e.Seq, e.Secret
	if l.Entry == nil {
		return nil
	}
	return new(character.Entry).UnmarshalJSON(l.Entry)
}

// entryOf returns a line's own entry, or its event's.
func (a *Archive) entryOf(line historyLine) json.RawMessage {
	if line.Event == 0 {
		return line.Entry
	}
	if i, found := slices.BinarySearchFunc(a.log, line.Event, func(l *logLine, seq int64) int { return cmp.Compare(l.seq, seq) }); found {
		return a.log[i].Entry
	}
	return nil
}

func (a *Archive) replay(ctx context.Context, membership model.Membership, lines []historyLine) error {
	history := make([]character.Entry, len(lines))
	for i, line := range lines {
		if err := history[i].UnmarshalJSON(a.entryOf(line)); err != nil {
			return fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	c, err := character.Replay(ctx, a.files, history)
	if err != nil {
		return err
	}
	return a.addCharacter(membership, c, lines)
}

func (a *Archive) addCharacter(m model.Membership, c *character.Character, lines []historyLine) error {
	if !character.RefOf(c.Ruleset()).Equal(character.RefOf(a.Rules)) {
		return errors.New("it is not under the table's rules")
	}
	next := int64(1)
	for i, span := range m.Hidden {
		ended := span.Last >= span.First-1 && span.Last < int64(c.Len()) && span.Last > 0 && c.History()[span.Last].Kind() == character.Restated
		if span.First < next || span.First > int64(c.Len())+1 || (!ended && (span.Last != 0 || i < len(m.Hidden)-1)) {
			return errors.New("its hidden entries are not as they were saved")
		}
		next = span.Last + 1
	}
	for _, line := range lines {
		m.FileSize += Encoded(a.entryOf(line)).FileSize()
	}
	for hash, source := range c.RuleFiles() {
		m.FileSize += a.ruleFileSize(hash, source)
	}
	a.characters = append(a.characters, &archivedCharacter{Character{m, c.State(), c.Len()}, lines})
	return nil
}

func (a *Archive) ruleFileSize(hash string, source rules.Source) int {
	if a.fileSizes == nil {
		a.fileSizes = map[string]int{}
	}
	if a.fileSizes[hash] == 0 {
		a.fileSizes[hash] = RuleFileSize(source)
	}
	return a.fileSizes[hash]
}

// LastEvent returns the number of the log's last event.
func (a *Archive) LastEvent() int64 {
	if len(a.log) == 0 {
		return 0
	}
	return a.log[len(a.log)-1].seq
}

// validate refuses an archive that breaks what a table in use takes for granted.
func (a *Archive) validate() error {
	t := &a.Table
	_, methodErr := a.Rules.Method(t.Method)
	others := slices.DeleteFunc(slices.Clone(t.Asks), func(ask model.Ask) bool { return ask.TurnOrder })
	err := cmp.Or(methodErr, character.ValidateName("the table's name", t.Name))
	switch {
	case err != nil:
		return err
	case len(t.Asks)-len(others) > 1:
		return errors.New("it has more than one turn order")
	case len(a.Seats) == 0 || len(a.Seats) > model.MaxSeats || len(t.Asks) > model.MaxAsks || len(a.characters) > model.MaxCharacters:
		return errors.New("it has no seats, or too many seats, asks or characters")
	case !slices.Contains([]model.Door{model.Open, model.Approved, model.Closed}, t.Door):
		return fmt.Errorf("%.20q is not a way to treat newcomers", t.Door)
	}
	for _, ask := range t.Asks {
		if ask.Title == "" {
			return fmt.Errorf("the ask %d has no title", ask.ID)
		}
	}
	for i, seat := range a.Seats {
		if seat.ID != int64(i+1) || seat.GM != (i == 0) || (seat.GM && seat.Removed) || character.ValidateName("", seat.Name) != nil {
			return fmt.Errorf("seat %d is not as it was saved", i+1)
		}
	}
	for i, line := range a.log {
		if line.seq < 1 || line.seq > 1<<53 || (i > 0 && line.seq != a.log[i-1].seq+1) {
			return fmt.Errorf("event %d is not as it was saved", i+1)
		}
	}
	var lastID int64
	for _, c := range a.characters {
		if c.ID <= lastID || c.ID > a.LastEvent() || c.SeatID < 1 || c.SeatID > int64(len(a.Seats)) ||
			!slices.Contains([]model.Status{model.Active, model.Retired, model.Pending}, c.Status) {
			return fmt.Errorf("character %d is not as it was saved", c.ID)
		}
		lastID = c.ID
	}
	return cmp.Or(a.validateFight(), a.validateBestiary())
}

// PutArchive adds a whole table.
func (b *Batch) PutArchive(a *Archive) {
	b.PutTable(&a.Table)
	for hash, source := range a.files.All() {
		b.PutRuleFile(hash, source, a.ruleFileSize(hash, source))
	}
	for _, seat := range a.Seats {
		b.PutSeat(seat, nil)
	}
	for _, c := range a.characters {
		b.PutCharacter(&c.Membership, c.State, c.Entries)
		for i, line := range c.history {
			b.AddEntry(c.ID, i+1, line.Seat, line.Event, Encoded(line.Entry))
		}
	}
	for _, line := range a.log {
		b.addEvent(line.seq, line.secret, line.request, line.Event, line.Entry)
	}
}
