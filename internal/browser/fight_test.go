package browser

import (
	"fmt"
	"strings"
	"testing"
)

var laptop = device{width: 1280, height: 800}

const goblinsAndOgre = "5x Goblin AC 11 HD 1 HP 6 Spear 1d6\nOgre AC 14 HD 4 HP 30 Club 2d8"

// fighter returns the id of the character in the row with this name.
func (p *tab) fighter(name string) string {
	p.t.Helper()
	return await[string](p, `$$(".fighter").find((row) => row.querySelector(".name").textContent === args[0]).id.slice("fighter-".length)`, name)
}

// within fails the test if act takes more presses than most, as the page counts them. A choice from a list takes two.
func (p *tab) within(most int, what string, act func()) {
	p.t.Helper()
	p.until(`(window.taps = 0, window.counting ??= (addEventListener("pointerdown", () => taps++, true),
		addEventListener("change", (e) => e.target.matches("select") && (taps += 2), true), true))`)
	act()
	if taps := await[int](p, `window.taps`); taps > most { // a new page would have lost the count
		p.t.Errorf("%s took %d taps, and should take %d", what, taps, most)
	}
}

func (p *tab) startFight(lines string) {
	p.t.Helper()
	p.tap("#fight-tool summary")
	p.tap("#join-fight-line")
	p.fill("#join-fight-line", lines)
	p.tap("#join-now")
	p.sees("#fight-title", "A fight begins")
}

func TestAGMRunsAFightInFewTaps(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.become(laptop)
	p.visit(gm.address())
	gm.within(4, "five goblins and an ogre", func() { gm.startFight(goblinsAndOgre) })
	gm.until(`$$(".fighter").length === 7`)
	wren, ogre := gm.fighter("Wren"), gm.fighter("Ogre")
	goblins := []string{gm.fighter("Goblin 1"), gm.fighter("Goblin 2"), gm.fighter("Goblin 5")}

	p.tap("#order-" + wren + " button")
	gm.until(`!$(args[0])`, "#order-"+wren)
	for range 6 {
		if gm.count(".fighter:first-child", "Wren") == 0 {
			gm.tap("#up-" + wren)
		}
	}
	gm.within(1, "the next turn", func() { gm.tap("#next-turn") })
	gm.reads("#fight-title", "Round 1: Wren")
	p.reads("#fight-title", "Round 1: your turn")
	p.tap("#end-turn")
	const turnOf = `$$(".fighter")[args[0]].hasAttribute("aria-current")`
	gm.until(turnOf, 1)
	gm.keys("n")
	p.until(turnOf+` && !$("#end-turn")`, 2)
	gm.tap("#back-turn")
	p.until(turnOf, 1)

	full := await[int](gm, `$(args[0]).max`, "#fighter-"+wren+" progress")
	lost := func(n int) { t.Helper(); p.reads("#fighter-"+wren+" .health", fmt.Sprint(full-n, "/", full)) }
	gm.within(2, "a monster's attack", func() {
		gm.tap("#fighter-" + ogre + " .attack")
		s.willRoll(18, 1, 2)
		gm.tap("#target-" + wren)
	})
	lost(3)
	gm.tap("#double-hit")
	lost(6)
	gm.fill("#amend-to", "5")
	gm.tap("#amend-hit")
	lost(5)
	gm.tap("#halve-hit")
	lost(2)

	gm.within(6, "a condition on three", func() {
		for _, id := range goblins {
			gm.tap("#tick-" + id)
		}
		gm.choose("#fighters-listed", "Prone")
		gm.tap("#for-2")
	})
	for _, id := range goblins {
		gm.sees("#fighter-"+id, "Prone · 2 rounds")
	}

	gm.tap("#tick-" + goblins[0])
	gm.tap("#tick-" + ogre)
	gm.fill("#fighters-amount", "2d")
	gm.tap("#damage")
	gm.until(`$("#fighters .error") && $$(".ticking :checked").length === 2`)
	gm.fill("#fighters-amount", "2d10")
	s.willRoll(10, 6)
	gm.tap("#damage")
	gm.reads("#fighter-"+ogre+" .health", "14/30")
	p.reads("#fighter-"+ogre, "Ogre wounded")
	p.reads("#fighter-"+goblins[0], "Goblin 1 down")

	gm.tap("#fight-more summary")
	gm.tap("#tick-" + ogre)
	gm.tap("#reveal-defence")
	p.reads("#fighter-"+ogre, "Ogre wounded AC 14")
	gm.tap("#tick-" + wren)
	gm.fill("#fighters-name", "Dazzled")
	gm.choose("#fighters-of", "Ogre's next turn")
	gm.tap("#until-start")
	p.sees("#fighter-"+wren, "Dazzled until the start of Ogre's next turn")
	gm.tap("#tick-" + goblins[1])
	gm.tap("#hide")
	gm.tap("#tick-" + goblins[2])
	gm.tap("#leave-fight")
	gm.until(`$$(".fighter").length === 6`)
	p.until(`$$(".fighter").length === 5`)

	gm.tap("#end-fight")
	p.until(`!$("#fight")`)
	gm.within(2, "the party's rest", func() {
		gm.tap("#party-tool summary")
		gm.tap("#party-long_rest button")
	})
	p.sees("#party .gauges", fmt.Sprint("HP ", full, "/", full))
	gm.tap("#night button")
	p.until(`$("#events .night")`)
	p.fill("#say-text", "<b>Onward</b>")
	p.tap("#say button")
	gm.sees("#events", "<b>Onward</b>")
}

