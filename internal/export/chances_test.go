package export_test

import (
	"compress/zlib"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/export"
	"github.com/statline/statline/rules"
)

func TestACheckThatCannotFailShowsItsMeanCost(t *testing.T) {
	creation := character.Creation{Name: "Cross"}
	creation.Assign = map[string]int64{"skirmish": 2, "prowl": 2, "hunt": 1, "sway": 1, "command": 1}
	text, _ := written(t, "markdown", must(character.New(must(rules.Builtin("blades")), creation, dice.Seeded(1))))
	// 6 less the highest die, whose mean is 3.5 for one die and 161/36 for two.
	contains(t, text, "**Resist with insight**: highest(1d6) · mean cost 2.5\n", "**Resist with prowess**: highest(2d6) · mean cost 1.5\n")
}

func TestACheckAgainstAnEmptyTrackNamesIt(t *testing.T) {
	const game = `pools: {strain: {max: 9, start: %s}}
checks: {relax: {roll: 1d6, outcomes: [success: roll <= strain, failure: otherwise]}, hope: {roll: 1d6, outcomes: [success: roll > 6, failure: otherwise]}}`
	for start, want := range map[string]string{"0": "1d6 · by strain\n", "3": "1d6 ≤ 3 · 50%\n"} {
		text, _ := written(t, "markdown", homebrewIn(2, strings.Replace(game, "%s", start, 1)))
		contains(t, text, "**Relax**: "+want, "**Hope**: 1d6 · 0%\n")
	}
}

func TestAnAttackIsShownWithTheWeaponThatItRolls(t *testing.T) {
	rs := must(rules.Builtin("cairn"))
	// Against 1 Armour, every face but the 1 hurts.
	for line, want := range map[string]string{"Guard 6 HP, sword (d8)": "Attack 1d8 (Sword)", "Monk 6 HP": "Attack 1d4"} {
		c := must(character.FromStatBlock(rs, *must(rs.ReadStatLine(line)), "", dice.Seeded(1)))
		text, _ := written(t, "markdown", c)
		contains(t, text, want)
	}
	creation := character.Creation{Name: "Wren"}
	creation.Features = []rules.Feature{{Kind: "weapon", Name: "sword"}}
	text, _ := written(t, "markdown", must(character.New(rs, creation, dice.Seeded(1))))
	contains(t, text, "**Attack**: 1d8 (Sword) vs 1 · 87.5%\n")
}

func TestNoPrintIsUnderSixPoints(t *testing.T) {
	setFont := regexp.MustCompile(`([\d.]+) Tf`)
	for _, game := range rules.BuiltinIDs() {
		pdf, _ := written(t, "pdf", named(game, "Wren"))
		var sizes [][]string
		for _, stream := range strings.Split(pdf, ">>\nstream\n")[1:] {
			if content, err := zlib.NewReader(strings.NewReader(stream)); err == nil {
				sizes = append(sizes, setFont.FindAllStringSubmatch(string(must(io.ReadAll(content))), -1)...)
			}
		}
		if len(sizes) == 0 || len(pages(t, pdf)) != 1 {
			t.Errorf("%s has no text, or more than a page", game)
		}
		for _, size := range sizes {
			if must(strconv.ParseFloat(size[1], 64)) < 6 {
				t.Errorf("%s has print of %s points", game, size[1])
			}
		}
	}
}

func TestALongRollGoesOnToASecondLine(t *testing.T) {
	pdf, _ := written(t, "pdf", named("ironsworn", "Wren"))
	contains(t, pages(t, pdf)[0], "Make camp\nmin(10, 1d6 + 5) against 2d10\n")
}

func TestABlankSheetAsksForALevelOnlyIfThereAreLevels(t *testing.T) {
	for game, want := range map[string]bool{"lfg": true, "cairn": false} {
		var out strings.Builder
		must(export.Blank(&out, must(rules.Builtin(game)), export.Options{}))
		if got := strings.Contains(pages(t, out.String())[0], "Player\nLevel\n"); got != want {
			t.Errorf("%s has a field for the level: %v", game, got)
		}
	}
}

func TestAStatBlockCanHideEveryAttribute(t *testing.T) {
	rs := homebrewIn(2, "values: {guard: {formula: grit, source: assumed}}\nstat_block: {hides: [grit]}").Ruleset()
	text, _ := written(t, "markdown", must(character.FromStatBlock(rs, rules.StatBlock{Name: "Rat"}, "", dice.Seeded(1))))
	contains(t, text, `Guard\*`, "rests on an assumed rule")
}
