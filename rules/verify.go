package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules/internal/rulefile"
)

// What is here is asked of rules that are about to be used, and never of stored ones, which must go on opening.

const (
	maxTrialSheets = 400
	maxTrialParts  = 4_000_000 // of formulas, in all the sheets
	maxSweep       = 128       // scores, from the lowest
)

// Verify finds what loading does not: a character whose sheet cannot be computed, a check that can never be rolled, a penalty that
// cannot be paid, and worked examples that fail. It returns how many examples there are. Faults are returned as [Problems].
func (rs *Ruleset) Verify(ctx context.Context) (examples int, err error) {
	if err := rs.tryCreation(); err != nil {
		layers, _ := parseLayers(rs.sources) // they have been parsed before
		layers[0].Builtin = len(layers) > 1 && slices.Contains(BuiltinIDs(), layers[1].Header("extends").ID())
		for i, name := range rs.paths {
			layers[i].Name = name
		}
		return 0, rulefile.Blame(layers, err, func(shorter []rulefile.Layer) error {
			rs, err := compileLayers(shorter)
			if err != nil {
				return err
			}
			return rs.tryCreation()
		})
	}
	return rs.RunExamples(ctx)
}

func (rs *Ruleset) tryCreation() error {
	return rulefile.Report(func(r *rulefile.Reporter) {
		for _, m := range rs.Methods {
			r.Add(m.written.penalty.At, m.validatePenaltyPayable())
		}
		at, err := rs.trySheets()
		if r.Add(at, err) {
			r.Add(rs.tryChecks())
		}
	})
}

// VerifySettings says why characters could not be made by a method under the options as they are set, or returns nil.
func (rs *Ruleset) VerifySettings(method string) error {
	m, err := rs.Method(method)
	if err != nil {
		return err
	}
	if err := m.validatePenaltyPayable(); err != nil {
		if names := m.written.penalty.Names(); len(names) == 1 {
			return &OptionError{names[0], err}
		}
		return err
	}
	if len(rs.Changed()) == 0 {
		return nil
	}
	if _, err := rs.trySheets(); err != nil {
		return fmt.Errorf("with these options, %w", err)
	}
	return nil
}

// validatePenaltyPayable refuses a penalty that even the best array has too few points for.
func (m *Method) validatePenaltyPayable() error {
	if m.Penalty == nil {
		return nil
	}
	room := Sum(m.Free)
	for _, result := range m.results {
		room += result.Max().Int64()
	}
	for _, a := range m.rs.Attributes {
		room -= a.Min
	}
	// Dice that explode have no highest result.
	if most := m.penalties.Max(); most.Int64() > room && (m.penalties.LeftOut().Sign() == 0 || m.penalties.Min().Int64() > room) {
		return fmt.Errorf("no array can pay a penalty of %v: the best one has %s above the lowest scores", most, plaintext.Count(room, "point"))
	}
	return nil
}

// highestScore returns an attribute's maximum or, if it has none, the most that a method gives it.
func (rs *Ruleset) highestScore(a *Attribute) int64 {
	if a.HasMax() {
		return a.Max
	}
	scores := []int64{a.Min}
	for _, m := range rs.Methods {
		scores = slices.Concat(scores, m.Free, m.Array)
		for _, result := range m.results {
			scores = append(scores, result.Max().Int64())
		}
		if m.Kind == Bought && m.impossible == nil {
			prices := m.Prices(a)
			scores = append(scores, prices[len(prices)-1].Score)
		}
	}
	return slices.Max(scores)
}

