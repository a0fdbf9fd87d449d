package forecast

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/budget"
)

// Count is how many of one monster suit a fight.
type Count struct {
	// Monsters is that number. AtLimit is set if more would suit it better, but a forecast takes no more fighters.
	Monsters int
	AtLimit  bool
	// Tried has the fights that were played to find it, by their number of monsters.
	Tried []Trial
}

// Trial is the forecast with so many of the monster.
type Trial struct {
	Monsters int
	*Result
}

// HowMany finds how many of a monster, on top of any foes that the fight has, bring the chance of victory nearest to a half.
// If risk is above 0, it finds the most that keep the chance of anyone falling under that.
func HowMany(ctx context.Context, f Fight, monster *character.Character, risk float64, o Options) (count *Count, err error) {
	o, err = o.withDefaults()
	if err != nil {
		return nil, err
	}
	if !(risk >= 0 && risk < 1) {
		return nil, fmt.Errorf("the risk of a fall is above 0%% and below 100%%, not %v%%", 100*risk)
	}
	if o.Worth != nil {
		return nil, errors.New("ask how many monsters suit, or what points are worth, but not both at once")
	}
	one := f.Add(foes, monster)
	if err := one.validate(o); err != nil {
		return nil, err
	}
	defer budget.Catch(&err)
	m, results := newModel(ctx, one.characters(), f.expiring(), o.Morale), map[int]*Result{}
	play := func(n int) {
		results[n] = budget.Must(m.forecast(ctx, f.Add(foes, slices.Repeat([]*character.Character{monster}, n)...), o))
	}
	suits := func(n int) bool {
		if risk > 0 {
			return results[n].AnyoneFalls.Value < risk
		}
		return results[n].Victory.Value >= 0.5
	}
	limit := MaxFighters - len(f.characters())
	low, high := 0, 1 // low suits, or is none, and high does not
	for high <= limit {
		play(high)
		if !suits(high) {
			break
		}
		low, high = high, max(min(2*high, limit), high+1)
	}
	for high-low > 1 {
		middle := (low + high) / 2
		play(middle)
		if suits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	if low == 0 && f.validate(o) == nil {
		results[0], _ = m.forecast(ctx, f, o) // the other foes may have no attack
	}
	count = &Count{Monsters: low, AtLimit: low == limit}
	offBy := func(r *Result) float64 { return math.Abs(r.Victory.Value - 0.5) }
	if risk == 0 && !count.AtLimit && (results[low] == nil || offBy(results[high]) < offBy(results[low])) {
		count.Monsters = high
	}
	for n := range limit + 1 {
		if results[n] != nil {
			count.Tried = append(count.Tried, Trial{n, results[n]})
		}
	}
	return count, ctx.Err()
}

// Nearest returns the trial with the number that was found or, if that is none and leaves no fight, with one.
func (c *Count) Nearest() Trial {
	return c.Tried[slices.IndexFunc(c.Tried, func(t Trial) bool { return t.Monsters >= c.Monsters })]
}
