package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// usage is what some checks of one ruleset can read and change. It errs on the side of too much.
type usage struct {
	rs                 *Ruleset
	checks             []*Check
	own, means, target reading
	changing           map[slot]bool
	// triggers has, for each pool that can change, the names of all that such a change reads and changes.
	triggers map[*Value][]string
}

// reading is what is read of one character.
type reading struct {
	rules     string   // tells one ruleset from another
	label     string   // tells one reading from another
	names     []string // of values and references
	kinds     map[*FeatureKind]bool
	templates map[*Template]bool
	countdown []*Field
}

func (r *reading) covers(h *Held) bool {
	return r.kinds[h.Of] || r.templates[h.Template] || r.countsDown(h)
}

func (r *reading) countsDown(h *Held) bool {
	return slices.ContainsFunc(r.countdown, func(f *Field) bool { return slices.Contains(h.Of.Fields, f) && h.Field(f) != "" })
}

func (r *reading) add(name string) {
	if !slices.Contains(r.names, name) {
		r.names = append(r.names, name)
	}
}

func newUsage(rs *Ruleset, checks []string, changing map[slot]bool) *usage {
	u := &usage{rs: rs, changing: changing, triggers: map[*Value][]string{}}
	for _, r := range []*reading{&u.own, &u.means, &u.target} {
		*r = reading{rules: fmt.Sprint(rs.sourceHashes), kinds: map[*FeatureKind]bool{}, templates: map[*Template]bool{}}
	}
	for t := range rs.templates() {
		if t.Calls != "" {
			checks, u.own.templates[t], changing[slot{kind: t.kind.ID}] = append(slices.Clip(checks), t.Calls), true, true
		}
	}
	for _, check := range rs.Checks {
		if slices.Contains(checks, check.ID) {
			u.addCheck(check)
		}
	}
	for t := range rs.templates() {
		u.addTemplate(t)
	}
	u.changePool(rs.Health())
	return u
}

func (u *usage) addCheck(check *Check) {
	u.checks = append(u.checks, check)
	u.read(check.exprs()...)
	u.read(check.margin.Expr, check.rank.Expr)
	for _, param := range check.Params {
		u.addField(param)
		if param.Kind == nil {
			continue
		}
		u.own.kinds[param.Kind] = true
		if param.Type == UseField {
			u.changing[slot{kind: param.Kind.ID}] = true
		}
		for _, field := range param.Kind.Fields {
			u.addField(field)
		}
	}
	for _, cost := range check.costs {
		for _, pool := range u.poolsOf(cost) {
			u.means.add(pool)
		}
	}
	u.addChanges(changes{amounts: check.costs}, &u.own)
	for _, after := range check.aftermaths() {
		u.addAftermath(after)
	}
	for _, kind := range u.rs.Kinds {
		for _, field := range kind.Fields {
			if field.CountsDown == check.ID {
				u.own.countdown = append(u.own.countdown, field)
			}
		}
	}
}

func (u *usage) addField(f *Field) {
	u.read(f.prefers.Expr, f.explodes.Expr)
	for _, selection := range f.Selections {
		u.read(selection.value.Expr)
	}
}

// addTemplate adds what an entry of a catalogue does to the checks, and after them.
func (u *usage) addTemplate(t *Template) {
	for _, check := range u.checks {
		for _, adjustment := range t.adjustments {
			if !adjustment.appliesTo(&Attempt{Check: check, Request: Request{Attribute: adjustment.attribute}}) {
				continue
			}
			by := &u.own
			if adjustment.asTarget {
				by = &u.target
			}
			by.templates[t] = true
			u.readAs(by, adjustment.bonus.Expr)
		}
		if after, follows := t.after[check.ID]; follows {
			u.own.templates[t] = true
			u.read(after.exprs()...)
			u.addAftermath(after)
			for _, field := range t.kind.Fields {
				u.addField(field)
			}
		}
	}
}

// addFeaturesOf adds what only a character's own features tell: the names in their dice, and whether any counts down.
func (u *usage) addFeaturesOf(s *Sheet) {
	for i := range s.held {
		h := &s.held[i]
		if u.own.countsDown(h) {
			u.changing[slot{kind: h.Kind}] = true
		}
		for _, by := range []*reading{&u.own, &u.target} {
			for _, field := range h.Of.Fields {
				if field.Type != RollField || h.Field(field) == "" || !by.covers(h) {
					continue
				}
				if expr, err := u.rs.Parse(h.Field(field)); err == nil { // or else no check can use it
					u.readAs(by, expr)
				}
			}
		}
	}
}

func (u *usage) addAftermath(after aftermath) {
	for _, s := range after.steps {
		u.addChanges(s.own, &u.own)
		u.addChanges(s.other, &u.target)
	}
}

func (u *usage) addChanges(c changes, by *reading) {
	for _, amount := range c.amounts {
		for _, pool := range u.poolsOf(amount) {
			u.changePool(u.rs.values[pool])
		}
	}
	for _, ref := range c.features() {
		u.changing[slot{kind: ref.kind.ID}] = true
	}
	c.gains = nil // which are the same whatever the character has
	for _, ref := range c.features() {
		by.kinds[ref.kind] = true
	}
}

