package server_test

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/statline/statline/internal/server"
)

func TestAPageThatIsFetchedAgainGetsOnlyWhatIsNew(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "lfg", "method": "array"})
	reader, other := gm.invite("Reader"), gm.invite("Other")
	own, others := reader.create(wren), other.create(object{"name": "Moss"})
	tablePage := "/t/" + gm.table
	sheetPage := tablePage + strings.Replace(own, "/characters/", "/c/", 1)
	card := `<li id="character-` + strings.TrimPrefix(others, "/characters/") + `"`
	const whole, notInLog = "<main", "Longest night"
	for _, c := range []struct {
		name             string
		act              func()
		onTable, onSheet string
	}{
		{"a roll", func() { other.post("/rolls", object{"expression": "1d6+41", "faces": []int{1}}) }, ": 42", ": 42"},
		{"another's wound", func() { other.post(others+"/spend", object{"pool": "hp"}) }, card, "Moss"},
		{"another's notes", func() { other.post(others+"/notes", object{"notes": notInLog}) }, card, "Moss"},
		{"one's own wound", func() { gm.post(own+"/spend", object{"pool": "hp"}) }, "Wren", whole},
		{"a new name", func() { other.post(others+"/rename", object{"name": "Fern"}) }, whole, whole},
		{"an ask", func() { gm.post("/asks", object{"check": "luck"}) }, whole, whole},
		{"an answer", func() { other.post(others+"/check", object{"check": "luck"}) }, `id="asks"`, "Your roll:"},
		{"a secret", func() { gm.post("/rolls", object{"expression": "1d6 # " + notInLog, "secret": true}) }, "data-news", "data-news"},
		{"more than the log holds", func() {
			for range 26 {
				other.post("/rolls", object{"expression": "1d6"})
			}
		}, whole, whole},
	} {
		shown := gm.get("").at("last_event")
		c.act()
		for page, want := range map[string]string{tablePage: c.onTable, sheetPage: c.onSheet} {
			got := reader.browse("GET", page, nil, "Statline-Shown", shown).body
			holds(t, got, want)
			holds(t, got, fmt.Sprintf(`data-seq="%s"`, gm.get("").at("last_event")))
			if strings.Contains(got, notInLog) || (want != whole && (strings.Contains(got, whole) || strings.Contains(got, `id="event-`+shown+`"`))) {
				t.Errorf("after %s, %s is too much: %.600s", c.name, page, got)
			}
		}
	}
}

func TestAFightIsPatchedUntilItsFightersChange(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "lfg", "method": "array"})
	hero := must(strconv.Atoi(strings.TrimPrefix(gm.invite("Player").create(wren), "/characters/")))
	goblin := object{"monsters": object{"line": "Goblin AC 11 HD 1 HP 6"}}
	for _, c := range []struct {
		path  string
		body  object
		whole bool
	}{
		{"/fight/join", goblin, true},
		{"/fight/next", nil, true}, // it closes the ask for the turn order
		{"/fight/next", nil, false},
		{"/fight/back", nil, false},
		{"/fight/join", goblin, true},
		{"/fight/leave", object{"characters": []int{hero}}, true},
		{"/fight/end", nil, true},
	} {
		shown := gm.get("").at("last_event")
		gm.post(c.path, c.body)
		got := gm.browse("GET", "/t/"+gm.table, nil, "Statline-Shown", shown).body
		if strings.Contains(got, "<main") != c.whole || (!c.whole && !strings.Contains(got, `id="fight"`)) {
			t.Errorf("after %s: %.300s", c.path, got)
		}
	}
}

func TestADialogComesWithoutItsSheetUnlessThatHasChanged(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "lfg", "method": "array"})
	player := gm.invite("Player")
	own, others := player.create(wren), gm.invite("Other").create(object{"name": "Moss"})
	dialog := "/t/" + gm.table + strings.Replace(own, "/characters/", "/c/", 1) + "?check=melee"
	for _, c := range []struct {
		name, wounded string
		whole         bool
	}{{"nobody", "", false}, {"another", others, false}, {"its own character", own, true}} {
		shown := gm.get("").at("last_event")
		if c.wounded != "" {
			gm.post(c.wounded+"/spend", object{"pool": "hp"})
		}
		got := player.browse("GET", dialog, nil, "Statline-Shown", shown).body
		if !strings.Contains(got, `id="roll-check"`) || strings.Contains(got, `id="vitals"`) != c.whole {
			t.Errorf("after a wound to %s: %.600s", c.name, got)
		}
	}
}

func TestPartsThatAPageShowsAlreadyComeEmpty(t *testing.T) {
	gm := start(t, server.Config{}).open(object{"game": "lfg", "method": "array"})
	player := gm.invite("Player")
	own := player.create(wren)
	sheet := "/t/" + gm.table + strings.Replace(own, "/characters/", "/c/", 1)
	first := player.browse("GET", sheet, nil).body
	var hashes []string
	for _, match := range regexp.MustCompile(`data-hash="(\w+)"`).FindAllStringSubmatch(first, -1) {
		hashes = append(hashes, match[1])
	}
	shown := []string{"Statline-Hashes", strings.Join(hashes, " ")}

	again := player.browse("GET", sheet+"?check=melee", nil, shown...).body // whose forms go back to another address
	equal(t, "the parts that come empty", fmt.Sprint(strings.Count(again, "data-unchanged")), fmt.Sprint(len(hashes)))

	gm.post(own+"/spend", object{"pool": "hp"})
	wounded := player.browse("GET", sheet, nil, shown...).body
	holds(t, wounded, `<section id="pools" data-hash=`)
	holds(t, wounded, `<section id="attributes" data-unchanged></section>`)
	holds(t, wounded, "Hit points down 1")

	form := url.Values{"form": {"pool-hp"}, "back": {sheet}, "pool": {"hp"}, "how": {"spend"}, "amount": {"lots"}}
	refused := player.browse("POST", sheet+"/pool", form, shown...).body
	if strings.Contains(refused, "data-unchanged") || !strings.Contains(refused, `id="attributes-title"`) || strings.Contains(first, "<part>") {
		t.Errorf("a refusal is not whole, or a mark shows: %.600s", refused)
	}
}
