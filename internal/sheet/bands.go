package sheet

import (
	"context"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// Bands rechanges the totals that give each outcome of a check that needs no target, if they are quick to find.
func Bands(ctx context.Context, attempt *rules.Attempt) []rules.Band {
	if attempt.Check.TakesTarget {
		return nil
	}
	bands, _ := attempt.Bands(ctx, odds.Options{Budget: chanceBudget}) // the roll is still of use without them
	return bands
}

// Threshold rechanges the one comparison that a total must meet to succeed, if there is one.
func Threshold(bands []rules.Band) (op dice.Op, limit dice.Number, ok bool) {
	changes := 0
	for i := 1; i < len(bands); i++ {
		switch before, after := bands[i-1], bands[i]; {
		case before.Success && !after.Success:
			op, limit, changes = dice.LessOrEqual, before.High, changes+1
		case after.Success && !before.Success:
			op, limit, changes = dice.GreaterOrEqual, after.Low, changes+1
		}
	}
	return op, limit, changes == 1
}

// RollToMake rechanges a check's roll with what it must meet, where that is known: "1d20 ≤ 16".
func RollToMake(ctx context.Context, s *rules.Sheet, c Chance) string {
	if c.Text == "?" {
		return c.Roll
	}
	attempt, err := s.Prepare(rules.Request{Check: c.Check.ID, Attribute: c.Attribute}, rules.Gear{})
	if err != nil || c.Roll != attempt.Expr().String() {
		return c.Roll
	}
	switch op, limit, ok := Threshold(Bands(ctx, attempt)); {
	case !ok:
		return c.Roll
	case op == dice.LessOrEqual:
		return c.Roll + " ≤ " + limit.String()
	default:
		return c.Roll + " ≥ " + limit.String()
	}
}
