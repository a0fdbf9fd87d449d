package model

import (
	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/rules"
)

// Limits on a fight.
const (
	MaxFighters = 100
	MaxTimers   = 200
	MaxHeldHits = 100
)

// The sides of a fight.
const (
	PartySide = iota
	FoeSide
)

// Fight is a table's encounter. Its fighters' ids are those of characters.
type Fight struct {
	encounter.Encounter
	// Request is the check that ranks fighters. Its Check is empty if they go as they are listed.
	Request rules.Request
	// Turn is the event that began this turn, or the fight.
	Turn int64
	// TurnChanges has, for each of Past, the events of what happened as that turn ended.
	TurnChanges []Span
	// Seen is the GM's fighters that have been in the open, and Revealed those whose defence players know.
	Seen, Revealed []int64
	LastHit        []Hit
	Held           []HeldHit
}

// HeldHit is what a player's check would do to one of the GM's fighters, if the GM approves.
type HeldHit struct {
	ID, Character int64
	Entry         *character.Entry
}

// Hit is a blow that can still be changed. Had is the health that it met, and Entry the number of its entry in the character's history.
type Hit struct {
	Character   int64
	Amount, Had dice.Number
	Entry       int
}

// Health is how a fighter looks to anyone.
type Health string

// The ways that a fighter can look.
const (
	Unhurt  Health = "unhurt"
	Wounded Health = "wounded"
	Down    Health = "down"
)

// FightPart is the fight's start, end, order, turn or timers, or how a fighter looks.
const FightPart Part = "fight"

// The kinds of event in and between fights.
const (
	FightBegan     EventKind = "fight"        // Name: the side that is surprised
	FightEnded     EventKind = "fight-end"    // Numbers: the rounds
	TurnBegan      EventKind = "turn"         // Numbers: the round; Cast, unless the fighter is hidden
	TurnTakenBack  EventKind = "turn-back"    // as TurnBegan
	FighterJoined  EventKind = "fight-join"   //
	FighterLeft    EventKind = "fight-leave"  //
	FighterHidden  EventKind = "fight-hide"   //
	FighterShown   EventKind = "fight-show"   //
	FighterMoved   EventKind = "fight-move"   //
	TimerSet       EventKind = "timer"        // Name: the feature; Cast: whose turn; Numbers: 1 for its end
	TriggerFailed  EventKind = "trigger"      // Details
	HealthChanged  EventKind = "health"       // Name: the Health
	DefenceShown   EventKind = "defence"      //
	DefenceCovered EventKind = "defence-off"  //
	ApprovalOn     EventKind = "approval"     //
	ApprovalOff    EventKind = "approval-off" //
	HitHeld        EventKind = "hit-held"     // Name: what it would do
	HitDropped     EventKind = "hit-drop"     // Name: its cause
	LeftOut        EventKind = "left-out"     // Details: why, of a check for the whole party
	Said           EventKind = "say"          // Name: the message
	NightBegan     EventKind = "night"        //
)
