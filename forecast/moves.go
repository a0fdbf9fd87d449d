package forecast

import (
	"cmp"
	"slices"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/rules"
)

// move is a check as one profile makes it.
type move struct {
	outcomes *sampler[outcome] // nil if it is rolled each time
	attempt  *rules.Attempt
	perTurn  int
	paid     bool // from an action pool
	idle     bool // it changes nobody
}

// noMove is what a fighter does who has no way to hurt a target.
var noMove = &move{}

type outcome struct {
	own, other []change
	result     *rules.Result // of one of the cases that it stands for
}

func (m *model) outcomeOf(r *rules.Result) outcome {
	return outcome{m.changesOf(r.Consequences, false), m.changesOf(r.Consequences, true), r}
}

// roll makes a move that has too many cases to list.
func (m *model) roll(mv *move, random uint64) *outcome {
	result := budget.Must(mv.attempt.Roll(rollerFrom(random)))
	m.Lock()
	defer m.Unlock()
	return new(m.outcomeOf(result))
}

// newMove lists an attempt's cases. Those that make the same changes are one outcome, unless the results are to be ranked.
func (m *model) newMove(a *rules.Attempt, actionPools []string, ranked bool) *move {
	mv := &move{attempt: a, perTurn: int(min(budget.Must(a.PerTurn()), maxActions))}
	roll := a.Rehearse()
	cases := budget.Must(listCases(&m.lister, roll))
	sample := budget.Must(roll(rollerFrom(0)))
	mv.paid = slices.ContainsFunc(sample.Consequences, func(c rules.Consequence) bool {
		return !c.OnOther && c.Amount.Sign() < 0 && slices.Contains(actionPools, c.Pool)
	})
	if cases == nil {
		return mv
	}
	slices.SortStableFunc(cases, func(a, b weighted[*rules.Result]) int {
		if ranked {
			return a.value.Compare(b.value)
		}
		return cmp.Compare(harmOf(a.value), harmOf(b.value))
	})
	var outcomes []weighted[outcome]
	for _, c := range cases {
		o := m.outcomeOf(c.value)
		if last := len(outcomes) - 1; last >= 0 && o.sameAs(outcomes[last].value, ranked) {
			outcomes[last].chance += c.chance
		} else {
			outcomes = append(outcomes, weighted[outcome]{o, c.chance})
		}
	}
	mv.outcomes = newSampler(outcomes)
	mv.idle = !slices.ContainsFunc(outcomes, func(o weighted[outcome]) bool { return len(o.value.own)+len(o.value.other) > 0 })
	return mv
}

func (o outcome) sameAs(other outcome, ranked bool) bool {
	return slices.Equal(o.own, other.own) && slices.Equal(o.other, other.other) &&
		(!ranked || (o.result.Success == other.result.Success && o.result.Compare(other.result) == 0))
}

// harmOf only sorts results, so it need not tell one pool from another.
func harmOf(r *rules.Result) (harm float64) {
	for _, c := range r.Consequences {
		if c.OnOther && c.Pool != "" {
			harm -= c.Amount.Float64()
		}
	}
	return harm
}

// trigger returns a check that the fight calls for, or nil if the game lacks it or the fighter cannot make it.
func (m *model) trigger(s *profile, id string) *move {
	check, err := s.sheet().Ruleset().Check(id)
	if id == "" || err != nil || !s.sheet().Offers(check) {
		return nil
	}
	a, err := s.sheet().Prepare(rules.Request{Check: id}, rules.Gear{})
	if err != nil || a.Allowed() != nil { // at a table too, the fight then goes on
		return nil
	}
	key := [2]string{id, s.own}
	if m.triggers[key] == nil {
		m.triggers[key] = m.newMove(a, nil, true)
	}
	return m.triggers[key]
}
