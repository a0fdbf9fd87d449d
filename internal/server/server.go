// Package server puts the pages and the API on a port, behind the guards that both need.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/net/netutil"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/access"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/store"
	"github.com/statline/statline/internal/stream"
	"github.com/statline/statline/internal/table"
)

const (
	maxConnections = stream.MaxStreams + 4000
	maxHeaderBytes = 64 << 10
	shutdownWait   = 15 * time.Second
)

// Config says where a server listens and keeps its data.
type Config struct {
	Listen    string
	Data      string
	LAN       bool     // treat it as open to others, even on loopback
	PublicURL string   // of a proxy in front
	Names     []string // further host names to answer to
	// Dice supplies each action's dice. The default is dice.NewRoller.
	Dice func() *dice.Roller
}

// Server is listening, and serves once it is run.
type Server struct {
	// URL is its address on this machine.
	URL    string
	Policy *access.Policy

	listener net.Listener
	store    *store.Store
	tables   *table.Service
	streams  stream.Hub
}

// Start opens the data and the port.
func Start(ctx context.Context, config Config) (*Server, error) {
	db, err := store.Serve(ctx, config.Data)
	if err != nil {
		return nil, err
	}
	if config.Dice == nil {
		config.Dice = dice.NewRoller
	}
	s := &Server{store: db, tables: table.NewService(db, config.Dice)}
	s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", config.Listen)
	if errors.Is(err, syscall.EADDRINUSE) {
		err = fmt.Errorf("%s is in use by another program; stop that, or choose another port with --listen", config.Listen)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if err := s.expose(config, s.listener.Addr().(*net.TCPAddr)); err != nil {
		return nil, errors.Join(err, s.listener.Close(), db.Close())
	}
	return s, nil
}

func (s *Server) expose(config Config, address *net.TCPAddr) error {
	at := func(ip net.IP) *url.URL {
		return &url.URL{Scheme: "http", Host: net.JoinHostPort(ip.String(), fmt.Sprint(address.Port))}
	}
	s.Policy, s.URL = &access.Policy{}, at(address.IP).String()
	for _, name := range config.Names {
		s.Policy.Names = append(s.Policy.Names, strings.ToLower(name))
	}
	if config.LAN || !address.IP.IsLoopback() {
		s.Policy.LANURL = at(address.IP)
		if name, err := os.Hostname(); err == nil {
			name = strings.TrimSuffix(strings.ToLower(name), ".local")
			s.Policy.Names = append(s.Policy.Names, name, name+".local")
		}
	}
	if address.IP.IsUnspecified() {
		s.URL, s.Policy.LANURL = at(net.IPv4(127, 0, 0, 1)).String(), at(lanAddress())
	}
	if config.PublicURL != "" {
		public, err := url.Parse(strings.TrimSuffix(config.PublicURL, "/"))
		if err != nil || (public.Scheme != "http" && public.Scheme != "https") || public.Host == "" || public.RequestURI() != "/" {
			return fmt.Errorf("the public address is a scheme and a host with no path, such as https://dice.example.org, not %q", config.PublicURL)
		}
		s.Policy.PublicURL = public
	}
	if s.Policy.LANURL != nil || s.Policy.PublicURL != nil {
		s.Policy.HostSecret = secret.New()
	}
	return nil
}

// lanAddress guesses the address that phones can reach: a home network's first, as others are often virtual.
func lanAddress() net.IP {
	best, bestRank := net.IPv4(127, 0, 0, 1), 0
	interfaces, _ := net.Interfaces() // with none, loopback is all there is
	for _, one := range interfaces {
		addresses, _ := one.Addrs()
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if !ok || network.IP.To4() == nil || !network.IP.IsGlobalUnicast() || one.Flags&net.FlagRunning == 0 {
				continue
			}
			// Home networks are most often 192.168.x.x, then 10.x.x.x.
			if rank := 1 + map[byte]int{192: 3, 10: 2, 172: 1}[network.IP.To4()[0]]; rank > bestRank {
				best, bestRank = network.IP, rank
			}
		}
	}
	return best
}

// Run serves until ctx ends. It then finishes the requests under way, ends the live streams, and closes the data.
func (s *Server) Run(ctx context.Context) error {
	server := &http.Server{
		Handler:           onWorkers(Handler(s.tables, &s.streams, s.Policy)),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelError),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(s.listener, maxConnections)) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	waiting, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownWait)
	defer cancel()
	if err := server.Shutdown(waiting); err != nil {
		server.Close() // safe, as a request is answered only once its change is on disk
	}
	s.streams.End()
	return errors.Join(err, s.store.Close())
}
