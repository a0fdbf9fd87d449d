package web

import (
	"fmt"
	"slices"

	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

const (
	eventsBeside = 25
	eventsOnPage = 100
)

// play is what a page needs to show the log and the GM's asks beside its own content.
type play struct {
	*page
	Events []*narrate.Event // newest first
	// Roller is the character whose values the log's form uses, or 0 for the seat's own.
	Roller int64

	sheet int64 // the character whose page it is, or 0
}

func (req *request) play(title string) (*play, error) {
	events, err := req.seat.Log(0, eventsBeside)
	slices.Reverse(events)
	return &play{page: req.livePage(title), Events: events}, err
}

// Asks returns what the GM has asked for. A sheet has only the turn order and what it has still to roll, as the rest would push it down.
func (p *play) Asks() []model.Ask {
	return slices.DeleteFunc(slices.Clone(p.Seat.Asks), func(ask model.Ask) bool {
		if p.sheet == 0 {
			return ask.TurnOrder && p.Seat.Fight != nil // the fight shows it
		}
		return !ask.TurnOrder && !slices.Contains(ask.Answers, model.Answer{Character: p.sheet})
	})
}

// IsPast reports whether everyone has answered an ask, and a newer one has come.
func (p *play) IsPast(ask model.Ask) bool {
	return ask.ID != p.Seat.Asks[len(p.Seat.Asks)-1].ID && !slices.ContainsFunc(ask.Answers, func(a model.Answer) bool { return a.Result == nil })
}

// Headline returns the event for the ticker, or nil. Of an act on several, it is what befell the reader's own character.
func (p *play) Headline() *narrate.Event {
	own := p.sheet
	if m := p.Seat.Playing(p.Seat.You.ID); own == 0 && m != nil {
		own = m.ID
	}
	i := slices.IndexFunc(p.Events, func(e *narrate.Event) bool { return e.Kind != string(model.LeftOut) })
	if i < 0 {
		return nil
	}
	newest := p.Events[i]
	for _, e := range p.Events[i:] {
		if e.Character == own && e.Act.First != 0 && e.Act == newest.Act {
			return e
		}
	}
	return newest
}

// awaitedRoll is a roll that the GM is waiting for.
type awaitedRoll struct {
	Ask       model.Ask
	Character int64
}

// Awaited returns the latest roll that this player has been asked for and can still make, or nil.
func (p *play) Awaited() *awaitedRoll {
	if m := p.Seat.Playing(p.Seat.You.ID); m != nil {
		for _, ask := range slices.Backward(p.Seat.Asks) {
			if slices.Contains(ask.Answers, model.Answer{Character: m.ID}) && m.Sheet().CanMake(ask.Request) {
				return &awaitedRoll{ask, m.ID}
			}
		}
	}
	return nil
}

// card is a character in the party's overview.
type card struct {
	*table.Member
	Sheet  *sheet.View
	Player string
	Yours  bool
}

func cardOf(s *table.Session, m *table.Member) card {
	return card{m, sheet.WithoutChances(m.Character), s.Seat(m.SeatID).Name, m.SeatID == s.You.ID}
}

// Conditions returns what the card shows beside the numbers.
func (c card) Conditions() []sheet.Item { return conditionsOf(c.Member.Sheet(), c.Sheet.Lists) }

// Vital returns the pool that the GM can change from the card, or nil.
func (c card) Vital() *rules.Value {
	if vital := c.Ruleset().Health(); vital != nil || c.Sheet.Pools == nil {
		return vital
	}
	return c.Sheet.Pools[0].Value
}

type tablePage struct {
	*play
	Party, NPCs, Pending []card
	Retired              []*table.Member
	InPlay               []*table.Member
	Waiting              []*model.Seat // players with no character
	Invitation           link
	MayBuild             bool
	// Quick is the character that the GM is changing without leaving this page.
	Quick *sheetPage
}

func showTable(req *request) (err error) {
	s := req.seat
	if m := s.Playing(s.You.ID); s.Solo && m != nil {
		return req.redirect(sheetPath(s.ID, m.ID))
	} else if s.Solo && len(s.Characters()) == 0 {
		return req.redirect(req.tablePath() + "/build")
	}
	changing := req.query().id("change")
	if news := req.news(0); news != nil && changing == 0 {
		return req.renderTableNews(news)
	}
	data := tablePage{MayBuild: !s.RunsGroup() && s.CanBuild() == nil}
	if data.play, err = req.play(s.Name); err != nil {
		return err
	}
	data.sortCharacters(s)
	if m, err := s.Character(changing); err == nil && s.Controls(m) {
		data.Quick = data.sheetOf(m, sheet.WithoutChances(m.Character))
		data.Quick.Home = fmt.Sprint(req.tablePath(), "?change=", m.ID)
		data.Quick.Feature = data.Quick.featurePanel(req.query())
	}
	if s.RunsGroup() {
		if data.Invitation, err = req.invitation(); err != nil {
			return err
		}
	}
	return req.render("table", data)
}

func (p *tablePage) sortCharacters(s *table.Session) {
	for _, m := range s.Characters() {
		if m.Status == model.Retired {
			p.Retired = append(p.Retired, m)
			continue
		}
		c := cardOf(s, m)
		switch {
		case m.Status == model.Pending:
			p.Pending = append(p.Pending, c)
		case s.IsNPC(m):
			p.NPCs = append(p.NPCs, c)
		case c.Yours:
			p.Party = slices.Insert(p.Party, 0, c)
		default:
			p.Party = append(p.Party, c)
		}
	}
	for _, c := range slices.Concat(p.Party, p.NPCs) {
		p.InPlay = append(p.InPlay, c.Member)
	}
	p.Waiting = slices.DeleteFunc(s.Players(), func(seat *model.Seat) bool { return s.Playing(seat.ID) != nil })
}

func showLog(req *request) error {
	events, err := req.seat.Log(req.query().id("before"), eventsOnPage)
	if err != nil {
		return err
	}
	data := struct {
		*page
		Events []*narrate.Event
		Older  int64
	}{page: req.livePage("The log"), Events: events}
	if len(events) == eventsOnPage {
		data.Older = events[0].Seq
	}
	slices.Reverse(events)
	return req.render("log", data)
}

// leave returns the handler of a form after which the character's sheet is no place to be.
func leave(action table.CharacterAction) func(*request) error {
	return func(req *request) error {
		if _, err := req.do(table.On(req.pathNumber("character"), action)); err != nil {
			return err
		}
		return req.redirect(req.tablePath())
	}
}

// Deletable returns the characters that this seat can delete.
func (p tablePage) Deletable() []*table.Member {
	return slices.DeleteFunc(p.Seat.Characters(), func(m *table.Member) bool { return !p.Seat.MayDelete(m) })
}