// features returns those that are lost, gained or counted.
func (c changes) features() []featureRef {
	refs := slices.Clone(c.losses)
	for _, amount := range c.amounts {
		if amount.field != nil {
			refs = append(refs, amount.of)
		}
	}
	for _, g := range c.gains {
		refs = append(refs, g.featureRef)
	}
	return refs
}

func (u *usage) poolsOf(a amount) []string {
	switch a.pool {
	case "":
		return nil
	case attributeName, eachAttribute:
		return idsOf(u.rs.Attributes)
	}
	return []string{a.pool}
}

// changePool also marks all that a change to the pool can set off.
func (u *usage) changePool(pool *Value) {
	if pool == nil || u.triggers[pool] != nil {
		return
	}
	u.changing[slot{pool: pool.ID}], u.triggers[pool] = true, []string{pool.ID}
	if pool.Overflow != nil {
		u.triggers[pool] = append(u.triggers[pool], pool.Overflow.ID)
		u.changePool(pool.Overflow)
	}
	reaction := pool.onEmpty.then(pool.onFull)
	names := slices.Collect(maps.Keys(u.rs.namesReached(reaction.exprs()...)))
	for _, s := range reaction.steps {
		u.addChanges(s.own, &u.own)
		for _, amount := range s.own.amounts {
			names = append(names, u.poolsOf(amount)...)
		}
		for _, ref := range s.own.features() {
			names = append(names, ref.kind.ID+".")
		}
	}
	u.triggers[pool] = append(u.triggers[pool], names...)
}

func (u *usage) read(exprs ...*dice.Expr) { u.readAs(&u.own, exprs...) }

func (u *usage) readAs(by *reading, exprs ...*dice.Expr) {
	rs := u.rs
	for _, name := range slices.Sorted(maps.Keys(rs.namesReached(exprs...))) {
		head, rest, dotted := strings.Cut(name, ".")
		if dotted && slices.Contains(rs.characterParams, head) {
			u.readAs(&u.target, nameExpr(rest))
		} else if roll := rs.rolls[name]; roll != nil && roll.varies.choice != nil {
			by.kinds[roll.varies.choice] = true
		} else if roll != nil && roll.varies.option != "" {
			by.rules += rs.Setting(name)
		} else if _, unknown := rs.reference(name); rs.values[name] != nil || (dotted && unknown == nil) {
			by.add(name)
		}
	}
}

// groups returns the slots that each thing that is read rests on, starting with whether the character is down.
func (u *usage) groups(s *Sheet) (groups []map[slot]bool) {
	d := newDependencies(s)
	standing := []string{u.rs.Health().ID}
	if order := u.rs.TurnOrder; order != nil && order.down.Expr != nil {
		standing = append(standing, order.down.Names()...)
	}
	groups = append(groups, d.slots(standing...))
	for _, pool := range u.rs.Values {
		if len(u.triggers[pool]) > 1 {
			groups = append(groups, d.slots(u.triggers[pool]...))
		}
	}
	for _, r := range []*reading{&u.own, &u.means, &u.target} {
		for _, name := range r.names {
			groups = append(groups, d.slots(name))
		}
		for _, kind := range u.rs.Kinds {
			if r.kinds[kind] || slices.ContainsFunc(r.countdown, func(f *Field) bool { return slices.Contains(kind.Fields, f) }) {
				groups = append(groups, d.slots(kind.ID+"."))
			}
			for _, t := range kind.Catalogue {
				if r.kinds[kind] || r.templates[t] {
					groups = append(groups, d.slots(t.dependencies()...))
				}
			}
		}
	}
	return groups
}

// dependencies returns the names that say whether a character has the entry. A kind's id and a dot stand for its features.
func (t *Template) dependencies() []string {
	names := []string{t.kind.ID + "."}
	if t.IsAutomatic() {
		names = append(names, t.when.Names()...)
	}
	return names
}

// dependencies is the graph of a sheet's names, with all that any feature could add to it.
type dependencies struct {
	rs    *Ruleset
	added map[string][]string
}

func newDependencies(s *Sheet) dependencies {
	d := dependencies{s.rs, map[string][]string{}}
	for t := range s.rs.templates() {
		for _, c := range t.changes {
			d.added[c.value] = slices.Concat(d.added[c.value], t.dependencies(), c.Names())
		}
		for _, granted := range t.grants {
			d.added[granted.kind.ID+"."] = append(d.added[granted.kind.ID+"."], t.dependencies()...)
		}
	}
	for i := range s.held {
		h := &s.held[i]
		_ = s.eachChange(h, func(value string, c change) { // one that is off may be faulty, and then cannot be switched on
			d.added[value] = append(append(d.added[value], h.Kind+"."), c.formula.Names()...)
		})
	}
	return d
}

// slots returns those that some names rest on.
func (d dependencies) slots(names ...string) map[slot]bool {
	found, seen := map[slot]bool{}, map[string]bool{}
	for names = slices.Clone(names); len(names) > 0; {
		name := names[0]
		names = names[1:]
		if seen[name] {
			continue
		}
		seen[name], names = true, append(names, d.added[name]...)
		head, member, dotted := strings.Cut(name, ".")
		switch {
		case !dotted:
			found[slot{pool: name}] = true
		case member == "":
			found[slot{kind: head}] = true
			continue
		case d.rs.kinds[head] != nil:
			names = append(names, head+".")
		}
		names = append(names, d.rs.needs(name)...)
	}
	return found
}
