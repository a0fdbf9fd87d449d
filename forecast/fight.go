package forecast

import (
	"maps"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/encounter"
)

// MaxFighters is the most in one fight.
const MaxFighters = 200

const party, foes = 0, 1

// Fight is who fights, as they are now.
type Fight struct {
	// Encounter has the sides, 0 for the party and 1 for its foes, and how far the fight has come.
	Encounter encounter.Encounter
	// Characters has each fighter's, by its id.
	Characters map[int64]*character.Character
	// AttacksMade is how many attacks the fighter whose turn it is has made in it.
	AttacksMade int
	// JustFallen has the ids of those who have fallen in this round, which may yet end with a morale check.
	JustFallen []int64

	surprised []int // the sides, for those who are added later
}

// Between returns a fight that has not begun. The ids count from 1, through the party and then its foes. A character may be in it many times.
func Between(partyMembers, theirFoes []*character.Character) Fight {
	return Fight{}.Add(party, partyMembers...).Add(foes, theirFoes...)
}

// Add returns the fight with more fighters on a side. They come last in the order, and get the next ids.
func (f Fight) Add(side int, characters ...*character.Character) Fight {
	var id int64
	for _, fighter := range f.Encounter.Fighters {
		id = max(id, fighter.ID)
	}
	f = f.clone()
	for _, c := range characters {
		id++
		f.add(side, id, c)
	}
	return f
}

// Join is Add for one fighter with an id of its own. One who is in the fight stays as it is.
func (f Fight) Join(side int, id int64, c *character.Character) Fight {
	if _, in := f.Encounter.Fighter(id); !in {
		f = f.clone()
		f.Encounter.Fighters = slices.DeleteFunc(f.Encounter.Fighters, func(left encounter.Fighter) bool { return left.ID == id })
		f.add(side, id, c)
	}
	return f
}

// Surprise returns the fight with a side, 0 or 1, passed over in the first round. So are any who are added to that side.
func (f Fight) Surprise(side int) Fight {
	f = f.clone()
	f.surprised = append(slices.Clip(f.surprised), side)
	for i, in := range f.Encounter.Fighters {
		f.Encounter.Fighters[i].Surprised = in.Surprised || in.Side == side
	}
	return f
}

// add changes a clone.
func (f *Fight) add(side int, id int64, c *character.Character) {
	f.Encounter.Fighters = append(f.Encounter.Fighters, encounter.Fighter{ID: id, Side: side, Surprised: slices.Contains(f.surprised, side)})
	f.Characters[id] = c
}

func (f Fight) clone() Fight {
	all := map[int64]*character.Character{}
	maps.Copy(all, f.Characters)
	f.Encounter.Fighters, f.Characters = slices.Clone(f.Encounter.Fighters), all
	return f
}

// Has reports whether anyone is on a side.
func (f Fight) Has(side int) bool {
	return slices.ContainsFunc(f.Encounter.Order(), func(in encounter.Fighter) bool { return in.Side == side })
}

func (f Fight) characters() (all []*character.Character) {
	for _, fighter := range f.Encounter.Order() {
		all = append(all, f.Characters[fighter.ID])
	}
	return all
}

// expiring returns the kinds of the features that timers will end.
func (f Fight) expiring() (kinds []string) {
	for _, t := range f.Encounter.Timers {
		kinds = append(kinds, t.Kind)
	}
	return kinds
}
