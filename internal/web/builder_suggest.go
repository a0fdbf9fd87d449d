package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/balance"
	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/report"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// goals returns what a player may want as high as it can be, of what scores can change. The first is the default.
func goals(n sheet.Numbers) (options []option) {
	var rounded []string
	for _, v := range n.Values {
		if v.Kind == rules.KindRoll || !slices.ContainsFunc(n.Attributes, func(a sheet.Attribute) bool { return v.RestsOn(a.Value) }) {
			continue
		}
		options = append(options, option{v.ID, v.Name})
		if v.ShowsRemainder() {
			rounded = append(rounded, v.ID)
		}
	}
	for _, a := range n.Attributes {
		options = append(options, option{a.ID, a.Name})
	}
	if len(rounded) > 1 {
		return slices.Insert(options, 0, option{"min(" + strings.Join(rounded, ", ") + ")", "The lowest of these"})
	}
	return options
}

func (b *builder) requirement() string { return strings.TrimSpace(b.form.Get("require")) }

// suggest finishes the build in the best way, penalty and all. What it has placed, bought or paid already stays.
func (b *builder) suggest() error {
	seat := b.request.seat
	draft, err := seat.Draft(b.build)
	if err != nil {
		return err
	}
	s, err := draft.Sheet()
	if err != nil {
		return err
	}
	goal, require := cmp.Or(strings.TrimSpace(b.form.Get("goal")), goals(sheet.NumbersOf(s))[0].Value), []string(nil)
	if b.requirement() != "" {
		require = []string{b.requirement()}
	}
	label := goal
	if v, err := seat.Rules.Value(goal); err == nil { // as it is named on the page
		goal, label = v.ID, v.Name
	}
	request := advice.Finishing(draft, goal, require)
	if draft.Method.Kind == rules.Bought { // points on a score do not say that no more may go there
		request.Fixed, request.AtLeast = nil, request.Fixed
	}
	best, err := b.plan(request)
	if err != nil {
		return err
	}
	var scores []string
	for _, a := range seat.Rules.Attributes {
		scores = append(scores, a.Short+" "+report.Score(seat.Rules, best, 0, a.ID))
	}
	b.build.Assign, b.build.Reduce = best.Builds[0], best.Reduction(0)
	b.Answer.Suggested = fmt.Sprintf("%s You now have %s.", report.Best(label, best), strings.Join(scores, ", "))
	return nil
}

// plan finds the best builds. If only what is settled already stands in the way, its refusal says so.
func (b *builder) plan(request balance.Request) (*balance.Best, error) {
	search := func() (*balance.Best, error) {
		return advice.Plan(b.request.r.Context(), b.request.tables.Heavy, b.request.seat.Rules, request)
	}
	best, err := search()
	if err == nil || len(b.build.Assign) == 0 || refusal.Of(err).Status != refusal.Invalid {
		return best, err
	}
	request.Fixed, request.AtLeast, request.Reduce = nil, nil, nil
	if _, afresh := search(); afresh != nil {
		return nil, err
	}
	return nil, errors.New("that cannot be done with the scores that you have so far; Suggest all afresh can do it, by moving them")
}

// Begun reports whether any score has been placed or bought.
func (p builderPage) Begun() bool { return len(p.build.Assign) > 0 }

// HalfDone reports whether there are scores to keep, and more to decide.
func (p builderPage) HalfDone() bool {
	return p.Begun() && (p.draft.Unfinished() != nil || p.draft.PointsLeft > 0)
}
