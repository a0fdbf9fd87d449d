package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestPastedTextOutlastsAReloadUntilItIsSent(t *testing.T) {
	const goblins, cells = "2x Goblin AC 11 HD 1 Spear 1d6", "Name,Str\nAsh,9"
	gm, _ := newSite(t).playing()
	table := gm.address()
	gm.tap("#fight-tool summary")
	gm.fill("#join-fight-line", goblins)
	gm.tap("#import-tool summary")
	gm.fill("#import-cells", cells)
	gm.do(chromedp.Reload())
	gm.holds("#join-fight-line", goblins)
	gm.holds("#import-cells", cells)

	gm.tap("#join-now")
	gm.sees("#fight", "Goblin 2")
	gm.tap("#import button")
	gm.sees("#faults", "no heading")
	gm.visit(table)
	gm.holds("#join-fight-line", "")
	gm.holds("#import-cells", "")
}

func TestUnsavedNotesOutlastASideTripAndOverwriteNobodys(t *testing.T) {
	gm, p := newSite(t).playing()
	sheet := p.address()
	p.fill("#notes-notes", "Owes the ferryman")
	p.visit(sheet + "/history")
	gm.visit(sheet)
	gm.holds("#notes-notes", "")
	gm.fill("#notes-notes", "Cursed")
	gm.tap("#notes button")
	gm.sees("#events", "Changed the notes")

	p.visit(sheet)
	p.holds("#notes-notes", "Owes the ferryman")
	p.tap("#notes button")
	p.sees("#notes .error", "Cursed")
	p.fill("#notes-notes", "Cursed, and owes the ferryman")
	p.do(chromedp.Reload())
	p.holds("#notes-notes", "Cursed, and owes the ferryman")
	p.tap("#notes button")
	gm.holds("#notes-notes", "Cursed, and owes the ferryman")

	gm.fill("#notes-notes", "Cured")
	gm.tap("#notes button")
	p.holds("#notes-notes", "Cured")
	p.do(chromedp.Reload())
	p.holds("#notes-notes", "Cured")
}

func TestTapsThatAreOnTheirWayOutlastAReloadAndCountOnce(t *testing.T) {
	s := newSite(t)
	_, invitation := s.openTable("game=metaforce")
	p := s.join(invitation, "Ann")
	p.slowNetwork(400)
	for _, want := range []string{"2 1 0 0 0 0", "4 2 0 0 0 0"} {
		p.until(`["str", "str", "end"].map((id) => $("#more-" + id).click())`) // tap would wait for each answer
		p.do(chromedp.Reload())
		p.reads(slots, want)
		p.do(chromedp.Reload())
		p.reads(slots, want)
	}
}
