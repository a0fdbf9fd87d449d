package table

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/refusal"
)

// MaxMessageLength is the most characters in what a seat says.
const MaxMessageLength = 500

// PartyCheck makes one check, such as a rest, for each of the party, as one act. Those whom the rules refuse are named and left out.
type PartyCheck struct {
	command.CheckRequest
	Characters []int64 `json:"characters,omitempty" maxItems:"100" doc:"The default is the whole party."`
}

func (a PartyCheck) apply(t *tx) error {
	if err := t.requireGroupGM("act for the whole party"); err != nil {
		return err
	}
	members, err := t.namedOrParty(a.Characters)
	if err != nil {
		return err
	}
	var refused error
	made := false
	for _, m := range members {
		if _, err := t.try(m, command.Check{CheckRequest: a.CheckRequest}); err != nil {
			refused = cmp.Or(refused, refusal.About(m.Name(), err))
			t.logAbout(m, model.Event{Kind: model.LeftOut, Details: []string{err.Error()}})
			continue
		}
		if err := (Check{Check: command.Check{CheckRequest: a.CheckRequest}}).on(t, m); err != nil {
			return refusal.About(m.Name(), err)
		}
		made = true
	}
	if !made {
		return refused
	}
	return nil
}

// LevelParty awards a level to every player's character that can take one. The dead are named and left out.
type LevelParty struct{}

// ReadyToLevel returns those whom [LevelParty] would give a level.
func (t *Table) ReadyToLevel() []*Member {
	return slices.DeleteFunc(t.Party(), func(m *Member) bool {
		return m.Level() >= t.Rules.Advancement.MaxLevel || m.Sheet().IncapacitatedBy() != ""
	})
}

func (LevelParty) apply(t *tx) error {
	if err := t.RequireGM("award levels"); err != nil {
		return err
	}
	ready := t.ReadyToLevel()
	if len(ready) == 0 {
		return refusal.New(refusal.Conflict, "nobody in the party can gain a level")
	}
	for _, m := range ready {
		if err := Run(command.Level{}).on(t, m); err != nil {
			return err
		}
	}
	for _, m := range t.Party() {
		if cause := m.Sheet().IncapacitatedBy(); cause != "" {
			t.logAbout(m, model.Event{Kind: model.LeftOut, Details: []string{"A level is ruled out by " + cause}})
		}
	}
	return nil
}

// Say puts a short message in the log.
type Say struct {
	Text string `json:"text"`
}

func (a Say) apply(t *tx) error {
	text := strings.Join(strings.Fields(a.Text), " ")
	if text == "" {
		return refusal.InField("text", errors.New("type a message first"))
	}
	if err := plaintext.Validate("a message", text, MaxMessageLength, false); err != nil {
		return refusal.InField("text", err)
	}
	t.log(model.Event{Kind: model.Said, Name: text})
	return nil
}

// BeginNight marks in the log where a night of play begins.
type BeginNight struct{}

func (BeginNight) apply(t *tx) error {
	if err := t.RequireGM("begin a night"); err != nil {
		return err
	}
	t.log(model.Event{Kind: model.NightBegan})
	return nil
}
