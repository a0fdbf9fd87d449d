package server_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/statline/statline/internal/server"
)

func ids(paths ...string) (numbers []json.Number) {
	for _, path := range paths {
		numbers = append(numbers, number(path))
	}
	return numbers
}

// brawl is a fight at the start of its first turn, in the order Wren, Orc, Rat.
type brawl struct {
	gm, player     person
	wren, orc, rat string
}

func newBrawl(t *testing.T) (b brawl) {
	b.gm, b.player, b.wren = arrayTable(t)
	made := b.gm.post("/fight/join", object{"monsters": object{"line": "Orc AC 13 HP 20 Axe 1d8\nRat AC 10 HP 4"}})
	b.orc, b.rat = "/characters/"+made.at("events.0.character"), "/characters/"+made.at("events.1.character")
	equal(t, "before Wren rolls", b.order(b.player), "Orc, Rat, Wren")
	b.player.post(b.wren+"/check", object{"check": "initiative", "ask": json.Number(b.player.get("").at("fight.ask")), "faces": []int{1}})
	equal(t, "after a great success", b.order(b.player), "Wren, Orc, Rat")
	holds(t, b.next(), "Round 1: Wren's turn")
	return b
}

func (b brawl) order(p person) string { return p.get("").list("fight.fighters", "name") }

func (b brawl) next() string { return b.gm.post("/fight/next", nil).list("events", "text") }

func (b brawl) hp(path string) string { return b.gm.get(path).at("values.hp") }

func (b brawl) conditions(path string) string {
	return b.gm.get(path).list("features.condition", "name")
}

func (b brawl) hit(faces ...int) reply {
	return b.player.post(b.wren+"/check", object{"check": "melee", "weapon": "1d8", "against": number(b.orc), "faces": faces})
}

func TestATurnEndsOnceAndOnlyByItsPlayerOrTheGM(t *testing.T) {
	b := newBrawl(t)
	seen := object{"turn": json.Number(b.player.get("").at("fight.turn"))}
	b.gm.invite("Other").want(http.StatusForbidden, "POST", "/fight/next", seen)
	holds(t, b.player.post("/fight/next", seen).at("events.0.text"), "Orc's turn")
	b.gm.want(http.StatusConflict, "POST", "/fight/next", seen)
	b.player.want(http.StatusForbidden, "POST", "/fight/next", nil)
	holds(t, b.gm.post(b.orc+"/delete", nil).list("events", "text"), "Round 1: Rat's turn")
	holds(t, b.gm.post("/fight/back", nil).at("events.0.text"), "Back to round 1: Wren's turn")
	b.gm.post("/fight/move", object{"character": number(b.rat), "before": number(b.wren)})
	holds(t, b.next(), "Round 1: Rat's turn")
	holds(t, b.next(), "Round 2: Rat's turn")
}

func TestGoingBackRestoresWhatExpiredAndKeepsWhatHappenedSince(t *testing.T) {
	b := newBrawl(t)
	b.gm.post("/fight/condition", object{"characters": ids(b.wren, b.rat), "name": "prone", "until": "start", "of": number(b.orc)})
	b.gm.post("/fight/condition", object{"characters": ids(b.wren), "name": "blind", "rounds": 1})
	b.gm.post("/fight/condition", object{"characters": ids(b.orc), "name": "burning"})
	equal(t, "the timer", b.player.get("").at("fight.fighters.0.timers.0.until"), "the start of Orc's next turn")
	b.next()
	equal(t, "at the orc's turn", b.conditions(b.wren)+b.conditions(b.rat), "")
	b.gm.post("/damage", object{"characters": ids(b.orc, b.wren), "amount": "2"})
	b.gm.post("/fight/back", nil)
	equal(t, "Wren's, back again", b.conditions(b.wren), "Prone, Blind")
	equal(t, "the orc, hurt but not burnt", b.hp(b.orc), "18")
	b.next()
	equal(t, "a second time", b.conditions(b.wren)+b.conditions(b.rat), "")
	b.gm.post(b.orc+"/undo", nil)
	b.gm.post("/fight/back", nil)
	equal(t, "an undone burn is not healed twice", b.hp(b.orc), "18")
	equal(t, "the rat's", b.conditions(b.rat), "Prone")

	b.gm.post(b.rat+"/features/remove", object{"kind": "condition", "name": "prone"})
	b.gm.post(b.rat+"/features", object{"kind": "condition", "name": "prone"})
	b.next()
	equal(t, "one that was given anew, with no end", b.conditions(b.rat), "Prone")
}

func TestTheEndOfAFightClearsTheDeadAndAsksForDeathRolls(t *testing.T) {
	b := newBrawl(t)
	b.gm.post("/fight/condition", object{"characters": ids(b.orc), "name": "prone", "rounds": 5})
	b.gm.post("/damage", object{"characters": ids(b.wren, b.rat), "amount": "99"})
	equal(t, "how they look", b.player.get("").list("fight.fighters", "health"), "down, unhurt, down")
	b.next()
	holds(t, b.next(), "Round 2: Orc's turn")
	b.gm.post("/fight/end", nil)
	after := b.gm.get("")
	equal(t, "who is left", after.list("characters", "name")+" "+after.at("fight"), "Wren, Orc <nil>")
	equal(t, "the ask", after.list("asks", "title")+" "+after.list("asks.0.answers", "name"), "Death roll Wren")
	equal(t, "the orc's", b.conditions(b.orc), "")
}

