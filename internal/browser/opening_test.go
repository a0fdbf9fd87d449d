package browser

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// goBack presses the browser's Back, and waits for a page that the selector matches.
func (p *tab) goBack(selector string) {
	p.t.Helper()
	_, _ = run(p, chromedp.Evaluate[bool](`(history.back(), true)`)) // the page may go before it answers
	p.until(`$(args[0])`, selector)
}

// walkedGame is what a walk knows of a game, from its file.
type walkedGame struct {
	methods  []string            // the default first
	settings map[string][]string // of some options: the default, and then others that are allowed
}

// openingWalk is a person who wanders through opening a table, with what they have chosen so far.
type openingWalk struct {
	*tab
	random   *rand.Rand
	scripted bool
	games    map[string]walkedGame
	game     string
	names    map[string]string
	chosen   map[string]map[string]string // by game and field
	steps    []string
}

func newOpeningWalk(p *tab, seed uint64, scripted bool) *openingWalk {
	return &openingWalk{
		tab: p, random: rand.New(rand.NewPCG(seed, 0)), scripted: scripted, game: "lfg",
		names:  map[string]string{"name": "", "gm": ""},
		chosen: map[string]map[string]string{"lfg": {}, "metaforce": {}, "homebrew": {}},
		games: map[string]walkedGame{
			"lfg": {[]string{"rolled", "rolled-3d6", "array", "shared"}, map[string][]string{
				"options.penalty": {"1d3", "2", "1d6"}, "options.attribute_max": {"18", "20", "19"}, "options.dice": {"4d6", "3d6"},
			}},
			"metaforce": {[]string{"points"}, map[string][]string{"options.points": {"8", "10", "12"}, "options.attribute_max": {"10", "12"}}},
			"homebrew":  {[]string{"points"}, map[string][]string{"options.points": {"10", "11", "13"}, "options.attribute_max": {"10", "11"}}},
		},
	}
}

func (w *openingWalk) note(format string, args ...any) {
	w.steps = append(w.steps, fmt.Sprintf(format, args...))
}

// want returns what the form must hold.
func (w *openingWalk) want() map[string]string {
	game := w.games[w.game]
	want := maps.Clone(w.names)
	want["game"], want["method"] = w.game, game.methods[0]
	for field, settings := range game.settings {
		want[field] = settings[0]
	}
	maps.Copy(want, w.chosen[w.game])
	return want
}

func (w *openingWalk) check() {
	w.t.Helper()
	want := w.want()
	w.until(`Object.entries(args[0]).every(([name, value]) => new FormData($("#opening")).get(name) === value) && $("#game-" + args[0].game).ariaPressed === "true"`, want)
	if w.game == "lfg" {
		w.sees("#methods", "rolls of "+map[string]string{"4d6": "4d6kh3", "3d6": "3d6"}[want["options.dice"]]+"; another player's array costs "+want["options.penalty"]+".")
	} else {
		w.sees("#methods", "Spend "+want["options.points"]+" points")
	}
}

func (w *openingWalk) set(field, value string) {
	w.t.Helper()
	w.note("%s = %q", field, value)
	selector := `#opening [name="` + field + `"]`
	w.until(`$$("details").every((e) => e.open = true)`)
	switch field {
	case "method":
		w.tap("#method-" + value)
	case "options.dice":
		w.choose(selector, value)
	default:
		w.fill(selector, value)
	}
	if !w.scripted {
		w.press("#refresh-opening")
	}
}

// press taps a button and, with no script, waits for the page that it leads to.
func (w *openingWalk) press(button string) {
	w.t.Helper()
	w.until(`window.left = true`)
	w.tap(button)
	if !w.scripted {
		w.until(`!window.left`)
	}
}

func (w *openingWalk) edit() {
	w.t.Helper()
	game := w.games[w.game]
	field := pick(w.random, append(slices.Sorted(maps.Keys(game.settings)), "method", "name", "gm")...)
	if _, isName := w.names[field]; isName {
		w.names[field] = fmt.Sprint(pick(w.random, "Crows & <Co> ", "Åsa ", `"Quoted" `), w.random.IntN(100))
		w.set(field, w.names[field])
		return
	}
	choices := game.methods
	if field != "method" {
		choices = game.settings[field]
	}
	w.chosen[w.game][field] = pick(w.random, choices...)
	w.set(field, w.chosen[w.game][field])
}

