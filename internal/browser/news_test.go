package browser

import (
	"fmt"
	"testing"
)

func TestAPageThatIsPatchedReadsAsAFreshOneDoes(t *testing.T) {
	gm, p := newSite(t).playing()
	for i := range 27 { // more than the log holds
		p.roll(fmt.Sprint("1d6 # turn ", i, "."))
		p.sees("#events", fmt.Sprint("turn ", i, "."))
	}
	p.tap(`#pool-hp [value="spend"]`)
	gm.sees("#events", "Hit points down 1")
	p.add("condition", "Prone")
	p.add("skill", "Sailing")
	p.fill("#pool-hp [name=amount]", "8")
	p.tap(`#pool-hp [value="spend"]`)
	gm.reads("#party .condition", "Prone Wounded")
	const text = `$("#party").textContent + $("#tools").textContent + [...$("#events").children].map((event) => event.id + event.textContent) + $("#ticker").textContent`
	patched := await[string](gm, text)
	gm.visit(gm.address())
	gm.until(`(`+text+`) === args[0]`, patched)
}

func TestAFightThatIsPatchedReadsAsAFreshOneDoes(t *testing.T) {
	gm, _ := newSite(t).playing()
	gm.startFight(goblinsAndOgre)
	ogre := gm.fighter("Ogre")
	gm.tap("#next-turn")
	gm.tap("#next-turn")
	for _, left := range []string{"23/30", "16/30"} { // the same act twice is two acts
		gm.tap("#tick-" + ogre)
		gm.fill("#fighters-amount", "7")
		gm.tap("#damage")
		gm.reads("#fighter-"+ogre+" .health", left)
	}
	const text = `!$("#forecast[aria-busy]") && $("#play").textContent.replace(/\s+/g, " ")`
	patched := await[string](gm, text)
	gm.visit(gm.address())
	gm.until(`(`+text+`) === args[0]`, patched)
}

func TestASheetThatIsPatchedReadsAsAFreshOneDoes(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.startFight(goblinsAndOgre)
	gm.tap("#next-turn")
	p.sees("#turn", "Round 1")
	for range 2 {
		p.press("#attacks", "Longsword")
		p.aim("Ogre")
		s.willRoll(15, 3)
		p.press("dialog", "Roll")
		p.until(`document.activeElement.id === "done" && $("dialog.result:modal")`)
		p.tap("#done")
		p.tap(`#pool-hp [value="spend"]`) // its form was drawn while the result was open
		p.until(`!$("dialog") && !location.search`)
	}
	p.add("condition", "Prone")
	p.add("armour", "Shield")
	const text = `!$("[data-unchanged]") && $("#play").textContent.replace(/\s+/g, " ")`
	patched := await[string](p, text)
	p.visit(p.address())
	p.until(`(`+text+`) === args[0]`, patched)
}

func TestTheTickerTellsEachPlayerTheirOwnPart(t *testing.T) {
	s := newSite(t)
	gm, invitation := s.openTable("game=lfg&method=array")
	var players []*tab
	for _, name := range []string{"Wren", "Moss", "Ash"} {
		p := s.join(invitation, "Player of "+name)
		p.finish(name)
		players = append(players, p)
	}
	wren, moss := players[0], players[1]
	gm.startFight("Goblin AC 11 HD 1 Spear 1d6")
	gm.tap("#next-turn")
	gm.callAPI("/characters/"+gm.fighter("Goblin")+"/check", `{"check": "melee", "against": `+gm.fighter("Moss")+`, "faces": [2]}`)
	wren.reads("#ticker", "Goblin Melee attack (Spear) against Moss: 3, failure")
	wren.until(`((text) => text.scrollHeight <= text.clientHeight + 1 && text.scrollWidth <= text.clientWidth)($("#ticker > span"))`)

	gm.callAPI("/fight/condition", `{"characters": [`+gm.fighter("Ash")+`], "name": "dead"}`)
	gm.callAPI("/party", `{"check": "short_rest"}`)
	wren.sees("#ticker", "Wren Short rest")
	moss.sees("#ticker", "Moss Short rest")
}
