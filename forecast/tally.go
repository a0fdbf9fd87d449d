package forecast

import "math"

// z is the standard errors on each side of a 95% interval.
const z = 1.959964

// maxHealthSteps bounds the chart of the party's health.
const maxHealthSteps = 400

// chance estimates by Wilson's interval, which holds near 0 and 1 too.
func chance(seen, of int) Estimate {
	n := float64(of)
	p := float64(seen) / n
	return Estimate{p, z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)}
}

// moments adds up a number over fights.
type moments struct{ sum, squares float64 }

func (m *moments) count(x float64) { m.sum, m.squares = m.sum+x, m.squares+float64(x*x) }

func (m *moments) add(other moments) { m.sum, m.squares = m.sum+other.sum, m.squares+other.squares }

// mean allows for two fights that were not seen, each off by 1, so that no margin is 0.
func (m moments) mean(fights int) Estimate {
	n := float64(fights)
	mean := m.sum / n
	return Estimate{mean, z * math.Sqrt(max(m.squares-n*mean*mean, 0)+2) / n}
}

// tally is what some fights came to.
type tally struct {
	fights, victories, unfinished, anyFalls int
	work                                    int
	rounds                                  moments
	byRounds, byHealth                      []int
	fighters                                []fighterTally
	variations                              []variationTally
}

type fighterTally struct {
	falls, flights int
	health         moments
}

func (s *simulation) newTally() *tally {
	return &tally{fighters: make([]fighterTally, len(s.lineup.entrants)), variations: make([]variationTally, len(s.variations))}
}

func healthStepOf(l *lineup) int {
	full := 0.0
	for _, en := range l.entrants {
		if en.side == party && en.machine != nil {
			full += en.machine.start.Sheet().Full(en.machine.health).Float64()
		}
	}
	return 1 + int(full/maxHealthSteps)
}

func (b *battle) isWon() bool { return len(b.standing[foes]) == 0 && len(b.standing[party]) > 0 }

func (t *tally) count(b *battle, rounds, healthStep int) {
	anyFell, health := false, 0.0
	for i := range b.fighters {
		f, own := &b.fighters[i], &t.fighters[i]
		if f.machine == nil {
			continue
		}
		own.falls, own.flights = own.falls+oneIf(f.fell), own.flights+oneIf(f.fled)
		own.health.count(f.states[0].health)
		if f.side == party {
			anyFell, health = anyFell || f.fell, health+max(f.states[0].health, 0)
		}
	}
	t.fights, t.victories, t.unfinished, t.anyFalls = t.fights+1, t.victories+oneIf(b.isWon()), t.unfinished+oneIf(!b.isOver()), t.anyFalls+oneIf(anyFell)
	t.rounds.count(float64(rounds))
	t.byRounds = addAt(t.byRounds, rounds, 1)
	t.byHealth = addAt(t.byHealth, min(int(math.Ceil(health/float64(healthStep))), 2*maxHealthSteps), 1)
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func addAt(counts []int, i, n int) []int {
	if i >= len(counts) {
		counts = append(counts, make([]int, i+1-len(counts))...)
	}
	counts[i] += n
	return counts
}

func (t *tally) add(other *tally) {
	t.fights, t.victories, t.unfinished = t.fights+other.fights, t.victories+other.victories, t.unfinished+other.unfinished
	t.anyFalls, t.work = t.anyFalls+other.anyFalls, t.work+other.work
	t.rounds.add(other.rounds)
	for i, n := range other.byRounds {
		t.byRounds = addAt(t.byRounds, i, n)
	}
	for i, n := range other.byHealth {
		t.byHealth = addAt(t.byHealth, i, n)
	}
	for i, f := range other.fighters {
		own := &t.fighters[i]
		own.falls, own.flights = own.falls+f.falls, own.flights+f.flights
		own.health.add(f.health)
	}
	for i, v := range other.variations {
		if own := &t.variations[i]; own.fights < minFights || own.changed > 0 { // or else it was dropped, though perhaps too late for this block
			own.add(v)
			t.work += v.work
		}
	}
}

func (s *simulation) result(f Fight, t *tally) *Result {
	r := &Result{
		Options: s.Options, Fights: t.fights, Rounds: t.rounds.mean(t.fights), ByRounds: t.byRounds, ByHealth: t.byHealth, HealthStep: s.healthStep,
		Victory: chance(t.victories, t.fights), Unfinished: chance(t.unfinished, t.fights), AnyoneFalls: chance(t.anyFalls, t.fights),
	}
	for i := range s.lineup.entrants {
		en, own := &s.lineup.entrants[i], t.fighters[i]
		if en.machine == nil {
			continue
		}
		fighter := Fighter{
			ID: en.id, Name: f.Characters[en.id].Name(), Foe: en.side == foes, Down: en.machine.firstProfile.down, Health: en.machine.firstStates[0].health,
			Attack: s.lineup.firstAttackOf(en), Fled: en.hasFled,
			Falls: chance(own.falls, t.fights), Flees: chance(own.flights, t.fights), HealthLeft: own.health.mean(t.fights),
		}
		r.Fighters, r.HealthName = append(r.Fighters, fighter), en.machine.health.Name
	}
	for i, v := range s.variations {
		r.Worth = append(r.Worth, v.worth(t.variations[i]))
	}
	return r
}
