package model

import "github.com/statline/statline/rules"

// MaxBestiarySize is about the most bytes in a bestiary, which is stored again with every turn of a fight.
const MaxBestiarySize = 128 << 10

// BestiaryEntry is a creature in the GM's bestiary, or a prepared fight.
type BestiaryEntry struct {
	Name   string
	Fight  bool
	Groups []Group // a creature has one, of one
}

// Group is so many of a stat block.
type Group struct {
	Block rules.StatBlock
	Count int
}

// BestiaryPart is the GM's creatures and prepared fights.
const BestiaryPart Part = "bestiary"

// The bestiary's events, which are secret.
const (
	BestiaryAdded   EventKind = "bestiary"        // Name
	BestiaryRemoved EventKind = "bestiary-remove" // Name
)
