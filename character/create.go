package character

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// DefaultName is the name of a character that was given none.
const DefaultName = "Unnamed"

// Creation is a request for a new character.
type Creation struct {
	Name   string
	Author string
	Plan
}

// New makes a level 1 character. It rolls what the plan has not rolled and
// places what it has not placed. If nothing is assigned, it also spends the
// points or pays the penalty. If no feature of a required kind is named, the
// rules' prompts stand in for their names.
func New(rs *rules.Ruleset, creation Creation, roller *dice.Roller) (*Character, error) {
	plan, err := rollPlan(rs, creation.Plan, roller)
	if err != nil {
		return nil, err
	}
	draft, err := NewDraft(rs, plan)
	if err != nil {
		return nil, err
	}
	if err := draft.unwritten(false); err != nil {
		return nil, err
	}
	if plan, err = draft.Completed(len(creation.Assign) == 0, roller); err != nil {
		return nil, err
	}
	if plan, err = rollGear(rs, plan, draft.Plan.Features, roller); err != nil {
		return nil, err
	}
	origin, err := finishedOrigin(rs, plan)
	if err != nil {
		return nil, err
	}
	return begin(rs, creation.Author, Begin{Name: creation.Name, Level: 1, Origin: origin}, nil, roller)
}

// rollPlan rolls the penalty, which is known before anyone chooses, and then the array.
func rollPlan(rs *rules.Ruleset, plan Plan, roller *dice.Roller) (Plan, error) {
	method, err := rs.Method(plan.Method)
	if err != nil {
		return plan, err
	}
	if plan.Borrowed && method.Penalty != nil {
		if plan.Array == nil {
			return plan, fmt.Errorf("to borrow another player's array, give its %s", plaintext.Count(len(rs.Attributes), "score"))
		}
		if plan.Penalty == nil {
			penalty, err := roller.Total(method.Penalty)
			if err != nil {
				return plan, err
			}
			plan.Penalty = new(penalty.Int64())
		}
	}
	if method.Kind == rules.Rolled && plan.Array == nil {
		choices, err := ChoicesByID(rs, plan.Choices)
		if err == nil {
			plan.Array, plan.Rolls, err = method.For(choices).RollArray(roller)
		}
		return plan, err
	}
	return plan, nil
}

// Completed returns the plan with the rest of its array placed, the best
// scores where its picks favour them, and the features that it lacks. With everything set, it also spends the
// points and pays the penalty.
func (d *Draft) Completed(everything bool, roller *dice.Roller) (Plan, error) {
	plan, err := d.completedScores(everything, roller)
	plan.Features = d.completedFeatures()
	plan.Features = withBudgetsSpent(d.rules, plan)
	return plan, err
}

func (d *Draft) completedScores(everything bool, roller *dice.Roller) (Plan, error) {
	plan, order := d.Plan, d.favouredFirst()
	plan.Assign = map[string]int64{}
	maps.Copy(plan.Assign, d.Plan.Assign)
	if d.Method.Kind == rules.Bought {
		if everything {
			plan.Assign = d.spendToQualify(order, roller)
		}
		return plan, nil
	}
	open := slices.DeleteFunc(slices.Clone(order), func(a *rules.Attribute) bool { _, placed := plan.Assign[a.ID]; return placed })
	rest := map[string]int64{}
	if d.Method.Kind == rules.Fixed {
		var err error
		if rest, err = rules.Fit(d.left, open); err != nil {
			return plan, err
		}
	} else if !d.Unrolled {
		for i, score := range d.unplacedFor(open) {
			rest[open[i].ID] = score
		}
	}
	maps.Copy(plan.Assign, rest)
	if everything && d.PenaltyLeft > 0 {
		plan.Reduce = d.payRest(order, plan.Assign)
	}
	return plan, nil
}

// unplacedFor orders the rolled scores for open: the best for the favoured, and the rest as they fell.
func (d *Draft) unplacedFor(open []*rules.Attribute) []int64 {
	scores, favoured := slices.Clone(d.Unplaced), d.rules.Favoured(d.Plan.Choices)
	for i, a := range open {
		if slices.Contains(favoured, a.ID) {
			best := i + slices.Index(scores[i:], slices.Max(scores[i:]))
			scores[i], scores[best] = scores[best], scores[i]
		}
	}
	return scores
}

func (d *Draft) favouredFirst() []*rules.Attribute {
	favoured := d.rules.Favoured(d.Plan.Choices)
	rank := func(a *rules.Attribute) uint { return uint(slices.Index(favoured, a.ID)) } // -1 sorts last
	return slices.SortedStableFunc(slices.Values(d.rules.Attributes), func(a, b *rules.Attribute) int { return cmp.Compare(rank(a), rank(b)) })
}

// spendToQualify spends the rest, and draws again while the scores fall short of what the picks require.
func (d *Draft) spendToQualify(order []*rules.Attribute, roller *dice.Roller) map[string]int64 {
	const maxTries = 30
	trial := *d
	trial.Scores = d.spendRest(order, roller)
	for try := int64(1); try < maxTries && validateRequirements(d.rules, d.Plan.Choices, nil, trial.Sheet) != nil; try++ {
		trial.Scores = d.spendRest(order, dice.Seeded(try))
	}
	return trial.Scores
}

// spendRest buys one step at a time, for an attribute chosen at random, or in turn if the dice are rolled by hand.
func (d *Draft) spendRest(order []*rules.Attribute, roller *dice.Roller) map[string]int64 {
	scores, left, favoured := maps.Clone(d.Scores), d.PointsLeft, d.rules.Favoured(d.Plan.Choices)
	var prices [][]rules.Price // each from the attribute's score upward
	for _, a := range order {
		prices = append(prices, slices.DeleteFunc(d.Method.Prices(a), func(p rules.Price) bool { return p.Score < scores[a.ID] }))
	}
	for turn := 0; ; turn++ {
		var open []int
		for i, steps := range prices {
			if len(steps) > 1 && steps[1].Cost-steps[0].Cost <= left {
				open = append(open, i)
				if slices.Contains(favoured, order[i].ID) {
					open = append(open, i, i) // three times as likely as the others
				}
			}
		}
		if open == nil {
			return scores
		}
		i := open[turn%len(open)]
		if !roller.ByHand() {
			i = open[roller.IntN(len(open))]
		}
		left -= prices[i][1].Cost - prices[i][0].Cost
		prices[i] = prices[i][1:]
		scores[order[i].ID] = prices[i][0].Score
	}
}

// payRest takes what is left of the penalty off the least favoured attributes.
func (d *Draft) payRest(order []*rules.Attribute, assigned map[string]int64) map[string]int64 {
	reduce, left := map[string]int64{}, d.PenaltyLeft
	maps.Copy(reduce, d.Plan.Reduce)
	for _, a := range slices.Backward(order) {
		if paid := min(left, min(assigned[a.ID], a.Max)+d.Plan.Trade[a.ID]-a.Min-reduce[a.ID]); paid > 0 {
			reduce[a.ID], left = reduce[a.ID]+paid, left-paid
		}
	}
	return reduce
}
