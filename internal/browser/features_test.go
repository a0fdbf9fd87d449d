package browser

import (
	"os"
	"testing"
)

// The array makes a Fighter with Strength 16, Constitution 14 and Dexterity 13.

func TestFeaturesAreAddedCountedEditedAndSwitched(t *testing.T) {
	gm, p := newSite(t).playing()
	p.sees("#feature-skill-Athletics-line", "Fighter")
	p.until(`!$("#feature-skill-Athletics-line button")`)

	p.tap("#add-armour")
	p.choose("#new-feature-listed", "Medium armour: 3")
	p.tap("#new-feature .primary")
	p.reads("#value-ac", "14")
	p.until(`!history.state?.dialog && !location.search`)
	p.tap("#kind-armour .name a")
	p.tap(`#edit-feature [value="off"]`)
	p.reads("#value-ac", "11")
	p.tap(`#kind-armour [value="on"]`)
	p.reads("#value-ac", "14")

	p.tap("#feature-weapon-Shortbow-line .name a")
	p.fill("#edit-feature-name", "Yew bow")
	p.fill(`[name="field.damage"]`, "1d")
	p.tap("#edit-feature .primary")
	p.sees("#edit-feature .field .error", "1d")
	p.fill(`[name="field.damage"]`, "1d6+1")
	p.tap("#edit-feature .primary")
	p.sees("#kind-weapon", "Yew bow 1d6+1, ranged")

	p.add("counter", "Arrows", "field.count", "20")
	p.fill("#kind-counter [name=by]", "21")
	p.tap("#kind-counter [value=less]")
	p.sees("#kind-counter .error", "20 left")
	p.fill("#kind-counter [name=by]", "3")
	p.tap("#kind-counter [value=less]")
	p.reads("#kind-counter .name", "Arrows 17")

	p.add("condition", "Poisoned", "field.rounds", "3")
	gm.reads("#party .condition", "Poisoned · 3 rounds left")
	p.tap("#check-turn_end")
	p.tap("#roll-check")
	p.reads(".verdict", "Done")
	p.tap("#done")
	gm.reads("#party .condition", "Poisoned · 2 rounds left")

	p.add("ability", "Second wind", "field.uses", "1")
	p.tap("#kind-ability li a.button")
	p.tap("#roll-check")
	p.tap("#done")
	p.tap("#kind-ability li a.button")
	p.sees("#check-problem", "Second wind")
}

func TestAttributeLossTypedValuesAndPicks(t *testing.T) {
	gm, p := newSite(t).playing()
	p.until(`!$("#choices") && !$(".assumed") && !$("#footnote").innerText.includes("*")`)
	p.tap("#attribute-loss summary")
	p.fill("#loss-amount", "4")
	p.tap("#loss [value=spend]")
	p.sees("#attribute-str", "of 16")
	p.reads("#value-melee_attack", "+1") // Strength 12 adds nothing
	p.tap("#check-long_rest")
	p.tap("#roll-check")
	p.tap("#done")
	p.reads("#value-melee_attack", "+3")

	p.tap("#inputs summary")
	p.fill("#set-attack_bonus-value", "5")
	p.tap("#set-attack_bonus button")
	p.reads("#value-melee_attack", "+7")
	p.tap("#set-attack_bonus [name=clear]")
	p.reads("#value-melee_attack", "+3")

	gm.visit(p.address())
	gm.tap("#choices summary")
	gm.choose("#choose-race-pick", "Halfling")
	gm.tap("#choose-race button")
	p.reads("#value-ac", "12")
}

func TestTheAttributeFollowsASkillUnlessChanged(t *testing.T) {
	s := newSite(t)
	_, p := s.playing()
	p.add("skill", "Stealth")
	p.tap("#check-attribute-str")
	p.sees("#success", "80%")
	p.choose(`[name="arg.skill"]`, "Stealth: Dexterity")
	p.sees("#success", "70%") // 13 + 1
	p.choose("#check-attribute", "Constitution")
	p.sees("#success", "75%")
	p.choose(`[name="arg.skill"]`, "Athletics: Strength")
	p.sees("#panel-title", "Constitution, Athletics")
	s.willRoll(17)
	p.tap("#roll-check")
	p.reads(".verdict", "17 failure")
	p.sees("#follow-up-reroll", "2 left")
	s.willRoll(15)
	p.tap("#follow-up-reroll")
	p.reads(".verdict", "15 success")
	p.until(`!$("#reroll")`)
}

