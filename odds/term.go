package odds

import (
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/pool"
)

func (s *solver) solveEach(nodes []*node) (all []*dist.Dist) {
	for _, n := range nodes {
		all = append(all, s.solve(n))
	}
	return all
}

// termInputs forks, and solves the computed numbers of a dice term or a pooled
// group. The count of a dice term is given apart, as all its values are served at once.
func (s *solver) termInputs(n *node) (before usage, counts *dist.Dist, inputs []*dist.Dist) {
	before = s.fork()
	inputs = s.solveEach(n.args)
	if d, ok := n.Node.(*dice.Dice); ok && isComputed(d.Count) && inputs[0].Len() > 1 {
		return before, inputs[0], inputs[1:]
	}
	return before, nil, inputs
}

// overInputs solves a term for every value of its computed numbers.
func (t *usageTracker) overInputs(before usage, inputs []*dist.Dist, solve func(arguments) []dist.Batch) []dist.Batch {
	if combinations(inputs) == 1 && t.cut == nil {
		t.cut = before.cut
		return solve(onlyValues(inputs))
	}
	return t.cases(before, inputs, func(values []dice.Number) *dist.Dist { return dist.Sum(t.m, solve(values)) }).Alone()
}

func (s *solver) termTotal(n *node, tally *dice.Tally) []dist.Batch {
	before, counts, inputs := s.termInputs(n)
	if d, ok := n.Node.(*dice.Dice); ok && explodesEndlessly(d) && combinations(inputs) > 1 {
		// Cases are solved from the highest down, but the smallest dice set the depth, and so the cost, of them all.
		unprobed, lowest := s.usage, arguments(onlyValues(inputs))
		s.newTerm(d, counts, &lowest)
		s.usage = unprobed
	}
	return s.overInputs(before, inputs, func(args arguments) []dist.Batch {
		return s.newPool(n, counts, &args).Total(s.m, newTally(tally, &args))
	})
}

func (s *solver) groupOfTotals(g *dice.Group, args []*node) (totals []dist.Batch) {
	members, inputs := args[:len(g.Members)], args[len(g.Members):]
	if g.Mods == nil && g.Tally == nil {
		for _, member := range members {
			addends := s.addends(member)
			s.pos = g.Pos
			totals = dist.Join(s.m, totals, addends)
		}
		return totals
	}
	for _, member := range members {
		totals = append(totals, s.solve(member).Times(1))
	}
	before := s.fork()
	return s.overInputs(before, s.solveEach(inputs), func(args arguments) []dist.Batch {
		s.pos = g.Pos
		steps := newSteps(g.Mods, dice.Faces{}, &args)
		return pool.GroupTotal(s.m, totals, steps, newTally(g.Tally, &args))
	})
}

// newPool takes the numbers of a dice term or a pooled group from args, up to those of its tally.
func (s *solver) newPool(n *node, counts *dist.Dist, args *arguments) pool.Pool {
	g, ok := n.Node.(*dice.Group)
	if !ok {
		return pool.Pool{Terms: []pool.Term{s.newTerm(n.Node.(*dice.Dice), counts, args)}}
	}
	terms := make([]pool.Term, len(g.Members))
	for i, member := range g.Members {
		terms[i] = s.newTerm(diceIn(member), nil, args)
	}
	s.pos = g.Pos
	return pool.Pool{Terms: terms, Steps: newSteps(g.Mods, dice.Faces{}, args)}
}

func diceIn(member dice.Node) *dice.Dice { return unlabelled(member).(*dice.Dice) }

// newTerm takes d's numbers from args, all but its count if counts is set.
func (s *solver) newTerm(d *dice.Dice, counts *dist.Dist, args *arguments) pool.Term {
	s.pos = d.Pos
	term := pool.Term{Counts: counts}
	if counts == nil {
		term.Count = quantity(args.next(d.Count))
	} else {
		for _, count := range counts.Values {
			term.Count = quantity(count)
		}
	}
	term.Faces = budget.Must(d.Faces(args.next(d.Sides)))
	term.Steps = newSteps(d.Mods, term.Faces, args)
	if term.Count > 0 {
		cut := s.limitExplosions(d, term)
		s.follow(usage{rolled: term.MaxRolled(), cut: cut})
	}
	return term
}
