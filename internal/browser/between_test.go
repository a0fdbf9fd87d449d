package browser

import "testing"

func TestLootIsHandedOutAndOn(t *testing.T) {
	s := newSite(t)
	gm, invitation := s.openTable("game=lfg&method=array")
	wren, moss := s.join(invitation, "Player 1"), s.join(invitation, "Player 2")
	wren.finish("Wren")
	moss.finish("Moss")
	gm.sees("#party", "Moss")
	gm.tap("#party-tool summary")
	gm.choose("#loot-change", "Moss")
	gm.tap("#loot-item")
	gm.fill("#new-feature-name", "Pearl")
	gm.fill(`#new-feature [name="field.count"]`, "5")
	gm.tap("#new-feature .primary")

	moss.tap("#kind-item .name a")
	moss.fill("#give-count", "6")
	moss.tap("#give button")
	moss.sees("#give .error", "5 left")
	moss.fill("#give-count", "2")
	moss.tap("#give button")
	wren.sees("#kind-item", "Pearl 2")
	moss.sees("#kind-item", "Pearl 3")
	moss.tap("#undo")
	moss.sees("#kind-item", "Pearl 5")
	wren.until(`!$("#kind-item")`)
}

func TestALevelsChoicesAreOfferedUntilTheyAreMade(t *testing.T) {
	gm, p := newSite(t).playing()
	p.until(`!$("#growth")`)
	for _, level := range []string{"2", "3", "4"} {
		gm.tap("#level button")
		gm.sees("#party", "Level "+level)
	}
	p.reads("#growth a", "Raise an attribute Take a unique feature Skills: 1 more")
	gm.sees("#party", "has choices to make")
	p.tap("#grow-improve")
	p.choose("#check-attribute", "Dexterity")
	p.tap("#roll-check")
	p.tap("#done")
	p.reads("#value-dex", "14")
	p.tap("#grow-skill")
	p.choose("#new-feature-listed", "Stealth: Dexterity")
	p.tap("#new-feature .primary")
	p.until(`!$("#growth")`)
	gm.until(`!$("#party").innerText.includes("has choices")`)
}

func TestARollsDialogHasOnlyWhatMatters(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.tap("#fight-tool summary")
	gm.fill("#join-fight-line", "Ogre AC 14 HP 30")
	gm.choose("#join-fight-surprised", "Their foes")
	gm.tap("#join-now")
	gm.sees(".fighter.foe", "surprised")
	p.reads(".standings .name", "Wren")
	gm.tap("#next-turn")
	gm.reads("#fight-title", "Round 1: Wren")

	p.sees("#turn", "Round 1")
	p.tap("#check-melee")
	p.until(`$$("#check-params option").map((o) => o.value).join() === ",Longsword,(none)"`)
	p.fill("#check-target", "1")
	p.aim("Ogre")
	p.until(`!$("#check-target").checkVisibility()`)
	p.tap("#with-advantage")
	s.willRoll(2, 3)
	p.tap("#roll-check")
	p.reads(".verdict", "6 failure")
	p.tap("#done")
	p.tap("#check-melee")
	p.reads("#panel-title", "Melee attack (advantage, Longsword)")
	p.reads(".aim:has(:checked)", "Ogre unhurt")
}

func TestAnAskedAttackLeavesThePlayerTheirChoices(t *testing.T) {
	s := newSite(t)
	gm, invitation := s.openTable("game=metaforce")
	p := s.join(invitation, "Player 1")
	p.finish("Volt")
	p.add("weapon", "Maul", "field.damage", "1d8")
	p.tap("#check-setup-str")
	p.tap("#roll-check")
	p.tap("#done")
	gm.choose("#ask-check", "Attack")
	gm.fill("#ask-target", "12")
	gm.tap("#ask-now")
	gm.reads(".standings a, .standings button", "Choose and roll")
	p.tap(".standings .button")
	p.tap("#with-ranged")
	p.choose(`[name="arg.setup"]`, "damage")
	p.sees("#panel-title", "Agility, ranged")
	p.sees("#panel-title", "on damage) against 12")
	p.until(`!$("#check-target")`)
	p.tap("#close-panel")

	gm.startFight("Drone HP 90 Evasion 1")
	gm.tap("#next-turn")
	volt := gm.fighter("Volt")
	gm.until(`$$("#order .condition").length === 1`) // the Setup, and nothing that only marks a fighter
	gm.choose("#use-"+volt, "on damage")
	gm.tap("#fighter-" + volt + " .attack")
	gm.tap("#target-" + gm.fighter("Drone"))
	gm.sees("#events", "on damage) against Drone")
}

func TestTheGMRerollsForAPlayer(t *testing.T) {
	s := newSite(t)
	gm, _ := s.playing()
	gm.choose("#ask-check", "Luck check")
	gm.tap("#ask-now")
	s.willRoll(20)
	gm.tap(".standings button")
	gm.reads(".standings .answer", "20 failure")
	s.willRoll(1)
	gm.tap(".standings .again button")
	gm.reads(".standings .answer, .again", "1 success")
}

func TestAPoolTakesWholeNumbersAndDamageAtNothingLeft(t *testing.T) {
	_, p := newSite(t).playing()
	p.fill("#pool-luck-amount", "2.5")
	p.tap("#pool-luck [value=spend]")
	p.sees("#pool-luck .error", "whole numbers")
	for _, amount := range []string{"99", "6"} {
		p.fill("#pool-hp-amount", amount)
		p.tap("#pool-hp [value=spend]")
		p.sees("#ticker", "down "+amount+": now 0")
	}
}

func TestAPartyActsFieldIsBesideOnlyItsOwnButton(t *testing.T) {
	s := newSite(t)
	gm, invitation := s.openTable("game=metaforce")
	s.join(invitation, "Player 1").finish("Nova")
	gm.become(laptop)
	gm.press("main", "For the whole party")
	gm.until(`$(args[0]).getBoundingClientRect().bottom < $(args[1]).getBoundingClientRect().top`, named("#party-tool", "Long rest"), named("#party-tool", "Award XP"))
}
