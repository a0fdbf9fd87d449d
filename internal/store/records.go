package store

import (
	"time"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
)

// The JSON of these records is stored, in the database and in table backups.

type tableRecord struct {
	Name             string            `json:"name"`
	Solo             bool              `json:"solo,omitempty"`
	CreatedAt        time.Time         `json:"created_at"`
	RuleFiles        []string          `json:"rule_files"`
	Options          map[string]string `json:"options,omitempty"`
	Method           string            `json:"method"`
	Penalty          *int64            `json:"penalty,omitempty"`
	EarlierPenalties map[string]int64  `json:"earlier_penalties,omitempty"`
	Asks             []askRecord       `json:"asks,omitempty"`
	Door             model.Door        `json:"door"`
	Fight            *fightRecord      `json:"fight,omitempty"`
	ApprovesHits     bool              `json:"approves_hits,omitempty"`
	Bestiary         []bestiaryRecord  `json:"bestiary,omitempty"`
}

type askRecord struct {
	ID        int64          `json:"id"`
	Title     string         `json:"title"`
	Request   record.Request `json:"request"`
	TurnOrder bool           `json:"turn_order,omitempty"`
	Answers   []answerRecord `json:"answers"`
}

type answerRecord struct {
	Character int64          `json:"character"`
	Result    *record.Result `json:"result,omitempty"`
	Entry     int            `json:"entry,omitempty"`
	Rerolled  *record.Result `json:"rerolled,omitempty"`
	ByNPC     bool           `json:"by_npc,omitempty"`
}

type newcomerRecord struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	TokenHash string `json:"token_hash"`
}

func recordOfTable(t *model.Table) tableRecord {
	asks := record.Each(t.Asks, func(ask model.Ask) askRecord {
		answers := record.Each(ask.Answers, func(a model.Answer) answerRecord {
			return answerRecord{a.Character, record.OfResult(a.Result), a.Entry, record.OfResult(a.Rerolled), a.ByNPC}
		})
		return askRecord{ask.ID, ask.Title, record.OfRequest(ask.Request), ask.TurnOrder, answers}
	})
	return tableRecord{
		t.Name, t.Solo, t.CreatedAt, t.RulesRef.Files, t.RulesRef.Options, t.Method, t.Penalty, t.EarlierPenalties, asks, t.Door,
		recordOfFight(t.Fight), t.ApprovesHits, record.Each(t.BestiaryEntries, recordOfBestiaryEntry),
	}
}

func (r *tableRecord) value() model.Table {
	asks := record.Each(r.Asks, func(ask askRecord) model.Ask {
		answers := record.Each(ask.Answers, func(a answerRecord) model.Answer {
			return model.Answer{Character: a.Character, Result: a.Result.Value(), Entry: a.Entry, Rerolled: a.Rerolled.Value(), ByNPC: a.ByNPC}
		})
		return model.Ask{ID: ask.ID, Title: ask.Title, Request: ask.Request.Value(), TurnOrder: ask.TurnOrder, Answers: answers}
	})
	return model.Table{
		Name: r.Name, Solo: r.Solo, CreatedAt: r.CreatedAt, RulesRef: character.RulesRef{Files: r.RuleFiles, Options: r.Options},
		Method: r.Method, Penalty: r.Penalty, EarlierPenalties: r.EarlierPenalties, Asks: asks, Door: r.Door,
		Fight: r.Fight.value(), ApprovesHits: r.ApprovesHits, BestiaryEntries: record.Each(r.Bestiary, bestiaryRecord.value),
	}
}

type seatRecord struct {
	ID            int64                    `json:"id"`
	Name          string                   `json:"name"`
	GM            bool                     `json:"gm,omitempty"`
	Removed       bool                     `json:"removed,omitempty"`
	Rolled        *rolledRecord            `json:"rolled,omitempty"`
	EarlierArrays map[string]*rolledRecord `json:"earlier_arrays,omitempty"`
}

type rolledRecord struct {
	Array []int64       `json:"array"`
	Rolls []record.Roll `json:"rolls"`
}

func recordOfSeat(s *model.Seat) seatRecord {
	r := seatRecord{s.ID, s.Name, s.GM, s.Removed, recordOfRolled(s.Rolled), map[string]*rolledRecord{}}
	for recipe, rolled := range s.EarlierArrays {
		r.EarlierArrays[recipe] = recordOfRolled(rolled)
	}
	return r
}

func recordOfRolled(r *model.Rolled) *rolledRecord {
	if r == nil {
		return nil
	}
	return &rolledRecord{r.Array, record.Each(r.Rolls, record.OfRoll)}
}

func (r seatRecord) value() *model.Seat {
	s := &model.Seat{ID: r.ID, Name: r.Name, GM: r.GM, Removed: r.Removed, Rolled: r.Rolled.value()}
	for recipe, rolled := range r.EarlierArrays {
		if s.EarlierArrays == nil {
			s.EarlierArrays = map[string]*model.Rolled{}
		}
		s.EarlierArrays[recipe] = rolled.value()
	}
	return s
}

func (r *rolledRecord) value() *model.Rolled {
	if r == nil {
		return nil
	}
	return &model.Rolled{Array: r.Array, Rolls: record.Each(r.Rolls, record.Roll.Value)}
}

type membershipRecord struct {
	ID         int64        `json:"id"`
	Seat       int64        `json:"seat"`
	Status     model.Status `json:"status"`
	Alias      string       `json:"alias,omitempty"`
	Hidden     []spanRecord `json:"hidden,omitempty"`
	HandedOver int          `json:"handed_over,omitempty"`

	Favourites *[]favouriteRecord `json:"favourites,omitempty"`
}

