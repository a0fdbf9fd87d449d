// Package sheet is the one view of a character that the terminal, the pages,
// the API and the exported files all show.
package sheet

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// View is a character laid out for reading.
type View struct {
	Name, Subtitle string
	Rules          *rules.Ruleset
	State          *character.State

	Numbers
	// AttributeChecks are the checks that can use any attribute: the columns of Attribute.Chances.
	AttributeChecks []*rules.Check
	// Checks are the others. Uses are those that are another check with one attribute, under a name of their own.
	Checks, Uses []Chance
	// Actions are the checks that roll nothing, such as rests.
	Actions []*rules.Check
	// Lists has one for each kind of feature, even if it is empty. Picks are those that say something of their own.
	Lists   []List
	Picks   []Item
	Options []string // those that the GM changed, as "name: setting"

	sheet *rules.Sheet
}

// Of lays out a character, with the chance of each check.
func Of(ctx context.Context, c *character.Character) *View {
	v := WithoutChances(c)
	ctx, cancel := context.WithTimeout(ctx, chancesTime)
	defer cancel()
	for _, check := range v.Rules.Checks {
		switch {
		case !c.Sheet().Offers(check):
		case !check.HasRoll():
			v.Actions = append(v.Actions, check)
		case check.IsUse():
			v.Uses = append(v.Uses, chanceOf(ctx, c, check, check.Attribute))
		case check.AttributeUse >= rules.AnyAttribute && !needsArgument(check):
			v.AttributeChecks = append(v.AttributeChecks, check)
			for i := range v.Attributes {
				v.Attributes[i].Chances = append(v.Attributes[i].Chances, chanceOf(ctx, c, check, v.Attributes[i].ID))
			}
			if check.AttributeUse == rules.OptionalAttribute {
				v.Checks = append(v.Checks, chanceOf(ctx, c, check, ""))
			}
		default:
			v.Checks = append(v.Checks, chanceOf(ctx, c, check, check.Attribute))
		}
	}
	return v
}

func needsArgument(check *rules.Check) bool {
	return slices.ContainsFunc(check.Params, func(p *rules.Field) bool { return p.Required })
}

// WithoutChances lays out a character but for its checks.
func WithoutChances(c *character.Character) *View {
	rs, state := c.Ruleset(), c.State()
	v := &View{Name: state.Name, Subtitle: Subtitle(c), Rules: rs, State: state, Numbers: NumbersOf(c.Sheet()), sheet: c.Sheet()}
	v.Lists, v.Picks = listsOf(c.Sheet()), picksOf(c.Sheet(), state.Choices)
	for _, option := range rs.Options {
		if setting := rs.Setting(option.ID); setting != option.Default {
			v.Options = append(v.Options, option.Name+": "+setting)
		}
	}
	return v
}

// Subtitle returns "Level 3 Fighter, Dwarf".
func Subtitle(c *character.Character) string {
	if c.State().StatBlock {
		return c.Ruleset().StatBlocks.Name
	}
	var level string
	var picks []string
	if c.Ruleset().Advancement.MaxLevel > 1 {
		level = fmt.Sprint("Level ", c.Level())
	}
	for _, choice := range c.Ruleset().Choices {
		picks = append(picks, choice.Picked(c.State().Choices).Name)
	}
	return cmp.Or(plaintext.Join(" ", level, strings.Join(picks, ", ")), "Character")
}
