package table

import (
	"fmt"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
)

// CharacterAction is something that is done to one character at a table.
type CharacterAction interface{ on(*tx, *Member) error }

// On returns the action that does something to a character, which must be the seat's own unless it is the GM's.
func On(characterID int64, action CharacterAction) Action {
	return onCharacter{characterID, fmt.Sprintf("%T", action), action}
}

type onCharacter struct {
	Character int64
	Kind      string // so that two actions with the same fields are different requests
	Action    CharacterAction
}

func (a onCharacter) apply(t *tx) error {
	m, err := t.Controlled(a.Character)
	if err != nil {
		return err
	}
	return a.Action.on(t, m)
}

// Run returns the action that gives a character a command.
func Run(cmd command.Command) CharacterAction { return run{fmt.Sprintf("%T", cmd), cmd} }

type run struct {
	Kind    string
	Command command.Command
}

func (a run) on(t *tx, m *Member) error {
	if err := t.authorize(m, a.Command); err != nil {
		return err
	}
	cmd, err := t.rollDiceIn(m, a.Command)
	if cmd == nil {
		return err
	}
	c, err := t.try(m, cmd)
	if err != nil {
		return err
	}
	return t.save(m, c, model.Event{})
}

// authorize refuses the commands that a player cannot give their own character.
func (v View) authorize(m *Member, cmd command.Command) error {
	switch cmd := cmd.(type) {
	case command.Level:
		return v.RequireGM("award levels")
	case command.Raise:
		if !v.MayRaise(m) {
			return v.RequireGM("award a raise in this game")
		}
	case command.Choose:
		if choice, unknown := v.Rules.Choice(cmd.Choice); unknown == nil && !v.MayChoose(m, choice) {
			return v.RequireGM("change a choice that has been made")
		}
	}
	return nil
}

// editable returns a copy of the character for this seat to change.
func (t *tx) editable(m *Member) *character.Character {
	c := m.Clone()
	c.Author = t.You.Name
	return c
}

// try returns what a command makes of a character that is in play, and stores nothing.
func (t *tx) try(m *Member, cmd command.Command) (*character.Character, error) {
	if err := inPlay(m); err != nil {
		return nil, err
	}
	var faces []int64
	if byHand, ok := cmd.(interface{ HandRolledFaces() []int64 }); ok {
		faces = byHand.HandRolledFaces()
	}
	c := t.editable(m)
	if err := t.withDice(faces, func(roller *dice.Roller) error { return cmd.Run(c, roller) }); err != nil {
		return nil, err
	}
	return c, t.dice.addEntries(c.History())
}

// save stores and logs what this seat has made of a character.
func (t *tx) save(m *Member, c *character.Character, e model.Event) error {
	return t.put(m, c, t.logAbout(&Member{c, m.Membership}, e), t.You.ID)
}

func inPlay(m *Member) error {
	switch m.Status {
	case model.Retired:
		return refusal.New(refusal.Conflict, "%s is retired; the GM can bring them back", m.Name())
	case model.Pending:
		return refusal.New(refusal.Conflict, "%s is waiting for the GM to accept them", m.Name())
	}
	return nil
}
