package api

import (
	"encoding/json"
	"runtime"
	"sync"
	"weak"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// Character is a sheet, and where the character stands at its table.
type Character struct {
	Place
	sheet.CharacterJSON

	of      *character.Character // stands for all of CharacterJSON but its notes, until that is encoded
	explain []*rules.Value
}

// Place is where a character stands at its table.
type Place struct {
	ID      int64        `json:"id"`
	Seat    int64        `json:"seat"`
	Status  model.Status `json:"status" enum:"active,retired,pending"`
	NPC     bool         `json:"npc,omitempty"`
	KnownAs string       `json:"known_as,omitempty" doc:"The name that players know a non-player character by."`
	Entries int          `json:"entries" doc:"The length of its history, as this seat sees it."`

	Favourites []table.Favourite `json:"favourites,omitempty"`
}

func characterOf(v table.View, m *table.Member, explain ...*rules.Value) Character {
	favourites := record.Each(m.Favourites, func(f model.Favourite) table.Favourite { return table.Favourite(f) })
	return Character{Place{m.ID, m.SeatID, m.Status, v.IsNPC(m), m.Alias, v.HistoryLen(m), favourites}, sheet.CharacterJSON{Notes: v.Notes(m)}, m.Character, explain}
}

// MarshalJSON joins what depends on the seat to the sheet, which does not.
func (c Character) MarshalJSON() ([]byte, error) {
	own, err := json.Marshal(struct {
		Place
		Notes string `json:"notes,omitempty"`
	}{c.Place, c.Notes})
	if err != nil {
		return nil, err
	}
	shared, err := encodedSheet(c.of, c.explain)
	if err != nil {
		return nil, err
	}
	own[len(own)-1] = ','
	return append(own, shared[1:]...), nil
}

// sheets holds the JSON of each character that is still in memory. A table replaces a character that it changes.
var sheets sync.Map

// encodedSheet returns a sheet without its notes.
func encodedSheet(c *character.Character, explain []*rules.Value) ([]byte, error) {
	key := weak.Make(c)
	if kept, known := sheets.Load(key); known && explain == nil {
		return kept.([]byte), nil
	}
	laidOut := sheet.JSON(c, explain...)
	laidOut.Notes = ""
	encoded, err := json.Marshal(laidOut)
	if err == nil && explain == nil {
		sheets.Store(key, encoded)
		runtime.AddCleanup(c, func(key weak.Pointer[character.Character]) { sheets.Delete(key) }, key)
	}
	return encoded, err
}