func TestTwelveFightersFitALaptop(t *testing.T) {
	audit := newAuditor(t)
	gm, p := newSite(t).playing()
	gm.become(laptop)
	p.visit(gm.address())
	gm.startFight(strings.Replace(goblinsAndOgre, "5x", "10x", 1))
	gm.tap("#next-turn")
	gm.tap("#tick-" + gm.fighter("Ogre"))
	gm.fill("#fighters-amount", "20")
	gm.tap("#damage")
	gm.until(`$$(".fighter").length === 12 && $("#last-hit").getBoundingClientRect().bottom + scrollY <= 800`)
	for _, name := range []string{"Wren", "Goblin 1", "Goblin 2", "Ogre"} { // whose rows take a second line
		for _, condition := range []string{"prone", "grabbed"} {
			gm.callAPI("/fight/condition", `{"characters": [`+gm.fighter(name)+`], "name": "`+condition+`", "rounds": 2}`)
		}
	}
	gm.until(`$$(".fighter .condition").length >= 8 && $("#last-hit").getBoundingClientRect().bottom + scrollY <= 800`)
	gm.tap("#fighter-" + gm.fighter("Ogre") + " .attack")
	gm.keys("\x1b")
	gm.until(`!$(".attack :checked")`)
	audit.check(gm, "#fight")
	audit.check(p, "#fight")
	gm.become(phone)
	audit.check(gm, "#fight")
}

func TestAPreparedFightWithHitsToApprove(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.tap("#stat-block-tool summary")
	gm.fill("#stat-block-line", goblinsAndOgre)
	gm.fill("#stat-block-fight", "The ford")
	gm.tap("#keep-stat-block")
	gm.tap("#bestiary-tool summary")
	gm.sees("#bestiary", "The ford 5 × Goblin, 1 × Ogre")
	gm.tap("#fight-tool summary")
	gm.choose("#join-fight-from", "The ford")
	gm.tap("#join-now")
	gm.tap("#next-turn")
	gm.tap("#fight-more summary")
	gm.tap("#approval")
	gm.sees("#approval", "at once")

	ogre := gm.fighter("Ogre")
	sheet, _, _ := strings.Cut(p.address(), "?")
	p.visit(sheet + "?check=melee&against=" + ogre)
	s.willRoll(20)
	p.tap("#roll-check")
	gm.sees("#fight .held", "Ogre")
	gm.reads("#fighter-"+ogre+" .health", "30/30")
	gm.tap("#fight .held .primary")
	gm.until(`$(args[0]).value < 30 && !$("#fight .held")`, "#fighter-"+ogre+" progress")

	gm.tap("#to-join")
	gm.fill("#join-fight-line", "Wolf AC 12 HD 2 Bite 1d6")
	gm.tap("#join-now")
	gm.sees("#order", "Wolf")
	gm.tap("#bestiary button")
	gm.until(`!$("#bestiary")`)
}

