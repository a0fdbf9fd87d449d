package server_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/server"
)

// twin is one of two tables that see the same public acts, and different hidden ones.
type twin struct {
	gm, player, guest person
	own               string
	npcs              []string
	hidden            *rand.Rand
	seen              strings.Builder // every answer that a player has had
}

func number(path string) json.Number { return json.Number(idOf(path)) }

func pick[T any](r *rand.Rand, among ...T) T { return among[r.IntN(len(among))] }

// hide does one thing that players must not be able to tell. It leaves alone the scores that open rolls use, as a roll shows those.
func (w *twin) hide() {
	r := w.hidden
	npc, word := pick(r, w.npcs...), fmt.Sprint("hidden", r.IntN(1000))
	path, body := "", object{}
	switch r.IntN(19) {
	case 0, 1:
		path, body = npc+"/spend", object{"pool": pick(r, "hp", "luck"), "amount": 1 + r.IntN(4)}
	case 2:
		path, body = npc+"/rename", object{"name": word}
	case 3:
		path, body = npc+"/notes", object{"notes": word}
	case 4:
		path, body = npc+"/effects", object{"name": word, "add": object{pick(r, "ac", "hp_max", "con", "luck_max"): fmt.Sprint(r.IntN(5) - 1)}}
	case 5:
		path, body = npc+"/check", object{"check": pick(r, "agility", "luck"), "secret": true}
	case 6:
		path, body = w.own+"/check", object{"check": pick(r, "rally", "luck"), "secret": true}
	case 7:
		path, body = "/rolls", object{"expression": "1d20 # " + word, "secret": true, "character": number(pick(r, npc, w.own))}
	case 8:
		// An undo that reaches a player's character is no secret.
		if next := w.gm.call("GET", npc+"/undo", nil); next.at("steps.length") == "1" && !strings.Contains(next.body, "down 100") {
			path = npc + "/undo"
		}
	case 9:
		path, body = npc+"/weapons", object{"name": word, "damage": "1d6"}
	case 10:
		path, body = "/opposed", object{"first": object{"character": number(npc), "check": "luck"}, "second": object{"character": number(w.own), "check": "luck"}, "secret": true}
	case 11:
		if made := w.gm.call("POST", "/npcs", object{"name": word}); r.IntN(2) == 0 {
			path = "/characters/" + made.at("events.0.character") + pick(r, "/retire", "/delete")
		}
	case 12:
		path, body = npc+"/features", object{"kind": pick(r, "item", "condition", "ability"), "name": word}
	case 13:
		path, body = npc+"/check", object{"check": "melee", "weapon": "1d4", "bonus": 9, "against": number(pick(r, w.own, w.npcs[1])), "secret": true}
	case 14:
		path, body = w.own+"/check", object{"check": "melee", "bonus": 9, "against": number(npc), "secret": true}
	case 15:
		path, body = "/monsters", object{"line": word + " AC 12 HD 2 Bite 1d4", "count": r.IntN(3)}
	case 16:
		path, body = "/bestiary", object{"line": word + " AC 12", "fight": pick(r, "", "hidden fight")}
	case 17: // a hidden fighter's turn shows as a pause, so this one never stands to take it
		if w.gm.get("").at("fight") != "<nil>" {
			lurker := w.gm.post("/fight/join", object{"monsters": object{"line": word + " HP 3"}, "hidden": true}).at("events.0.character")
			path, body = "/damage", object{"characters": ids(lurker), "amount": "1d4 + 3"}
		}
	case 18:
		path, body = "/fight/condition", object{"characters": ids(npc), "name": word, "until": pick(r, "start", "end"), "of": number(w.own)}
	}
	if path != "" {
		w.gm.call("POST", path, body) // the rules may refuse it
	}
}

// tidy makes an NPC the same at both tables, as a player is about to get its sheet.
func (w *twin) tidy(npc, name string) {
	sheet := w.gm.get(npc)
	for _, kind := range []string{"effect", "weapon", "item", "condition", "ability"} {
		for name := range strings.SplitSeq(sheet.list("features."+kind, "name"), ", ") {
			if strings.HasPrefix(name, "hidden") {
				w.gm.post(npc+"/features/remove", object{"kind": kind, "name": name})
			}
		}
	}
	w.gm.call("POST", "/fight/leave", object{"characters": ids(npc)})
	w.gm.call("POST", npc+"/rename", object{"name": name})
	w.gm.call("POST", npc+"/notes", object{"notes": "for you"})
	for _, pool := range []string{"hp", "luck"} {
		w.gm.call("POST", npc+"/restore", object{"pool": pool})
	}
}

