package forecast

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/statline/statline/rules"
)

const (
	// MaxRounds is when a fight is given up as unfinished.
	MaxRounds = 1000
	// maxActions bounds one turn.
	maxActions = 100
	// rollWork is how many drawn moves take as long as one that is rolled.
	rollWork = 1000
)

// fighter is one entrant in the fight that is being played.
type fighter struct {
	profile *profile
	states  []*state // for each part
	random  rand.PCG // its own, so that a change to one fighter leaves the others' dice alone
	result  *rules.Result
	fell    bool
	fled    bool
	*entrant
}

// battle plays one lineup again and again, on one core.
type battle struct {
	*lineup
	fighters []fighter
	order    []*fighter
	standing [2][]*fighter // each side, as listed
	// active is set if anything has happened in this round, and leaderFell for a side if that has.
	active     bool
	leaderFell [2]bool
	work       int // moves made
}

func newBattle(l *lineup) *battle {
	b := &battle{lineup: l, fighters: make([]fighter, len(l.entrants)), order: make([]*fighter, len(l.entrants))}
	parts := len(l.model.footprint.Parts)
	states := make([]*state, len(l.entrants)*parts)
	for i := range b.fighters {
		b.fighters[i] = fighter{entrant: &l.entrants[i], states: states[i*parts : (i+1)*parts]}
	}
	return b
}

// play fights once, and returns the number of rounds.
func (b *battle) play(dice *rand.PCG) int {
	b.reset(dice)
	b.rank()
	for round := 1; ; round++ {
		before := [2]int{b.fallen(party), b.fallen(foes)}
		b.active, b.leaderFell = round <= 2, [2]bool{} // surprise and timers are over after two
		if round == 1 && b.current >= 0 {
			b.countJustFallen(&before)
			b.finishTurn(&b.fighters[b.current])
		}
		for _, f := range b.order {
			switch {
			case b.isOver():
				return round
			case round > 2 || !b.underWay:
				b.takeTurn(f)
			default:
				b.takeEarlyTurn(f, round)
			}
		}
		for side := range 2 {
			if b.model.morale && !b.isOver() {
				b.checkMorale(side, before[side])
			}
		}
		if b.isOver() || (!b.active && !b.isLeftToChance()) || round == MaxRounds {
			return round
		}
	}
}

// isLeftToChance reports whether a round like this one could go differently, as when a weapon recharges on a roll.
func (b *battle) isLeftToChance() bool {
	varies := func(mv *move) bool {
		return mv != nil && !mv.idle && (mv.outcomes == nil || len(mv.outcomes.buckets) > 1)
	}
	return slices.ContainsFunc(slices.Concat(b.standing[:]...), func(f *fighter) bool { return varies(f.profile.turnStart) || varies(f.profile.turnEnd) })
}

func (b *battle) isOver() bool { return len(b.standing[party]) == 0 || len(b.standing[foes]) == 0 }

func (b *battle) reset(dice *rand.PCG) {
	b.standing[party], b.standing[foes] = b.standing[party][:0], b.standing[foes][:0]
	high := dice.Uint64()
	for i := range b.fighters {
		f := &b.fighters[i]
		f.random.Seed(high, dice.Uint64())
		f.fell, f.fled = false, f.machine == nil || f.hasFled
		if f.machine == nil {
			continue
		}
		copy(f.states, f.machine.firstStates)
		f.profile = f.machine.firstProfile
		if !f.profile.down && !f.fled {
			b.standing[f.side] = append(b.standing[f.side], f)
		}
	}
}

// rank makes the check for turn order, which can also be what puts a fighter in the fight.
func (b *battle) rank() {
	for i, place := range b.places {
		f := &b.fighters[place]
		b.order[i], f.result = f, f.ranked
		if f.ranking != nil {
			f.result = b.perform(f.ranking, f, nil).result
		}
	}
	if b.rolled != nil {
		rules.Arrange(b.rolled, b.order, func(f *fighter) (*rules.Result, int) { return f.result, f.side })
	}
}

// takeTurn has the fallen make their triggers too, as they do at a table.
func (b *battle) takeTurn(f *fighter) {
	if f.fled {
		return
	}
	stands := !f.profile.down
	if f.profile.turnStart != nil {
		b.perform(f.profile.turnStart, f, nil)
	}
	if stands {
		b.act(f, 0)
	}
	if f.profile.turnEnd != nil && !b.isOver() {
		b.perform(f.profile.turnEnd, f, nil)
	}
}

// takeEarlyTurn is takeTurn while what came before the forecast still matters: turns had, surprise and timers.
func (b *battle) takeEarlyTurn(f *fighter, round int) {
	if round == 1 && f.acted {
		return
	}
	isFirst := round == 1 || f.acted
	if isFirst {
		b.expire(f.atStart)
	}
	if round == 1 && f.surprised && !f.fled {
		b.trigger(f.profile.turnStart, f)
		b.trigger(f.profile.turnEnd, f)
	} else {
		b.takeTurn(f)
	}
	if isFirst {
		b.expire(f.atEnd)
	}
}

// finishTurn plays the rest of the turn that the fight is in.
func (b *battle) finishTurn(f *fighter) {
	if !f.fled {
		b.act(f, b.attacksMade)
		b.trigger(f.profile.turnEnd, f)
	}
	b.expire(b.due)
}

func (b *battle) trigger(mv *move, f *fighter) {
	if mv != nil && !b.isOver() {
		b.perform(mv, f, nil)
	}
}

