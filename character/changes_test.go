package character_test

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

const vesselGame = `format: 1
attributes: [a]
inputs: {size: 30}
level_rolls: {vim: 1d6}
skills: {list: [Rowing]}
pools: {hp: {max: size, overspend: true}, oil: {max: size, start: 2}}
methods: {m: {array: [1]}}`

func vessel() *character.Character {
	return must(character.New(must(rules.Load("vessel.yaml", strings.NewReader(vesselGame), nil)), character.Creation{}, dice.FromFaces(4)))
}

func TestAPoolThatShrinksAndGrowsBackForgetsNothing(t *testing.T) {
	c, n := vessel(), dice.Int[int]
	expect(t, c, errors.Join(c.Spend("hp", n(15)), c.Restore("oil", n(18)), c.AddFeature(adding("Drain", "size", "-25"))), scores{"hp": 0, "oil": 5})
	expect(t, c, errors.Join(c.Restore("hp", n(1)), c.Spend("oil", n(1))), scores{"hp": 1, "oil": 4})
	c = must(character.Load(bytes.NewReader(saved(c))))
	expect(t, c, c.SwitchFeature("effect", "Drain", false), scores{"hp": 16, "oil": 19})
	expect(t, c, errors.Join(c.SwitchFeature("effect", "Drain", true), c.Restore("hp", n(3)), c.Spend("hp", n(2))), scores{"hp": 2})
	expect(t, c, c.RemoveFeature("effect", "Drain"), scores{"hp": 17})
	expect(t, c, errors.Join(c.Undo(), c.Refill("hp")), scores{"hp": 5})
	expect(t, c, c.RemoveFeature("effect", "Drain"), scores{"hp": 30})
}

func TestAFileIsHeldToTheRulesOfALiveChange(t *testing.T) {
	c := vessel()
	expect(t, c, errors.Join(addWeapon(c, "Oar", "1d6"), addSkill(c, "rowing"), c.Spend("hp", dice.Int(7)), c.SetInput("size", dice.Int(40)), c.Rename("Skiff")), nil)
	compacted := must(c.Compacted())
	must(c.MoveTo(c.Ruleset(), nil, dice.FromFaces())) // which does not excuse what came before it
	for _, file := range []string{string(saved(c)), string(saved(compacted))} {
		must(character.Load(strings.NewReader(file)))
		for _, edit := range [][3]string{
			{`"damage":"1d6"`, `"damage":"banana"`, "banana"},
			{`"name":"Rowing"`, `"name":"Flying"`, "Flying"},
			{`"spent":7`, `"spent":-50`, "cannot have had -50 spent"},
			{`"spent":7`, `"spent":50`, "cannot have had 50 spent"},
			{`"Skiff"`, `"\u200b"`, "cannot be empty"},
		} {
			refused(t, second(character.Load(strings.NewReader(strings.Replace(file, edit[0], edit[1], 1)))), edit[2])
		}
	}
	refused(t, second(character.Load(bytes.NewReader(bytes.Replace(saved(c), []byte(`"total":4`), []byte(`"total":99`), 1)))), "can be 1 to 6, not 99")
	expect(t, c, errors.Join(c.SetInput("size", dice.Int(3)), c.Undo()), nil)
	file := string(saved(c))
	last := strings.LastIndex(file, `"from":40`)
	refused(t, second(character.Load(strings.NewReader(file[:last]+`"from":99`+file[last+len(`"from":40`):]))), "is not what entry 8 did")
}

func TestAFormat1FileIsHeldToThemToo(t *testing.T) {
	file := string(must(os.ReadFile("../internal/formats/testdata/1/lfg.json")))
	for _, edit := range [][3]string{{`"value":"1d8"`, `"value":"banana"`, "banana"}, {`"spent":{"hp":5}`, `"spent":{"hp":-50}`, "-50"}} {
		refused(t, second(character.Load(strings.NewReader(strings.Replace(file, edit[0], edit[1], 1)))), edit[2])
	}
}

func TestExplanationsHaveNoFalseParts(t *testing.T) {
	explains := func(c *character.Character, id, want string) {
		t.Helper()
		if got := c.Sheet().Explain(must(c.Ruleset().Value(id))).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	c := brawler(scores{"str": 4, "end": 3})
	expect(t, c, errors.Join(c.LevelUp(2, dice.FromFaces()), c.Raise("agi"), c.Raise("agi"), c.Raise("per")), nil)
	explains(c, "points_left", "Points left 0 = 2 from levels + 1 kept from creation - 3 spent on raises")
	c = fighter()
	expect(t, c, c.Raise("str"), nil)
	explains(c, "str", "Strength 17 = 16 at the start + 1 from raises")
	c = must(character.New(game("5e"), character.Creation{}, dice.Seeded(1)))
	expect(t, c, c.LevelUp(5, dice.FromFaces()), nil)
	explains(c, "proficiency_bonus", "Proficiency bonus +3 = 2 + 1 ((5 Level - 1) ÷ 4)")
}

func TestARecordedCheckIsOneThatTheRulesHave(t *testing.T) {
	c := fighter()
	must(c.Check(rules.Request{Check: "luck"}, dice.FromFaces(2)))
	for _, edit := range [][3]string{
		{`"check":"luck"`, `"check":"banana"`, `no check "banana"`},
		{`"outcome":"success"`, `"outcome":"banana"`, `no outcome "banana"`},
		{`"left":10`, `"left":800`, "cannot have been 800 of 11"},
	} {
		refused(t, second(character.Load(strings.NewReader(strings.Replace(string(saved(c)), edit[0], edit[1], 1)))), edit[2])
	}
}
