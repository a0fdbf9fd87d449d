package forecast

import (
	"cmp"
	"slices"

	"github.com/statline/statline/encounter"
	"github.com/statline/statline/rules"
)

// game is what one ruleset has for a fight.
type game struct {
	order                 rules.TurnOrder
	health                *rules.Value
	attacks, preparations []*rules.Check
	// actionPools are refilled as a turn starts. The turn goes on while they pay for it.
	actionPools []string
}

func newGame(rs *rules.Ruleset) *game {
	g := &game{order: *cmp.Or(rs.TurnOrder, &rules.TurnOrder{}), health: rs.Health(), attacks: rs.Attacks(), preparations: rs.Preparations()}
	if start, err := rs.Check(encounter.StartCheck); err == nil {
		g.actionPools = slices.DeleteFunc(start.Restored(), func(id string) bool { return id == g.health.ID })
	}
	return g
}

func (g *game) checks(morale bool) []string {
	ids := []string{encounter.StartCheck, encounter.EndCheck, g.order.Check}
	for _, check := range slices.Concat(g.attacks, g.preparations) {
		ids = append(ids, check.ID)
	}
	if morale {
		ids = append(ids, g.order.Morale)
	}
	return ids
}

func (g *game) hasNoActionsLeft(s *rules.Sheet) bool {
	return !slices.ContainsFunc(g.actionPools, func(id string) bool { return s.Value(id).Sign() > 0 })
}
