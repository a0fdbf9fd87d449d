package odds

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
)

// Variable is a name in an expression, and the values to try for it.
type Variable struct {
	Name   string // in lower case
	Values []dice.Number
}

// Vary is [Solve] for every combination of the variables' values, all under
// one budget. Parts of e that do not read a variable are solved once for all
// its values. In the result the first variable changes slowest. An error names
// the combination that caused it.
func Vary(ctx context.Context, e *dice.Expr, variables []Variable, opts Options) (results []*Distribution, err error) {
	varied, count := make([]namedVariable, len(variables)), 1.0
	for i, v := range variables {
		if find(varied[:i], v.Name) != nil {
			return nil, fmt.Errorf("the name %q is varied twice", v.Name)
		}
		varied[i] = namedVariable{v.Name, &variable{binding: binding{fixed: true}}}
		count *= float64(len(v.Values))
	}
	s, err := newSolver(ctx, e, opts, varied)
	if err != nil {
		return nil, err
	}
	defer budget.Catch(&err)
	s.m.Afford(count * caseWork)
	s.looping, s.root.memo.worthwhile = true, len(s.root.uses) < len(variables)
	all, values := make([]*Distribution, int(count)), make([]dice.Number, len(variables))
	loop := s.m.Loop(len(all))
	trend := trend{rows: len(all), next: len(all)}
	if len(all) > 0 && len(variables) > 0 {
		trend.next = len(all) / len(variables[0].Values)
	}
	for i := range all {
		trend.afford(s.m, i)
		rest := i
		for j, v := range slices.Backward(variables) {
			values[j], rest = v.Values[rest%len(v.Values)], rest/len(v.Values)
			varied[j].set(values[j])
		}
		if all[i], err = s.run(); err != nil {
			return nil, fmt.Errorf("with %s: %w", describe(variables, values), err)
		}
		loop.Advance()
	}
	return all, nil
}

// trend refuses a table early if its rows grow costlier and are set to pass the budget by far.
type trend struct {
	rows, last, next int // looks are taken after 1, 2, 4 ... rows
	spent, rate      float64
	rises            int
}

func (t *trend) afford(m *budget.Meter, done int) {
	if done != t.next {
		return
	}
	rate := (m.Spent() - t.spent) / float64(done-t.last)
	t.rises++
	if rate < t.rate {
		t.rises = 0
	}
	// One rise may be a single costly row, and half the rate allows for rows that grow cheaper again.
	if t.rises >= 3 {
		m.Afford(rate / 2 * float64(t.rows-done))
	}
	t.last, t.next, t.spent, t.rate = done, 2*done, m.Spent(), rate
}

func describe(variables []Variable, values []dice.Number) string {
	parts := make([]string, len(variables))
	for i, v := range variables {
		parts[i] = fmt.Sprintf("%s = %v", v.Name, values[i])
	}
	return strings.Join(parts, " and ")
}
