package table

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/suggest"
)

// Bestiary returns the creatures and the prepared fights, by name. A player gets none.
func (v View) Bestiary() []model.BestiaryEntry {
	if !v.You.GM {
		return nil
	}
	return v.BestiaryEntries
}

func (t *Table) bestiaryIndex(name string) int {
	return slices.IndexFunc(t.BestiaryEntries, func(e model.BestiaryEntry) bool { return strings.EqualFold(e.Name, strings.TrimSpace(name)) })
}

func (t *Table) bestiaryEntry(field, name string) (model.BestiaryEntry, error) {
	if i := t.bestiaryIndex(name); i >= 0 {
		return t.BestiaryEntries[i], nil
	} else if len(t.BestiaryEntries) == 0 {
		return model.BestiaryEntry{}, refusal.InField(field, errors.New("the bestiary is empty"))
	}
	var names []string
	for _, e := range t.BestiaryEntries {
		names = append(names, e.Name)
	}
	return model.BestiaryEntry{}, refusal.InField(field, suggest.Unknown("creature or prepared fight", name, names))
}

// KeepStatBlocks puts stat blocks in the bestiary, each in place of any of its name, or adds them to a prepared fight.
type KeepStatBlocks struct {
	AddStatBlocks
	Fight string `json:"fight,omitempty" doc:"The name of the prepared fight, new or not, that count of each are added to."`
}

func (a KeepStatBlocks) apply(t *tx) error {
	if err := t.requireGroupGM("keep a bestiary"); err != nil {
		return err
	}
	groups, err := a.groups(t.Table)
	if err != nil {
		return err
	}
	var entries []model.BestiaryEntry
	for _, group := range groups {
		if _, err := character.FromStatBlock(t.Rules, group.Block, t.You.Name, t.service.newRoller()); err != nil {
			return refusal.About(group.Block.Name, refusal.Mistake(err))
		}
		entries = append(entries, model.BestiaryEntry{Name: group.Block.Name, Groups: []model.Group{{Block: group.Block, Count: 1}}})
	}
	if name := strings.TrimSpace(a.Fight); name != "" {
		if err := character.ValidateName("the fight's name", name); err != nil {
			return refusal.InField("fight", err)
		}
		if i := t.bestiaryIndex(name); i >= 0 {
			name, groups = t.BestiaryEntries[i].Name, slices.Concat(t.BestiaryEntries[i].Groups, groups)
		}
		entries = []model.BestiaryEntry{{Name: name, Fight: true, Groups: groups}}
		if headcount(groups) > MaxNPCsAtOnce {
			return refusal.InField("count", fmt.Errorf("a prepared fight has at most %d in it", MaxNPCsAtOnce))
		}
	}
	return t.putInBestiary(entries)
}

func (t *tx) putInBestiary(entries []model.BestiaryEntry) error {
	t.BestiaryEntries = slices.Clone(t.BestiaryEntries)
	for _, entry := range entries {
		switch i := t.bestiaryIndex(entry.Name); {
		case i < 0:
			t.BestiaryEntries = append(t.BestiaryEntries, entry)
		case t.BestiaryEntries[i].Fight != entry.Fight:
			return refusal.New(refusal.Conflict, "a creature and a prepared fight cannot both be named %s", entry.Name)
		default:
			t.BestiaryEntries[i] = entry
		}
		t.changed(model.BestiaryPart, 0)
		t.log(model.Event{Kind: model.BestiaryAdded, Name: entry.Name, Secret: true})
	}
	slices.SortFunc(t.BestiaryEntries, func(a, b model.BestiaryEntry) int {
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	data, err := json.Marshal(t.BestiaryEntries)
	if len(data) > model.MaxBestiarySize {
		return refusal.New(refusal.Conflict, "the bestiary is full; remove something from it first")
	}
	return err
}

// DropFromBestiary removes a creature or a prepared fight. What has been made from it stays.
type DropFromBestiary struct {
	Name string `json:"name"`
}

func (a DropFromBestiary) apply(t *tx) error {
	if err := t.requireGroupGM("keep a bestiary"); err != nil {
		return err
	}
	entry, err := t.bestiaryEntry("name", a.Name)
	if err != nil {
		return err
	}
	t.BestiaryEntries, t.housekeeping = slices.DeleteFunc(slices.Clone(t.BestiaryEntries), func(e model.BestiaryEntry) bool { return e.Name == entry.Name }), true
	t.changed(model.BestiaryPart, 0)
	t.log(model.Event{Kind: model.BestiaryRemoved, Name: entry.Name, Secret: true})
	return nil
}