func (b *battle) expire(timers []expiry) {
	for _, t := range timers {
		b.apply(&b.fighters[t.owner], t.changes)
	}
}

// act has a fighter go through its routine, of which it has made so many attacks already.
func (b *battle) act(f *fighter, made int) {
	b.performDue(f)
	for slot, more := 0, true; more; slot++ {
		made, more = b.attack(f, slot, made)
	}
}

// attack makes one attack of a routine as often as the turn allows. It returns how many of those
// made already belong to later slots, and whether there are any such slots.
func (b *battle) attack(f *fighter, slot, made int) (later int, more bool) {
	for !f.profile.down && len(b.standing[1-f.side]) > 0 {
		target := b.pick(f)
		r := b.routineAt(f, target)
		for i := 0; r.at(slot) == noMove && i < len(b.standing[1-f.side]); i++ {
			target = b.standing[1-f.side][i]
			r = b.routineAt(f, target)
		}
		mv, more := r.at(slot), slot+1 < len(r)
		if mv == noMove || (made >= mv.perTurn && !mv.paid) {
			return made - mv.perTurn, more
		}
		b.perform(mv, f, target)
		b.performDue(target)
		b.active = true
		made++
		if (mv.paid && f.profile.spent) || (!mv.paid && made >= mv.perTurn) || made >= maxActions {
			return 0, more
		}
	}
	return 0, false
}

// performDue has a fighter make the checks that its features call for, such as a save after a blow.
func (b *battle) performDue(f *fighter) {
	for made := 0; f.profile.due != nil && made < maxActions; made++ {
		b.perform(f.profile.due, f, nil)
	}
}

func (b *battle) pick(f *fighter) *fighter {
	enemies := b.standing[1-f.side]
	picked := enemies[0]
	switch b.tactics {
	case Weakest:
		for _, enemy := range enemies[1:] {
			if enemy.states[0].left < picked.states[0].left {
				picked = enemy
			}
		}
	case Random:
		i, _ := bits.Mul64(f.random.Uint64(), uint64(len(enemies)))
		picked = enemies[i]
	}
	return picked
}

func (b *battle) routineAt(f, target *fighter) routine {
	if r := f.profile.attacks.get(target.profile.target); r != nil {
		return *r
	}
	return b.model.choose(f, target.profile)
}

// perform draws or rolls the outcome of a move, and applies it.
func (b *battle) perform(mv *move, f, target *fighter) (o *outcome) {
	b.work++
	if mv.outcomes != nil {
		o = mv.outcomes.draw(f.random.Uint64())
	} else {
		o, b.work = b.model.roll(mv, f.random.Uint64()), b.work+rollWork
	}
	if len(o.own) > 0 {
		b.apply(f, o.own)
	}
	if len(o.other) > 0 {
		b.apply(target, o.other)
	}
	return o
}

func (b *battle) apply(f *fighter, changes []change) {
	for _, c := range changes {
		from := f.states[c.part]
		to := from.next.get(c.id)
		if to == nil {
			to = b.model.follow(f.machine, from, c)
		}
		if to == from {
			continue
		}
		f.states[c.part], b.active = to, true
		if to.partProfile != from.partProfile {
			b.updateProfile(f, to.partProfile)
		}
	}
}

// updateProfile follows a change that the checks can see, by which a fighter may fall or get up.
func (b *battle) updateProfile(f *fighter, partProfile int) {
	next := f.profile.next.get(partProfile)
	if next == nil {
		next = b.model.nextProfile(f, partProfile)
	}
	wasDown := f.profile.down
	f.profile = next
	switch {
	case f.fled || next.down == wasDown:
	case next.down:
		f.fell, b.leaderFell[f.side] = true, b.leaderFell[f.side] || f.leads
		b.withdraw(f)
	default:
		at, _ := slices.BinarySearchFunc(b.standing[f.side], f, func(a, b *fighter) int { return a.index - b.index })
		b.standing[f.side] = slices.Insert(b.standing[f.side], at, f)
	}
}

func (b *battle) withdraw(f *fighter) {
	standing := b.standing[f.side]
	i := slices.Index(standing, f)
	copy(standing[i:], standing[i+1:])
	b.standing[f.side] = standing[:len(standing)-1]
}

// fallen counts a side's losses, or is 0 in a fight without morale, which has no use for it.
func (b *battle) fallen(side int) (count int) {
	for i := 0; b.model.morale && i < len(b.fighters); i++ {
		if f := &b.fighters[i]; f.side == side && !f.fled && f.profile.down {
			count++
		}
	}
	return count
}

// countJustFallen takes the losses of the round that the fight is in out of those before it.
func (b *battle) countJustFallen(before *[2]int) {
	for i := 0; b.model.morale && i < len(b.entrants); i++ {
		if en := &b.entrants[i]; en.justFell {
			before[en.side]--
			b.leaderFell[en.side] = b.leaderFell[en.side] || en.leads
		}
	}
}

// checkMorale has a side make its check, if this round has seen its leader fall or its losses reach a half.
func (b *battle) checkMorale(side, fallenBefore int) {
	if size := b.sizes[side]; !b.leaderFell[side] && (2*fallenBefore >= size || 2*b.fallen(side) < size) {
		return
	}
	for i := range b.fighters {
		f := &b.fighters[i]
		if f.side != side || f.fled || f.profile.down || f.profile.morale == nil {
			continue
		}
		result := b.perform(f.profile.morale, f, nil).result
		if !result.Success && !f.profile.down {
			f.fled = true
			b.withdraw(f)
		}
	}
}
