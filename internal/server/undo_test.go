package server_test

import (
	"encoding/json"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/statline/statline/internal/server"
)

func TestUndoSaysWhatItWillTakeBackAndTakesBackNothingElse(t *testing.T) {
	gm, player, path := arrayTable(t)
	gm.post(path+"/spend", object{"pool": "luck", "amount": 3})
	player.post(path+"/check", object{"check": "agility"})
	preview := gm.get(path + "/undo")
	equal(t, "the preview", preview.at("by")+": "+preview.at("steps.0.text"), "GM: Luck down 3: now 8 of 11")
	holds(t, gm.browse("GET", "/t/"+gm.table+"/c/"+idOf(path), nil).body, "Takes back: Luck down 3: now 8 of 11")
	player.post(path+"/check", object{"check": "luck", "faces": []int{1}})
	holds(t, gm.want(http.StatusConflict, "POST", path+"/undo", object{"entry": json.Number(preview.at("entry"))}).body, "now another: Luck check")
	equal(t, "Luck", gm.get(path).at("values.luck"), "7")
}

func TestARollsResultGoesWithItsPrice(t *testing.T) {
	gm, player, path := arrayTable(t)
	ask := json.Number(gm.post("/asks", object{"check": "luck"}).at("events.0.seq"))
	state := func() string {
		return gm.get("").at("asks.0.answers.0.total") + " " + gm.get(path).at("values.luck") + " " + gm.get(path).at("values.rerolls")
	}
	player.post(path+"/check", object{"check": "luck", "ask": ask, "faces": []int{19}})
	player.post(path+"/reroll", object{"faces": []int{2}})
	equal(t, "after the reroll", state(), "2 10 1")
	holds(t, player.want(http.StatusForbidden, "POST", path+"/undo", nil).body, "came from a roll")
	gm.post(path+"/undo", nil)
	equal(t, "after undoing it", state(), "19 11 2")
	player.want(http.StatusUnprocessableEntity, "POST", path+"/reroll", nil)
}

func TestOneActIsUndoneForEveryoneOrNoOne(t *testing.T) {
	gm, _, first := arrayTable(t)
	rival := gm.invite("Rival")
	second := rival.create(object{"name": "Moss"})
	levels := func() string { return gm.get(first).at("level") + " " + gm.get(second).at("level") }
	gm.post("/level", nil)
	rival.post(second+"/spend", object{"pool": "hp"})
	holds(t, gm.want(http.StatusConflict, "POST", first+"/undo", nil).body, "Moss, who has changed since")
	equal(t, "after the refusal", levels(), "2 2")
	rival.post(second+"/undo", nil)
	equal(t, "the preview", gm.get(first+"/undo").at("steps.1.subject"), "Moss")
	equal(t, "events", gm.post(first+"/undo", nil).at("events.length"), "2")
	equal(t, "after the undo", levels(), "1 1")

	luck := func(path string) object { return object{"character": number(path), "check": "luck", "bonus": 20} }
	points := func() string { return gm.get(first).at("values.luck") + " " + gm.get(second).at("values.luck") }
	for range 20 { // a 19 or 20 fails whatever the bonus, and then costs nothing
		gm.post("/opposed", object{"first": luck(first), "second": luck(second)})
		switch points() {
		case "10 10":
			gm.post(second+"/undo", nil)
			equal(t, "Luck", points(), "11 11")
			return
		case "10 11":
			gm.post(first+"/undo", nil)
		case "11 10":
			gm.post(second+"/undo", nil)
		}
	}
	t.Errorf("no opposed check cost both a point: Luck is %s", points())
}

