package rules

import (
	"slices"
	"strings"
)

// PublicResult returns what onlookers see of a result, if its character's sheet is hidden from them: the check, what was wielded in
// it, its rolls, and what follows it for anyone. other is their name for the character that it was aimed at, or "".
func (rs *Ruleset) PublicResult(r *Result, other string) *Result {
	seen := &Result{Rolls: r.Rolls, Total: r.Total, Words: r.Words, NoRoll: r.NoRoll, Outcome: r.Outcome, Success: r.Success}
	check, err := rs.Check(r.Request.Check)
	if err != nil { // it is from earlier rules
		seen.Title, _, _ = strings.Cut(r.Title, " (")
		if r.Aimed {
			seen.Title, _, _ = strings.Cut(seen.Title, " against ")
		}
		return seen
	}
	seen.Title = rs.publicTitle(check, r.Request, other)
	if rs.featuresCanFollow(check) { // a result does not say whose rule it came from
		return seen
	}
	seen.Says = r.Says
	for _, following := range r.Following {
		if check.givesAnyone(following.ID) {
			seen.Following = append(seen.Following, following)
		}
	}
	return seen
}

func (rs *Ruleset) publicTitle(check *Check, request Request, other string) string {
	a := &Attempt{Check: check, Request: request, sheet: &Sheet{rs: rs}}
	if rs.values[request.Attribute] == nil {
		a.Request.Attribute = ""
	}
	if other != "" && check.Other() != nil {
		a.gear.Other = &Other{Name: other}
	}
	for _, param := range check.Params {
		if param.Type == FeatureField && param.Kind.Improvised {
			a.args = append(a.args, argument{param: param, text: request.Args[param.ID]})
		}
	}
	return a.Title()
}

func (rs *Ruleset) featuresCanFollow(check *Check) bool {
	for t := range rs.templates() {
		if after := t.after[check.ID]; after.results != nil || slices.ContainsFunc(after.steps, func(s step) bool { return s.says != "" }) {
			return true
		}
	}
	return false
}

// givesAnyone reports whether a further roll is a follow-up's, or one that an outcome calls for whatever the character has.
func (c *Check) givesAnyone(id string) bool {
	always := func(result followingRoll) bool { return result.id == id && !result.when.Given() }
	return slices.Contains(idsOf(c.FollowUps), id) ||
		slices.ContainsFunc(c.aftermaths(), func(after aftermath) bool { return slices.ContainsFunc(after.results, always) })
}
