package export

import (
	"encoding/json"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// foundryActor is an actor of the Simple Worldbuilding system.
type foundryActor struct {
	Name   string         `json:"name"`
	Type   string         `json:"type"`
	System foundrySystem  `json:"system"`
	Token  map[string]any `json:"prototypeToken"`
	Items  []any          `json:"items"`
}

type foundrySystem struct {
	Biography  string                                 `json:"biography"`
	Health     foundryBar                             `json:"health"`
	Power      foundryBar                             `json:"power"`
	Attributes map[string]map[string]foundryAttribute `json:"attributes"` // by group
	Groups     map[string]foundryGroup                `json:"groups"`

	groupKeys map[string]string
	taken     map[string]keys // by group; "" holds the groups' own
}

type foundryBar struct {
	Value json.Number `json:"value"`
	Min   json.Number `json:"min"`
	Max   json.Number `json:"max"`
}

type foundryAttribute struct {
	Value any         `json:"value"`
	Min   json.Number `json:"min,omitempty"`
	Max   json.Number `json:"max,omitempty"` // a Resource without one is clamped to 0
	Label string      `json:"label"`
	Type  string      `json:"dtype"`
	Group string      `json:"group"`
}

type foundryGroup struct {
	Key   string `json:"key"`
	Label string `json:"label"`
	Type  string `json:"dtype"`
}

// add puts an attribute in a group, and returns its path.
func (s *foundrySystem) add(group, groupLabel, name string, a foundryAttribute) string {
	if s.groupKeys[group] == "" {
		key := s.taken[""].claim(group)
		s.groupKeys[group], s.Groups[key], s.Attributes[key] = key, foundryGroup{key, defuseMarkup(groupLabel), a.Type}, map[string]foundryAttribute{}
		s.taken[key] = keys{"dtype": true, "value": true} // by which the system tells an attribute from a group
	}
	a.Group, a.Label = s.groupKeys[group], defuseMarkup(a.Label)
	key := s.taken[a.Group].claim(name)
	s.Attributes[a.Group][key] = a
	return a.Group + "." + key
}

func writeFoundry(j *job) error {
	c := j.characters[0]
	actor := foundryActor{Name: c.Name(), Type: "character", Items: []any{}, Token: map[string]any{"name": c.Name(), "actorLink": !c.Sheet().IsStatBlock()}}
	actor.System = foundrySystem{
		Biography:  biography(c, sheet.WithoutChances(c)),
		Attributes: map[string]map[string]foundryAttribute{}, Groups: map[string]foundryGroup{},
		groupKeys: map[string]string{}, taken: map[string]keys{"": {}},
	}
	actor.System.addNumbers(c)
	rolls := j.rollsOf(c, dice.Foundry, actor.addPools(c.Sheet()))
	for _, r := range rolls {
		formula, label := foundryFormula(r)
		actor.System.add(r.group, r.groupLabel, r.key, foundryAttribute{Value: formula, Label: label, Type: "Formula"})
	}
	return j.writeJSON(actor)
}

func (s *foundrySystem) addNumbers(c *character.Character) {
	for _, v := range plainNumbers(c.Sheet()) {
		group, label := "values", "Values"
		if v.Kind == rules.KindAttribute || v.Kind == rules.KindColumn {
			group, label = "scores", "Attributes"
		}
		s.add(group, label, v.ID, foundryAttribute{Value: c.Sheet().Value(v.ID).Decimal(), Label: v.Name, Type: "Number"})
	}
	for _, choice := range choicesOf(c) {
		s.add("values", "Values", choice.ID, foundryAttribute{Value: defuseMarkup(choice.Picked(c.State().Choices).Name), Label: choice.Name, Type: "String"})
	}
	for _, n := range featureNumbers(c.Sheet()) {
		a := foundryAttribute{Value: n.value, Label: n.Name, Type: "Number"}
		if n.full != "" {
			a.Min, a.Max, a.Type = "0", n.full, "Resource"
		}
		s.add(groupOf(n.Of), n.Of.Plural, n.Name, a)
	}
}

// addPools returns each pool's path by its id. The first two are also the sheet's header and the token's bars.
func (a *foundryActor) addPools(s *rules.Sheet) map[string]string {
	paths := map[string]string{}
	header, tokenBars := []*foundryBar{&a.System.Health, &a.System.Power}, []string{"bar1", "bar2"}
	for _, pool := range shownPools(s) {
		left, full := s.Value(pool.ID).Decimal(), s.Full(pool).Decimal()
		if pool.Unbounded {
			paths[pool.ID] = a.System.add("pools", "Pools", pool.ID, foundryAttribute{Value: left, Label: pool.Name, Type: "Number"})
			continue
		}
		paths[pool.ID] = a.System.add("pools", "Pools", pool.ID, foundryAttribute{Value: left, Min: s.Least(pool).Decimal(), Max: full, Label: pool.Name, Type: "Resource"})
		if len(header) > 0 {
			*header[0] = foundryBar{Value: left, Min: s.Least(pool).Decimal(), Max: full}
			a.Token[tokenBars[0]] = map[string]string{"attribute": "attributes." + paths[pool.ID]}
			header, tokenBars = header[1:], tokenBars[1:]
		}
	}
	return paths
}

// foundryFormula gives 1 for a success and 0 for a failure where the character alone sets what is needed, and else the total.
func foundryFormula(r roll) (formula, label string) {
	if r.poolTest != "" {
		return r.poolTest, r.label
	}
	var reading []string
	for _, opposing := range r.opposing {
		reading = append(reading, "roll "+strings.Join(opposing.formulas, " and ")+" against it")
	}
	for _, band := range r.bands {
		reading = append(reading, band.Name+" "+sheet.Range(band.Low, band.High))
	}
	for _, band := range r.naturals {
		reading = append(reading, band.Name+" on a natural "+sheet.Range(band.Low, band.High))
	}
	label = plaintext.Join(": ", r.label, strings.Join(reading, ", "))
	if op, limit, ok := sheet.Threshold(r.bands); ok {
		test := dice.FromNode(&dice.Binary{Op: op, X: r.total.Root(), Y: &dice.Const{Value: limit}})
		if formula, err := test.Format(dice.Foundry); err == nil {
			return formula, label
		}
	}
	return r.formula, label
}
