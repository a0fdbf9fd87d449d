package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
)

// A table takes only what can be downloaded and sent back. Large writes stop first, which leaves room to play on.
const (
	// MaxUpload is the most bytes in a character file that is sent to a server.
	MaxUpload = character.MaxFileSize
	// MaxBackupUpload is the most bytes in a table's backup that is sent to a server.
	MaxBackupUpload = 64 << 20

	largeWrite = 16 << 10
	roomToPlay = 4 << 20

	maxFileSize = MaxUpload - 64<<10 // a form wraps the file
	// The rest of a backup is for the table's settings and asks, and for the housekeeping that a full table still allows.
	maxTableSize         = MaxBackupUpload - 4<<20
	maxTableHousekeeping = MaxBackupUpload - 2<<20

	maxDiceInAction = 50_000
)

// Size returns about how many bytes the table's backup has.
func (t *Table) Size() int {
	size := t.logSize
	for _, file := range t.ruleFiles {
		size += file
	}
	return size
}

// Fullness returns how much of its limit the table has used, in percent.
func (t *Table) Fullness() int { return 100 * t.Size() / maxTableSize }

// Fullness returns how much of its limit the character's history has used, in percent.
func (m *Member) Fullness() int { return 100 * m.FileSize / maxFileSize }

func (t *tx) validateSize() error {
	size, limit := t.Size(), maxTableSize
	switch growth := size - t.before.Size(); {
	case growth <= 0 || t.before.RulesRef.Files == nil: // a new table is held to the limit on what is sent
		return nil
	case t.housekeeping:
		limit = maxTableHousekeeping
	case growth > largeWrite:
		limit -= roomToPlay
	}
	if size > limit {
		return refusal.New(refusal.Conflict, "with this the table's backup would be too large to restore; the GM can download a backup, and then clear the history in Settings")
	}
	return nil
}

func (v View) validateFileSize(m *Member, sizeBefore, largestEntry int) error {
	limit := maxFileSize
	if sizeBefore > 0 && largestEntry > largeWrite {
		limit -= roomToPlay
	}
	if m.FileSize > limit && m.FileSize > sizeBefore {
		return refusal.New(refusal.Conflict, "with this the file of %s would be too large to open; download it, and the GM can then clear its history on the sheet", v.nameOf(m))
	}
	return nil
}

// diceCount stops an action that would roll and store a flood of dice, before it has.
type diceCount int

func (n *diceCount) add(rolls []*dice.Roll) error {
	for _, roll := range rolls {
		for _, term := range roll.Terms {
			*n += diceCount(len(term.Dice))
		}
	}
	if *n > maxDiceInAction {
		return refusal.Mistake(errors.New("one action can roll at most 50,000 dice; take fewer characters or levels at a time"))
	}
	return nil
}

func (n *diceCount) addEntries(entries []character.Entry) error {
	for i := range entries {
		if err := n.add(entries[i].Rolls()); err != nil {
			return err
		}
	}
	return nil
}

// Forget makes room, by clearing the log and every history. Characters stay as they are.
type Forget struct {
	Confirm string `json:"confirm" doc:"The word forget."`
}

func confirm(typed, word string) error {
	if !strings.EqualFold(strings.TrimSpace(typed), word) {
		return refusal.InField("confirm", fmt.Errorf("this cannot be undone; to go ahead, type the word %s", word))
	}
	return nil
}

func (a Forget) validate(t *tx) error {
	t.housekeeping = true
	if err := t.RequireGM("clear the history"); err != nil {
		return err
	}
	return confirm(a.Confirm, "forget")
}

func (a Forget) apply(t *tx) error {
	if err := a.validate(t); err != nil {
		return err
	}
	t.batch.DeletePast(t.Seats)
	t.dropRuleFiles(t.RulesRef.Files)
	for _, m := range t.characters {
		if err := t.startAfresh(m); err != nil {
			return err
		}
	}
	t.changed(model.TablePart, 0)
	t.log(model.Event{Kind: model.Forgot})
	return nil
}

// on clears one character's history, and leaves the log's lines about it.
func (a Forget) on(t *tx, m *Member) error {
	if err := a.validate(t); err != nil {
		return err
	}
	if err := t.deleteHistory(m); err != nil {
		return err
	}
	t.changedMember(m)
	t.logAbout(m, model.Event{Kind: model.Forgot, Secret: m.Status == model.Pending})
	return t.startAfresh(m)
}

// startAfresh gives a character whose history has been deleted its first entry.
func (t *tx) startAfresh(m *Member) error {
	c, err := t.editable(m).Compacted()
	if err != nil {
		return err
	}
	afresh := &Member{c, model.Membership{ID: m.ID, SeatID: m.SeatID, Status: m.Status, Alias: m.Alias, Favourites: m.Favourites}}
	t.hideIfNPC(afresh, 1)
	t.updateAnswers(m.ID, func(_ *model.Ask, answer model.Answer) (model.Answer, bool) {
		numbered := answer.Entry != 0
		answer.Entry = 0
		return answer, numbered
	})
	t.changes = slices.DeleteFunc(t.changes, func(change model.Change) bool { return change.Part == model.AnswerPart }) // nothing that shows
	return t.put(afresh, c, nil, 0)
}
