package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/statline/statline/rules"
)

func TestManualHasTheUsualKindsWithTheirFields(t *testing.T) {
	for line, flag := range map[string]string{"item add": "count", "status set": "magnitude", "check": "length", "monster": "weapon"} {
		if cmd, _, err := Commands().Find(strings.Fields(line)); err != nil || cmd.Flag(flag) == nil {
			t.Errorf("%s lacks --%s: %v", line, flag, err)
		}
	}
}

func TestUsualKindsAndParametersAreThoseOfABuiltInGame(t *testing.T) {
	known := map[string]bool{}
	for _, id := range rules.BuiltinIDs() {
		rs, err := rules.Builtin(id)
		if err != nil {
			t.Fatal(err)
		}
		for _, kind := range rs.Kinds {
			for i, field := range kind.Fields {
				known[fmt.Sprint(flagName(kind.Name), i == 0, field.ID, field.Type)] = true
			}
		}
		for _, check := range rs.Checks {
			for _, param := range check.Params {
				known[param.ID] = true
			}
		}
	}
	for _, kind := range usualKinds {
		for i, field := range kind.stub().Fields {
			if !known[fmt.Sprint(kind.id, i == 0, field.ID, field.Type)] {
				t.Errorf("no game's %s has the %s field %s in that place", kind.id, field.Type, field.ID)
			}
		}
	}
	for _, param := range stubFields(usualParams) {
		if !known[param.ID] {
			t.Errorf("no game's check takes %s", param.ID)
		}
	}
}
