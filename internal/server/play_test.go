package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/server"
)

func arrayTable(t *testing.T) (gm, player person, path string) {
	gm = start(t, server.Config{}).open(object{"game": "lfg", "method": "array"})
	player = gm.invite("Player")
	return gm, player, player.create(wren)
}

func TestAnArrayIsRolledOnce(t *testing.T) {
	s := start(t, server.Config{})
	gm := s.open(object{"game": "lfg", "method": "shared", "options": object{"penalty": "2"}})
	first, second := gm.invite("First"), gm.invite("Second")
	arrays := func() string { table := gm.get(""); return table.at("seats.1.array") + table.at("seats.2.array") }
	rolled := arrays()
	first.browse("POST", "/join/"+gm.invitation, url.Values{"name": {"First again"}})
	first.want(http.StatusConflict, "POST", "/api/join", object{"invitation": gm.invitation, "name": " FIRST "})
	first.want(http.StatusConflict, "POST", "/api/join", object{"invitation": gm.invitation, "name": "Fir\u200bst"})
	first.want(http.StatusUnprocessableEntity, "POST", "/api/join", object{"invitation": gm.invitation, "name": "\u200b"})
	first.post(first.create(nil)+"/retire", nil)
	first.create(nil)
	first.want(http.StatusConflict, "POST", "/characters", nil)
	s.stop()
	gm.site = start(t, s.config)
	second.site = gm.site
	equal(t, "arrays after rejoining, retiring and a restart", arrays(), rolled)
	equal(t, "seats", gm.get("").at("seats.length"), "3")

	second.want(http.StatusUnprocessableEntity, "POST", "/characters", object{"array_of": 2, "assign": object{"str": 15}})
	borrowed := second.create(object{"array_of": 2, "assign": object{"str": 15}, "reduce": object{"str": 2}})
	equal(t, "Strength after the penalty", second.get(borrowed).at("values.str"), "13")
	holds(t, gm.post("/seats/2/reroll", nil).at("events.0.text"), "Rolled an array for First")
}

func TestARepeatedRequestActsOnce(t *testing.T) {
	gm, player, path := arrayTable(t)
	var together sync.WaitGroup
	answers := make([]string, 8)
	for i := range answers {
		together.Go(func() {
			answers[i] = player.call("POST", path+"/spend", object{"pool": "luck"}, "Idempotency-Key", "one").body
		})
		together.Go(func() {
			player.browse("POST", "/t/"+gm.table+"/c/"+idOf(path)+"/pool", url.Values{"pool": {"luck"}, "how": {"spend"}, "once": {"two"}})
		})
	}
	together.Wait()
	for _, answer := range answers {
		equal(t, "a repeat's answer", answer, answers[0])
	}
	equal(t, "Luck", player.get(path).at("values.luck"), "9")
	player.want(http.StatusOK, "POST", path+"/restore", object{"pool": "luck"}, "Idempotency-Key", "one")
	equal(t, "Luck after another action with the same key", player.get(path).at("values.luck"), "11")

	opened := func() string {
		return gm.want(http.StatusOK, "POST", "/api/tables", object{"game": "5e"}, "Idempotency-Key", "k").at("table.id")
	}
	equal(t, "a repeated opening's table", opened(), opened())
}

func TestEditsAtOnceLoseNothing(t *testing.T) {
	gm, player, path := arrayTable(t)
	stream := player.watch("")
	var together sync.WaitGroup
	for i := range 20 {
		together.Go(func() {
			[]person{gm, player}[i%2].call("POST", path+"/effects", object{"name": fmt.Sprint(i), "add": object{"ac": "1"}})
		})
	}
	together.Wait()
	equal(t, "armour class", gm.get(path).at("values.ac"), "31")
	readUntil(t, stream, "retry")
	for seq := 4; seq < 24; seq++ {
		equal(t, "the next event", strings.TrimSpace(readUntil(t, stream, "id: ")), fmt.Sprint("id: ", seq))
		readUntil(t, stream, "data: ")
	}
	player.post(path+"/notes", object{"notes": "mine", "was": ""})
	holds(t, gm.want(http.StatusConflict, "POST", path+"/notes", object{"notes": "the GM's", "was": ""}).body, "now read: mine")
}