func TestAMetaforceFightRefillsActionPointsAndAnAttackOnSeveralIsOneAct(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "metaforce"})
	hero := gm.invite("Player").create(object{"name": "Ada"})
	made := gm.post("/monsters", object{"name": "Drone", "set": object{"hp_max": 90}, "count": 2})
	first, second := "/characters/"+made.at("events.0.character"), "/characters/"+made.at("events.1.character")
	gm.post("/fight", object{"characters": ids(first, second), "surprised": "foes"})
	b := brawl{gm: gm}
	holds(t, b.next(), "Round 1: Ada's turn")
	attack := object{"check": "attack", "weapon": "4", "bonus": 90, "against": number(first), "also_against": ids(second)}
	state := func() string { return gm.get(hero).at("values.ap") + " " + b.hp(first) + " " + b.hp(second) }
	gm.post(hero+"/check", attack)
	equal(t, "after two criticals", state(), "1 82 82")
	gm.post(second+"/undo", nil)
	equal(t, "after one undo", state(), "3 90 90")
	gm.post(hero+"/check", attack)
	gm.want(http.StatusUnprocessableEntity, "POST", hero+"/check", attack)
	for !strings.Contains(b.next(), "Ada's turn") {
		equal(t, "on another's turn", state(), "1 82 82")
	}
	equal(t, "on her next turn", state(), "3 82 82")
	gm.post("/fight/end", nil)
	equal(t, "afterwards", b.conditions(hero)+b.conditions(first), "")
}

func TestAGameWithNoTurnOrderKeepsTheListedOne(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "5e"})
	gm.invite("Player").create(object{"name": "Ada"})
	gm.post("/fight/join", object{"monsters": object{"name": "Imp", "count": 2}})
	equal(t, "the order", brawl{}.order(gm), "Ada, Imp 1, Imp 2")
	holds(t, brawl{gm: gm}.next(), "Ada's turn")
}

func TestHiddenFightersAndRevealedDefences(t *testing.T) {
	b := newBrawl(t)
	lurker := "/characters/" + b.gm.post("/fight/join", object{"monsters": object{"line": "Lurker AC 15 HP 9 Claw 1d4"}, "hidden": true}).at("events.0.character")
	b.gm.post("/fight/hide", object{"characters": ids(b.rat), "hidden": true})
	b.next()
	b.next()
	holds(t, b.next(), "the GM's turn")
	seen := b.player.get("")
	equal(t, "what a player sees", b.order(b.player)+"; "+seen.list("targets", "name")+"; "+seen.at("fight.current"), "Wren, Orc; Wren, Orc; <nil>")
	if all := seen.body + b.player.get("/log").body; strings.Contains(all, "Lurker") {
		t.Errorf("a player has seen the lurker: %s", all)
	}
	b.gm.post(lurker+"/check", object{"check": "melee", "against": number(b.wren), "faces": []int{2}})
	equal(t, "once it attacks", b.order(b.player), "Wren, Orc, Lurker")

	odds := object{"check": "melee", "against": number(b.orc)}
	b.player.want(http.StatusForbidden, "POST", b.wren+"/odds", odds)
	b.gm.post("/fight/reveal", object{"characters": ids(b.orc), "revealed": true})
	equal(t, "the defences", b.player.get("").list("fight.fighters", "defences.ac"), "11, 13, <nil>")
	before := b.player.post(b.wren+"/odds", odds)
	equal(t, "the odds", before.at("outcomes"), b.gm.post(b.wren+"/odds", odds).at("outcomes"))
	b.gm.post("/damage", object{"characters": ids(b.orc), "amount": "19"})
	equal(t, "the odds at 1 hit point", b.player.post(b.wren+"/odds", odds).body, before.body)
}

func TestPassingAHiddenFighterTellsPlayersNothing(t *testing.T) {
	b := newBrawl(t)
	b.gm.post("/fight/hide", object{"characters": ids(b.rat), "hidden": true})
	before := b.player.get("/log").body
	b.gm.post("/fight/move", object{"character": number(b.orc)})
	equal(t, "the GM's order", b.order(b.gm), "Wren, Rat, Orc")
	equal(t, "a player's log", b.player.get("/log").body, before)
	b.gm.post("/fight/move", object{"character": number(b.orc), "before": number(b.wren)})
	equal(t, "a player's order", b.order(b.player), "Orc, Wren")
	if b.player.get("/log").body == before {
		t.Error("a move that players can see is not in their log")
	}
}

