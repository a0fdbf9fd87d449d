package cli

import (
	"fmt"
	"io"
	"os"
	"os/user"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/safefile"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

// author is who the history says made a change.
func author() string {
	if name := os.Getenv("STATLINE_AUTHOR"); name != "" {
		return name
	}
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return ""
}

// edit is a character that a command changes.
type edit struct {
	*character.Character
	before  *rules.Sheet
	earlier int // entries
}

func startEdit(path string, r io.Reader) (edit, error) {
	c, err := readCharacter(path, r)
	if err != nil {
		return edit{}, err
	}
	c.Author = author()
	return edit{c, c.Sheet(), c.Len()}, nil
}

// entries returns those that the command has added.
func (e edit) entries() []character.Entry { return e.History()[e.earlier:] }

// featureChanges says which features have come or gone by themselves, such as a condition at 0 hit points.
func (e edit) featureChanges() (lines []string) {
	list := func(label string, has, lacks *rules.Sheet) {
		var names []string
		for _, kind := range has.Kinds() {
			for _, h := range has.Features(kind.ID) {
				if h.Automatic && !slices.ContainsFunc(lacks.Features(kind.ID), func(other rules.Held) bool { return other.Name == h.Name }) {
					names = append(names, h.Name)
				}
			}
		}
		if names != nil {
			lines = append(lines, label+strings.Join(names, ", "))
		}
	}
	list("Now: ", e.Sheet(), e.before)
	list("No longer: ", e.before, e.Sheet())
	for _, due := range e.Sheet().Due() {
		lines = append(lines, fmt.Sprintf("%s calls for the check %s", due.By.Name, due.Check.ID))
	}
	return lines
}

// editCharacter saves what change does, or leaves the file as it was.
func editCharacter(path string, change func(*character.Character) error) (e edit, err error) {
	err = safefile.Update(path, func(old io.Reader) (safefile.Write, error) {
		if e, err = startEdit(path, old); err != nil {
			return nil, err
		}
		return e.Save, change(e.Character)
	})
	return e, err
}

// tryOnCharacter is editCharacter without the saving.
func tryOnCharacter(path string, change func(*character.Character) error) error {
	c, err := loadCharacter(path)
	if err != nil {
		return err
	}
	return change(c)
}

// change edits a character, and prints what was done and the numbers that moved.
func (a *app) change(path string, change func(*character.Character) error) error {
	e, err := editCharacter(path, change)
	if err == nil {
		a.printEdit(e)
	}
	return err
}

func (a *app) printEdit(e edit) {
	for _, entry := range e.entries() {
		a.print.Line(term.Strong.Of(entry.Describe(e.Ruleset())))
		a.printDice(entry.Rolls())
	}
	changes := e.Sheet().ChangesFrom(e.before)
	if e.entries()[0].Kind() != character.PoolChanged || len(changes) > 1 { // its text has its own number
		a.printIndented(changes)
	}
	a.printIndented(e.featureChanges())
}

func (a *app) printEdits(own, other edit) {
	a.printEdit(own)
	a.print.Line(term.Faint.Of("And for " + other.Name() + ":"))
	a.printEdit(other)
}

func (a *app) printIndented(lines []string) {
	for _, line := range lines {
		a.print.Printf("  %s", line)
	}
}

// fileCommand returns a command line that reads a command from its arguments after the first, and gives it to the character in that one.
func (a *app) fileCommand(use, short, example string, complete completer, read func(args []string) (command.Command, error)) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Example: example, Args: argsFromUse, ValidArgsFunction: afterFile(complete),
		RunE: func(cmd *cobra.Command, args []string) error {
			given, err := read(args[1:])
			if err != nil {
				return err
			}
			return a.change(args[0], (&diceFlags{cmd: cmd}).running(a.showingDice(given)))
		},
	}
}
