package character_test

import (
	"bytes"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

func TestAFallenCharacterIsNotRaisedByALargerMaximum(t *testing.T) {
	c := fighter()
	full := c.Sheet().Value("hp_max").Int64()
	expect(t, c, c.Spend("hp", dice.Int(99)), scores{"hp": 0})
	expect(t, c, c.AddFeature(adding("Aid", "hp_max", "5")), scores{"hp": 0, "hp_max": full + 5})
	expect(t, c, c.LevelUp(2, dice.Seeded(1)), scores{"hp": 0})
	c = must(character.Load(bytes.NewReader(saved(c))))
	expect(t, c, c.Undo(), scores{"hp": 0, "hp_max": full + 5})
	expect(t, c, c.RemoveFeature("effect", "Aid"), scores{"hp": 0, "hp_max": full})
	expect(t, c, c.Restore("hp", dice.Int(2)), scores{"hp": 2})
}

func TestDamageAtNoHitPointsIsTakenAndHalfAPointOfLuckIsNot(t *testing.T) {
	c := fighter()
	expect(t, c, c.Spend("hp", dice.Int(99)), scores{"hp": 0})
	expect(t, c, c.Spend("hp", dice.Int(6)), scores{"hp": 0})
	expect(t, c, c.Restore("hp", dice.Int(1)), scores{"hp": 1})
	must(character.Load(bytes.NewReader(saved(c))))
	refused(t, c.Spend("luck", must(dice.ParseNumber("8.5"))), "whole numbers")
}

func TestACharacterWhoIsDownWithNoHealthPoolCanBeImportedAgain(t *testing.T) {
	c := must(character.New(game("fate"), character.Creation{}, dice.Seeded(1)))
	if err := c.AddFeature(rules.Feature{Kind: "condition", Name: "out"}); err != nil || !c.Sheet().IsDown() {
		t.Fatalf("it is not down: %v", err)
	}
	if err := c.Update(character.Statement{Notes: "Owes a favour"}, dice.Seeded(1)); err != nil || c.State().Notes != "Owes a favour" {
		t.Errorf("got %q, %v", c.State().Notes, err)
	}
}
