package rules_test

import (
	"os"
	"strings"
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

func format1() rules.Source {
	return rules.Source{Name: "lfg.yaml", Text: string(must(os.ReadFile("builtin/format1/lfg.yaml")))}
}

func TestFormat1HouseRulesGetTheCorrectionsWhereTheyFit(t *testing.T) {
	for house, outdated := range map[string]bool{
		"options: {attribute_max: 20}":                                    false,
		"choices: {class: {from: {knight: {values: {hit_die: 1d6}}}}}":    false,
		"checks: {sneak: {like: attribute, attribute: dex}}":              false,
		"checks: {shove: {roll: d_high + skill_rating, reroll: rerolls}}": false,
		"checks: {melee: {roll: d_high + 2 * melee_attack}}":              true,
		"checks: {kick: {like: melee, roll: d_high + 1}}":                 true,
		"choices: {race: {from: [Orc, Goblin]}}":                          true,
		"skills: {list: [Rowing]}":                                        true,
		"values: {survival: 3}":                                           true,
		"inputs: {armour: null}\nvalues: {ac: 10, boss: 1}":               true,
	} {
		for _, head := range []string{"extends: lfg\n", "format: 1\nextends: lfg\n"} {
			rs, err := load(head + house)
			if err != nil || rs.Outdated() != outdated {
				t.Fatalf("%s: got %v, and outdated is %v", house, err, !outdated)
			}
			stored := must(rules.FromSources([]rules.Source{format1(), {Name: "house.yaml", Text: head + house}}))
			if corrected := stored.Corrected(); !stored.Outdated() || (corrected == nil) != outdated {
				t.Errorf("%s: stored, it can be corrected: %v", house, corrected != nil)
			} else if must(stored.With(nil)).Corrected() != corrected {
				t.Errorf("%s: it was corrected twice", house)
			}
		}
	}
}

func TestStoredRulesStayAsTheyWere(t *testing.T) {
	for _, c := range []struct {
		rs   *rules.Ruleset
		want string
	}{
		{must(rules.FromSources([]rules.Source{format1()})), "17, success; Damage 0"},              // 20 - 3, and 2 - 3
		{must(rules.FromSources([]rules.Source{format1()})).Corrected(), "18, critical; Damage 6"}, // 8 - 3 + 1
	} {
		request := rules.Request{Check: "melee", Target: new(int64(10)), Args: map[string]string{"weapon": "1d8"}}
		result := must(must(must(c.rs.Evaluate(c.rs.BlankFacts())).Prepare(request, rules.Gear{})).Roll(dice.FromFaces(20, 2)))
		if !strings.HasSuffix(result.String(), c.want) {
			t.Errorf("got %v, want %s", result, c.want)
		}
	}
}

// A built-in game skips the trials that other files get when they load.
func TestTheBuiltInGamesPassEveryTrial(t *testing.T) {
	for _, id := range rules.BuiltinIDs() {
		rs, err := load(must(rules.Builtin(id)).Sources()[0].Text)
		if err == nil {
			_, err = rs.RunExamples(t.Context())
		}
		if err != nil || must(rules.Builtin(id)).Outdated() {
			t.Errorf("%s: %v", id, err)
		}
	}
}

func TestThePreviewOfCorrectionsNamesThemOnce(t *testing.T) {
	then := must(rules.FromSources([]rules.Source{format1()}))
	now := then.Corrected()
	preview := strings.Join(must(now.Evaluate(now.BlankFacts())).ChangesFrom(must(then.Evaluate(then.BlankFacts()))), "\n")
	for text, want := range map[string]bool{"The skill Athletics now comes with Fighter": true, "is a critical": true, "A 19 or a 20 always fails": true, "check traps": false} {
		if strings.Contains(preview, text) != want {
			t.Errorf("%q is there: %v, in\n%s", text, !want, preview)
		}
	}
	if _, err := then.ReadStatLine("Rat AC 11"); err == nil || !strings.Contains(err.Error(), "corrected rules") {
		t.Errorf("reading a line gives %v", err)
	}
}
