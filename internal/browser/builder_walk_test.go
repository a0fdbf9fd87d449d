package browser

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

const walkSteps = 24

type acts map[string]func()

// builderWalk is a player who chooses at random, and remembers what they chose.
type builderWalk struct {
	*tab
	rng          *rand.Rand
	gm           *tab
	name, weapon string
}

// gameWalk is the part of a walk that only one game has.
type gameWalk interface {
	choices() acts
	mishaps() acts
	// showsWhatWasChosen waits until the screen is what the player remembers.
	showsWhatWasChosen()
	// finish keeps the character, and compares its sheet with what the builder showed.
	finish()
}

func pick[T any](rng *rand.Rand, from ...T) T { return from[rng.IntN(len(from))] }

func (w *builderWalk) commonChoices() acts {
	return acts{
		"name": func() {
			w.name = pick(w.rng, "Wren", "Old Tam & co", "Åsa", "<b>Kit</b>")
			w.fill("#build-name", w.name)
		},
		"weapon": func() { w.nameWeapon("1d6") },
	}
}

func (w *builderWalk) nameWeapon(damage string) {
	w.weapon = pick(w.rng, "Pick", "Flail of Woe")
	w.until(`$("#take-weapon").open = true`)
	w.fill(`[name="own.weapon.0"]`, w.weapon)
	w.fill(`[name="own.weapon.0.damage"]`, damage)
}

func (w *builderWalk) commonMishaps() acts {
	leave := func() {
		w.tap(`.top a[href^="/odds"]`)
		w.sees("h1", "Exact odds")
	}
	return acts{
		"reload":    func() { w.do(chromedp.Reload()) },
		"back":      func() { leave(); w.until(`(history.back(), true)`) },
		"side trip": func() { leave(); w.visit(w.gm.address()); w.tap("#to-build a") },
	}
}

// doOne does one of the acts, by lot.
func (w *builderWalk) doOne(common, own acts) {
	maps.Copy(own, common)
	name := pick(w.rng, slices.Sorted(maps.Keys(own))...)
	w.t.Log(name)
	own[name]()
}

func (w *builderWalk) walk(game gameWalk) {
	for range walkSteps / 2 {
		w.doOne(w.commonChoices(), game.choices())
		w.doOne(w.commonMishaps(), game.mishaps()) // at once, so that the choice may still be on its way
		w.until(`$("#build-name").value === args[0] && $('[name="own.weapon.0"]').value === args[1]`, w.name, w.weapon)
		w.sees("#take-weapon small", w.weapon)
		game.showsWhatWasChosen()
	}
	game.finish()
	w.reads("h1", cmp.Or(w.name, "Walker"))
	if w.weapon != "" {
		w.sees("#kind-weapon", w.weapon)
	}
}

func TestRandomWalksThroughTheBuilder(t *testing.T) {
	for name, begin := range map[string]func(*site, *builderWalk) gameWalk{"lfg": beginPlacing, "metaforce": beginBuying} {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint(name, " seed ", seed), func(t *testing.T) {
				w := &builderWalk{rng: rand.New(rand.NewPCG(seed, 0))}
				game := begin(newSite(t), w)
				if seed == 2 {
					w.slowNetwork(100)
				}
				w.walk(game)
			})
		}
	}
}

// placingWalk is Low Fantasy Gaming with shared arrays.
type placingWalk struct {
	*builderWalk
	class    string
	skills   map[string]bool
	standing map[string]int // the rank of each placed attribute's score, from 0
}

var placedAttributes = strings.Fields("str dex con int perc will cha")

func beginPlacing(s *site, w *builderWalk) gameWalk {
	gm, invitation := s.openTable("game=lfg&method=shared")
	for _, name := range []string{"Lender", "Walker"} {
		s.willRoll(fourD6(distinctArray(w.rng)...)...)
		w.gm, w.tab = gm, s.join(invitation, name)
	}
	return &placingWalk{builderWalk: w, class: "Fighter", skills: map[string]bool{}, standing: map[string]int{}}
}

// distinctArray returns six scores that differ from each other and from the free 15, so that each rank has one.
func distinctArray(rng *rand.Rand) []int64 {
	scores := []int64{7, 8, 9, 10, 11, 12, 13, 14, 16, 17}
	rng.Shuffle(len(scores), func(i, j int) { scores[i], scores[j] = scores[j], scores[i] })
	return scores[:6]
}

// array returns the scores that the screen says are in use, from the highest.
func (w *placingWalk) array() (scores []int) {
	for text := range strings.SplitSeq(await[string](w.tab, `$("#arrays :checked + span strong").innerText`), ", ") {
		score, _ := strconv.Atoi(text)
		scores = append(scores, score)
	}
	slices.SortFunc(scores, func(a, b int) int { return b - a })
	return scores
}

func (w *placingWalk) choices() acts {
	return acts{
		"class": func() {
			w.class = pick(w.rng, "Magic User", "Rogue", "Bard", "Fighter")
			w.choose(`[name="choose.class"]`, w.class)
		},
		"skill": func() { // Rogues are granted Stealth and Bards Persuasion, and then it has no box
			if skill := pick(w.rng, "Stealth", "Persuasion", "Detection"); w.count("#take-skill .ticks label", skill) > 0 {
				w.until(`$("#take-skill").open = true`)
				w.tap("#take-skill-" + skill)
				w.skills[skill] = !w.skills[skill]
			}
		},
		"place": func() {
			for range 3 {
				attribute, array := pick(w.rng, placedAttributes...), w.array()
				if _, placed := w.standing[attribute]; placed {
					delete(w.standing, attribute)
				} else {
					held, _ := strconv.Atoi(await[string](w.tab, `$("#tray .held").innerText`))
					w.standing[attribute] = slices.Index(array, held)
				}
				w.tap("#slot-" + attribute)
			}
		},
		"array": func() { w.tap(pick(w.rng, "#array-of-2", "#array-of-3")) },
	}
}

