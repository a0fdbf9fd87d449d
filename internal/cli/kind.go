package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

var verbs = []string{"add", "give", "list", "off", "on", "remove", "rename", "set", "use"}

// kindCommands have no subcommands until addVerbs, as most command lines need none of them.
func kindCommands() (commands []*cobra.Command) {
	for _, kind := range usualKinds {
		commands = append(commands, &cobra.Command{Use: kind.id, Short: kind.short, GroupID: groupFeatures})
	}
	return commands
}

// adaptKind readies the command for the kind of feature that args start with, if they do.
func (a *app) adaptKind(root *cobra.Command, args []string) error {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || len(strings.Fields(args[0])) != 1 {
		return nil
	}
	word, taken := args[0], subcommand(root, args[0])
	if taken != nil && taken.GroupID == groupFeatures {
		a.addVerbs(taken)
		return nil
	}
	if len(args) < 2 || !slices.Contains(verbs, args[1]) || (taken != nil && subcommand(taken, args[1]) != nil) {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	words, _ := splitArguments(new(cobra.Command), args[2:])
	c, _ := characterAmong(words) // the command says why not
	switch {
	case c == nil && suggest.Nearest(word, names) == "", c != nil && hasKind(c, word):
	case c != nil && taken == nil:
		return unknownKind(c, word, names)
	default:
		return nil
	}
	if taken != nil {
		root.RemoveCommand(taken)
	}
	cmd := &cobra.Command{Use: word, Short: "Add, change and remove features of the kind " + word, GroupID: groupFeatures}
	root.AddCommand(cmd)
	a.addVerbs(cmd)
	return nil
}

func hasKind(c *character.Character, word string) bool {
	_, err := kindOf(c, word)
	return err == nil
}

func unknownKind(c *character.Character, word string, commands []string) error {
	if choice, err := c.Ruleset().Choice(word); err == nil {
		return usagef("%s is a choice; change it with 'statline choose FILE %s=NAME'", choice.ID, choice.ID)
	}
	for _, kind := range c.Sheet().Kinds() {
		commands = append(commands, kind.ID, flagName(kind.Name))
	}
	return usageError{suggest.Unknown("statline command", word, commands)}
}

// kindOf finds a kind in the character's rules, or one that it has kept from earlier rules.
func kindOf(c *character.Character, word string) (*rules.FeatureKind, error) {
	for _, kind := range c.Sheet().Kinds() {
		if flagName(word) == flagName(kind.ID) || flagName(word) == flagName(kind.Name) {
			return kind, nil
		}
	}
	return c.Ruleset().Kind(word)
}

// kindAmong returns what a kind is in the character that one of the words names, or else what it usually is.
func kindAmong(words []string, word string) (*rules.FeatureKind, error) {
	c, err := characterAmong(words)
	if c == nil {
		return usual(word).stub(), err
	}
	return kindOf(c, word)
}

func (a *app) addVerbs(cmd *cobra.Command) {
	k := kindVerbs{a, usual(cmd.Name())}
	add := k.add()
	cmd.Long = cmd.Short + ".\nEvery kind of feature that a ruleset declares has these commands; 'statline rules show' lists the kinds."
	cmd.Example = add.Example + "\n  statline " + k.id + " list wren.json"
	cmd.AddCommand(add, k.set(), k.remove(), k.use(), k.give(), k.switchTo("on"), k.switchTo("off"), k.rename(), k.list())
	cmd.RunE = nil // for prepare to set
	a.prepare(cmd)
}

// warnOfTypo speaks up about a new feature whose name is nearly one of the catalogue's, as it has none of that one's rules.
func (a *app) warnOfTypo(kind *rules.FeatureKind, name string) {
	var listed []string
	for _, t := range kind.Catalogue {
		listed = append(listed, t.Name)
	}
	stated := slices.ContainsFunc(kind.Fields, func(f *rules.Field) bool { return f.Required }) // so the player has said what it is
	if nearest := suggest.Nearest(name, listed); nearest != "" && kind.Listed(name) == nil && !stated {
		a.printWarnings(fmt.Sprintf("the catalogue has no %s %q, so it is one of your own; did you mean %q?", strings.ToLower(kind.Name), name, nearest))
	}
}
