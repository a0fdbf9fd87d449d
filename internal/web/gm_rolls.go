package web

import (
	"slices"

	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// This file has the choices that go with rolls that are made from the table's page.

// openFollowUps is the follow-ups that are open on a character's answer to an ask.
type openFollowUps struct {
	Character, Event int64
	FollowUps        []followUp
}

// OpenFollowUps returns nil unless the seat can follow up a character's answer to an ask.
func (p *page) OpenFollowUps(askID, characterID int64) *openFollowUps {
	m, err := p.Seat.Controlled(characterID)
	i := slices.IndexFunc(p.Seat.Asks, func(ask model.Ask) bool { return ask.ID == askID })
	if err != nil || i < 0 || m.State().LastCheck == nil || !slices.ContainsFunc(p.Seat.Asks[i].Answers, func(a model.Answer) bool {
		return a.Character == m.ID && a.Entry == m.State().LastCheck.Entry
	}) {
		return nil
	}
	event := p.Seat.OpenCheck(m)
	if event == nil {
		return nil
	}
	return &openFollowUps{m.ID, event.Seq, followUps(p.Seat, m, event.Seq)}
}

// OnTablePage reports whether this is not a character's sheet.
func (p *play) OnTablePage() bool { return p.sheet == 0 }

// Standings returns the answers to an ask. A sheet has only the party's, as a horde would push its own roll off the screen.
func (p *play) Standings(ask model.Ask) []table.Standing {
	party := p.Seat.Party()
	return slices.DeleteFunc(p.Seat.Standings(ask), func(s table.Standing) bool {
		return p.sheet != 0 && s.Character != p.sheet && !slices.ContainsFunc(party, func(m *table.Member) bool { return m.ID == s.Character })
	})
}

// ChoiceOfUse returns the parameter by which the fighter's next attack uses up what it holds, or nil.
func (row fighterRow) ChoiceOfUse() *rules.Field {
	if row.Attacks == nil {
		return nil
	}
	for _, check := range row.Member.Ruleset().Checks {
		if param := row.Member.Sheet().ChoiceOfUse(check); param != nil && check.MeetsDefence() {
			return param
		}
	}
	return nil
}

// chosenUse returns what a fighter's row says to spend what it holds on, if the check uses that up.
func (f *fields) chosenUse(characterID int64, checkID string) string {
	m, missing := f.seat.Character(characterID)
	check, unknown := f.seat.Rules.Check(checkID)
	if missing != nil || unknown != nil || m.Sheet().ChoiceOfUse(check) == nil {
		return ""
	}
	return f.text(elementID("use", m.ID))
}