func TestTurnOrderAndOpposedChecks(t *testing.T) {
	gm, player, path := arrayTable(t)
	rival := gm.invite("Rival")
	rivalPath := rival.create(object{"name": "Moss", "assign": object{"dex": 7}})
	ask := json.Number(gm.post("/asks", object{"check": "initiative", "turn_order": true}).at("events.0.seq"))
	player.post(path+"/skills", object{"name": "Alert"})
	order := func() string {
		table := rival.get("")
		return table.at("asks.0.answers.0.name") + " " + table.at("asks.0.answers.1.name")
	}
	equal(t, "marked", rival.post(rivalPath+"/check", object{"check": "luck", "ask": ask, "faces": []int{6}}).at("events.0.by_hand"), "true")
	equal(t, "those who have rolled first", order(), "Moss Wren")
	player.post(path+"/check", object{"check": "initiative", "ask": ask, "skill": "alert", "faces": []int{16}})
	equal(t, "a margin of 1 against one of -1", order(), "Moss Wren")
	player.post(path+"/reroll", object{"faces": []int{13}})
	equal(t, "a margin of 2 against one of 1", order(), "Wren Moss")
	player.want(http.StatusConflict, "POST", path+"/check", object{"check": "initiative", "ask": ask})

	opposed := gm.post("/opposed", object{
		"first":  object{"character": json.Number(idOf(path)), "check": "attribute", "attribute": "str", "bonus": -50},
		"second": object{"character": json.Number(idOf(rivalPath)), "check": "attribute", "attribute": "str"},
	})
	holds(t, opposed.at("events.2.text"), "Moss wins the opposed check against Wren")
	equal(t, "a roll with the character's values", player.post("/rolls", object{"expression": "1d4 + str_mod / 4", "faces": []int{3}}).at("events.0.exact"), "7/2")
}

func TestAnUploadWaitsForTheGM(t *testing.T) {
	gm, player, path := arrayTable(t)
	player.post(path+"/set", object{"input": "armour", "value": 3})
	file := player.get(path + "/file").body
	if c := must(character.Load(strings.NewReader(file))); c.Name() != "Wren" || c.Len() != 2 {
		t.Errorf("the download holds %s, with %d entries", c.Name(), c.Len())
	}
	late := gm.invite("Late")
	pending := "/characters/" + late.post("/uploads", file).at("events.0.character")
	late.want(http.StatusConflict, "POST", pending+"/check", object{"check": "luck"})
	late.want(http.StatusForbidden, "POST", pending+"/accept", nil)
	player.want(http.StatusNotFound, "GET", pending, nil)
	gm.post(pending+"/accept", nil)
	equal(t, "the file, there and back", late.get(pending+"/file").body, file)
	late.want(http.StatusForbidden, "POST", pending+"/undo", nil)

	holds(t, gm.open(object{"game": "metaforce"}).want(http.StatusUnprocessableEntity, "POST", "/uploads", file).body, "this table plays Metaforce")
	holds(t, gm.want(http.StatusUnprocessableEntity, "POST", "/uploads", file[:200]).body, "damaged")
	equal(t, "a character kept alone", gm.post("/api/characters", file).at("table.characters.0.values.ac"), "14")
}

func TestMovingATableToEditedRules(t *testing.T) {
	gm, player, path := arrayTable(t)
	edited := object{"ruleset": "format: 1\nextends: lfg\nvalues:\n  ac: 12 + dex_mod"}
	holds(t, gm.post("/rules/preview", edited).body, "Armour class: 11 → 13")
	holds(t, gm.post("/rules/preview", edited).body, "The rules of Low Fantasy Gaming have been edited")
	equal(t, "after a preview", player.get(path).at("values.ac"), "11")
	gm.post("/asks", object{"check": "initiative", "turn_order": true})
	gm.post("/rules", edited)
	equal(t, "the turn order", gm.get("").at("asks.0.title"), "Initiative")
	holds(t, gm.browse("GET", "/t/"+gm.table+"/editor", nil).body, "ac: 12 &#43; dex_mod")
	holds(t, gm.post("/rules/preview", object{"ruleset": "extends: lfg\nchecks: {initiative: null}"}).body, "The ask for Initiative closes")
	holds(t, gm.want(http.StatusUnprocessableEntity, "POST", "/rules", object{"ruleset": "extends: lfg\noptions: {attribute_max: 15}"}).at("detail"), "homebrew.yaml:2:11: this breaks the inherited methods.array: the method array is impossible")
	holds(t, gm.want(http.StatusUnprocessableEntity, "POST", "/rules", object{"rulset": ""}).at("detail"), "body.rulset: unexpected property")
	equal(t, "after the move", player.get(path).at("values.ac"), "13")
	gm.want(http.StatusConflict, "POST", path+"/undo", nil)
	must(character.Load(strings.NewReader(player.get(path + "/file").body)))
	gm.post("/rules", object{"game": "lfg"})
	equal(t, "after moving back", player.get(path).at("values.ac"), "11")

	broken := gm.want(http.StatusUnprocessableEntity, "POST", "/rules", object{"ruleset": "format: 1\nextends: lfg\nvalues:\n  ac: 12 + dex_md", "file_name": "house.yaml"})
	holds(t, broken.at("detail"), `house.yaml:4:12: unknown name "dex_md"; did you mean "dex_mod"?`)
}

