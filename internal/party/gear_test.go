package party_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/party"
	"github.com/statline/statline/rules"
)

// wrenWith is a level 3 Fighter whose Dexterity gives armour class 11. Light, medium and heavy armour add 1, 3 and 5, and a shield 1.
func wrenWith(cells string) string {
	headings, row, _ := strings.Cut(cells, "\n")
	return "Name,Class,Level,Str,Dex,Con,Int,Perc,Will,Cha,HP," + headings + "\nWren,Fighter,3,16,14,13,11,10,8,7,27," + row
}

func TestArmourThatIsAddedLaterCountsOnce(t *testing.T) {
	for _, c := range []struct {
		cells, added string
		want         []int64 // at first, and after each addition
	}{
		{"AC\n14", "medium shield heavy", []int64{14, 14, 15, 17}},
		{"AC\n15 (chain)", "medium shield", []int64{15, 14, 15}},
		{"AC\n15", "shield medium", []int64{15, 16, 15}},
		{"AC\n12", "shield light", []int64{12, 13, 13}},
		{"AC\n14", "Buckler heavy", []int64{14, 15, 17}},
		{"AC,Shield\n15,yes", "heavy", []int64{15, 17}},
		{"AC,Shield\n14,No", "shield medium", []int64{14, 15, 15}},
		{"Armour,Shield\nMedium,x", "heavy", []int64{15, 17}},
		{"Armour,Shield\n3,+2", "heavy", []int64{16, 18}},
		{"Shield,Armour,AC\n1,3,15", "medium", []int64{15, 15}},
		{"AC\n14", "Scales", []int64{14, 13}},
		{"AC\n9", "light", []int64{9, 10}},
		{"Armour\n3", "heavy", []int64{14, 16}},
		{"AC,Armour\n15,3", "heavy", []int64{15, 17}}, // the point that armour does not explain stays
		{"AC,Armour\n16,Medium", "heavy", []int64{16, 18}},
		{"AC,Armour\n15,\"Chain mail, shield\"", "medium", []int64{15, 15}},
		{"AC,Armour\n15,Medium", "shield heavy", []int64{15, 15, 17}},
		{"AC,Armour\n15,Medium", "heavy shield", []int64{15, 17, 17}},
		{"Armour\nNone", "light", []int64{11, 12}},
	} {
		wren := must(readAs("lfg", wrenWith(c.cells), party.Options{})).Characters()[0]
		got := []int64{wren.Sheet().Value("ac").Int64()}
		for name := range strings.FieldsSeq(c.added) {
			armour := rules.Feature{Kind: "armour", Name: name}
			if bonus, own := map[string]string{"Scales": "2", "Buckler": "1"}[name]; own {
				armour = armour.With("bonus", bonus)
			}
			must(0, wren.AddFeature(armour))
			wren = reopened(wren)
			got = append(got, wren.Sheet().Value("ac").Int64())

			text, _ := write(wren)
			if back := must(readAs("lfg", text, party.Options{})).Characters()[0]; len(back.Sheet().ChangesFrom(wren.Sheet())) > 0 {
				t.Errorf("%q with %s came back with %q", c.cells, name, back.Sheet().ChangesFrom(wren.Sheet()))
			}
			if row := must(readAs("lfg", wrenWith(c.cells), over(wren))).Rows[0]; row.Outcome() != party.Unchanged {
				t.Errorf("%q with %s, a second time: %q", c.cells, name, row.Changes(false))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q with %s: got %v, want %v", c.cells, c.added, got, c.want)
		}
	}
}

func TestALaterSheetChangesUnlistedArmour(t *testing.T) {
	var options party.Options
	for _, step := range [][2]string{
		{"AC\n12", "12 1"}, {"AC,Armour\n13,Shield", "13 2"}, {"AC\n16", "16 5"}, {"AC,Armour\n17,\"Heavy, Shield\"", "17 6"},
	} {
		c := reopened(must(readAs("lfg", wrenWith(step[0]), options)).Characters()[0])
		if has := fmt.Sprint(c.Sheet().Value("ac"), " ", c.Sheet().Value("armour")); has != step[1] || c.Corrections() != nil {
			t.Errorf("%q: got %s with %v, want %s", step[0], has, c.Corrections(), step[1])
		}
		options = over(c)
	}
}

func TestAnImportedAttackBonusRisesWithTheLevel(t *testing.T) {
	// A Fighter's is the level.
	for cell, want := range map[string]string{"+3": "3 4", "5": "5 6", "3*": "3 3"} {
		c := must(readAs("lfg", wrenWith("Attack bonus\n"+cell), party.Options{})).Characters()[0]
		text, _ := write(c)
		for _, c := range []*character.Character{c, must(readAs("lfg", text, party.Options{})).Characters()[0]} {
			before := c.Sheet().Value("attack_bonus")
			must(0, c.LevelUp(4, dice.Seeded(1)))
			if has := fmt.Sprint(before, " ", c.Sheet().Value("attack_bonus")); has != want {
				t.Errorf("%s: got %s, want %s", cell, has, want)
			}
		}
	}
}

func TestSkillsAndGearComeBack(t *testing.T) {
	c := must(readAs("lfg", wrenWith("Skills,Weapons,Armour,Gear,Gold\nStealth,\"Longsword, Claw 1d4+1\",Heavy,\"=1+1, Torch x3, Épée (bent, old)\",120"), party.Options{})).Characters()[0]
	must(0, errors.Join(c.AddFeature(rules.Feature{Kind: "item", Name: "Salt, pepper"}), c.AddFeature(rules.Feature{Kind: "item", Name: "Room 101"})))
	kept := c.State().Features[:8]
	text, warnings := write(c)
	if want := "Wren: the spreadsheet has no column for the item Salt, pepper or the item Room 101"; !slices.Equal(warnings, []string{want}) || !strings.Contains(text, `"'=1+1, Torch x3`) || !strings.HasPrefix(text, "\ufeff") {
		t.Errorf("got %q and %q", text, warnings)
	}
	var book bytes.Buffer
	must(party.WriteWorkbook(&book, []*character.Character{c}))
	for _, file := range []string{text, book.String()} {
		back := must(readAs("lfg", file, party.Options{})).Characters()[0].State().Features
		for _, f := range kept {
			if len(back) != len(kept) || !slices.ContainsFunc(back, func(b rules.Feature) bool { return b.Equal(&f) }) {
				t.Errorf("%v is not in %v", f, back)
			}
		}
	}
}
