package encounter

import (
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// The checks that every game has for the edges of a turn.
const (
	StartCheck = "turn_start"
	EndCheck   = "turn_end"
)

// Verb says what a step does.
type Verb uint8

// The verbs.
const (
	StartTurn     Verb = iota // make the StartCheck
	EndTurn                   // make the EndCheck
	Remove                    // remove the feature with Kind and Name
	EndCountdowns             // remove the features that count turns
)

// Step is something to be done to a fighter's character.
type Step struct {
	Do         Verb
	Fighter    int64
	Kind, Name string
}

// Run does the step to the fighter's character. That gains one entry, or none if there is nothing to do.
func (s Step) Run(c *character.Character, roller *dice.Roller) error {
	switch s.Do {
	case StartTurn:
		return Trigger(c, StartCheck, roller)
	case EndTurn:
		return Trigger(c, EndCheck, roller)
	case Remove:
		return c.Expire(rules.Feature{Kind: s.Kind, Name: s.Name})
	default:
		return c.Expire(countdowns(c)...)
	}
}

// countdowns returns the features that are on, and count turns.
func countdowns(c *character.Character) []rules.Feature {
	return slices.DeleteFunc(slices.Clone(c.State().Features), func(f rules.Feature) bool {
		held := c.Ruleset().Hold(&f)
		return f.Off || !slices.ContainsFunc(held.Of.Fields, func(field *rules.Field) bool {
			return (field.CountsDown == StartCheck || field.CountsDown == EndCheck) && held.Field(field) != ""
		})
	})
}

// Trigger makes a check if the game has it and the character's sheet offers it. One that rolls, says and changes nothing leaves no entry.
func Trigger(c *character.Character, id string, roller *dice.Roller) error {
	i := slices.IndexFunc(c.Ruleset().Checks, func(check *rules.Check) bool { return check.ID == id })
	if i < 0 || !c.Sheet().Offers(c.Ruleset().Checks[i]) {
		return nil
	}
	after := c.Clone()
	result, err := after.Check(rules.Request{Check: id}, roller)
	if err != nil {
		return err
	}
	if entry := after.History()[len(after.History())-1]; len(entry.Changes)+len(entry.Rolls())+len(result.Says) > 0 {
		*c = *after
	}
	return nil
}
