package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules/internal/rulefile"
)

func (c *compiler) options() {
	for _, e := range c.spec.Options {
		option := c.option(e.Key, e.Value)
		c.rs.Options = append(c.rs.Options, option)
		switch varies := (alternatives{option: option.ID}); {
		case option.Type == ListOption:
			c.declare(e.Key.At, option.ID)
		case option.Type == RollOption || slices.ContainsFunc(option.meanings, (*dice.Expr).HasDice):
			c.addRoll(option.Info, e.Key.At, varies)
		default:
			c.addValue(&Value{Info: option.Info, Kind: KindOption, Hidden: true, at: e.Key.At, varies: varies})
		}
	}
}

func (c *compiler) option(key rulefile.Scalar, spec rulefile.Option) *Option {
	option := &Option{Info: c.info(key, spec.Info), Min: c.number(spec.Min, -maxNumber), Max: c.number(spec.Max, maxNumber)}
	for _, choice := range spec.Choices {
		meaning := c.required(choice.Key, "number or roll", choice.Value)
		c.validateNames(meaning, scope{dice: true, only: "numbers and dice"})
		if len(choice.Value.Text) > maxScoreRollLength {
			c.Addf(choice.Value.At, "what a word stands for can be at most %d characters long", maxScoreRollLength)
		}
		if !meaning.HasDice() && !c.faulty[meaning.At] { // worked out once, as limits look it up often
			n, err := meaning.Eval(nil)
			c.Add(meaning.At, err)
			meaning.Expr = dice.Constant(n)
		}
		option.Words, option.meanings = append(option.Words, choice.Key.ID()), append(option.meanings, meaning.Expr)
	}
	if len(spec.Default) == 0 {
		c.Addf(key.At, "the option %s needs a default", option.ID)
		option.Type = NumberOption
		return option
	}
	text := joinScalars(spec.Default)
	number, numberErr := dice.ParseNumber(text)
	list, listErr := ParseScores(text)
	_, isSwitch := rulefile.ParseSwitch(text)
	switch {
	case option.Words != nil:
		option.Type = ChoiceOption
	case len(spec.Default) > 1 || (listErr == nil && len(list) > 1 && strings.Contains(text, ",")):
		option.Type = ListOption
	case isSwitch:
		option.Type = SwitchOption
	case numberErr == nil:
		option.Type, option.whole = NumberOption, number.IsWhole() && !strings.Contains(text, ".")
	default:
		option.Type = RollOption
	}
	value, err := option.parse(text)
	if err != nil {
		c.Addf(cmp.Or(spec.Default[0].At, key.At), "the default of %s: %v", option.ID, err)
		value = setting{}
	}
	option.Default, c.rs.settings[option.ID] = value.text, value
	return option
}

func joinScalars(list rulefile.Scalars) string {
	texts := make([]string, len(list))
	for i, s := range list {
		texts[i] = s.Text
	}
	return strings.Join(texts, ", ")
}
