package browser

import (
	"io"
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// callAPI acts from the seat of someone who is on the table's page.
func (p *tab) callAPI(route, body string) {
	p.t.Helper()
	address := p.site.url + "/api/tables/" + path.Base(await[string](p, "location.pathname")) + route
	request, _ := http.NewRequestWithContext(p.t.Context(), http.MethodPost, address, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	for _, cookie := range call(p, network.GetCookies, network.GetCookiesParams{}).Cookies {
		if cookie.Name == "statline" {
			request.Header.Set("Authorization", "Bearer "+cookie.Value)
		}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	if text, _ := io.ReadAll(response.Body); response.StatusCode >= 300 {
		p.t.Fatalf("%s: %s %s", route, response.Status, text)
	}
}

// inSight waits until the whole of an element is on the screen, with no scrolling.
func (p *tab) inSight(selector string) {
	p.t.Helper()
	p.until(`((box) => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight)($(args[0]).getBoundingClientRect())`, selector)
}

func TestAPlayerAttacksInThreeTaps(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.callAPI("/fight/join", `{"monsters": {"line": "Ogre AC 14 HD 4 HP 8 Club 2d8 S19 D8 C16 I6 P10 W10 Ch7 L7", "count": 2}}`)
	s.willRoll(2)
	p.tap(".ask button")
	p.tap("#done")
	gm.callAPI("/fight/next", `{}`)
	p.reads("#turn", "Your turn Round 1 End my turn")

	const sword = "#attack-melee-weapon-Longsword"
	p.until(`(scrollTo(0, 0), window.taps = 0, addEventListener("pointerdown", () => taps++, true), true)`)
	p.inSight(sword)
	p.inSight("#favourite-rally--")
	p.tap(sword)
	p.aim("Ogre 2")
	s.willRoll(11, 5) // 11 + 3 meets AC 14, and 5 + 2 leaves 1 of 8
	p.tap("#roll-check")
	p.reads(".verdict", "14 success")
	p.until(`taps === 3`)
	gm.sees("main", "HP 1/8")

	p.tap("#done")
	p.tap(sword)
	p.reads(".aim:has(:checked)", "Ogre 2 wounded")
	s.willRoll(11, 1)
	p.tap("#roll-check")
	p.tap("#done")
	p.tap(sword)
	p.reads(".aim.down", "Ogre 2 down")
	p.reads(".aim:has(:checked)", "Nobody")
	p.tap("#close-panel")

	p.tap("#end-turn button")
	p.reads("#turn", "Ogre 1’s turn Round 1")
}

func TestVitalsStayInSightAndAmountsTakeDice(t *testing.T) {
	s := newSite(t)
	_, p := s.playing()
	p.fill("#pool-hp-amount", "2d")
	p.tap("#pool-hp [value=spend]")
	p.sees("#pool-hp .error", "2d")
	p.fill("#pool-hp-amount", "2d20+1")
	s.willRoll(20, 20)
	p.tap("#pool-hp [value=spend]")
	p.locate("#manage")
	p.sees("#vitals.down #vital-hp", "DOWN HP 0/")
	p.inSight("#vital-hp")
	p.inSight("#conditions .condition")
	p.fill("#pool-hp-amount", "1d4")
	s.willRoll(3)
	p.tap("#pool-hp [value=restore]")
	p.reads("#vitals:not(.down) #vital-hp strong", "3")
}

func TestClosingAnExplanationPressesNothing(t *testing.T) {
	_, p := newSite(t).playing()
	for _, d := range []device{phone, touchscreen} {
		p.become(d)
		p.until(`(turnTo("#pool-luck"), $("#pool-luck").scrollIntoView({block: "start"}), true)`)
		minus := p.locate("#pool-luck [value=spend]")
		p.tap("#value-luck")
		p.until(`$(":popover-open")`)
		p.pressAt(minus)
		p.until(`!$(":popover-open")`)
	}
	p.roll("1d6 # last")
	p.sees("#events", "last")
	p.until(`$("#vital-luck progress").position === 1`)
}

func TestEveryTapOnACounterCounts(t *testing.T) {
	_, p := newSite(t).playing()
	p.add("counter", "Arrows", "field.count", "20")
	for _, round := range []struct {
		latency float64
		left    string
	}{{0, "Arrows 16"}, {300, "Arrows 12"}} {
		p.slowNetwork(round.latency)
		minus := p.locate("#kind-counter [value=less]")
		for range 4 {
			p.pressAt(minus)
			time.Sleep(100 * time.Millisecond)
		}
		p.reads("#kind-counter .name", round.left)
	}
}

// Whether a page is cached is the browser's choice, so the test holds it where it is and sends the event of a return.
func TestAPageFromTheBackForwardCacheWorks(t *testing.T) {
	_, p := newSite(t).playing()
	p.until(`(navigation.addEventListener("navigate", (e) => { e.preventDefault(); window.left = true; }, {once: true}),
		$("#check-melee").href = $("#whole-log").href, true)`)
	p.tap("#check-melee")
	must(p, chromedp.Evaluate[bool](`new Promise((done) => setInterval(() => window.left && done(true), 20))
		.then(() => dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true})))`, chromedp.EvalAwaitPromise))
	p.roll("1d6 # back")
	p.sees("#events", "back")
}

func TestARerollStaysOnOfferAndFocusComesBack(t *testing.T) {
	s := newSite(t)
	_, p := s.playing()
	p.focus("#check-luck-str")
	p.keys(kb.Enter)
	p.until(`document.activeElement.id === "roll-check"`)
	s.willRoll(20)
	p.keys(kb.Enter)
	p.until(`document.activeElement.id === "done"`)
	p.keys(kb.Enter)
	p.until(`document.activeElement.id === "check-luck-str"`)

	p.tap("#undecided")
	s.willRoll(1)
	p.tap("#follow-up-reroll")
	p.reads(".verdict", "1 success")
	p.until(`!$("#undecided")`)
}

func TestNotesOutlastATakingBack(t *testing.T) {
	gm, p := newSite(t).playing()
	p.fill("#notes-notes", "Owes the ferryman")
	gm.visit(p.address())
	gm.tap("#more summary")
	gm.choose("#accept-seat", "GM")
	gm.tap("#accept button")
	p.sees("#connection", "no longer yours")
	gm.choose("#accept-seat", "Player 1")
	gm.tap("#accept button")
	p.reads("#connection", "")
	p.until(`$("#notes-notes").value === "Owes the ferryman"`)
	gm.until(`$("#accept-seat").value === ""`)
}

func TestLogsAreLiveAndSecrecyIsKept(t *testing.T) {
	gm, p := newSite(t).playing()
	sheet := p.address()
	p.setOffline(true)
	p.tap("#check-melee")
	p.until(`$("#connection").innerText`)
	p.setOffline(false)
	p.reads("#connection", "")

	p.tap("#whole-log")
	p.sees("h1", "The log")
	gm.roll("1d6 # thunder")
	p.sees(".events", "thunder")
	p.until(`new Set($$(".event").map((e) => getComputedStyle(e).boxShadow)).size === 2`)

	p.visit(sheet + "/history")
	gm.visit(sheet + "?check=melee")
	gm.tap("#check-secret")
	gm.visit(sheet + "?check=rally")
	gm.until(`$("#check-secret").checked`)
	gm.tap("#close-panel")
	gm.add("item", "Lantern")
	p.sees(".events", "Lantern")
}

// uncovered waits until an element can be read from top to bottom, with no scrolling.
func (p *tab) uncovered(selector string) {
	p.t.Helper()
	p.until(`((box) => [box.top + 2, box.bottom - 2].every((y) => $(args[0]).contains(document.elementFromPoint(box.x + box.width / 2, y))))($(args[0]).getBoundingClientRect())`, selector)
}

func TestAnAttacksDialogInACrowdedFight(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.startFight("9x Goblin AC 11 HD 1 HP 30\nTyrannosaurus AC 14 HD 9")
	gm.tap("#next-turn")
	p.sees("#turn", "Round 1") // which moves the attacks down
	p.press("#attacks", "Longsword")
	p.until(`((words) => (words.selectNodeContents($(args[0])), new Set([...words.getClientRects()].map((line) => line.top)).size === 1))(new Range())`,
		"#aim-"+gm.fighter("Tyrannosaurus")+" span")
	p.uncovered("#panel-title")
	p.aim("Goblin 2")
	p.tap("#check-by-hand summary")
	p.fill("#check-faces", "25")
	p.tap("#roll-check")
	p.sees("#check .error", "cannot roll")
	p.uncovered("#check .error")

	p.fill("#check-faces", "15 1")
	p.tap("#roll-check")
	p.tap("#done")
	gm.more("Leave the fight", "Goblin 2")
	p.sees("#ticker", "Leaves the fight")
	p.press("#attacks", "Longsword")
	p.reads(".aim:has(:checked)", "Nobody")
}
