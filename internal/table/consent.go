package table

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/suggest"
)

// Consent makes a session ask before it does what cannot be taken back. The warnings are read off the table as the
// action would leave it, so they are true, and a new action gets them with no code of its own.
type Consent struct {
	Agreed string   // the digest of the warnings that were shown and accepted, if any were
	Also   []string // warnings that the table cannot show
	// Done is the events of the action, once it has been agreed to and carried out.
	Done model.Span
}

// Question is the error of an action that waits for consent. Nothing has been changed.
type Question struct{ Warnings []string }

func (q *Question) Error() string { return strings.Join(q.Warnings, "\n") }

// Digest is what [Consent.Agreed] must be. If the warnings have changed by then, the question is asked again.
func (q *Question) Digest() string { return secret.Digest(q.Warnings...)[:16] }

// require lets an action go on to be stored, or returns a [*Question]. A nil Consent asks nothing.
func (c *Consent) require(t *tx) error {
	if c == nil {
		return nil
	}
	q := &Question{slices.Concat(c.Also, t.seatLosses(), t.characterLosses(), t.tableLosses(), t.loggedLosses())}
	if len(q.Warnings) == 0 {
		return nil
	}
	if q.Digest() != c.Agreed {
		return q
	}
	c.Done = model.Span{First: t.before.LastEvent + 1, Last: t.LastEvent}
	return nil
}

func (t *tx) tableLosses() (warnings []string) {
	before := t.before
	switch {
	case t.deleted && t.Solo:
		return []string{"Every sheet here is deleted for good, with its history and the log."}
	case t.deleted:
		return []string{fmt.Sprintf("%s is deleted for good, with its %s, their histories and the log. Every link to it stops working.",
			t.Name, plaintext.Count(len(t.characters), "character"))}
	}
	if before.Fight != nil && (t.Fight == nil || slices.ContainsFunc(t.events, func(e *model.Event) bool { return e.Kind == model.FightBegan })) {
		warnings = append(warnings, "The fight ends, with its order and all that was timed in it.")
		for _, hit := range before.Fight.Held {
			warnings = append(warnings, "A hit on "+before.member(hit.Character).Name()+" that waits for your approval is dropped.")
		}
	}
	if t.InviteEpoch != before.InviteEpoch {
		warnings = append(warnings, "The invitation is replaced: its link and QR code stop working. Those who stay keep their own links.")
	}
	return warnings
}

func (t *tx) seatLosses() (warnings []string) {
	for i, was := range t.before.Seats {
		is := t.Seats[i]
		setAside := false
		for _, earlier := range is.EarlierArrays {
			setAside = setAside || earlier == was.Rolled
		}
		switch own := is.ID == t.You.ID; {
		case is.Removed && !was.Removed:
			warnings = append(warnings, is.Name+" loses their seat for good, and their links stop working.")
		case is.KeyEpoch != was.KeyEpoch && own:
			warnings = append(warnings, "Your links, and your other browsers, stop working. This browser keeps your seat, and you get a new link.")
		case is.KeyEpoch != was.KeyEpoch:
			warnings = append(warnings, is.Name+" is shut out, on every device, until you give them the new link.")
		case was.Rolled != nil && is.Rolled != was.Rolled && !setAside:
			whose := is.Name + "'s"
			if own {
				whose = "Your"
			}
			warnings = append(warnings, fmt.Sprintf("%s array, %s, is lost, and another is rolled. No finished character changes.", whose, t.Rules.ScoresText(was.Rolled.Array)))
		}
	}
	return warnings
}

func (t *tx) characterLosses() (warnings []string) {
	var deleted []string
	for _, was := range t.before.characters {
		switch is := t.member(was.ID); {
		case is == was || !t.sees(was):
		case is == nil && was.Status == model.Pending:
			warnings = append(warnings, was.Name()+" does not join the table. The upload is deleted, and the file can be sent again.")
		case is == nil:
			deleted = append(deleted, was.Name())
		case is.Status == model.Retired && was.Status != model.Retired && t.You.GM:
			warnings = append(warnings, was.Name()+" is retired. The sheet is kept, and you can bring it back into play.")
		case is.Status == model.Retired && was.Status != model.Retired:
			warnings = append(warnings, was.Name()+" is retired. The sheet is kept, and you can make another character, but only the GM can bring this one back.")
		case is.HandedOver > was.HandedOver:
			warnings = append(warnings, fmt.Sprintf("%s goes to %s, who sees the whole sheet and its notes. Nothing before this can then be undone.", was.Name(), t.Seat(is.SeatID).Name))
		}
	}
	if len(deleted) == 1 {
		return append(warnings, deleted[0]+" is deleted for good, sheet and history.")
	}
	if deleted != nil {
		return append(warnings, suggest.List(deleted, "and")+" are deleted for good, sheets and histories.")
	}
	return warnings
}

func (t *tx) loggedLosses() (warnings []string) {
	for _, e := range t.events {
		switch {
		case e.Kind == model.Forgot && e.Character != 0:
			warnings = append(warnings, "The history of "+e.Subject+" is deleted for good, so nothing in it can be undone. The sheet stays as it is.")
		case e.Kind == model.Forgot:
			warnings = append(warnings, "The log and every character's history are deleted for good, so nothing in them can be undone. Seats and sheets stay as they are.")
		case e.Kind == model.NameRevealed:
			warnings = append(warnings, fmt.Sprintf("Players learn that %s is %s.", e.Name, e.Alias))
		case e.Kind == model.BestiaryRemoved:
			warnings = append(warnings, e.Name+" is removed from the bestiary for good. What has been made from it stays.")
		case e.Kind == model.BestiaryAdded && t.overwrites(e.Name):
			warnings = append(warnings, "The bestiary has "+e.Name+" already, and those numbers are replaced.")
		}
	}
	return warnings
}

func (t *tx) overwrites(name string) bool {
	i := t.before.bestiaryIndex(name)
	return i >= 0 && !t.before.BestiaryEntries[i].Fight && !reflect.DeepEqual(t.before.BestiaryEntries[i].Groups, t.BestiaryEntries[t.bestiaryIndex(name)].Groups)
}
