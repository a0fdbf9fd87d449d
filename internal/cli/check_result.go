package cli

import (
	"fmt"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

// resultJSON is a check's result, with the other character as it is afterwards.
type resultJSON struct {
	sheet.ResultJSON
	Text      string     `json:"text"`
	FollowUps []string   `json:"follow_ups,omitempty"`
	Other     *otherJSON `json:"other,omitempty"`
}

type otherJSON struct {
	savedJSON
	Changed bool   `json:"changed"`
	Text    string `json:"text,omitempty"`
}

func (a *app) makeCheck(p filePair, rolling *diceFlags, asJSON bool, aimed func(*character.Aim) command.Command) error {
	var aim *character.Aim
	own, other, err := p.edit(func(c *character.Character, at *character.Aim) error {
		aim = at
		return rolling.running(aimed(at))(c)
	})
	if err != nil {
		return p.adviseMove(err, own.Character)
	}
	entry := &own.entries()[0]
	offered := own.OpenFollowUps(aim)
	if asJSON {
		out := resultJSON{ResultJSON: sheet.JSONResult(entry.Check), Text: entry.Describe(own.Ruleset())}
		for _, f := range offered {
			out.FollowUps = append(out.FollowUps, f.ID)
		}
		if aim != nil {
			text := whatHappened(other)
			out.Other = &otherJSON{savedJSON{sheet.JSON(other.Character), p.against}, text != "", text}
		}
		return a.printJSON(out)
	}
	tone := term.Strong
	if entry.Check.Outcome != "" {
		tone = outcomeTone(entry.Check.Success)
	}
	a.print.Line(tone.Of(entry.Describe(own.Ruleset())))
	a.printCheckDice(own.Ruleset(), entry)
	a.printIndented(own.featureChanges())
	if text := whatHappened(other); text != "" {
		a.print.Line(term.Strong.Of(other.Name() + ": " + text))
		a.printIndented(other.featureChanges())
	} else if aim != nil {
		a.print.Line(term.Faint.Of("Nothing happens to " + other.Name()))
	}
	if len(offered) > 0 {
		a.offerFollowUps(p, offered, followUpsOf(own.Character)[0], entry.Check.Success)
	}
	return nil
}

// printCheckDice leaves out the sum of a pool whose dice are read one by one.
func (a *app) printCheckDice(rs *rules.Ruleset, entry *character.Entry) {
	check, err := rs.Check(entry.Check.Request.Check)
	for _, roll := range entry.Rolls() {
		if err == nil && check.ReadsSingleDice() && slices.Contains(entry.Check.Rolls, roll) && len(roll.Terms) == 1 && roll.Terms[0].Notation == roll.Expression {
			a.print.Line(term.Faint.Of("  " + diceLine(roll)))
		} else {
			a.printDice([]*dice.Roll{roll})
		}
	}
}

// whatHappened says what a check did to the other character, or returns "".
func whatHappened(other edit) string {
	if other.Character == nil || len(other.entries()) == 0 {
		return ""
	}
	entry := other.entries()[0]
	entry.Cause = ""
	return entry.Describe(other.Ruleset())
}

func (a *app) offerFollowUps(p filePair, offered []character.OpenFollowUp, first *rules.FollowUp, success bool) {
	start, end := "statline reroll "+shellQuote(p.path), ""
	if p.against != "" {
		end = " --against " + shellQuote(p.against)
	}
	for _, f := range offered {
		switch subject := f.Subject(); {
		case subject != nil:
			a.print.Line(term.Faint.Of(fmt.Sprintf("  You can use %s: %s %s --%s %s%s", f.Name, start, f.ID, flagName(subject.ID), placeholder(subject), end)))
		case f.ID != rules.RerollID:
			a.print.Line(term.Faint.Of(fmt.Sprintf("  You can use %s: %s %s%s", f.Name, start, f.ID, end)))
		case success:
		case f.FollowUp != first:
			a.print.Line(term.Faint.Of(fmt.Sprintf("  You can roll it again: %s %s%s", start, f.ID, end)))
		default:
			a.print.Line(term.Faint.Of("  You can roll it again: " + start + end))
		}
	}
}

func outcomeTone(success bool) term.Tone {
	if success {
		return term.Good
	}
	return term.Bad
}
