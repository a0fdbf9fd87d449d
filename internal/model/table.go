// Package model is what a table is made of, apart from who may change it and how it is stored.
package model

import (
	"time"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// Limits on what a table holds.
const (
	MaxSeats      = 100 // removed ones included
	MaxCharacters = 500 // retired ones included
	MaxAsks       = 4
)

// Table is a GM's table, or the place where one person keeps a character.
type Table struct {
	ID        string
	Name      string
	Solo      bool
	CreatedAt time.Time
	RulesRef  character.RulesRef
	Method    string
	Penalty   *int64 // for using another player's array
	// EarlierPenalties has those that were rolled under other rules, by their roll, for if those rules return.
	EarlierPenalties map[string]int64
	Asks             []Ask
	Fight            *Fight          // nil between fights
	ApprovesHits     bool            // players' hits on the GM's fighters wait for the GM
	BestiaryEntries  []BestiaryEntry // secret from players
	Door             Door
	Newcomers        []Newcomer
	InviteEpoch      int64 // invitations of another epoch are void
}

// Door says what happens to someone who opens the invitation.
type Door string

// The ways that a table can treat newcomers.
const (
	Open     Door = "open"
	Approved Door = "approve"
	Closed   Door = "closed"
)

// Newcomer is someone who waits for the GM to let them in.
type Newcomer struct {
	ID        int64
	Name      string
	TokenHash string
}

// Ask is a check that the GM has asked some characters for.
type Ask struct {
	ID        int64
	Title     string
	Request   rules.Request
	TurnOrder bool
	Answers   []Answer
}

// Answer is one character's part in an Ask. Result is nil until it has rolled.
type Answer struct {
	Character int64
	Result    *rules.Result
	Entry     int           // the number of the roll in the character's history
	Rerolled  *rules.Result // the result that a reroll replaced
	ByNPC     bool          // its margin tells of numbers that players may not see
}

// GMSeat is the id of every table's first seat.
const GMSeat = 1

// Seat is a person at a table.
type Seat struct {
	ID       int64
	Name     string
	GM       bool
	Removed  bool
	KeyEpoch int64 // secrets of another epoch are void
	Rolled   *Rolled
	// EarlierArrays has those that were rolled under other rules, by how they were rolled, for if those rules return.
	EarlierArrays map[string]*Rolled
}

// Rolled is the array that was rolled for a seat.
type Rolled struct {
	Array []int64
	Rolls []*dice.Roll
}

// Invitation is the seat of a Secret that lets new players join.
const Invitation = 0

// Secret is what a token's hash opens.
type Secret struct {
	TableID       string
	SeatID, Epoch int64
}