func TestAFightWithPastedMonsters(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	table, sheet := gm.address(), p.address()
	gm.tap("#stat-block-tool summary")
	gm.fill("#stat-block-line", "Just a name")
	gm.tap("#stat-block .primary")
	gm.sees("#stat-block-line-error", "states no numbers")
	gm.fill("#stat-block-line", "Ogre AC 14 HD 4 HP 8 Club 2d8 Nat 19 knocks down S19 D8 C16 I6 P10 W10 Ch7 L7")
	gm.fill("#stat-block-count", "2")
	gm.tap("#stat-block .primary")
	gm.reads("#npcs h3", "Ogre 1 Ogre 2")

	gm.visit(sheet + "?check=melee")
	gm.aim("Ogre 1")
	// +3 hits on 11 to 19 for 1d8 + 2, and a 20 deals 11: (9 * 6.5 + 11) / 20. It fells on a 6 or more: (9 * 3/8 + 1) / 20.
	gm.sees("#success", "50%")
	gm.sees("#mean-damage", "3.4")
	gm.sees("#fells", "21.88%")

	gm.visit(table)
	gm.tap("#npcs h3 a")
	gm.tap("#inputs summary")
	gm.choose("#state-input", "Strength")
	gm.fill("#state-value", "22")
	gm.tap("#state button")
	gm.reads("#value-str", "22")
	gm.tap("#kind-weapon li a.button")
	gm.aim("Wren")
	gm.sees("#panel-title", "against Wren")
	s.willRoll(19, 1, 1)
	gm.tap("#roll-check")
	gm.sees(".result", "knocks down")
	gm.sees(".result", "Hit points down 2")
	p.sees("#recent", "by Ogre 1")
	gm.visit(table)

	p.tap("#check-melee")
	p.aim("Ogre 1")
	p.sees("#panel-odds", "Only the GM knows")
	p.until(`!$("#fells") && $$(".aim").length === 2`)
	s.willRoll(11, 6)
	p.tap("#roll-check")
	p.reads(".verdict", "14 success")
	gm.sees("#npcs .conditions", "Dead")
}

func TestTheBuilderKeepsWhatIsChosen(t *testing.T) {
	p := newSite(t).solo(phone, "game=lfg")
	p.sees("#take-skill", "Left alone, you get Detection, Animal Lore, Wilderness Lore")
	p.fill("#build-name", "Wren")
	p.choose(`[name="choose.race"]`, "Dwarf")
	p.tap("#take-skill summary")
	for _, name := range []string{"Stealth", "Deception", "Persuasion", "Acrobatics"} {
		p.tap("#take-skill-" + name)
	}
	p.sees("#taking-skill .error", "takes 3")
	p.tap("#auto")
	p.tap("#keep")
	p.until(`$$("#starting :checked").length === 4`)
	p.tap("#take-skill-Acrobatics")
	p.tap("#take-weapon summary")
	p.fill(`[name="own.weapon.0"]`, "Pick")
	p.sees("#taking-weapon .error", "needs its damage")
	p.fill(`[name="own.weapon.0.damage"]`, "1d6")
	p.sees("#take-weapon", "Chosen: Pick")

	p.tap("#reroll")
	p.sees("#refitted", "placed in the order that you had")
	p.tap(`.top a[href^="/odds"]`)
	p.sees("h1", "Exact odds")
	p.until(`(history.back(), true)`)
	p.sees("#take-weapon", "Chosen: Pick")
	p.tap("#auto")
	p.keep()
	p.reads("h1", "Wren")
	p.sees(".title", "Dwarf")
	p.reads("#kind-skill .name > a", "Deception Persuasion Stealth")
	p.reads("#kind-weapon .name", "Pick 1d6")
}

