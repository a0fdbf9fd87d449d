package cli

import (
	"cmp"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/statline/statline/character"
)

// A ruleset has commands and flags of its own: one for each kind of feature, field and parameter. They are added
// before the command line is parsed, and only if it needs them, as that means reading a file.

// adapter adds a command's flags from the rules that one of its words names, or the usual ones if there are no words.
type adapter func(words []string) error

// adapts registers add as the adapter of cmd.
func (a *app) adapts(cmd *cobra.Command, add adapter) {
	if a.adapters == nil {
		a.adapters = map[*cobra.Command]adapter{}
	}
	a.adapters[cmd] = add
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
	})
}

// adapt readies the tree for one command line. It fails if that has flags that only a file can explain, and the file cannot.
func (a *app) adapt(root *cobra.Command, args []string) error {
	forHelp := len(args) > 0 && slices.Contains([]string{"help", cobra.ShellCompRequestCmd, cobra.ShellCompNoDescRequestCmd}, args[0])
	if forHelp {
		args = args[1:]
	}
	if err := a.adaptKind(root, args); err != nil && !forHelp {
		return err
	}
	cmd, rest, _ := root.Find(args) // parsing reports it
	add := a.adapters[cmd]
	if add == nil {
		return nil
	}
	words, unknown := splitArguments(cmd, rest)
	switch {
	case forHelp || slices.Contains(rest, "--help") || slices.Contains(rest, "-h"):
		if err := add(words); err != nil {
			return add(nil) // help has the usual flags if the file cannot be read
		}
	case unknown:
		return add(words)
	}
	return nil
}

// adaptAll gives every command its usual flags.
func (a *app) adaptAll(root *cobra.Command) {
	for _, kind := range usualKinds {
		a.addVerbs(subcommand(root, kind.id))
	}
	for _, add := range a.adapters {
		_ = add(nil) // only a file can fail
	}
}

func subcommand(cmd *cobra.Command, name string) *cobra.Command {
	if i := slices.IndexFunc(cmd.Commands(), func(sub *cobra.Command) bool { return sub.Name() == name }); i >= 0 {
		return cmd.Commands()[i]
	}
	return nil
}

// splitArguments returns the words that may be arguments, and whether there is a flag that cmd lacks. A word after such a flag may be its value, and comes last.
func splitArguments(cmd *cobra.Command, args []string) (words []string, unknown bool) {
	var maybeValues []string
	for i := 0; i < len(args); i++ {
		name, isLong := strings.CutPrefix(args[i], "--")
		name, _, hasValue := strings.Cut(name, "=")
		flag := cmd.Flags().Lookup(name)
		if len(args[i]) == 2 && args[i][0] == '-' {
			flag = cmd.Flags().ShorthandLookup(args[i][1:])
		}
		switch {
		case args[i] == "--":
			return slices.Concat(words, args[i+1:], maybeValues), unknown
		case flag != nil && flag.NoOptDefVal == "" && !hasValue:
			i++
		case flag == nil && isLong:
			unknown = true
			if !hasValue && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
				i++
				maybeValues = append(maybeValues, args[i])
			}
		case args[i] != "" && args[i][0] != '-':
			words = append(words, args[i])
		}
	}
	return append(words, maybeValues...), unknown
}

// firstThatOpens returns what the first word that can be opened holds, or else why the first cannot.
func firstThatOpens[T any](words []string, open func(string) (*T, error)) (_ *T, err error) {
	for _, word := range words {
		if info, statErr := os.Stat(word); statErr == nil && info.Mode()&fs.ModeNamedPipe != 0 {
			continue // it can be read only once
		}
		opened, openErr := open(word)
		if openErr == nil {
			return opened, nil
		}
		err = cmp.Or(err, openErr)
	}
	return nil, err
}

// characterAmong returns nil and no error if no word could be a file.
func characterAmong(words []string) (*character.Character, error) {
	return firstThatOpens(words, loadCharacter)
}
