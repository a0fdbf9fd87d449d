// Package command is what people do to a character, written once for the command line, the pages
// and the API. A command's fields are its JSON body. Who may give it is for package table to say.
package command

import (
	"cmp"
	"errors"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Command is one act on one character. It adds one entry to the history, or changes nothing.
type Command interface {
	Run(c *character.Character, roller *dice.Roller) error
}

// HandRolled is the part of a command that can give dice rolled by hand.
type HandRolled struct {
	Faces []int64 `json:"faces,omitempty" maxItems:"1000" doc:"Dice rolled by hand, in order. The log marks them."`
}

// HandRolledFaces returns the faces, for whoever makes the roller.
func (h HandRolled) HandRolledFaces() []int64 { return h.Faces }

// Level gains levels.
type Level struct {
	To *int `json:"to,omitempty" doc:"The level to reach. The default is the next."`
	HandRolled
}

// Run implements Command.
func (l Level) Run(c *character.Character, roller *dice.Roller) error {
	return c.LevelUp(*cmp.Or(l.To, new(c.Level()+1)), roller)
}

// Raise adds 1 to an attribute.
type Raise struct {
	Attribute string `json:"attribute"`
}

// Run implements Command.
func (r Raise) Run(c *character.Character, _ *dice.Roller) error { return c.Raise(r.Attribute) }

// Rename changes the name.
type Rename struct {
	Name string `json:"name"`
}

// Run implements Command.
func (r Rename) Run(c *character.Character, _ *dice.Roller) error {
	return refusal.InField("name", c.Rename(r.Name))
}

// SetInput sets a typed-in value.
type SetInput struct {
	Input string      `json:"input"`
	Value dice.Number `json:"value"`
}

// Run implements Command.
func (s SetInput) Run(c *character.Character, roller *dice.Roller) error {
	return SetInputs{s.Input: s.Value}.Run(c, roller)
}

// SetInputs sets several typed-in values at once.
type SetInputs map[string]dice.Number

// Run implements Command.
func (s SetInputs) Run(c *character.Character, _ *dice.Roller) error {
	return refusal.InField("value", c.SetInputs(s))
}

// ClearInput leaves a typed-in value to the rules again.
type ClearInput struct {
	Input string `json:"input"`
}

// Run implements Command.
func (k ClearInput) Run(c *character.Character, _ *dice.Roller) error { return c.ClearInput(k.Input) }

// SetNotes replaces the notes.
type SetNotes struct {
	Notes string  `json:"notes"`
	Was   *string `json:"was,omitempty" doc:"The notes that were edited. If they have changed since, the edit is refused, so that neither is lost."`
}

// Run implements Command.
func (s SetNotes) Run(c *character.Character, _ *dice.Roller) error {
	if now := c.State().Notes; s.Was != nil && strings.ReplaceAll(*s.Was, "\r\n", "\n") != now {
		return &refusal.Error{Status: refusal.Conflict, Field: "notes", Message: "the notes were changed while you wrote, and now read: " + now}
	}
	return refusal.InField("notes", c.SetNotes(s.Notes))
}

// Spend takes from a pool.
type Spend struct {
	Pool   string       `json:"pool"`
	Amount *dice.Number `json:"amount,omitempty" doc:"The default is 1."`
	Dice   string       `json:"dice,omitempty" doc:"Rolled for the amount, such as 2d6+1."`
}

// Run implements Command.
func (s Spend) Run(c *character.Character, roller *dice.Roller) error {
	if s.Dice != "" {
		return runRolled(s, c, roller)
	}
	return c.Spend(s.Pool, *cmp.Or(s.Amount, new(dice.Int(1))))
}

// Restore gives back to a pool.
type Restore struct {
	Pool   string       `json:"pool"`
	Amount *dice.Number `json:"amount,omitempty" doc:"The default is all of it."`
	Dice   string       `json:"dice,omitempty" doc:"Rolled for the amount, such as 2d6+1."`
}

// Run implements Command.
func (r Restore) Run(c *character.Character, roller *dice.Roller) error {
	if r.Dice != "" {
		return runRolled(r, c, roller)
	}
	if r.Amount == nil {
		return c.Refill(r.Pool)
	}
	return c.Restore(r.Pool, *r.Amount)
}

// inField places a fault in the field or parameter that the rules name.
func inField(err error) error {
	if fault, ok := errors.AsType[*rules.FieldError](err); ok {
		return refusal.InField(fault.Field, err)
	}
	return err
}
