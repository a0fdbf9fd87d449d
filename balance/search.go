package balance

import (
	"fmt"
	"strings"

	"github.com/statline/statline/dice"
)

// search looks for the builds with the highest goal, and of those, unless anySpend is set, the ones that spend most.
type search struct {
	program
	formulas []formula // the goal, then the requirements
	anySpend bool
	limit    int     // of builds to list
	path     []offer // by depth

	best       dice.Number
	spent      int64
	ties       int64
	builds     []Build
	reductions []Build // of each, if there is a penalty
}

// formula is a goal or a requirement.
type formula struct {
	text   string     // as the user wrote it
	expr   *dice.Expr // over scores
	bounds *bounds
}

func (m *meter) search(builds *space, formulas []formula, anySpend bool, limit int) *search {
	s := &search{formulas: formulas, anySpend: anySpend, limit: limit, path: make([]offer, len(builds.offers))}
	s.program = program{meter: m, space: builds, passes: make([]pass, len(builds.offers)), shapes: map[dice.Node]shape{}, byText: map[string]*sum{}}
	for i, f := range formulas {
		formulas[i].bounds = s.compile(f.expr.Root())
	}
	s.visit(&builds.stages[0])
	return s
}

func (s *search) visit(from *stage) {
	for _, next := range from.steps {
		s.run(from.depth, next)
		to, goal := &s.space.stages[next.to], s.formulas[0].bounds
		met := s.requirementsMet()
		if met.surelyFalse() || (met.known && goal.known && s.beaten(goal.high, to)) {
			continue
		}
		s.path[from.depth] = s.space.offers[from.depth][next.offer]
		switch {
		case met.surelyTrue() && goal.single():
			s.record(goal.low, to)
		case to.depth == len(s.path):
			s.refuseBuild()
		default:
			s.visit(to)
		}
	}
}

// requirementsMet bounds whether they all hold. One that is false settles it, even if another cannot be computed.
func (s *search) requirementsMet() bounds {
	s.Spend(float64(2 * len(s.formulas)))
	surely, known := true, true
	for _, f := range s.formulas[1:] {
		if f.bounds.surelyFalse() {
			return truth(false, true)
		}
		surely, known = surely && f.bounds.surelyTrue(), known && f.bounds.known
	}
	if !known {
		return bounds{}
	}
	return truth(surely, false)
}

// beaten reports whether no build after a stage can tie with the best so far, if its goal is at most high.
func (s *search) beaten(high dice.Number, at *stage) bool {
	order := high.Cmp(s.best)
	return s.ties > 0 && (order < 0 || (order == 0 && !s.anySpend && at.mostSpent < s.spent))
}

// record counts the builds after a stage, which all have one value and are not beaten.
func (s *search) record(value dice.Number, at *stage) {
	if s.ties == 0 || value != s.best || (!s.anySpend && at.mostSpent > s.spent) {
		s.best, s.spent, s.ties, s.builds, s.reductions = value, at.mostSpent, 0, s.builds[:0], s.reductions[:0]
	}
	if s.anySpend {
		s.ties += at.builds
	} else {
		s.ties += at.spendingMost
	}
	s.list(at)
}

func (s *search) list(from *stage) {
	if from.depth == len(s.path) && len(s.builds) < s.limit {
		s.Spend(float64(len(s.path) * 100))
		build, reductions := make(Build, len(s.path)), Build{}
		for depth, a := range s.space.attributes {
			build[a.ID] = s.path[depth].assigned
			if s.path[depth].reduction > 0 {
				reductions[a.ID] = s.path[depth].reduction
			}
		}
		s.builds = append(s.builds, build)
		if len(reductions) > 0 {
			s.reductions = append(s.reductions, reductions)
		}
	}
	for _, next := range from.steps {
		if to := &s.space.stages[next.to]; len(s.builds) < s.limit && (s.anySpend || to.mostSpent == s.spent) {
			s.path[from.depth] = s.space.offers[from.depth][next.offer]
			s.list(to)
		}
	}
}

// refuseBuild says why a formula has no value for the build on the path.
func (s *search) refuseBuild() {
	scores, parts := map[string]dice.Number{}, []string(nil)
	for depth, a := range s.space.attributes {
		scores[a.ID], parts = dice.Int(s.path[depth].score), append(parts, fmt.Sprint(a.Short, " ", s.path[depth].score))
	}
	for _, f := range s.formulas {
		if !f.bounds.known {
			_, err := f.expr.Eval(func(name string) (dice.Number, error) { return scores[name], nil })
			refusef("%s cannot be computed for %s: %w; add a requirement that rules out such builds", f.text, strings.Join(parts, ", "), err)
		}
	}
}
