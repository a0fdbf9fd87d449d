package web

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// shownHeader has the last event that a page shows, when its script can patch it with only what has changed: the news.
// Everyone at a table fetches their page for each event, and news takes a small part of the whole page's time.
const shownHeader = "Statline-Shown"

// Kept returns how many events a page's log holds.
func (*play) Kept() int { return eventsBeside }

// rosterEvents change who is in the fight, and so the forms that bring others in.
var rosterEvents = []model.EventKind{model.FightBegan, model.FightEnded, model.FighterJoined, model.FighterLeft}

// fitsInNews reports whether an event changes no more than its character's sheet and card, the answers to asks, and a fight that is listed.
func (req *request) fitsInNews(e *narrate.Event, listsFight bool) bool {
	for _, change := range e.Changes {
		switch change := change.(type) {
		case character.SetName, character.Move: // names and rules are all over a page
			return false
		case character.SetFeature: // the GM's forms offer what checks can take
			if req.seat.RunsGroup() && isTakenByChecks(req.seat.Rules, change.Feature().Kind) {
				return false
			}
		}
	}
	listsFight = listsFight && !slices.Contains(rosterEvents, model.EventKind(e.Kind))
	return !e.Captioned && !slices.ContainsFunc(e.TableChanges, func(c model.Change) bool {
		return c.Part != model.AnswerPart && (c.Part != model.FightPart || !listsFight)
	})
}

func isTakenByChecks(rs *rules.Ruleset, kindID string) bool {
	kind, err := rs.Kind(kindID)
	return err == nil && slices.ContainsFunc(rs.Checks, func(c *rules.Check) bool { return paramFor(c, rules.FeatureField, kind) != nil })
}

// news returns a character's sheet, or for 0 the table's page, with only the events that are new to it. It is nil if the whole page is needed.
func (req *request) news(sheetOf int64) *play {
	s := req.seat
	shown, _ := strconv.ParseInt(req.r.Header.Get(shownHeader), 10, 64)
	if shown <= 0 || shown > s.LastEvent || req.failure != nil {
		return nil
	}
	events, err := s.LogAfter(shown, eventsBeside+1)
	if err != nil || len(events) > eventsBeside {
		return nil
	}
	for _, e := range events {
		// A check is in its sheet's history even if it changed nothing, and an act on several can hold up their undo.
		onSheet := sheetOf != 0 && e.Kind != string(model.DiceRolled) && (e.Character == sheetOf || (s.You.GM && e.Changes != nil))
		if !req.fitsInNews(e, sheetOf == 0 && s.Fight != nil) || onSheet {
			return nil
		}
	}
	slices.Reverse(events)
	return &play{page: req.livePage(""), Events: events, sheet: sheetOf}
}

// renderTableNews adds the cards of the characters who have changed.
func (req *request) renderTableNews(news *play) error {
	data := struct {
		*play
		Cards []card
	}{play: news}
	for _, e := range news.Events {
		m, unseen := req.seat.Character(e.Character)
		if e.Changes != nil && unseen == nil && !slices.ContainsFunc(data.Cards, func(c card) bool { return c.ID == m.ID }) {
			data.Cards = append(data.Cards, cardOf(req.seat, m))
		}
	}
	req.renderPart(http.StatusOK, "table", "news", data)
	return nil
}

// renderSheetNews adds the dialog that the query opens, as its targets and odds rest on other sheets.
func (req *request) renderSheetNews(news *play, m *table.Member) error {
	data := &sheetPage{play: news}
	if req.r.URL.RawQuery != "" {
		data = news.sheetOf(m, sheet.WithoutChances(m.Character))
		if err := req.openDialog(data); err != nil {
			return err
		}
	}
	req.renderPart(http.StatusOK, "sheet", "news", data)
	return nil
}
