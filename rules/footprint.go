package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Footprint is what some checks can read and change on some characters. A simulation keeps one result for all characters
// that look alike to the checks, and follows each part of a character by itself, in place of every mix of them.
type Footprint struct {
	// Parts change apart from each other, and no number that the checks read rests on two. The first has the health.
	// What the checks change but never read is in none.
	Parts []Part

	usages map[*Ruleset]*usage
}

// Part is some pools and kinds of feature, by id.
type Part struct{ Pools, Kinds []string }

// slot is a pool, or all features of one kind.
type slot struct{ pool, kind string }

// NewFootprint follows the checks with these ids, on and between the sheets, whose games must have a health pool.
// Features of the expiring kinds can also be removed.
func NewFootprint(sheets []*Sheet, checks, expiring []string) *Footprint {
	f, changing := &Footprint{usages: map[*Ruleset]*usage{}}, map[slot]bool{}
	for _, kind := range expiring {
		changing[slot{kind: kind}] = true
	}
	for _, s := range sheets {
		if f.usages[s.rs] == nil {
			f.usages[s.rs] = newUsage(s.rs, checks, changing)
		}
		f.usages[s.rs].addFeaturesOf(s)
	}
	var ofTargets []string // by any of the rulesets
	for _, u := range f.usages {
		ofTargets = append(ofTargets, u.target.names...)
	}
	slices.Sort(ofTargets)
	var groups []map[slot]bool
	for _, s := range sheets {
		u := f.usages[s.rs]
		u.target.names = slices.Compact(slices.Clone(ofTargets))
		u.own.label, u.target.label = fmt.Sprint(u.own.rules, u.own.names), u.target.rules
		for i, group := range u.groups(s) {
			maps.DeleteFunc(group, func(at slot, _ bool) bool { return !changing[at] })
			if len(group) > 0 || i == 0 {
				groups = merge(groups, group)
			}
		}
	}
	for _, group := range groups {
		var p Part
		for at := range group {
			if at.pool != "" {
				p.Pools = append(p.Pools, at.pool)
			} else {
				p.Kinds = append(p.Kinds, at.kind)
			}
		}
		slices.Sort(p.Kinds)
		f.Parts = append(f.Parts, p)
	}
	return f
}

// merge adds a group, which joins all that it overlaps at the place of the first.
func merge(groups []map[slot]bool, added map[slot]bool) (merged []map[slot]bool) {
	placed := false
	for _, group := range groups {
		switch {
		case !slices.ContainsFunc(slices.Collect(maps.Keys(group)), func(at slot) bool { return added[at] }):
			merged = append(merged, group)
		case !placed:
			merged, placed = append(merged, added), true
			fallthrough
		default:
			maps.Copy(added, group)
		}
	}
	if !placed {
		merged = append(merged, added)
	}
	return merged
}

// PartOf returns the index of the part that a consequence changes, or -1.
func (f *Footprint) PartOf(c Consequence) int {
	return slices.IndexFunc(f.Parts, func(p Part) bool {
		if c.Pool != "" {
			return c.Verb == AdjustPool && slices.Contains(p.Pools, c.Pool)
		}
		return slices.Contains(p.Kinds, c.Feature.Kind)
	})
}

// Key returns text that is the same for two facts only if they are alike in this part.
func (p Part) Key(facts *Facts) string {
	var key strings.Builder
	for _, id := range p.Pools {
		state := facts.Pools[id]
		key.WriteString(state.Spent.String() + " " + state.Pinned.String() + ";")
	}
	for i := range facts.Features {
		if slices.Contains(p.Kinds, facts.Features[i].Kind) {
			facts.Features[i].writeKey(&key)
		}
	}
	return key.String()
}

func (f *Feature) writeKey(key *strings.Builder) {
	fmt.Fprintf(key, "%s %q %t", f.Kind, f.Name, f.Off)
	if len(f.Fields)+len(f.Add)+len(f.Set) > 0 {
		fmt.Fprintf(key, "%q%q%q%q%t", f.Fields, f.Add, f.Set, f.Stacking, f.ExceedMax)
	}
}

// Copy makes one character's facts like another's in this part.
func (p Part) Copy(to, from *Facts) {
	for _, id := range p.Pools {
		delete(to.Pools, id)
		if state, changed := from.Pools[id]; changed {
			to.Pools[id] = state
		}
	}
	to.Features = slices.DeleteFunc(to.Features, func(f Feature) bool { return slices.Contains(p.Kinds, f.Kind) })
	for _, f := range from.Features {
		if slices.Contains(p.Kinds, f.Kind) {
			to.Features = append(to.Features, f)
		}
	}
}

// Appearance is all that the checks can read of a character, as text to compare.
type Appearance struct {
	Own    string // when it makes them
	Means  string // to pay for them with
	Target string // when they are aimed at it
}

// Appearance returns that of a sheet under the same rules as one of the footprint's.
func (f *Footprint) Appearance(s *Sheet) Appearance {
	u := f.usages[s.rs]
	return Appearance{u.own.of(s), u.means.of(s), u.target.of(s)}
}

// of writes out what a reading finds on a sheet.
func (r *reading) of(s *Sheet) string {
	var text strings.Builder
	text.WriteString(r.label)
	for _, name := range r.names {
		text.WriteString(s.Value(name).String() + ";")
	}
	for i := range s.held {
		if h := &s.held[i]; r.covers(h) && s.isPresent(h) {
			h.writeKey(&text)
		}
	}
	return text.String()
}
