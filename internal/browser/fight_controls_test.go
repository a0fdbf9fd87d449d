package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// tick ticks the rows of some fighters.
func (p *tab) tick(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.tap("#tick-" + p.fighter(name))
	}
}

// more ticks fighters, and presses one of the fight's rarer buttons.
func (p *tab) more(button string, names ...string) {
	p.t.Helper()
	p.unfoldMore()
	p.tick(names...)
	p.press("#fight", button)
}

func (p *tab) unfoldMore() {
	p.t.Helper()
	if p.count("#fight-more[open]", "") == 0 {
		p.press("#fight", "More")
	}
}

// giveUntil gives a fighter a condition until someone's next turn starts or ends.
func (p *tab) giveUntil(name, condition, turn, button string) {
	p.t.Helper()
	p.unfoldMore()
	p.fill("#fighters-name", condition)
	p.choose("#fighters-of", turn)
	p.more(button, name)
	p.sees("#fighter-"+p.fighter(name), condition)
}

// brawl returns a GM and a player at the table's page, in the first turn of the order Wren, Orc, Rat, Bat.
func (s *site) brawl() (gm, p *tab) {
	s.t.Helper()
	gm, p = s.playing()
	p.visit(gm.address())
	gm.startFight("Orc AC 13 HD 2 HP 20 Axe 1d8\nRat AC 10 HD 1 HP 10\nBat AC 12 HD 1 HP 10")
	s.willRoll(1)
	p.press("#order", "Roll for turn order")
	gm.reads(fighters, "Wren Orc Rat Bat")
	gm.passTo("Round 1: Wren")
	return gm, p
}

const (
	fighters   = "#order .name"
	foesHealth = "#order .foe .health"
)

// passTo passes a turn for each title that the fight should then have.
func (p *tab) passTo(titles ...string) {
	p.t.Helper()
	for _, title := range titles {
		p.tap("#next-turn")
		p.reads("#fight-title", title)
	}
}

func TestTheGMsControlsInAFight(t *testing.T) {
	inEveryEngine(t, func(_ *testing.T, s *site) {
		gm, p := s.brawl()
		hurtAndHeal(gm, p)
		hideAndReveal(gm, p)
		reorderAndUseKeys(gm, p)
	})
}

func hurtAndHeal(gm, p *tab) {
	gm.tap("#fighter-" + gm.fighter("Orc") + " .attack")
	gm.press("#fight", "All who are ticked")
	gm.sees("#fighters .error", "at least one")
	gm.tick("Rat", "Bat")
	gm.site.willRollEach([]int64{8, 7}, []int64{10, 7}) // with 2 for its Hit Dice, each meets the armour class
	gm.press("#fight", "All who are ticked")
	gm.reads(foesHealth, "20/20 3/10 3/10")
	gm.reads("#last-hit p", "Last hit: 7 to Rat, 7 to Bat")
	gm.press("#fight", "Double")
	p.reads(foesHealth, "unhurt down down")
	gm.press("#fight", "Halve")
	gm.reads(foesHealth, "20/20 3/10 3/10")
	gm.press("#fight", "Halve") // which rounds down
	gm.reads(foesHealth, "20/20 7/10 7/10")

	gm.tick("Orc")
	gm.fill("#fighters-amount", "1d4 + 1")
	gm.press("#fight", "Heal")
	gm.sees("#fighters .error", "already full")
	gm.tick("Rat")
	gm.site.willRoll(4)
	gm.press("#fight", "Heal")
	gm.reads(foesHealth, "20/20 10/10 7/10")
	p.reads(foesHealth, "unhurt unhurt wounded")
	gm.until(`!$("#fight .error") && !$(".ticking :checked") && $("#fighters-amount").value === ""`)
}

func hideAndReveal(gm, p *tab) {
	gm.more("Reveal defence", "Orc", "Rat")
	p.reads("#order .foe .defences", "AC 13 AC 10")
	gm.more("Cover defence", "Orc")
	p.reads("#order .foe .defences", "AC 10")
	gm.more("Hide", "Rat", "Bat")
	gm.reads("#order .called", "Wren Orc Rat hidden Bat hidden")
	p.reads(fighters, "Wren Orc")
	gm.more("Show", "Bat")
	p.reads(fighters, "Wren Orc Bat")
	gm.more("Hide", "Wren")
	gm.sees("#fighters .error", "cannot be hidden")
	gm.more("Show", "Wren", "Rat") // the first was still ticked
	p.reads(fighters, "Wren Orc Rat Bat")
}

