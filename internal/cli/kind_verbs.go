package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/rules"
)

// kindVerbs makes the subcommands for one kind of feature.
type kindVerbs struct {
	*app
	usualKind
}

// verb returns a subcommand. read gets the kind as the file's rules have it, and the arguments after the feature's name.
func (k kindVerbs) verb(use, short, example string, read func(*rules.FeatureKind, command.Which, []string) (command.Command, error)) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: argsFromUse, ValidArgsFunction: afterFile(featureNames(k.id))}
	cmd.Example = fmt.Sprintf("  statline %s %s wren.json %s%s", k.id, cmd.Name(), k.name, example)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return k.change(args[0], func(c *character.Character) error {
			kind, err := kindOf(c, k.id)
			if err != nil {
				return err
			}
			given, err := read(kind, command.Which{Kind: kind.ID, Name: args[1]}, args[2:])
			if err != nil {
				return err
			}
			_, lacked := c.Feature(kind.ID, args[1])
			err = (&diceFlags{cmd}).running(k.showingDice(given))(c)
			if err == nil && lacked != nil {
				k.warnOfTypo(kind, args[1])
			}
			return err
		})
	}
	return cmd
}

// withFields gives a subcommand a flag for each field, and returns what reads them and the first field's argument.
func (k kindVerbs) withFields(cmd *cobra.Command) func(*rules.FeatureKind, []string) (map[string]string, error) {
	flags, run := addFieldFlags(cmd, "field", "give any field, as `NAME=VALUE`"), cmd.RunE
	cmd.Long = cmd.Short + ".\nEach of the kind's fields has a flag, and the first can follow the name. With FILE, --help lists that game's."
	k.adapts(cmd, func(words []string) error {
		kind, err := kindAmong(words, k.id)
		if err != nil {
			return err
		}
		for i, field := range kind.Fields {
			flags.add(field, !field.IsFixed())
			if i == 0 {
				cmd.Use = strings.Replace(cmd.Use, "VALUE", argumentName(field), 1)
			}
		}
		return nil
	})
	var given map[string]string
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		return flags.advise(err, given)
	}
	return func(kind *rules.FeatureKind, first []string) (_ map[string]string, err error) {
		given, err = flags.given()
		if err != nil || len(first) == 0 {
			return given, err
		}
		if kind.Fields == nil {
			return nil, usagef("%q is one argument too many, as %s have only a name; put a name that has spaces in quotes", first[0], strings.ToLower(kind.Plural))
		}
		id := kind.Fields[0].ID
		if _, twice := given[id]; twice {
			return nil, usagef("the %s is given twice", id)
		}
		given[id] = first[0]
		return given, nil
	}
}

func argumentName(field *rules.Field) string {
	if field.Type == rules.RollField {
		return placeholder(field)
	}
	return strings.ToUpper(field.ID)
}

func (k kindVerbs) add() *cobra.Command {
	var (
		feature    command.AddFeature
		adds, sets []string
		fields     func(*rules.FeatureKind, []string) (map[string]string, error)
	)
	cmd := k.verb("add FILE NAME [VALUE]", "Add one from the catalogue or a new one, or more of one", k.details,
		func(kind *rules.FeatureKind, which command.Which, rest []string) (command.Command, error) {
			var errs [3]error
			feature.Kind, feature.Name = which.Kind, which.Name
			feature.Fields, errs[0] = fields(kind, rest)
			feature.Add, errs[1] = pairs("--add", adds)
			feature.Set, errs[2] = pairs("--set", sets)
			return feature, cmp.Or(errs[:]...)
		})
	cmd.ValidArgsFunction = afterFile(catalogueNames(k.id))
	cmd.Flags().StringArrayVar(&adds, "add", nil, "add to a value, as VALUE=AMOUNT; the amount can be a formula")
	cmd.Flags().StringArrayVar(&sets, "set", nil, "replace a value, as VALUE=AMOUNT; the highest set counts")
	cmd.Flags().StringVar(&feature.Stacking, "kind", "", "of one kind, only the best bonus and the worst penalty count")
	cmd.Flags().BoolVar(&feature.ExceedMax, "exceed-max", false, "let it pass the maximum")
	cmd.Flags().BoolVar(&feature.Off, "off", false, "add it switched off")
	fields = k.withFields(cmd)
	return cmd
}

