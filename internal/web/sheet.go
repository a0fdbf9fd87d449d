package web

import (
	"fmt"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

const (
	entriesOnSheet = 3
	entriesOnPage  = 100
)

type sheetPage struct {
	*play
	*sheet.View
	Member *table.Member
	Path   string
	// Home is the page that shows the sheet, with no dialog of the sheet's own open.
	Home string
	// Editable is set if the seat can change the character now.
	Editable, Controls, MayRaise bool
	Notes                        string
	Recent                       []narrate.Entry // newest first
	Panel                        *checkPanel
	Feature                      *featurePanel
	Plan                         *raisePlan
	Result                       *checkResult
	Favourites                   []favourite
	Tab                          string // the part that a phone shows

	explained map[*rules.Value]rules.Explanation // many numbers share their causes
}

func (p *play) sheetOf(m *table.Member, view *sheet.View) *sheetPage {
	s := p.Seat
	data := &sheetPage{play: p, View: view, Member: m, Path: p.SheetOf(m.ID), Controls: s.Controls(m), Notes: s.Notes(m)}
	data.Home, data.explained = data.Path, map[*rules.Value]rules.Explanation{}
	data.Editable = data.Controls && m.Status == model.Active
	data.MayRaise = data.Editable && s.MayRaise(m)
	return data
}

func showSheet(req *request) error {
	m, err := req.member()
	if err != nil {
		return err
	}
	if news := req.news(m.ID); news != nil {
		return req.renderSheetNews(news, m)
	}
	if q := req.query(); q.flag("tab") {
		return req.switchTab(m.ID, q.text("tab"))
	}
	play, err := req.play(m.Name())
	if err != nil {
		return err
	}
	play.sheet = m.ID
	data := play.sheetOf(m, sheet.Of(req.r.Context(), m.Character))
	data.Tab = req.openTab()
	if data.Editable {
		data.Roller, data.Favourites = m.ID, data.favourites(req.r.Context())
	}
	if data.Recent, err = req.seat.History(m, 0, entriesOnSheet); err != nil {
		return err
	}
	slices.Reverse(data.Recent)
	if err := req.openDialog(data); err != nil {
		return err
	}
	return req.render("sheet", data)
}

// openDialog adds the dialog that the query asks for, if any.
func (req *request) openDialog(p *sheetPage) (err error) {
	switch q := req.query(); {
	case q.flag("check"):
		p.Panel = req.checkPanel(p.Member, q)
	case q.flag("add") || q.flag("edit"):
		p.Feature = p.featurePanel(q)
	case q.flag("plan"):
		p.Plan = req.raisePlan(p.Member, q)
	case q.flag("rolled"):
		p.Result, err = req.checkResult(p.Member, q)
	}
	return err
}

// MayMake reports whether this seat can make a check.
func (p sheetPage) MayMake(check *rules.Check) bool { return !check.GMOnly || p.Seat.You.GM }

// Offered returns the actions with no roll that this seat can take.
func (p sheetPage) Offered() []*rules.Check {
	return slices.DeleteFunc(slices.Clone(p.Actions), func(c *rules.Check) bool { return !p.Editable || !p.MayMake(c) || p.Seat.FightMakes(p.Member, c) })
}

// typedValue is a value that can be typed in. Typed is nil while it follows the rules.
type typedValue struct {
	sheet.Number
	Typed *dice.Number
}

// TypedValues returns those that are meant to be typed in, and any others that have been.
func (p sheetPage) TypedValues() (values []typedValue) {
	s := p.Member.Sheet()
	for _, v := range p.Rules.Values {
		if n, typed := p.State.Inputs[v.ID]; typed && s.CanBeTypedIn(v) {
			values = append(values, typedValue{sheet.NumberOf(s, v), &n})
		} else if (v.Kind == rules.KindInput || v.Kind == rules.KindStat) && s.Shows(v) {
			values = append(values, typedValue{Number: sheet.NumberOf(s, v)})
		}
	}
	return values
}

// Statable returns the values that a stat block can state.
func (p sheetPage) Statable() []option {
	return p.valueOptions(rules.KindAttribute, rules.KindDerived, rules.KindColumn)
}

// Choices returns the picks that can be changed.
func (p sheetPage) Choices() []*rules.FeatureKind {
	if !p.Editable || p.State.StatBlock {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Rules.Choices), func(c *rules.FeatureKind) bool { return !p.Seat.MayChoose(p.Member, c) })
}

// Unchosen reports whether newer rules have brought a choice that is still to be made.
func (p sheetPage) Unchosen() bool {
	return slices.ContainsFunc(p.Choices(), func(c *rules.FeatureKind) bool { return p.State.Choices[c.ID] == "" })
}

// Refused reports whether a form with this field has just been refused.
func (p sheetPage) Refused(field string) bool { return p.failure != nil && p.failure.values.Has(field) }

// Cards returns every number that can be tapped for its explanation.
func (p sheetPage) Cards() []sheet.Number {
	numbers := slices.Concat(p.Groups, p.Values, p.Inputs)
	for _, a := range p.Attributes {
		numbers = append(numbers, a.Number)
		for _, cell := range a.Cells {
			numbers = append(numbers, cell.Number)
		}
	}
	for _, pool := range p.Pools {
		numbers = append(numbers, pool.Number)
	}
	if p.Points != nil {
		numbers = append(numbers, *p.Points)
	}
	return numbers
}

const maxCausesShown = 8

// Causes explains what a number was computed from, nearest first.
func (p sheetPage) Causes(x rules.Explanation) (lines []string) {
	for queue, i := slices.Clone(x.Causes), 0; i < len(queue) && len(lines) < maxCausesShown; i++ {
		if v := queue[i]; v.Kind != rules.KindLevel && v.Kind != rules.KindOption && slices.Index(queue, v) == i {
			cause, known := p.explained[v]
			if !known {
				cause = p.Member.Sheet().Explain(v)
				p.explained[v] = cause
			}
			lines, queue = append(lines, cause.Text), append(queue, cause.Causes...)
		}
	}
	return lines
}

// TargetNote says which targets the chances beside the attributes assume.
func (p sheetPage) TargetNote() string {
	var targets, named []string
	for _, check := range p.AttributeChecks {
		if check.TakesTarget {
			targets, named = append(targets, fmt.Sprint(check.SheetTarget)), append(named, fmt.Sprint(check.SheetTarget, " for ", check.Name))
		}
	}
	targets = slices.Compact(targets)
	if len(targets) > 1 {
		targets = named
	} else if targets == nil {
		return ""
	}
	return "Chances are against a target of " + suggest.List(targets, "and") + "."
}

// FreeSeats returns who could take this character.
func (p sheetPage) FreeSeats() (seats []option) {
	for _, seat := range p.Seat.Seats {
		if !seat.Removed && p.Seat.Playing(seat.ID) == nil && (seat.ID != p.Member.SeatID || !p.Editable) {
			seats = append(seats, option{fmt.Sprint(seat.ID), seat.Name})
		}
	}
	return seats
}

func showHistory(req *request) error {
	m, err := req.member()
	if err != nil {
		return err
	}
	data := struct {
		*page
		Member  *table.Member
		Entries []narrate.Entry
		Older   int
	}{page: req.livePage("The history of " + m.Name()), Member: m}
	if data.Entries, err = req.seat.History(m, int(req.query().id("before")), entriesOnPage); err != nil {
		return err
	}
	if len(data.Entries) > 0 && data.Entries[0].Number > 1 {
		data.Older = data.Entries[0].Number
	}
	slices.Reverse(data.Entries)
	return req.render("history", data)
}
