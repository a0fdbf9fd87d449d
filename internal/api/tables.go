package api

import (
	"context"
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/internal/table"
)

// Table is a table as one seat may see it.
type Table struct {
	ID           string            `json:"id"`
	Name         string            `json:"name"`
	Solo         bool              `json:"solo,omitempty"`
	Ruleset      string            `json:"ruleset"`
	Outdated     bool              `json:"outdated,omitempty" doc:"The built-in game has been corrected since. The GM can move to it with corrected."`
	Options      map[string]string `json:"options"`
	Method       string            `json:"method"`
	Penalty      *int64            `json:"penalty,omitempty" doc:"What another player's array costs."`
	Door         model.Door        `json:"door,omitempty" enum:"open,approve,closed" doc:"What happens to someone who opens the invitation."`
	Newcomers    []Newcomer        `json:"newcomers,omitempty" doc:"For the GM: who is waiting to be let in."`
	You          int64             `json:"you" doc:"This token's seat."`
	Seats        []Seat            `json:"seats"`
	Characters   []Character       `json:"characters"`
	Targets      []Target          `json:"targets,omitempty" doc:"Whom this seat can aim a check at, by the names that it knows."`
	Asks         []OpenAsk         `json:"asks"`
	Fight        *Fight            `json:"fight,omitempty"`
	ApprovesHits bool              `json:"approves_hits,omitempty" doc:"Players' hits on the GM's fighters wait for the GM."`
	Bestiary     []BestiaryEntry   `json:"bestiary,omitempty" doc:"For the GM."`
	LastEvent    int64             `json:"last_event" doc:"Follow the log after this to miss nothing."`
}

// Seat is a person at a table.
type Seat struct {
	ID      int64   `json:"id"`
	Name    string  `json:"name"`
	GM      bool    `json:"gm,omitempty"`
	Removed bool    `json:"removed,omitempty"`
	Array   []int64 `json:"array,omitempty"`
}

// Target is a character, by the name that this seat knows.
type Target struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// Newcomer is someone who waits for the GM to let them in.
type Newcomer struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// OpenAsk is a check that the GM has asked for.
type OpenAsk struct {
	ID        int64                `json:"id"`
	Title     string               `json:"title"`
	Request   command.CheckRequest `json:"request"`
	TurnOrder bool                 `json:"turn_order,omitempty"`
	Answers   []Answer             `json:"answers" doc:"In turn order, if the ask has one."`
}

// Answer is one character's part in an ask. It has no total until it has rolled, nor if the check has no roll.
type Answer struct {
	Character int64       `json:"character"`
	Name      string      `json:"name"`
	Answered  bool        `json:"answered,omitempty"`
	Total     json.Number `json:"total,omitempty"`
	Outcome   string      `json:"outcome,omitempty"`
}

func tableOf(v table.View) Table {
	out := Table{
		ID: v.ID, Name: v.Name, Solo: v.Solo, Ruleset: v.Rules.ID, Outdated: v.Rules.Outdated(), Options: v.Rules.Changed(), Method: v.Method,
		Penalty: v.Penalty, Door: v.Door, You: v.You.ID, LastEvent: v.LastEvent, Characters: []Character{}, Asks: []OpenAsk{},
		Fight: fightOf(v.FightView()), ApprovesHits: v.ApprovesHits, Bestiary: record.Each(v.Bestiary(), bestiaryEntryOf),
	}
	if v.You.GM {
		out.Newcomers = record.Each(v.Newcomers, func(n model.Newcomer) Newcomer { return Newcomer{n.ID, n.Name} })
	}
	for _, s := range v.Seats {
		seat := Seat{ID: s.ID, Name: s.Name, GM: s.GM, Removed: s.Removed}
		if s.Rolled != nil {
			seat.Array = s.Rolled.Array
		}
		out.Seats = append(out.Seats, seat)
	}
	for _, m := range v.Characters() {
		out.Characters = append(out.Characters, characterOf(v, m))
	}
	out.Targets = record.Each(v.Targets(nil), func(t table.Target) Target { return Target(t) })
	for _, ask := range v.Asks {
		open := OpenAsk{ID: ask.ID, Title: ask.Title, Request: command.CheckRequestOf(ask.Request), TurnOrder: ask.TurnOrder}
		for _, standing := range v.Standings(ask) {
			answer := Answer{Character: standing.Character, Name: standing.Name}
			if result := standing.Result; result != nil {
				answer.Answered, answer.Outcome = true, result.Outcome
				if !result.NoRoll {
					answer.Total = result.Total.Decimal()
				}
			}
			open.Answers = append(open.Answers, answer)
		}
		out.Asks = append(out.Asks, open)
	}
	return out
}

func getTable(_ context.Context, c caller, _ *AtTable) (Table, error) { return tableOf(c.View), nil }

func getLog(_ context.Context, c caller, in *struct {
	AtTable
	After  int64 `query:"after" default:"-1" doc:"Start after this event. Without it, the latest are given."`
	Before int64 `query:"before" doc:"End before this event."`
	Limit  int   `query:"limit" default:"100" minimum:"1" maximum:"500"`
}) (Events, error) {
	if in.After >= 0 {
		return eventsOf(c.LogAfter(in.After, in.Limit))
	}
	return eventsOf(c.Log(in.Before, in.Limit))
}

func (a *api) watch(_ context.Context, c caller, _ *struct {
	AtTable
	After       int64 `query:"after" doc:"Start after this event. Without it, the stream starts now."`
	LastEventID int64 `header:"Last-Event-ID" doc:"The same, as a client that reconnects sends it."`
}) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		if err := a.streams.Serve(w, r, c.Session); err != nil {
			writeRefusal(w, err)
		}
	}}, nil
}
