// Package calculator answers questions about the odds of rolls that need no
// table. The command line, the odds page and the API all ask through it.
package calculator

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// Query says how rolls are read and solved. The zero value is the standard.
type Query struct {
	Dialect   dice.Dialect
	Vary      Variables
	Character *character.Character // if set, gives values to the names that do not vary
	// Rules lends its tables to a roll that is for no character.
	Rules *rules.Ruleset

	Depth  *int    // nil leaves out less than 1e-12
	Budget float64 // a multiple of the standard one; 0 means 1
	// MaxBudget is the largest Budget that the asker could choose. If it is 0
	// they have no choice, and a refusal points to the command line.
	MaxBudget float64
	Progress  func(done float64)
}

// ValidateDepth refuses a depth that no roll could have.
func ValidateDepth(depth int) error {
	if depth < 0 || depth > dice.MaxDice {
		return fmt.Errorf("a depth is from 0 to 100,000, not %d", depth)
	}
	return nil
}

// UnboundError is a name that has no value. Each interface adds how to give it one.
type UnboundError struct{ Name string }

func (e *UnboundError) Error() string { return fmt.Sprintf("the name %q has no value here", e.Name) }

// Parse reads one roll. The only names left in it are those that vary.
func (q Query) Parse(text string) (*dice.Expr, error) {
	parse := dice.Notation{Dialect: q.Dialect}.Parse
	if q.Character != nil {
		q.Rules = q.Character.Ruleset()
	}
	if q.Rules != nil && q.Dialect == dice.Statline {
		parse = q.Rules.Notation().Parse
	}
	expr, err := parse(text)
	if err != nil {
		return nil, err
	}
	if q.Character != nil {
		return expr.Bind(func(name string) (*dice.Expr, error) {
			if q.Vary.has(name) {
				return nil, nil
			}
			return q.Character.Sheet().Roll(name)
		})
	}
	for _, name := range expr.Names() {
		if !q.Vary.has(name) {
			return nil, q.unbound(name)
		}
	}
	return expr, nil
}

var (
	countedDice = regexp.MustCompile(`^(\w+?)(d\d.*)$`)
	keptOfName  = regexp.MustCompile(`^(\w+)k([hl])(\d+)$`)
)

// unbound returns the error for a name with no value, with advice if it was likely meant as dice, such as nd6.
func (q Query) unbound(name string) error {
	misread := func(purpose, spelling string) error {
		return fmt.Errorf("%s is read as one name; for %s, write %s", name, purpose, spelling)
	}
	if parts := countedDice.FindStringSubmatch(name); parts != nil && (len(parts[1]) == 1 || q.Vary.has(parts[1])) {
		return misread("that many dice", "("+parts[1]+")"+parts[2])
	}
	if count, sides, found := strings.Cut(name, "d"); found && q.Vary.has(sides) && q.Vary.has(count) {
		return misread("those dice", "("+count+")d("+sides+")")
	}
	if parts := keptOfName.FindStringSubmatch(name); parts != nil {
		function := map[string]string{"h": "highest", "l": "lowest"}[parts[2]]
		return misread("some dice of a named pool", function+"("+parts[1]+", "+parts[3]+")")
	}
	if name == "output" {
		return errors.New("leave out the word output, and call a function as in highest(4d6, 3)")
	}
	return &UnboundError{name}
}

// IsRollPerLine reports whether text is several lines, each a whole roll.
func (q Query) IsRollPerLine(text string) bool {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	for i, line := range lines {
		continues := i > 0 && strings.IndexAny(strings.TrimSpace(line), "+-") == 0
		if _, err := q.Parse(line); err != nil || continues {
			return false
		}
	}
	return len(lines) > 1
}

// Solve returns the odds of a roll for every combination of the variables, all
// under one budget. If they are too much work, the error says what would fit.
func (q Query) Solve(ctx context.Context, expr *dice.Expr) (*Result, error) {
	opts := odds.Options{Depth: q.Depth, Budget: q.Budget, Progress: q.Progress}
	distributions, err := q.solve(ctx, expr, opts)
	switch {
	case err == nil:
		return newResult(expr, q.Vary, distributions), nil
	case errors.Is(err, odds.ErrTooMuchWork):
		return nil, fmt.Errorf("%w; %s", err, q.waysToFit(ctx, expr, opts, err))
	}
	return nil, err
}

func (q Query) solve(ctx context.Context, expr *dice.Expr, opts odds.Options) ([]*odds.Distribution, error) {
	if len(q.Vary) > 0 {
		return odds.Vary(ctx, expr, q.Vary, opts)
	}
	d, err := odds.Solve(ctx, expr, opts)
	return []*odds.Distribution{d}, err
}
