package cli

import (
	"context"

	"github.com/statline/statline/balance"
	"github.com/statline/statline/internal/report"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

// standingBudget keeps a remark from holding up a new character.
const standingBudget = 0.1

// printStanding says how lucky an array is. It says nothing of one that was not rolled, or is too much work to rank.
func printStanding(p *term.Printer, rs *rules.Ruleset, method string, array []int64) {
	if standing, err := balance.Stand(context.Background(), rs, method, array, balance.Options{Budget: standingBudget}); err == nil {
		p.Paragraph("", term.Plain.Of(report.Standing(standing)))
	}
}
