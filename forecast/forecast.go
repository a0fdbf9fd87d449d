package forecast

import (
	"cmp"
	"context"
	"fmt"

	"github.com/statline/statline/internal/budget"
)

// How many fights are played.
const (
	DefaultFights = 200_000
	MaxFights     = 1_000_000_000
)

// Order says who acts when, in a fight that has not begun.
type Order string

// The orders.
const (
	Rolled Order = "rolled" // by the game's check, in each fight anew
	Listed Order = "listed" // the party and then its foes, as they are given
)

// Tactics says whom a fighter attacks, of the enemies who stand.
type Tactics string

// The tactics.
const (
	First   Tactics = "first"
	Weakest Tactics = "weakest" // with the least health left
	Random  Tactics = "random"
)

// Options are how a forecast is made. The zero value is fine.
type Options struct {
	Fights int // DefaultFights if it is 0
	// Margin, if set, stops early once the chances of victory and of a fall are known that closely.
	// Moves does so once that many have been played, at some 30 million a second on a core.
	Margin float64
	Moves  int
	Seed   int64

	Order   Order   // Rolled if it is empty
	Tactics Tactics // Random if it is empty
	Morale  bool
	// Worth has the ids of the fighters for whom to try one and two more points in each attribute.
	Worth []int64

	Cores    int                // to use, or 0 for all; it does not change the answer
	Progress func(done float64) // may be nil
}

// Validate refuses options that no fight could be played with.
func (o Options) Validate() error {
	_, err := o.withDefaults()
	return err
}

func (o Options) withDefaults() (Options, error) {
	o.Fights, o.Order, o.Tactics = cmp.Or(o.Fights, DefaultFights), cmp.Or(o.Order, Rolled), cmp.Or(o.Tactics, Random)
	switch {
	case o.Fights < 1 || o.Fights > MaxFights:
		return o, fmt.Errorf("a forecast plays from 1 to %d fights, not %d", MaxFights, o.Fights)
	case o.Order != Rolled && o.Order != Listed:
		return o, fmt.Errorf("the order is %s or %s, not %.40q", Rolled, Listed, o.Order)
	case o.Tactics != First && o.Tactics != Weakest && o.Tactics != Random:
		return o, fmt.Errorf("the tactics are %s, %s or %s, not %.40q", First, Weakest, Random, o.Tactics)
	}
	return o, nil
}

// Result is what the fights came to.
type Result struct {
	Options Options // with the defaults filled in
	Fights  int
	// Victory is that no foe is left standing, and someone in the party is. Unfinished is that both sides
	// are, when neither can hurt the other or after MaxRounds. AnyoneFalls is about the party.
	Victory, Unfinished, AnyoneFalls Estimate
	Rounds                           Estimate // counted from now
	Fighters                         []Fighter
	// ByRounds counts the fights that took each number of rounds, and ByHealth those that left the party each multiple of HealthStep.
	ByRounds, ByHealth []int
	HealthStep         int
	HealthName         string
	Worth              []Worth
}

// Fighter is how one fighter fared.
type Fighter struct {
	ID     int64
	Name   string
	Foe    bool
	Attack string // the one that it starts with, or "" if it has none
	// Down and Fled are set if it is so already. Health is what it starts with.
	Down, Fled               bool
	Health                   float64
	Falls, Flees, HealthLeft Estimate
}

// Estimate is a chance or a mean. Margin is half of its 95% interval, which is above 0 even for what was never seen.
type Estimate struct{ Value, Margin float64 }

// Run plays a fight many times. It returns ctx's error soon after ctx ends.
func Run(ctx context.Context, f Fight, o Options) (result *Result, err error) {
	o, err = o.withDefaults()
	if err != nil {
		return nil, err
	}
	if err := f.validate(o); err != nil {
		return nil, err
	}
	defer budget.Catch(&err)
	return newModel(ctx, f.characters(), f.expiring(), o.Morale).forecast(ctx, f, o)
}
