// Package cli is the statline command, one file for each subcommand.
package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/term"
)

// Exit codes.
const (
	exitDone    = 0
	exitRefused = 1
	exitUsage   = 2
)

// version is set when a release is built.
var version string

// app is what every command writes to.
type app struct {
	out     *bufio.Writer // flushed when the command ends
	print   *term.Printer // to out
	warn    *term.Printer // to standard error
	started bool          // the command line was understood

	negatives map[string]string // what was typed, by what hideMinusSigns made of it
	adapters  map[*cobra.Command]adapter
	restoreGC runtime.Cleanup
}

// usageError is a command line that is wrong in itself, whatever the rules say.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func isTerminal(file *os.File) bool { return xterm.IsTerminal(int(file.Fd())) }

// canAsk reports whether someone is at a terminal to answer a question.
func canAsk() bool {
	return isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

func printerFor(file *os.File, out io.Writer) *term.Printer {
	p := &term.Printer{Out: out, Width: 80}
	if width, _, err := xterm.GetSize(int(file.Fd())); err == nil && width > 0 {
		p.Width = width
	}
	p.Colour = isTerminal(file) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return p
}

// Main runs the command line and returns the exit code.
func Main() int {
	a := &app{out: bufio.NewWriter(os.Stdout), warn: printerFor(os.Stderr, os.Stderr)}
	a.deferGC()
	a.print = printerFor(os.Stdout, a.out)
	root := a.root()
	cmd, err := root, a.adapt(root, os.Args[1:])
	a.started = err != nil
	if err == nil {
		root.SetArgs(a.hideMinusSigns(root, os.Args[1:]))
		cmd, err = root.ExecuteContextC(context.Background())
	}
	if flushErr := a.out.Flush(); err == nil {
		err = flushErr
	}
	if err == nil {
		return exitDone
	}
	a.report(err)
	if _, wrong := errors.AsType[usageError](err); wrong || !a.started {
		if !cmd.HasSubCommands() {
			a.warn.Printf("Usage: %s", cmd.UseLine())
		}
		a.warn.Printf("Run '%s --help' for examples.", cmd.CommandPath())
		return exitUsage
	}
	return exitRefused
}

func (a *app) report(err error) {
	message := plainFlagGroups(err.Error())
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		message = strings.Replace(message, failed.Op+" "+failed.Path, failed.Path, 1)
	}
	a.warn.Line(term.Bad.Of("statline: "), term.Plain.Of(strings.TrimSpace(message)))
	if placed, ok := errors.AsType[*dice.Error](err); ok {
		if _, line, column := placed.Line(); line != "" && len(line) < a.warn.Width-2 {
			a.warn.Printf("  %s\n  %*s", line, column, "^")
		}
	}
}

func (a *app) printJSON(value any) error { return writeJSON(a.out, value) }

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
