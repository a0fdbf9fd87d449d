package web

import "testing"

func TestSpoken(t *testing.T) {
	for roll, want := range map[string]string{
		"1d4min1": "d4", "1d8min3": "d8 (at least 3)", "1d12min5 + 5": "d12 (at least 5) + 5", "max(5, 1d12 + 2)": "max(5, d12 + 2)",
		"11d6": "11d6", "2d6min2": "2d6min2", "1d6ro1": "1d6ro1", "+1": "+1",
	} {
		if got := spokenDice(roll); got != want {
			t.Errorf("%s is spokenDice as %q, not %q", roll, got, want)
		}
	}
}

func TestSentence(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "écu is taken": "Écu is taken.", "Luck: none is left": "Luck: none is left.", "did you mean wits?": "Did you mean wits?",
		"game.yaml:3:1: a fault": "game.yaml:3:1: a fault", "hp_max is in a cycle": "hp_max is in a cycle",
	} {
		if got := sentence(text); got != want {
			t.Errorf("%q became %q, not %q", text, got, want)
		}
	}
}
