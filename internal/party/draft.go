package party

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// draft is what has been read of one row.
type draft struct {
	character.Statement
	rs        *rules.Ruleset
	was       *character.Character // the one that the row updates, if any
	separator rune                 // 0 in a workbook

	pools       []*poolCells
	modifiers   []amount        // as the file has them, to compare with those that the scores give
	zeroes      []*rules.Value  // typed-in values whose 0 leaves them to their formulas
	accessories []rules.Feature // gear that has a heading of its own, such as a shield

	attacks, damage string // a monster's cells

	remarks []string // about this character
	assumed []string // about the file
}

type amount struct {
	*rules.Value
	n dice.Number
}

func newDraft(rs *rules.Ruleset, author string, separator rune) *draft {
	return &draft{rs: rs, separator: separator, Statement: character.Statement{Import: character.Import{Author: author, Scores: map[string]int64{}}}}
}

// put sets a key in a map that may be nil.
func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

func (d *draft) remark(format string, args ...any) {
	d.remarks = append(d.remarks, fmt.Sprintf(format, args...))
}

func (d *draft) note(text string) { d.Notes = strings.TrimSpace(d.Notes + "\n" + text) }

func (d *draft) wasTyped(v *rules.Value) (typed bool) {
	if d.was != nil {
		_, typed = d.was.State().Inputs[v.ID]
	}
	return typed
}

// editable returns a copy of the character that the row updates.
func (d *draft) editable() *character.Character {
	c := d.was.Clone()
	c.Author = d.Author
	return c
}

// character makes the character of a row whose cells have all been read.
func (d *draft) character(roller *dice.Roller) (c *character.Character, err error) {
	if err := cmp.Or(d.resolvePools(), d.addAccessories()); err != nil {
		return nil, err
	}
	if d.was == nil {
		c, err = character.FromStatement(d.rs, d.Statement, roller)
	} else {
		c = d.editable()
		err = c.Update(d.Statement, roller)
	}
	if err == nil {
		d.compare(c)
	}
	return c, err
}

// compare remarks on each number in the file that the rules do not give.
func (d *draft) compare(c *character.Character) {
	s, rs := c.Sheet(), c.Ruleset()
	for _, v := range d.zeroes {
		if _, typed := c.State().Inputs[v.ID]; !typed && !s.Value(v.ID).IsZero() {
			d.assumed = append(d.assumed, fmt.Sprintf("%s: where the file has 0, the game's rule gives it; write 0%s to keep it at 0", v.Name, verbatimMark))
		}
	}
	for _, m := range d.modifiers {
		if has := s.Value(m.ID); has != m.n {
			d.remark("%s follows from the score, and is %s; the file has %s", m.Name, m.Format(has), m.Format(m.n))
		}
	}
	if d.Values == nil {
		return
	}
	for _, f := range c.State().Features {
		if h := rs.Hold(&f); character.IsStandIn(h) && !f.Off {
			d.assumed = append(d.assumed, fmt.Sprintf("%s stands for what the file's numbers imply, and is switched off when the real %s is added", f.Name, strings.ToLower(h.Of.Name)))
		}
	}
	corrections := c.Corrections()
	for _, v := range rs.Values {
		want, stated := d.Values[v.ID]
		if !stated {
			continue
		}
		has := s.Value(v.ID)
		if v.Kind == rules.KindPool {
			has = s.Full(v)
			if rs.SizeOf(v) != nil {
				v = rs.SizeOf(v)
			}
		}
		if by, corrected := corrections[v.ID]; has != want {
			d.remark("%s is %s with what was added since; the file has %s", v.Name, v.Format(has), v.Format(want))
		} else if corrected {
			byRules, _ := has.Sub(by) // cannot overflow: it is the value without the effect
			d.remark("%s is kept at %s by an effect of %s, as the rules give %s", v.Name, v.Format(has), by.Signed(), v.Format(byRules))
		}
	}
}
