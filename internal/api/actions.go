package api

import (
	"context"
	"strings"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/table"
)

// Events is what an action put in the log, or a part of the log.
type Events struct {
	Events []narrate.EventJSON `json:"events"`
}

func eventsOf(events []*narrate.Event, err error) (Events, error) {
	out := Events{make([]narrate.EventJSON, len(events))} // never null
	for i, e := range events {
		out.Events[i] = e.JSON()
	}
	return out, err
}

type actionRequest[A any] struct {
	AtTable
	Once
	Body *A
}

// action adds the route of an action whose fields are the request's body.
func action[A table.Action](a *api, id, path, summary string) {
	answer(a, inTable(id, "POST "+atTable+path, summary), func(ctx context.Context, c caller, in *actionRequest[A]) (Events, error) {
		return eventsOf(c.Do(ctx, in.Key, orZero(in.Body)))
	})
}

type changeRequest[C any] struct {
	AtCharacter
	Once
	Body *C
}

// onCharacter adds the route of an action on one character, which toAction makes from the request's body.
func onCharacter[B any](a *api, path, summary string, toAction func(B) table.CharacterAction) {
	op := inTable("character-"+strings.ReplaceAll(path, "/", "-"), "POST "+atCharacter+"/"+path, summary)
	answer(a, op, func(ctx context.Context, c caller, in *changeRequest[B]) (Events, error) {
		return eventsOf(c.Do(ctx, in.Key, table.On(in.Character, toAction(orZero(in.Body)))))
	})
}

func characterAction[A table.CharacterAction](a *api, path, summary string) {
	onCharacter(a, path, summary, func(action A) table.CharacterAction { return action })
}

func characterCommand[C command.Command](a *api, path, summary string) {
	onCharacter(a, path, summary, func(cmd C) table.CharacterAction { return table.Run(cmd) })
}

type seatRequest struct {
	AtTable
	Once
	Seat int64 `path:"seat"`
}

func grantReroll(ctx context.Context, c caller, in *seatRequest) (Events, error) {
	return eventsOf(c.Do(ctx, in.Key, table.GrantReroll{Seat: in.Seat}))
}

// Removal says what else happens when a player is removed.
type Removal struct {
	KeepInvitation bool `json:"keep_invitation,omitempty" doc:"Without it the invitation is replaced, so that they cannot join again."`
}

func removePlayer(ctx context.Context, c caller, in *struct {
	AtTable
	Once
	Seat int64 `path:"seat"`
	Body *Removal
}) (Events, error) {
	return eventsOf(c.Do(ctx, in.Key, table.RemovePlayer{Seat: in.Seat, KeepInvitation: orZero(in.Body).KeepInvitation}))
}

type newcomerRequest struct {
	AtTable
	Once
	Newcomer int64 `path:"newcomer"`
}

func decide(letIn bool) func(context.Context, caller, *newcomerRequest) (Events, error) {
	return func(ctx context.Context, c caller, in *newcomerRequest) (Events, error) {
		return eventsOf(c.Do(ctx, in.Key, table.Decide{Newcomer: in.Newcomer, LetIn: letIn}))
	}
}

func closeAsk(ctx context.Context, c caller, in *struct {
	AtTable
	Once
	Ask int64 `path:"ask"`
}) (Events, error) {
	return eventsOf(c.Do(ctx, in.Key, table.CloseAsk{Ask: in.Ask}))
}

func changeRules(ctx context.Context, c caller, in *actionRequest[table.NewRules]) (Events, error) {
	move, err := c.PlanMove(ctx, orZero(in.Body))
	if err != nil {
		return Events{}, err
	}
	return eventsOf(c.Do(ctx, in.Key, move))
}

// Consequences is what a change of rules would do.
type Consequences struct {
	Consequences []table.Consequence `json:"consequences"`
}

func previewRules(ctx context.Context, c caller, in *actionRequest[table.NewRules]) (out Consequences, err error) {
	move, err := c.PlanMove(ctx, orZero(in.Body))
	if err == nil {
		out.Consequences, err = c.Preview(ctx, move)
	}
	return out, err
}
