package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/statline/statline/internal/server"
)

func TestLootChangesHandsAsOneAct(t *testing.T) {
	gm, player, own := arrayTable(t)
	friend := gm.invite("Friend")
	moss := friend.create(object{"name": "Moss"})
	gm.post(own+"/features", object{"kind": "counter", "name": "gold", "fields": object{"count": "30"}})
	gold := func() string {
		return gm.get(own).at("features.counter.0.fields.count") + " " + gm.get(moss).at("features.counter.0.fields.count")
	}
	gift := object{"kind": "counter", "name": "gold", "to": number(moss), "count": 12}
	holds(t, player.post(own+"/features/give", gift).at("events.1.text"), "From Wren")
	player.post(own+"/features/give", gift)
	equal(t, "after two gifts", gold(), "6 24")
	holds(t, player.want(http.StatusUnprocessableEntity, "POST", own+"/features/give", gift).body, "6 left")
	friend.want(http.StatusForbidden, "POST", moss+"/undo", nil)
	player.post(own+"/undo", nil)
	equal(t, "after the giver's undo", gold(), "18 12")

	friend.post(moss+"/features/count", object{"kind": "counter", "name": "gold", "dice": "2d1"})
	player.want(http.StatusConflict, "POST", own+"/undo", nil)
	equal(t, "once some is spent", gold(), "18 10")
	friend.post(moss+"/undo", nil)
	gm.post(moss+"/undo", nil)
	equal(t, "after the GM's undo on the other sheet", gold(), "30 <nil>")

	player.post(own+"/features/give", gift)
	gm.post(moss+"/accept", object{"seat": json.Number(gm.seat)})
	player.want(http.StatusForbidden, "POST", own+"/undo", nil)
	player.want(http.StatusUnprocessableEntity, "POST", own+"/features/give", gift)
}

func TestAGiftLosesNothingAndNamesNoUnmetNPC(t *testing.T) {
	gm, player, own := arrayTable(t)
	lich := "/characters/" + gm.post("/monsters", object{"line": "Lich AC 15 Longsword 1d10 Wand 2d6"}).at("events.0.character")
	gm.post(lich+"/features", object{"kind": "armour", "name": "light"})
	gm.post(lich+"/features", object{"kind": "condition", "name": "prone"})
	player.post(own+"/features", object{"kind": "armour", "name": "medium"})
	give := func(status int, kind, name string, count any) string {
		t.Helper()
		return gm.want(status, "POST", lich+"/features/give", object{"kind": kind, "name": name, "to": number(own), "count": count}).body
	}
	holds(t, give(http.StatusUnprocessableEntity, "weapon", "Longsword", 1), "already a weapon named Longsword")
	holds(t, give(http.StatusUnprocessableEntity, "condition", "prone", 1), "cannot be handed over")
	for _, count := range []any{0, -1, 0.5, 2} {
		give(http.StatusUnprocessableEntity, "weapon", "Wand", count)
	}
	give(http.StatusOK, "weapon", "Wand", 1)
	give(http.StatusOK, "armour", "light", 1)
	equal(t, "what the lich keeps", gm.get(lich).list("weapons", "name"), "Longsword")
	equal(t, "Wren's weapons", player.get(own).list("weapons", "name"), "Longsword, Shortbow, Wand")
	equal(t, "in the armour that was on, with Dexterity 14", player.get(own).at("values.ac"), "14")
	lacks(t, player.get("/log").body+player.get(own+"/file").body, "Lich")
}

func TestFavouritesAreCheckedAndBackedUp(t *testing.T) {
	gm, player, own := arrayTable(t)
	for _, bad := range []object{{"check": "nap"}, {"check": "rally", "attribute": "str"}, {"check": "luck", "kind": "weapon", "name": "Longsword"}} {
		player.want(http.StatusUnprocessableEntity, "POST", own+"/favourites", object{"favourites": []object{bad}})
	}
	player.post(own+"/favourites", object{"favourites": []object{{"check": "Luck", "attribute": "Dex"}, {"check": "luck", "attribute": "dex"}, {"check": "dodge"}}})
	restored := gm.seated(gm.host().post("/api/restore", gm.get("/backup").body))
	equal(t, "after a restore", restored.get(own).list("favourites", "check"), "luck, dodge")
	for _, whose := range []string{own, ""} {
		gm.post(whose+"/forget", object{"confirm": "forget"})
		equal(t, "after the history is cleared", player.get(own).list("favourites", "check"), "luck, dodge")
	}
}

