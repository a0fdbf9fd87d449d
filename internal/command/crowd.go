package command

import (
	"cmp"
	"maps"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Crowd is a request for characters that no player builds.
type Crowd struct {
	character.Creation
	// Count is how many to make, with what would otherwise be the same for all left to chance. With 0 it is one, by the game's defaults.
	Count int
	Level int // 0 is 1
	// Scores, if given, are every one's, in place of a creation method.
	Scores map[string]int64
}

// Make makes one of them, under a name.
func (crowd Crowd) Make(rs *rules.Ruleset, name string, roller *dice.Roller) (*character.Character, error) {
	creation, atRandom := crowd.Creation, crowd.Count > 0 && !roller.ByHand() // dice rolled by hand are for the scores
	creation.Name = name
	if len(crowd.Scores) > 0 {
		return character.FromScores(rs, character.Import{Name: name, Author: crowd.Author, Level: crowd.Level, Scores: crowd.Scores, Choices: crowd.Choices}, roller)
	}
	if atRandom {
		creation.Choices = randomChoices(rs, creation.Choices, roller)
		creation.Assign = randomPlaces(rs, creation.Plan, roller)
	}
	c, err := character.New(rs, creation, roller)
	if err != nil || cmp.Or(crowd.Level, 1) == 1 {
		return c, err
	}
	if err := c.LevelUp(crowd.Level, roller); err != nil {
		return c, refusal.InField("level", err)
	}
	if rs.Advancement.UsesPoints && atRandom {
		raiseAtRandom(c, roller)
	}
	return c, nil
}

// raiseAtRandom spends a character's points until no attribute can rise.
func raiseAtRandom(c *character.Character, roller *dice.Roller) {
	for open := slices.Clone(c.Ruleset().Attributes); len(open) > 0; {
		i := roller.IntN(len(open))
		if err := c.Raise(open[i].ID); err != nil {
			open = slices.Delete(open, i, i+1)
		}
	}
}

func randomChoices(rs *rules.Ruleset, given map[string]string, roller *dice.Roller) map[string]string {
	choices, made := map[string]string{}, map[*rules.FeatureKind]bool{}
	for name, pick := range given {
		choice, _ := rs.Choice(name) // creation refuses one that is unknown
		choices[name], made[choice] = pick, true
	}
	for _, choice := range rs.Choices {
		if !made[choice] {
			choices[choice.ID] = choice.Catalogue[roller.IntN(len(choice.Catalogue))].ID
		}
	}
	return choices
}

// randomPlaces shuffles the scores of a fixed array that are neither assigned nor favoured. Any other plan keeps its own.
func randomPlaces(rs *rules.Ruleset, plan character.Plan, roller *dice.Roller) map[string]int64 {
	if method, err := rs.Method(plan.Method); err != nil || method.Kind != rules.Fixed || plan.Borrowed {
		return plan.Assign
	}
	draft, err := character.NewDraft(rs, plan)
	if err != nil {
		return plan.Assign
	}
	whole, err := draft.Completed(false, roller)
	if err != nil {
		return plan.Assign
	}
	settled := slices.AppendSeq(rs.Favoured(draft.Plan.Choices), maps.Keys(draft.Plan.Assign))
	open := slices.DeleteFunc(slices.Clone(rs.Attributes), func(a *rules.Attribute) bool { return slices.Contains(settled, a.ID) })
	scores := whole.Assign
	for i, a := range open {
		b := open[roller.IntN(i+1)]
		if a.Allows(scores[b.ID]) == nil && b.Allows(scores[a.ID]) == nil {
			scores[a.ID], scores[b.ID] = scores[b.ID], scores[a.ID]
		}
	}
	return scores
}
