package odds

import (
	"context"
	"errors"
	"fmt"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
)

// Options adjust [Solve]. The zero value is the standard.
type Options struct {
	// Depth allows each die this many extra dice from one explosion, the last
	// of which does not explode. Nil picks a depth that leaves out less than 1e-12.
	// It allows an until as many extra rolls.
	Depth *int

	// Budget is a multiple of the standard budget, which is under a second of
	// work and 192 MiB of weights. 0 means 1.
	Budget float64

	// Progress, if set, is called during long steps with the share done, from
	// 0 to 1, of the work known so far.
	Progress func(done float64)
}

// Solve returns the exact distribution of e, whose names must be bound. It
// refuses an expression that has any chance of failing when rolled, and one
// that is past the budget. It returns ctx's error soon after ctx ends.
func Solve(ctx context.Context, e *dice.Expr, opts Options) (*Distribution, error) {
	s, err := newSolver(ctx, e, opts, nil)
	if err != nil {
		return nil, err
	}
	return s.run()
}

// ErrTooMuchWork is matched by the error for an expression that is past the budget.
var ErrTooMuchWork = budget.ErrExceeded

// standard is such that work which is refused only at its last step has still taken under a second.
var standard = budget.Limits{Work: 8e8, Memory: 192 << 20, Digits: 4e9}

// solver holds the state of one question.
type solver struct {
	m     *budget.Meter
	meter budget.Meter
	expr  *dice.Expr
	root  *node
	usageTracker
	formulas
	depths

	looping    bool  // some node is solved in several cases
	generation int32 // memos of an earlier one were made at another depth
	memoBytes  float64
	serials    int
}

func newSolver(ctx context.Context, e *dice.Expr, opts Options, varied []namedVariable) (s *solver, err error) {
	if opts.Depth != nil && (*opts.Depth < 0 || *opts.Depth > dice.MaxDice) {
		return nil, fmt.Errorf("the depth is a number of extra dice from 0 to 100,000, not %d", *opts.Depth)
	}
	defer budget.Catch(&err)
	s = &solver{expr: e, meter: budget.Must(budget.New(ctx, standard, opts.Budget, opts.Progress))}
	s.m, s.usageTracker.m, s.formulas.m = &s.meter, &s.meter, &s.meter
	s.automatic = opts.Depth == nil
	if !s.automatic {
		s.depth = *opts.Depth
	}
	c := compiler{m: s.m, varied: varied}
	s.root = c.compile(e.Root())
	s.explosions, s.untils, s.dependentCuts = c.explosions, c.untils, c.dependentCuts
	return s, nil
}

func (s *solver) run() (result *Distribution, err error) {
	defer s.locate(&err)
	defer budget.Catch(&err)
	return s.publish(s.solveDeepEnough()), nil
}

// locate gives a fault of the roll the position of the current node.
func (s *solver) locate(err *error) {
	if *err != nil && !errors.Is(*err, ErrTooMuchWork) && !errors.Is(*err, s.m.Context().Err()) {
		*err = s.expr.ErrorAt(s.pos, *err)
	}
}
