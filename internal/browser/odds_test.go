package browser

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const firstRow = "table.varied tbody tr:first-child"

func (p *tab) back() {
	p.t.Helper()
	from := p.address()
	_, _ = run(p, chromedp.Evaluate[bool](`(history.back(), true)`)) // the page may go before it answers
	p.until(`location.href !== args[0]`, from)
}

func TestBackspacingKeepsTheBoxBeingTypedIn(t *testing.T) {
	s := newSite(t)
	p := s.person(phone)
	p.visit(s.url + "/odds?e=2d6&e=&e=d4")
	for range 2 {
		p.fill("#roll-3", "d8")
		p.sees("#summary", "1d8")
		top := await[float64](p, `$("#roll-1").getBoundingClientRect().top + scrollY`)
		p.keys(kb.Backspace)
		p.until(`$("#roll-3-error")`)
		p.keys(kb.Backspace)
		p.until(`!$("#roll-3-error") && document.activeElement.id === "roll-3"`)
		p.keys("d12")
		p.reads("#summary tbody th", "2d6 1d12")
		p.until(`$("#roll-1").getBoundingClientRect().top + scrollY === args[0]`, top)
	}
}

func TestARollSpansLinesAndSurvivesAReload(t *testing.T) {
	s := newSite(t)
	p := s.person(desktop)
	p.visit(s.url + "/odds?e=")
	p.fill("#roll-1", "1d20 +")
	p.keys(kb.Enter + "mod >= 15")
	p.sees("#roll-1-error", "mod=0..10")
	p.fill("#vary-1", "mod=5..1")
	p.sees("#vary-1-error", "backward")
	p.fill("#vary-1", "mod=-1..1")
	p.reads("table.varied td", "25% 30% 35%")
	p.until(`$("#chart polyline") && !$(".error")`)

	p.do(chromedp.Reload())
	p.until(`$("#roll-1").value === "1d20 +\nmod >= 15"`)
	p.tap(`#examples a[href*="2d20kh1"]`)
	p.reads(firstRow, "0 96% 79.75% 51% 9.75% 0% 0%")
	p.back()
	p.reads("table.varied td", "25% 30% 35%")
	p.fill("#roll-1", "1d20 + mod >= dc")
	p.fill("#vary-2", "dc=10,20")
	p.reads(firstRow, "-1 50% 0%")
	p.until(`$$("#chart rect title").length === 6 && !$("#chart polyline")`)
}

func TestTheChartTurnsCumulativeAndBack(t *testing.T) {
	s := newSite(t)
	p := s.person(desktop)
	p.visit(s.url + "/odds?e=1d4")
	p.tap("#odds-cumulative")
	p.until(`$$("#chart circle title").map((e) => e.textContent).includes("total = 2: 75%")`)
	p.do(chromedp.Reload())
	p.until(`$("#chart polyline") && $("#odds-cumulative").checked`)
	p.tap("#odds-cumulative")
	p.until(`$$("#chart rect title").map((e) => e.textContent).includes("2: 25%") && !$("#chart polyline")`)
}

func TestOddsOnASlowOrLostNetwork(t *testing.T) {
	s := newSite(t)
	p := s.person(phone)
	p.visit(s.url + "/odds?e=")
	p.slowNetwork(400)
	p.focus("#roll-1")
	p.until(`(window.asked = 0, window.fetch = ((send) => (...request) => (asked++, send(...request)))(fetch), true)`)
	p.keys("2d")
	must(p, chromedp.Evaluate[bool](`new Promise(function look(done) { asked ? done(true) : setTimeout(look, 5, done) })`, chromedp.EvalAwaitPromise))
	p.keys("6 + 1d4 + 100")
	p.sees("#summary", "109.50")

	// A burst of keys asks once.
	p.until(`(asked = 0, [..." + 1 + 1"].every((key) => ($("#roll-1").value += key, $("#roll-1").dispatchEvent(new Event("input", {bubbles: true})))))`)
	p.sees("#summary", "111.50")
	p.until(`asked === 1`)

	p.setOffline(true)
	p.keys("0")
	p.sees("#connection", "cannot be reached")
	p.setOffline(false)
	p.until(`dispatchEvent(new Event("online"))`)
	p.sees("#summary", "120.50")
}

func TestOddsWorkWithoutScripts(t *testing.T) {
	s := newSite(t)
	p := s.person(desktop)
	call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	p.visit(s.url + "/odds?e=1d2500")
	p.tap("#every-total summary")
	p.tap("#higher-totals")
	p.reads("#every-total tbody tr:first-child", "1001 0.04% 60%")
	p.fill("#roll-1", "1d4\n+ m")
	p.fill("#vary-1", "m=1,2")
	p.tap("#show-odds")
	p.reads(firstRow, "1 3.50 ± 1.12")
}

func TestOnAPhoneTheChartIsOnTheFirstScreen(t *testing.T) {
	s := newSite(t)
	p := s.person(phone)
	for _, query := range []string{
		"", strings.Repeat("e=1d6%0A%2B1d8%0A%2B1d10&", 6), "e=1d20%2Bm&vary=m=0..10", "e=1d20%2Bm>=dc&vary=m=0..20&vary=dc=1..40",
	} {
		p.visit(s.url + "/odds?" + query)
		p.until(`[$("#chart svg").getBoundingClientRect()].every((box) => box.top >= 0 && box.height > 150 && box.bottom <= innerHeight)`)
	}
}

func TestTheOddsPageKeepsTheWayBackToTheTable(t *testing.T) {
	s := newSite(t)
	gm, _ := s.openTable("game=lfg")
	table := gm.address()
	gm.tap(`#top a[href^="/odds"]`)
	gm.fill("#roll-1", "1d12")
	gm.sees("#summary", "1d12")
	gm.do(chromedp.Reload())
	gm.tap(`#examples a[href*="2d20kh1"]`)
	gm.sees("#about", "advantage")
	gm.reads("#top nav a", "Table Odds Settings")
	if shared := gm.sharedLink(); strings.Contains(shared, "table=") {
		t.Errorf("the link to share names the table: %s", shared)
	}

	stranger := s.person(desktop)
	stranger.visit(gm.address())
	stranger.reads("#top nav a", "Odds Compare methods")
	stranger.sees(firstRow, "96%")

	gm.tap("#top nav a")
	gm.until(`location.href === args[0]`, table)
}

func TestARightToLeftLabelLeavesTheDiceWhole(t *testing.T) {
	s := newSite(t)
	p := s.person(desktop)
	p.visit(s.url + "/odds?e=" + url.QueryEscape("2d6 # נזק 2d6"))
	for _, selector := range []string{"#summary tbody th", "#chart text[x='40']"} {
		p.until(`[$(args[0]).firstChild].every((text) => {
			const left = (letter) => {
				const range = new Range(), at = text.data.indexOf(letter);
				range.setStart(text, at);
				range.setEnd(text, at + 1);
				return range.getBoundingClientRect().left;
			};
			return left("נ") < left("2") && left("2") < left("d");
		})`, selector)
	}
}

func TestLooksOfVariedOdds(t *testing.T) {
	audit, s := newAuditor(t), newSite(t)
	p := s.person(phone)
	label := url.QueryEscape(" # " + awkwardName)
	for _, query := range []string{"e=1d6" + label, "e=1d6%2Bm" + label + "&e=1d6>m&vary=m=0..5", "e=1d20%2Bm>=dc" + label + "&vary=m=0..3&vary=dc=1..20"} {
		p.visit(s.url + "/odds?" + query)
		audit.check(p, "#chart svg")
	}
}
