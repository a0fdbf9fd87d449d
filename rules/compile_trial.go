package rules

import (
	"cmp"
	"errors"
	"slices"

	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

// findMistypedOptions catches an option that changes nothing because it was meant to be an inherited one.
func (c *compiler) findMistypedOptions() {
	var inUse []string
	for _, option := range c.rs.Options {
		if c.used[option.ID] {
			inUse = append(inUse, option.ID)
		}
	}
	for _, e := range c.spec.Options {
		if len(c.layers) == 1 || e.Key.At.File == c.layers[0].Name || c.used[e.Key.ID()] || e.Value.Name.Given() {
			continue
		}
		if nearest := suggest.Nearest(e.Key.Text, inUse); nearest != "" {
			c.Addf(e.Key.At, "no rule uses the option %q; did you mean %q?", e.Key.Text, nearest)
		}
	}
}

// tryOut finds what only shows when the rules are used: impossible methods, and scores that a table misses.
// Methods rest on little, so they are tried even if a value or a check is at fault.
func (c *compiler) tryOut() {
	if !c.settingsAreSound() {
		return
	}
	sound := c.Reports == 0
	applied := c.rs.applyLimits(c.Reporter)
	if !applied {
		return
	}
	for _, m := range c.rs.Methods {
		if m.sound && (sound || !needsSheet(m.written.require.Expr)) {
			c.Add(m.at, cmp.Or(c.rs.applyMethod(m), m.validateLowest()))
		}
	}
	if c.Reports == 0 && !c.trusted {
		c.tryScores()
	}
}

// settingsAreSound reports whether the options, and the limits that rest on them alone, can be computed.
func (c *compiler) settingsAreSound() bool {
	for _, option := range c.rs.Options {
		if setting := c.rs.settings[option.ID]; setting.list == nil && (setting.expr == nil || setting.expr.Names() != nil) {
			return false
		}
	}
	a := c.rs.Advancement
	limits := []formula{a.maxLevel, a.pointsPerLevel, a.raiseLimit}
	for _, attribute := range c.rs.Attributes {
		limits = append(limits, attribute.min, attribute.max)
	}
	return len(c.rs.Attributes) > 0 && !slices.ContainsFunc(limits, func(f formula) bool { return c.faulty[f.At] })
}

// tryScores computes a sheet at each score that the limits allow, and at each level.
func (c *compiler) tryScores() {
	const maxScoresTried = 128
	facts, top := c.rs.BlankFacts(), 1
	if c.spec.Advancement.MaxLevel.Given() {
		top = c.rs.Advancement.MaxLevel
	}
	for step, rising := int64(0), true; rising && step < maxScoresTried; step++ {
		facts.Level = min(int(step)+1, top)
		rising = facts.Level < top
		for _, a := range c.rs.Attributes {
			if a.HasMax() {
				facts.Scores[a.ID] = min(a.Min+step, a.Max)
				rising = rising || facts.Scores[a.ID] < a.Max
			}
		}
		_, err := c.rs.Evaluate(facts)
		if errors.Is(err, errCycle) {
			c.Addf(c.file, "a feature that every character can have changes what it rests on: %v", err)
			return
		}
		if missing, ok := errors.AsType[noRowError](err); ok {
			c.Addf(missing.table.at, "%v, which a score within the limits needs; add a row, or set the limits under each_attribute", missing)
			return
		}
	}
}

// findMistypedPickValues catches a pick's value that nothing uses, while the one that it was meant to be stays 0.
func (c *compiler) findMistypedPickValues() {
	for _, choice := range c.spec.Choices {
		var inUse []string
		var idle []rulefile.Scalar
		for _, pick := range choice.Value.From {
			for _, v := range pick.Value.Values {
				if !c.used[v.Key.ID()] {
					idle = append(idle, v.Key)
				} else if !slices.Contains(inUse, v.Key.ID()) {
					inUse = append(inUse, v.Key.ID())
				}
			}
		}
		for _, key := range idle[:min(len(idle), rulefile.MaxProblems)] {
			if nearest := suggest.Nearest(key.Text, inUse); nearest != "" {
				c.Addf(key.At, "no rule uses %q; did you mean %q?", key.Text, nearest)
			}
		}
	}
}
