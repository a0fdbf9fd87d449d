// Package advice answers a server's questions about odds and builds, within its share of the budget. None of them needs a table.
package advice

import (
	"context"
	"errors"

	"github.com/statline/statline/balance"
	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/limit"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/report"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// UsualParty is how many players a comparison is for, unless it is told.
const UsualParty = 4

// lightBudget is work so short that it need not wait at the gate.
const lightBudget = 0.002

var (
	heavy = balance.Options{Budget: limit.HeavyBudget}
	// light is for a remark beside something else, which is left out if it would take longer.
	light = balance.Options{Budget: 0.01}
)

// ask runs heavy work. What that refuses is the question's fault.
func ask[T any](ctx context.Context, gate limit.Gate, work func(context.Context) (T, error)) (T, error) {
	answer, err := limit.Run(ctx, gate, work)
	return answer, refusal.Mistake(err)
}

// Compare compares creation methods, or all of them if none is named.
func Compare(ctx context.Context, gate limit.Gate, rs *rules.Ruleset, methods []string, players int) (*report.Comparison, error) {
	return ask(ctx, gate, func(ctx context.Context) (*report.Comparison, error) {
		return report.Compare(ctx, rs, methods, players, heavy)
	})
}

// Fairness returns the figures of one method, or nil if they cannot be had quickly.
func Fairness(ctx context.Context, rs *rules.Ruleset, method string, players int) *balance.Comparison {
	comparison, _ := balance.Compare(ctx, rs, method, players, light)
	return comparison
}

// ArrayRank says how an array ranks among those that a method rolls, or "" if that cannot be had quickly.
func ArrayRank(rs *rules.Ruleset, method string, array []int64) string {
	standing, err := balance.Stand(context.Background(), rs, method, array, light)
	if err != nil {
		return ""
	}
	return report.Standing(standing)
}

// Plan finds the best builds.
func Plan(ctx context.Context, gate limit.Gate, rs *rules.Ruleset, request balance.Request) (*balance.Best, error) {
	return ask(ctx, gate, func(ctx context.Context) (*balance.Best, error) { return balance.Plan(ctx, rs, request, heavy) })
}

// Finishing asks for the best ways to finish a draft. Its assigned scores stay, and so does what it has paid of a penalty.
func Finishing(d *character.Draft, goal string, require []string) balance.Request {
	request := balance.Request{
		Goal: goal, Require: require, Method: d.Plan.Method, Array: d.Plan.Array, Choices: d.Plan.Choices,
		Fixed: d.Plan.Assign, Reduce: d.Plan.Reduce, Features: d.StartingFeatures(),
	}
	if d.Plan.Borrowed {
		request.Penalty = *d.Plan.Penalty
	}
	return request
}

// Raises returns the legal order of raises from a character to wanted scores.
func Raises(ctx context.Context, gate limit.Gate, c *character.Character, wanted map[string]int64) ([]balance.Raise, error) {
	return ask(ctx, gate, func(ctx context.Context) ([]balance.Raise, error) { return balance.Raises(ctx, c, wanted, heavy) })
}

// CheckOdds prepares a check, aimed at someone unless aim is nil, and solves it. If only the solving fails, the attempt is still returned.
func CheckOdds(ctx context.Context, gate limit.Gate, c *character.Character, request rules.Request, aim *character.Aim) (*rules.Attempt, *rules.Chances, error) {
	attempt, err := c.PrepareAgainst(request, aim)
	if err != nil {
		return nil, nil, refusal.Mistake(err)
	}
	chances, err := attempt.Odds(ctx, odds.Options{Budget: lightBudget})
	if errors.Is(err, odds.ErrTooMuchWork) {
		chances, err = limit.Run(ctx, gate, func(ctx context.Context) (*rules.Chances, error) {
			return attempt.Odds(ctx, odds.Options{Budget: limit.HeavyBudget})
		})
	}
	return attempt, chances, refusal.Mistake(err)
}

// FollowUpOdds solves a follow-up on a character's last check.
func FollowUpOdds(ctx context.Context, gate limit.Gate, c *character.Character, d rules.Decision, aim *character.Aim) (*rules.Prospect, error) {
	return ask(ctx, gate, func(ctx context.Context) (*rules.Prospect, error) {
		return c.FollowUpOdds(ctx, d, aim, odds.Options{Budget: limit.HeavyBudget})
	})
}

// Prospect is FollowUpOdds for a remark: it returns nil if they cannot be had quickly.
func Prospect(ctx context.Context, c *character.Character, d rules.Decision, aim *character.Aim) *rules.Prospect {
	prospect, _ := c.FollowUpOdds(ctx, d, aim, odds.Options{Budget: lightBudget})
	return prospect
}
