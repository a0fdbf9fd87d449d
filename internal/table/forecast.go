package table

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/forecast"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// maxRoundEvents is how far back the log is read for what has happened in this round.
const maxRoundEvents = 200

// copyNumber is what tells apart the monsters that one line makes.
var copyNumber = regexp.MustCompile(` \d+$`)

// middleFaces shows each die's middle face, or by turns the two that are nearest.
type middleFaces struct{ rolled int64 }

func (m *middleFaces) Face(die dice.Faces) (int64, error) {
	m.rolled++
	return die.At((die.Count - 1 + m.rolled%2) / 2), nil
}

// monsters makes the stat blocks that are not at the table.
func (n Newcomers) monsters(v View) (made []*character.Character, err error) {
	if n.Monsters == nil {
		return nil, nil
	}
	if n.Monsters.From != "" && !v.You.GM {
		return nil, v.RequireGM("use the bestiary")
	}
	groups, err := n.Monsters.groups(v.Table)
	if err != nil {
		return nil, err
	}
	roller := dice.FromSource(new(middleFaces))
	for _, group := range groups {
		for range group.Count {
			c, err := character.FromStatBlock(v.Rules, group.Block, v.You.Name, roller)
			if err != nil {
				return nil, refusal.About(group.Block.Name, refusal.Mistake(err))
			}
			made = append(made, c)
		}
	}
	return made, nil
}

// FightToForecast returns the fight as it stands or, if there is none, the party, with a side surprised as by [StartFight].
// Only the GM can have it.
func (s *Session) FightToForecast(surprised string) (forecast.Fight, error) {
	f := forecast.Fight{Characters: map[int64]*character.Character{}}
	if err := s.RequireGM("see a forecast"); err != nil {
		return f, err
	}
	if s.Fight == nil {
		sides, err := surprisedSides(surprised)
		if err != nil {
			return f, err
		}
		for _, side := range sides {
			f = f.Surprise(side)
		}
		for _, m := range s.Party() {
			f = f.Join(model.PartySide, m.ID, m.Character)
		}
		return f, nil
	}
	f.Encounter = s.Fight.Encounter
	for _, fighter := range s.Fight.Order() {
		f.Characters[fighter.ID] = s.member(fighter.ID).Character
	}
	events, err := s.service.store.EventsBefore(s.ID, s.LastEvent+1, true, maxRoundEvents)
	f.AttacksMade, f.JustFallen = s.attacksMade(events), s.justFallen(events)
	return f, err
}

// justFallen returns the fighters who are down, and have lost health in this round.
func (s *Session) justFallen(events []*model.Event) (ids []int64) {
	health, round := s.Rules.Health(), int64(0)
	isLoss := func(c character.Change) bool {
		p, is := c.(character.AdjustPool)
		return is && health != nil && p.Pool == health.ID && p.By.Sign() < 0
	}
	for _, e := range events {
		switch _, in := s.Fight.Fighter(e.Character); {
		case e.Kind == model.FightBegan:
			ids, round = nil, 0
		case e.Kind == model.TurnBegan && e.Numbers[0] > round:
			ids, round = nil, e.Numbers[0]
		case e.Kind == model.TurnTakenBack:
			round = e.Numbers[0]
		case in && e.Entry != nil && slices.ContainsFunc(e.Entry.Changes, isLoss) && s.member(e.Character).Sheet().IsDown():
			ids = append(ids, e.Character)
		}
	}
	return ids
}

// attacksMade counts those of the fighter whose turn it is, in this turn.
func (s *Session) attacksMade(events []*model.Event) int {
	attacks, made := s.Rules.Attacks(), map[int]bool{} // by the number of the entry
	for _, e := range events {
		if e.Seq <= s.Fight.Turn || e.Character != s.Fight.Current || e.Entry == nil {
			continue
		}
		delete(made, e.Number-e.Entry.Undoes)
		isMade := func(c *rules.Check) bool { return c.ID == e.Entry.Check.Request.Check }
		if e.Entry.Check != nil && e.Entry.FollowUp == "" && e.Number > 0 && slices.ContainsFunc(attacks, isMade) {
			made[e.Number] = true
		}
	}
	return len(made)
}

// With returns a fight with newcomers: the GM's characters as foes, unless they are allies.
func (v View) With(f forecast.Fight, n Newcomers, allies bool) (forecast.Fight, error) {
	side := model.FoeSide
	if allies {
		side = model.PartySide
	}
	for _, id := range n.Characters {
		m, err := v.Character(id)
		if err != nil {
			return f, err
		}
		if v.IsNPC(m) || m.Sheet().IsStatBlock() {
			f = f.Join(side, id, m.Character)
		} else {
			f = f.Join(model.PartySide, id, m.Character)
		}
	}
	made, err := n.monsters(v)
	return f.Add(side, made...), err
}

// OneKind returns the one monster that some newcomers are all like.
func (v View) OneKind(n Newcomers) (*character.Character, error) {
	f, err := v.With(forecast.Fight{}, n, false)
	if err != nil {
		return nil, err
	}
	var first *character.Character
	for _, fighter := range f.Encounter.Fighters {
		c := f.Characters[fighter.ID]
		if first != nil && copyNumber.ReplaceAllString(c.Name(), "") != copyNumber.ReplaceAllString(first.Name(), "") {
			return nil, refusal.InField("monsters", errors.New("to find how many suit, add just one kind of monster"))
		}
		first = cmp.Or(first, c)
	}
	if first == nil {
		return nil, refusal.InField("monsters", errors.New("to find how many suit, say which monster to add"))
	}
	return first, nil
}

// Trial returns a fight of one character's, and perhaps the party's, against foes that the seat may see. With none, the foe is its double.
func (v View) Trial(m *Member, foes Newcomers, withParty bool) (forecast.Fight, error) {
	f := forecast.Fight{}.Join(model.PartySide, m.ID, m.Character)
	if m.Sheet().IsDown() {
		return f, refusal.Mistake(fmt.Errorf("%s is down, so no point would change a fight", m.Name()))
	}
	for _, other := range v.Party() {
		if withParty && v.sees(other) {
			f = f.Join(model.PartySide, other.ID, other.Character)
		}
	}
	if foes.Characters == nil && foes.Monsters == nil {
		return f.Add(model.FoeSide, m.Character), nil
	}
	for _, id := range foes.Characters {
		other, err := v.Character(id)
		if err != nil {
			return f, err
		}
		f = f.Add(model.FoeSide, other.Character)
	}
	made, err := foes.monsters(v)
	return f.Add(model.FoeSide, made...), err
}

// StatBlocksSeen returns those at the table whose numbers the seat may see.
func (v View) StatBlocksSeen() []*Member {
	return slices.DeleteFunc(v.Characters(), func(m *Member) bool { return !m.Sheet().IsStatBlock() || m.Status != model.Active })
}
