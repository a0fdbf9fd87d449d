package party

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// monsterFields returns a field for each number that a stat block can state. Only the name is needed.
func monsterFields(rs *rules.Ruleset) []*field {
	fields := []*field{nameField(rs), levelField(rules.MaxLevels)}
	for _, v := range rs.Values {
		switch {
		case v.Kind == rules.KindPool && rs.SizeOf(v) != nil:
			size := statedField(rs.SizeOf(v))
			size.id, size.label, size.names = v.ID, v.Name, append([]string{v.Name, v.Short}, sizeField(rs, v).names...)
			size.read = readSize(size.value)
			fields = append(fields, size)
		case v.CanBeAffected() && !v.Hidden && !slices.Contains([]rules.Kind{rules.KindMaximum, rules.KindChoice, rules.KindLevelRoll}, v.Kind):
			f := statedField(v)
			f.names = namesOf(rs, v)
			fields = append(fields, f)
		}
	}
	if kind, damage := attacksIn(rs); kind != nil {
		fields = append(fields,
			&field{id: "attacks", label: "Attacks", names: []string{"attack", kind.Name, kind.Plural}, text: true, read: func(d *draft, cell string) error { d.attacks = cell; return nil }},
			&field{id: damage.ID, label: damage.Name, names: []string{damage.Name, "dmg"}, text: true, read: func(d *draft, cell string) error { d.damage = cell; return nil }})
	}
	if rs.StatBlocks.Example != "" {
		fields = append(fields, &field{id: "stat_line", label: "A book's stat line", names: []string{"stat block", "line"}, text: true, read: (*draft).readLine})
	}
	return append(append(fields, featureFields(rs)...), notesField("notes", "special", "description"))
}

// attacksIn returns the kind of feature that holds a monster's attacks, and its field for damage.
func attacksIn(rs *rules.Ruleset) (*rules.FeatureKind, *rules.Field) {
	for _, kind := range rs.Kinds {
		if i := slices.IndexFunc(kind.Fields, func(f *rules.Field) bool { return f.Type == rules.RollField }); i >= 0 && kind.Improvised {
			return kind, kind.Fields[i]
		}
	}
	return nil, nil
}

// statedField reads a number or else what the game's books would print after its name, as with "HD 4+1".
func statedField(v *rules.Value) *field {
	return &field{id: v.ID, label: v.Name, value: v, read: func(d *draft, cell string) error {
		text := withoutComment(cell)
		if v.Kind == rules.KindAttribute {
			text, _ = scoreAndModifier(cell)
		}
		n, err := d.number(text)
		if err == nil {
			put(&d.Inputs, v.ID, n)
			return v.Allows(n)
		}
		if block, unread := d.rs.ReadStatLine(v.Short + " " + cell); unread == nil && block.Name+block.Notes == "" && block.Features == nil {
			d.addStatBlock(block)
			return nil
		}
		return err
	}}
}

func readSize(size *rules.Value) func(*draft, string) error {
	return func(d *draft, cell string) error {
		n, full, err := d.fraction(cell)
		if err == nil && full != nil && *full != n {
			d.remark("a stat block starts unhurt, so %s is taken as %v", shortened(cell), *full)
		}
		put(&d.Inputs, size.ID, *cmp.Or(full, &n))
		return err
	}
}

func (d *draft) readLine(cell string) error {
	block, err := d.rs.ReadStatLine(cell)
	if err == nil {
		d.addStatBlock(block)
	}
	return err
}

func (d *draft) addStatBlock(block *rules.StatBlock) {
	for id, n := range block.Numbers {
		put(&d.Inputs, id, n)
	}
	d.note(block.Notes)
	for _, f := range block.Features {
		if err := d.addFeature(f); err != nil {
			d.remark("%s is left out: %v", shortened(f.Name), err)
		}
	}
}

// monster makes the stat block of a row whose cells have all been read.
func (d *draft) monster(roller *dice.Roller) (*character.Character, error) {
	if err := d.readAttacks(); err != nil {
		return nil, err
	}
	if d.Level > 0 {
		put(&d.Inputs, rules.LevelID, dice.Int(d.Level))
	}
	block := rules.StatBlock{Name: d.Name, Numbers: d.Inputs, Features: d.Features, Notes: d.Notes}
	if d.was == nil {
		return character.FromStatBlock(d.rs, block, d.Author, roller)
	}
	c := d.editable()
	return c, c.UpdateStatBlock(block, roller)
}

// guessFromStatLines knows a monster's headings by the abbreviations that the game's books use, such as S for Strength.
func (h *header) guessFromStatLines(rs *rules.Ruleset) {
	for column, heading := range h.cells[:min(len(h.cells), maxHeadings)] {
		if !h.monsters || !isWord(heading) || !h.isUnassigned(column) {
			continue
		}
		if block, err := rs.ReadStatLine(fmt.Sprint(heading, " ", 1)); err == nil && len(block.Numbers) == 1 && block.Name+block.Notes == "" {
			id := slices.Collect(maps.Keys(block.Numbers))[0]
			if i := slices.IndexFunc(h.fields, func(f *field) bool { return f.value != nil && f.value.ID == id }); i >= 0 {
				h.useIfAbsent(column, h.fields[i])
			}
		}
	}
}
