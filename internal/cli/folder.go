package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/safefile"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
)

type addFile func(name string, write safefile.Write) error

// createFiles puts files in a folder: all that fill adds, or none if it fails or is interrupted.
func createFiles(ctx context.Context, folder string, force bool, fill func(addFile) error) error {
	if _, err := os.Lstat(folder); err != nil && looksLikeFile(folder) {
		return usagef("each character gets a file of its own, so -o names a folder; if %s is meant as one, end it with /", folder)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	return safefile.CreateAll(folder, force, func(batch *safefile.Batch) error {
		return fill(func(name string, write safefile.Write) error {
			if ctx.Err() != nil {
				return errors.New("interrupted; nothing was saved")
			}
			err := batch.Add(name, write)
			if errors.Is(err, fs.ErrExist) {
				return existsInFolder(filepath.Join(folder, name))
			}
			return err
		})
	})
}

func existsInFolder(path string) error {
	return fmt.Errorf("%s is already there, so nothing was saved; choose another folder, or replace it with --force", path)
}

// createFileEach puts a file for each character in a folder, as createFiles does, and returns their paths.
func createFileEach(ctx context.Context, folder string, force bool, characters []*character.Character, extension string,
	write func(*character.Character, io.Writer) error,
) (paths []string, err error) {
	err = createFiles(ctx, folder, force, func(add addFile) error {
		names := fileNames{}
		for _, c := range characters {
			name := names.next(c.Name(), extension)
			if err := add(name, func(w io.Writer) error { return write(c, w) }); err != nil {
				return err
			}
			paths = append(paths, filepath.Join(folder, name))
		}
		return nil
	})
	return paths, err
}

func looksLikeFile(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx", ".ods", ".json", ".jsonl", ".pdf", ".md"}, strings.ToLower(filepath.Ext(path)))
}

// fileNames gives each character a file of its own: wren.json, wren-2.json. It counts the uses of each name.
type fileNames map[string]int

func (used fileNames) next(name, extension string) string {
	base := sheet.FileName(name)
	stem := base
	for used[stem] > 0 {
		used[base] = max(used[base], 1) + 1
		stem = fmt.Sprint(base, "-", used[base])
	}
	used[stem] = 1
	return stem + extension
}

func (a *app) printSavedIn(folder string, count int) {
	a.print.Printf("Saved %s in %s", plaintext.Count(count, "character"), folder)
}

func (a *app) printWarnings(warnings ...string) {
	for _, warning := range warnings {
		a.warn.Line(term.Strong.Of("warning: "), term.Plain.Of(warning))
	}
}
