package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules/internal/rulefile"
)

// methodFormulas is a method as written, before options are filled in.
type methodFormulas struct {
	roll, require, penalty, points formula
	rollFor                        map[string]formula
	arrayOption                    string
	free                           []int64
	requireParts                   int
}

const maxSwaps = 3

func (m *Method) formulas() []formula {
	w := &m.written
	formulas := slices.AppendSeq([]formula{w.roll, w.require, w.penalty, w.points}, maps.Values(w.rollFor))
	for _, start := range m.starts {
		formulas = append(formulas, start.written)
	}
	return formulas
}

func (c *compiler) methods() {
	for _, option := range c.rs.Options { // every other rule has been read
		option.CreationOnly = !c.used[option.ID]
	}
	for _, e := range c.spec.Methods {
		reports := c.Reports
		m := c.method(e.Key, e.Value)
		m.sound = c.Reports == reports && !slices.ContainsFunc(m.formulas(), func(f formula) bool { return c.faulty[f.At] })
		c.rs.Methods = append(c.rs.Methods, m)
	}
	if len(c.rs.Methods) == 0 {
		return
	}
	wanted := c.spec.DefaultMethod
	if m, err := c.rs.Method(cmp.Or(wanted.Text, c.rs.Methods[0].ID)); c.Add(wanted.At, err) {
		c.rs.defaultMethod = m.ID
	}
}

func (c *compiler) method(key rulefile.Scalar, spec rulefile.Method) *Method {
	m := &Method{Info: c.info(key, spec.Info), at: key.At}
	var kinds []MethodKind
	if spec.Roll.Given() || spec.Rolls != nil {
		kinds = append(kinds, Rolled)
		c.rolledMethod(m, spec)
	} else if spec.Free != nil || spec.InOrder.Given() || spec.Swaps.Given() || spec.Require.Given() || spec.Penalty.Given() {
		c.Addf(key.At, "free, in_order, swaps, require and penalty belong to a method that has a roll")
	}
	if spec.Array != nil {
		kinds = append(kinds, Fixed)
		c.fixedMethod(m, spec.Array)
	}
	if spec.Rest.Given() {
		rest, err := c.rs.ParseScore(spec.Rest.Text)
		m.Rest = &rest
		c.Add(spec.Rest.At, err)
		if err == nil && spec.Array == nil {
			c.Addf(spec.Rest.At, "rest belongs to a method that has an array")
		}
	}
	if spec.Points.Given() {
		kinds = append(kinds, Bought)
		c.boughtMethod(m, spec)
	} else if spec.Costs != nil {
		c.Addf(key.At, "costs belong to a method that has points")
	}
	if len(kinds) != 1 {
		c.Addf(key.At, "the method %s needs exactly one of roll, array and points", m.ID)
		return m
	}
	m.Kind = kinds[0]
	c.trade(m, spec.Trade)
	c.pickStarts(m, spec.ByPick)
	var written []*dice.Expr
	for _, f := range m.formulas() {
		written = append(written, f.Expr)
	}
	used := c.rs.namesReached(written...)
	for _, option := range c.rs.Options {
		if used[option.ID] || option.ID == m.written.arrayOption {
			m.Options = append(m.Options, option.ID)
		}
	}
	return m
}

func (c *compiler) scores(list rulefile.Scalars) []int64 {
	var scores []int64
	for _, s := range list {
		parsed, err := c.rs.ParseScores(s.Text)
		c.Add(s.At, err)
		scores = append(scores, parsed...)
	}
	return scores
}

