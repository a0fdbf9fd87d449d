package sheet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// A sheet leaves out a chance that would hold it up; asking for that check's odds still gives it.
const (
	chanceBudget = 0.01
	chancesTime  = time.Second
)

// Chance is a check as the sheet offers it.
type Chance struct {
	Check     *rules.Check
	Attribute string // its id, if the check uses one
	Args      map[string]string
	Roll      string // "1d20 + 2"
	// Text is the chance of success. Where that would say nothing, it is what the chance depends on, a mean or a range.
	Text string
	// Against is the target that Text assumes, as "vs 12", if the check needs one.
	Against string
}

func chanceOf(ctx context.Context, c *character.Character, check *rules.Check, attribute string) Chance {
	return ChanceWith(ctx, c, check, attribute, nil)
}

// ChanceWith lays out a check that is made with some arguments.
func ChanceWith(ctx context.Context, c *character.Character, check *rules.Check, attribute string, args map[string]string) Chance {
	chance, request := Chance{Check: check, Attribute: attribute, Args: args, Text: "?"}, rules.Request{Check: check.ID, Attribute: attribute, Args: args}
	if check.TakesTarget {
		request.Target, chance.Against = &check.SheetTarget, Against(check)
	}
	if ctx.Err() != nil {
		return chance
	}
	attempt, err := c.Prepare(request)
	if missing, ok := errors.AsType[*rules.FieldError](err); ok {
		chance.Text = dependsOn(check.Param(missing.Field).Name)
	}
	if err != nil {
		return chance
	}
	chance.Roll = attempt.Brief()
	if with, name := withOwnDice(c, attempt, request); with != nil {
		attempt, chance.Args, chance.Roll = with, with.Request.Args, with.Brief()+" ("+name+")"
	}
	solve := attempt.OutcomeOdds
	if cannotFail(check) {
		solve = attempt.Odds
	}
	switch chances, err := solve(ctx, odds.Options{Budget: chanceBudget}); {
	case err != nil:
	case chances.Success != nil && chance.Roll == "0" && len(chances.Totals) == 1 && check.AttributeUse < rules.AnyAttribute:
		chance.Roll, chance.Text = "", "no roll"
	default:
		chance.Text = summary(c.Sheet(), attempt, attribute, chances)
	}
	return chance
}

// withOwnDice makes an attempt again with the first feature that suits it and changes its roll, such as a weapon, and names that. It returns nil if there is none.
func withOwnDice(c *character.Character, bare *rules.Attempt, request rules.Request) (*rules.Attempt, string) {
	for _, param := range bare.Check.Params {
		if param.Type != rules.FeatureField || !HasDice(param.Kind) || param == RatedParam(bare.Check) || bare.Request.Args[param.ID] != "" || !bare.Reads(param) {
			continue
		}
		name := c.Sheet().Suited(bare.Check, param, bare.Request.Args)
		request.Args = map[string]string{param.ID: name}
		maps.Copy(request.Args, bare.Request.Args)
		if with, err := c.Prepare(request); err == nil && with.Brief() != bare.Brief() {
			return with, name
		}
	}
	return nil, ""
}

// HasDice reports whether features of a kind have a roll of their own.
func HasDice(kind *rules.FeatureKind) bool {
	return slices.ContainsFunc(kind.Fields, func(f *rules.Field) bool { return f.Type == rules.RollField })
}

func cannotFail(check *rules.Check) bool {
	return check.Outcomes != nil && !slices.ContainsFunc(check.Outcomes, func(o *rules.Outcome) bool { return !o.Success })
}

// summary returns the one figure that a sheet gives for an attempt.
func summary(s *rules.Sheet, attempt *rules.Attempt, attribute string, chances *rules.Chances) string {
	if chances.Success != nil && chances.Success.Sign() == 0 {
		if name := lacking(s, attempt, attribute); name != "" {
			return dependsOn(name)
		}
	}
	switch {
	case chances.Success != nil && !cannotFail(attempt.Check):
		return chart.Percent(chances.Success)
	case len(chances.Results) > 0:
		return "mean " + strings.ToLower(chances.Results[0].Name) + " " + chances.Results[0].Mean().FloatString(1)
	case chances.LeftOut.Sign() > 0:
		return chances.Min().String() + " or more"
	}
	return Range(chances.Min(), chances.Max())
}

// lacking names what an attempt is rolled against and has none of yet: a rating, or a pool that builds up from 0. It returns "" if there is no such thing.
func lacking(s *rules.Sheet, attempt *rules.Attempt, attribute string) string {
	if rated := RatedParam(attempt.Check); rated != nil && attribute == "" {
		return rated.Name
	}
	outline, err := attempt.Outline()
	if err != nil {
		return ""
	}
	for _, pool := range TestedPools(s.Ruleset(), outline) {
		if !pool.StartsFull() && s.Value(pool.ID).IsZero() {
			return pool.Name
		}
	}
	return ""
}

// TestedPools returns the pools that a check's conditions name.
func TestedPools(rs *rules.Ruleset, outline rules.Outline) []*rules.Value {
	return slices.DeleteFunc(rs.ValuesOf(rules.KindPool), func(pool *rules.Value) bool {
		return !slices.ContainsFunc(outline.Tests, func(test rules.Test) bool { return test.When != nil && slices.Contains(test.When.Names(), pool.ID) })
	})
}

func dependsOn(name string) string { return "by " + strings.ToLower(name) }

// Against returns "vs 12" for a check whose chance on the sheet assumes a target, or else "".
func Against(check *rules.Check) string {
	if !check.TakesTarget {
		return ""
	}
	return fmt.Sprint("vs ", check.SheetTarget)
}

// Range writes "3 to 8", or one number if that is all there is.
func Range(low, high dice.Number) string {
	if low == high {
		return low.String()
	}
	return low.String() + " to " + high.String()
}
