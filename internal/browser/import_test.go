package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

const pastedParty = "PC\tPlayer\tClass\tLevel\tStr\tDex\tVitality\tInt\tPerc\tWill\tCha\tHP\tAC\tWeapons\n" +
	"Wren\tSam\tFighter\t3\t16 (+2)\t14\t13\t11\t10\t8\t7\t20/27\t15\tLongsword\n" +
	"Ash\tKim\tRogue\t1\t9\t17\t9\t9\t9\t9\t9\n" +
	"Zoë\tLou\tMagic User\t2\t8\t12\t10\t17\t13\t15\t9\t9/11\n"

func (p *tab) paste(cells string) {
	p.t.Helper()
	p.until(`$("#import").closest("details").open = true`)
	p.fill("#import-cells", cells)
	p.tap("#import button")
}

func TestAPreviewSurvivesMatchingReloadsAndBack(t *testing.T) {
	audit, s := newAuditor(t), newSite(t)
	gm, _ := s.openTable("game=lfg")
	gm.become(phone)
	gm.paste(" ")
	gm.sees("#import .error", "paste some cells")
	gm.paste(pastedParty)
	gm.sees("#faults", "no heading for con")
	audit.check(gm, "#faults")

	gm.choose("#read-column_20_B", "Constitution") // the wrong one
	gm.sees("#faults", `"Sam" is not a number`)
	gm.choose("#read-column_20_G", "Constitution")
	gm.sees("#row-Wren", "HP 20/27")
	gm.until(`$("#read-column_20_B").value === "none" && !$("#faults")`)
	gm.tap("#row-Ash input")
	gm.reads("#apply", "Make 2 characters")
	gm.do(chromedp.Reload())
	gm.until(`$("#skipped-Ash input").checked && $("#read-column_20_G").value === "con"`)
	audit.check(gm, "#apply")

	gm.tap("#apply")
	gm.sees("#npcs", "Zoë")
	gm.sees("#done-note", "Imported 2 characters")
	gm.back()
	gm.sees("#decide", "nothing to change")
	gm.tap("#skipped-Ash input")
	gm.reads("#apply", "Make 1 character")

	// The table moves on behind the preview, so what it shows is no longer what would happen.
	other := gm.another()
	other.visit(gm.address())
	other.tap("#apply")
	other.sees("#npcs", "Ash")
	gm.tap("#apply")
	gm.sees("#preview .error", "table has changed")
	gm.sees("#decide", "nothing to change")
	if got := other.count("#npcs h3", "Ash"); got != 1 {
		t.Errorf("Ash is there %d times", got)
	}
}
