package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/party"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

// importer is one run of "import".
type importer struct {
	*app
	party.Options
	folder        string
	force, dryRun bool
	files         []string // in the folder, in step with Existing
}

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import RULESET SPREADSHEET",
		Short: "Make or update characters from a spreadsheet",
		Long: "Make a character of each row, or each column, of an .xlsx workbook or a CSV file; - reads pasted cells from standard input.\n" +
			"Characters that the folder has already are updated, and keep what was added since. If any row is bad, nothing is saved.\n" +
			"Without -o, or with --dry-run, it shows what it would do.",
		Example: `  statline import lfg party.xlsx -o party
  statline import lfg party.csv --match Vitality=con -o party --dry-run
  statline import lfg campaign.xlsx --monsters --sheet Foes -o bestiary`,
		Args: argsFromUse, ValidArgsFunction: completeRuleset,
	}
	run := importer{app: a}
	flags := cmd.Flags()
	flags.StringVarP(&run.folder, "output", "o", "", "keep a file for each character in `FOLDER`")
	flags.BoolVar(&run.dryRun, "dry-run", false, "show what would be made or changed, and save nothing")
	flags.BoolVar(&run.force, "force", false, "start afresh, and replace files that are there")
	flags.BoolVar(&run.Monsters, "monsters", false, "read stat blocks")
	flags.StringVar(&run.Sheet, "sheet", "", "read the workbook's sheet with this `NAME`")
	flags.StringVar(&run.Layout, "layout", "", "say that characters are in rows or in columns (default: find out)")
	flags.StringArrayVar(&run.Skip, "skip", nil, "leave out the character with this `NAME`")
	matches := flags.StringArray("match", nil, "read a heading as one of the game's, or not at all: `HEADING=FIELD`, or HEADING=none")
	options, asJSON, rolling := addOptionFlag(cmd), addJSONFlag(cmd), addDiceFlags(cmd)
	completeFlag(cmd, "layout", func([]string) []string { return []string{party.InRows, party.InColumns} })
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if run.Match, err = party.ParseMatches(*matches); err != nil {
			return usageError{err}
		}
		rs, err := loadRuleset(args[0], *options)
		if err != nil {
			return err
		}
		run.findExisting(rs)
		read, err := run.read(rs, args[1], rolling)
		if err != nil {
			return err
		}
		paths, err := run.save(cmd.Context(), read)
		if err != nil {
			return err
		}
		a.printWarnings(read.Assumed...)
		if read.Unused != nil {
			a.printWarnings("headings not used: " + strings.Join(read.Unused, ", ") + "; to read one, add --match HEADING=FIELD")
		}
		if *asJSON {
			return run.printAsJSON(read, paths)
		}
		run.printRows(read, paths)
		return nil
	}
	return cmd
}

// findExisting opens the folder's characters of this game. Any other file there matters only if it is in the way.
func (r *importer) findExisting(rs *rules.Ruleset) {
	if r.folder == "" || r.force {
		return
	}
	entries, _ := os.ReadDir(r.folder) // it may be new
	// wren.json comes before wren-2.json, and that before wren-10.json.
	slices.SortStableFunc(entries, func(a, b os.DirEntry) int { return len(a.Name()) - len(b.Name()) })
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" || !entry.Type().IsRegular() {
			continue
		}
		if c, err := loadCharacter(filepath.Join(r.folder, entry.Name())); err == nil && c.Ruleset().Name == rs.Name {
			r.Existing = append(r.Existing, party.Existing{Character: c, FirstName: party.ImportedName(&c.History()[0])})
			r.files = append(r.files, entry.Name())
		}
	}
}

