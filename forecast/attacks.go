package forecast

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/rules"
)

type optionsKey struct {
	own    string
	target int
}

// routine is what a fighter does to one target in a turn: its main attack in slot 0, and then each extra one. Any can be noMove.
type routine []*move

func (r routine) at(slot int) *move {
	if slot < len(r) {
		return r[slot]
	}
	return noMove
}

// option is one way to attack a target.
type option struct {
	attempt *rules.Attempt
	harm    float64 // in a turn, on average
	slot    int     // in a routine
	// These are filled in when the option is first taken.
	move, preparation *move
}

func aimedAt(target *profile) rules.Gear {
	return rules.Gear{Other: &rules.Other{Sheet: target.sheet()}}
}

func (m *model) harm(a *rules.Attempt) float64 {
	mean, err := a.MeanHarm(m.lister.ctx, solveOptions)
	if err != nil {
		budget.Check(fmt.Errorf("%s: %w", titleOf(a), err))
	}
	harm, _ := mean.Float64()
	return harm * float64(budget.Must(a.PerTurn()))
}

// optionsOf returns the ways to attack, the most harmful first.
func (m *model) optionsOf(g *game, s, target *profile) []*option {
	key := optionsKey{s.own, target.target}
	options, known := m.options[key]
	if known {
		return options
	}
	slots := numbering[string]{"": 0}
	for _, check := range g.attacks {
		for _, a := range s.sheet().Ways(check, aimedAt(target)) {
			options = append(options, &option{attempt: a, harm: m.harm(a), slot: slots.of(budget.Must(a.Extra()))})
		}
	}
	slices.SortStableFunc(options, func(a, b *option) int { return cmp.Compare(b.harm, a.harm) })
	m.options[key] = options
	return options
}

// allowed returns a request as the profile can make it now, or nil.
func (s *profile) allowed(request rules.Request, gear rules.Gear) *rules.Attempt {
	if a, err := s.sheet().Prepare(request, gear); err == nil && s.sheet().Offers(a.Check) && a.Allowed() == nil {
		return a
	}
	return nil
}

// choose finds what a fighter does to a target.
func (m *model) choose(f *fighter, target *profile) routine {
	m.Lock()
	defer m.Unlock()
	r := make(routine, m.slots(f, target))
	for slot := range r {
		switch o, prepares := m.best(f, target, slot); {
		case prepares:
			r[slot] = o.preparation
		case o != nil:
			r[slot] = o.move
		default:
			r[slot] = noMove
		}
	}
	return *f.profile.attacks.set(target.target, &r)
}

// slots returns the length of a fighter's routine.
func (m *model) slots(f *fighter, target *profile) int {
	last := 0
	for _, o := range m.optionsOf(f.machine.game, f.profile, target) {
		last = max(last, o.slot)
	}
	return last + 1
}

// best returns the best attack for a slot that a fighter can pay for, and whether it pays to prepare that first.
// It returns nil if none can do harm.
func (m *model) best(f *fighter, target *profile, slot int) (best *option, prepares bool) {
	s := f.profile
	for _, o := range m.optionsOf(f.machine.game, s, target) {
		if o.slot != slot {
			continue
		}
		a := s.allowed(o.attempt.Request, aimedAt(target))
		if a == nil {
			continue
		}
		if o.move == nil {
			o.move, o.preparation = noMove, m.preparationFor(f, o, target)
			if o.harm > 0 {
				o.move = m.newMove(a, f.machine.actionPools, false)
			}
		}
		prepares = o.preparation != nil && s.allowed(o.preparation.attempt.Request, rules.Gear{}) != nil
		if prepares || o.harm > 0 {
			return o, prepares
		}
	}
	return nil, false
}

// preparationFor returns a move that more than doubles the attack after it, and so beats attacking twice, or nil.
// A fighter who has prepared already does so again only if what it holds is too little to do any harm.
func (m *model) preparationFor(f *fighter, o *option, target *profile) *move {
	for _, param := range o.attempt.Check.Params {
		if param.Type != rules.UseField || (o.attempt.Request.Args[param.ID] != "" && o.harm > 0) {
			continue
		}
		for _, check := range f.machine.preparations {
			ways := f.profile.sheet().Ways(check, rules.Gear{})
			if len(ways) == 0 || ways[0].Allowed() != nil {
				continue
			}
			cases := budget.Must(listCases(&m.lister, ways[0].Rehearse()))
			slices.SortStableFunc(cases, func(a, b weighted[*rules.Result]) int { return b.value.Compare(a.value) })
			// From the best roll down, the rolls that are left do no more harm than this one, so most preparations are ruled out at once.
			harmSoFar, chanceLeft, pays := 0.0, 1.0, cases != nil
			for i := 0; pays && i < len(cases); i++ {
				harm := m.harmAfter(f, cases[i].value, o.attempt, param, target)
				pays = harmSoFar+chanceLeft*harm > 2*o.harm
				harmSoFar, chanceLeft = harmSoFar+cases[i].chance*harm, chanceLeft-cases[i].chance
			}
			if pays {
				return m.newMove(ways[0], f.machine.actionPools, true)
			}
		}
	}
	return nil
}

// harmAfter returns the harm of an attack that makes the best use of what a preparation gives.
func (m *model) harmAfter(f *fighter, prepared *rules.Result, attack *rules.Attempt, param *rules.Field, target *profile) (best float64) {
	sheet := budget.Must(f.profile.sheet().Ruleset().Evaluate(budget.Must(f.profile.character.After(prepared.Consequences, rollerFrom(0)))))
	for _, use := range param.Selections {
		request := attack.Request
		request.Args = map[string]string{}
		maps.Copy(request.Args, attack.Request.Args)
		request.Args[param.ID] = use.ID
		if a, err := sheet.Prepare(request, aimedAt(target)); err == nil {
			best = max(best, m.harm(a))
		}
	}
	return best
}

// describeRoutine says what a fighter does to a target in a turn, or is "".
func (m *model) describeRoutine(f *fighter, target *profile) string {
	var names []string
	for slot := range m.slots(f, target) {
		switch o, prepares := m.best(f, target, slot); {
		case prepares:
			names = append(names, titleOf(o.preparation.attempt)+", then "+nameOf(o.attempt))
		case o != nil:
			names = append(names, nameOf(o.attempt))
		}
	}
	return strings.Join(names, " and ")
}

// titleOf names an attack without its target.
func titleOf(a *rules.Attempt) string { return strings.TrimSuffix(a.Title(), " against ") }

// nameOf is titleOf with the times in a turn.
func nameOf(a *rules.Attempt) string {
	if times := budget.Must(a.PerTurn()); times > 1 {
		return fmt.Sprintf("%s ×%d", titleOf(a), times)
	}
	return titleOf(a)
}