// level pads both logs to one length with secret rolls, so that numbers and ids need not be taken out before comparing.
func level(a, b *twin) {
	last := func(w *twin) int { return must(strconv.Atoi(w.gm.get("").at("last_event"))) }
	for behind := last(a) - last(b); behind != 0; {
		if behind > 0 {
			b.gm.post("/rolls", object{"expression": "1", "secret": true})
			behind--
		} else {
			a.gm.post("/rolls", object{"expression": "1", "secret": true})
			behind++
		}
	}
}

func (w *twin) act(r *rand.Rand) {
	npc, other := w.npcs[r.IntN(2)], w.npcs[2+r.IntN(2)]
	asPlayer := func(path string, body any) { w.seen.WriteString(w.player.call("POST", path, body).body) }
	switch r.IntN(28) {
	case 0, 1:
		w.gm.call("POST", npc+"/check", object{"check": "rally"})
	case 2: // whatever its Luck
		w.gm.call("POST", npc+"/check", object{"check": "luck", "bonus": pick(r, 40, -40)})
	case 3:
		w.gm.call("POST", "/asks", object{"check": "initiative", "turn_order": true, "characters": []any{number(w.own), number(npc), number(other)}})
	case 4:
		w.gm.call("POST", "/opposed", object{"first": object{"character": number(npc), "check": "luck", "bonus": 60}, "second": object{"character": number(w.own), "check": "luck"}})
	case 5:
		w.gm.call("POST", "/rolls", object{"expression": "2d6 + dex_mod", "character": number(npc)})
	case 6:
		asPlayer(w.own+"/spend", object{"pool": "hp"})
	case 7:
		asPlayer(w.own+"/check", object{"check": "luck", "ask": json.Number(strings.Replace(w.player.get("").at("asks.0.id"), "<nil>", "0", 1))})
	case 8:
		asPlayer(w.own+pick(r, "/undo", "/reroll"), nil)
	case 9:
		w.gm.call("POST", "/rules", object{"options": object{"attribute_max": fmt.Sprint(18 + r.IntN(3))}})
	case 10:
		w.gm.call("POST", other+pick(r, "/retire", "/delete"), nil)
	case 11:
		w.gm.call("POST", "/level", nil)
	case 12:
		asPlayer(npc+pick(r, "/undo", "/rename", "/delete"), nil)
	case 13, 14: // whatever its armour class
		asPlayer(w.own+"/check", object{"check": "melee", "bonus": pick(r, 40, 40, -40), "against": number(pick(r, npc, other))})
	case 15, 16:
		w.gm.call("POST", pick(r, npc, other)+"/check", object{"check": "melee", "weapon": "1d4", "bonus": 40, "against": number(pick(r, w.own, w.own, npc))})
	case 17:
		asPlayer(w.own+"/odds", object{"check": "melee", "against": number(npc)})
	case 18, 19:
		w.gm.call("POST", "/fight/join", object{"characters": ids(npc)})
	case 20, 21, 22, 23:
		w.gm.call("POST", "/fight/next", nil)
		asPlayer("/fight/next", nil)
	case 24:
		w.gm.call("POST", pick(r, "/fight/back", "/fight/back", "/fight/end"), nil)
	case 25:
		w.gm.call("POST", "/fight/hide", object{"characters": ids(npc), "hidden": r.IntN(2) == 0})
	case 26:
		w.gm.call("POST", "/fight/condition", object{"characters": ids(w.own, npc), "name": "prone", "until": "start", "of": number(npc)})
	case 27:
		w.gm.call("POST", "/approval", object{"on": true})
	}
	w.seen.WriteString(w.player.get("").at("fight"))
}

