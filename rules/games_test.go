package rules_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type scores = map[string]int64

func sheetOf(game string, options map[string]string, level int, given scores, effects ...rules.Feature) *rules.Sheet {
	rs := must(must(rules.Builtin(game)).With(options))
	facts := rs.BlankFacts()
	facts.Level, facts.Features = level, effects
	for id, score := range given {
		facts.Scores[id] = score
	}
	return must(rs.Evaluate(facts))
}

func TestBuiltinExamplesHold(t *testing.T) {
	for _, id := range rules.BuiltinIDs() {
		if count, err := must(rules.Builtin(id)).RunExamples(t.Context()); err != nil || count == 0 {
			t.Errorf("%s: %d examples, %v", id, count, err)
		}
	}
}

func TestEveryScoreAgainstTheModifierTable(t *testing.T) {
	want := []int64{-3, -3, -3, -3, -2, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9}
	for i, modifier := range want {
		for _, id := range []string{"str", "dex", "con", "int", "perc", "will", "cha"} {
			sheet := sheetOf("lfg", nil, 1, nil, rules.Feature{Kind: "effect", Name: "test", Set: map[string]string{id: fmt.Sprint(i + 1)}, ExceedMax: true})
			if got := sheet.Value(id + "_mod"); got != dice.Int(modifier) {
				t.Errorf("%s %d: got %v, want %d", id, i+1, got, modifier)
			}
		}
	}
}

func TestEveryAttributeDieFaceByFace(t *testing.T) {
	sides := []int64{0, 4, 6, 8, 10, 12, 12, 12, 12, 12, 12, 12, 12}
	for _, floor := range []string{"die", "total"} {
		for score := range int64(13) {
			sheet := sheetOf("metaforce", map[string]string{"die_floor": floor, "attribute_max": "12"}, 1, scores{"per": score})
			attempt := must(sheet.Prepare(rules.Request{Check: "setup", Attribute: "Perception"}, rules.Gear{}))
			if _, err := attempt.Roll(dice.FromFaces(sides[score] + 1)); (err == nil) != (score == 0) {
				t.Errorf("attribute %d: a face of %d gives %v", score, sides[score]+1, err)
			}
			if score == 0 && !must(attempt.Roll(dice.FromFaces())).Total.IsZero() {
				t.Error("attribute 0 has no die, and gives 0")
			}
			for face := int64(1); face <= sides[score]; face++ {
				want := max(face, min(score, 5)) + max(score-5, 0)
				if floor == "total" && score > 5 {
					want = max(5, face+score-5)
				}
				if got := must(attempt.Roll(dice.FromFaces(face))).Total; got != dice.Int(want) {
					t.Errorf("floor on the %s, attribute %d, face %d: got %v, want %d", floor, score, face, got, want)
				}
			}
		}
	}
}

func TestNegativeAttributeIsAFlatPenalty(t *testing.T) {
	sheet := sheetOf("metaforce", nil, 1, nil, rules.Feature{Kind: "effect", Name: "Frail", Add: map[string]string{"str": "-2"}})
	attempt := must(sheet.Prepare(rules.Request{Check: "improvised", Attribute: "str"}, rules.Gear{}))
	if got := must(attempt.Roll(dice.FromFaces(7))).Total; got != dice.Int(5) {
		t.Errorf("got %v, want 7 - 2", got)
	}
}

// rulebookOutcome is the attribute check's table, row by row as the game gives it.
func rulebookOutcome(die, score, bonus int64) string {
	switch {
	case die == 20:
		return "terrible failure"
	case die <= min(score+bonus, 18) && die <= score/2:
		return "great success"
	case die <= min(score+bonus, 18):
		return "success"
	case die >= score*3/2+1:
		return "terrible failure"
	}
	return "failure"
}