func TestATableGoesToAnotherServerWhole(t *testing.T) {
	s := newScene(t)
	saved := s.gm.get("/backup").body
	other := start(t, server.Config{})
	gm := other.seated(other.host().post("/api/restore", saved))
	for _, path := range []string{s.character + "/file", s.npc + "/file", s.character + "/history", "/log?before=" + s.ask} {
		equal(t, path, gm.get(path).body, s.gm.get(path).body)
	}
	for _, part := range []string{"seats", "characters", "asks", "name"} {
		equal(t, part, gm.get("").at(part), s.gm.get("").at(part))
	}
	owner := person{site: other, token: s.owner.token, table: gm.table}
	owner.want(http.StatusUnauthorized, "GET", "", nil)
	owner.token = gm.post("/seats/"+s.owner.seat+"/link", nil).at("token")
	owner.post(s.character+"/undo", nil)

	for text, want := range map[string]string{
		saved[:len(saved)/2]: "damaged", s.file: "not the backup of a table",
		strings.Replace(saved, `"table_format":2`, `"table_format":3`, 1):                         "newer",
		strings.Replace(saved, `"gm":true`, `"gm":false`, 1):                                      "damaged",
		strings.Replace(saved, `"asks":[`, `"asks":[{"turn_order":true},{"turn_order":true},`, 1): "more than one turn order",
		strings.Replace(saved, `"asks":[`, `"asks":[{"id":1},`, 1):                                "the ask 1 has no title",
		strings.Replace(saved, `"gm":true`, `"gm":"yes"`, 1):                                      `seats.gm\" cannot be a JSON string`,
		strings.Replace(saved, `"table_format":2`, `"table_format":"2"`, 1):                       "is not a plain whole number",
		"{\n  \"table_format\": 2,\n}":                                                            "line 3, column 1",
	} {
		holds(t, other.host().want(http.StatusUnprocessableEntity, "POST", "/api/restore", text).body, want)
	}
}

func TestAPartyComesAndGoesAsASpreadsheet(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "5e"})
	refused := gm.want(http.StatusUnprocessableEntity, "POST", "/import", "name,str,dex,con,int,wis,cha\nA,10,10,10,10,10,10\nB,10,99,10,10,10,10\n")
	equal(t, "the bad cell", refused.at("errors.0.value.row")+","+refused.at("errors.0.value.column"), "3,3")
	equal(t, "characters after a refusal", gm.get("").at("characters.length"), "0")
	imported := gm.post("/import", "Name;Str;Dex;Con;Int;Wis;Cha;Pet\n=1+1;15;14;13;12;10;8;owl\n")
	holds(t, imported.at("events.1.details"), "Pet")
	player := gm.invite("Player")
	path := "/characters/" + imported.at("events.0.character")
	gm.post(path+"/accept", object{"seat": json.Number(player.seat)})
	equal(t, "the name", player.get(path).at("name"), "=1+1")
	holds(t, gm.get("/export?format=csv").body, "'=1+1,1,15,14,13,12,10,8")
	holds(t, player.get(path+"/export?paper=letter").body, "%PDF")
	holds(t, player.get("/blank").body, "%PDF")
}

func TestAdviceOverHTTP(t *testing.T) {
	gm, player, path := arrayTable(t)
	equal(t, "the mean total", gm.post("/api/compare", object{"game": "lfg", "methods": []string{"rolled"}}).at("methods.0.mean_total"), "19109/216")
	best := gm.post("/api/plan", object{"game": "metaforce", "maximize": "min(body, reflex, mind)"})
	equal(t, "the best and its ties", best.at("best")+" "+best.at("ties"), "9 21")
	equal(t, "a suggestion", gm.invite("New").post("/suggest", object{"maximize": "ac", "assign": object{"str": 16}}).at("builds.0.dex"), "14")
	equal(t, "a check's odds", player.post(path+"/odds", object{"check": "attribute", "attribute": "perc"}).at("outcomes.great success"), "1/4")
}
