package rules

import (
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// Health returns the pool that blows come off: the one that turn_order names, or else the first that can be overspent or overflows. It may be nil.
func (rs *Ruleset) Health() *Value {
	i := slices.IndexFunc(rs.Values, func(v *Value) bool {
		if rs.TurnOrder != nil && rs.TurnOrder.Health != "" {
			return v.ID == rs.TurnOrder.Health
		}
		return v.Kind == KindPool && (v.Overspend || v.Overflow != nil)
	})
	if i < 0 {
		return nil
	}
	return rs.Values[i]
}

// IsHealth reports whether a pool is the health, or one that this overflows into.
func (rs *Ruleset) IsHealth(id string) bool {
	pool := rs.Health()
	for pool != nil && pool.ID != id {
		pool = pool.Overflow
	}
	return pool != nil
}

// HealthLeft returns the least loss that takes the character down.
func (s *Sheet) HealthLeft() (left dice.Number) {
	for pool := s.rs.Health(); pool != nil; pool = pool.Overflow {
		own := s.Value(pool.ID)
		if pool.Overflow != nil {
			own, _ = own.Sub(s.Least(pool)) // as in AfterLoss
		}
		left, _ = left.Add(higher(own, dice.Number{})) // pools are far from the largest number
	}
	return left
}

// Defences returns the values of a target that checks take their defence from.
func (rs *Ruleset) Defences() (values []*Value) {
	for _, check := range rs.Checks {
		if check.defence.Expr == nil {
			continue
		}
		for _, name := range check.defence.Names() {
			if id, isTargets := strings.CutPrefix(name, targetName+"."); isTargets && rs.values[id] != nil && !slices.Contains(values, rs.values[id]) {
				values = append(values, rs.values[id])
			}
		}
	}
	return values
}

// Wounded reports whether any of the character's health is missing, or the rules' condition for that holds.
func (s *Sheet) Wounded() bool {
	return s.lacksHealth() || (s.rs.TurnOrder != nil && s.holds(s.rs.TurnOrder.wounded))
}

func (s *Sheet) lacksHealth() bool {
	for pool := s.rs.Health(); pool != nil; pool = pool.Overflow {
		if s.Value(pool.ID).Cmp(s.Full(pool)) < 0 {
			return true
		}
	}
	return false
}

// IsDown reports whether the character is out of a fight: it has no health left, or the rules' condition for that holds.
func (s *Sheet) IsDown() bool {
	return s.HasNoHealth() || (s.rs.TurnOrder != nil && s.holds(s.rs.TurnOrder.down))
}

// HasNoHealth reports whether the character has lost all of its health, and all that this overflows into.
func (s *Sheet) HasNoHealth() bool {
	for pool := s.rs.Health(); pool != nil; pool = pool.Overflow {
		if s.Value(pool.ID).Sign() > 0 {
			return false
		}
	}
	return s.lacksHealth()
}
