package forecast

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/rules"
)

// lowest puts last a fighter who cannot make the check for turn order.
var lowest = dice.Int(math.MinInt32)

// lineup is a fight, ready to be played.
type lineup struct {
	model    *model
	entrants []entrant
	sizes    [2]int
	places   []int            // the entrants in the order of their turns, or of their ties
	rolled   *rules.TurnOrder // nil if the order is settled
	tactics  Tactics
	// underWay is set if the first two rounds differ from the rest. current is whose turn it is, or -1, and due what ends with it.
	underWay             bool
	current, attacksMade int
	due                  []expiry
}

// entrant is what is the same about a fighter in every fight.
type entrant struct {
	machine                 *machine // nil if it has left, and only keeps its place for timers
	index, side             int
	id                      int64
	acted, surprised, leads bool
	hasFled, justFell       bool
	ranked                  *rules.Result // if it has made its check for turn order
	ranking                 *move         // if it has yet to
	atStart, atEnd          []expiry      // of its next turn
}

type expiry struct {
	owner   int
	changes []change
}

func (m *model) newLineup(f Fight, o Options) *lineup {
	e := f.Encounter
	l := &lineup{model: m, tactics: o.Tactics, current: -1, attacksMade: f.AttacksMade, underWay: e.Round > 0 || len(e.Timers) > 0}
	rolled := o.Order == Rolled && e.Round == 0 && !e.Moved
	for i, in := range e.Fighters {
		en := entrant{index: i, id: in.ID, side: in.Side, acted: in.Acted && e.Round > 0, surprised: in.Surprised && e.Round <= 1, ranked: in.Result}
		if in.ID == e.Current {
			l.current = i
		}
		if !in.Left {
			en.machine = m.machineOf(f.Characters[in.ID])
			en.leads, l.sizes[en.side] = en.machine.start.Sheet().Leads(), l.sizes[en.side]+1
			down := en.machine.firstProfile.down
			en.hasFled, en.justFell = !down && en.machine.start.Sheet().HasFled(), down && slices.Contains(f.JustFallen, in.ID)
			if in.Result == nil {
				en.ranking = m.trigger(en.machine.firstProfile, en.machine.order.Check)
			}
			if rolled && l.rolled == nil && en.machine.order.Check != "" {
				l.rolled = &en.machine.order
			}
		}
		l.entrants, l.places = append(l.entrants, en), append(l.places, i)
		l.underWay = l.underWay || en.surprised
	}
	l.settleOrder()
	l.addTimers(e)
	return l
}

// settleOrder gives ties to whoever rolls first at a table: those who have already, and then the foes.
func (l *lineup) settleOrder() {
	lateness := func(i int) int {
		if l.entrants[i].ranked != nil {
			return 0
		}
		return 2 - l.entrants[i].side
	}
	if l.rolled != nil {
		slices.SortStableFunc(l.places, func(a, b int) int { return lateness(a) - lateness(b) })
	}
	last := &rules.Result{Rank: new(lowest), Margin: lowest}
	for i := range l.entrants {
		en := &l.entrants[i]
		if en.ranking != nil && en.ranking.idle && l.rolled == nil {
			en.ranking = nil
		}
		if en.ranked == nil {
			en.ranked = last
		}
	}
}

func (l *lineup) addTimers(e encounter.Encounter) {
	find := func(id int64) int { return slices.IndexFunc(l.entrants, func(en entrant) bool { return en.id == id }) }
	for _, t := range e.Timers {
		owner, of := find(t.Owner), find(t.Of)
		if owner < 0 || of < 0 || l.entrants[owner].machine == nil {
			continue
		}
		end := expiry{owner, l.model.changesOf([]rules.Consequence{{Verb: rules.Lose, Feature: rules.Feature{Kind: t.Kind, Name: t.Name}}}, false)}
		switch en := &l.entrants[of]; {
		case t.Due && of == l.current:
			l.due = append(l.due, end)
		case t.AtEnd:
			en.atEnd = append(en.atEnd, end)
		default:
			en.atStart = append(en.atStart, end)
		}
	}
}

// attackOf returns the attack that an entrant is best with against the first enemy who stands, whether or not it can make it now.
// It returns nil if none could do harm.
func (l *lineup) attackOf(en *entrant) *rules.Attempt {
	for _, enemy := range l.entrants {
		if en.machine == nil || enemy.machine == nil || enemy.side == en.side || enemy.machine.firstProfile.down {
			continue
		}
		for _, o := range l.model.optionsOf(en.machine.game, en.machine.firstProfile, enemy.machine.firstProfile) {
			if o.harm > 0 || len(budget.Must(o.attempt.DamageRolls())) > 0 {
				return o.attempt
			}
		}
	}
	return nil
}

// firstAttackOf says what an entrant would do in its next turn to the first enemy who stands or, if nothing, what its best attack is.
func (l *lineup) firstAttackOf(en *entrant) string {
	b := newBattle(l)
	b.reset(rand.NewPCG(0, 0))
	b.rank()
	f := &b.fighters[en.index]
	b.trigger(f.profile.turnStart, f)
	if !b.isOver() {
		if text := l.model.describeRoutine(f, b.standing[1-en.side][0].profile); text != "" {
			return text
		}
	}
	if a := l.attackOf(en); a != nil {
		return nameOf(a)
	}
	return ""
}

func (l *lineup) validate() error {
	for side, name := range sideNames {
		if !slices.ContainsFunc(l.entrants, func(en entrant) bool { return en.side == side && l.attackOf(&en) != nil }) {
			return fmt.Errorf("nobody %s has an attack; give someone a weapon, or anything else with damage dice", name)
		}
	}
	return nil
}
