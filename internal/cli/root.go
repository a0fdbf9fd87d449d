package cli

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// Command groups in the help.
const (
	groupTable     = "table"
	groupCharacter = "character"
	groupFeatures  = "features"
	groupDice      = "dice"
	groupDesign    = "design"
	groupFiles     = "files"
)

// Commands returns the command line's tree, to write manual pages from.
func Commands() *cobra.Command {
	a := new(app)
	root := a.root()
	a.adaptAll(root)
	return root
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "statline",
		Short: "Legal characters, explained numbers and exact odds for tabletop role-playing games",
		Example: `  statline serve
  statline new lfg -o wren.json
  statline check wren.json attribute --attr str
  statline roll 4d6kh3`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	add := func(group, title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: group, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = group
			root.AddCommand(cmd)
		}
	}
	add(groupTable, "The table:", a.serveCommand(), a.tableCommand(), a.backupCommand())
	add(groupCharacter, "Characters:",
		a.newCommand(), a.monsterCommand(), a.showCommand(), a.checkCommand(), a.rerollCommand(), a.levelCommand(), a.raiseCommand(),
		a.poolCommand(), a.setCommand(), a.chooseCommand(), a.renameCommand(), a.notesCommand(), a.historyCommand(), a.undoCommand(),
	)
	add(groupFeatures, "What a character has (likewise any other kind that its game declares):", kindCommands()...)
	add(groupDice, "Dice:",
		a.rollCommand(),
		a.oddsCommand(),
	)
	add(groupDesign, "Designing and planning:",
		a.rulesCommand(),
		a.compareCommand(), a.planCommand(), a.forecastCommand(),
		a.moveCommand(),
	)
	add(groupFiles, "Moving characters:",
		a.exportCommand(),
		a.importCommand(),
	)
	root.InitDefaultCompletionCmd()
	root.SetFlagErrorFunc(nameNearestFlag)
	a.prepare(root)
	return root
}

// prepare tells wrong usage from a refusal: only the second comes from a command that has started.
func (a *app) prepare(cmd *cobra.Command) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.started = true
			a.restoreMinusSigns(args)
			return run(cmd, args)
		}
	} else if cmd.Run == nil {
		cmd.Args, cmd.RunE = cobra.ArbitraryArgs, needSubcommand
	}
	for _, sub := range cmd.Commands() {
		a.prepare(sub)
	}
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return strings.Trim(info.Main.Version, "()")
	}
	return version
}
