package sheet

import (
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// Explanations says how each computed number comes about, for a printed sheet.
func Explanations(s *rules.Sheet) (lines []string) {
	for _, v := range s.Ruleset().Values {
		if affected, _ := s.Affected(v); (affected || IsComputed(v)) && (v.Hidden || s.Shows(v)) {
			x := s.Explain(v)
			lines = append(lines, strings.Join(append([]string{x.Text}, x.Notes...), "; "))
		}
	}
	return lines
}

// IsComputed reports whether a value has a formula that is worth printing.
func IsComputed(v *rules.Value) bool {
	switch v.Kind {
	case rules.KindColumn, rules.KindLevelRoll:
		return true
	case rules.KindDerived:
		return !v.Hidden || (v.Formula().Names() != nil && !v.IsTally())
	case rules.KindPool:
		_, isName := v.Formula().Root().(*dice.Name)
		return !isName && !v.Hidden && v.Formula().Names() != nil
	}
	return false
}