type favouriteRecord struct {
	Check     string `json:"check"`
	Attribute string `json:"attribute,omitempty"`
	Kind      string `json:"kind,omitempty"`
	Name      string `json:"name,omitempty"`
}

type spanRecord struct {
	First int64 `json:"first"`
	Last  int64 `json:"last,omitempty"`
}

func recordOfMembership(m *model.Membership) membershipRecord {
	r := membershipRecord{m.ID, m.SeatID, m.Status, m.Alias, record.Each(m.Hidden, func(s model.Span) spanRecord { return spanRecord(s) }), m.HandedOver, nil}
	if m.Favourites != nil {
		r.Favourites = new(append([]favouriteRecord{}, record.Each(m.Favourites, func(f model.Favourite) favouriteRecord { return favouriteRecord(f) })...))
	}
	return r
}

func (r *membershipRecord) value() model.Membership {
	hidden := record.Each(r.Hidden, func(s spanRecord) model.Span { return model.Span(s) })
	m := model.Membership{ID: r.ID, SeatID: r.Seat, Status: r.Status, Alias: r.Alias, Hidden: hidden, HandedOver: r.HandedOver}
	if r.Favourites != nil {
		kept := (*r.Favourites)[:min(len(*r.Favourites), model.MaxFavourites)]
		m.Favourites = append([]model.Favourite{}, record.Each(kept, func(f favouriteRecord) model.Favourite { return model.Favourite(f) })...)
	}
	return m
}

// eventRecord is an event but for its entry, which is stored beside it.
type eventRecord struct {
	Seq       int64           `json:"seq"`
	At        time.Time       `json:"at"`
	Kind      model.EventKind `json:"kind,omitempty"`
	Seat      int64           `json:"seat"`
	By        string          `json:"by"`
	Act       spanRecord      `json:"act,omitzero"`
	Secret    bool            `json:"secret,omitempty"`
	Contest   int64           `json:"contest,omitempty"`
	Character int64           `json:"character,omitempty"`
	Subject   string          `json:"subject,omitempty"`
	Owner     int64           `json:"owner,omitempty"`
	Alias     string          `json:"alias,omitempty"`
	Number    int             `json:"number,omitempty"`
	Changes   []changeRecord  `json:"changes,omitempty"`
	Rolls     []record.Roll   `json:"rolls,omitempty"`
	Name      string          `json:"name,omitempty"`
	Numbers   []int64         `json:"numbers,omitempty"`
	Cast      []roleRecord    `json:"cast,omitempty"`
	Details   []string        `json:"details,omitempty"`
	Rules     *rulesRecord    `json:"rules,omitempty"`
	Caption   *captionRecord  `json:"caption,omitempty"`
}

type changeRecord struct {
	Part   model.Part   `json:"part"`
	ID     int64        `json:"id,omitempty"`
	Status model.Status `json:"status,omitempty"`
}

type roleRecord struct {
	Character int64        `json:"character,omitempty"`
	Name      string       `json:"name"`
	Alias     string       `json:"alias,omitempty"`
	Margin    *dice.Number `json:"margin,omitempty"`
}

type rulesRecord struct {
	Ruleset string            `json:"ruleset"`
	Version string            `json:"version"`
	Method  string            `json:"method"`
	Options map[string]string `json:"options,omitempty"`
}

type captionRecord struct {
	Text    string       `json:"text"`
	Private string       `json:"private,omitempty"`
	Total   *dice.Number `json:"total,omitempty"`
	Outcome string       `json:"outcome,omitempty"`
	Success bool         `json:"success,omitempty"`
}

func recordOfEvent(e *model.Event) *eventRecord {
	return &eventRecord{
		Seq: e.Seq, At: e.At, Kind: e.Kind, Seat: e.Seat, By: e.By, Act: spanRecord(e.Act), Secret: e.Secret, Contest: e.Contest, Rules: (*rulesRecord)(e.Rules),
		Character: e.Character, Subject: e.Subject, Owner: e.Owner, Alias: e.Alias, Number: e.Number,
		Changes: record.Each(e.Changes, func(c model.Change) changeRecord { return changeRecord(c) }),
		Rolls:   record.Each(e.Rolls, record.OfRoll), Name: e.Name, Numbers: e.Numbers, Details: e.Details,
		Cast: record.Each(e.Cast, func(r model.Role) roleRecord { return roleRecord(r) }), Caption: (*captionRecord)(e.Caption),
	}
}

func (r *eventRecord) value() *model.Event {
	return &model.Event{
		Seq: r.Seq, At: r.At, Kind: r.Kind, Seat: r.Seat, By: r.By, Act: model.Span(r.Act), Secret: r.Secret, Contest: r.Contest, Rules: (*model.Rules)(r.Rules),
		Character: r.Character, Subject: r.Subject, Owner: r.Owner, Alias: r.Alias, Number: r.Number,
		Changes: record.Each(r.Changes, func(c changeRecord) model.Change { return model.Change(c) }),
		Rolls:   record.Each(r.Rolls, record.Roll.Value), Name: r.Name, Numbers: r.Numbers, Details: r.Details,
		Cast: record.Each(r.Cast, func(r roleRecord) model.Role { return model.Role(r) }), Caption: (*model.Caption)(r.Caption),
	}
}