// writeRules gives the house rules a new number of points, which wins over any that was set before.
func (w *openingWalk) writeRules(points string) {
	w.t.Helper()
	w.note("write points: %s", points)
	w.fill(map[bool]string{true: rulesText, false: "#editor-ruleset"}[w.scripted], "format: 2\nextends: metaforce\noptions: {points: "+points+"}\n")
	w.games["homebrew"].settings["options.points"][0] = points
	delete(w.chosen["homebrew"], "options.points")
}

func (w *openingWalk) pick(game string) {
	w.t.Helper()
	w.note("pick %s", game)
	w.game = game
	w.press("#game-" + game)
}

func (w *openingWalk) step() {
	w.t.Helper()
	switch w.random.IntN(9) {
	case 0, 1:
		w.edit()
	case 2:
		w.pick(pick(w.random, slices.Sorted(maps.Keys(w.games))...))
	case 3:
		w.edit()
		w.note("reload at once")
		w.do(chromedp.Reload())
	case 4:
		w.edit()
		w.note("the odds page, and Back")
		w.visit(w.site.url + "/odds")
		w.goBack("#opening")
	case 5, 6:
		w.edit()
		w.note("compare, and return")
		w.tap("#compare-methods")
		if want := w.want(); w.game == "lfg" {
			w.sees("#summaries", "array costs "+want["options.penalty"]+".")
		} else {
			w.sees("#summaries", "Spend "+want["options.points"]+" points")
		}
		if w.random.IntN(2) == 0 {
			w.goBack("#opening")
		} else {
			w.tap("#back-to-rules")
		}
	case 7:
		was := w.want()["options.attribute_max"]
		w.set("options.attribute_max", "many")
		w.note("be refused")
		w.press("#open")
		w.sees(".error", "many")
		w.do(chromedp.Reload())
		w.holds(`[name="options.attribute_max"]`, "many")
		w.set("options.attribute_max", was)
	case 8:
		w.pick("homebrew")
		w.check()
		w.set("options.points", "12")
		w.tap("#edit-rules")
		w.writeRules(fmt.Sprint(14 + len(w.steps)))
		w.tap("#play-rules")
	}
}

func TestTheTableThatOpensIsTheOneOnScreen(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := newSite(t)
			w := newOpeningWalk(s.person([]device{desktop, phone}[seed%2]), seed, seed < 4)
			defer func() {
				if t.Failed() {
					t.Log("after:\n" + strings.Join(w.steps, "\n"))
				}
			}()
			call(w.tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !w.scripted})
			if seed == 3 {
				w.slowNetwork(150)
			}
			w.visit(s.url + "/editor")
			w.writeRules("10")
			w.tap("#play-rules")
			w.pick("lfg")
			for range 12 {
				w.check()
				w.step()
			}
			w.check()
			screen := await[map[string]string](w.tab, `Object.fromEntries(new FormData($("#opening")))`)
			title := await[string](w.tab, `$("#chosen-game h2").innerText`)
			w.tap("#open")
			w.reads("h1", cmp.Or(screen["name"], title))
			w.visit(w.address() + "/settings")
			w.sees(".lines .name", cmp.Or(screen["gm"], "GM"))
			opened := await[map[string]string](w.tab, `Object.fromEntries(new FormData($("#rules")))`)
			for field, value := range screen {
				if (field == "method" || strings.HasPrefix(field, "options.")) && opened[field] != value {
					t.Errorf("the screen had %s = %q, and the table has %q", field, value, opened[field])
				}
			}
		})
	}
}

func TestAMethodCanBeTakenFromTheComparison(t *testing.T) {
	s := newSite(t)
	p := s.person(desktop)
	p.visit(s.url + "/new")
	p.fill("#opening-name", "Crows")
	p.tap("#method-rolled-3d6")
	p.tap("#compare-methods")
	p.fill(`[name="options.penalty"]`, "2")
	p.sees("#summaries", "costs 2.")
	p.tap("#use-shared")
	p.until(`$("#method-shared").checked`)
	p.holds(`[name="options.penalty"]`, "2")
	p.holds("#opening-name", "Crows")

	p.fill(`[name="options.penalty"]`, "103")
	p.sees("#method-options .error", "no array can pay")
	p.fill(`[name="options.penalty"]`, "1")
	p.until(`!$(".error")`)
	array := await[string](p, `$("#use-array").value`)
	p.tap("#use-array")
	p.until(`$("#method-array").checked`)
	p.holds(`[name="options.array"]`, array)
	p.tap("#open")
	p.sees("#events", "place "+array)

	p.visit(s.url + "/new") // the next table starts afresh
	p.until(`$("#method-rolled").checked`)
	p.holds("#opening-name", "")
}