func TestMetaphorsAreNamedAtCreation(t *testing.T) {
	s := newSite(t)
	p := s.person(phone)
	p.visit(s.url + "/new?game=metaforce&solo=on")
	p.sees("#play-options", "Exploding dice")
	p.tap("#open")
	p.fill(`[name="own.skill.1"]`, "Static")
	p.finish("Volt")
	p.reads("#kind-skill .name", "First Metaphor 5 Static 3")
	p.tap("#check-award_xp")
	p.sees("#wanted", "amount")
	p.fill(`[name="arg.amount"]`, "3")
	p.tap("#roll-check")
	p.tap("#done")
	p.reads("#pool-card-xp .level", "3")

	p.add("status", "Dazed", "field.magnitude", "40")
	p.reads("#conditions .condition", "Dazed · 40 · severe")
	p.tap("#check-resist")
	p.sees("#panel-title", "Endurance, Dazed")
}

const picky = `format: 2
name: Picky
attributes: [Might, Wits]
choices:
  folk:
    default: plain
    from:
      plain: {}
      giant: {requires: might >= 12}
methods:
  fixed: {array: [14, 8]}
`

func TestTheBuilderShowsAnUnmetRequirement(t *testing.T) {
	s := newSite(t)
	p := s.person(phone)
	p.ownRules(picky, "#play-alone")
	p.tap("#open")
	p.choose(`[name="choose.folk"]`, "Giant")
	p.tap("#slot-wits")
	p.tap("#slot-might")
	p.sees("#unqualified", "Giant needs might >= 12")
	p.until(`$("#keep[aria-disabled]")`)
	p.choose(`[name="choose.folk"]`, "Plain")
	p.keep()
}

func TestAnEarlierEditionOffersItsCorrections(t *testing.T) {
	file, err := os.ReadFile("../formats/testdata/1/lfg.json")
	if err != nil {
		t.Fatal(err)
	}
	s := newSite(t)
	p := s.person(phone)
	p.visit(s.url)
	p.send("#keep", string(file))
	p.sees("#corrections", "has corrections")
	p.tap("#correct button")
	p.sees("main", "corrected Low Fantasy Gaming")
	p.tap("#apply button")
	p.sees("#choose-race", "not chosen yet")
	p.until(`!$("#corrections")`)
}

func TestASheetComesBackWithItsCharacter(t *testing.T) {
	gm, p := newSite(t).playing()
	gm.visit(p.address())
	gm.tap("#more summary")
	gm.choose("#accept-seat", "GM")
	gm.tap("#accept button")
	p.sees("main", "no such character")
	gm.roll("1d6 # meanwhile")
	gm.choose("#accept-seat", "Player 1")
	gm.tap("#accept button")
	p.reads("h1", "Wren")
	gm.roll("1d6 # after")
	p.sees("#events", "after")
}

func TestTheGMsFormsHaveAChecksParameters(t *testing.T) {
	s := newSite(t)
	gm, invitation := s.openTable("game=metaforce")
	p := s.join(invitation, "Player 1")
	p.finish("Volt")
	p.until(`!$("#check-award_xp")`)
	gm.choose("#ask-check", "Award XP")
	gm.fill(`#ask [name="arg.amount"]`, "4")
	gm.tap("#ask-now")
	p.tap(".standings button")
	p.tap("#done")
	p.reads("#pool-card-xp .level", "4")

	gm.tap("#stat-block-tool summary")
	gm.fill("#stat-block-name", "Drone")
	gm.fill(`[name="set.hp_max"]`, "9")
	gm.tap("#stat-block .primary")
	gm.sees("#npcs .gauges", "9/9")
	gm.tap("#oppose-tool summary")
	gm.choose(`[name="first.check"]`, "Skill check")
	gm.choose(`[name="first.arg.skill"]`, "First Metaphor")
	gm.tap("#oppose button")
	p.sees("#events", "Skill check (Strength, First Metaphor)")
}
