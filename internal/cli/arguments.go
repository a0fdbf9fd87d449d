package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

var extraArgumentHints = map[string]string{
	"level":   "name the level with --to",
	"check":   "name an attribute with --attr, a number to beat with --target, and another character with --against",
	"choose":  "write it as CHOICE=PICK, one at a time",
	"monster": "put the line in quotes",
	"raise":   "a raise is of one attribute, by 1",
	"new":     "join scores with commas, give a name with --name, and put text that has spaces in quotes",
}

// plainFlagGroups rewords the flag library's errors about flags that go, or do not go, together. It gives them no type, so their text is matched.
func plainFlagGroups(message string) string {
	flags := func(group, conjunction string) string {
		return suggest.List(strings.Fields("--"+strings.ReplaceAll(group, " ", " --")), conjunction)
	}
	if parts := regexp.MustCompile(`^if any flags in the group .* \[(.*)\] were all set$`).FindStringSubmatch(message); parts != nil {
		return flags(parts[1], "and") + " cannot be used together"
	}
	if parts := regexp.MustCompile(`^at least one of the flags in the group \[(.*)\] is required$`).FindStringSubmatch(message); parts != nil {
		return "give " + flags(parts[1], "or")
	}
	return message
}

// argsFromUse checks the arguments against the words of the command's Use: FILE
// must be there, [VALUE] may be, and one that ends in ... may repeat.
func argsFromUse(cmd *cobra.Command, args []string) error {
	words := strings.Fields(cmd.Use)[1:]
	for i, word := range words {
		if i >= len(args) && word[0] != '[' {
			return fmt.Errorf("%s is missing", strings.TrimSuffix(word, "..."))
		}
	}
	if len(args) > len(words) && !strings.Contains(cmd.Use, "...") {
		return fmt.Errorf("%q is one argument too many; %s", args[len(words)], cmp.Or(extraArgumentHints[cmd.Name()], "put text that has spaces in quotes"))
	}
	return nil
}

func needSubcommand(cmd *cobra.Command, args []string) error {
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	if len(args) == 0 && !cmd.HasParent() {
		return cmd.Help()
	}
	if len(args) == 0 {
		return usagef("%s needs one of %s", cmd.Name(), suggest.List(names, "or"))
	}
	return usageError{suggest.Unknown(cmd.Name()+" command", args[0], names)}
}

func nameNearestFlag(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok && bad.GetFlag().Name == "target" && cmd.Flag(againstFlag) != nil {
		return fmt.Errorf("--target is a whole number to beat, not %q; another character's file goes after --%s", bad.GetValue(), againstFlag)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return needSubcommand(cmd, args) // the flag belongs to the command that was meant
	}
	if name := unknown.GetSpecifiedName(); cmd.Flags().Lookup("choose") != nil && isChoice(cmd.Flags().Args(), name) {
		return fmt.Errorf("there is no flag --%s; write --choose %s=NAME", name, name)
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return suggest.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)
}

// isChoice reports whether the game that args start with has a choice of this name.
func isChoice(args []string, name string) bool {
	rs, err := openRuleset(append(args, "")[0])
	if err == nil {
		_, err = rs.Choice(name)
	}
	return err == nil
}

// pairs reads NAME=VALUE arguments. Several can share one argument, between
// commas; a comma that is not followed by a name and = is part of the value.
func pairs(flag string, args []string) (map[string]string, error) {
	values := map[string]string{}
	for _, arg := range args {
		name, depth := "", 0
		for part := range strings.SplitSeq(arg, ",") {
			key, value, isPair := strings.Cut(part, "=")
			key = strings.TrimSpace(key)
			switch {
			case isPair && depth == 0 && key != "":
				if _, repeated := values[key]; repeated {
					return nil, usagef("%s names %s twice", flag, key)
				}
				name, values[key] = key, strings.TrimSpace(value)
			case name == "":
				return nil, usagef("%s takes NAME=VALUE, not %q", flag, part)
			case strings.TrimSpace(part) != "":
				values[name] += "," + part
			}
			depth += strings.Count(part, "(") - strings.Count(part, ")")
		}
	}
	return values, nil
}

// scorePairs reads NAME=NUMBER arguments.
func scorePairs(flag string, args []string) (map[string]int64, error) {
	return parsedPairs(flag, args, rules.ParseScore)
}

func parsedPairs(flag string, args []string, parse func(string) (int64, error)) (map[string]int64, error) {
	texts, err := pairs(flag, args)
	scores := map[string]int64{}
	for name, text := range texts {
		if scores[name], err = parse(text); err != nil {
			return nil, usagef("%s %s: %v", flag, name, err)
		}
	}
	return scores, err
}

// hideMinusSigns lets an argument such as -7/2 be an argument and not a run of short flags. restoreMinusSigns undoes it after parsing.
func (a *app) hideMinusSigns(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	args, a.negatives = slices.Clone(args), map[string]string{}
	for i := 1; i < len(args) && args[i] != "--"; i++ {
		flag := flagOf(cmd, args[i-1])
		isValue := flag != nil && flag.NoOptDefVal == ""
		if rest, dashed := strings.CutPrefix(args[i], "-"); dashed && !isValue && strings.IndexAny(rest, "0123456789(.") == 0 {
			a.negatives["−"+rest], args[i] = args[i], "−"+rest
		}
	}
	return args
}

func (a *app) restoreMinusSigns(args []string) {
	for i, arg := range args {
		args[i] = cmp.Or(a.negatives[arg], arg)
	}
}

// flagOf returns the flag that a word such as --output or -o names, or nil.
func flagOf(cmd *cobra.Command, word string) *pflag.Flag {
	if name, isLong := strings.CutPrefix(word, "--"); isLong {
		return cmd.Flags().Lookup(name)
	}
	if len(word) == 2 && word[0] == '-' {
		return cmd.Flags().ShorthandLookup(word[1:])
	}
	return nil
}
