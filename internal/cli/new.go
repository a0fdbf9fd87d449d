package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

// newFlags is the command line of "new".
type newFlags struct {
	name, method, array, output   string
	choose, assign, reduce, trade []string
	borrowed, force, auto         bool
	count, level                  int
	options                       *[]string
	asJSON                        *bool
	rolling                       *diceFlags
	features                      *featureFlags
}

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new RULESET",
		Short: "Make a legal character",
		Long: "Make a legal character. RULESET is a built-in game ('statline rules list') or a ruleset file.\n" +
			"On a terminal it asks; otherwise it rolls and places whatever the flags leave open.\n" +
			"Each kind of feature has a flag for what the character starts with; 'none' takes none of that kind.",
		Example: `  statline new lfg
  statline new lfg --name Wren --choose class=fighter --method array \
      --assign str=16,dex=14,con=13,int=11,perc=10,will=8,cha=7 -o wren.json
  statline new lfg --choose class=rogue,race=elf --skill detection --weapon rapier --armour light
  statline new lfg --method shared --array 15,12,10,13,13,10,8 --borrowed --option penalty=1 \
      --assign str=15,dex=12,con=10,int=13,perc=13,will=10,cha=8 --reduce cha=1
  statline new metaforce --option attribute_max=12 --assign str=3,end=2,agi=1,cha=2
  statline new lfg --count 20 --name Guard -o guards`,
		Args: argsFromUse, ValidArgsFunction: completeRuleset,
	}
	var f newFlags
	flags := cmd.Flags()
	flags.StringVar(&f.name, "name", "", "the character's name")
	flags.StringVar(&f.method, "method", "", "the creation method (default: the game's own)")
	flags.StringArrayVar(&f.choose, "choose", nil, "make a choice, as in class=fighter")
	flags.StringVar(&f.array, "array", "", "scores that were rolled elsewhere, as in 15,12,10")
	flags.StringArrayVar(&f.assign, "assign", nil, "place, swap or buy scores, as in str=16,dex=14")
	flags.StringArrayVar(&f.trade, "trade", nil, "move points between scores, if the method allows it, as in int=-2,str=1")
	flags.BoolVar(&f.borrowed, "borrowed", false, "the array is another player's, and costs the penalty")
	flags.StringArrayVar(&f.reduce, "reduce", nil, "pay the penalty, as in cha=1")
	flags.BoolVar(&f.auto, "auto", false, "ask nothing, even on a terminal")
	flags.StringVarP(&f.output, "output", "o", "", "save the character as `FILE`")
	flags.BoolVar(&f.force, "force", false, "replace the file if it is there")
	flags.IntVar(&f.count, "count", 0, "make `N` numbered characters, a line each; -o then names a folder or a .csv file")
	flags.IntVar(&f.level, "level", 1, "with --count, the characters' level")
	f.options, f.asJSON, f.rolling = addOptionFlag(cmd), addJSONFlag(cmd), addDiceFlags(cmd)
	f.features = a.addFeatureFlags(cmd)
	completeFlag(cmd, "method", completeMethods)
	completeFlag(cmd, "choose", completePicks)
	completeFlag(cmd, "option", completeOptions)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.validateCount(flags); err != nil {
			return err
		}
		rs, err := loadRuleset(args[0], *f.options)
		if err != nil {
			return err
		}
		creation, err := f.creation(rs)
		if err != nil {
			return err
		}
		if creation.Features, err = f.features.read(rs); err != nil {
			return err
		}
		if f.count > 0 {
			return a.runCrowd(cmd.Context(), rs, creation, &f)
		}
		return a.runNew(cmd.Context(), rs, creation, &f)
	}
	return cmd
}

