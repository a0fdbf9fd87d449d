package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/party"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

const maxInCrowd = 10_000_000

// validateCount refuses a --count out of range, and a --level without one.
func (f *newFlags) validateCount(flags *pflag.FlagSet) error {
	switch counted := flags.Changed("count"); {
	case !counted && flags.Changed("level"):
		return usagef("--level goes with --count; one character is made at level 1, and 'statline level' takes it higher")
	case counted && (f.count < 1 || f.count > maxInCrowd):
		return usagef("--count is from 1 to %d, not %d", maxInCrowd, f.count)
	}
	return nil
}

// crowd makes numbered characters one at a time, and keeps none.
type crowd struct {
	*app
	*newFlags
	make func(name string, roller *dice.Roller) (*character.Character, error)
	rows *party.Writer // set if they go to one spreadsheet
}

func (a *app) runCrowd(ctx context.Context, rs *rules.Ruleset, creation character.Creation, f *newFlags) error {
	if err := refuseIdleOptions(rs, creation.Method); err != nil {
		return err
	}
	if top := rs.Advancement.MaxLevel; f.level < 1 || f.level > top {
		return usagef("--level is from 1 to %d, not %d", top, f.level)
	}
	c := crowd{app: a, newFlags: f, make: func(name string, roller *dice.Roller) (*character.Character, error) {
		made, err := command.Crowd{Creation: creation, Count: f.count, Level: f.level}.Make(rs, name, roller)
		return made, adviseOnFlags(err, rs, creation)
	}}
	if strings.EqualFold(filepath.Ext(f.output), ".csv") && !namesFolder(f.output) {
		return c.saved(createFile(f.output, f.force, c.makeRows))
	}
	return c.run(ctx)
}

// run prints the crowd, or puts it in a folder.
func (c *crowd) run(ctx context.Context) error {
	if c.output == "" {
		return c.makeAll(nil)
	}
	return c.saved(createFiles(ctx, c.output, c.force, c.makeAll))
}

func (c *crowd) saved(err error) error {
	if err == nil && !*c.asJSON {
		c.printSavedIn(c.output, c.count)
	}
	return err
}

func (c *crowd) makeRows(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	c.rows = &party.Writer{Out: buffered}
	if err := c.makeAll(nil); err != nil {
		return err
	}
	return buffered.Flush()
}

// makeAll saves each character if add is set.
func (c *crowd) makeAll(add addFile) error {
	return c.rolling.with(func(roller *dice.Roller) (err error) {
		for n := 1; n <= c.count && err == nil; n++ {
			err = c.makeOne(n, roller, add)
		}
		return err
	})
}

func (c *crowd) makeOne(n int, roller *dice.Roller, add addFile) error {
	name := cmp.Or(strings.TrimSpace(c.name), character.DefaultName)
	made, err := c.make(name+" "+strconv.Itoa(n), roller)
	if err != nil {
		return err
	}
	path := ""
	if c.rows != nil {
		warnings, err := c.rows.Add(made)
		path = c.output
		if err != nil {
			return err
		}
		if n == 1 { // they all have the same rules
			c.printWarnings(warnings...)
		}
	}
	if add != nil {
		file := fmt.Sprintf("%s-%0*d.json", sheet.FileName(name), len(strconv.Itoa(c.count)), n)
		if err := add(file, made.Save); err != nil {
			return err
		}
		path = filepath.Join(c.output, file)
	}
	if *c.asJSON {
		return c.printJSON(savedJSON{sheet.JSON(made), path})
	}
	if path == "" {
		c.printInBrief(made)
	}
	_, err = c.out.Write(nil) // any earlier failure to write
	return err
}

// printInBrief prints a character in a line.
func (a *app) printInBrief(c *character.Character) {
	rs, s := c.Ruleset(), c.Sheet()
	line := "  " + sheet.Subtitle(c)
	for _, attribute := range rs.Attributes {
		line += fmt.Sprintf("  %s %2s", attribute.Short, rs.ScoreText(s.Value(attribute.ID).Int64()))
	}
	for _, pool := range rs.ValuesOf(rules.KindPool) {
		if s.Shows(pool) {
			line += fmt.Sprintf("  %s %2s", pool.Short, s.Value(pool.ID))
		}
	}
	a.print.Line(term.Strong.Of(c.Name()), term.Plain.Of(line))
}
