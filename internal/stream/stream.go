// Package stream sends a seat's events as server-sent events.
package stream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/statline/statline/internal/compress"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/table"
)

const (
	// MaxStreams is how many live streams a server holds.
	MaxStreams = 16_000
	// A browser has six connections to a server, for all its tabs, and needs some for pages.
	streamsPerToken = 3

	heartbeat    = 25 * time.Second
	writeTimeout = 15 * time.Second
)

var errCrowded = errors.New("the same token has opened newer streams")

// Hub is a server's open streams. It ends a token's oldest when that has too many. The zero value is ready.
type Hub struct {
	mu      sync.Mutex
	all     map[*stream]struct{}
	byToken map[secret.Token][]*stream
	ended   bool
	running sync.WaitGroup
}

// stream is one client's connection.
type stream struct {
	token secret.Token
	conn  net.Conn
	end   context.CancelCauseFunc
}

// Serve sends the seat's events, in order and with none missing, until the client goes. It starts after
// the Last-Event-ID header or the query's "after", or else from now. It returns an error only if it has written nothing.
//
// It takes the connection over and returns at once: a request that is kept open costs several times the memory.
// It compresses nothing, as events are short, and a compressor would match each seat's words against the secrets before them.
func (h *Hub) Serve(w http.ResponseWriter, request *http.Request, seat *table.Session) error {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	if request.Method == http.MethodHead {
		return nil
	}
	after := seat.LastEvent
	for _, text := range []string{request.URL.Query().Get("after"), request.Header.Get("Last-Event-ID")} {
		if seq, err := strconv.ParseInt(text, 10, 64); err == nil {
			after = min(seq, seat.LastEvent)
		}
	}
	ctx, end := context.WithCancelCause(context.Background())
	s, feed := &stream{token: seat.Token, end: end}, seat.Feed(after)
	if err := h.open(s, w); err != nil {
		end(err)
		return err
	}
	head := bytes.NewBufferString("HTTP/1.1 200 OK\r\nConnection: close\r\n")
	_ = w.Header().WriteSubset(head, compress.OwnHeaders) // a buffer takes everything
	head.WriteString("\r\nretry: 1000\n\n")
	if err := s.write(head.Bytes()); err != nil {
		end(err)
	}
	go func() {
		defer h.close(s)
		s.run(ctx, feed)
	}()
	return nil
}

// open takes the connection, if there is room for the stream.
func (h *Hub) open(s *stream, w http.ResponseWriter) (err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.ended:
		return refusal.New(refusal.Unavailable, "this server is stopping")
	case len(h.all) >= MaxStreams:
		return refusal.New(refusal.Unavailable, "this server holds its limit of %d live streams", MaxStreams)
	case h.all == nil:
		h.all, h.byToken = map[*stream]struct{}{}, map[secret.Token][]*stream{}
	}
	if s.conn, _, err = http.NewResponseController(w).Hijack(); err != nil {
		return err
	}
	h.all[s], h.byToken[s.token] = struct{}{}, append(h.byToken[s.token], s)
	if open := h.byToken[s.token]; len(open) > streamsPerToken {
		open[0].end(errCrowded)
		h.byToken[s.token] = slices.Delete(open, 0, 1)
	}
	h.running.Add(1)
	return nil
}

func (h *Hub) close(s *stream) {
	defer h.running.Done()
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.all, s)
	h.byToken[s.token] = slices.DeleteFunc(h.byToken[s.token], func(other *stream) bool { return other == s })
	if len(h.byToken[s.token]) == 0 {
		delete(h.byToken, s.token)
	}
}

// End ends every live stream, at once even if its client is not reading, and lets no more open.
func (h *Hub) End() {
	h.mu.Lock()
	h.ended = true
	for s := range h.all {
		s.conn.Close()
	}
	h.mu.Unlock()
	h.running.Wait()
}

func (s *stream) run(ctx context.Context, feed *table.Feed) {
	defer s.conn.Close()
	go func() {
		_, err := s.conn.Read(make([]byte, 1)) // a client has nothing more to say, so the read ends when it leaves
		s.end(err)
	}()
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	switch err := feed.Run(ctx, beat.C, s.send); {
	case errors.Is(err, errCrowded):
		_ = s.signal("crowded") // the stream ends either way
	case errors.Is(err, table.ErrNoSeat):
		_ = s.signal("gone")
	}
}

func (s *stream) send(events ...*narrate.Event) error {
	if len(events) == 0 {
		return s.signal("beat")
	}
	var data []byte
	for _, e := range events {
		data = fmt.Appendf(data, "id: %d\ndata: %s\n\n", e.Seq, e.Encoded())
	}
	return s.write(data)
}

func (s *stream) signal(name string) error {
	return s.write([]byte("event: " + name + "\ndata: {}\n\n"))
}

func (s *stream) write(data []byte) error {
	_ = s.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // a closed connection fails below
	_, err := s.conn.Write(data)
	return err
}
