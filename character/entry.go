package character

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

const (
	maxTextLength = 50_000
	maxChanges    = 1000 // in one entry
)

// Kind says in a word what an entry did.
type Kind string

// The kinds of entry. One about a feature has the id of its kind, followed by -remove, -on or -off unless it adds or changes one.
const (
	Created     Kind = "create"
	Imported    Kind = "import"
	Restated    Kind = "restate"
	Revised     Kind = "revise"
	Levelled    Kind = "level"
	Raised      Kind = "raise"
	Renamed     Kind = "rename"
	InputSet    Kind = "set"
	NotesSet    Kind = "notes"
	Chosen      Kind = "choose"
	PoolChanged Kind = "pool"
	Checked     Kind = "check"
	Rerolled    Kind = "reroll"
	Moved       Kind = "move"
	Undone      Kind = "undo"
)

// Entry is one act: the check that was rolled, if any, and the changes that stand or fall together.
type Entry struct {
	At    time.Time
	By    string
	Check *rules.Result
	// FollowUp is the id of the follow-up by which Check takes the place of the one before it, if it does.
	FollowUp string
	// Cause names the other character's check that made these changes, if one did.
	Cause   string
	Changes []Change
	// TakenBack is how many of the changes, from the first, take back what that check did before a follow-up, or a blow before it was changed.
	TakenBack int

	// Entries name each other by how far back they are, so that a stretch of history can be left out.

	// Follows is how far back the entry is that can be undone after this one, or 0.
	Follows int
	// Undoes is how far back the entry is that this one takes back, and Undone that entry without its dice.
	Undoes int
	Undone *Entry

	// Caption, if set, is how the entry was put into words when it was made, where its data cannot say the same.
	Caption string
	// Label, if set, is the kind of an entry that is kept only for its caption and its dice.
	Label Kind
}

// Kind says what the entry did.
func (e *Entry) Kind() Kind {
	switch {
	case e.Label != "":
		return e.Label
	case e.Undone != nil:
		return Undone
	case e.FollowUp != "":
		return Rerolled
	case e.Check != nil || len(e.Changes) == 0:
		return Checked
	}
	return e.Changes[0].kind()
}

// Describe puts the entry into words, with the names that rs gives.
func (e *Entry) Describe(rs *rules.Ruleset) string {
	var parts []string
	switch {
	case e.Caption != "":
		return e.Caption
	case e.Undone != nil && e.Undone.Check != nil:
		return "Undid the roll, and what followed from it: " + e.Undone.Describe(rs)
	case e.Undone != nil:
		return "Undid: " + e.Undone.Describe(rs)
	case e.Check != nil:
		return e.describeCheck(rs)
	case e.Label == "" && (e.Kind() == Created || e.Kind() == Imported || e.Kind() == Moved): // the sheet shows what else they bring
		return e.Changes[0].describe(rs)
	}
	for _, change := range e.Changes {
		parts = append(parts, change.describe(rs))
	}
	if e.Cause != "" {
		return e.Cause + ": " + strings.Join(parts, "; ")
	}
	return strings.Join(parts, "; ")
}

// Rolls returns every roll that the entry records.
func (e *Entry) Rolls() (rolls []*dice.Roll) {
	for _, change := range e.Changes {
		switch change := change.(type) {
		case Begin:
			rolls = append(rolls, change.Origin.Rolls...)
		case SetScore:
			if change.Roll != nil {
				rolls = append(rolls, change.Roll)
			}
		case AddRolls:
			for _, level := range change.Rolls {
				rolls = append(rolls, level.Roll)
			}
		}
	}
	if e.Check != nil {
		rolls = append(rolls, e.Check.Rolls...)
		for _, following := range e.Check.Following {
			rolls = append(rolls, following.Roll)
		}
	}
	return rolls
}

// WithoutNotes returns the entry with the text of the notes taken out. A history of such entries is still whole.
func (e *Entry) WithoutNotes() *Entry {
	blanked := *e
	blanked.Changes = slices.Clone(e.Changes)
	for i, change := range blanked.Changes {
		switch change := change.(type) {
		case EditNotes:
			blanked.Changes[i] = EditNotes{}
		case Begin:
			change.Notes = ""
			blanked.Changes[i] = change
		case Restate:
			change.State = change.State.clone()
			change.State.Notes = ""
			blanked.Changes[i] = change
		}
	}
	if e.Undone != nil {
		blanked.Undone = e.Undone.WithoutNotes()
	}
	return &blanked
}

// validate refuses an entry that cannot come next, whatever its changes are.
func (c *Character) validate(e *Entry) error {
	starts := false
	if len(e.Changes) > 0 {
		switch e.Changes[0].(type) {
		case Begin, Restate:
			starts = true
		}
	}
	switch {
	case c.Len() == 0 && !starts:
		return errors.New("a history starts with the character's creation")
	case len(e.Changes) > maxChanges || (len(e.Changes) == 0 && e.Check == nil && e.Undone == nil && e.Caption == "") || (e.FollowUp != "" && e.Check == nil):
		return errors.New("a part of it is missing or impossible")
	case e.TakenBack < 0 || e.TakenBack > len(e.Changes):
		return errors.New("it takes back more than it changes")
	case e.Follows != c.follows(e):
		return errOutOfStep
	case e.Check != nil:
		if err := cmp.Or(plaintext.Validate("the check", e.Check.String(), maxTextLength, false), c.validateResult(e)); err != nil {
			return err
		}
	}
	return cmp.Or(
		c.validateUndo(e),
		plaintext.Validate("the author's name", e.By, MaxNameLength, false),
		plaintext.Validate("the description", e.Caption+string(e.Label)+e.Cause+e.FollowUp, maxTextLength, false),
	)
}

func (e *Entry) describeCheck(rs *rules.Ruleset) string {
	result, text := e.Check.String(), ""
	if id := e.FollowUp; id != "" {
		result = strings.ToUpper(id[:1]) + strings.ReplaceAll(id[1:], "_", " ") + ": " + result
	}
	for _, change := range e.Changes {
		switch change := change.(type) {
		case AdjustPool:
			if pool, err := rs.Value(change.Pool); err != nil || !pool.Hidden {
				text += fmt.Sprintf("; %s now %s", valueName(rs, change.Pool), change.standing(rs))
			}
		case SetFeature:
			if !rs.KindOf(change.Feature()).UsedUp {
				text += "; " + change.describe(rs)
			} else if change.To != nil {
				result += ", held"
			}
		default:
			text += "; " + change.describe(rs)
		}
	}
	return result + text
}
