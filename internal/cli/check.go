package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/rules"
)

func (a *app) checkCommand() *cobra.Command {
	checks := func(c *character.Character) []*rules.Check {
		return slices.DeleteFunc(slices.Clone(c.Ruleset().Checks), func(check *rules.Check) bool { return !c.Sheet().Offers(check) })
	}
	cmd := &cobra.Command{
		Use:   "check FILE CHECK",
		Short: "Roll a check, attack or rest, or show the exact odds",
		Long: "Make a check and record it in the character's history, or show its exact odds.\n" +
			"Each of a check's parameters has a flag; with FILE and CHECK, --help lists them, as 'statline rules show' does.",
		Example: `  statline check wren.json attribute --attr str --with advantage
  statline check wren.json melee --weapon longsword --against ogre.json
  statline check wren.json luck --attr dex --odds
  statline check wren.json long_rest`,
		Args: argsFromUse, ValidArgsFunction: afterFile(fromCharacter(checks, func(c *rules.Check) string { return c.ID + "\t" + c.Name })),
	}
	var request command.CheckRequest
	flags := cmd.Flags()
	flags.StringVar(&request.Attribute, "attr", "", "the attribute to use")
	target := flags.Int64("target", 0, "the number to beat, if the check has one")
	flags.Int64Var(&request.Bonus, "bonus", 0, "a bonus, or a penalty if negative")
	flags.StringSliceVar(&request.With, "with", nil, "turn on a `SWITCH` of the check, such as advantage")
	for _, param := range fixedParams {
		flags.String(param.id, "", param.usage)
	}
	showOdds := flags.Bool("odds", false, "show the chance of each outcome, and roll nothing")
	asJSON, rolling, params := addJSONFlag(cmd), addDiceFlags(cmd), a.addParamFlags(cmd)
	cmd.MarkFlagsMutuallyExclusive("odds", "faces")
	completeFlag(cmd, "attr", valuesOfKind(rules.KindAttribute, ""))
	completeFlag(cmd, "with", completeSwitches)
	for _, param := range fixedParams {
		params.fields[param.id] = param.id
		completeFlag(cmd, param.id, completeParam(param.id))
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		request.Check = args[1]
		if flags.Changed("target") {
			request.Target = target
		}
		p := filePair{path: args[0]}
		if request.Args, p.against, err = params.read(); err != nil {
			return err
		}
		if *showOdds {
			err = a.printCheckOdds(cmd.Context(), p, request.Request(), *asJSON)
		} else {
			err = a.makeCheck(p, rolling, *asJSON, func(aim *character.Aim) command.Command { return command.Check{CheckRequest: request, Aim: aim} })
		}
		return params.adviseOnCheck(err, request.Args)
	}
	return cmd
}
