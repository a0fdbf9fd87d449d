package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/safefile"
	"github.com/statline/statline/rules"
)

// loadRuleset opens a built-in game or a file, and sets the options given as NAME=VALUE.
func loadRuleset(name string, options []string) (*rules.Ruleset, error) {
	settings, err := pairs("--option", options)
	if err != nil {
		return nil, err
	}
	rs, err := openRuleset(name)
	if err != nil {
		return nil, err
	}
	rs, err = rs.With(settings)
	if err != nil || len(settings) == 0 {
		return rs, err
	}
	return rs, verifyOptions(rs)
}

// verifyOptions refuses what a table would: settings under which the game's own method, or one that uses them, cannot make characters.
func verifyOptions(rs *rules.Ruleset) error {
	changed := rs.Changed()
	for i, m := range rs.Methods {
		if i == 0 || slices.ContainsFunc(m.Options, func(id string) bool { _, set := changed[id]; return set }) {
			if err := rs.VerifySettings(m.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

func openRuleset(name string) (*rules.Ruleset, error) {
	if slices.Contains(rules.BuiltinIDs(), strings.ToLower(name)) {
		return rules.Builtin(name)
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) && filepath.Ext(name) == "" && filepath.Base(name) == name {
		return rules.Builtin(name) // which names the nearest
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return rules.Load(name, file, func(path string) (io.ReadCloser, error) { return os.Open(path) })
}

func readCharacter(path string, r io.Reader) (*character.Character, error) {
	c, err := character.Load(r)
	return c, inFile(path, err)
}

// inFile names the file that an error is about, unless it names one already.
func inFile(path string, err error) error {
	if _, named := errors.AsType[*fs.PathError](err); err == nil || named {
		return err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func loadCharacter(path string) (*character.Character, error) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readCharacter(path, file)
}

// shellQuote writes a path so that a shell reads it back.
func shellQuote(path string) string {
	if strings.ContainsAny(path, " \t'\"`$&|;<>()*?[]{}!#") {
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return path
}

// createFile writes a new file, and refuses to replace one unless force is set.
func createFile(path string, force bool, write safefile.Write) error {
	err := safefile.Create(path, force, write)
	if errors.Is(err, fs.ErrExist) {
		return alreadyThere(path)
	}
	return err
}

func alreadyThere(path string) error {
	return fmt.Errorf("%s is already there; choose another name, or replace it with --force", path)
}
