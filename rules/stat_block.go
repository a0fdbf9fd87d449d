package rules

import (
	"cmp"

	"github.com/statline/statline/dice"
)

// StatBlocks says how a game's monsters and the like are made.
type StatBlocks struct {
	Info
	Example string // of a line; empty if the game reads none

	score    *int64
	patterns []pattern
}

// StatBlock is a character that states its numbers, and is free of the limits on creation.
type StatBlock struct {
	Name string
	// Numbers has scores, the level, and any values in place of their formulas, by id or name.
	Numbers  map[string]dice.Number
	Features []Feature
	Notes    string
}

// Score returns what a stat block has for an attribute that it does not state.
func (b *StatBlocks) Score(a *Attribute) int64 { return *cmp.Or(b.score, &a.Min) }