func TestAttributeCheckForEveryScoreAndFace(t *testing.T) {
	for score := int64(1); score <= 24; score++ {
		sheet := sheetOf("lfg", nil, 1, nil, rules.Feature{Kind: "effect", Name: "test", Set: map[string]string{"will": fmt.Sprint(score)}, ExceedMax: true})
		for _, bonus := range []int64{-9, -2, 0, 1, 4} {
			request := rules.Request{Check: "attribute", Attribute: "will", Bonus: bonus, With: []string{"advantage"}}
			attempt, ways := must(sheet.Prepare(request, rules.Gear{})), map[string]int64{}
			for first := int64(1); first <= 20; first++ {
				for second := int64(1); second <= 20; second++ {
					ways[rulebookOutcome(min(first, second), score, bonus)]++
				}
				if got, want := must(attempt.Roll(dice.FromFaces(20, first))).Outcome, rulebookOutcome(first, score, bonus); got != want {
					t.Errorf("score %d%+d, die %d: got %s, want %s", score, bonus, first, got, want)
				}
			}
			for _, outcome := range must(attempt.Odds(t.Context(), odds.Options{})).Outcomes {
				if want := big.NewRat(ways[outcome.Name], 400); outcome.Chance.Cmp(want) != 0 {
					t.Errorf("score %d%+d: %s has chance %v, want %v", score, bonus, outcome.Name, outcome.Chance, want)
				}
			}
		}
	}
}

func TestCheckRolls(t *testing.T) {
	explode := map[string]string{"explode": "on"}
	for _, c := range []struct {
		game    string
		options map[string]string
		request rules.Request
		faces   []int64
		want    string
	}{
		{"lfg", nil, rules.Request{Check: "melee", Target: new(int64(15))}, []int64{12}, "15 success"},
		{"lfg", nil, rules.Request{Check: "melee", Target: new(int64(15)), With: []string{"disadvantage"}}, []int64{13, 11}, "14 failure"},
		{"lfg", nil, rules.Request{Check: "ranged", With: []string{"advantage"}}, []int64{3, 12}, "10 "},
		{"lfg", nil, rules.Request{Check: "luck", Attribute: "str"}, []int64{13}, "13 success"},
		{"lfg", nil, rules.Request{Check: "luck"}, []int64{12}, "12 failure"},
		{"lfg", nil, rules.Request{Check: "poison"}, []int64{9}, "9 failure"},
		{"lfg", nil, rules.Request{Check: "initiative", With: []string{"advantage", "disadvantage"}}, []int64{3}, "3 success"},
		{"metaforce", nil, rules.Request{Check: "improvised", Attribute: "str", Target: new(int64(4))}, []int64{11, 1}, "14 critical"},
		{"metaforce", nil, rules.Request{Check: "improvised", Attribute: "str", With: []string{"flat"}, Target: new(int64(5))}, []int64{11}, "14 success"},
		{"metaforce", nil, rules.Request{Check: "skill", Attribute: "str", Bonus: 2, Target: new(int64(18))}, []int64{12}, "17 failure"},
		{"metaforce", explode, rules.Request{Check: "improvised", Attribute: "str"}, []int64{12, 12, 8}, "32 "},
		{"metaforce", explode, rules.Request{Check: "attack", With: []string{"advantage"}}, []int64{12, 12, 5}, "20 "},
		{"metaforce", nil, rules.Request{Check: "attack", With: []string{"ranged"}}, []int64{5}, "5 "},
		{"metaforce", nil, rules.Request{Check: "attack", With: []string{"ranged"}, Attribute: "str"}, []int64{5}, "8 "},
	} {
		given := map[string]scores{"lfg": {"str": 16}, "metaforce": {"str": 3}}[c.game]
		roller := dice.FromFaces(c.faces...)
		result := must(must(sheetOf(c.game, c.options, 1, given).Prepare(c.request, rules.Gear{})).Roll(roller))
		if got := fmt.Sprint(result.Total, " ", result.Outcome); got != c.want || roller.Finish() != nil {
			t.Errorf("%s %+v with %v: got %q, want %q; %v", c.game, c.request, c.faces, got, c.want, roller.Finish())
		}
	}
}

