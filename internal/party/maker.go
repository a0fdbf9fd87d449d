package party

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

// maker makes the characters of the rows.
type maker struct {
	*Party
	Options
	*header
	rs         *rules.Ruleset
	levelRolls []*rules.Value
}

func (m *maker) makeAll(rows []row) error {
	var problems Problems
	rows = slices.DeleteFunc(rows, m.isNotCharacter)
	for i, index := range m.pair(rows) {
		r := rows[i]
		if name := m.nameIn(r); slices.ContainsFunc(m.Skip, func(skipped string) bool { return nameKey(skipped) == nameKey(name) }) {
			m.Skipped = append(m.Skipped, name)
			continue
		} else if index >= 0 && m.Existing[index].Locked != "" {
			m.assume(fmt.Sprintf("%s is left as it is: %s", name, m.Existing[index].Locked))
			m.Rows = append(m.Rows, Row{Character: m.Existing[index].Character, Name: name, Was: m.Existing[index].Character, Index: index})
			continue
		}
		made, faults := m.make(r, index)
		problems = append(problems, faults...)
		if faults != nil {
			continue
		}
		if m.Admit != nil {
			if err := m.Admit(made.Character); err != nil {
				return err
			}
		}
		m.Rows = append(m.Rows, made)
	}
	if problems != nil {
		return problems
	}
	return nil
}

// isNotCharacter spots what people keep beside their characters: a total, a footnote, or the modifiers in a column of their own.
func (m *maker) isNotCharacter(r row) bool {
	name, filled := m.nameIn(r), 0
	for _, cell := range r.cells {
		if cell != "" {
			filled++
		}
	}
	switch last := r.cell(len(r.cells) - 1); {
	case r.fault != nil:
		return false
	case name == "" && slices.ContainsFunc(r.cells, func(cell string) bool { return isAmong(cell, modifierWords...) }):
		return true
	case isAmong(name, "total", "totals", "sum", "average", "avg", "mean", "party total", "party average"),
		filled == 1 && strings.Count(last, ";")+strings.Count(last, ",")+strings.Count(last, "\t") < len(m.used)-1: // not one with the wrong separator
		m.assume(fmt.Sprintf("%s (%s) is not read as a character", m.placeOf(r), shortened(cmp.Or(name, last))))
		return true
	}
	return false
}

// updatesAny reports whether any row has the name of an existing character.
func (m *maker) updatesAny(rows []row) bool {
	return slices.ContainsFunc(m.pair(rows), func(index int) bool { return index >= 0 })
}

func nameKey(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFC.String(name)), " "))
}

// pair returns the index among the existing characters for each row, or -1. A character whose name no row has is
// looked for under the name that it was imported with. Several of one name pair up in order.
func (m *maker) pair(rows []row) []int {
	indexes := slices.Repeat([]int{-1}, len(rows))
	if m.Existing == nil {
		return indexes
	}
	keys, inFile, waiting := make([]string, len(rows)), map[string]bool{}, map[string][]int{}
	for i, r := range rows {
		keys[i] = nameKey(m.nameIn(r))
		inFile[keys[i]] = true
	}
	for i, e := range m.Existing {
		key := nameKey(e.Name())
		if !inFile[key] {
			key = nameKey(e.FirstName)
		}
		if key != "" && e.State().StatBlock == m.Monsters {
			waiting[key] = append(waiting[key], i)
		}
	}
	for i, key := range keys {
		if len(waiting[key]) > 0 {
			indexes[i], waiting[key] = waiting[key][0], waiting[key][1:]
		}
	}
	return indexes
}

func (m *maker) make(r row, index int) (Row, Problems) {
	if r.fault != nil {
		return Row{}, Problems{m.problem(r, r.width-1, r.fault)}
	}
	if len(r.cells) > m.width && m.grid.separator != 0 && !m.transposed {
		return Row{}, Problems{m.problem(r, len(r.cells)-1, fmt.Errorf("this cell is past the last heading; if a cell holds %q, put it in quotation marks", m.grid.separator))}
	}
	d := newDraft(m.rs, m.Author, m.grid.separator)
	if index >= 0 {
		d.was = m.Existing[index].Character
	} else if m.LacksHeadings {
		return Row{}, Problems{m.problem(r, -1, fmt.Errorf("%q is a new character, and there is no heading for %s", shortened(m.nameIn(r)), suggest.List(m.missing(), "or")))}
	}
	var problems Problems
	for _, used := range m.used {
		if err := used.field.readCell(d, r.cell(used.column)); err != nil {
			problems = append(problems, m.problem(r, used.column, err))
		}
	}
	if problems != nil {
		return Row{}, problems
	}
	finish := d.character
	if m.Monsters {
		finish = d.monster
	}
	c, err := finish(m.Roller)
	if err != nil {
		return Row{}, Problems{m.refusal(r, err)}
	}
	made := Row{Character: c, Name: d.Name, Was: d.was, Index: index, Remarks: d.remarks, stated: d.Values, left: d.Left}
	for _, v := range m.levelRolls {
		if made.wasRolled(v) {
			made.rolled = append(made.rolled, v)
			if !m.Monsters && !slices.Contains(m.Rolled, v.Name) {
				m.Rolled = append(m.Rolled, v.Name)
			}
		}
	}
	m.assume(d.assumed...)
	return made, nil
}

// refusal puts an error from the rules at the cell that caused it, or else at the whole row.
func (h *header) refusal(r row, err error) Problem {
	blamed := func(*field) bool { return false }
	if bad, ok := errors.AsType[*character.StatedError](err); ok {
		blamed = func(f *field) bool { return f.value != nil && f.value.ID == bad.ID }
	} else if impossible, ok := errors.AsType[*character.LevelRollError](err); ok {
		blamed = func(f *field) bool { return f.value == impossible.Value }
		err = fmt.Errorf("%w; give a result for each level, empty the cell, or end it with * if they were rolled under earlier rules", err)
	}
	for _, used := range h.used {
		if blamed(used.field) && r.cell(used.column) != "" {
			return h.problem(r, used.column, err)
		}
	}
	return h.problem(r, -1, err)
}
