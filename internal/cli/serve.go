package cli

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"github.com/statline/statline/internal/access"
	"github.com/statline/statline/internal/server"
	"github.com/statline/statline/internal/term"
)

const (
	defaultPort = "8420"
	// Most of a busy server's memory is its connections, which would take twice their size under Go's default of 100.
	serverGCPercent = 60
)

// addDataFlag returns a function that gives the folder of the server's data.
func addDataFlag(cmd *cobra.Command) func() string {
	folder := cmd.Flags().String("data", "", "the `FOLDER` that holds the database (default: statline, in your data folder)")
	_ = cmd.MarkFlagDirname("data") // fails only for a flag that does not exist
	return func() string {
		if *folder != "" {
			return *folder
		}
		return filepath.Join(xdg.DataHome, "statline")
	}
}

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the table: a GM and players make characters and play in the browser",
		Example: `  statline serve
  statline serve --lan
  statline serve --public-url https://dice.example.org --data /var/lib/statline`,
		Args: argsFromUse, ValidArgsFunction: cobra.NoFileCompletions,
	}
	var config server.Config
	flags, data := cmd.Flags(), addDataFlag(cmd)
	flags.StringVar(&config.Listen, "listen", "127.0.0.1:"+defaultPort, "the `ADDRESS` and port to listen on")
	flags.BoolVar(&config.LAN, "lan", false, "let phones on your network in; only your own link can then open tables")
	flags.StringVar(&config.PublicURL, "public-url", "", "the `URL` of a TLS proxy in front; only your own link can then open tables")
	flags.StringArrayVar(&config.Names, "allow-host", nil, "another host `NAME` to answer to")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config.Data = data()
		if config.LAN && !flags.Changed("listen") {
			config.Listen = ":" + defaultPort
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		context.AfterFunc(ctx, stop) // so that a second Ctrl+C does not wait
		a.setGCPercent(serverGCPercent)
		s, err := server.Start(ctx, config)
		if err != nil {
			return err
		}
		a.printAddresses(s, config.Data)
		if err := s.Run(ctx); err != nil {
			return err
		}
		a.print.Printf("Stopped. Everything is saved.")
		return nil
	}
	return cmd
}

func (a *app) printAddresses(s *server.Server, data string) {
	defer a.out.Flush()
	a.print.Line(term.Plain.Of("Statline is running at "), term.Strong.Of(s.URL))
	if policy := s.Policy; policy.HostSecret == "" {
		a.print.Printf("Only this computer can reach it. For players' phones, run it with --lan.")
	} else {
		base := s.URL
		if policy.PublicURL != nil {
			base = policy.PublicURL.String()
		} else {
			a.print.Line(term.Plain.Of("Phones on your network reach it at "), term.Strong.Of(policy.LANURL.String()))
		}
		a.print.Line(term.Plain.Of("Your own link, which can open tables: "), term.Strong.Of(base+access.HostPath+string(policy.HostSecret)))
	}
	a.print.Line(term.Faint.Of("The data is in " + data + ". Ctrl+C stops it."))
}
