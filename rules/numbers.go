package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules/internal/rulefile"
)

// ParseScore reads a whole number of at most a million either way.
func ParseScore(text string) (int64, error) {
	n, err := dice.ParseNumber(text)
	if err != nil {
		return 0, err
	}
	return wholeNumber(n)
}

// ParseScores reads scores between commas, semicolons or spaces.
func ParseScores(text string) ([]int64, error) { return parseList(text, ParseScore) }

// ParseFaces reads the faces of dice between commas, semicolons or spaces.
func ParseFaces(text string) ([]int64, error) {
	return parseList(text, func(field string) (int64, error) {
		n, err := dice.ParseNumber(field)
		if err == nil && !n.IsWhole() {
			err = fmt.Errorf("no die shows %v", n)
		}
		return n.Int64(), err
	})
}

func parseList(text string, parse func(string) (int64, error)) ([]int64, error) {
	var list []int64
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;[] \t\u00a0", r) }) {
		n, err := parse(field)
		if err != nil {
			return nil, err
		}
		list = append(list, n)
	}
	return list, nil
}

func wholeNumber(n dice.Number) (int64, error) {
	if !n.IsWhole() || n.Abs().Int64() > maxNumber {
		return 0, fmt.Errorf("%v is not a whole number from -1,000,000 to 1,000,000", n)
	}
	return n.Int64(), nil
}

func lower(a, b dice.Number) dice.Number { return slices.MinFunc([]dice.Number{a, b}, dice.Number.Cmp) }

func higher(a, b dice.Number) dice.Number {
	return slices.MaxFunc([]dice.Number{a, b}, dice.Number.Cmp)
}

// within returns n held between 0 and most.
func within(n, most dice.Number) dice.Number { return higher(dice.Number{}, lower(n, most)) }

// maxNumber bounds scores, points and whatever else people type in.
const maxNumber = 1_000_000

func boolNumber(on bool) dice.Number {
	if on {
		return dice.Int(1)
	}
	return dice.Number{}
}

// parseFlag reads what a person types for true or false, which unlike a ruleset's own flags can also be 1 or 0.
func parseFlag(text string) (on, valid bool) {
	if text == "1" || text == "0" {
		return text == "1", true
	}
	return rulefile.ParseSwitch(text)
}
