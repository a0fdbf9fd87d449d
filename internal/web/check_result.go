package web

import (
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// checkResult is a check that has just been made.
type checkResult struct {
	*narrate.Event
	Effects   []*narrate.Event // on whom it was aimed at
	Waits     bool             // for the GM to approve the hit
	FollowUps []followUp
}

// AsksFaces reports whether the check was rolled by hand, and a follow-up can take more dice.
func (r *checkResult) AsksFaces() bool {
	return r.ByHand() && slices.ContainsFunc(r.FollowUps, func(f followUp) bool { return f.RollsDice() })
}

// followUp is a decision that is still open. Price names the pool that pays for it, if one does.
type followUp struct {
	character.OpenFollowUp
	Price    string
	Prospect *rules.Prospect // nil unless it is known
}

// followUpGroup is follow-ups that take the same things, and so share their controls. A folded one opens on a tap.
type followUpGroup struct {
	FollowUps []followUp
	Folded    bool
}

// Groups folds all but the first of those that have controls, so that the result stays in sight.
func (r *checkResult) Groups() (groups []followUpGroup) {
	folded := false
	for i, f := range r.FollowUps {
		if last := len(groups) - 1; i > 0 && f.takesTheSameAs(r.FollowUps[i-1]) {
			groups[last].FollowUps = append(groups[last].FollowUps, f)
		} else {
			groups, folded = append(groups, followUpGroup{[]followUp{f}, folded && f.Params != nil}), folded || f.Params != nil
		}
	}
	return groups
}

func (u followUp) takesTheSameAs(other followUp) bool {
	return slices.EqualFunc(u.Features, other.Features, func(a, b rules.Held) bool { return a.Name == b.Name }) &&
		slices.EqualFunc(u.Params, other.Params, func(a, b *rules.Field) bool {
			return a.ID == b.ID && a.Type == b.Type && a.Kind == b.Kind && a.Selections == nil && b.Selections == nil
		})
}

// First returns the follow-up whose id starts the names of the group's controls.
func (g followUpGroup) First() followUp { return g.FollowUps[0] }

// Controls returns a control for each parameter.
func (g followUpGroup) Controls(f *form) (controls []control) {
	u := g.First()
	for _, param := range u.Params {
		c := f.Control(u.ID+"."+argPrefix, param, "")
		if param.Kind != nil {
			c.Hint = "" // it is about the kind, and not this use
		}
		if param == u.Subject() {
			for _, h := range u.Features {
				c.Options = append(c.Options, option{h.Name, h.Name})
			}
		}
		controls = append(controls, c)
	}
	return controls
}

func (req *request) checkResult(m *table.Member, q *fields) (*checkResult, error) {
	seq, wanted := q.id("rolled"), 1
	if q.flag("effect") { // the next event is what it did to another
		wanted++
	}
	events, err := req.seat.LogAfter(seq-1, wanted)
	i := slices.IndexFunc(events, func(e *narrate.Event) bool { return e.Seq == seq && isCheckBy(m, e) })
	if i < 0 {
		return nil, err
	}
	result := &checkResult{Event: events[i], Effects: events[i+1:], Waits: req.seat.HitWaits(seq), FollowUps: followUps(req.seat, m, seq)}
	if aim, unknown := req.seat.FollowUpOddsAim(m, seq); unknown == nil {
		for i, f := range result.FollowUps {
			d := rules.Decision{FollowUp: f.ID}
			if subject := f.Subject(); f.Features != nil { // the first in its list
				d.Args = map[string]string{subject.ID: f.Features[0].Name}
			} else if subject != nil { // any text has the same odds
				d.Args = map[string]string{subject.ID: subject.Name}
			}
			result.FollowUps[i].Prospect = advice.Prospect(req.r.Context(), m.Character, d, aim)
		}
	}
	return result, nil
}

// Outlook says what would come of the follow-up, or returns "".
func (u followUp) Outlook() string {
	if u.Prospect == nil || u.Prospect.Success == nil {
		return ""
	}
	if certain := u.Prospect.Outcomes; len(certain) == 1 {
		return "Then: " + certain[0].Name + "."
	}
	return "Chance of success: " + chart.Percent(u.Prospect.Success) + "."
}

func followUps(s *table.Session, m *table.Member, seq int64) (all []followUp) {
	for _, f := range s.FollowUps(m, seq) {
		open := followUp{OpenFollowUp: f}
		if pool, err := s.Rules.Pool(f.Pool()); f.Pool() != "" && err == nil {
			open.Price = pool.Name + ": " + m.Sheet().Text(pool) + " left"
		}
		all = append(all, open)
	}
	return all
}
