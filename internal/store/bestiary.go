package store

import (
	"errors"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

type bestiaryRecord struct {
	Name   string        `json:"name"`
	Fight  bool          `json:"fight,omitempty"`
	Groups []groupRecord `json:"groups"`
}

type groupRecord struct {
	Count    int                    `json:"count"`
	Name     string                 `json:"name"`
	Numbers  map[string]dice.Number `json:"numbers,omitempty"`
	Features []record.Feature       `json:"features,omitempty"`
	Notes    string                 `json:"notes,omitempty"`
}

func recordOfBestiaryEntry(e model.BestiaryEntry) bestiaryRecord {
	return bestiaryRecord{e.Name, e.Fight, record.Each(e.Groups, func(g model.Group) groupRecord {
		features := record.Each(g.Block.Features, record.OfFeature)
		return groupRecord{g.Count, g.Block.Name, g.Block.Numbers, features, g.Block.Notes}
	})}
}

func (r bestiaryRecord) value() model.BestiaryEntry {
	return model.BestiaryEntry{Name: r.Name, Fight: r.Fight, Groups: record.Each(r.Groups, func(g groupRecord) model.Group {
		features := record.Each(g.Features, record.Feature.Value)
		return model.Group{Count: g.Count, Block: rules.StatBlock{Name: g.Name, Numbers: g.Numbers, Features: features, Notes: g.Notes}}
	})}
}

// validateBestiary leaves the stat blocks to be judged when they are used, as the rules may have changed since they were kept.
func (a *Archive) validateBestiary() error {
	for _, entry := range a.Table.BestiaryEntries {
		impossible := func(g model.Group) bool { return g.Count < 1 || g.Count > model.MaxFighters }
		if character.ValidateName("", entry.Name) != nil || len(entry.Groups) == 0 || slices.ContainsFunc(entry.Groups, impossible) {
			return errors.New("its bestiary is not as it was saved")
		}
	}
	return nil
}
