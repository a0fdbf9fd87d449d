package api

import (
	"context"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

// Ruleset describes a game, with the ids that requests use.
type Ruleset struct {
	ID         string      `json:"id"`
	Name       string      `json:"name"`
	About      string      `json:"about,omitempty"`
	Credit     string      `json:"credit,omitempty"`
	Sources    []Source    `json:"sources,omitempty" doc:"A table's ruleset files, each after the one that it extends."`
	Version    string      `json:"version,omitempty" doc:"Tells one text of a table's rules from another."`
	Outdated   bool        `json:"outdated,omitempty" doc:"Its built-in game has been corrected since."`
	StatLine   string      `json:"stat_line,omitempty" doc:"An example of the stat blocks that it can read from a line."`
	Options    []Part      `json:"options,omitempty"`
	Attributes []Part      `json:"attributes"`
	Choices    []Part      `json:"choices,omitempty"`
	Methods    []Part      `json:"methods"`
	Inputs     []Part      `json:"inputs,omitempty"`
	Pools      []Part      `json:"pools,omitempty"`
	Values     []Part      `json:"values,omitempty"`
	Kinds      []Kind      `json:"kinds,omitempty" doc:"The kinds of feature."`
	Holds      []Part      `json:"holds,omitempty" doc:"The kinds that checks use up, with their uses."`
	TurnOrder  string      `json:"turn_order,omitempty" doc:"The check that says who goes first."`
	Checks     []CheckRule `json:"checks,omitempty"`
}

// Source is the text of one ruleset file.
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Part is one rule of a game.
type Part struct {
	ID      string     `json:"id"`
	Name    string     `json:"name"`
	About   string     `json:"about,omitempty"`
	Source  rules.Mark `json:"source,omitempty"`
	Assumes string     `json:"assumes,omitempty"`
	Setting string     `json:"setting,omitempty" doc:"An option's value, a choice's default, a method's summary or a value's formula."`
	Words   []string   `json:"words,omitempty" doc:"What an option, a choice or a field can be, a hold's uses, or a check's switches."`
}

func part(info rules.Info, setting string, words ...string) Part {
	return Part{info.ID, info.Name, info.About, info.Source, info.Assumes, setting, words}
}

func describe(rs *rules.Ruleset) Ruleset {
	computed := func(v *rules.Value) Part { return part(v.Info, v.Formula().String()) }
	return Ruleset{
		ID: rs.ID, Name: rs.Name, About: rs.About, Credit: rs.Credit,
		Options:    record.Each(rs.Options, func(o *rules.Option) Part { return part(o.Info, rs.Setting(o.ID), o.Words...) }),
		Attributes: record.Each(rs.Attributes, func(a *rules.Attribute) Part { return part(a.Info, "") }),
		Methods:    record.Each(rs.Methods, func(m *rules.Method) Part { return part(m.Info, m.Summary()) }),
		Inputs:     record.Each(rs.ValuesOf(rules.KindInput), computed),
		Pools:      record.Each(rs.ValuesOf(rules.KindPool), computed),
		Values:     record.Each(rs.ValuesOf(rules.KindDerived), computed),
		Choices: record.Each(rs.Choices, func(c *rules.FeatureKind) Part {
			return part(c.Info, c.Default, record.Each(c.Catalogue, func(p *rules.Template) string { return p.ID })...)
		}),
		Kinds: record.Each(rs.Kinds, describeKind), Holds: describeHolds(rs), Checks: record.Each(rs.Checks, describeCheck),
		Outdated: rs.Outdated(), StatLine: rs.StatBlocks.Example, TurnOrder: orZero(rs.TurnOrder).Check,
	}
}

func (a *api) validateRuleset(ctx context.Context, _ caller, in *struct{ Body command.Game }) (Ruleset, error) {
	rs, err := in.Body.Compile(ctx, a.tables.Heavy)
	if err != nil {
		return Ruleset{}, err
	}
	return describe(rs), nil
}
