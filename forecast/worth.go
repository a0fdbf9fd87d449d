package forecast

import (
	"fmt"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/rules"
)

// MaxWorth is the most fighters whose points are tried at once.
const MaxWorth = 12

// Worth is what more points in one attribute of one fighter do to the fight, on the same dice.
type Worth struct {
	Fighter   int64
	Attribute *rules.Attribute
	Points    int   // 1 or 2
	Score     int64 // with them
	// Same is set if they changed no fight of those played in any way, and PastMaximum if the game does not allow the score.
	Same, PastMaximum bool
	Fights            int
	// These are differences: in the party's chance of victory, in the fighter's of falling, and in the rounds.
	Victory, Falls, Rounds Estimate
}

// variation is the fight with one score raised.
type variation struct {
	Worth
	lineup  *lineup
	place   int // among those who have not left
	dropped bool
}

func (s *simulation) addVariations(f Fight) error {
	if len(s.Worth) > MaxWorth {
		return fmt.Errorf("points are tried for at most %d fighters at once, not %d", MaxWorth, len(s.Worth))
	}
	for _, id := range s.Worth {
		i := slices.IndexFunc(f.Encounter.Order(), func(in encounter.Fighter) bool { return in.ID == id })
		if i < 0 {
			return fmt.Errorf("there is no fighter %d in this fight", id)
		}
		c := f.Characters[id]
		if c.Sheet().IsDown() {
			continue
		}
		for _, attribute := range c.Ruleset().Attributes {
			for points := 1; points <= 2; points++ {
				facts := c.State().Clone()
				facts.Scores[attribute.ID] += int64(points)
				raised, err := character.Resume(c.Ruleset(), &character.State{Facts: *facts, Name: c.Name()}, 0)
				if err != nil {
					return fmt.Errorf("%s with more %s: %w", c.Name(), attribute.Name, err)
				}
				varied, score := f.clone(), facts.Scores[attribute.ID]
				varied.Characters[id] = raised
				worth := Worth{Fighter: id, Attribute: attribute, Points: points, Score: score}
				worth.PastMaximum = !facts.StatBlock && float64(score) > c.Sheet().Value(attribute.MaxID()).Float64()
				s.variations = append(s.variations, &variation{Worth: worth, lineup: s.lineup.model.newLineup(varied, s.Options), place: i})
			}
		}
	}
	return nil
}

// ending is enough of how a fight ended to tell whether another ended alike.
type ending struct {
	won    bool
	rounds int
	health float64 // of everyone, each with a weight of its own
	fell   [(MaxFighters + 63) / 64]uint64
}

func endingOf(b *battle, rounds int) ending {
	e := ending{won: b.isWon(), rounds: rounds}
	place := 0
	for i := range b.fighters {
		if f := &b.fighters[i]; f.machine != nil {
			e.health += float64(f.states[0].left * float64(1+i*i))
			e.fell[place/64] |= uint64(oneIf(f.fell)) << (place % 64)
			place++
		}
	}
	return e
}

func (e *ending) hasFallen(place int) int { return int(e.fell[place/64] >> (place % 64) & 1) }

type variationTally struct {
	fights, changed, work  int
	victory, falls, rounds moments
}

func (t *variationTally) count(usual *ending, varied ending, place int) {
	t.fights, t.changed = t.fights+1, t.changed+oneIf(*usual != varied)
	t.victory.count(float64(oneIf(varied.won) - oneIf(usual.won)))
	t.falls.count(float64(varied.hasFallen(place) - usual.hasFallen(place)))
	t.rounds.count(float64(varied.rounds - usual.rounds))
}

func (t *variationTally) add(other variationTally) {
	t.fights, t.changed = t.fights+other.fights, t.changed+other.changed
	t.victory.add(other.victory)
	t.falls.add(other.falls)
	t.rounds.add(other.rounds)
}

func (v *variation) worth(t variationTally) Worth {
	w := v.Worth
	w.Same, w.Fights = t.changed == 0, t.fights
	w.Victory, w.Falls, w.Rounds = t.victory.mean(t.fights), t.falls.mean(t.fights), t.rounds.mean(t.fights)
	return w
}
