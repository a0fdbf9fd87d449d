package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestADraftOutlastsARestartAndFollowsAnotherWindow(t *testing.T) {
	s := newSite(t)
	p := s.solo(phone, "game=metaforce")
	p.tap("#more-str")
	p.reads("#slot-str", "1")
	p.setOffline(true)
	p.fill("#build-name", "Volt")
	p.sees("#connection", "cannot be reached")
	s.stop()
	s.start()
	p.setOffline(false)
	p.do(chromedp.Reload())
	p.until(`$("#build-name").value === "Volt" && $("#slot-str").innerText === "1"`)
	p.fill("#build-name", "Amp")
	p.until(`$("#build-name").defaultValue === "Amp"`)

	other := p.another()
	other.visit(p.address())
	other.until(`$("#build-name").value === "Amp"`)
	other.fill("#build-name", "Ohm")
	other.until(`$("#build-name").defaultValue === "Ohm"`)
	other.roll("1d6")
	p.setHidden(false)
	p.until(`$("#build-name").value === "Ohm"`)
}

func TestASuggestionPaysThePenaltyInSight(t *testing.T) {
	s := newSite(t)
	gm, invitation := s.openTable("game=lfg&method=shared")
	gm.callAPI("/rules", `{"options": {"penalty": "3"}}`)
	s.willRoll(fourD6(12, 10, 13, 13, 12, 10)...) // with the free 15, 85
	s.join(invitation, "Lender")
	p := s.join(invitation, "Borrower")
	p.tap("#array-of-2")
	p.tap(`#tray [data-drag="10"]`)
	p.tap("#slot-str")
	p.tap("#suggest summary")
	p.fill("#goal", "str + dex + con + int + perc + will + cha")
	p.fill("#require", "cha >= 15 and str = 10")
	for _, button := range []string{"#do-suggest", "#auto"} {
		p.tap(button)
		p.sees("#suggested", "at best 82")
		p.inSight("#suggested")
		p.until(`$("#slot-str").innerText === "10" && $("#slot-cha").innerText === "15" && $("#keep.due")`)
		p.tap("#slot-cha")
		p.until(`$("#slot-cha.open")`)
	}
}

func TestASuggestionSaysWhenOnlyTheScoresSoFarAreInItsWay(t *testing.T) {
	for query, step := range map[string]string{"game=lfg&method=array": "#slot-str", "game=metaforce": "#more-str"} {
		t.Run(query, func(t *testing.T) {
			p := newSite(t).solo(phone, query)
			p.tap(step) // the only 16, or one of the 8 points
			best := map[string]string{"#slot-str": "16", "#more-str": "8"}[step]
			p.tap("#suggest summary")
			p.fill("#require", "cha > "+best)
			p.tap("#do-suggest")
			p.sees("#goal-problem", "No legal build meets cha > "+best)
			p.fill("#require", "cha = "+best)
			p.tap("#do-suggest")
			p.sees("#goal-problem", "Suggest all afresh can do it")
			p.tap("#auto")
			p.sees("#problem", "Suggest all afresh can do it")
			p.press("#suggest", "Suggest all afresh")
			p.reads("#slot-cha.filled", best)
		})
	}
}

func TestTheUsualGoalRestsOnScores(t *testing.T) {
	p := newSite(t).solo(phone, "game=5e&method=array")
	p.tap("#suggest summary")
	p.tap("#do-suggest")
	p.sees("#suggested", "Strength is at best 15, in 120 ways")
}
