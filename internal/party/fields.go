package party

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// field is what one column holds.
type field struct {
	id, label string
	names     []string     // other headings
	value     *rules.Value // the ruleset's value that it gives, if any
	required  bool
	text      bool                              // it is not a number, whatever it looks like
	read      func(d *draft, cell string) error // of a cell that is not empty
	write     func(c *character.Character) string
}

// unguarded returns a CSV cell without the apostrophe that [Guard] adds.
func (f *field) unguarded(cell string, separator rune) string {
	if f.text && separator != 0 {
		return unguard(cell)
	}
	return cell
}

// readCell passes over an empty cell, unless a new character needs it.
func (f *field) readCell(d *draft, cell string) error {
	switch isName := f.required && f.text; {
	case cell == unsaved:
		return errUnsaved
	case isName || !isEmpty(cell):
		return f.read(d, f.unguarded(cell, d.separator))
	case f.required && d.was == nil:
		return errors.New(f.label + " has no score")
	}
	return nil
}

// fieldsOf returns the fields that every export has, and those that only an import knows.
func fieldsOf(rs *rules.Ruleset) (written, others []*field) {
	written = []*field{nameField(rs), levelField(rs.Advancement.MaxLevel)}
	for _, choice := range rs.Choices {
		written = append(written, choiceField(choice))
	}
	for _, attribute := range rs.Attributes {
		written = append(written, attributeField(rs, attribute))
	}
	for _, value := range rs.ValuesOf(rules.KindInput) {
		written = append(written, inputField(value))
	}
	for _, value := range rs.ValuesOf(rules.KindLevelRoll) {
		written = append(written, levelRollField(value, rs.Advancement.MaxLevel == 1))
	}
	sizes := map[*rules.Value]bool{}
	for _, pool := range rs.ValuesOf(rules.KindPool) {
		fields := poolFields(rs, pool)
		written, others, sizes[rs.SizeOf(pool)] = append(written, fields[0]), append(others, fields[1:]...), true
	}
	for _, v := range rs.Values {
		if !v.Hidden && !sizes[v] && (v.Kind == rules.KindDerived || v.Kind == rules.KindColumn) {
			others = append(others, valueField(rs, v))
		}
	}
	return written, others
}

func fieldsToRead(rs *rules.Ruleset) []*field {
	written, others := fieldsOf(rs)
	return slices.Concat(written, others, featureFields(rs), []*field{notesField("sheet_notes")})
}

func nameField(rs *rules.Ruleset) *field {
	f := &field{
		id: "name", label: "Name", names: []string{"character name", "character"}, required: true, text: true,
		read: func(d *draft, cell string) error {
			d.Name = oneLine(cell)
			return character.ValidateName("the name", d.Name)
		},
		write: (*character.Character).Name,
	}
	if slices.ContainsFunc(rs.Values, func(v *rules.Value) bool { return v.ID == f.id }) || slices.ContainsFunc(rs.Choices, func(k *rules.FeatureKind) bool { return k.ID == f.id }) {
		f.id = f.names[0] // the game has its own use for the word
	}
	return f
}

// namesOf returns the headings of a value, with those that two rows of headings give it.
func namesOf(rs *rules.Ruleset, v *rules.Value) []string {
	names := []string{v.Name, v.Short}
	if v.Kind == rules.KindAttribute {
		return append(names, qualified(v.Info, scoreWords)...)
	}
	if a, err := rs.Attribute(v.Attribute); err == nil && modifierOf(rs, a) == v {
		return append(names, qualified(a.Info, modifierWords)...)
	}
	return names
}

// modifierOf returns the first signed value that an attribute has, or nil.
func modifierOf(rs *rules.Ruleset, a *rules.Attribute) *rules.Value {
	if i := slices.IndexFunc(rs.Values, func(v *rules.Value) bool { return v.Kind == rules.KindColumn && v.Attribute == a.ID && v.Signed }); i >= 0 {
		return rs.Values[i]
	}
	return nil
}

// valueField states a value that the rules compute. One that belongs to an attribute is only compared.
func valueField(rs *rules.Ruleset, v *rules.Value) *field {
	return &field{
		id: v.ID, label: v.Name, names: namesOf(rs, v), value: v,
		read: func(d *draft, cell string) error {
			n, err := d.number(withoutComment(cell))
			if v.Kind == rules.KindColumn {
				d.modifiers = append(d.modifiers, amount{v, n})
			} else {
				put(&d.Values, v.ID, n)
			}
			return err
		},
		write: func(c *character.Character) string { return c.Sheet().Value(v.ID).String() },
	}
}

func levelField(top int) *field {
	return &field{
		id: rules.LevelID, label: "Level", names: []string{"lvl", "lv"},
		read: func(d *draft, cell string) error {
			level, err := d.wholeNumber(cell)
			if err == nil && (level < 1 || level > int64(top)) {
				err = fmt.Errorf("levels run from 1 to %d, not %d", top, level)
			}
			d.Level = int(level)
			return err
		},
		write: func(c *character.Character) string { return fmt.Sprint(c.Level()) },
	}
}

