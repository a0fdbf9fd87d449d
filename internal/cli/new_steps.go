package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// step is one answer, and the plan that it leads to.
type step struct {
	label string
	plan  character.Plan
}

// build asks until the plan is whole. Any answer can be taken back.
func (g *guide) build(plan character.Plan) (character.Plan, error) {
	trail, preferred := []character.Plan{plan}, 0
	for {
		draft, err := character.NewDraft(g.rs, trail[len(trail)-1])
		if err != nil {
			return plan, err
		}
		title, steps := g.nextSteps(draft)
		answers := g.describe(draft, steps)
		detail, done, unmet := g.soFar(draft), -1, draft.Unfinished()
		if unmet == nil {
			unmet = draft.Unqualified()
			if unmet == nil {
				done, answers = len(answers), append(answers, doneLabel(draft))
			} else {
				detail += "\n" + unmet.Error()
			}
		}
		if len(trail) > 1 {
			answers = append(answers, "← Take back the last step")
		}
		if answers == nil {
			return plan, unmet
		}
		if draft.Method.Kind != rules.Bought || preferred >= len(steps) {
			preferred = 0
		}
		preferred, err = g.ask.choose(title, detail, answers, preferred)
		switch {
		case err != nil:
			return plan, err
		case preferred < len(steps):
			trail = append(trail, steps[preferred].plan)
		case preferred == done:
			if draft.Method.Kind == rules.Bought {
				draft.Plan.Assign = draft.Scores // so that points kept on purpose stay unspent
			}
			return draft.Plan, nil
		default:
			trail = trail[:len(trail)-1]
		}
	}
}

func doneLabel(d *character.Draft) string {
	if d.PointsLeft > 0 {
		return "Done, with " + plaintext.Count(d.PointsLeft, "point") + " unspent"
	}
	return "Done"
}

func with(numbers map[string]int64, id string, n int64) map[string]int64 {
	changed := map[string]int64{}
	maps.Copy(changed, numbers)
	changed[id] = n
	return changed
}

// nextSteps returns the question to ask, and the answers that the rules allow.
func (g *guide) nextSteps(d *character.Draft) (title string, steps []step) {
	title = "Keep these scores?"
	for _, a := range g.rs.Attributes {
		plan, score := d.Plan, d.Scores[a.ID]
		switch _, placed := plan.Assign[a.ID]; {
		case d.Method.Kind == rules.Bought:
			prices := d.Method.Prices(a)
			if i := slices.IndexFunc(prices, func(p rules.Price) bool { return p.Score > score }); i >= 0 {
				plan.Assign = with(plan.Assign, a.ID, prices[i].Score)
				title, steps = plaintext.Count(d.PointsLeft, "point")+" left. Raise what?", append(steps, step{a.Name + " to " + g.rs.ScoreText(prices[i].Score), plan})
			}
		case len(d.Unplaced) > 0 && !placed:
			highest := slices.Max(d.Unplaced)
			plan.Assign = with(plan.Assign, a.ID, highest)
			title, steps = fmt.Sprintf("Where does the %s go? (to place: %s)", g.rs.ScoreText(highest), g.rs.ScoresText(d.Unplaced)), append(steps, step{a.Name, plan})
		case len(d.Unplaced) == 0 && d.PenaltyLeft > 0:
			plan.Reduce = with(plan.Reduce, a.ID, plan.Reduce[a.ID]+1)
			title, steps = fmt.Sprintf("%d of the penalty left. Lower what?", d.PenaltyLeft), append(steps, step{fmt.Sprint(a.Name, " to ", score-1), plan})
		}
	}
	if len(d.Unplaced) == 0 && d.PenaltyLeft == 0 {
		title, steps = g.rearrangements(d, title, steps)
	}
	steps = slices.DeleteFunc(steps, func(s step) bool { _, err := character.NewDraft(g.rs, s.plan); return err != nil })
	if len(steps) == 0 && d.Unfinished() == nil {
		title = "Keep these scores?"
	}
	return title, steps
}

// rearrangements adds the swaps and trades that the method may allow.
func (g *guide) rearrangements(d *character.Draft, title string, steps []step) (string, []step) {
	for i, a := range g.rs.Attributes {
		for _, b := range g.rs.Attributes[i+1:] {
			if plan := d.Plan; d.SwapsLeft > 0 && plan.Trade == nil && d.Scores[a.ID] != d.Scores[b.ID] {
				plan.Assign = with(with(plan.Assign, a.ID, d.Plan.Assign[b.ID]), b.ID, d.Plan.Assign[a.ID])
				title, steps = "Swap two scores, or keep them?", append(steps, step{"Swap " + a.Name + " and " + b.Name, plan})
			}
		}
	}
	if d.Method.Trade == nil {
		return title, steps
	}
	by := int64(-1)
	if d.TradeLeft >= d.Method.Trade.Cost {
		by = 1
	}
	for _, a := range g.rs.Attributes {
		if plan := d.Plan; plan.Trade[a.ID]*by >= 0 {
			plan.Trade = with(plan.Trade, a.ID, plan.Trade[a.ID]+by)
			steps = append(steps, step{a.Name + " to " + g.rs.ScoreText(d.Scores[a.ID]+by), plan})
		}
	}
	if by > 0 {
		return "Raise what?", steps
	}
	return "You may " + d.Method.Trade.String() + ". Lower what?", steps
}

// describe labels each step with what it gives.
func (g *guide) describe(d *character.Draft, steps []step) []string {
	var rows [][2]string
	for _, s := range steps {
		next, _ := character.NewDraft(g.rs, s.plan) // nextSteps has tried it
		rows = append(rows, [2]string{s.label, strings.Join(g.gains(d, next), ", ")})
	}
	return g.menuLines(rows)
}

// gains lists the numbers that the attribute changed by next has, and those that it moves.
func (g *guide) gains(d, next *character.Draft) (gains []string) {
	before, err := d.Sheet()
	after, nextErr := next.Sheet()
	if cmp.Or(err, nextErr) != nil {
		return nil
	}
	now := sheet.NumbersOf(after)
	for _, a := range now.Attributes {
		if d.Plan.Assign[a.ID] != next.Plan.Assign[a.ID] || d.Scores[a.ID] != next.Scores[a.ID] {
			for i, cell := range a.Cells {
				gains = append(gains, strings.ToLower(now.Columns[i].Name)+" "+cell.Text)
			}
		}
	}
	for _, n := range slices.Concat(now.Groups, now.Values) {
		if before.Value(n.ID) != after.Value(n.ID) || (n.Remark != "" && before.Unused(n.Value) != after.Unused(n.Value)) {
			gain := n.Short + " " + n.Text
			if n.Remark != "" {
				gain += " (" + n.Remark + ")"
			}
			gains = append(gains, gain)
		}
	}
	return gains
}

func (g *guide) soFar(d *character.Draft) string {
	var parts []string
	for _, a := range g.rs.Attributes {
		score := "_"
		if d.IsPlaced(a.ID) {
			score = g.rs.ScoreText(d.Scores[a.ID])
		}
		parts = append(parts, a.Short+" "+score)
	}
	return strings.Join(parts, " · ")
}
