package encounter_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/rules"
)

const wren, orc, moss, rat = 'w', 'o', 'm', 'r'

func rolled(id int64, margin int) encounter.Fighter {
	return encounter.Fighter{ID: id, Result: &rules.Result{Margin: dice.Int(margin)}}
}

// fight plays an encounter, and spells out what happens: "<w" is the start of Wren's turn, "w>" its end, and "-Haste" an expiry.
type fight struct {
	encounter.Encounter
	t      *testing.T
	fallen []int64
}

// newFight has Wren, the orc and Moss in that order, after some turns.
func newFight(t *testing.T, turns int) *fight {
	f := &fight{t: t}
	f.Encounter = f.Join(nil, rolled(moss, 10)).Join(nil, rolled(wren, 30)).Join(nil, rolled(orc, 20))
	for range turns {
		f.Encounter, _ = f.Next(f.isFallen)
	}
	return f
}

func (f *fight) isFallen(id int64) bool { return slices.Contains(f.fallen, id) }

func spell(steps []encounter.Step) string {
	var words []string
	for _, s := range steps {
		who := string(rune(s.Fighter))
		words = append(words, []string{"<" + who, who + ">", "-" + s.Name, who + "!"}[s.Do])
	}
	return strings.Join(words, " ")
}

func (f *fight) expect(turns ...string) {
	f.t.Helper()
	for i, want := range turns {
		var steps []encounter.Step
		f.Encounter, steps = f.Next(f.isFallen)
		if spell(steps) != want {
			f.t.Fatalf("turn %d: got %q, want %q", i+1, spell(steps), want)
		}
	}
}

func (f *fight) haste(owner, of int64, atEnd bool) {
	f.Encounter = f.SetTimer(encounter.Timer{Owner: owner, Kind: "effect", Name: "Haste", Of: of, AtEnd: atEnd})
}

func TestAnEffectLastsUntilTheStartOfTheOrcsNextTurn(t *testing.T) {
	f := newFight(t, 3)
	f.haste(moss, orc, false)
	f.expect("m> <w", "w> -Haste <o")
}

func TestAnEffectOutlastsTheTurnThatItIsSetIn(t *testing.T) {
	f := newFight(t, 2)
	f.haste(wren, orc, true)
	f.expect("o> <m", "m> <w", "w> <o", "o> -Haste <m")
}

func TestAOneTurnEffectDoesNotLingerOnWhoeverIsFirst(t *testing.T) {
	before := newFight(t, 0)
	before.haste(wren, wren, true)
	before.expect("<w", "w> -Haste <o")
	late := newFight(t, 3)
	late.haste(wren, wren, true)
	late.expect("m> <w", "w> -Haste <o")
}

func TestGoingBackBringsBackWhatExpired(t *testing.T) {
	f := newFight(t, 2)
	f.haste(orc, moss, true)
	f.expect("o> <m", "m> -Haste <w")
	f.Encounter, _ = f.Back()
	f.expect("m> -Haste <w")
	f.Encounter, _ = f.Back()
	f.Encounter, _ = f.Back()
	if f.Round != 1 || f.Current != orc {
		t.Errorf("it is round %d, and the turn of %c", f.Round, f.Current)
	}
	f.Encounter = f.Join(nil, rolled(rat, 15))
	f.expect("o> <r", "r> <m", "m> -Haste <w")
}

func TestJoiningAndLeavingSkipAndRepeatNoTurn(t *testing.T) {
	f := newFight(t, 2)
	f.Encounter, _ = f.Leave(wren)
	f.Encounter = f.Join(nil, rolled(rat, 25)).Join(nil, rolled(wren, 5))
	f.expect("o> <m", "m> <r")
	f.Encounter, _ = f.Leave(rat)
	f.expect("<o", "o> <m", "m> <w", "w> <o")
}

func TestAnEffectEndsThoughItsSourceOrItsOwnerHasLeft(t *testing.T) {
	f := newFight(t, 3)
	f.haste(moss, orc, true)
	f.Encounter, _ = f.Leave(orc)
	f.expect("m> <w", "w> -Haste <m")
	f.haste(wren, moss, false)
	if _, steps := f.Leave(wren); spell(steps) != "-Haste w!" {
		t.Errorf("as its owner leaves: %s", spell(steps))
	}
	if got := spell(f.End()); got != "-Haste w! m!" {
		t.Errorf("as the fight ends: %s", got)
	}
}

func TestTheFallenAndTheSurprisedArePassedOverButTheirTimeRuns(t *testing.T) {
	f := newFight(t, 0)
	late := rolled(rat, 40)
	late.Surprised, f.fallen = true, []int64{orc}
	f.Encounter = f.Join(nil, late)
	f.haste(wren, orc, true)
	f.expect("<r r> <w", "w> <o o> -Haste <m", "m> <r")
	f.fallen = []int64{wren, orc, moss, rat}
	f.expect("r> <w", "w> <o")
}

func TestSidesAlternateAsIfTheHiddenWereNotThere(t *testing.T) {
	var e encounter.Encounter
	for _, f := range []struct {
		id           int64
		margin, side int
	}{{orc, 1, 1}, {moss, 8, 0}, {rat, 12, 1}, {wren, 9, 0}} {
		fighter := rolled(f.id, f.margin)
		fighter.Side, fighter.Hidden = f.side, f.id == rat
		e = e.Join(&rules.TurnOrder{Alternate: true}, fighter)
	}
	(&fight{Encounter: e, t: t}).expect("<r", "r> <w", "w> <o", "o> <m")
}

func TestWhateverChangesEachFighterHasOneTurnARound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var e encounter.Encounter
		had, due := map[int64]bool{}, map[int64]bool{} // in this round
		ids, standing := rapid.Int64Range(1, 6), func(int64) bool { return false }
		for range 60 {
			id, was, text := ids.Draw(t, "id"), e, fmt.Sprint(e)
			switch rapid.IntRange(0, 6).Draw(t, "act") {
			case 0, 1:
				e = e.Join(nil, rolled(id, rapid.IntRange(0, 9).Draw(t, "margin")))
			case 2:
				e, _ = e.Leave(id)
				delete(due, id)
			case 3:
				e = e.Move(id, ids.Draw(t, "before"))
			case 4:
				e = e.SetTimer(encounter.Timer{Owner: id, Name: "x", Of: ids.Draw(t, "of"), AtEnd: id%2 == 0})
			default:
				if len(e.Order()) == 0 {
					continue
				}
				next, steps := e.Next(standing)
				back, _ := next.Back()
				if again, stepsAgain := back.Next(standing); again.Current != next.Current || again.Round != next.Round || !reflect.DeepEqual(steps, stepsAgain) {
					t.Fatalf("back and on again gives %v, not %v", stepsAgain, steps)
				}
				if next.Round > e.Round {
					if len(due) > 0 {
						t.Fatalf("%v were skipped", due)
					}
					clear(had)
					for _, f := range next.Order() {
						due[f.ID] = true
					}
				}
				e = next
				if had[e.Current] {
					t.Fatalf("%d has a second turn", e.Current)
				}
				had[e.Current] = true
				delete(due, e.Current)
			}
			if err := e.Validate(); err != nil || fmt.Sprint(was) != text {
				t.Fatalf("it is damaged, or the earlier value has changed: %v", err)
			}
		}
	})
}
