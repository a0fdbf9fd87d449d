package sheet

import (
	"encoding/json"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// The types in the json files are the JSON that scripts rely on, from the command line and
// the API alike. A number that is not whole has an exact fraction beside it.

// CharacterJSON is a character's sheet.
type CharacterJSON struct {
	Name      string                 `json:"name"`
	Ruleset   string                 `json:"ruleset"`
	Outdated  bool                   `json:"outdated,omitempty"` // its built-in game has been corrected since
	Level     int                    `json:"level"`
	Choices   map[string]string      `json:"choices,omitempty"`
	Options   map[string]string      `json:"options,omitempty"`
	Values    map[string]json.Number `json:"values"`
	Exact     map[string]string      `json:"exact,omitempty"`
	Words     map[string]string      `json:"words,omitempty"` // for those values that have one
	Due       []string               `json:"due,omitempty"`   // the checks that the rules call for now
	StatBlock bool                   `json:"stat_block,omitempty"`
	// Features has every feature by its kind. The next four keys repeat some of them.
	Features     map[string][]FeatureJSON   `json:"features,omitempty"`
	Held         map[string]json.Number     `json:"held,omitempty"`
	Effects      []FeatureJSON              `json:"effects,omitempty"`
	Skills       []FeatureJSON              `json:"skills,omitempty"`
	Weapons      []FeatureJSON              `json:"weapons,omitempty"`
	Notes        string                     `json:"notes,omitempty"`
	Explanations map[string]ExplanationJSON `json:"explanations,omitempty"`
}

// FeatureJSON is something that a character has. Rating and Damage repeat the fields with those ids.
type FeatureJSON struct {
	Name      string            `json:"name"`
	Fields    map[string]string `json:"fields,omitempty"`
	Rating    json.Number       `json:"rating,omitempty"`
	Damage    string            `json:"damage,omitempty"`
	Add       map[string]string `json:"add,omitempty"`
	Set       map[string]string `json:"set,omitempty"`
	Kind      string            `json:"kind,omitempty"`
	ExceedMax bool              `json:"exceed_max,omitempty"`
	Off       bool              `json:"off,omitempty"`
	State     string            `json:"state,omitempty"`
	From      string            `json:"from,omitempty"`      // what grants it
	Automatic bool              `json:"automatic,omitempty"` // it comes and goes by itself
}

// JSONFeature lays out a feature with only the fields of its own.
func JSONFeature(f rules.Feature) FeatureJSON {
	out := FeatureJSON{Name: f.Name, Fields: f.Fields, Damage: f.Fields["damage"], Add: f.Add, Set: f.Set, Kind: f.Stacking, ExceedMax: f.ExceedMax, Off: f.Off}
	if rating, err := dice.ParseNumber(f.Fields["rating"]); err == nil {
		out.Rating = rating.Decimal()
	}
	return out
}

// JSONHeld lays out a feature with all its fields, as the sheet has it.
func JSONHeld(s *rules.Sheet, h rules.Held) FeatureJSON {
	whole := *h.Feature
	whole.Fields = map[string]string{}
	for _, field := range h.Of.Fields {
		if text := h.Field(field); text != "" {
			whole.Fields[field.ID] = text
		}
	}
	out := JSONFeature(whole)
	out.State, out.From, out.Automatic = s.State(h), h.From, h.Automatic
	return out
}

// ExplanationJSON says how a value comes about.
type ExplanationJSON struct {
	Text   string     `json:"text"`
	Source rules.Mark `json:"source,omitempty"`
	Notes  []string   `json:"notes,omitempty"`
}

// JSON returns a character's sheet, with explanations of the values in explain.
func JSON(c *character.Character, explain ...*rules.Value) CharacterJSON {
	rs, state := c.Ruleset(), c.State()
	out := CharacterJSON{
		Name: state.Name, Ruleset: rs.ID, Outdated: rs.Outdated(), Level: state.Level, Choices: map[string]string{}, Options: rs.Changed(),
		Notes: state.Notes, StatBlock: state.StatBlock, Features: map[string][]FeatureJSON{},
		Words: map[string]string{}, Held: map[string]json.Number{}, Explanations: map[string]ExplanationJSON{},
	}
	out.Values, out.Exact = ValuesJSON(c.Sheet())
	for _, due := range c.Sheet().Due() {
		out.Due = append(out.Due, due.Check.ID)
	}
	for _, v := range rs.Values {
		if word := c.Sheet().Word(v); word != "" {
			out.Words[v.ID] = word
		}
	}
	for _, choice := range rs.Choices {
		if !state.StatBlock {
			out.Choices[choice.ID] = choice.Picked(state.Choices).ID
		}
	}
	for _, kind := range c.Sheet().Kinds() {
		for _, h := range c.Sheet().Features(kind.ID) {
			out.Features[kind.ID] = append(out.Features[kind.ID], JSONHeld(c.Sheet(), h))
			if kind.UsedUp && kind.Fields != nil {
				out.Held[kind.ID] = h.Number(kind.Fields[0]).Decimal()
			}
		}
	}
	out.Effects, out.Skills, out.Weapons = out.Features["effect"], out.Features["skill"], out.Features["weapon"]
	for _, v := range explain {
		x := c.Sheet().Explain(v)
		out.Explanations[v.ID] = ExplanationJSON{x.Text, x.Source, x.Notes}
	}
	return out
}

// ValuesJSON returns every value of a sheet but the options, and the fractions of those that are not whole.
func ValuesJSON(s *rules.Sheet) (values map[string]json.Number, exact map[string]string) {
	values, exact = map[string]json.Number{}, map[string]string{}
	for _, v := range s.Ruleset().Values {
		if n := s.Value(v.ID); v.Kind != rules.KindOption && (v.Kind != rules.KindStat || s.IsStatBlock()) {
			values[v.ID] = n.Decimal()
			if !n.IsWhole() {
				exact[v.ID] = n.Exact()
			}
		}
	}
	return values, exact
}