func TestTheRightToRerollOutlastsDamageAndBelongsToOneCheck(t *testing.T) {
	gm, player, path := arrayTable(t)
	gm.post(path+"/level", object{"to": 3, "faces": []int{5, 5}})
	page := "/t/" + gm.table + "/c/" + idOf(path) + "?rolled="
	first := player.post(path+"/check", object{"check": "luck", "faces": []int{3}}).at("events.0.seq")
	gm.post(path+"/spend", object{"pool": "luck", "amount": 4})
	holds(t, player.browse("GET", page+first, nil).body, `id="reroll"`)
	player.post(path+"/reroll", object{"event": json.Number(first), "faces": []int{20}})
	equal(t, "Luck, with the check's point back and the GM's 4 still gone", player.get(path).at("values.luck"), "8")

	earlier := player.post(path+"/check", object{"check": "luck"}).at("events.0.seq")
	player.post(path+"/check", object{"check": "dodge"})
	lacks(t, player.browse("GET", page+earlier, nil).body, `id="reroll"`)
	holds(t, player.want(http.StatusConflict, "POST", path+"/reroll", object{"event": json.Number(earlier)}).body, "another check since")
	equal(t, "rerolls", player.get(path).at("values.rerolls"), "3")
}

var formField = regexp.MustCompile(`<input[^>]* name="((?:shown\.|options\.|was|ruleset|method")[\w.]*)"? value="([^"]*)"( checked)?`)

// fieldsOn returns what a page's forms for the rules would send.
func fieldsOn(page string) url.Values {
	form := url.Values{}
	for _, field := range formField.FindAllStringSubmatch(page, -1) {
		if field[1] != `method"` {
			form.Set(field[1], html.UnescapeString(field[2]))
		} else if field[3] != "" {
			form.Set("method", field[2])
		}
	}
	return form
}

func TestTwoChangesOfRulesThatWerePreviewedTogetherBothStand(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "lfg", "method": "shared"})
	table := "/t/" + gm.table
	follow := func(path string, form url.Values) string {
		return gm.browse("GET", gm.browse("POST", table+path, form).header.Get("Location"), nil).body
	}
	preview := func(name, value string) url.Values {
		page, action := "/settings", "/rules"
		if name == "ruleset" {
			page, action = "/editor", "/editor"
		}
		form := fieldsOn(gm.browse("GET", table+page, nil).body)
		form.Set(name, value)
		form.Set("step", "preview")
		form = fieldsOn(follow(action, form))
		form.Set("step", "apply")
		return form
	}
	for _, form := range []url.Values{preview("options.attribute_max", "20"), preview("options.penalty", "2")} {
		equal(t, "applying", gm.browse("POST", table+"/rules", form).header.Get("Location"), table)
	}
	equal(t, "the options", gm.get("").at("options"), "map[attribute_max:20 penalty:2]")

	first, second := preview("ruleset", "extends: lfg\nvalues: {a: 1}"), preview("ruleset", "extends: lfg\nvalues: {b: 1}")
	gm.browse("POST", table+"/rules", first)
	holds(t, follow("/rules", second), "was changed while you edited this")
	equal(t, "the options after new rules", gm.get("").at("options"), "map[attribute_max:20 penalty:2]")
}

func TestChangingTheMethodAndBackKeepsArraysAndThePenalty(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "lfg", "method": "shared", "options": object{"penalty": "1d100"}})
	gm.invite("First")
	rolled := func() string { return gm.get("").at("seats.1.array") + gm.get("").at("penalty") }
	before := rolled()
	holds(t, gm.post("/rules/preview", object{"method": "array"}).body, "aside, for if these rules are changed back")
	gm.post("/rules", object{"method": "array"})
	equal(t, "under a fixed array", rolled(), "<nil><nil>")
	holds(t, gm.post("/rules/preview", object{"method": "rolled-3d6"}).body, "First gets a newly rolled array")
	gm.post("/rules", object{"method": "rolled-3d6"})
	gm.invite("Second")
	gm = gm.seated(gm.post("/api/restore", gm.get("/backup").body))
	holds(t, gm.post("/rules/preview", object{"method": "shared"}).body, "First gets their earlier array back")
	gm.post("/rules", object{"method": "shared"})
	equal(t, "after changing back", rolled(), before)
	equal(t, "a later player's array", gm.get("").at("seats.2.array.length"), "7")
}

func TestAnActionThatAPlayerCannotUndoIsNotCalledARoll(t *testing.T) {
	b := newBrawl(t)
	b.player.post(b.wren+"/check", object{"check": "short_rest"})
	holds(t, b.player.want(http.StatusForbidden, "POST", b.wren+"/undo", nil).body, "came from an action (Short rest")
}
