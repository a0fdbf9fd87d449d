package sheet

import (
	"encoding/json"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/memo"
)

// Total is a total as a JSON number, with its fraction if it is not whole.
type Total struct {
	Total json.Number `json:"total"`
	Exact string      `json:"exact,omitempty"`
}

func totalOf(n dice.Number) Total { return Total{n.Decimal(), n.Exact()} }

// RollJSON is a roll with every die.
type RollJSON struct {
	Total
	Expression string     `json:"expression"`
	Reading    string     `json:"reading,omitempty"`
	Comment    string     `json:"comment,omitempty"`
	Terms      []TermJSON `json:"terms"`
	ByHand     bool       `json:"by_hand,omitempty"`
	Words      string     `json:"words,omitempty"` // of a check's result, from a table of text
}

// TermJSON is one dice term of a roll.
type TermJSON struct {
	Notation string `json:"notation"`
	Label    string `json:"label,omitempty"`
	Name     string `json:"name,omitempty"` // of the named roll that it is part of
	Total
	Dice []DieJSON `json:"dice"`
}

// DieJSON is one die, or with no sides one member of a group.
type DieJSON struct {
	Sides int64       `json:"sides,omitempty"`
	Face  json.Number `json:"face"`
	Value json.Number `json:"value"`
	Exact string      `json:"exact,omitempty"`
	Kept  bool        `json:"kept"`
	Notes string      `json:"notes,omitempty"`
}

// JSONRoll lays out a roll. reading may be empty.
func JSONRoll(roll *dice.Roll, reading string) RollJSON {
	out := RollJSON{Total: totalOf(roll.Total), Expression: roll.Expression, Reading: reading, Comment: roll.Comment, ByHand: roll.ByHand}
	out.Terms = make([]TermJSON, len(roll.Terms))
	for i, term := range roll.Terms {
		out.Terms[i] = TermJSON{term.Notation, term.Label, term.Name, totalOf(term.Total), make([]DieJSON, len(term.Dice))}
		for j, die := range term.Dice {
			face := dice.Int(die.Face)
			if die.Sides == 0 {
				face = die.Value
			}
			out.Terms[i].Dice[j] = DieJSON{die.Sides, face.Decimal(), die.Value.Decimal(), die.Value.Exact(), die.Kept(), die.Notes()}
		}
	}
	return out
}

// JSONRolls lays out several rolls, each with its reading.
func JSONRolls(rolls []*dice.Roll) []RollJSON {
	var out []RollJSON
	for _, roll := range rolls {
		out = append(out, JSONRoll(roll, Reading(roll)))
	}
	return out
}

// Reading says in words how a recorded roll was read, or returns "" if it used a ruleset's table.
func Reading(roll *dice.Roll) string {
	words, _ := reading(roll.Expression)
	return words
}

var reading = memo.Of(func(expression string) (string, error) {
	expr, err := dice.Notation{Stored: true}.Parse(expression)
	if err != nil {
		return "", err
	}
	return expr.Reading(), nil
})
