package rules

import (
	"cmp"
	"fmt"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules/internal/rulefile"
)

// MaxLevels is the most levels that any game can have.
const MaxLevels = 100

// Advancement says how characters grow.
type Advancement struct {
	Info
	MaxLevel int
	// UsesPoints is set if raises are bought. Otherwise the GM awards them.
	UsesPoints bool

	maxLevel, pointsPerLevel, raiseCost, raiseLimit formula
	raiseRequires                                   []requirement

	offers []string
	picks  []pickCount

	rs      *Ruleset
	earned  []int64 // points by each level, from level 1
	highest []int64 // the raise limit at each level
}

// PointsEarned returns the points that levels have given by level.
func (a *Advancement) PointsEarned(level int) int64 {
	return a.earned[min(max(level, 1), a.MaxLevel)-1]
}

// RaiseLimit returns the highest score that a raise can reach at level.
func (a *Advancement) RaiseLimit(level int) int64 { return a.highest[min(max(level, 1), a.MaxLevel)-1] }

// RaiseCost returns the points that it takes to raise an attribute to score: 0 if raises are awarded.
func (a *Advancement) RaiseCost(score int64) (int64, error) {
	if !a.UsesPoints {
		return 0, nil
	}
	cost, err := a.rs.wholeSetting(a.raiseCost.Expr, map[string]int64{attributeName: score})
	if err == nil && cost < 0 {
		err = fmt.Errorf("a raise to %d would cost %d points", score, cost)
	}
	return cost, err
}

// FirstLevel returns the first level from level on at which ok holds, or 0 if there is none.
func (a *Advancement) FirstLevel(level int, ok func(level int) bool) int {
	for ; level <= a.MaxLevel; level++ {
		if ok(level) {
			return level
		}
	}
	return 0
}

func (a *Advancement) applySettings(rs *Ruleset, problems *rulefile.Reporter) {
	top, err := rs.wholeSetting(a.maxLevel.Expr, nil)
	if err == nil && (top < 1 || top > MaxLevels) {
		err = fmt.Errorf("the highest level is from 1 to %d, not %d", MaxLevels, top)
	}
	if !problems.Add(a.maxLevel.At, err) {
		return
	}
	a.rs, a.MaxLevel, a.earned, a.highest = rs, int(top), make([]int64, top), make([]int64, top)
	for i := range top {
		at := map[string]int64{LevelID: i + 1}
		a.highest[i], err = rs.wholeSetting(a.raiseLimit.Expr, at)
		if !problems.Add(a.raiseLimit.At, err) {
			return
		}
		if i == 0 {
			continue
		}
		gained, err := rs.wholeSetting(a.pointsPerLevel.Expr, at)
		if err == nil && gained < 0 {
			err = fmt.Errorf("level %d would give %d points", i+1, gained)
		}
		if !problems.Add(a.pointsPerLevel.At, err) {
			return
		}
		a.earned[i] = a.earned[i-1] + gained
	}
}

// pointsLeft is the base of the value PointsID.
func (a *Advancement) pointsLeft(facts *Facts) dice.Number {
	return dice.Int(facts.Points + a.PointsEarned(facts.Level))
}

// PointForPoint reports whether every raise is bought for one point.
func (a *Advancement) PointForPoint() bool { return a.UsesPoints && a.raiseCost.String() == "1" }

// ValidateRaise says which of the game's conditions a character would fail once an attribute had risen, or returns nil.
func (a *Advancement) ValidateRaise(facts *Facts, attribute *Attribute) error {
	if a.raiseRequires == nil {
		return nil
	}
	facts = facts.Clone()
	facts.Scores[attribute.ID]++
	after, err := a.rs.EvaluateLazily(facts)
	if err != nil {
		return err
	}
	for _, r := range a.raiseRequires {
		if holds, err := r.Eval(after.scope); err != nil || holds.IsZero() {
			return cmp.Or(err, fmt.Errorf("raising %s to %s needs %s", attribute.Name, a.rs.ScoreText(facts.Scores[attribute.ID]), r.words()))
		}
	}
	return nil
}
