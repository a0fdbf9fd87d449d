package rules_test

import (
	"strings"
	"testing"

	"github.com/statline/statline/rules"
)

func TestAStatLineWithALabelAndNoNumberIsRefused(t *testing.T) {
	for _, c := range []struct{ game, line, want string }{
		{"lfg", "Goblin AC 11 HD 1 HP banana", `in "HP banana": HP needs a number`},
		{"lfg", "Goblin AC 11 HD 1 HP banana Spear 1d6", `in "HP banana": HP needs a number`},
		{"lfg", "Goblin AC 11 HD 1 HP about twenty", `in "HP about": HP needs a number`},
		{"lfg", "Goblin HP banana AC 11 HD 1", `in "HP banana": HP needs a number`},
		{"lfg", "Goblin AC 11, HD 1, Spear 1d6, HP lots, S9", `in "HP lots": HP needs a number`},
		{"lfg", "Goblin AC 11 hp banana", `in "hp banana": hp needs a number`},
		{"lfg", "Goblin AC 11 HP -3", `in "HP -3": HP needs a number`},
		{"lfg", "Goblin AC 11 HP 2d8", `in "HP 2d8": HP needs a number`},
		{"lfg", "Goblin AC 11 HP 1O", `in "HP 1O": HP needs a number`},
		{"lfg", "Goblin AC 11 HP", `in "HP": HP needs a number`},
		{"lfg", "Goblin AC 11 HD ? Spear 1d6", `in "HD ?": HD needs a number`},
		{"lfg", "Orc AC: thirteen HD 2 Axe 1d8", `in "AC thirteen": AC needs a number`},
		{"lfg", "Orc Armor Class: 13 Hit Points: very many", `in "Hit Points very": Hit Points needs a number`},
		{"metaforce", "Drone HP 18 Evasion high Str 1", `in "Evasion high": Evasion needs a number`},
		{"fate", "Thug Fight +2, Athletics good, Stress 1", `in "Athletics good": Athletics needs a number`},
		{"cairn", "Troll HP 12, 1 Armor", `in "HP 12": HP needs a number`},
	} {
		if _, err := must(rules.Builtin(c.game)).ReadStatLine(c.line); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.line, err, c.want)
		}
	}
}

func TestLabelsInANameOrInProseAreOnlyWords(t *testing.T) {
	for _, c := range []struct{ game, line, name, notes string }{
		{"lfg", "Troll AC 13 HD 6 Regains 2 HP each round", "Troll", "Regains 2 HP each round"},
		{"lfg", "Troll AC 13 HD 6 Claw 1d6. HP return at dawn", "Troll", "HP return at dawn"},
		{"lfg", "Troll AC 13 HP 30 HP regenerate", "Troll", "HP regenerate"},
		{"lfg", "Guard AC 14 HD 1 Will not flee", "Guard", "Will not flee"},
		{"lfg", "Shadow AC 12 HD 2 Touch 1d4 Str drain", "Shadow", "Str drain"},
		{"lfg", "Shadow AC 12 HD 2. Luck drain", "Shadow", "Luck drain"},
		{"lfg", "Ogre AC 12 HD 4 BOSS Lair: hills", "Ogre", "Lair: hills"},
		{"lfg", "Old Will o' Wisp AC 18", "Old Will o' Wisp", ""},
		{"metaforce", "Corrupt MP Guard HP 10 Mind Blast +4 1d8", "Corrupt MP Guard", ""},
		{"cairn", "Leech 3 HP, bite (d4), drains STR quickly", "Leech", "drains STR quickly"},
	} {
		block, err := must(rules.Builtin(c.game)).ReadStatLine(c.line)
		if err != nil || block.Name != c.name || block.Notes != c.notes {
			t.Errorf("%s: got %+v, %v", c.line, block, err)
		}
	}
}
