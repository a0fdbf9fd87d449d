package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/statline/statline/dice"
)

// A label is a word or two that a game's patterns read a number for, such as HP. Most labels are plain words too, as in
// "Will not flee", so one without a number is refused only where it is written as a label would be.

var (
	letters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL+`) })
	// loneWord matches one word with no capital, before the next part of a line: " lots, Bite 1d4".
	loneWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?::|:? )[^ \p{Lu},;.|]+(?:$|[,;.|]| \p{Lu})`) })
)

// validateLabels refuses a line that has the label of a value and never gives its number, as the default would count unnoticed.
func (r *statReader) validateLabels(line string) error {
	words := letters().FindAllStringIndex(line, -1)
	for i, first := range words {
		if slices.ContainsFunc(r.matches, func(m statMatch) bool { return m.gaveNumber && strings.HasPrefix(line[first[0]:], m.text) }) {
			continue // it has its number, which spares trying the patterns on it
		}
		for _, last := range words[i:min(i+2, len(words))] {
			before, label, after := line[:first[0]], line[first[0]:last[1]], line[last[1]:]
			if !r.isWrittenAsLabel(before, label, after) {
				continue
			}
			id := r.rs.labelledValue(label)
			if _, given := r.Numbers[id]; id != "" && !given {
				next, _, _ := strings.Cut(strings.TrimLeft(after, " :"), " ")
				place := strings.TrimRight(label+" "+next, separators)
				return fmt.Errorf("in %.60q: %s needs a number; a line reads like this: %s", place, label, r.rs.StatBlocks.Example)
			}
		}
	}
	return nil
}

// isWrittenAsLabel tells a label from a word of the name or the notes, by what is around it.
func (r *statReader) isWrittenAsLabel(before, label, after string) bool {
	earlier := strings.TrimRight(before, separators)
	gap := before[len(earlier):]
	if earlier == "" || gap == "" || (after != "" && !strings.ContainsAny(after[:1], separators)) {
		return false
	}
	hasColon, inCapitals := strings.HasPrefix(after, ":"), len(label) > 1 && label == strings.ToUpper(label)
	if !strings.ContainsAny(earlier, "0123456789") { // it is still the name
		return (hasColon || inCapitals) && loneWord().MatchString(after)
	}
	i := slices.IndexFunc(r.matches, func(m statMatch) bool { return m.text != "" && strings.HasSuffix(earlier, m.text) })
	if i < 0 { // it is inside a sentence
		return false
	}
	amongNumbers := r.matches[i].gaveNumber && !strings.ContainsAny(gap, ".;")
	switch {
	case hasColon:
		return true
	case inCapitals:
		return (amongNumbers && gap == " ") || after == "" || loneWord().MatchString(after)
	}
	return amongNumbers && loneWord().MatchString(after)
}

// labelledValue returns the id of the value that a number after or before a label would give, or "".
func (rs *Ruleset) labelledValue(label string) string {
	const probe = 7
	for _, text := range []string{fmt.Sprint(label, " ", probe), fmt.Sprint(probe, " ", label)} {
		for _, p := range rs.StatBlocks.patterns {
			match, _ := p.compiled() // compiling the ruleset has tried it
			at := match.FindStringSubmatchIndex(text)
			if at == nil || at[1]-at[0] < len(text) {
				continue
			}
			trial := newStatReader(rs)
			_ = trial.take(p, text, at) // what it cannot read gives no number
			for _, v := range rs.Values {
				if trial.Numbers[v.ID] == dice.Int(probe) {
					return v.ID
				}
			}
		}
	}
	return ""
}
