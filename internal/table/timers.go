package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Afflict gives several characters a condition or another feature, as one act.
type Afflict struct {
	Characters []int64           `json:"characters" maxItems:"100"`
	Kind       string            `json:"kind,omitempty" doc:"The default is condition."`
	Name       string            `json:"name"`
	Fields     map[string]string `json:"fields,omitempty"`
	Rounds     int               `json:"rounds,omitempty" doc:"It ends with this many of its owner's turns."`
	Until      string            `json:"until,omitempty" enum:"start,end" doc:"In place of rounds: it ends at the start or the end of a fighter's next turn."`
	Of         int64             `json:"of,omitempty" doc:"That fighter. The default is the one who has the feature."`
}

func (a Afflict) apply(t *tx) error {
	if err := t.requireGroupGM("give a condition to several characters"); err != nil {
		return err
	}
	members, err := t.chosen(a.Characters)
	if err != nil {
		return err
	}
	feature, err := a.feature(t.Rules)
	if err != nil {
		return err
	}
	for _, m := range members {
		if err := a.give(t, m, feature); err != nil {
			return refusal.About(m.Name(), err)
		}
	}
	return nil
}

func (a Afflict) feature(rs *rules.Ruleset) (f rules.Feature, err error) {
	kind, err := rs.Kind(cmp.Or(a.Kind, rules.ConditionKind))
	if err != nil {
		return f, refusal.InField("kind", err)
	}
	f = rules.Feature{Kind: kind.ID, Name: strings.TrimSpace(a.Name), Fields: a.Fields}
	if listed := kind.Listed(f.Name); listed != nil {
		f.Name = listed.Name
	}
	countdown := slices.IndexFunc(kind.Fields, func(field *rules.Field) bool { return field.CountsDown == encounter.EndCheck })
	switch {
	case !slices.Contains([]string{"", "start", "end"}, a.Until) || (a.Until == "" && a.Of != 0):
		return f, refusal.InField("until", errors.New("say whether it lasts until the start or the end of the turn"))
	case a.Rounds != 0 && a.Until != "":
		return f, refusal.InField("rounds", errors.New("give a number of rounds, or a turn for it to last until, but not both"))
	case a.Rounds != 0 && countdown < 0:
		return f, refusal.InField("rounds", fmt.Errorf("%s do not count rounds", strings.ToLower(kind.Plural)))
	case a.Rounds != 0:
		f = f.With(kind.Fields[countdown].ID, fmt.Sprint(a.Rounds))
	case a.Until != "" && countdown >= 0 && rs.Hold(&f).Field(kind.Fields[countdown]) != "":
		f = f.With(kind.Fields[countdown].ID, "2") // one of its owner's turns may end first, which the catalogue's count must outlast
	}
	return f, nil
}

func (a Afflict) give(t *tx, m *Member, f rules.Feature) error {
	had, lacks := m.Feature(f.Kind, f.Name)
	changes := lacks != nil || !had.IsOwn() || had.Off || had.Of.Quantity() != nil
	for id, text := range f.Fields {
		changes = changes || had.Fields[id] != text
	}
	if changes {
		if err := Run(command.AddFeature(f)).on(t, m); err != nil {
			return err
		}
	}
	if a.Until == "" {
		t.dropTimer(m.ID, &f)
		return nil
	}
	if t.Fight == nil {
		return errNoFight
	}
	whose, in := t.Fight.Fighter(cmp.Or(a.Of, m.ID))
	if _, ownerIn := t.Fight.Fighter(m.ID); !ownerIn {
		return refusal.New(refusal.Conflict, "only someone in the fight can have something until a turn")
	} else if !in {
		return refusal.InField("of", errors.New("there is no such fighter"))
	} else if len(t.Fight.Timers) >= model.MaxTimers {
		return refusal.New(refusal.Conflict, "a fight can time %d things at once", model.MaxTimers)
	}
	t.fight().Encounter = t.Fight.SetTimer(encounter.Timer{Owner: m.ID, Kind: f.Kind, Name: f.Name, Of: whose.ID, AtEnd: a.Until == "end"})
	event := model.Event{Kind: model.TimerSet, Name: f.Name}
	if other := t.member(whose.ID); !whose.Hidden { // the owner's player sees all of the event
		event.Cast = []model.Role{{Character: other.ID, Name: cmp.Or(other.Alias, other.Name())}}
	}
	if a.Until == "end" {
		event.Numbers = []int64{1}
	}
	t.logFighter(m, event, !t.IsNPC(m))
	return nil
}

func (t *tx) dropTimer(owner int64, f *rules.Feature) {
	if t.Fight != nil && len(t.Fight.Timers) > 0 {
		t.fight().Encounter = t.Fight.ClearTimer(owner, f.Kind, f.Name)
	}
}

// dropStaleTimers frees a feature that is gained anew from the timer of one that was removed early. An undone removal keeps its timer.
func (t *tx) dropStaleTimers(owner int64, entry *character.Entry) {
	for _, change := range entry.Changes {
		if set, ok := change.(character.SetFeature); ok && set.From == nil && entry.Undone == nil {
			t.dropTimer(owner, set.To)
		}
	}
}
