package character

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// Limits on a character's text, in characters.
const (
	MaxNameLength  = 100
	MaxNotesLength = 20_000
)

// ValidateName says why text cannot name a character, a player or the like, or returns nil.
func ValidateName(what, text string) error {
	if err := plaintext.Validate(what, text, MaxNameLength, false); strings.TrimSpace(text) != "" && err != nil {
		return err
	}
	if plaintext.Visible(text) == "" {
		return errors.New(what + " cannot be empty")
	}
	return nil
}

// Rename changes the character's name.
func (c *Character) Rename(name string) error {
	return c.commit(SetName{c.state.Name, strings.TrimSpace(name)})
}

// SetName changes the name.
type SetName struct{ From, To string }

func (n SetName) validate(*Character) error { return ValidateName("the name", n.To) }

func (n SetName) apply(c *Character) error {
	if c.state.Name != n.From {
		return errOutOfStep
	}
	c.state.Name = n.To
	return nil
}

func (n SetName) inverse() Change { return SetName{n.To, n.From} }

func (SetName) kind() Kind { return Renamed }

func (n SetName) describe(*rules.Ruleset) string {
	return fmt.Sprintf("Renamed from %s to %s", n.From, n.To)
}

// SetNotes replaces the notes.
func (c *Character) SetNotes(notes string) error {
	return c.commit(notesEdit(c.state.Notes, strings.TrimSpace(strings.ReplaceAll(notes, "\r\n", "\n"))))
}

// EditNotes replaces one stretch of the notes, so that a small edit of long notes is a small entry.
type EditNotes struct {
	At             int // in bytes
	Removed, Added string
}

func notesEdit(from, to string) EditNotes {
	start := 0
	for start < min(len(from), len(to)) && from[start] == to[start] {
		start++
	}
	for start > 0 && start < len(from) && !utf8.RuneStart(from[start]) {
		start--
	}
	from, to = from[start:], to[start:]
	for {
		last, size := utf8.DecodeLastRuneInString(from)
		if size == 0 || !strings.HasSuffix(to, string(last)) {
			return EditNotes{start, from, to}
		}
		from, to = from[:len(from)-size], to[:len(to)-size]
	}
}

func (n EditNotes) result(notes string) (string, error) {
	if n.At < 0 || n.At > len(notes) || !strings.HasPrefix(notes[n.At:], n.Removed) {
		return "", errOutOfStep
	}
	return notes[:n.At] + n.Added + notes[n.At+len(n.Removed):], nil
}

func validateNotes(notes string) error {
	return plaintext.Validate("the text", notes, MaxNotesLength, true)
}

func (n EditNotes) validate(c *Character) error {
	notes, err := n.result(c.state.Notes)
	if err != nil {
		return err
	}
	return validateNotes(notes)
}

func (n EditNotes) apply(c *Character) (err error) {
	c.state.Notes, err = n.result(c.state.Notes)
	return err
}

func (n EditNotes) inverse() Change { return EditNotes{n.At, n.Added, n.Removed} }

func (EditNotes) kind() Kind { return NotesSet }

func (EditNotes) describe(*rules.Ruleset) string { return "Changed the notes" }
