package forecast

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/rules"
)

// ErrNoFights is wrapped by the error for a game that has no attacks to play.
var ErrNoFights = errors.New("has no fights to forecast")

var sideNames = [2]string{"in the party", "among the foes"}

func (f Fight) validate(o Options) error {
	order, all := f.Encounter.Order(), f.characters()
	if len(all) > MaxFighters {
		return fmt.Errorf("a forecast takes at most %d fighters, and this fight has %d", MaxFighters, len(all))
	}
	if slices.Contains(all, nil) || slices.ContainsFunc(order, func(f encounter.Fighter) bool { return f.Side != party && f.Side != foes }) {
		return errors.New("each fighter needs a character, and the side 0 or 1")
	}
	for side, name := range sideNames {
		if !f.Has(side) {
			return fmt.Errorf("there is nobody %s", name)
		}
	}
	for _, c := range all {
		if err := validateGame(c, all[0], o); err != nil {
			return err
		}
	}
	for side, name := range sideNames {
		fightsOn := func(in encounter.Fighter) bool {
			s := f.Characters[in.ID].Sheet()
			return in.Side == side && !s.IsDown() && !s.HasFled()
		}
		if !slices.ContainsFunc(order, fightsOn) {
			return fmt.Errorf("the fight is over: everyone %s is down or has fled", name)
		}
	}
	return nil
}

// Applies says why a game's fights cannot be forecast, or returns nil.
func Applies(rs *rules.Ruleset) error {
	if len(rs.Attacks()) > 0 {
		return nil
	}
	if today, err := rules.Builtin(strings.TrimSuffix(rs.Sources()[0].Name, ".yaml")); err == nil && len(today.Attacks()) > 0 && today.SourceHashes()[0] != rs.SourceHashes()[0] {
		return fmt.Errorf("attacks do no damage in this edition of %s; for a forecast, move to the corrected rules first", rs.Name)
	}
	return fmt.Errorf("%s %w: none of its checks takes health from another character", rs.Name, ErrNoFights)
}

func validateGame(c, first *character.Character, o Options) error {
	rs := c.Ruleset()
	switch {
	case !rs.SameGame(first.Ruleset()):
		return fmt.Errorf("%s plays %s, and %s plays %s; a fight needs one game", first.Name(), first.Ruleset().Name, c.Name(), rs.Name)
	case Applies(rs) != nil:
		return fmt.Errorf("%s: %w", c.Name(), Applies(rs))
	case rs.Health().ID != first.Ruleset().Health().ID:
		return fmt.Errorf("blows come off %s for %s, but off %s for %s", first.Ruleset().Health().Name, first.Name(), rs.Health().Name, c.Name())
	case o.Morale && (rs.TurnOrder == nil || rs.TurnOrder.Morale == ""):
		return fmt.Errorf("%s has no morale check", rs.Name)
	}
	return nil
}
