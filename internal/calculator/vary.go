package calculator

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
)

// The limits of varying.
const (
	MaxVariables    = 2
	MaxCombinations = 10_000
)

var errTooManyValues = errors.New("that is more than the limit of 10,000 values")

// Variables are the names that vary, each with its values in the order given.
type Variables []odds.Variable

// ParseVariables reads texts such as "mod=0..10" and "dc=10,15,20".
func ParseVariables(texts []string) (Variables, error) {
	var vs Variables
	for _, text := range texts {
		if err := vs.Add(text); err != nil {
			return nil, err
		}
	}
	return vs, nil
}

// Add reads one more variable.
func (vs *Variables) Add(text string) error {
	if len(*vs) == MaxVariables {
		return errors.New("at most two names can vary")
	}
	name, list, found := strings.Cut(text, "=")
	name = strings.ToLower(strings.TrimSpace(name))
	if !found || name == "" {
		return fmt.Errorf("write a name and its values, such as mod=0..10 or dc=10,15,20, not %.40q", text)
	}
	expr, err := dice.Parse(name)
	name = strings.TrimPrefix(name, "@")
	if err != nil || !slices.Equal(expr.Names(), []string{name}) {
		return fmt.Errorf("%.40q cannot be a name: use a word that is not dice or a function, such as mod", name)
	}
	if vs.has(name) {
		return fmt.Errorf("the name %q is given twice; put all its values in one list", name)
	}
	values, err := parseValues(list)
	if err != nil {
		return fmt.Errorf("the values of %s: %w", name, err)
	}
	if count := vs.Combinations() * len(values); count > MaxCombinations {
		return fmt.Errorf("%s and %s make %d pairs; the limit is 10,000", (*vs)[0].Name, name, count)
	}
	*vs = append(*vs, odds.Variable{Name: name, Values: values})
	return nil
}

func parseValues(list string) (values []dice.Number, err error) {
	seen := map[dice.Number]bool{}
	for item := range strings.SplitSeq(list, ",") {
		more, err := parseRange(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		for _, value := range more {
			if seen[value] {
				return nil, fmt.Errorf("%v is listed twice", value)
			}
			seen[value] = true
		}
		values = append(values, more...)
		if len(values) > MaxCombinations {
			return nil, errTooManyValues
		}
	}
	return values, nil
}

// parseRange reads "5", "0..10" or "0..100 by 10".
func parseRange(text string) ([]dice.Number, error) {
	if text == "" {
		return nil, errors.New("a number is missing")
	}
	// A phone turns three dots into one character.
	first, rest, isRange := strings.Cut(strings.NewReplacer("…", "..", "...", "..").Replace(text), "..")
	last, stride, hasStep := strings.Cut(rest, "by")
	if !isRange {
		last = first
	}
	if !hasStep {
		stride = "1"
	}
	low, lowErr := dice.ParseNumber(first)
	high, highErr := dice.ParseNumber(last)
	step, stepErr := dice.ParseNumber(stride)
	switch {
	case errors.Join(lowErr, highErr, stepErr) != nil:
		return nil, fmt.Errorf("%.40q is not a number or a range; write 5, 0..10 or 0..100 by 10", text)
	case low.Cmp(high) > 0:
		return nil, fmt.Errorf("%v..%v runs backward; write %[2]v..%[1]v", low, high)
	case step.Sign() <= 0:
		return nil, fmt.Errorf("a step is above 0, not %v", step)
	}
	return steps(low, high, step)
}

func steps(low, high, step dice.Number) ([]dice.Number, error) {
	count := new(big.Rat).Sub(high.Rat(), low.Rat())
	count.Quo(count, step.Rat())
	if count.Cmp(big.NewRat(MaxCombinations, 1)) >= 0 {
		return nil, errTooManyValues
	}
	values := []dice.Number{low}
	for range new(big.Int).Quo(count.Num(), count.Denom()).Int64() {
		next, err := values[len(values)-1].Add(step)
		if err != nil {
			return nil, err
		}
		values = append(values, next)
	}
	return values, nil
}

// Combinations returns how many ways there are to give each name a value.
func (vs Variables) Combinations() int {
	count := 1
	for _, v := range vs {
		count *= len(v.Values)
	}
	return count
}

func (vs Variables) has(name string) bool {
	return slices.ContainsFunc(vs, func(v odds.Variable) bool { return v.Name == name })
}

// ValidateUse refuses a variable that none of the rolls has, which is likely a slip.
func (vs Variables) ValidateUse(exprs ...*dice.Expr) error {
	var names []string
	for _, expr := range exprs {
		names = append(names, expr.Names()...)
	}
	for _, v := range vs {
		if !slices.Contains(names, v.Name) {
			return fmt.Errorf("no roll uses the name %q; write it in place of a number, as in 1d20 + %[1]s", v.Name)
		}
	}
	return nil
}

// Combination is a value for each variable.
type Combination []Setting

// Setting is one variable's value.
type Setting struct {
	Name  string
	Value dice.Number
}

// combination counts as [odds.Vary] does, with the last variable changing fastest.
func (vs Variables) combination(i int) Combination {
	settings := make(Combination, len(vs))
	for j, v := range slices.Backward(vs) {
		settings[j] = Setting{v.Name, v.Values[i%len(v.Values)]}
		i /= len(v.Values)
	}
	return settings
}

// MarshalJSON writes an object, with the names in the order given.
func (c Combination) MarshalJSON() ([]byte, error) {
	pairs := make([]string, len(c))
	for i, s := range c {
		pairs[i] = fmt.Sprintf("%q:%s", s.Name, s.Value.Decimal())
	}
	return []byte("{" + strings.Join(pairs, ",") + "}"), nil
}