func (r *importer) read(rs *rules.Ruleset, path string, rolling *diceFlags) (read *party.Party, err error) {
	file := os.Stdin
	if path == "-" {
		path = "standard input"
	} else {
		file, err = os.Open(path)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = rolling.with(func(roller *dice.Roller) (err error) {
		r.Author, r.Roller = author(), roller
		read, err = party.Read(rs, file, r.Options)
		return err
	})
	if problems, ok := errors.AsType[party.Problems](err); ok {
		for _, line := range problems.Summary() {
			r.warn.Printf("%s: %s", path, line)
		}
		if read != nil && read.Unused != nil && read.LacksHeadings {
			r.warn.Printf("To read a heading that is not recognised, add a flag such as --match %s", shellQuote(read.FirstUnread()+"=FIELD"))
		}
		return nil, fmt.Errorf("%s has %s, so nothing was imported", path, plaintext.Count(len(problems), "fault"))
	}
	return read, inFile(path, err)
}

func (r *importer) isPreview() bool { return r.folder == "" || r.dryRun }

// save returns each row's file, and writes those that are new or changed unless this is a preview.
func (r *importer) save(ctx context.Context, read *party.Party) ([]string, error) {
	paths := make([]string, len(read.Rows))
	if r.folder == "" {
		return paths, nil
	}
	names, updates := fileNames{}, false
	for _, file := range r.files {
		names[strings.TrimSuffix(file, ".json")] = 1
	}
	for i, row := range read.Rows {
		if row.Was != nil {
			paths[i], updates = filepath.Join(r.folder, r.files[row.Index]), true
			continue
		}
		paths[i] = filepath.Join(r.folder, names.next(row.Name, ".json"))
		if _, err := os.Lstat(paths[i]); err == nil && !r.force {
			return nil, existsInFolder(paths[i])
		}
	}
	if r.dryRun {
		return paths, nil
	}
	return paths, createFiles(ctx, r.folder, r.force || updates, func(add addFile) (err error) {
		for i, row := range read.Rows {
			if err == nil && row.Outcome() != party.Unchanged {
				err = add(filepath.Base(paths[i]), row.Character.Save)
			}
		}
		return err
	})
}

func (r *importer) printRows(read *party.Party, paths []string) {
	counts := map[party.Outcome]int{}
	for i, row := range read.Rows {
		counts[row.Outcome()]++
		line := "  " + string(row.Outcome()) + "  "
		if row.Was == nil {
			line = "  " + sheet.Subtitle(row.Character) + "  " + strings.Join(row.Numbers(r.isPreview()), "  ") + "  "
		}
		r.print.Line(term.Strong.Of(row.Character.Name()), term.Plain.Of(line), term.Faint.Of(paths[i]))
		r.printIndented(row.Changes(r.isPreview()))
		r.printIndented(row.Remarks)
	}
	tally := fmt.Sprintf("%d new, %d changed, %d unchanged", counts[party.New], counts[party.Changed], counts[party.Unchanged])
	switch {
	case r.folder == "":
		r.print.Line(term.Faint.Of("Not saved. Add -o FOLDER to keep the characters."))
		return
	case r.dryRun:
		r.print.Line(term.Faint.Of("Not saved: " + tally + ". Leave out --dry-run to save."))
		return
	}
	for _, rolled := range read.Rolled {
		r.print.Line(term.Faint.Of(rolled + ": rolled now, where the file had none."))
	}
	if counts[party.New] == len(paths) {
		r.printSavedIn(r.folder, len(paths))
	} else {
		r.print.Printf("In %s: %s", r.folder, tally)
	}
}

// savedJSON is a character as "show --json" gives it, and the file that it went to.
type savedJSON struct {
	sheet.CharacterJSON
	File string `json:"file,omitempty"`
}

func (r *importer) printAsJSON(read *party.Party, paths []string) error {
	for i, row := range read.Rows {
		err := r.printJSON(struct {
			savedJSON
			Outcome party.Outcome `json:"outcome"`
			Changes []string      `json:"changes,omitempty"`
			Remarks []string      `json:"remarks,omitempty"`
		}{savedJSON{sheet.JSON(row.Character), paths[i]}, row.Outcome(), row.Changes(r.isPreview()), row.Remarks})
		if err != nil {
			return err
		}
	}
	return nil
}
