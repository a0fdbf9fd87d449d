package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// playing returns a GM, and a player who is looking at their sheet.
func (s *site) playing() (gm, player *tab) {
	s.t.Helper()
	gm, invitation := s.openTable("game=lfg&method=array")
	player = s.join(invitation, "Player 1")
	player.finish("Wren")
	gm.sees("#party", "Wren")
	return gm, player
}

func TestALiveUpdateKeepsFocusAndTyping(t *testing.T) {
	gm, p := newSite(t).playing()
	p.fill("#notes-notes", "Owes the ferryman")
	p.tap("#add-weapon")
	p.fill("#new-feature-name", "Lonsword")
	p.until(`($("#new-feature-name").setSelectionRange(3, 3), true)`)
	gm.choose("#ask-check", "Rally")
	gm.tap("#ask-now")
	p.sees(".ask", "Rally")
	p.keys("g")
	p.until(`document.activeElement.value === "Longsword" && $("#notes-notes").value === "Owes the ferryman"`)

	p.tap("#close-panel")
	p.tap("#check-melee")
	p.fill("#check-target", "1")
	gm.roll("1d6 # rain")
	p.until(`$("#events").textContent.includes("rain")`)
	p.keys("7")
	p.sees("#panel-title", "against 17")
	gm.until(`$("#ask-check").value === "rally"`)
}

func (p *tab) setOffline(offline bool) {
	p.t.Helper()
	rules := network.EmulateNetworkConditionsByRuleParams{MatchedNetworkConditions: []*network.Conditions{}}
	if offline {
		rules.MatchedNetworkConditions = []*network.Conditions{{Offline: true, DownloadThroughput: -1, UploadThroughput: -1}}
	}
	call(p, network.EmulateNetworkConditionsByRule, rules)
}

func (p *tab) slowNetwork(milliseconds float64) {
	call(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: milliseconds, DownloadThroughput: -1, UploadThroughput: -1}},
	})
}

func (p *tab) setHidden(hidden bool) {
	p.t.Helper()
	state := map[bool]browser.WindowState{true: browser.WindowStateMinimized, false: browser.WindowStateNormal}[hidden]
	window := call(p, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	call(p, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
	p.until(`document.hidden === args[0]`, hidden)
}

func TestAPageCatchesUp(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	p.fill("#notes-notes", "Half a thought")
	missed := func(name string) {
		t.Helper()
		gm.roll("1d6 # " + name)
		gm.sees("#events", name)
		if p.count("#events li", name) > 0 {
			t.Fatalf("the page was not cut off during %q", name)
		}
	}

	p.setOffline(true)
	missed("tunnel")
	p.sees("#connection", "Reconnecting")
	p.setOffline(false)
	p.sees("#events", "tunnel")
	p.reads("#connection", "")

	p.setHidden(true)
	missed("pocket")
	s.stop()
	gm.sees("#connection", "Reconnecting")
	s.start()
	gm.reads("#connection", "")
	missed("restart")
	p.setHidden(false)
	p.sees("#events", "pocket")
	p.sees("#events", "restart")
	p.until(`$("#notes-notes").value === "Half a thought"`)

	p.roll("1d6 # awake")
	gm.sees("#events", "awake")
}

// A browser has six connections to one server, for all its tabs.
func TestEightTabsStayLive(t *testing.T) {
	s := newSite(t)
	first, _ := s.openTable("game=lfg")
	tabs := []*tab{first}
	for range 7 {
		p := first.another()
		p.visit(first.address())
		tabs = append(tabs, p)
	}
	for _, roller := range []int{7, 0} {
		name := fmt.Sprint("from tab ", roller)
		tabs[roller].roll("1d6 # " + name)
		for _, p := range tabs {
			p.sees("#events", name)
			p.until("!document.hidden")
		}
	}
	tabs[3].visit(s.url + "/odds")
	tabs[3].sees("h1", "Exact odds")
}

// doubleTap taps twice in one place, 150 ms apart by the events' own clock. It calls between after the first.
func (p *tab) doubleTap(selector string, between func()) {
	p.t.Helper()
	at := p.locate(selector)
	start := await[float64](p, "Date.now() / 1000")
	for i, wait := range []func(){between, func() {}} {
		for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			p.do(chromedp.MouseEvent(kind, at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1), func(e *input.DispatchMouseEventParams) {
				e.Timestamp = input.TimeSinceEpoch(start + 0.15*float64(i))
			}))
		}
		wait()
	}
}

func TestADoubleTapActsOnce(t *testing.T) {
	gm, p := newSite(t).playing()
	p.become(desktop)
	p.add("item", "Rope")
	p.add("item", "Chalk")
	// By the second tap, the other item's button has moved under the finger.
	p.doubleTap("#kind-item [value=remove]", func() { p.reads("#kind-item .name", "Chalk") })
	p.fill("#roll-expression", "1d6 # once")
	p.doubleTap("#roll button", func() {})
	p.sees("#events", "once")
	gm.sees("#events", "once")

	gm.roll("1d6 # last")
	p.sees("#events", "last")
	p.reads("#kind-item .name", "Chalk")
	if n := p.count("#events li", "once"); n != 1 {
		t.Errorf("a double tap rolled %d times", n)
	}
}