func (c *compiler) rolledMethod(m *Method, spec rulefile.Method) {
	rollScope := scope{options: true, dice: true, only: "options and dice"}
	w := &m.written
	w.roll, w.require, w.penalty = c.expression(spec.Roll), c.expression(spec.Require), c.expression(spec.Penalty)
	c.validateNames(w.roll, rollScope)
	c.validateNames(w.penalty, rollScope)
	requireScope := overOptions(totalName, "highest", "lowest")
	for rank := range c.rs.Attributes {
		requireScope.extra = append(requireScope.extra, fmt.Sprint("rank", rank+1))
	}
	for _, column := range c.rs.Columns {
		if !column.IsRoll {
			requireScope.extra = append(requireScope.extra, column.Of(totalName))
		}
	}
	m.Swaps = int(c.whole(spec.Swaps, 0))
	if m.Swaps < 0 || m.Swaps > maxSwaps {
		c.Addf(spec.Swaps.At, "a method allows from 0 to %d swaps, not %d", maxSwaps, m.Swaps)
	}
	m.InOrder = c.flag(spec.InOrder) || spec.Rolls != nil || m.Swaps > 0
	if m.InOrder {
		requireScope.extra = append(requireScope.extra, idsOf(c.rs.Attributes)...)
	}
	requireScope.only = "options, total, highest, lowest, rank1 and so on, the total_ of a value and, if rolled in order, attributes"
	c.validateNames(w.require, requireScope)
	if w.require.Expr != nil {
		w.requireParts = c.sizeOf(w.require.Expr)
	}
	w.rollFor = map[string]formula{}
	for _, e := range spec.Rolls {
		roll := c.required(e.Key, "roll", e.Value)
		c.validateNames(roll, rollScope)
		w.rollFor[c.attributeID(e.Key)] = roll
	}
	w.free = c.scores(spec.Free)
	if m.InOrder && w.free != nil {
		c.Addf(m.at, "a method that rolls in order has no free scores; give an attribute a fixed number under rolls instead")
	}
	for _, a := range c.rs.Attributes {
		if w.roll.Expr == nil && w.rollFor[a.ID].Expr == nil {
			c.Addf(m.at, "the method %s has no roll for %s", m.ID, a.Name)
		}
	}
}

func (c *compiler) fixedMethod(m *Method, array rulefile.Scalars) {
	if len(array) != 1 || dice.ValidateName(array[0].Text) != nil {
		m.Array = c.scores(array)
		return
	}
	option, err := c.rs.Option(array[0].Text)
	if err == nil && option.Type != ListOption {
		err = fmt.Errorf("the option %s is not a list of scores", option.ID)
	}
	if c.Add(array[0].At, err) {
		m.written.arrayOption, c.used[option.ID] = option.ID, true
	}
}

func (c *compiler) boughtMethod(m *Method, spec rulefile.Method) {
	m.written.points = c.expression(spec.Points)
	c.validateNames(m.written.points, overOptions())
	if spec.Costs == nil {
		return
	}
	m.Costs = map[int64]int64{}
	for _, e := range spec.Costs {
		if !e.Value.Given() {
			c.Addf(e.Key.At, "the score %s needs a cost", e.Key.Text)
		}
		score, err := c.rs.ParseScore(e.Key.Text)
		c.Add(e.Key.At, err)
		m.Costs[score] = c.whole(e.Value, 0)
	}
}

func (c *compiler) pickStarts(m *Method, byPick rulefile.Named[rulefile.Named[rulefile.Scalar]]) {
	if byPick != nil && m.Kind != Bought && (!m.InOrder || m.Swaps > 0 || m.Trade != nil || m.written.penalty.Expr != nil) {
		c.Addf(m.at, "by_pick belongs to a method that has points, or rolls in order with no swaps, trade or penalty")
		return
	}
	for _, e := range byPick {
		id, name, dotted := strings.Cut(e.Key.Text, ".")
		choice, err := c.rs.Choice(id)
		if !dotted || name == "" {
			err = fmt.Errorf("write a pick after its choice, as in class.fighter, not %q", e.Key.Text)
		}
		if !c.Add(e.Key.At, err) {
			continue
		}
		pick, err := choice.Pick(name)
		if !c.Add(e.Key.At, err) {
			continue
		}
		for _, start := range e.Value {
			written, allowed := c.required(start.Key, "roll or score", start.Value), overOptions()
			allowed.dice = m.Kind == Rolled
			c.validateNames(written, allowed)
			if i := slices.Index(idsOf(c.rs.Attributes), c.attributeID(start.Key)); i >= 0 {
				m.starts = append(m.starts, pickStart{pick: pick, attribute: i, written: written})
			}
		}
	}
}

func (c *compiler) trade(m *Method, spec rulefile.Trade) {
	if !spec.Cost.Given() && !spec.Floor.Given() && spec.From == nil && spec.To == nil {
		return
	}
	m.Trade = &Trade{Cost: c.whole(spec.Cost, 1), floor: c.whole(spec.Floor, -maxNumber), from: c.tradeable(spec.From), to: c.tradeable(spec.To)}
	if m.Trade.Cost < 1 {
		c.Addf(spec.Cost.At, "a trade costs 1 point or more, not %d", m.Trade.Cost)
	}
	if m.Kind == Bought {
		c.Addf(m.at, "trade belongs to a method that has a roll or an array")
	}
}

func (c *compiler) tradeable(names rulefile.Scalars) (ids []string) {
	for _, name := range names {
		if strings.EqualFold(name.Text, favouredName) {
			ids = append(ids, favouredName)
		} else {
			ids = append(ids, c.attributeID(name))
		}
	}
	return ids
}
