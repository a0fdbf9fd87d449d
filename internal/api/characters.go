package api

import (
	"context"
	"encoding/json"

	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

func getCharacter(_ context.Context, c caller, in *struct {
	AtCharacter
	Explain bool `query:"explain" doc:"Add an explanation of every value."`
}) (Character, error) {
	m, err := c.Character(in.Character)
	switch {
	case err != nil:
		return Character{}, err
	case in.Explain:
		return characterOf(c.View, m, c.Rules.Values...), nil
	}
	return characterOf(c.View, m), nil
}

// History is a part of a character's history, oldest first.
type History struct {
	Entries []narrate.EntryJSON `json:"entries"`
}

func getHistory(_ context.Context, c caller, in *struct {
	AtCharacter
	Before int `query:"before" doc:"End before this entry. Without it, the latest are given."`
	Limit  int `query:"limit" default:"100" minimum:"1" maximum:"500"`
}) (History, error) {
	m, err := c.Character(in.Character)
	if err != nil {
		return History{}, err
	}
	entries, err := c.History(m, in.Before, in.Limit)
	out := History{make([]narrate.EntryJSON, len(entries))}
	for i, e := range entries {
		out.Entries[i] = e.JSON()
	}
	return out, err
}

// Undoing is what an undo would take back.
type Undoing struct {
	Entry int        `json:"entry" doc:"Send this with the undo, so that it takes back this and nothing else."`
	By    string     `json:"by,omitempty"`
	Steps []UndoStep `json:"steps" doc:"One for each character that the act changed."`
	Kept  []Target   `json:"kept,omitempty" doc:"Others that the act changed, and that keep it: they have been handed over or cleared since."`
}

// UndoStep is one character's part in an undo.
type UndoStep struct {
	Character int64  `json:"character"`
	Subject   string `json:"subject"`
	Text      string `json:"text"`
}

func previewUndo(_ context.Context, c caller, in *AtCharacter) (Undoing, error) {
	m, err := c.Controlled(in.Character)
	if err != nil {
		return Undoing{}, err
	}
	next, err := c.NextUndo(m)
	if err != nil {
		return Undoing{}, err
	}
	steps := record.Each(next.Steps, func(s table.UndoStep) UndoStep { return UndoStep{s.Character, s.Subject, s.Text} })
	return Undoing{next.Entry, next.By, steps, record.Each(next.Kept, func(t table.Target) Target { return Target(t) })}, nil
}

// CheckOddsRequest asks for the odds of a check.
type CheckOddsRequest struct {
	command.CheckRequest
	Against int64 `json:"against,omitempty" doc:"The character that it is aimed at. Only the GM gets odds against a non-player character."`
}

func checkOdds(ctx context.Context, c caller, in *struct {
	AtCharacter
	Body CheckOddsRequest
}) (sheet.ChancesJSON, error) {
	m, err := c.Character(in.Character)
	if err != nil {
		return sheet.ChancesJSON{}, err
	}
	aim, err := c.OddsAim(m, in.Body.Against)
	if err != nil {
		return sheet.ChancesJSON{}, err
	}
	attempt, chances, err := advice.CheckOdds(ctx, c.heavy, m.Character, in.Body.Request(), aim)
	if err != nil {
		return sheet.ChancesJSON{}, err
	}
	return sheet.JSONChances(attempt, chances), nil
}

// Draft is what a build gives so far.
type Draft struct {
	Values      map[string]json.Number `json:"values" doc:"An attribute that is not placed yet is at its lowest, and level rolls count as 0."`
	Exact       map[string]string      `json:"exact,omitempty"`
	Unplaced    []int64                `json:"unplaced,omitempty"`
	PointsLeft  int64                  `json:"points_left"`
	PenaltyLeft int64                  `json:"penalty_left"`
	SwapsLeft   int                    `json:"swaps_left,omitempty"`
	TradeLeft   int64                  `json:"trade_left,omitempty" doc:"Points that a trade takes off, and that have bought nothing yet."`
	Unrolled    bool                   `json:"unrolled,omitempty" doc:"The dice rest on the picks, and are rolled as the character is made."`
	Features    []command.Feature      `json:"features,omitempty" doc:"What it would start with: those that were asked for, and then those that are picked if left alone."`
}

func draft(_ context.Context, c caller, in *struct {
	AtTable
	Body *table.Build
}) (Draft, error) {
	d, err := c.Draft(orZero(in.Body))
	if err != nil {
		return Draft{}, err
	}
	s, err := d.Sheet()
	if err != nil {
		return Draft{}, refusal.Mistake(err)
	}
	values, exact := sheet.ValuesJSON(s)
	features := record.Each(d.StartingFeatures(), func(f rules.Feature) command.Feature { return command.Feature(f) })
	return Draft{values, exact, d.Unplaced, d.PointsLeft, d.PenaltyLeft, d.SwapsLeft, d.TradeLeft, d.Unrolled, features}, nil
}