func reorderAndUseKeys(gm, p *tab) {
	gm.press("#order", "Move Orc down")
	gm.press("#order", "Move Orc down")
	gm.press("#order", "Move Bat up")
	p.reads(fighters, "Wren Bat Rat Orc")
	gm.until(`$(args[0]).disabled && $(args[1]).disabled`, named("#order", "Move Wren up"), named("#order", "Move Orc down"))

	for _, step := range []struct{ key, title string }{{"n", "Round 1: Bat"}, {"N", "Round 1: Rat"}, {"b", "Round 1: Bat"}} {
		gm.keys(step.key)
		gm.reads("#fight-title", step.title)
	}
	gm.tick("Orc")
	gm.site.willRoll(2, 3)
	gm.keys("d")
	gm.until(`document.activeElement.id === "fighters-amount"`)
	gm.fill("#fighters-amount", "2d6")
	gm.keys("\r")
	gm.reads(foesHealth, "7/10 10/10 15/20")
	gm.focus("#fighters-amount")
	gm.keys("n") // in a field it is a letter
	gm.until(`$("#fighters-amount").value === "n"`)
	gm.keys("\x1bb")
	p.reads("#fight-title", "Round 1: your turn")

	gm.tap("#fighter-" + gm.fighter("Orc") + " .attack")
	gm.sees("#aiming", "Pick a target")
	gm.keys("\x1b")
	gm.until(`!$("#aiming").checkVisibility()`)
}

// These are faults that other trackers have.
func TestEffectsEndOnTimeAndNoTurnIsLost(t *testing.T) {
	gm, p := newSite(t).brawl()
	const conditions = "#order .condition"
	// It outlasts its caster's turn and the start of the round.
	gm.passTo("Round 1: Orc", "Round 1: Rat")
	gm.giveUntil("Rat", "Guarded", "Orc's next turn", "Until it starts")
	gm.passTo("Round 1: Bat")
	gm.giveUntil("Wren", "Shaken", "Their own next turn", "Until it ends")
	gm.passTo("Round 2: Wren")
	const both = "Shaken until the end of this turn Guarded until the start of Orc's next turn"
	gm.reads(conditions, both)
	// Nothing lingers on whoever is first, and going back restores what ran out.
	gm.passTo("Round 2: Orc")
	gm.reads(conditions, "")
	p.reads(conditions, "")
	gm.press("#fight", "Back")
	p.reads("#fight-title", "Round 2: your turn")
	gm.reads(conditions, both)

	// An effect ends though its source has left, and leaving and joining skip and repeat no turn.
	gm.more("Leave the fight", "Orc")
	gm.passTo("Round 2: Rat")
	gm.reads(conditions, "")
	gm.giveUntil("Rat", "Slowed", "Wren's next turn", "Until it starts")
	gm.more("Leave the fight", "Rat")
	gm.reads("#fight-title", "Round 2: Bat")
	gm.lacks("#npcs", "Slowed")
	gm.press("#fight", "Add")
	gm.fill("#join-fight-line", "Wolf AC 12 HD 2 Bite 1d6")
	gm.press("#join-fight", "Add")
	gm.reads(fighters, "Wren Bat Wolf")
	gm.passTo("Round 2: Wolf", "Round 3: Wren", "Round 3: Bat")

	// A larger maximum raises nobody.
	gm.tick("Wren")
	gm.fill("#fighters-amount", "99")
	gm.press("#fight", "Damage")
	health := "#fighter-" + gm.fighter("Wren") + " progress"
	full := await[int](gm, `$(args[0]).value === 0 && $(args[0]).max`, health)
	gm.press("#party", "Level everyone up")
	p.until(`$(args[0]).max > args[1] && $(args[0]).value === 0`, health, full)
	gm.passTo("Round 3: Wolf", "Round 4: Bat")
}

