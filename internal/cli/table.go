package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/access"
	"github.com/statline/statline/internal/safefile"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/store"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/internal/term"
)

type openData func(ctx context.Context, folder string) (*store.Store, error)

func openToWrite(create bool) openData {
	return func(ctx context.Context, folder string) (*store.Store, error) { return store.Open(ctx, folder, create) }
}

// dataCommand returns a command that works on a server's data, whether or not the server is running.
func dataCommand(use, short, example string, open openData, run func(ctx context.Context, db *store.Store, args []string) error) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Example: example, Args: argsFromUse}
	data := addDataFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		db, err := open(cmd.Context(), data())
		if err != nil {
			return err
		}
		err = run(cmd.Context(), db, args)
		if failed, ok := errors.AsType[*store.Error](err); ok {
			err = failed // with its path, which players are not shown
		}
		return errors.Join(err, db.Close())
	}
	return cmd
}

func (a *app) tableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "table", Short: "List a server's tables, recover a GM's link, save and restore a table",
		Example: "  statline table list\n  statline table link TABLE",
	}
	cmd.AddCommand(a.tableListCommand(), a.tableLinkCommand(), a.tableSaveCommand(), a.tableRestoreCommand())
	return cmd
}

func (a *app) tableListCommand() *cobra.Command {
	return dataCommand("list", "List the tables", "  statline table list", store.OpenToRead, func(_ context.Context, db *store.Store, _ []string) error {
		tables, err := db.Tables()
		var rows [][]term.Span
		for _, t := range tables {
			kind := "table"
			if t.Solo {
				kind = "one character"
			}
			rows = append(rows, []term.Span{term.Strong.Of(t.ID), term.Faint.Of(t.CreatedAt.Local().Format("2006-01-02")), term.Faint.Of(kind), term.Plain.Of(t.Name)})
		}
		a.print.Table(rows)
		if rows == nil && err == nil {
			a.print.Printf("There are no tables yet.")
		}
		return err
	})
}

// addLinkFlag returns a function that prints a GM's link.
func (a *app) addLinkFlag(cmd *cobra.Command) func(secret.Token) {
	base := cmd.Flags().String("url", "http://127.0.0.1:"+defaultPort, "the server's address, to start the link with")
	return func(token secret.Token) {
		a.print.Line(term.Plain.Of("The GM's link: "), term.Strong.Of(strings.TrimSuffix(*base, "/")+access.SeatPath+string(token)))
		if !cmd.Flags().Changed("url") {
			a.print.Line(term.Faint.Of("That assumes the default address. For another, change the start of the link, or give --url."))
		}
	}
}

func (a *app) tableLinkCommand() *cobra.Command {
	var printLink func(secret.Token)
	cmd := dataCommand("link TABLE", "Make a new link for a table's GM", "  statline table link TABLE", openToWrite(false),
		func(ctx context.Context, db *store.Store, args []string) error {
			token, err := table.NewService(db, dice.NewRoller).RecoverGM(ctx, args[0])
			if err == nil {
				printLink(token)
			}
			return err
		})
	printLink = a.addLinkFlag(cmd)
	return cmd
}

// output has create write the file that -o names.
type output func(db *store.Store, create func(path string, force bool) error) error

func (a *app) addOutputFlags(cmd *cobra.Command) output {
	path := cmd.Flags().StringP("output", "o", "", "the `FILE` to write")
	force := cmd.Flags().Bool("force", false, "replace the file if it is there")
	_ = cmd.MarkFlagRequired("output") // fails only for a flag that does not exist
	return func(db *store.Store, create func(string, bool) error) error {
		if db.OwnsFile(*path) {
			return fmt.Errorf("%s is the database itself; choose another name", *path)
		}
		err := create(*path, *force)
		if errors.Is(err, fs.ErrExist) {
			return alreadyThere(*path)
		}
		if err == nil {
			a.print.Printf("Wrote %s", *path)
		}
		return err
	}
}

func (a *app) tableSaveCommand() *cobra.Command {
	var write output
	cmd := dataCommand("save TABLE", "Write a whole table, with its history, to one file", "  statline table save TABLE -o friday.json", store.OpenToRead,
		func(ctx context.Context, db *store.Store, args []string) error {
			return write(db, func(path string, force bool) error {
				return safefile.Create(path, force, func(w io.Writer) error { return table.NewService(db, dice.NewRoller).WriteBackup(ctx, args[0], w) })
			})
		})
	write = a.addOutputFlags(cmd)
	return cmd
}

func (a *app) tableRestoreCommand() *cobra.Command {
	var printLink func(secret.Token)
	cmd := dataCommand("restore FILE", "Open a new table from a saved one", "  statline table restore friday.json", openToWrite(true),
		func(ctx context.Context, db *store.Store, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			token := secret.New()
			restored, err := table.NewService(db, dice.NewRoller).Restore(ctx, table.Host{Secret: token}, file)
			if err == nil {
				a.print.Printf("Restored %s as the table %s. Give each player a new link from its settings.", restored.Name, restored.ID)
				printLink(token)
			}
			return err
		})
	printLink = a.addLinkFlag(cmd)
	return cmd
}

func (a *app) backupCommand() *cobra.Command {
	var write output
	cmd := dataCommand("backup", "Copy the server's whole database, safely, even while it runs", "  statline backup -o statline-backup.db", store.OpenToCopy,
		func(ctx context.Context, db *store.Store, _ []string) error {
			return write(db, func(path string, force bool) error { return db.Copy(ctx, path, force) })
		})
	cmd.Long = "Copy the server's whole database, safely, even while it runs.\nTo go back to a copy, put it in an empty folder as " + store.FileName + ", and serve that folder."
	write = a.addOutputFlags(cmd)
	return cmd
}
