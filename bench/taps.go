package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/statline/statline/internal/rig"
)

const (
	slowdown     = 4
	roundTrip    = 40 * time.Millisecond
	tapsOfEach   = 60
	tapsPlayers  = 4
	tapsMonsters = 16
)

// tap is a press that is timed. first is pressed just before it, and asks nothing of the server.
type tap struct{ name, first, selector string }

// scene is one phone that repeats some taps while another looks on.
type scene struct {
	name           string
	tapper, viewer place
	taps           []tap
}

// place is a seat and the page that it has open.
type place struct {
	seat *rig.Seat
	path string
}

func scenesAt(t *rig.Table) []scene {
	table := func(s *rig.Seat) place { return place{s, "/t/" + s.Table} }
	sheet := func(s *rig.Seat) place { return place{s, fmt.Sprint("/t/", s.Table, "/c/", s.Character)} }
	one, two := t.Players[0], t.Players[1]
	return []scene{
		{"a player, seen on the GM's table", sheet(one), table(t.GM), []tap{{name: "a hit point", selector: "#pool-hp [value=spend]"}}},
		{"a player, seen on another's table", sheet(one), table(two), []tap{
			{name: "an attack's dialog", selector: "#attacks a"},
			{name: "the attack", first: ".aim.opponent input:not(:checked)", selector: "#roll-check"},
			{name: "closing the result", selector: "#done"},
		}},
		{"the GM, seen on a sheet", table(t.GM), sheet(two), []tap{
			{name: "the next turn", selector: "#next-turn"},
			{name: "a monster's attack", first: ".fighter.foe .attack input", selector: fmt.Sprint("#target-", two.Character)},
		}},
	}
}

func benchTaps(b *bench) error {
	path, err := exec.LookPath("chromium")
	if err != nil {
		printNote("Chromium is not installed.")
		return nil
	}
	server, err := b.serve("taps")
	if err != nil {
		return err
	}
	defer server.Stop(os.Kill) //nolint:errcheck // it reports the kill
	t, err := openFight(server.Address, tapsPlayers, tapsMonsters)
	if err != nil {
		return err
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("no-proxy-server", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("force-prefers-reduced-motion", true), // a phone animates on its graphics chip
	)...)
	defer stop()
	browser, cancel := chromedp.NewContext(allocator)
	defer cancel()
	if err := chromedp.Do(browser); err != nil {
		return err
	}
	printNote("Chromium, with the processor slowed %dx and %v for a round trip; %d taps of each kind. A time ends when the frame with the result is drawn.", slowdown, roundTrip, tapsOfEach)
	printHeader("Tap", "Median", "p95 (target 200 ms)", "Requests", "Bytes", "p95, both slowed", "Other phone: median", "p95 (target 300 ms)", "Requests", "Bytes")
	for _, s := range scenesAt(t) {
		if b.wants(s.name) {
			if err := s.play(browser, t); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	return nil
}

// openFight opens a table in the first turn of a fight, with enough in the log to fill a page and enough health to last.
func openFight(address string, players, monsters int) (*rig.Table, error) {
	t, err := rig.OpenTable(address, loadGame, players)
	if err != nil {
		return nil, err
	}
	act := func(s *rig.Seat, path, body string) {
		if err == nil {
			_, err = s.Act(path, "", body)
		}
	}
	for range 9 {
		act(t.GM, "/level", "{}")
	}
	act(t.GM, "/fight/join", fmt.Sprintf(`{"monsters":{"line":"Goblin AC 11 HD 1 HP 900 Spear 1d2","count":%d}}`, monsters))
	var seen struct{ Fight struct{ Ask int64 } }
	err = errors.Join(err, t.GM.JSON(&seen, http.MethodGet, "/api/tables/"+t.GM.Table, "", ""))
	for _, p := range t.Players {
		act(p, p.Own("/features"), `{"kind":"weapon","name":"Old axe","fields":{"damage":"1d8"}}`)
		act(p, p.Own("/notes"), `{"notes":"Owes the ferryman two silver."}`)
		act(p, p.Own("/check"), fmt.Sprintf(`{"check":"initiative","ask":%d}`, seen.Fight.Ask))
	}
	act(t.GM, "/fight/next", "{}")
	return t, err
}

// costs is what one phone spent on each tap of a kind.
type costs struct{ seconds, requests, bytes []float64 }

func (c *costs) add(seconds float64, used traffic) {
	c.seconds, c.requests, c.bytes = append(c.seconds, seconds), append(c.requests, float64(used.requests)), append(c.bytes, float64(used.bytes))
}

func (c *costs) cells() []string {
	if c.seconds == nil {
		return []string{absent, absent, absent, absent}
	}
	return []string{duration(quantile(c.seconds, 0.5)), duration(quantile(c.seconds, 0.95)), fmt.Sprint(quantile(c.requests, 0.5)), fmt.Sprint(quantile(c.bytes, 0.5))}
}

// play times the tapper while only it is slowed, and then both phones while both are. A slowed page spins a core even
// when it is idle, so on two cores a second one takes from the first what a phone with its own processor would not.
func (s scene) play(browser context.Context, table *rig.Table) error {
	alone, err := s.repeat(browser, table, 1)
	if err != nil {
		return err
	}
	both, err := s.repeat(browser, table, slowdown)
	if err != nil {
		return err
	}
	for i, t := range s.taps {
		printRow(slices.Concat([]string{t.name + " (" + s.name + ")"}, alone[i][0].cells(), []string{duration(quantile(both[i][0].seconds, 0.95))}, both[i][1].cells())...)
	}
	return nil
}

// repeat returns, for each kind of tap, what the tapper and the viewer spent.
func (s scene) repeat(browser context.Context, table *rig.Table, viewerSlowdown float64) ([][2]costs, error) {
	if _, err := table.GM.Act("/party", "", `{"check":"long_rest"}`); err != nil { // or the taps would fell someone
		return nil, err
	}
	tapper, err := openPhone(browser, s.tapper, slowdown)
	if err != nil {
		return nil, err
	}
	defer tapper.close()
	viewer, err := openPhone(browser, s.viewer, viewerSlowdown)
	if err != nil {
		return nil, err
	}
	defer viewer.close()
	spent := make([][2]costs, len(s.taps))
	for range tapsOfEach {
		for i, t := range s.taps {
			if err := t.time(tapper, viewer, &spent[i]); err != nil {
				return nil, fmt.Errorf("%s: %w", t.name, err)
			}
		}
	}
	return spent, nil
}

func (t tap) time(tapper, viewer *phone, spent *[2]costs) error {
	if t.first != "" {
		if _, err := tapper.press(t.first); err != nil {
			return err
		}
	}
	tapper.link.take()
	viewer.link.take()
	pressed, err := tapper.press(t.selector)
	if err != nil {
		return err
	}
	if pressed.Logged {
		seen, err := viewer.showed(pressed.Seq)
		if err != nil {
			return err
		}
		spent[1].add((seen-pressed.At)/1000, viewer.link.take())
	}
	spent[0].add((pressed.Shown-pressed.At)/1000, tapper.link.take())
	return nil
}