func TestAMetaforceFightAndItsAward(t *testing.T) {
	s := newSite(t)
	gm, invitation := s.openTable("game=metaforce")
	p := s.join(invitation, "Player 1")
	p.finish("Volt")
	gm.tap("#stat-block-tool summary")
	gm.fill("#stat-block-name", "Drone")
	gm.tap("#stat-block .primary")
	gm.sees("#npcs", "Drone")
	volt := await[string](gm, `$("#party .member").id.slice("character-".length)`)

	gm.tap("#fight-tool summary")
	gm.tap("#join-fight [name=characters]")
	gm.tap("#join-now")
	gm.tap("#next-turn")
	gm.tap("#fighter-" + gm.fighter("Drone") + " .attack")
	gm.tap("#target-" + volt)
	gm.sees("#events", "against Volt")
	gm.tap("#end-fight")

	gm.tap("#party-tool summary")
	gm.reads("#party-tool [id^=party-] button", "Short rest Long rest Award XP")
	gm.tap("#party-award_xp button")
	gm.until(`$(".error")`)
	gm.fill(`#party-award_xp [name="arg.amount"]`, "4")
	gm.tap("#party-award_xp button")
	gm.sees("#party .gauges", "XP 4")
}

func TestAsksAndOpposedChecksOnTheTablePage(t *testing.T) {
	s := newSite(t)
	gm, _ := s.playing()
	gm.tap("#stat-block-tool summary")
	gm.fill("#stat-block-line", "2x Ogre AC 14 HD 4 Club 2d8")
	gm.tap("#stat-block .primary")
	gm.sees("#npcs", "Ogre 2")

	gm.choose("#ask-check", "Melee attack")
	gm.tap("#ask .tick:last-of-type:has([name=characters])")
	gm.tap("#ask-now")
	gm.sees("#events", "Melee attack (Club)")
	gm.tap(".standings button")
	gm.sees("#events", "Melee attack (Longsword)")
	gm.choose("#ask-check", "Luck check")
	gm.tap("#ask-now")
	gm.until(`$$(".standings").length === 2 && $$(".standings").filter((list) => list.checkVisibility()).length === 1`)

	gm.tap("#oppose-tool summary")
	gm.choose(`#oppose [name="first.character"]`, "Ogre 2")
	gm.choose(`#oppose [name="second.character"]`, "Ogre 2")
	gm.tap("#oppose .primary")
	gm.until(`$("#oppose .error") && $$("#oppose [name$=character] :checked").every((option) => option.text === "Ogre 2")`)
}

func TestARollFromTheSheetAnswersAnAskForIt(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.startFight("Orc AC 13 HD 2 HP 20 Axe 1d8")
	p.sees("#ticker.urgent", "Initiative")
	p.tap("#favourite-initiative--")
	s.willRoll(1)
	p.tap("#roll-check")
	p.tap("#done")
	gm.reads(fighters, "Wren Orc")
	p.lacks("#ticker", "Your roll")

	gm.callAPI("/asks", `{"check": "attribute", "attribute": "dex"}`)
	for _, attribute := range []string{"Strength", "Dexterity"} {
		p.sees("#ticker.urgent", "Dexterity")
		p.tap(`.attributes a[href*="check=attribute"][href*="attribute=` + strings.ToLower(attribute[:3]) + `"]`)
		s.willRoll(7)
		p.tap("#roll-check")
		p.sees(".result", "("+attribute+"): 7")
		p.tap("#done")
	}
	gm.sees("#asks .answer", "7")
	p.lacks("#ticker", "Your roll")
}

func TestOneWhoIsHealedIsNoLongerUrgedToRollForDeath(t *testing.T) {
	gm, p := newSite(t).playing()
	gm.startFight("Orc AC 13 HD 2 HP 20 Axe 1d8")
	wren := gm.fighter("Wren")
	gm.callAPI("/damage", `{"characters": [`+wren+`], "amount": "50"}`)
	gm.callAPI("/fight/end", `{}`)
	p.sees("#ticker.urgent", "Death roll")
	gm.callAPI("/damage", `{"characters": [`+wren+`], "amount": "2", "heal": true}`)
	p.sees("#ticker", "up 2")
}

func TestAHeldHitIsInSightUnderALongList(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.become(laptop)
	gm.startFight("20x Goblin AC 11 HD 1 HP 6")
	gm.tap("#next-turn")
	gm.callAPI("/approval", `{"on": true}`)
	p.press("#attacks", "Longsword")
	p.aim("Goblin 2")
	s.willRoll(15, 1)
	p.tap("#roll-check")
	for _, d := range []device{laptop, phone} {
		gm.become(d)
		gm.until(`(scrollTo(0, 0), true)`)
		gm.uncovered(".held .primary")
	}
}