// trySheets computes the sheets of characters that the rules allow: as a builder first shows each pick, with all scores alike, and at random.
func (rs *Ruleset) trySheets() (Position, error) {
	var trials []*Facts
	add := func() *Facts {
		trials = append(trials, rs.BlankFacts())
		return trials[len(trials)-1]
	}
	add()
	for _, choice := range rs.Choices {
		for _, pick := range choice.Catalogue[:min(len(choice.Catalogue), maxSweep)] {
			add().Choices[choice.ID] = pick.ID
		}
	}
	spans := make([]int64, len(rs.Attributes))
	for i, a := range rs.Attributes {
		spans[i] = rs.highestScore(a) - a.Min
	}
	for step := range min(slices.Max(spans), maxSweep) {
		facts := add()
		for i, a := range rs.Attributes {
			facts.Scores[a.ID] += min(step+1, spans[i])
		}
	}
	builders, random := len(trials), rand.New(rand.NewPCG(1, 1)) //nolint:gosec // the same rules must get the same verdict
	for len(trials) < maxTrialSheets {
		facts := add()
		if rs.Advancement.maxLevel.Given() {
			facts.Level += random.IntN(rs.Advancement.MaxLevel)
		}
		for i, a := range rs.Attributes {
			facts.Scores[a.ID] += random.Int64N(spans[i] + 1)
		}
		for _, choice := range rs.Choices {
			facts.Choices[choice.ID] = choice.Catalogue[random.IntN(len(choice.Catalogue))].ID
		}
	}
	levelRolls, roller := rs.ValuesOf(KindLevelRoll), dice.Seeded(1)
	for i, facts := range trials[:min(len(trials), 1+maxTrialParts/(1+rs.parts*(1+len(levelRolls))))] {
		if _, err := rs.Evaluate(facts); err != nil && i < builders {
			return rs.describeFault(facts, err)
		}
		for _, v := range levelRolls {
			roll, err := rs.RollForLevel(v, facts, roller)
			if err != nil {
				return rs.describeFault(facts, &valueError{v, err})
			}
			facts.LevelRolls[v.ID] = slices.Repeat([]dice.Number{roll.Total}, facts.Level)
		}
		if _, err := rs.Evaluate(facts); err != nil {
			return rs.describeFault(facts, err)
		}
	}
	return Position{}, nil
}

// describeFault says where a sheet fails, and for what character.
func (rs *Ruleset) describeFault(facts *Facts, err error) (Position, error) {
	culprit := rs.failingFormula(facts, err)
	var named []*Value
	for name := range rs.namesReached(culprit.Expr) {
		if v := rs.values[name]; v != nil {
			named = append(named, v)
		}
	}
	behind := withDependencies(named)
	var when []string
	for _, cause := range rs.Values {
		switch {
		case !behind[cause]:
		case cause.Kind == KindAttribute:
			when = append(when, fmt.Sprintf("%s is %d", cause.Name, facts.Scores[cause.ID]))
		case cause.Kind == KindLevel:
			when = append(when, fmt.Sprintf("the level is %d", facts.Level))
		case cause.Kind == KindLevelRoll && facts.LevelRolls[cause.ID] == nil:
			when = append(when, cause.Name+" is not rolled yet")
		case cause.varies.choice != nil:
			when = append(when, cause.varies.choice.Name+" is "+cause.varies.choice.Picked(facts.Choices).Name)
		}
	}
	when = slices.Compact(when)
	if when != nil {
		err = fmt.Errorf("%w, when %s", err, strings.Join(when, " and "))
	}
	return cmp.Or(culprit.At, Position{File: rs.paths[len(rs.paths)-1], Line: 1, Column: 1}), err
}

// failingFormula finds the formula behind a sheet's error: one of a value's own, or of a feature that the character has.
func (rs *Ruleset) failingFormula(facts *Facts, err error) (culprit formula) {
	s, _ := rs.EvaluateLazily(facts) // even with an error, it can compute a formula
	var suspects []formula
	fault, ofValue := errors.AsType[*valueError](err)
	if ofValue {
		v := fault.value
		suspects = []formula{v.varies.formula, v.start, v.least, v.limit}
		if v.varies.choice != nil {
			suspects[0] = v.varies.byPick[v.varies.choice.Picked(facts.Choices).ID]
		}
		culprit = v.roll
		if culprit.Expr == nil {
			culprit.At = v.at
		}
	}
	for _, h := range s.held {
		if h.Template == nil {
			continue
		}
		suspects = append(suspects, h.Template.when)
		for _, change := range h.Template.changes {
			if ofValue && change.value == fault.value.ID {
				suspects = append(suspects, change.formula)
			}
		}
	}
	for _, f := range suspects {
		if f.Expr == nil {
			continue
		}
		if _, err := f.Eval(s.scope); err != nil {
			return f
		}
	}
	return culprit
}