var varying = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]+Z|\d\d:\d\d|name="once" value="\w+"|data-hash="\w+"`)

// look fetches all that a player can.
func (w *twin) look(t *testing.T, p person, since string) {
	table := "/t/" + p.table
	for _, path := range []string{"", "/log?limit=500", "/rules"} {
		fmt.Fprintln(&w.seen, p.call("GET", path, nil).body)
	}
	for _, path := range []string{table, table + "/log", table + "/settings"} {
		fmt.Fprintln(&w.seen, p.browse("GET", path, nil).body, p.browse("GET", path, nil, "Statline-Shown", since).body)
	}
	for _, character := range append([]string{w.own}, w.npcs...) {
		for _, path := range []string{"?explain=true", "/history", "/history?before=2", "/file", "/undo", "/export?format=markdown"} {
			fmt.Fprintln(&w.seen, p.call("GET", character+path, nil).body)
		}
		for _, path := range []string{"", "/history"} {
			fmt.Fprintln(&w.seen, p.browse("GET", table+"/c/"+idOf(character)+path, nil).body)
		}
	}
	stream := p.watch("?after=0")
	marker := "mark " + w.gm.get("").at("last_event")
	w.gm.post("/rolls", object{"expression": "1 # " + marker})
	w.seen.WriteString(readUntil(t, stream, marker))
}

func (w *twin) text() string {
	return varying.ReplaceAllString(strings.ReplaceAll(w.seen.String(), w.gm.table, "TABLE"), "")
}

func TestPlayersCannotTellWhatHappenedInSecret(t *testing.T) {
	var seed atomic.Int64 // the dice of a public act do not depend on what was rolled before it
	site := start(t, server.Config{Dice: func() *dice.Roller { return dice.Seeded(seed.Load()) }})
	for run := range uint64(6) {
		var twins [2]*twin
		var live [2]func() string
		for i := range twins {
			seed.Store(int64(run))
			w := &twin{gm: site.open(object{"game": "lfg", "method": "array"}), hidden: rand.New(rand.NewPCG(run, uint64(i)))}
			w.player, w.guest = w.gm.invite("Player"), w.gm.invite("Guest")
			w.own = w.player.create(wren)
			stream := w.player.watch("")
			live[i] = func() string { return readUntil(t, stream, "the end") }
			for n := range 4 {
				path, body := "/npcs", object{"name": fmt.Sprint("Foe ", n), "level": 3}
				if n%2 == 1 {
					path, body = "/monsters", object{"line": fmt.Sprint("Foe ", n, " HD 2 HP ", 3+w.hidden.IntN(9), " AC ", 8+w.hidden.IntN(9), " L11")}
				}
				npc := "/characters/" + w.gm.post(path, body).at("events.0.character")
				w.gm.post(npc+"/effects", object{"name": "Tough", "add": object{"hp_max": "300"}}) // players would notice one that can no longer act
				w.gm.post(npc+"/check", object{"check": "agility"})                                // which is how players learn a name
				w.gm.post(npc+"/spend", object{"pool": "hp", "amount": 100})                       // and they are told whether it is wounded
				w.npcs = append(w.npcs, npc)
			}
			twins[i] = w
		}
		both := func(step uint64, do func(*twin)) {
			for _, w := range twins {
				seed.Store(int64(w.hidden.Uint32()))
				for range w.hidden.IntN(4) {
					w.hide()
				}
			}
			level(twins[0], twins[1])
			for _, w := range twins {
				seed.Store(int64(run<<8 + step))
				do(w)
			}
		}
		for step := range uint64(20) {
			both(step, func(w *twin) { w.act(rand.New(rand.NewPCG(run, 100+step))) })
		}
		both(20, func(w *twin) { w.tidy(w.npcs[0], "Friend") })
		level(twins[0], twins[1])
		for _, w := range twins {
			since := w.gm.get("").at("last_event")
			w.gm.post(w.npcs[0]+"/accept", object{"seat": json.Number(w.guest.seat)})
			w.look(t, w.guest, since)
			w.npcs = w.npcs[1:]
		}
		since := twins[0].gm.get("").at("last_event")
		both(21, func(*twin) {})
		for i, w := range twins {
			w.look(t, w.player, since)
			w.gm.post("/rolls", object{"expression": "1 # the end"})
			w.seen.WriteString(live[i]())
		}
		if twins[0].gm.get("/log").body == twins[1].gm.get("/log").body || !strings.Contains(twins[0].gm.get("/log?limit=500").body, "hidden") {
			t.Fatal("nothing was hidden")
		}
		if a, b := twins[0].text(), twins[1].text(); a != b {
			at := 0
			for at < min(len(a), len(b)) && a[at] == b[at] {
				at++
			}
			t.Fatalf("run %d: a player can tell\n%.500s\nfrom\n%.500s", run, a[max(at-250, 0):], b[max(at-250, 0):])
		}
	}
}