func choiceField(choice *rules.FeatureKind) *field {
	return &field{
		id: choice.ID, label: choice.Name, names: []string{choice.Name, choice.Short}, text: true,
		read: func(d *draft, cell string) error {
			pick, err := choice.Pick(cell)
			if err == nil {
				put(&d.Choices, choice.ID, pick.ID)
			}
			return err
		},
		write: func(c *character.Character) string { return choice.Picked(c.State().Choices).ID },
	}
}

func attributeField(rs *rules.Ruleset, a *rules.Attribute) *field {
	modifier := modifierOf(rs, a)
	return &field{
		id: a.ID, label: a.Name, names: append([]string{a.Name, a.Short}, qualified(a.Info, scoreWords)...), required: true,
		read: func(d *draft, cell string) (err error) {
			score, beside := scoreAndModifier(cell)
			if d.Scores[a.ID], err = d.wholeNumber(score); err != nil {
				return err
			}
			if beside != "" && modifier != nil {
				n, err := d.number(beside)
				d.modifiers = append(d.modifiers, amount{modifier, n})
				if err != nil {
					return err
				}
			}
			return a.Allows(d.Scores[a.ID])
		},
		write: func(c *character.Character) string { return fmt.Sprint(c.State().Scores[a.ID]) },
	}
}

// inputField reads a value that players can type in. It stays at its default if the cell is empty or holds that default.
// Where the default is a formula, the value goes on following it unless the cell ends with [verbatimMark], and an unmarked 0
// counts as empty, as spreadsheets use it for "none given".
func inputField(v *rules.Value) *field {
	follows := v.Formula().Names() != nil
	var usual dice.Number
	if !follows {
		usual, _ = v.Formula().Eval(nil) // it was evaluated when the ruleset was loaded
	}
	return &field{
		id: v.ID, label: v.Name, names: []string{v.Name, v.Short}, value: v,
		read: func(d *draft, cell string) error {
			text, marked := strings.CutSuffix(withoutComment(cell), verbatimMark)
			n, err := d.number(cmp.Or(strings.TrimSpace(text), cell))
			switch {
			case err != nil:
				if kind, unknown := d.rs.Kind(v.ID); unknown == nil && isWord(cell) { // under Armour, what is worn
					return d.addFeatures(kind, cell)
				}
				return err
			case follows && !marked && n.IsZero():
				d.zeroes = append(d.zeroes, v)
			case follows && !marked && !d.wasTyped(v):
				put(&d.Values, v.ID, n)
				return v.Allows(n)
			case n != usual || marked || (d.was != nil && d.was.Sheet().Value(v.ID) != n):
				put(&d.Inputs, v.ID, n)
				return v.Allows(n)
			}
			return nil
		},
		write: func(c *character.Character) string {
			switch n, typed := c.State().Inputs[v.ID]; {
			case typed && follows:
				return n.String() + verbatimMark
			case typed:
				return n.String()
			case follows && !affectsCorrection(c, v):
				return ""
			case follows:
				return c.Sheet().Value(v.ID).String()
			}
			return usual.String()
		},
	}
}

// affectsCorrection reports whether a value is corrected, or is part of one that is. An import must then be told which part is which.
func affectsCorrection(c *character.Character, v *rules.Value) bool {
	for id := range c.Corrections() {
		if corrected, err := c.Ruleset().Value(id); err == nil && (corrected == v || corrected.RestsOn(v)) {
			return true
		}
	}
	return false
}

func levelRollHeading(v *rules.Value) string { return v.ID + "_rolls" }

// verbatimMark ends a cell that is to be taken as it is: level rolls that were made under other rules, or a number that no formula is to change.
const verbatimMark = "*"

// levelRollField holds a result for each level, between spaces: "9 6 10". A roll that is made once also goes by its own name.
func levelRollField(v *rules.Value, once bool) *field {
	names := []string{v.Name + " rolls"}
	if once {
		names = append(names, v.ID, v.Name, v.Short)
	}
	return &field{
		id: levelRollHeading(v), label: v.Name + ", each level's roll", names: names, value: v, text: true,
		read: func(d *draft, cell string) error {
			results, marked := strings.CutSuffix(cell, verbatimMark)
			if marked {
				d.FromEarlierRules = append(d.FromEarlierRules, v.ID)
			}
			for result := range strings.FieldsSeq(results) {
				n, err := dice.ParseNumber(result)
				if err != nil || len(d.LevelRolls[v.ID]) == rules.MaxLevels {
					return fmt.Errorf("%q is not a number for each level, between spaces", shortened(cell))
				}
				put(&d.LevelRolls, v.ID, append(d.LevelRolls[v.ID], n))
			}
			return nil
		},
		write: func(c *character.Character) string {
			var results []string
			kept := c.State().LevelRolls[v.ID] // an undone level's roll waits here too
			for _, result := range kept[:min(len(kept), c.Level())] {
				results = append(results, result.String())
			}
			return strings.Join(results, " ")
		},
	}
}