func TestTheDeadAreNotAskedForTurnOrderAndHoldUpNoFight(t *testing.T) {
	gm, player, own := arrayTable(t)
	made := gm.post("/monsters", object{"line": "Rat AC 10 HP 4 Climbs walls\nOrc AC 13 HP 20"})
	equal(t, "what became notes", made.at("events.0.details")+made.at("events.1.details"), "[Not understood, and kept as notes: Climbs walls]<nil>")
	rat, orc := "/characters/"+made.at("events.0.character"), "/characters/"+made.at("events.1.character")
	gm.post("/damage", object{"characters": ids(rat, own), "amount": "99"})
	player.post(own+"/check", object{"check": "death", "faces": []int{20}})
	gm.post("/fight/join", object{"characters": ids(rat, orc), "surprised": "party"})
	equal(t, "who is asked", gm.get("").list("asks.0.answers", "name"), "Orc")
	b := brawl{gm: gm}
	equal(t, "two rounds", b.next()+"; "+b.next(), "Round 1: Orc's turn; Round 2: Orc's turn")
	holds(t, gm.want(http.StatusUnprocessableEntity, "POST", "/fight/join", object{"monsters": object{"line": "Bat AC 10"}, "surprised": "foes"}).body, "too late")
}

func TestAMetaforceHitIsChangedAndAnAskLeavesItsChoices(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "metaforce"})
	player := gm.invite("Player")
	ada := player.create(object{"name": "Ada", "assign": object{"str": 1, "agi": 3}})
	drone := "/characters/" + gm.post("/fight/join", object{"monsters": object{"line": "Drone HP 30 Evasion 8 Deflection 8 Str 2 Laser +4 1d8"}}).at("events.0.character")
	b := brawl{gm: gm}
	b.next()
	ask := func(who string) json.Number {
		return json.Number(gm.post("/asks", object{"check": "attack", "characters": ids(who)}).at("events.0.seq"))
	}
	answer := object{"check": "attack", "ask": ask(ada), "with": []string{"ranged"}, "weapon": "1d8", "against": number(drone), "faces": []int{6, 7}}
	equal(t, "with Agility 3", player.post(ada+"/check", answer).at("events.0.total"), "9")
	for _, step := range [][2]string{{"double", "16"}, {"half", "23"}, {"half", "27"}, {"10", "20"}} {
		gm.post("/fight/amend", object{"to": step[0]})
		equal(t, step[0], b.hp(drone), step[1])
	}

	gm.post(drone+"/check", object{"check": "setup", "attribute": "str"})
	ask(drone)
	equal(t, "the Setup, which waits for the GM's choice", gm.get(drone).at("features.setup.length"), "1")
}

func TestThePartysLevelLeavesOutTheDead(t *testing.T) {
	gm, _, living := arrayTable(t)
	dead := gm.invite("Friend").create(object{"name": "Moss"})
	gm.post(dead+"/features", object{"kind": "condition", "name": "dead"})
	holds(t, gm.post("/level", nil).body, "A level is ruled out by Dead")
	equal(t, "the levels", gm.get(living).at("level")+" "+gm.get(dead).at("level"), "2 1")
	gm.post(living+"/features", object{"kind": "condition", "name": "dead"})
	holds(t, gm.want(http.StatusConflict, "POST", "/level", nil).body, "nobody in the party")
}

func TestASheetDoesNotOfferWhatAFightDoesByItself(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "metaforce"})
	player := gm.invite("Player")
	own := player.create(object{"name": "Vex"})
	sheet := "/t/" + gm.table + "/c/" + idOf(own)
	offered := func() string {
		page := player.browse("GET", sheet, nil).body
		return fmt.Sprint(strings.Contains(page, "?check=turn_start"), strings.Contains(page, "?check=end_fight"), strings.Contains(page, "?check=short_rest"))
	}
	player.post(own+"/check", object{"check": "initiative"})
	equal(t, "for a fight that is kept on paper", offered(), "true true true")
	gm.post("/fight/join", object{"characters": ids(own)})
	equal(t, "in the table's fight", offered(), "false false true")
}