func TestNoPartOfARequestIsIgnored(t *testing.T) {
	sheet := sheetOf("lfg", nil, 1, nil)
	for want, request := range map[string]rules.Request{
		"takes no target":          {Check: "luck", Target: new(int64(3))},
		"takes no attribute":       {Check: "melee", Attribute: "dex"},
		"needs an attribute":       {Check: "attribute"},
		"always uses Dexterity":    {Check: "initiative", Attribute: "str"},
		`did you mean "advantage"`: {Check: "luck", With: []string{"advantge"}},
		`did you mean "poison"`:    {Check: "poisn"},
	} {
		if _, err := sheet.Prepare(request, rules.Gear{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", request, err, want)
		}
	}
}

func TestExplanations(t *testing.T) {
	belt := rules.Feature{Kind: "effect", Name: "Belt", Add: map[string]string{"str": "4"}}
	for want, c := range map[string]struct {
		sheet *rules.Sheet
		id    string
	}{
		"Body 11 = 5 base + 3 Strength + 2 Endurance + 0.5 Agility + 1 Charisma, rounded down": {sheetOf("metaforce", nil, 1, scores{"str": 3, "end": 2, "agi": 1, "cha": 2}), "body"},
		"Evasion 10 = the higher of 10 and 5 Reflex":                                           {sheetOf("metaforce", nil, 1, nil), "evasion"},
		"Strength 18 = 16 base score + 4 Belt, capped at the maximum of 18":                    {sheetOf("lfg", nil, 1, scores{"str": 16}, belt), "str"},
		"Strength modifier +3 = the modifier for 18 Strength":                                  {sheetOf("lfg", nil, 1, scores{"str": 16}, belt), "str_mod"},
		"Maximum HP 36 = (1 Level + 11 Body) × 6 HP a level ÷ 2":                               {sheetOf("metaforce", nil, 1, scores{"str": 6}), "hp_max"},
		"Maximum HP 17 = (2 Level + 5 Body) × 5 HP a level ÷ 2, rounded down":                  {sheetOf("metaforce", map[string]string{"hp_per_level": "5"}, 2, nil), "hp_max"},
		"Maximum Luck 12 = 10 + 2 (3 Level ÷ 2, rounded up)":                                   {sheetOf("lfg", nil, 3, nil), "luck_max"},
		"Strength modifier +2 = (15 Strength - 10) ÷ 2, rounded down":                          {sheetOf("5e", nil, 1, scores{"str": 15}), "str_mod"},
		"Evasion 12 = 10 (the higher of 10 and 5 Reflex) + 2 Cloak":                            {sheetOf("metaforce", nil, 1, nil, effect("Cloak evasion+2")), "evasion"},
		"Armour class 7 = 10 - 3 Dexterity modifier + 0 Armour":                                {sheetOf("lfg", nil, 1, nil), "ac"},
	} {
		if got := c.sheet.Explain(must(c.sheet.Ruleset().Value(c.id))).Text; got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
	for score, want := range map[string]rules.Mark{"2": rules.Assumed, "19": rules.Core, "21": rules.Companion} {
		sheet := sheetOf("lfg", nil, 1, nil, rules.Feature{Kind: "effect", Name: "test", Set: map[string]string{"str": score}, ExceedMax: true})
		if got := sheet.Explain(must(sheet.Ruleset().Value("str_mod"))).Source; got != want {
			t.Errorf("the modifier for %s is marked %q, want %q", score, got, want)
		}
	}
}

func TestOpposedResultsAreRanked(t *testing.T) {
	ranked := [][2]rules.Result{
		{{Outcome: "success", Success: true}, {Outcome: "terrible failure", Margin: dice.Int(2)}},
		{{Outcome: "success", Success: true, Margin: dice.Int(5)}, {Outcome: "great success", Success: true, Margin: dice.Int(4)}},
		{{Margin: dice.Int(13)}, {Outcome: "success", Success: true, Margin: dice.Int(9)}},
	}
	for _, pair := range ranked {
		if pair[0].Compare(&pair[1]) <= 0 || pair[1].Compare(&pair[0]) >= 0 {
			t.Errorf("%+v is not ahead of %+v", pair[0], pair[1])
		}
	}
}

func TestACriticalShowsItsWorking(t *testing.T) {
	request := rules.Request{Check: "melee", Args: map[string]string{"weapon": "longsword"}}
	result := must(must(sheetOf("lfg", nil, 3, scores{"str": 16}).Prepare(request, rules.Gear{})).Roll(dice.FromFaces(20)))
	if damage := result.Following[0].Roll; damage.Expression != "max(0, maximum(1d8) + 2 + 2)" || damage.Total != dice.Int(12) {
		t.Errorf("got %v from %s", damage.Total, damage.Expression)
	}
}
