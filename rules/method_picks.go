package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
)

// pickStart is what one attribute starts from with one pick: its own roll, or a score that is free.
type pickStart struct {
	pick      *Template
	attribute int // its index
	written   formula

	roll    *dice.Expr
	results *odds.Distribution
	score   int64
}

// For returns the method as it is for a character with these picks, which go by id. It is m itself if they change nothing.
func (m *Method) For(choices map[string]string) *Method {
	picked := m
	for _, start := range m.starts {
		if start.pick.kind.Picked(choices) != start.pick {
			continue
		}
		if picked == m {
			picked = new(*m)
			picked.Rolls, picked.results, picked.floors = slices.Clone(m.Rolls), slices.Clone(m.results), map[string]int64{}
		}
		if a := m.rs.Attributes[start.attribute]; m.Kind == Rolled {
			picked.Rolls[start.attribute], picked.results[start.attribute] = start.roll, start.results
		} else if had, given := picked.floors[a.ID]; !given || start.score > had {
			picked.floors[a.ID] = start.score
		}
	}
	return picked
}

// VariesByPick reports whether [Method.For] can change it.
func (m *Method) VariesByPick() bool { return len(m.starts) > 0 }

// RollsAfterPicks reports whether its dice are known only once the picks are made.
func (m *Method) RollsAfterPicks() bool { return m.Kind == Rolled && m.VariesByPick() }

func (m *Method) bindStarts() (err error) {
	m.starts = slices.Clone(m.starts)
	for i := range m.starts {
		start := &m.starts[i]
		a := m.rs.Attributes[start.attribute]
		if m.Kind == Rolled {
			start.roll, start.results, err = m.solveWithin(start.written.Expr, a.Min, a.Max)
		} else {
			start.score, err = m.rs.wholeSetting(start.written.Expr, nil)
			if err == nil {
				_, err = m.Cost(a, start.score)
			}
		}
		if err != nil {
			return fmt.Errorf("for %s, %w", start.pick.Name, err)
		}
	}
	return nil
}

// summaryOfStarts says which choices change the method, or returns "".
func (m *Method) summaryOfStarts() string {
	if !m.VariesByPick() {
		return ""
	}
	choice := strings.ToLower(m.starts[0].pick.kind.Name)
	if m.Kind == Rolled {
		return "; the " + choice + " can change the dice"
	}
	return ", on top of the scores that come with the " + choice
}