func TestTheBestiaryAndADroppedHit(t *testing.T) {
	s := newSite(t)
	gm, p := s.playing()
	gm.press("main", "Add a monster")
	for _, kept := range []struct{ line, fight string }{{"Wolf AC 12 HD 2 HP 9 Bite 1d6", ""}, {"2x Goblin AC 11 HD 1 HP 6", "The ford"}, {"Ogre AC 14 HD 4 HP 30", "The ford"}} {
		gm.fill("#stat-block-line", kept.line)
		if kept.fight != "" {
			gm.fill("#stat-block-fight", kept.fight)
		}
		gm.press("#stat-block", "Keep in the bestiary")
	}
	gm.press("main", "The bestiary")
	gm.reads("#bestiary .name", "The ford 2 × Goblin, 1 × Ogre Wolf")
	p.lacks("body", "Wolf")

	gm.press("main", "Start a fight")
	gm.choose("#join-fight-from", "The ford")
	gm.press("#join-fight", "Start")
	gm.press("#fight", "Add")
	gm.choose("#join-fight-from", "Wolf")
	gm.fill("#join-fight-count", "2")
	gm.press("#join-fight", "Hidden from players")
	gm.press("#join-fight", "Add")
	gm.reads("#order .foe .called", "Goblin 1 Goblin 2 Ogre Wolf 1 hidden Wolf 2 hidden")
	gm.press("#bestiary", "Remove Wolf")
	gm.reads("#bestiary .name", "The ford 2 × Goblin, 1 × Ogre")
	gm.reads(foesHealth, "6/6 6/6 30/30 9/9 9/9")
	p.lacks("body", "Wolf")

	gm.tap("#next-turn")
	gm.more("Approve players' hits first")
	for _, damage := range []int64{1, 3} { // and 2 for Strength
		p.press("#attacks", "Longsword")
		p.aim("Ogre")
		s.willRoll(15, damage)
		p.press("dialog", "Roll")
		p.press("dialog", "Done")
	}
	gm.until(`$$("#fight .held").length === 2`)
	gm.press("#fight", "Drop")
	p.reads("#ticker", "Ogre Melee attack by Wren comes to nothing")
	gm.until(`$$("#fight .held").length === 1 && (sessionStorage.careful = "on")`)
	gm.tap("#end-fight")
	gm.isAsked("A hit on Ogre that waits for your approval is dropped")
	gm.keys(kb.Escape)
	gm.reads(foesHealth, "6/6 6/6 30/30 9/9 9/9")
	gm.press("#fight", "Apply players' hits at once")
	gm.press("#fight", "Apply") // the one that still waits
	gm.reads(foesHealth, "6/6 6/6 25/30 9/9 9/9")
}

func TestAFightIsPreparedAndRunByKeyboard(t *testing.T) {
	gm, _ := newSite(t).playing()
	gm.become(laptop)
	gm.press("main", "Add a monster")
	gm.fill("#stat-block-line", "11x Goblin AC 11 HD 1 HP 6")
	gm.fill("#stat-block-fight", "The ford")
	gm.keys(kb.Enter)
	gm.press("main", "The bestiary")
	gm.reads("#bestiary .name", "The ford 11 × Goblin")

	gm.press("main", "Start a fight")
	gm.choose("#join-fight-from", "The ford")
	gm.until(`($("#join-now").scrollIntoView({block: "center"}), scrollY > 0)`)
	gm.tap("#join-now")
	gm.inSight("#next-turn")
	gm.keys("n")
	gm.sees("#fight-title", "Round 1")

	gm.tick("Goblin 1")
	gm.fill("#fighters-amount", "2")
	gm.keys(kb.Enter)
	gm.reads("#last-hit p", "Last hit: 2 to Goblin 1")
	turn := await[string](gm, `$("#next-turn").value`)
	gm.keys("n")
	gm.until(`$("#next-turn").value !== args[0] && $("#fighters-amount").value === ""`, turn)
}

func TestAnAttackThatFailsStaysChosen(t *testing.T) {
	s := newSite(t)
	gm, _ := s.brawl()
	target := "#target-" + gm.fighter("Wren")
	gm.tap("#fighter-" + gm.fighter("Orc") + " .attack")
	gm.setOffline(true)
	gm.tap(target)
	gm.until(`$(".attack :checked") && $("#connection").textContent`)
	gm.setOffline(false)
	s.willRoll(19, 1)
	gm.tap(target)
	gm.sees("#last-hit", "Wren")
	gm.until(`!$(".attack :checked")`)
}
