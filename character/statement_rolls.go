package character

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/memo"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// rollFitter finds a character's level rolls. People keep a total, such as their hit points, and not each level's roll,
// so results that the dice could have given are chosen to add up to it. Only the rest are rolled.
type rollFitter struct {
	rs     *rules.Ruleset
	stated *Statement
	facts  rules.Facts // fit completes its level rolls
	added  []LevelRoll // given, chosen or rolled
}

func (f *rollFitter) fit(roller *dice.Roller) error {
	start := *f
	if err := f.fitStated(roller); err != nil {
		return err
	}
	var outgrown map[string]dice.Number
	for _, pool := range f.rs.Values {
		left, given := f.stated.Left[pool.ID]
		if _, sized := f.stated.Values[pool.ID]; given && !sized && left.Cmp(target{value: pool}.valueWith(f.rs, &f.facts)) > 0 {
			if outgrown == nil {
				outgrown = map[string]dice.Number{}
			}
			outgrown[pool.ID] = left
		}
	}
	if outgrown == nil {
		return nil
	}
	maps.Copy(outgrown, f.stated.Values)
	*f, f.stated.Values = start, outgrown
	return f.fitStated(roller)
}

func (f *rollFitter) fitStated(roller *dice.Roller) (err error) {
	if f.added, err = importedRolls(f.rs, Import{Level: f.facts.Level, LevelRolls: f.stated.LevelRolls, FromEarlierRules: f.stated.FromEarlierRules}); err != nil {
		return err
	}
	had := f.facts.LevelRolls
	f.facts.LevelRolls = map[string][]dice.Number{}
	for id, results := range had {
		f.facts.LevelRolls[id] = slices.Clone(results)
	}
	for _, given := range f.added {
		f.set(given.ID, given.Level, given.Roll.Total)
	}
	taken := map[*rules.Value]bool{}
	for _, t := range f.stated.targets(f.rs) {
		rolls := slices.DeleteFunc(f.rs.ValuesOf(rules.KindLevelRoll), func(v *rules.Value) bool { return taken[v] || !t.value.RestsOn(v) })
		for _, v := range rolls {
			taken[v] = true
		}
		f.reach(t, rolls)
	}
	for _, v := range f.rs.ValuesOf(rules.KindLevelRoll) {
		results := f.facts.LevelRolls[v.ID]
		for i := max(len(had[v.ID]), len(f.stated.LevelRolls[v.ID])); i < len(results); i++ {
			roll := &dice.Roll{Expression: results[i].String(), Total: results[i], ByHand: true}
			f.added = append(f.added, LevelRoll{ID: v.ID, Level: i + 1, Roll: roll, rolledHere: true})
		}
	}
	forRolls := f.forRolls()
	rolled, err := rollLevels(f.rs, &forRolls, f.facts.Level, roller)
	f.added = append(f.added, rolled...)
	if err != nil {
		return err
	}
	return AddRolls{rolled}.addTo(&f.facts)
}

func (f *rollFitter) forRolls() rules.Facts {
	facts := f.facts
	if f.stated.isNew {
		facts.Inputs = nil
	}
	return facts
}

// set replaces a level's result, or adds the next one.
func (f *rollFitter) set(id string, level int, result dice.Number) {
	if results := f.facts.LevelRolls[id]; level <= len(results) {
		results[level-1] = result
	} else {
		f.facts.LevelRolls[id] = append(results, result)
	}
}

// reach chooses results for the levels that have none. If those cannot meet the target, it chooses all that are not stated.
func (f *rollFitter) reach(t target, rolls []*rules.Value) {
	if len(rolls) == 0 {
		return
	}
	f.spread(t, f.slots(rolls, f.facts.LevelRolls))
	if f.stated.isNew || t.valueWith(f.rs, &f.facts) == t.want || t.isMetByStated(f.rs, f.facts, f.stated) {
		return
	}
	features := f.facts.Features
	f.facts.Features = slices.DeleteFunc(slices.Clone(features), IsCorrection)
	f.spread(t, f.slots(rolls, f.stated.LevelRolls))
	f.facts.Features = features
}

// slot is one level's roll, and the whole numbers that it can give.
type slot struct {
	id    string
	level int
	span
}

type span struct{ least, most int64 }

// slots returns the levels past those that have a result. It leaves out a roll that rests on another, or whose range is unknown.
func (f *rollFitter) slots(rolls []*rules.Value, fixed map[string][]dice.Number) (slots []slot) {
	for _, v := range rolls {
		if slices.ContainsFunc(f.rs.ValuesOf(rules.KindLevelRoll), v.RestsOn) {
			continue
		}
		for level := len(fixed[v.ID]) + 1; level <= f.facts.Level; level++ {
			results, err := spanOf(levelDice(f.rs, v, f.forRolls(), level))
			if err != nil {
				break
			}
			slots = append(slots, slot{v.ID, level, results})
		}
	}
	return slots
}

// levelDice returns the roll for a level, or "" if it cannot be made.
func levelDice(rs *rules.Ruleset, v *rules.Value, facts rules.Facts, level int) string {
	facts.Level = level
	roll, err := rs.LevelRoll(v, &facts)
	if err != nil {
		return ""
	}
	return roll.String()
}

var spanOf = memo.Of(func(text string) (span, error) {
	roll, err := dice.Parse(text)
	if err != nil {
		return span{}, err
	}
	results, err := odds.Solve(context.Background(), roll, odds.Options{Budget: rangeBudget})
	if err != nil {
		return span{}, err
	}
	const widest = 1 << 30
	s := span{results.Min().Ceil().Int64(), results.Max().Int64()}
	if s.least > s.most || s.least < -widest || s.most > widest {
		return s, fmt.Errorf("%s has no range of whole numbers to choose from", text)
	}
	return s, nil
})

// spread fills slots as evenly as it can, with the least that brings the value to its target.
func (f *rollFitter) spread(t target, slots []slot) {
	if len(slots) == 0 {
		return
	}
	var room int64
	for _, s := range slots {
		room += s.most - s.least
	}
	try := func(extra int64) dice.Number {
		after := room
		for i, s := range slots {
			after -= s.most - s.least
			share := min(max(extra/int64(len(slots)-i), extra-after), s.most-s.least)
			f.set(s.id, s.level, dice.Int(s.least+share))
			extra -= share
		}
		return t.valueWith(f.rs, &f.facts)
	}
	// Nearly always a point rolled is a point gained.
	if gap, err := t.want.Sub(try(0)); err != nil || gap.Sign() <= 0 || try(min(gap.Int64(), room)) == t.want {
		return
	}
	try(int64(sort.Search(int(room), func(extra int) bool { return try(int64(extra)).Cmp(t.want) >= 0 })))
}
