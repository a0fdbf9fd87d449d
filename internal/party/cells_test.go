package party_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/party"
)

// belongings lists each feature with the numbers that it states, and then the notes.
func belongings(c *character.Character) string {
	var all []string
	for _, f := range c.State().Features {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(f.Name, " ", f.Fields["damage"], " ", f.Fields["attacks"], " ", strings.Replace(f.Fields["extra"], "true", "too", 1))), " "))
	}
	return strings.Join(all, ", ") + " | " + c.State().Notes
}

func TestASheetThatUpdatesNeedsNoScores(t *testing.T) {
	wren := must(readAs("lfg", wrenWith("Gold\n5"), party.Options{})).Characters()[0]
	for _, text := range []string{"Name,HP,Gold\nwren,10/27,40", ",Wren\nCurrent HP,10\nGold,40", "PC,HP,Gold\nWren,10/27,40\nTotal,10,40"} {
		row := must(readAs("lfg", text, over(wren))).Rows[0]
		if got := row.Changes(true); !slices.Contains(got, "Hit points: 27/27 → 10/27") || !slices.Contains(got, "Gold: 5 → 40") || reopened(row.Character).State().Scores["str"] != 16 {
			t.Errorf("%q: got %q", text, got)
		}
	}
	for text, want := range map[string]string{
		"Name,Str,Dex,Con,Int,Perc,HP\nWren,,,,,,10/27\nAsh,9,9,9,9,9,5": `row 3: "Ash" is a new character, and there is no heading for will or cha`,
		"Name,Str,Dex,Con,Int,Perc\nAsh,9,9,9,9,9":                       "row 1: there is no heading for will or cha",
		"Name,Gold,Gold\nWren,1,2":                                       "column B already gives gold",
	} {
		if _, err := readAs("lfg", text, over(wren)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestGearIsFoundAsPeopleDescribeIt(t *testing.T) {
	for _, c := range []struct {
		cells, want string
		ac          int64
	}{
		{"Armour\nMedium + Shield", "Medium armour, Shield | ", 15},
		{"Armour\nHeavy armor & shield", "Heavy armour, Shield | ", 17},
		{"Armour,AC\nLeather and shield,13", "Shield, Unlisted armour | Armour: Leather", 13},
		{"Armour\nMedium (chain)", "Medium armour | Armour: Medium (chain)", 14},
		{"Armour\nHeavy cloak", " | Armour: Heavy cloak", 11},
		{"Armour\nLeather without shield", " | Armour: Leather without shield", 11},
		{"Armour,Shield\nNo armour,No shield", " | ", 11},
		{"Armour,Shield\n3,Wooden shield", "Shield, Unlisted armour | Armour: Wooden shield", 15},
		{"Weapons\nGreataxe / Short bow", "Great axe, Shortbow | ", 11},
		{"Weapons\nDagger x2; Silver dagger; Longsword +1", "Dagger, Longsword | Weapon: Dagger x2\nWeapon: Silver dagger\nWeapon: Longsword +1", 11},
		{"Weapons\nSling bullets", " | Weapon: Sling bullets", 11},
		{"Gear\nFlint and steel", "Flint and steel | ", 11},
	} {
		wren := reopened(must(readAs("lfg", wrenWith(c.cells), party.Options{})).Characters()[0])
		if got, ac := belongings(wren), wren.Sheet().Value("ac").Int64(); got != c.want || ac != c.ac {
			t.Errorf("%q: got %q and armour class %d, want %q and %d", c.cells, got, ac, c.want, c.ac)
		}
		if row := must(readAs("lfg", wrenWith(c.cells), over(wren))).Rows[0]; row.Outcome() != party.Unchanged {
			t.Errorf("%q, a second time: %q", c.cells, row.Changes(false))
		}
	}
}

func TestGoldCanHaveItsUnit(t *testing.T) {
	for cell, want := range map[string]string{"30 gp": "30", "30GP": "30", "30 gold": "30", `"1,000,000"`: "1000000", `"1,250.5 gp"`: "1250.5", "30 sp": "", "3 gp 5 sp": "", "gp": ""} {
		got, err := readAs("lfg", wrenWith("Gold\n"+cell), party.Options{})
		if (err != nil) != (want == "") || (err == nil && !slices.Contains(got.Rows[0].Changes(true), "Counter: Gold ("+want+")")) {
			t.Errorf("%s: got %v and %v, want %q", cell, got.Rows, err, want)
		}
	}
}

func TestEachAttackGetsItsOwnDamage(t *testing.T) {
	for cells, want := range map[string]string{
		"Claw, Bite\t1d4, 1d6":         "Claw 1d4, Bite 1d6 | ",
		"2 Claws / Bite\t1d6/1d6/1d10": "Claws 1d6 2, Bite 1d10 too | ",
		"2 x Claw, 1 Bite\t1d6/1d10+1": "Claw 1d6 2, Bite 1d10+1 too | ",
		"Claw/claw/Bite\t1d3/1d3/1d8":  "Claw 1d3 2, Bite 1d8 too | ",
		"Spear or Sling\t1d6 or 1d4":   "Spear 1d6, Sling 1d4 | ",
		"3\t1d6/1d6/1d10":              "Strike 1d6 2, Second strike 1d10 too | ",
		"1\t1d8":                       "Strike 1d8 | ",
		"+2\t1d8":                      "Strike 1d8 | Attack: +2",
		"Claw, Bite, Tail\t1d4, 1d6":   " | Weapon: Claw, Bite, Tail 1d4, 1d6",
		"Claw/Claw\t1d4/1d6":           " | Weapon: Claw/Claw 1d4/1d6",
	} {
		options := party.Options{Reading: party.Reading{Monsters: true}, Roller: dice.Seeded(1)}
		if got := belongings(must(readAs("lfg", "Name\tAttacks\tDamage\nBear\t"+cells, options)).Characters()[0]); got != want {
			t.Errorf("%q: got %q, want %q", cells, got, want)
		}
	}
}
