package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

func (c *compiler) pools() {
	for _, e := range c.spec.Pools {
		size := cmp.Or(e.Value.Max, rulefile.Implied(e.Key.ID()+"_max", e.Key.At))
		if _, declared := c.declared[size.Text]; size.Implied && !declared {
			c.Addf(e.Key.At, "the pool %s needs a max, or a value named %s", e.Key.Text, size.Text)
			size.Text = "1"
		}
		if i := c.spec.Values.Index(size.Text); i >= 0 && size.ID() == e.Key.ID()+"_max" && !c.spec.Values[i].Value.Hidden.Given() {
			if v := c.rs.values[size.ID()]; v != nil {
				v.Hidden = true // the pool shows it
			}
		}
		start := e.Value.Start
		_, declared := c.declared[size.ID()]
		unbounded := size.ID() == "none" && !declared
		if unbounded {
			size, start = rulefile.Implied(fmt.Sprint(maxNumber), size.At), cmp.Or(start, rulefile.Implied("0", size.At))
		}
		c.addValue(&Value{
			Info: c.info(e.Key, e.Value.Info), Kind: KindPool, Overspend: c.flag(e.Value.Overspend),
			Hidden: c.flag(e.Value.Hidden), Unbounded: unbounded, Drawing: c.drawing(e.Value.Drawing),
			at: e.Key.At, varies: alternatives{formula: c.expression(size)}, start: c.expression(start), least: c.expression(e.Value.Min),
		})
	}
}

func (c *compiler) linkOverflows() {
	var ids []string
	for _, e := range c.spec.Pools {
		if pool := c.rs.values[e.Key.ID()]; pool != nil && e.Value.Overflow.Given() {
			pool.Overflow, pool.Overspend, ids = c.pool(e.Value.Overflow), true, append(ids, pool.ID)
		}
	}
	findCycles(ids, func(id string) []string {
		if next := c.rs.values[id].Overflow; next != nil {
			return []string{next.ID}
		}
		return nil
	}, func(cycle []string) {
		c.Addf(c.declared[cycle[0]], "%s overflows into itself, in a cycle: %s", cycle[0], strings.Join(cycle, " → "))
	})
}

func (c *compiler) linkReactions() {
	for _, e := range c.spec.Pools {
		if pool := c.rs.values[e.Key.ID()]; pool != nil {
			pool.onEmpty, pool.onFull = c.reaction(e.Value.OnEmpty), c.reaction(e.Value.OnFull)
		}
	}
}

func (c *compiler) reaction(spec rulefile.Reaction) aftermath {
	whole := rulefile.Aftermath{Consequences: rulefile.Consequences{Changes: spec.Changes}}
	for _, s := range spec.Also {
		whole.Also = append(whole.Also, rulefile.Step{When: s.When, Consequences: rulefile.Consequences{Changes: s.Changes}})
	}
	return c.aftermath(whole, scope{extra: []string{amountName, excessName}})
}

func (c *compiler) drawing(spec rulefile.Drawing) Drawing {
	d := Drawing{Shape(spec.Drawn.ID()), c.whole(spec.PerBox, 1)}
	switch {
	case spec.Drawn.Given() && d.Shape != Boxes && d.Shape != Clock:
		c.Add(spec.Drawn.At, suggest.Unknown("way to draw it", spec.Drawn.Text, []string{string(Boxes), string(Clock)}))
	case spec.PerBox.Given() && (d.Shape != Boxes || d.PerBox < 1 || d.PerBox > maxPerBox):
		c.Addf(spec.PerBox.At, "per_box is from 1 to %d, for what is drawn as boxes", maxPerBox)
	default:
		return d
	}
	return Drawing{}
}
