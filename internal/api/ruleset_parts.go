package api

import (
	"encoding/json"
	"slices"

	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

// Kind is a sort of feature, such as conditions.
type Kind struct {
	Part
	Plural     string   `json:"plural"`
	Fields     []Field  `json:"fields,omitempty"`
	Catalogue  []Listed `json:"catalogue,omitempty"`
	Closed     bool     `json:"closed,omitempty" doc:"Only the catalogue's are allowed."`
	Improvised bool     `json:"improvised,omitempty" doc:"A check can use one that the character lacks: from the catalogue, or given as dice."`
	Picks      int      `json:"picks,omitempty" doc:"How many a new character takes; -1 is any number."`
	AtCreation string   `json:"at_creation,omitempty" doc:"In words, what a new character takes, must write, can spend or gets."`
}

// Listed is an entry of a catalogue.
type Listed struct {
	Part
	Fields    map[string]string `json:"fields,omitempty"`
	Automatic bool              `json:"automatic,omitempty" doc:"It comes and goes by itself."`
}

// Field is something that each feature of a kind has, or a parameter of a check. Its value is sent in a string.
type Field struct {
	Part
	Type     rules.FieldType `json:"type" enum:"number,flag,roll,text,uses,choice,feature,use,character" doc:"A parameter of the type character is given as against, and the others in args."`
	Default  string          `json:"default,omitempty"`
	Required bool            `json:"required,omitempty"`
	Min      json.Number     `json:"min,omitempty"`
	Max      json.Number     `json:"max,omitempty"`
	Kind     string          `json:"kind,omitempty" doc:"The kind of feature that it names or uses up."`
}

// CheckRule is something that a character does.
type CheckRule struct {
	Part
	Params    []Field    `json:"params,omitempty"`
	Outcomes  []string   `json:"outcomes,omitempty"`
	FollowUps []FollowUp `json:"follow_ups,omitempty"`
	NoRoll    bool       `json:"no_roll,omitempty"`
	GMOnly    bool       `json:"gm_only,omitempty"`
}

// FollowUp is a decision after a roll, for the reroll route.
type FollowUp struct {
	Part
	Pool    string  `json:"pool,omitempty" doc:"The pool that pays for it."`
	Repeats bool    `json:"repeats,omitempty"`
	Params  []Field `json:"params,omitempty"`
}

func describeKind(k *rules.FeatureKind) Kind {
	listed := record.Each(k.Catalogue, func(t *rules.Template) Listed { return Listed{part(t.Info, ""), t.Fields(), t.IsAutomatic()} })
	return Kind{part(k.Info, ""), k.Plural, record.Each(k.Fields, describeField), listed, k.Closed, k.Improvised, k.Picks, k.AtCreation()}
}

func describeField(f *rules.Field) Field {
	out := Field{Part: part(f.Info, "", selectionIDs(f)...), Type: f.Type, Default: f.Default, Required: f.Required}
	if f.Type == rules.NumberField {
		out.Min, out.Max = f.Min.Decimal(), f.Max.Decimal()
	}
	if f.Kind != nil {
		out.Kind = f.Kind.ID
	}
	return out
}

func selectionIDs(f *rules.Field) []string {
	return record.Each(f.Selections, func(s *rules.Selection) string { return s.ID })
}

func describeCheck(c *rules.Check) CheckRule {
	return CheckRule{
		Part:     part(c.Info, "", record.Each(c.Switches, func(s *rules.Switch) string { return s.ID })...),
		Params:   record.Each(c.Params, describeField),
		Outcomes: record.Each(c.Outcomes, func(o *rules.Outcome) string { return o.Name }),
		FollowUps: record.Each(c.FollowUps, func(f *rules.FollowUp) FollowUp {
			return FollowUp{part(f.Info, ""), f.Pool(), f.Repeats, record.Each(f.Params, describeField)}
		}),
		NoRoll: !c.HasRoll(), GMOnly: c.GMOnly,
	}
}

// describeHolds lists the kinds that checks use up, each with all of its uses.
func describeHolds(rs *rules.Ruleset) (holds []Part) {
	for _, kind := range rs.Kinds {
		if !kind.UsedUp {
			continue
		}
		hold := part(kind.Info, "")
		for _, check := range rs.Checks {
			for _, param := range check.Params {
				if param.Type == rules.UseField && param.Kind == kind {
					hold.Words = append(hold.Words, slices.DeleteFunc(selectionIDs(param), func(id string) bool { return slices.Contains(hold.Words, id) })...)
				}
			}
		}
		holds = append(holds, hold)
	}
	return holds
}
