package character

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// FromStatBlock makes a monster or the like. It makes the level rolls that the rules give such a character, as for its hit points.
func FromStatBlock(rs *rules.Ruleset, block rules.StatBlock, author string, roller *dice.Roller) (*Character, error) {
	b := Begin{Name: block.Name, Level: 1, Origin: &Origin{Scores: map[string]int64{}}, StatBlock: true, Notes: block.Notes}
	for _, a := range rs.Attributes {
		b.Origin.Scores[a.ID] = rs.StatBlocks.Score(a)
	}
	if err := b.stateNumbers(rs, block.Numbers); err != nil {
		return nil, err
	}
	listed := newListing(rs, rules.Facts{})
	for _, f := range block.Features {
		if err := cmp.Or(rs.ValidateTyped(f), listed.gain(f, true)); err != nil {
			return nil, err
		}
	}
	b.Origin.Features = listed.state.Features
	return begin(rs, author, b, nil, roller)
}

// statedValue reads a pool's name as that of its size.
func statedValue(rs *rules.Ruleset, name string) (*rules.Value, error) {
	v, err := rs.Value(name)
	if err == nil && v.Kind == rules.KindPool {
		if size, unnamed := rs.Value(v.Formula().String()); unnamed == nil {
			return size, nil
		}
	}
	return v, err
}

// stateNumbers gives the change a stat block's level, scores and other numbers, which go by any of their names.
func (b *Begin) stateNumbers(rs *rules.Ruleset, numbers map[string]dice.Number) error {
	stated := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		v, err := statedValue(rs, name)
		if err != nil {
			return err
		}
		if stated[v.ID] {
			return fmt.Errorf("%s is named twice", v.Name)
		}
		stated[v.ID] = true
		if err := b.stateNumber(rs, v, numbers[name]); err != nil {
			return err
		}
	}
	return nil
}

func (b *Begin) stateNumber(rs *rules.Ruleset, v *rules.Value, n dice.Number) error {
	switch err := validateStated(rs, v.ID, n); {
	case err != nil:
		return err
	case v.Kind == rules.KindLevel:
		b.Level = int(n.Int64())
	case v.Kind == rules.KindAttribute:
		b.Origin.Scores[v.ID] = n.Int64()
	case b.Numbers == nil:
		b.Numbers = map[string]dice.Number{v.ID: n}
	default:
		b.Numbers[v.ID] = n
	}
	return nil
}

// validateStated refuses a number that not even a stat block can have.
func validateStated(rs *rules.Ruleset, id string, n dice.Number) error {
	switch v, err := rs.Value(id); {
	case err != nil:
		return err
	case (v.Kind == rules.KindLevel || v.Kind == rules.KindAttribute) && !n.IsWhole():
		return fmt.Errorf("%s is a whole number, not %v", v.Name, n)
	case v.Kind == rules.KindLevel && (n.Sign() <= 0 || n.Int64() > rules.MaxLevels):
		return fmt.Errorf("a level is from 1 to %d, not %v", rules.MaxLevels, n)
	case v.Kind != rules.KindLevel && (v.ID != id || !v.CanBeAffected()):
		return fmt.Errorf("%s cannot be stated", v.Name)
	default:
		return v.Allows(n)
	}
}

func (b Begin) validateStatBlock(rs *rules.Ruleset) error {
	if b.Imported || len(b.Origin.Scores) != len(rs.Attributes) || b.Origin.Choices != nil || b.Origin.Points != 0 {
		return errors.New("a part of this stat block is missing or impossible")
	}
	err := cmp.Or(validateStated(rs, rules.LevelID, dice.Int(b.Level)), validateNotes(b.Notes))
	for _, a := range rs.Attributes {
		err = cmp.Or(err, validateStated(rs, a.ID, dice.Int(b.Origin.Scores[a.ID])))
	}
	listed := newListing(rs, rules.Facts{StatBlock: true}).Character
	for _, id := range slices.Sorted(maps.Keys(b.Numbers)) {
		err = cmp.Or(err, SetInput{ID: id, To: new(b.Numbers[id])}.validate(listed))
	}
	for i := range b.Origin.Features {
		put := SetFeature{Index: i, To: &b.Origin.Features[i]}
		if err = cmp.Or(err, put.validate(listed)); err == nil {
			err = put.apply(listed)
		}
	}
	return err
}

// UpdateStatBlock is [Character.Update] for a stat block. Level rolls are made again if their dice change.
func (c *Character) UpdateStatBlock(block rules.StatBlock, roller *dice.Roller) error {
	stated := Begin{Origin: &Origin{Scores: map[string]int64{}}}
	if err := stated.stateNumbers(c.rules, block.Numbers); err != nil {
		return err
	}
	a := c.newAct()
	if err := a.setInputs(stated.Numbers); err != nil {
		return err
	}
	revision, err := a.reviseChange(Import{Level: stated.Level, Scores: stated.Origin.Scores})
	if err != nil {
		return err
	}
	before, after := c.state.Clone(), a.state.Clone()
	revision.To.applyTo(after)
	for _, v := range c.rules.ValuesOf(rules.KindLevelRoll) {
		if levelDice(c.rules, v, *before, 1) != levelDice(c.rules, v, *after, 1) {
			delete(after.LevelRolls, v.ID)
		}
	}
	rolls, err := rollLevels(c.rules, after, after.Level, roller)
	if err = cmp.Or(err, AddRolls{rolls}.addTo(after)); err != nil {
		return err
	}
	if err := a.revise(revision, after.LevelRolls, rolls); err != nil {
		return err
	}
	if err := a.applyStatement(&Statement{Features: block.Features, Notes: block.Notes}); err != nil {
		return err
	}
	return c.commitCaused(importCause, a)
}

// StatBlock returns what makes another like this one, with rolls of its own.
func (c *Character) StatBlock() rules.StatBlock {
	s := c.state
	block := rules.StatBlock{Name: s.Name, Numbers: s.Clone().Inputs, Features: s.Features, Notes: s.Notes}
	for _, a := range c.rules.Attributes {
		if s.Scores[a.ID] != c.rules.StatBlocks.Score(a) {
			block.Numbers[a.ID] = dice.Int(s.Scores[a.ID])
		}
	}
	if s.Level > 1 {
		block.Numbers[rules.LevelID] = dice.Int(s.Level)
	}
	return block
}
