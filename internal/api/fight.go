package api

import (
	"encoding/json"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

func (a *api) fightRoutes() {
	action[table.StartFight](a, "start-fight", "/fight", "Start a fight, and ask for its turn order (GM)")
	action[table.NextTurn](a, "next-turn", "/fight/next", "Start the next turn (GM, or the player whose turn it is)")
	action[table.BackTurn](a, "back-turn", "/fight/back", "Go back a turn, and bring back what expired (GM)")
	action[table.JoinFight](a, "join-fight", "/fight/join", "Bring characters or new stat blocks into the fight, or start one with them (GM)")
	action[table.LeaveFight](a, "leave-fight", "/fight/leave", "Take fighters out of the fight (GM)")
	action[table.HideFighters](a, "hide-fighters", "/fight/hide", "Hide fighters from players, or show them (GM)")
	action[table.MoveFighter](a, "move-fighter", "/fight/move", "Change a fighter's place in the order (GM)")
	action[table.Afflict](a, "afflict", "/fight/condition", "Give several characters a condition, for rounds or until a turn (GM)")
	action[table.RevealDefence](a, "reveal-defence", "/fight/reveal", "Show players fighters' defences, and so the odds against them (GM)")
	action[table.AmendHit](a, "amend-hit", "/fight/amend", "Halve, double or change the damage of the last hit (GM)")
	action[table.EndFight](a, "end-fight", "/fight/end", "End the fight, delete fallen stat blocks and ask for death rolls (GM)")
	action[table.ApproveHit](a, "approve-hit", "/fight/approve", "Apply a player's hit that is waiting, or decline it (GM)")
	action[table.SetApproval](a, "set-approval", "/approval", "Say whether players' hits wait for the GM (GM)")
	action[table.KeepStatBlocks](a, "keep-stat-blocks", "/bestiary", "Keep stat blocks in the bestiary, or add them to a prepared fight (GM)")
	action[table.DropFromBestiary](a, "drop-from-bestiary", "/bestiary/remove", "Remove a creature or a prepared fight (GM)")
	action[table.Damage](a, "damage", "/damage", "Hurt or heal several characters (GM)")
	action[table.PartyCheck](a, "party-check", "/party", "Make one check, such as a rest, for the whole party (GM)")
	action[table.Say](a, "say", "/say", "Put a short message in the log")
	action[table.BeginNight](a, "begin-night", "/night", "Mark in the log where a night of play begins (GM)")
}

// Fight is the fight as one seat may see it.
type Fight struct {
	Round    int       `json:"round" doc:"0 until the first turn."`
	Turn     int64     `json:"turn" doc:"Send it with next and back, so that a repeat moves once."`
	Current  int64     `json:"current,omitempty" doc:"Whose turn it is, unless that fighter is hidden from this seat."`
	Ask      int64     `json:"ask,omitempty" doc:"The ask that waits for the turn order."`
	Fighters []Fighter `json:"fighters" doc:"In the order of their turns."`
	LastHit  []Hit     `json:"last_hit,omitempty" doc:"For the GM: what amend would change."`
	Held     []HeldHit `json:"held,omitempty" doc:"For the GM: what waits for approval."`
}

// Fighter is one place in a fight's order.
type Fighter struct {
	Character int64                  `json:"character"`
	Name      string                 `json:"name"`
	Health    model.Health           `json:"health" enum:"unhurt,wounded,down"`
	Foe       bool                   `json:"foe,omitempty"`
	Hidden    bool                   `json:"hidden,omitempty"`
	Surprised bool                   `json:"surprised,omitempty"`
	Acted     bool                   `json:"acted,omitempty" doc:"Its turn in this round is over."`
	Revealed  bool                   `json:"revealed,omitempty"`
	Defences  map[string]json.Number `json:"defences,omitempty" doc:"Players get a non-player character's only if it is revealed."`
	Timers    []Timer                `json:"timers,omitempty"`
}

// Timer says when a fighter's feature ends.
type Timer struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Until string `json:"until"`
}

// Hit is the damage that a fighter has just taken.
type Hit struct {
	Character int64       `json:"character"`
	Amount    json.Number `json:"amount"`
}

// HeldHit is a player's hit that waits for the GM.
type HeldHit struct {
	ID        int64  `json:"id"`
	Character int64  `json:"character"`
	Text      string `json:"text"`
}

// BestiaryEntry is a creature in the bestiary, or a prepared fight.
type BestiaryEntry struct {
	Name   string  `json:"name"`
	Fight  bool    `json:"fight,omitempty"`
	Groups []Group `json:"groups"`
}

// Group is so many of a stat block.
type Group struct {
	command.StatBlock
	Count int    `json:"count"`
	Notes string `json:"notes,omitempty"`
}

func bestiaryEntryOf(p model.BestiaryEntry) BestiaryEntry {
	return BestiaryEntry{p.Name, p.Fight, record.Each(p.Groups, func(g model.Group) Group {
		features := record.Each(g.Block.Features, func(f rules.Feature) command.Feature { return command.Feature(f) })
		return Group{command.StatBlock{Name: g.Block.Name, Set: g.Block.Numbers, Features: features}, g.Count, g.Block.Notes}
	})}
}

func fightOf(f *table.FightView) *Fight {
	if f == nil {
		return nil
	}
	out := &Fight{Round: f.Round, Turn: f.Turn, Current: f.Current, Ask: f.Ask, Fighters: []Fighter{}}
	out.LastHit = record.Each(f.LastHit, func(h table.Hit) Hit { return Hit{h.Character, h.Amount.Decimal()} })
	out.Held = record.Each(f.Held, func(h table.HeldHit) HeldHit { return HeldHit{h.ID, h.Character, h.Text} })
	for _, row := range f.Fighters {
		fighter := Fighter{
			Character: row.ID, Name: row.Name, Health: row.Health, Foe: row.Foe, Hidden: row.Hidden, Surprised: row.Surprised, Acted: row.Acted,
			Revealed: row.Revealed, Defences: map[string]json.Number{}, Timers: record.Each(row.Timers, func(t table.Timer) Timer { return Timer(t) }),
		}
		for _, defence := range row.Defences {
			fighter.Defences[defence.ID] = defence.Number.Decimal()
		}
		out.Fighters = append(out.Fighters, fighter)
	}
	return out
}
