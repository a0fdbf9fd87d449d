package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/export"
	"github.com/statline/statline/internal/safefile"
	"github.com/statline/statline/internal/suggest"
)

// exportFlags is the command line of "export".
type exportFlags struct {
	export.Options
	format, output, blank string
	force                 bool
	options               *[]string
}

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE...]",
		Short: "Write characters as PDF, Markdown or a spreadsheet, or for Foundry or Roll20",
		Long: "Write characters as PDF, Markdown or a spreadsheet, or for Foundry or Roll20. Without -o it writes to standard output.\n" +
			"A Foundry or Roll20 file holds one character, so for several, -o names a folder.",
		Example: `  statline export wren.json --format pdf --paper letter -o wren.pdf
  statline export wren.json ash.json -o party.csv
  statline export wren.json ash.json --format foundry -o actors
  statline export --blank lfg -o blank.pdf`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	var f exportFlags
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "", suggest.List(export.FormatIDs(), "or")+" (default: from the name of the output)")
	flags.StringVarP(&f.output, "output", "o", "", "write to `OUT`")
	flags.StringVar(&f.Paper, "paper", export.Papers()[0], "the size of a PDF: "+suggest.List(export.Papers(), "or"))
	flags.StringVar(&f.blank, "blank", "", "write an empty PDF sheet for `RULESET`")
	flags.BoolVar(&f.force, "force", false, "replace the output if it is there")
	f.options = addOptionFlag(cmd)
	completeFlag(cmd, "format", func([]string) []string { return export.FormatIDs() })
	completeFlag(cmd, "paper", func([]string) []string { return export.Papers() })
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		format, err := f.validate(args)
		if err != nil {
			return usageError{err}
		}
		if f.blank != "" {
			return a.exportBlank(&f)
		}
		return a.exportCharacters(cmd.Context(), args, format, &f)
	}
	return cmd
}

// validate returns the format that is asked for, if the command line makes sense.
func (f *exportFlags) validate(files []string) (format export.Format, err error) {
	for _, known := range export.Formats() {
		if f.format == "" && (f.blank != "" || strings.HasSuffix(strings.ToLower(f.output), known.Extension)) {
			f.format = known.ID // for a blank sheet, the first
		}
	}
	switch {
	case (f.blank == "") == (len(files) == 0):
		return format, usagef("give either character files or --blank RULESET")
	case f.blank == "" && *f.options != nil:
		return format, usagef("--option goes with --blank; a character has its own options")
	case f.format == "":
		return format, usagef("choose a --format: %s", suggest.List(export.FormatIDs(), "or"))
	}
	format, err = export.Find(f.format)
	switch {
	case err != nil:
		return format, err
	case f.blank != "" && format.ID != "pdf":
		return format, usagef("a blank sheet is a PDF")
	case f.output == "" && (format.ID == "pdf" || format.ID == "xlsx") && isTerminal(os.Stdout):
		return format, usagef("a PDF or a workbook needs a file; add -o FILE")
	case f.output == "" && len(files) > 1 && !format.Several:
		return format, usagef("a %s file holds one character; for several, add -o FOLDER", format.ID)
	}
	return format, f.Validate()
}

type exporter func(io.Writer) (warnings []string, err error)

// collecting returns a writer of files that adds each one's warnings to a list.
func (write exporter) collecting(warnings *[]string) safefile.Write {
	return func(w io.Writer) error {
		more, err := write(w)
		*warnings = append(*warnings, more...)
		return err
	}
}

func (a *app) exportBlank(f *exportFlags) error {
	rs, err := loadRuleset(f.blank, *f.options)
	if err != nil {
		return err
	}
	return a.exportFile(f, []string{f.blank}, func(w io.Writer) ([]string, error) { return export.Blank(w, rs, f.Options) })
}

func (a *app) exportCharacters(ctx context.Context, paths []string, format export.Format, f *exportFlags) (err error) {
	characters := make([]*character.Character, len(paths))
	for i, path := range paths {
		if characters[i], err = loadCharacter(path); err != nil {
			return err
		}
	}
	writer := func(characters ...*character.Character) exporter {
		return func(w io.Writer) ([]string, error) { return export.Write(ctx, w, format.ID, characters, f.Options) }
	}
	if format.Several || (len(paths) == 1 && !namesFolder(f.output)) {
		return a.exportFile(f, paths, writer(characters...))
	}
	var warnings []string
	_, err = createFileEach(ctx, f.output, f.force, characters, format.Extension, func(c *character.Character, w io.Writer) error {
		return writer(c).collecting(&warnings)(w)
	})
	if err == nil {
		a.printWarnings(warnings...)
		a.printSavedIn(f.output, len(characters))
	}
	return err
}

func namesFolder(path string) bool {
	info, err := os.Stat(path)
	return (err == nil && info.IsDir()) || strings.HasSuffix(filepath.ToSlash(path), "/")
}

// exportFile refuses to write over one of the files that it reads, even by force.
func (a *app) exportFile(f *exportFlags, sources []string, write exporter) (err error) {
	for _, path := range sources {
		if safefile.Same(path, f.output) {
			return fmt.Errorf("%s is being exported, and would be lost; choose another name for the output", path)
		}
	}
	var warnings []string
	if f.output == "" {
		err = write.collecting(&warnings)(a.out)
	} else {
		err = createFile(f.output, f.force, write.collecting(&warnings))
	}
	if err == nil && f.output != "" {
		a.printSaved(f.output)
	}
	a.printWarnings(warnings...)
	return err
}
