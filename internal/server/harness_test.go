package server_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/server"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type object = map[string]any

// site is a running server.
type site struct {
	t      testing.TB
	config server.Config
	*server.Server
	stop func()
}

var diceSeed = flag.Int64("dice.seed", 0, "roll other dice at the tests' tables")

// seededDice gives each action its own dice, and the same ones in every run.
func seededDice() func() *dice.Roller {
	var actions atomic.Int64
	return func() *dice.Roller { return dice.Seeded(*diceSeed<<32 + actions.Add(1)) }
}

func start(t testing.TB, config server.Config) *site {
	t.Helper()
	config.Listen = "127.0.0.1:0"
	if config.Data == "" {
		config.Data = t.TempDir()
	}
	if config.Dice == nil {
		config.Dice = seededDice()
	}
	ctx, cancel := context.WithCancel(context.Background())
	s, stopped := must(server.Start(ctx, config)), make(chan struct{})
	go func() {
		defer close(stopped)
		if err := s.Run(ctx); err != nil {
			t.Error(err)
		}
	}()
	stop := func() { client.CloseIdleConnections(); cancel(); <-stopped }
	t.Cleanup(stop)
	return &site{t, config, s, stop}
}

var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

type reply struct {
	status int
	header http.Header
	body   string
}

// send takes headers as names and values in turn.
func (s *site) send(method, path string, body io.Reader, headers ...string) reply {
	request := must(http.NewRequestWithContext(s.t.Context(), method, s.URL+path, body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := client.Do(request)
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Type") == "text/event-stream" {
		return reply{response.StatusCode, response.Header, ""}
	}
	return reply{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

// at returns the part of a JSON reply at a path such as "events.0.text", as text.
func (r reply) at(path string) string {
	var value any
	decoder := json.NewDecoder(strings.NewReader(r.body))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil {
		return "not JSON: " + r.body
	}
	for key := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case object:
			value = parent[key]
		case []any:
			var i int
			if _, err := fmt.Sscan(key, &i); key == "length" {
				value = len(parent)
			} else if err != nil || i >= len(parent) {
				value = nil
			} else {
				value = parent[i]
			}
		default:
			value = nil
		}
	}
	return fmt.Sprint(value)
}

// person holds a seat's token, which serves as a browser's cookie too.
type person struct {
	*site
	token, table string
	seat         string
	invitation   string
}

// call sends text as it is, and anything else as JSON.
func (p person) call(method, path string, body any, headers ...string) reply {
	data, isText := body.(string)
	if !isText {
		data = strings.TrimPrefix(string(must(json.Marshal(body))), "null")
	}
	if !strings.HasPrefix(path, "/api/") {
		path = "/api/tables/" + p.table + path
	}
	return p.send(method, path, strings.NewReader(data), append(headers, "Authorization", "Bearer "+p.token, "Content-Type", "application/json")...)
}

func (p person) want(status int, method, path string, body any, headers ...string) reply {
	p.t.Helper()
	r := p.call(method, path, body, headers...)
	if r.status != status {
		p.t.Fatalf("%s %s: got %d, want %d: %s", method, path, r.status, status, r.body)
	}
	return r
}

func (p person) get(path string) reply { p.t.Helper(); return p.want(http.StatusOK, "GET", path, nil) }

func (p person) post(path string, body any) reply {
	p.t.Helper()
	return p.want(http.StatusOK, "POST", path, body)
}

func (p person) browse(method, path string, form url.Values, headers ...string) reply {
	body, kind := bytes.NewBufferString(form.Encode()), "application/x-www-form-urlencoded"
	if form.Has("file") {
		body.Reset()
		parts := multipart.NewWriter(body)
		must(io.WriteString(must(parts.CreateFormFile("file", "upload")), form.Get("file")))
		parts.Close()
		kind = parts.FormDataContentType()
	}
	r := p.send(method, path, body, append(headers, "Cookie", "statline="+p.token+"; statline-host="+p.token, "Content-Type", kind)...)
	if question := agreedField.FindStringSubmatch(r.body); question != nil && !form.Has("agreed") { // go ahead
		agreed := url.Values{"agreed": {question[1]}}
		maps.Copy(agreed, form)
		return p.browse(method, path, agreed, headers...)
	}
	return r
}

var agreedField = regexp.MustCompile(`name="agreed" value="(\w+)"`)

func (s *site) seated(r reply) person {
	return person{s, r.at("token"), r.at("table.id"), r.at("table.you"), r.at("invitation.token")}
}

func (s *site) host() person { return person{site: s, token: string(s.Policy.HostSecret)} }

func (s *site) open(opening object) person { return s.seated(s.host().post("/api/tables", opening)) }

func (p person) invite(name string) person {
	return p.seated(person{site: p.site}.post("/api/join", object{"invitation": p.invitation, "name": name}))
}

// create makes the person's character, and returns its path.
func (p person) create(build object) string {
	p.t.Helper()
	return "/characters/" + p.post("/characters", build).at("events.0.character")
}

// watch returns the lines of the person's stream as they come.
func (p person) watch(query string) *bufio.Scanner {
	request := must(http.NewRequestWithContext(p.t.Context(), "GET", p.URL+"/api/tables/"+p.table+"/events"+query, nil))
	request.Header.Set("Authorization", "Bearer "+p.token)
	response, err := client.Do(request) //nolint:bodyclose // it ends with the test's context
	if err != nil {
		panic(err)
	}
	return bufio.NewScanner(response.Body)
}

// readUntil returns a stream's text up to a line that holds marker.
func readUntil(t *testing.T, stream *bufio.Scanner, marker string) string {
	t.Helper()
	var text bytes.Buffer
	for stream.Scan() {
		fmt.Fprintln(&text, stream.Text())
		if strings.Contains(stream.Text(), marker) {
			return text.String()
		}
	}
	t.Fatalf("the stream ended without %q: %s", marker, &text)
	return ""
}

func equal(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func holds(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q is not in: %.600s", want, text)
	}
}

// wren is the fixed array in order: Str 16, Dex 14, Con 13, Int 11, Perc 10, Will 8, Cha 7.
var wren = object{"name": "Wren", "assign": object{"str": 16, "dex": 14, "con": 13, "int": 11, "perc": 10, "will": 8, "cha": 7}}
