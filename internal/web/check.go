package web

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"net/url"
	"slices"

	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// checkPanel is a check about to be made, with its odds as the form stands.
type checkPanel struct {
	Check   *rules.Check
	Values  url.Values
	Ask     int64
	Targets []checkTarget
	// Problem says why it cannot be made, and Wanted what is still to be given. Remark goes with the odds.
	Problem, Wanted, Remark string

	Attempt *rules.Attempt
	Chances *rules.Chances
	Usual   bool          // no target is known, so the chances are against the check's usual one
	Chart   template.HTML // of the totals, if there are no outcomes to show

	member    *table.Member
	following string            // the attribute, unless one is chosen
	args      map[string]string // as the form stands
	asked     rules.Request     // by the GM
}

// checkPanel returns nil for a check that the game does not have, as after a change of rules.
func (req *request) checkPanel(m *table.Member, q *fields) *checkPanel {
	if req.failure != nil && req.failure.values.Has("check") {
		q.values = req.failure.values
	}
	check, err := req.seat.Rules.Check(q.text("check"))
	if err != nil {
		return nil
	}
	startAttribute(q, check)
	answerOpenAsk(q, m, check)
	p := &checkPanel{Check: check, Values: q.values, Ask: q.id("ask"), member: m}
	if check.Other() != nil {
		p.Targets = checkTargets(req.seat, m)
	}
	if asked, err := req.seat.RequestFor(m, p.Ask, rules.Request{}); err == nil {
		p.asked = asked
	}
	own := q.checkFor(m, "")
	p.args, p.following = own.Args, cmp.Or(q.followingAttribute(m.Sheet(), check, own), check.Attribute)
	wanted, err := req.seat.RequestFor(m, p.Ask, own.Request())
	if err = cmp.Or(q.err, err); err == nil {
		err = p.solve(req, wanted, q.id("against"))
	}
	switch {
	case err == nil || req.failure != nil: // a refused form says why itself
	case errors.Is(err, rules.ErrNeedsArgument):
		p.Wanted = refusal.Of(err).Message
	default:
		p.Problem = refusal.Of(err).Message
	}
	return p
}

// startAttribute turns the attribute by which a dialog is opened into one that a choice in it can still replace.
func startAttribute(q *fields, check *rules.Check) {
	if check.AttributeUse >= rules.AnyAttribute && attributeFollows(check) && !q.values.Has("from") {
		q.values.Set("from", q.text("attribute"))
		q.values.Del("attribute")
	}
}

// answerOpenAsk makes a player's dialog the answer to an ask for the same roll, which they would otherwise have to make twice.
// The GM's is left alone, as an answer cannot be secret.
func answerOpenAsk(q *fields, m *table.Member, check *rules.Check) {
	if q.id("ask") != 0 || q.seat.You.GM || !q.seat.Controls(m) {
		return
	}
	for _, ask := range slices.Backward(q.seat.Asks) {
		if ask.Request.Check != check.ID || !slices.Contains(ask.Answers, model.Answer{Character: m.ID}) {
			continue
		}
		unchosen := ask.Request.Attribute+q.text("attribute")+q.text("from") == ""
		if unchosen || cmp.Or(ask.Request.Attribute, check.Attribute) == cmp.Or(q.checkFor(m, "").Attribute, check.Attribute) {
			q.values.Set("ask", fmt.Sprint(ask.ID))
			return
		}
	}
}

func (p *checkPanel) solve(req *request, wanted rules.Request, against int64) error {
	ctx, c := req.r.Context(), p.member.Character
	aim, err := req.seat.OddsAim(p.member, against)
	if err != nil && refusal.Of(err).Status != refusal.Forbidden {
		return err
	}
	unknown := err
	if unknown != nil {
		p.Remark = sentence(refusal.Of(unknown).Message)
	}
	if p.Attempt, p.Chances, err = advice.CheckOdds(ctx, req.tables.Heavy, c, wanted, aim); err != nil {
		if unknown != nil && errors.Is(err, rules.ErrNeedsArgument) && p.Check.Other().Required {
			return nil
		}
		return err
	}
	if p.Chances.Outcomes == nil && p.Check.TakesTarget {
		wanted.Target, p.Usual = &p.Check.SheetTarget, true
		p.Remark = cmp.Or(p.Remark, "With no target, only a total is rolled.")
		_, p.Chances, err = advice.CheckOdds(ctx, req.tables.Heavy, c, wanted, aim)
	}
	if err == nil && p.Chances.Outcomes == nil && p.Check.HasRoll() {
		p.Chart, err = totalsChart(p.Chances)
	}
	if p.Check.GMOnly && p.Ask == 0 {
		err = cmp.Or(err, req.seat.RequireGM("use "+p.Check.Name))
	}
	return cmp.Or(err, refusal.Mistake(p.Attempt.Allowed()))
}

// Roll returns what is rolled, or "" if that is not known yet.
func (p *checkPanel) Roll() string {
	if p.Attempt == nil {
		return ""
	}
	return p.Attempt.Brief()
}

// RollsDice reports whether there are dice to roll by hand, of the check's own or of what follows it.
func (p *checkPanel) RollsDice() bool {
	return p.Check.HasRoll() || p.Check.Trigger || (p.Chances != nil && p.Chances.Results != nil)
}

func totalsChart(chances *rules.Chances) (template.HTML, error) {
	totals := chart.Series{Label: "Total"}
	for _, t := range chances.Totals {
		totals.Values, totals.Weights = append(totals.Values, t.Total), append(totals.Weights, t.Weight)
	}
	return inlineChart(totals)
}

// DefaultTarget returns the target that the check or the GM has set, or "".
func (p *checkPanel) DefaultTarget() string {
	if p.Attempt == nil || p.Attempt.Request.Target == nil || p.Values.Get("target") != "" {
		return ""
	}
	return fmt.Sprint(*p.Attempt.Request.Target)
}

// AsksTarget reports whether the player can give the number to meet.
func (p *checkPanel) AsksTarget() bool { return p.Check.TakesTarget && p.asked.Target == nil }

// Switches returns those that the GM's ask leaves to the player. It has settled the attribute if it names one.
func (p *checkPanel) Switches() []*rules.Switch {
	settled := p.asked.Attribute != "" || slices.ContainsFunc(p.Check.Switches, func(s *rules.Switch) bool {
		return s.Attribute != "" && slices.Contains(p.asked.With, s.ID)
	})
	return slices.DeleteFunc(slices.Clone(p.Check.Switches), func(s *rules.Switch) bool {
		return slices.Contains(p.asked.With, s.ID) || (settled && s.Attribute != "")
	})
}

// AsksAttribute reports whether the player chooses the attribute.
func (p *checkPanel) AsksAttribute() bool {
	return p.Ask == 0 && p.Check.AttributeUse >= rules.AnyAttribute
}

// rollCheck returns the handler of a form that rolls, and shows the result over the sheet if it came from there.
func rollCheck(read func(*fields) table.CharacterAction) func(*request) error {
	return func(req *request) error {
		events, err := req.doPosted(onCharacter(read))
		if err != nil {
			return err
		}
		if req.posted().flag("quick") {
			return req.goBack()
		}
		address := fmt.Sprint(sheetPath(req.seat.ID, req.pathNumber("character")), "?rolled=", events[0].Seq)
		if len(events) > 1 {
			address += "&effect=on"
		}
		return req.redirect(address)
	}
}
