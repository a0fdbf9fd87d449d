package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ChangesFrom lists what differs from an earlier sheet, which may be under other rules: "Armour class: 11 → 13".
func (s *Sheet) ChangesFrom(before *Sheet) []string {
	if before.rs == s.rs {
		return compareValues(before, s)
	}
	return slices.Concat(compareValues(before, s), compareGranted(before, s), compareChecks(before.rs, s.rs))
}

func compareValues(before, after *Sheet) (changes []string) {
	old := before.rs.values
	for _, v := range after.rs.Values {
		now := after.Value(v.ID)
		switch was := before.Value(v.ID); {
		case old[v.ID] == nil && v.Kind == KindLevelRoll:
			changes = append(changes, v.Name+" is new, and is rolled for each level so far when the move is made; numbers that rest on it are an example")
		case v.Kind == KindLevelRoll && old[v.ID].Kind == v.Kind && old[v.ID].Formula().String() != v.Formula().String():
			changes = append(changes, fmt.Sprintf("%s is rolled as %v from now on; earlier levels keep their rolls", v.Name, v.Formula()))
		case old[v.ID] == nil && after.Shows(v):
			changes = append(changes, fmt.Sprintf("%s is new: %s", v.Name, v.Format(now)))
		case old[v.ID] != nil && was != now:
			changes = append(changes, fmt.Sprintf("%s: %s → %s", v.Name, v.Format(was), v.Format(now)))
		}
	}
	for _, v := range before.rs.Values {
		if after.rs.values[v.ID] == nil && before.Shows(v) {
			changes = append(changes, fmt.Sprintf("%s (%s) leaves the sheet; the history keeps it", v.Name, v.Format(before.Value(v.ID))))
		}
	}
	return changes
}

// compareGranted lists the features that only one of two sheets gets from the rules.
func compareGranted(before, after *Sheet) (changes []string) {
	for _, side := range []struct {
		has, lacks *Sheet
		format     string
	}{{after, before, "The %s %s now comes with %s"}, {before, after, "The %s %s no longer comes with %s"}} {
		for _, h := range side.has.held {
			if _, lacking := side.lacks.Feature(h.Kind, h.Name); h.From != "" && lacking != nil {
				changes = append(changes, fmt.Sprintf(side.format, strings.ToLower(h.Of.Name), h.Name, h.From))
			}
		}
	}
	return changes
}

func compareChecks(before, after *Ruleset) (changes []string) {
	old := map[string]*Check{}
	for _, check := range before.Checks {
		old[check.ID] = check
	}
	changed := map[string]bool{}
	for _, check := range after.Checks {
		switch was := old[check.ID]; {
		case was == nil:
			changes = append(changes, fmt.Sprintf("The check %s is new", check.ID))
		case before.checkDigest(was) == after.checkDigest(check) || (check.IsUse() && changed[check.Like]):
		case check.About != was.About && check.About != "":
			changed[check.ID], changes = true, append(changes, fmt.Sprintf("The check %s has different rules: %s", check.ID, check.About))
		default:
			changed[check.ID], changes = true, append(changes, fmt.Sprintf("The check %s has different rules", check.ID))
		}
		delete(old, check.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(old)) {
		changes = append(changes, fmt.Sprintf("The check %s is gone", id))
	}
	return changes
}

// checkDigest returns text that differs between two rulesets if a check's
// rules do, counting the named rolls and the options that it uses.
func (rs *Ruleset) checkDigest(c *Check) string {
	digest, names := c.written()
	for _, name := range names {
		digest += rs.Setting(name)
	}
	return digest
}

// describeRules returns a check's rules as text, and the names that they come to use. No option changes either.
func (rs *Ruleset) describeRules(c *Check) (text string, names []string) {
	exprs := append(c.exprs(), c.margin.Expr, c.rank.Expr)
	for _, f := range c.FollowUps {
		for _, r := range f.requires {
			exprs = append(exprs, r.Expr)
		}
	}
	names = slices.Sorted(maps.Keys(rs.namesReached(exprs...)))
	for _, name := range names {
		if roll := rs.rolls[name]; roll != nil {
			for _, f := range roll.varies.all() {
				exprs = append(exprs, f.Expr)
			}
		}
	}
	return fmt.Sprint(c.Rules(), c.terms(), exprs), names
}

// terms lists all that decides how a check plays, apart from its expressions.
func (c *Check) terms() []any {
	terms := []any{c.AttributeUse, c.Attribute}
	for _, s := range c.Switches {
		terms = append(terms, "switch", s.ID, s.Attribute)
	}
	for _, outcome := range c.Outcomes {
		terms = append(terms, *outcome)
	}
	if c.defaultTarget != nil {
		terms = append(terms, "target", *c.defaultTarget)
	}
	for _, p := range c.Params {
		terms = append(terms, "takes", p.ID, p.Type, p.Default, idsOf(p.Selections))
	}
	for _, f := range c.FollowUps {
		terms = append(terms, "then", f.ID, fmt.Sprint(f.costs), f.rerolls, f.keeps, f.better, f.Repeats, f.bonus.Text, len(f.replaces), idsOf(f.Params), f.then.lines())
	}
	return terms
}