func (f *newFlags) creation(rs *rules.Ruleset) (c character.Creation, err error) {
	c = character.Creation{Name: f.name, Author: author(), Plan: character.Plan{Method: f.method, Borrowed: f.borrowed}}
	var errs [4]error
	c.Choices, errs[0] = pairs("--choose", f.choose)
	c.Assign, errs[1] = parsedPairs("--assign", f.assign, rs.ParseScore)
	c.Trade, errs[2] = scorePairs("--trade", f.trade)
	c.Reduce, errs[3] = scorePairs("--reduce", f.reduce)
	if c.Array, err = rs.ParseScores(f.array); err != nil {
		return c, usagef("--array: %v", err)
	}
	// A penalty is rolled once for the whole table, so what the player pays says what it was.
	if f.borrowed && len(c.Reduce) > 0 {
		c.Penalty = new(int64)
		for _, reduction := range c.Reduce {
			*c.Penalty += reduction
		}
	}
	return c, cmp.Or(errs[:]...)
}

func (a *app) runNew(ctx context.Context, rs *rules.Ruleset, creation character.Creation, f *newFlags) error {
	if _, err := os.Lstat(f.output); err == nil && !f.force {
		return alreadyThere(f.output) // before any question is asked
	}
	var guided *guide
	if canAsk() && !f.auto && !*f.asJSON && f.assign == nil && f.trade == nil {
		guided = &guide{rs, terminalQuestions{a.print.Colour}, a.print, a.out}
	}
	var c *character.Character
	err := f.rolling.with(func(roller *dice.Roller) (err error) {
		if guided != nil {
			if creation, err = guided.run(creation, roller); err != nil {
				return err
			}
		}
		if err := refuseIdleOptions(rs, creation.Method); err != nil && guided == nil {
			return err
		}
		c, err = character.New(rs, creation, roller)
		return adviseOnFlags(err, rs, creation)
	})
	if err != nil {
		return err
	}
	if f.output != "" && guided == nil {
		if err := createFile(f.output, f.force, c.Save); err != nil {
			return err
		}
	}
	if *f.asJSON {
		return a.printJSON(sheet.JSON(c))
	}
	sheet.Of(ctx, c).Print(a.print)
	a.print.Line()
	if guided != nil {
		if f.output, err = guided.save(c, f.output, f.force); err != nil {
			return err
		}
	} else {
		origin := c.History()[0].Changes[0].(character.Begin).Origin
		printStanding(a.print, rs, origin.Method, origin.Array)
	}
	a.printSaved(f.output)
	return nil
}

// refuseIdleOptions refuses an option that was changed although only other methods use it.
func refuseIdleOptions(rs *rules.Ruleset, methodName string) error {
	chosen, err := rs.Method(methodName)
	if err != nil {
		return err
	}
	for _, option := range rs.Options {
		if !option.CreationOnly || rs.Setting(option.ID) == option.Default || slices.Contains(chosen.Options, option.ID) {
			continue
		}
		if i := slices.IndexFunc(rs.Methods, func(m *rules.Method) bool { return slices.Contains(m.Options, option.ID) }); i >= 0 {
			return fmt.Errorf("the method %s does not use the option %s; add --method %s, or leave the option out", chosen.ID, option.ID, rs.Methods[i].ID)
		}
	}
	return nil
}

// adviseOnFlags adds the flag that a refused creation most likely lacks.
func adviseOnFlags(err error, rs *rules.Ruleset, c character.Creation) error {
	switch method, unknown := rs.Method(c.Method); {
	case err == nil || unknown != nil:
	case errors.Is(err, character.ErrNotInArray) && method.Kind == rules.Rolled && c.Array == nil:
		return fmt.Errorf("%w. That array was rolled just now: give one rolled before with --array, or name another --method", err)
	case errors.Is(err, character.ErrPenaltyUnpaid):
		return fmt.Errorf("%w; say where with --reduce", err)
	}
	return err
}

func (a *app) printSaved(path string) {
	if path == "" {
		a.print.Line(term.Faint.Of("Not saved. Add -o FILE to keep a character."))
	} else {
		a.print.Printf("Saved as %s", path)
	}
}