func TestTheGMChangesAHit(t *testing.T) {
	b := newBrawl(t)
	holds(t, b.hit(15, 5).list("events", "text"), "Damage 7, Is wounded")
	for _, step := range [][2]string{{"half", "17"}, {"double", "14"}, {"50", "0"}, {"half", "0"}, {"half", "8"}, {"0", "20"}} {
		b.gm.post("/fight/amend", object{"to": step[0]})
		equal(t, step[0], b.hp(b.orc), step[1])
	}
	b.gm.post("/damage", object{"characters": ids(b.orc, b.rat), "amount": "2d6+1", "faces": []int{2, 3}})
	b.gm.post("/fight/amend", object{"characters": ids(b.rat), "to": "half"})
	equal(t, "one saves for half", b.hp(b.orc)+" "+b.hp(b.rat), "14 1")
	b.gm.post(b.orc+"/restore", object{"pool": "hp", "dice": "2d1+1"})
	equal(t, "healed by dice", b.hp(b.orc), "17")
	b.gm.want(http.StatusConflict, "POST", "/fight/amend", object{"characters": ids(b.orc), "to": "half"})
	for _, amount := range []string{"", "0", "-3", "2.5", "banana"} {
		b.gm.want(http.StatusUnprocessableEntity, "POST", "/damage", object{"characters": ids(b.orc), "amount": amount})
	}
}

func TestHitsWaitForApproval(t *testing.T) {
	b := newBrawl(t)
	b.gm.post("/approval", object{"on": true})
	for _, damage := range []int{5, 1, 8} {
		b.hit(15, damage)
	}
	equal(t, "before", b.hp(b.orc)+" "+b.player.get("").at("fight.held"), "20 <nil>")
	gm := b.gm.seated(b.gm.host().post("/api/restore", b.gm.get("/backup").body))
	held := strings.Split(gm.get("").list("fight.held", "id"), ", ")
	gm.post("/fight/approve", object{"hit": json.Number(held[1])})
	holds(t, gm.get("").list("fight.held", "text"), "down 7: now 10 of 20")
	gm.post("/fight/approve", object{"hit": json.Number(held[2]), "decline": true})
	gm.post("/fight/approve", object{"hit": json.Number(held[0])})
	gm.want(http.StatusConflict, "POST", "/fight/approve", object{"hit": json.Number(held[0])})
	equal(t, "after 3 and 7", gm.get(b.orc).at("values.hp"), "10")
}

func TestAPreparedFightComesFromTheBestiary(t *testing.T) {
	gm, player, _ := arrayTable(t)
	gm.post("/bestiary", object{"line": "Goblin AC 12 HP 5 Spear 1d6\nOgre AC 12 HD 4+1 Club 2d8"})
	gm.post("/bestiary", object{"fight": "The ford", "from": "goblin", "count": 2})
	gm.post("/bestiary", object{"fight": "the ford", "from": "Ogre"})
	gm.post("/bestiary/remove", object{"name": "ogre"})
	gm.want(http.StatusConflict, "POST", "/bestiary", object{"fight": "Goblin", "from": "Goblin"})
	holds(t, gm.want(http.StatusUnprocessableEntity, "POST", "/monsters", object{"from": "Gobin"}).body, "Goblin")
	if seen := player.get("").body + player.get("/log").body; strings.Contains(seen, "Goblin") || strings.Contains(seen, "ford") {
		t.Errorf("a player has seen the bestiary: %s", seen)
	}
	gm = gm.seated(gm.host().post("/api/restore", gm.get("/backup").body))
	equal(t, "the bestiary", gm.get("").list("bestiary", "name"), "Goblin, The ford")
	goblin := gm.post("/fight/join", object{"monsters": object{"from": "The ford"}}).at("events.0.character")
	equal(t, "the fighters", brawl{}.order(gm), "Goblin 1, Goblin 2, Ogre, Wren")
	equal(t, "a goblin's", gm.get("/characters/"+goblin).list("features.weapon", "name"), "Spear")
}

func TestThePartyRestsAsOneActAndTalks(t *testing.T) {
	gm, player, path := arrayTable(t)
	moss, fallen := gm.invite("Second").create(nil), gm.invite("Third").create(nil)
	b, full := brawl{gm: gm}, gm.get(path).at("values.hp")
	gm.post("/damage", object{"characters": ids(path, moss), "amount": "1"})
	gm.post("/damage", object{"characters": ids(fallen), "amount": "99"})
	hurt := b.hp(path) + b.hp(moss)
	equal(t, "the rest", gm.post("/party", object{"check": "long_rest"}).list("events", "kind"), "check, check, left-out")
	equal(t, "rested", b.hp(path), full)
	gm.post(moss+"/undo", nil)
	equal(t, "undone", b.hp(path)+b.hp(moss), hurt)
	gm.want(http.StatusUnprocessableEntity, "POST", "/party", object{"check": "nap"})
	gm.post("/night", nil)
	player.post("/say", object{"text": " 100%s\n<b>sure</b> "})
	player.want(http.StatusUnprocessableEntity, "POST", "/say", object{"text": strings.Repeat("a", 501)})
	equal(t, "the log", player.get("/log?limit=2").list("events", "text"), "A night of play begins, 100%s <b>sure</b>")
}
