package rules_test

import (
	"strings"
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

func TestOnlookersSeeNothingThatAFeatureAdds(t *testing.T) {
	const house = `format: 2
extends: lfg
features:
  effect:
    catalogue:
      bless: {checks: {to: [melee, ranged], bonus: 1}}
      fiery: {after: {ranged: {results: {fire: 3}}}}
`
	rs := must(rules.Load("house.yaml", strings.NewReader(house), nil))
	facts := rs.BlankFacts()
	for id := range facts.Scores {
		facts.Scores[id] = 10
	}
	facts.LevelRolls = map[string][]dice.Number{"class_hp": {dice.Int(8)}}
	facts.Features = []rules.Feature{{Kind: "effect", Name: "Bless"}, {Kind: "effect", Name: "Fiery"}}
	sheet := must(rs.Evaluate(facts))
	for check, want := range map[string]string{
		"melee":  "Melee attack (1d6) against 12: 12, success; Damage 4",
		"ranged": "Ranged attack (1d6) against 12: 12, success",
	} {
		request := rules.Request{Check: check, Target: new(int64(12)), Args: map[string]string{"weapon": "1d6"}}
		result := must(must(sheet.Prepare(request, rules.Gear{})).Roll(dice.FromFaces(10, 4)))
		if got := rs.PublicResult(result, "").String(); got != want || !strings.Contains(result.Title, "Bless") {
			t.Errorf("%v is seen as %q, want %q", result, got, want)
		}
		if got := must(rules.Builtin("metaforce")).PublicResult(result, "").String(); strings.Contains(got, "Bless") {
			t.Errorf("under other rules it is seen as %q", got)
		}
	}
}
