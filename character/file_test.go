package character_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

func adding(name, value, amount string) rules.Feature {
	return rules.Feature{Kind: "effect", Name: name, Add: map[string]string{value: amount}}
}

func TestLimitsOfACharacter(t *testing.T) {
	for name, c := range map[string]struct {
		limit  int
		change func(c *character.Character, i int) error
	}{
		"effects": {100, func(c *character.Character, i int) error { return c.AddFeature(adding(fmt.Sprint(i), "ac", "level")) }},
		"skills":  {97, func(c *character.Character, i int) error { return addSkill(c, fmt.Sprint(i)) }}, // a Fighter starts with three, and two weapons
		"weapons": {98, func(c *character.Character, i int) error { return addWeapon(c, fmt.Sprint(i), "1d6") }},
		"name":    {100, func(c *character.Character, i int) error { return c.Rename(strings.Repeat("é", i)) }},
		"notes":   {2, func(c *character.Character, i int) error { return c.SetNotes(strings.Repeat("é", 19_998+i)) }},
		"changes by effects": {50, func(c *character.Character, i int) error {
			five := map[string]string{"str": "1", "dex": "1", "con": "1", "int": "1", "cha": "1"}
			return c.AddFeature(rules.Feature{Kind: "effect", Name: fmt.Sprint(i), Add: five, Set: five})
		}},
		"raises past the maximum": {1 + 2 + 100, func(c *character.Character, i int) error {
			if i == 1 {
				return c.AddFeature(adding("Giant", "str_max", "500"))
			}
			return c.Raise("str")
		}},
	} {
		subject := fighter()
		for i := range c.limit {
			if err := c.change(subject, i+1); err != nil {
				t.Fatalf("%s, at %d: %v", name, i+1, err)
			}
		}
		file := saved(subject)
		if err := c.change(subject, c.limit+1); err == nil || !bytes.Equal(saved(subject), file) {
			t.Errorf("%s: past the limit, got %v", name, err)
		}
		if _, err := character.Load(bytes.NewReader(file)); err != nil {
			t.Errorf("%s: at the limit, %v", name, err)
		}
	}
}

func TestARaisePastTheMaximumNeedsItsEffectInAFileToo(t *testing.T) {
	c := fighter()
	expect(t, c, errors.Join(c.AddFeature(adding("Giant", "str_max", "1")), c.Raise("str"), c.Raise("str"), c.Raise("str")), scores{"str": 19})
	file := bytes.ReplaceAll(saved(c), []byte(`{"str_max":`), []byte(`{"dex_max":`))
	if _, err := character.Load(bytes.NewReader(file)); !errors.Is(err, character.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestTheLargestFile(t *testing.T) {
	file := saved(fighter())
	file = append(file, bytes.Repeat([]byte(" "), 32<<20-len(file))...)
	if _, err := character.Load(bytes.NewReader(file)); err != nil {
		t.Error(err)
	}
	if _, err := character.Load(bytes.NewReader(append(file, ' '))); err == nil || !strings.Contains(err.Error(), "32 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAnExportIsNotTakenForBadlySavedText(t *testing.T) {
	for file, want := range map[string]string{
		"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n": "this is a PDF, not a character file",
		"PK\x03\x04\x14\x00\x08\x08":    "this is a workbook",
		"{\"name\": \"Zo\xeb\"}":        "save the file as UTF-8",
	} {
		refused(t, second(character.Load(strings.NewReader(file))), want)
	}
}

func TestAFloodOfEmptyEntriesIsRefused(t *testing.T) {
	for count, want := range map[int]string{100_000: "entry 1: it has no time", 4_200_000: "4,194,304 values"} {
		file := `{"format": 2, "history": [` + strings.Repeat("{},", count) + "{}]}"
		if _, err := character.Load(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%d entries: got %v, want %q", count, err, want)
		}
	}
}

// The rules are a few lines, so that most changes fall in the history.
const tinyGame = `format: 1
attributes: [a, b]
level_rolls: {hp_max: 1d6}
inputs: {gear: 0}
pools: {hp: }
skills: Skill
holds: {aim: {uses: {hit: }}}
methods: {m: {roll: 2d6kh1, penalty: 1}}
checks: {c: {roll: 1d6! + aim_hit, holds: aim, spends: aim, reroll: hp, always: {results: {cut: weapon_dice}}}}`

func FuzzLoad(f *testing.F) {
	rs, roller := must(rules.Load("tiny.yaml", strings.NewReader(tinyGame), nil)), dice.Seeded(1)
	c := must(character.New(rs, character.Creation{}, roller))
	f.Add(saved(c))
	err := errors.Join(c.LevelUp(2, roller), c.Raise("a"), c.SetInput("gear", dice.Int(2)), addSkill(c, "s"), addWeapon(c, "w", "1d4"),
		c.AddFeature(adding("e", "a", "b/2")), c.SwitchFeature("effect", "e", false), c.Spend("hp", dice.Int(1)), c.Undo())
	f.Add(saved(c))
	must(c.MoveTo(rs, nil, roller))
	must(c.Check(rules.Request{Check: "c", Args: map[string]string{"weapon": "w"}}, roller))
	f.Add(saved(c))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		c, err := character.Load(bytes.NewReader(file))
		if err != nil {
			return
		}
		sheet.Of(t.Context(), c).Print(&term.Printer{Out: io.Discard, Width: 80})
		sheet.JSON(c, c.Ruleset().Values...)
		for i, e := range c.History() {
			narrate.TellEntry(i+1, &e, c.Ruleset()).JSON()
			for _, roll := range e.Rolls() {
				roll.Detail()
			}
		}
		_, _ = c.Reroll(dice.Seeded(1))
		_, _, _ = c.LevelUp(c.Level()+1, dice.Seeded(1)), c.Raise("a"), c.Undo()
		if _, err := character.Load(bytes.NewReader(saved(c))); err != nil {
			t.Errorf("a character that was changed and saved does not load: %v", err)
		}
	})
}

func BenchmarkOpenAndShow(b *testing.B) {
	file := saved(fighter())
	for b.Loop() {
		sheet.Of(b.Context(), must(character.Load(bytes.NewReader(file)))).Print(&term.Printer{Out: io.Discard, Width: 80})
	}
}

func addWeapon(c *character.Character, name, damage string) error {
	return c.AddFeature(rules.Feature{Kind: "weapon", Name: name}.With("damage", damage))
}

func addSkill(c *character.Character, name string) error {
	return c.AddFeature(rules.Feature{Kind: "skill", Name: name})
}