func (w *placingWalk) mishaps() acts {
	reroll := func(seat string) func() {
		return func() {
			w.site.willRoll(fourD6(distinctArray(w.rng)...)...)
			shown := await[string](w.tab, `$(args[0]).innerText`, "#array-"+seat+" strong")
			w.gm.callAPI("/seats/"+seat+"/reroll", "{}")
			w.until(`$(args[0]).innerText !== args[1]`, "#array-"+seat+" strong", shown)
		}
	}
	return acts{
		"own reroll":      reroll("3"),
		"lender's reroll": reroll("2"),
		"refusal": func() {
			if len(w.standing) < len(placedAttributes) {
				w.tap("#keep")
				w.sees("#build > .error", "not placed yet")
			}
		},
	}
}

func (w *placingWalk) showsWhatWasChosen() {
	w.t.Helper()
	w.until(`$('[name="choose.class"]').selectedOptions[0].text === args[0]`, w.class)
	for skill, ticked := range w.skills {
		w.until(`new FormData($("#build")).getAll("take.skill").includes(args[0]) === args[1]`, skill, ticked)
	}
	var want []string
	array := w.array()
	for _, attribute := range placedAttributes {
		if rank, placed := w.standing[attribute]; placed {
			want = append(want, fmt.Sprint(attribute, array[rank]))
		}
	}
	w.until(`$$(".chip.filled").map((chip) => chip.id.slice(5) + chip.innerText).join(" ") === args[0]`, strings.Join(want, " "))
}

func (w *placingWalk) finish() {
	w.tap("#auto")
	scores := await[string](w.tab, `!$(".chip.open") && $$(args[0]).map((chip) => chip.innerText).join(" ")`, slots)
	skills := await[[]string](w.tab, `$("#take-skill small").innerText.match(/(?<=have |Chosen: |get |, )[A-Z][^,.]*/g)`)
	w.keep()
	w.reads(sheetScores, scores)
	w.sees(".title", w.class)
	if len(skills) < 5 {
		w.t.Errorf("the builder named only the skills %q", skills)
	}
	for _, skill := range skills {
		w.until(`$("#kind-skill").textContent.includes(args[0])`, skill)
	}
}

// buyingWalk is Metaforce, where points are spent and Metaphors are named.
type buyingWalk struct {
	*builderWalk
	points    int // at creation
	scores    [6]int
	metaphors [2]string
}

var boughtAttributes = strings.Fields("str end agi per int cha")

func beginBuying(s *site, w *builderWalk) gameWalk {
	gm, invitation := s.openTable("game=metaforce")
	w.gm, w.tab = gm, s.join(invitation, "Walker")
	return &buyingWalk{builderWalk: w, points: 8}
}

func (w *buyingWalk) spent() (points int) {
	for _, score := range w.scores {
		points += score
	}
	return points
}

func (w *buyingWalk) choices() acts {
	return acts{
		"metaphor": func() {
			i := w.rng.IntN(len(w.metaphors))
			w.metaphors[i] = pick(w.rng, "Ember", "Rust & rain", "Молния") + []string{" rising", " falling"}[i]
			w.fill(fmt.Sprintf(`[name="own.skill.%d"]`, i), w.metaphors[i])
		},
		"spend": func() {
			for range 3 {
				i := w.rng.IntN(len(w.scores))
				w.tap("#more-" + boughtAttributes[i])
				if w.spent() < w.points { // else it is refused
					w.scores[i]++
				}
			}
		},
		"take back": func() {
			i := w.rng.IntN(len(w.scores))
			w.tap("#less-" + boughtAttributes[i])
			w.scores[i] = max(w.scores[i]-1, 0)
		},
	}
}

func (w *buyingWalk) mishaps() acts {
	return acts{
		"other points": func() { // never fewer than are spent, so that all must stay
			w.showsWhatWasChosen() // or a tap that is on its way could meet either budget
			if points := max(w.spent(), 6+w.rng.IntN(5)); points != w.points {
				w.points = points
				w.gm.callAPI("/rules", fmt.Sprintf(`{"options": {"points": "%d"}}`, points))
			}
		},
		"refusal": func() {
			w.nameWeapon("banana")
			w.tap("#keep")
			w.sees("#taking-weapon .error", "banana")
			w.fill(`[name="own.weapon.0.damage"]`, "1d6")
			w.until(`!$("#taking-weapon .error")`)
		},
	}
}

func (w *buyingWalk) scoresText() string { return strings.Trim(fmt.Sprint(w.scores), "[]") }

func (w *buyingWalk) showsWhatWasChosen() {
	w.t.Helper()
	w.reads(slots, w.scoresText())
	w.reads("#points-left", strconv.Itoa(w.points-w.spent()))
	for i, name := range w.metaphors {
		w.until(`$(args[0]).value === args[1]`, fmt.Sprintf(`[name="own.skill.%d"]`, i), name)
		w.sees("#take-skill small", name)
	}
}

func (w *buyingWalk) finish() {
	w.tap("#keep") // with any points that are left, which the sheet then has
	w.reads(sheetScores, w.scoresText())
	if left := w.points - w.spent(); left > 0 {
		w.sees("#attributes", fmt.Sprint("Points left ", left))
	}
	w.sees("#kind-skill", cmp.Or(w.metaphors[0], "First Metaphor")+" 5")
	w.sees("#kind-skill", cmp.Or(w.metaphors[1], "Second Metaphor")+" 3")
}