func (k kindVerbs) set() *cobra.Command {
	var fields func(*rules.FeatureKind, []string) (map[string]string, error)
	example, _, _ := strings.Cut(k.details, " --add")
	cmd := k.verb("set FILE NAME [VALUE]", "Change its fields; an empty one is left to the rules", cmp.Or(example, " VALUE"),
		func(kind *rules.FeatureKind, which command.Which, rest []string) (command.Command, error) {
			given, err := fields(kind, rest)
			if err == nil && len(given) == 0 {
				err = usagef("give a field to change; %s", fieldsOf(kind))
			}
			return command.EditFeature{Which: which, Fields: given}, err
		})
	fields = k.withFields(cmd)
	return cmd
}

func fieldsOf(kind *rules.FeatureKind) string {
	var flags []string
	for _, field := range kind.Fields {
		flags = append(flags, "--"+flagName(field.ID))
	}
	return strings.ToLower(kind.Plural) + " have " + cmp.Or(strings.Join(flags, ", "), "none")
}

func (k kindVerbs) remove() *cobra.Command {
	return k.subtractVerb("remove FILE NAME [N]", "Remove it, or take N away", func(which command.Which) command.Command { return command.RemoveFeature(which) })
}

func (k kindVerbs) use() *cobra.Command {
	return k.subtractVerb("use FILE NAME [N]", "Take 1, or N, off its count, uses or rounds", func(which command.Which) command.Command { return command.CountFeature{Which: which} })
}

// subtractVerb returns a subcommand that takes a number away, or runs plain if it is given no number.
func (k kindVerbs) subtractVerb(use, short string, plain func(command.Which) command.Command) *cobra.Command {
	var flags *fieldFlags
	cmd := k.verb(use, short, "", func(_ *rules.FeatureKind, which command.Which, rest []string) (command.Command, error) {
		given, err := flags.given()
		if err != nil {
			return nil, err
		}
		field, amounts := "", rest
		if count := flags.cmd.Flag("count"); count.Changed {
			amounts = append(amounts, count.Value.String())
		}
		for id, text := range given {
			field, amounts = id, append(amounts, text)
		}
		if len(amounts) == 0 {
			return plain(which), nil
		}
		if len(amounts) > 1 {
			return nil, usagef("give one number to take away")
		}
		n, rolled, err := command.ReadAmount(amounts[0])
		if rolled != "" {
			return command.CountFeature{Which: which, Field: field, Dice: rolled}, nil
		}
		if err != nil || n == nil || n.Sign() <= 0 {
			return nil, usagef("what to take away is a number above 0, or dice, not %.40q", amounts[0])
		}
		return command.CountFeature{Which: which, Field: field, By: new(n.Neg())}, nil
	})
	addDiceFlags(cmd)
	cmd.Flags().String("count", "", "take `N` off its count, or else its uses or rounds")
	flags = addFieldFlags(cmd, "field", "take a number off any field, as `NAME=N`")
	k.adapts(cmd, func(words []string) error {
		kind, err := kindAmong(words, k.id)
		if err != nil {
			return err
		}
		for _, field := range kind.Fields {
			if field.Type == rules.NumberField || field.Type == rules.UsesField {
				flags.add(field, false)
			}
		}
		return nil
	})
	return cmd
}

func (k kindVerbs) switchTo(state string) *cobra.Command {
	short := map[string]string{"on": "Switch it back on", "off": "Switch it off, and keep it"}[state]
	return k.verb(state+" FILE NAME", short, "", func(_ *rules.FeatureKind, which command.Which, _ []string) (command.Command, error) {
		return command.SwitchFeature{Which: which, On: state == "on"}, nil
	})
}

func (k kindVerbs) rename() *cobra.Command {
	return k.verb("rename FILE NAME NEW_NAME", "Give it another name", ` "New name"`,
		func(_ *rules.FeatureKind, which command.Which, rest []string) (command.Command, error) {
			return command.EditFeature{Which: which, NewName: rest[0]}, character.ValidateName("the new name", rest[0])
		})
}
