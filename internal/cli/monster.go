package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

func (a *app) monsterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "monster RULESET [LINE]",
		Short: "Make a stat block from a book's line, or from its numbers",
		Long: "Make a character that states its numbers, and is free of the limits on creation.\n" +
			"LINE is a stat block as the game's books print it, or - to read it from standard input. Flags take the place of what it says.",
		Example: `  statline monster lfg "Ogre AC 12 HD 4+1 Club 2d8 S19 D8 C16 I6 P10 W10 Ch7 L7" -o ogre.json
  statline monster lfg --name Ogre --set hp_max=30,ac=12,melee_attack=4,str=19 --weapon Club=2d8 -o ogre.json
  statline monster lfg "Goblin AC 11 HD 1 Spear 1d6" --count 5 -o goblins`,
		Args: argsFromUse, ValidArgsFunction: completeRuleset,
	}
	var f newFlags
	flags := cmd.Flags()
	flags.StringVar(&f.name, "name", "", "its name")
	set := flags.StringArray("set", nil, "state scores, the level or any values, as in ac=12,str=19")
	flags.StringVarP(&f.output, "output", "o", "", "save it as `FILE`")
	flags.BoolVar(&f.force, "force", false, "replace the file if it is there")
	flags.IntVar(&f.count, "count", 0, "make `N` numbered ones, each with its own rolls; -o then names a folder")
	f.options, f.asJSON, f.rolling = addOptionFlag(cmd), addJSONFlag(cmd), addDiceFlags(cmd)
	f.features = a.addFeatureFlags(cmd)
	completeFlag(cmd, "option", completeOptions)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		numbers, err := numberPairs("--set", *set)
		if err = cmp.Or(f.validateCount(flags), err); err != nil {
			return err
		}
		rs, err := loadRuleset(args[0], *f.options)
		if err != nil {
			return err
		}
		asked := command.StatBlock{Name: f.name, Set: numbers}
		features, err := f.features.read(rs)
		if err != nil {
			return err
		}
		for _, feature := range features {
			if feature.Name != "" {
				asked.Features = append(asked.Features, command.Feature(feature))
			}
		}
		if asked.Line, err = statLine(args[1:], len(numbers)+len(features) == 0); err != nil {
			return err
		}
		return a.runMonster(cmd.Context(), rs, asked, &f)
	}
	return cmd
}

// statLine returns the argument, or standard input if that is named or if nothing else states anything.
func statLine(args []string, bare bool) (string, error) {
	if named := slices.Equal(args, []string{"-"}); !named && (len(args) > 0 || !bare || isTerminal(os.Stdin)) {
		return strings.Join(args, ""), nil
	}
	text, err := io.ReadAll(io.LimitReader(os.Stdin, 4*rules.MaxStatLine+4)) // enough to be refused as too long
	if err == nil && len(args) > 0 && strings.TrimSpace(string(text)) == "" {
		err = errors.New("there is no line on standard input")
	}
	return strings.ReplaceAll(strings.TrimPrefix(string(text), "\ufeff"), "\r\n", "\n"), err
}

func (a *app) runMonster(ctx context.Context, rs *rules.Ruleset, asked command.StatBlock, f *newFlags) error {
	if strings.TrimSpace(asked.Line+asked.Name) == "" && len(asked.Set) == 0 {
		return usagef("give a stat line, or --name and --set")
	}
	block, err := asked.Read(rs)
	if err != nil {
		return err
	}
	if block.Notes != "" {
		a.printWarnings(fmt.Sprintf("not understood, and kept as notes: %s\n  understood: %s", strings.ReplaceAll(block.Notes, "\n", "; "), understood(rs, block)))
	}
	f.name = cmp.Or(block.Name, rs.StatBlocks.Name)
	makeOne := func(name string, roller *dice.Roller) (*character.Character, error) {
		block.Name = name
		return character.FromStatBlock(rs, *block, author(), roller)
	}
	if f.count > 0 {
		return (&crowd{app: a, newFlags: f, make: makeOne}).run(ctx)
	}
	var c *character.Character
	err = f.rolling.with(func(roller *dice.Roller) (err error) { c, err = makeOne(f.name, roller); return err })
	if err == nil && f.output != "" {
		err = createFile(f.output, f.force, c.Save)
	}
	if err != nil {
		return err
	}
	if *f.asJSON {
		return a.printJSON(savedJSON{sheet.JSON(c), f.output})
	}
	sheet.Of(ctx, c).Print(a.print)
	a.print.Line()
	a.printSaved(f.output)
	return nil
}

// understood lists what a stat block states.
func understood(rs *rules.Ruleset, block *rules.StatBlock) string {
	parts := []string{block.Name}
	for _, id := range slices.Sorted(maps.Keys(block.Numbers)) {
		name := id
		if v, err := rs.Value(id); err == nil {
			name = v.Short
		}
		parts = append(parts, fmt.Sprint(name, " ", block.Numbers[id]))
	}
	for i := range block.Features {
		parts = append(parts, plaintext.Join(" ", block.Features[i].Name, rs.Detail(rs.Hold(&block.Features[i]))))
	}
	return plaintext.Join("; ", parts...)
}
