package rules_test

import (
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

func TestAFeatureThatIsOffDoesNotIncapacitate(t *testing.T) {
	rs := must(rules.Builtin("lfg"))
	for off, want := range map[bool]string{false: "Dead", true: ""} {
		facts := rs.BlankFacts()
		facts.LevelRolls["class_hp"] = []dice.Number{dice.Int(8)}
		facts.Features = []rules.Feature{{Kind: "condition", Name: "Dead", Off: off}}
		if got := must(rs.Evaluate(facts)).IncapacitatedBy(); got != want {
			t.Errorf("with Off %v: got %q, want %q", off, got, want)
		}
	}
}
