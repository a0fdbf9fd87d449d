package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"

	"github.com/statline/statline/forecast"
	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/report"
	"github.com/statline/statline/internal/table"
)

// forecastPage is the GM's forecast. The table's page takes the answer from it.
type forecastPage struct {
	*page
	Values url.Values
	Answer *report.Forecast // nil if there are no foes yet, or a problem
	Charts []template.HTML
	// HowMany is what a search for a number of monsters found.
	HowMany, Problem string
	Averaged         bool
}

// newcomers reads the fields that bring someone into a fight.
func (f *fields) newcomers() table.Newcomers {
	n := table.Newcomers{Characters: f.ids("characters")}
	if f.flag("line") || f.flag("from") {
		n.Monsters = &table.AddStatBlocks{StatBlock: command.StatBlock{Line: f.text("line")}, From: f.text("from"), Count: int(f.integer("count"))}
	}
	return n
}

func (f *fields) playing() advice.Playing {
	return advice.Playing{Tactics: f.text("tactics"), Morale: f.flag("morale")}
}

func showForecast(req *request) error {
	q := req.query()
	fight, err := req.seat.FightToForecast(q.text("surprised"))
	if err != nil {
		return err
	}
	newcomers := q.newcomers()
	data := &forecastPage{page: req.page("Forecast"), Values: q.values, Averaged: newcomers.Monsters != nil}
	result, err := data.forecast(q, fight, newcomers)
	if err != nil {
		data.Problem = refusal.Of(err).Message
	} else if result != nil {
		data.Answer = &report.Forecast{Result: result}
		for _, series := range data.Answer.Charts() {
			svg, err := inlineChart(series)
			if err != nil {
				return err
			}
			data.Charts = append(data.Charts, svg)
		}
	}
	return req.render("forecast", data)
}

func (p *forecastPage) forecast(q *fields, fight forecast.Fight, newcomers table.Newcomers) (*forecast.Result, error) {
	if q.err != nil {
		return nil, q.err
	}
	if q.flag("many") {
		return p.search(q, fight, newcomers)
	}
	fight, err := q.seat.With(fight, newcomers, q.flag("allies"))
	if err != nil || !fight.Has(model.FoeSide) {
		return nil, err
	}
	return advice.Forecast(q.r.Context(), q.tables.Heavy, fight, q.playing(), nil)
}

func (p *forecastPage) search(q *fields, fight forecast.Fight, newcomers table.Newcomers) (*forecast.Result, error) {
	risk, badRisk := report.ParseRisk(q.text("risk"))
	monster, err := q.seat.OneKind(newcomers)
	if err := cmp.Or(refusal.Mistake(badRisk), err); err != nil {
		return nil, err
	}
	count, err := advice.HowMany(q.r.Context(), q.tables.Heavy, fight, monster, risk, q.playing())
	if err != nil {
		return nil, err
	}
	p.HowMany = report.HowMany(monster.Name(), risk, count)
	return count.Nearest().Result, nil
}

// NoForecast says why the table's game has none, or is "".
func (p *page) NoForecast() string {
	if err := forecast.Applies(p.Seat.Rules); err != nil {
		return err.Error()
	}
	return ""
}

// Tactics returns the ways to choose a target.
func (p *page) Tactics() []option {
	return []option{{string(forecast.Random), "Anyone, at random"}, {string(forecast.Weakest), "The weakest"}, {string(forecast.First), "The first in the order"}}
}

// worthPage is what more points would do for one character.
type worthPage struct {
	*page
	Member  *table.Member
	Values  url.Values
	Answer  *report.Forecast
	Problem string
}

func showWorth(req *request) error {
	m, err := req.member()
	if err != nil {
		return err
	}
	q := req.query()
	data := worthPage{page: req.page("What is a point worth?"), Member: m, Values: q.values}
	fight, err := req.seat.Trial(m, q.newcomers(), q.flag("party"))
	var result *forecast.Result
	err = cmp.Or(q.err, err)
	if err == nil {
		result, err = advice.Forecast(req.r.Context(), req.tables.Heavy, fight, q.playing(), []int64{m.ID})
	}
	if err != nil {
		data.Problem = refusal.Of(err).Message
	} else {
		data.Answer = &report.Forecast{Result: result}
	}
	return req.render("worth", data)
}

// Foes returns the stat blocks that the seat may see.
func (p worthPage) Foes() (options []option) {
	for _, m := range p.Seat.StatBlocksSeen() {
		options = append(options, option{fmt.Sprint(m.ID), m.Name()})
	}
	return options
}
