package rules

import "slices"

// TurnOrder says who goes first in a fight.
type TurnOrder struct {
	Check string
	// Alternate is set if, after the best result, the sides take turns, each from its best.
	Alternate bool
	// Health is the id of the pool that blows come off. End is that of the check that each fighter
	// makes as the fight ends, and Fallen of the one that those who are down are then asked for. Any may be empty.
	Health, End, Fallen string
	// Morale is the id of the check that a side makes once its leader, or half of it, has fallen. It may be empty.
	Morale string

	leader, down, wounded formula
}

// Leads reports whether the character is a leader, whose fall tests a side's morale.
func (s *Sheet) Leads() bool {
	return s.rs.TurnOrder != nil && s.holds(s.rs.TurnOrder.leader)
}

// holds reports whether the rules give a condition, and the character meets it.
func (s *Sheet) holds(condition formula) bool {
	return condition.Expr != nil && !s.at(condition.Root()).IsZero()
}

// Arrange puts fighters in the order in which they act, given each one's result and side, and returns them. Ties stay in order.
func Arrange[T any](order *TurnOrder, fighters []T, of func(T) (result *Result, side int)) []T {
	slices.SortStableFunc(fighters, func(a, b T) int {
		first, _ := of(a)
		second, _ := of(b)
		return second.Compare(first)
	})
	if order == nil || !order.Alternate {
		return fighters
	}
	sideOf := func(fighter T) int { _, side := of(fighter); return side }
	sides := make([]int, 0, 2)
	for _, fighter := range fighters {
		if !slices.Contains(sides, sideOf(fighter)) {
			sides = append(sides, sideOf(fighter))
		}
	}
	for rest, turn := fighters, 0; len(sides) > 1; turn %= len(sides) {
		i := slices.IndexFunc(rest, func(fighter T) bool { return sideOf(fighter) == sides[turn] })
		if i < 0 {
			sides = slices.Delete(sides, turn, turn+1)
			continue
		}
		next := rest[i]
		copy(rest[1:], rest[:i])
		rest[0], rest, turn = next, rest[1:], turn+1
	}
	return fighters
}

// MarksFighter reports whether a feature only says that a character is in a fight: the roll for order gives it, and the end takes it away.
func (rs *Ruleset) MarksFighter(t *Template) bool {
	if t == nil || rs.TurnOrder == nil || rs.TurnOrder.End == "" {
		return false
	}
	order, noOrder := rs.Check(rs.TurnOrder.Check)
	end, noEnd := rs.Check(rs.TurnOrder.End)
	is := func(ref featureRef) bool { return ref.template == t }
	return noOrder == nil && noEnd == nil &&
		slices.ContainsFunc(end.plain.steps, func(s step) bool { return slices.ContainsFunc(s.own.losses, is) }) &&
		slices.ContainsFunc(order.plain.steps, func(s step) bool {
			return slices.ContainsFunc(s.own.gains, func(g gain) bool { return is(g.featureRef) })
		})
}

// HasFled reports whether the character has what a failed morale check gives.
func (s *Sheet) HasFled() bool {
	if s.rs.TurnOrder == nil || s.rs.TurnOrder.Morale == "" {
		return false
	}
	check, _ := s.rs.Check(s.rs.TurnOrder.Morale) // the ruleset would not compile without it
	gives := func(success bool, t *Template) bool {
		return slices.ContainsFunc(check.conditions, func(c condition) bool {
			return c.outcome.Success == success && slices.ContainsFunc(c.then.steps, func(s step) bool {
				return slices.ContainsFunc(s.own.gains, func(g gain) bool { return g.template == t })
			})
		})
	}
	return slices.ContainsFunc(s.held, func(h Held) bool {
		return h.Template != nil && h.IsOwn() && h.mayCount() && gives(false, h.Template) && !gives(true, h.Template)
	})
}
