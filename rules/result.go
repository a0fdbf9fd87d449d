package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/statline/statline/dice"
)

// Result is a check that has been made.
type Result struct {
	Request Request
	Title   string
	Rolls   []*dice.Roll
	Total   dice.Number
	NoRoll  bool   // so there is no total
	Words   string // for the total, from a table of text
	// Outcome is empty if the check has none, or needs a target that was not given.
	Outcome string
	Success bool
	Margin  dice.Number
	Rank    *dice.Number // if the check has its own way to group results
	// Following are further rolls, such as damage.
	Following []FollowingRoll
	Says      []string
	// Aimed is set if another character took part, and ChangesOther if anything is to happen to them.
	Aimed, ChangesOther bool
	// Consequences are for the caller to apply, in order. A history holds the changes that they made instead.
	Consequences []Consequence
}

// FollowingRoll is a roll that an outcome calls for.
type FollowingRoll struct {
	ID, Name string
	Roll     *dice.Roll
	// IfSuccess is set if there was no target, so that the roll counts only should the check have succeeded.
	IfSuccess bool
	Words     string // from a table of text
}

// Verb says what a consequence does.
type Verb uint8

// The verbs.
const (
	AdjustPool  Verb = iota // Pool gains Amount, or All that it lacks
	AdjustField             // so does Feature's Field
	Gain                    // Feature is added
	Lose                    // Feature is removed
	Raise                   // the attribute Pool rises by 1
	GainLevels              // Amount of them
)

// Consequence is one thing that a check does to a character.
type Consequence struct {
	Verb    Verb
	OnOther bool
	Pool    string
	Feature Feature
	Field   string
	Amount  dice.Number // a loss if negative
	All     bool
	// Sets makes Amount what the pool or the field becomes, as far as its limits allow.
	Sets bool
}

// HasTotal reports whether the total says anything. It does not if the rules gave 0 in place of a roll, as for a monster's place in a fight.
func (r *Result) HasTotal() bool {
	diceless := len(r.Rolls) > 0 && !slices.ContainsFunc(r.Rolls, func(roll *dice.Roll) bool { return len(roll.Terms) > 0 })
	return !r.NoRoll && (!diceless || r.Outcome == "" || !r.Total.IsZero())
}

// String gives the result in a line: "Melee attack against 14: 17, success; Damage 9".
func (r *Result) String() string {
	text, separator := r.Title, ": "
	if r.HasTotal() {
		text, separator = text+separator+Worded(r.Total.String(), r.Words), ", "
	}
	if r.Outcome != "" {
		text += separator + r.Outcome
	}
	for _, following := range r.Following {
		text += fmt.Sprintf("; %s %s", following.Name, Worded(following.Roll.Total.String(), following.Words))
		if following.IfSuccess {
			text += " if it succeeds"
		}
	}
	for _, words := range r.Says {
		text += "; " + words
	}
	return text
}

// Compare ranks two results for turn order: by their ranks and then by the larger margin, or
// without ranks as [Result.CompareOpposed] does. It is positive if r is ahead.
func (r *Result) Compare(other *Result) int {
	if r.Rank == nil || other.Rank == nil {
		return r.CompareOpposed(other)
	}
	return cmp.Or(r.Rank.Cmp(*other.Rank), r.Margin.Cmp(other.Margin))
}

// CompareOpposed judges an opposed check: a success beats a failure, and then the larger margin wins.
// Ranks do not count, as the sides may roll different checks. It is positive if r wins.
func (r *Result) CompareOpposed(other *Result) int {
	group := 0
	if r.Outcome != "" && other.Outcome != "" {
		group = boolNumber(r.Success).Cmp(boolNumber(other.Success))
	}
	return cmp.Or(group, r.Margin.Cmp(other.Margin))
}

// Faces returns what the dice of each of the check's own rolls showed.
func (r *Result) Faces() [][]int64 {
	faces := make([][]int64, len(r.Rolls))
	for i, roll := range r.Rolls {
		faces[i] = facesOf(roll)
	}
	return faces
}

func facesOf(roll *dice.Roll) (faces []int64) {
	for _, term := range roll.Terms {
		for _, die := range term.Dice {
			if die.Sides != 0 {
				faces = append(faces, die.Face)
			}
		}
	}
	return faces
}
