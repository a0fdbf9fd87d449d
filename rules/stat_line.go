package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
)

// MaxStatLine is the most characters in a line that is read as a stat block.
const MaxStatLine = 4000

// separators come between the parts of a line.
const separators = " ,;:.|"

type pattern struct {
	compiled func() (*regexp.Regexp, error)
	gives    []capture
	keep     bool
	notes    bool
}

// capture is one thing that a pattern's match gives: a value, a feature's name, or its field.
type capture struct {
	value    string
	kind     *FeatureKind
	field    *Field
	template string
}

// ReadStatLine reads a stat block from a line as the game's books print it. What is not understood becomes its notes,
// but a label with no number, as in "HP lots", is refused.
func (rs *Ruleset) ReadStatLine(line string) (*StatBlock, error) {
	if corrected := rs.Corrected(); corrected != nil && corrected.StatBlocks.patterns != nil {
		return nil, fmt.Errorf("reading a line comes with the corrections to %s; move to the corrected rules first", rs.Name)
	} else if rs.StatBlocks.patterns == nil {
		return nil, fmt.Errorf("%s has no way to read a line; give the numbers one by one", rs.Name)
	}
	if err := plaintext.Validate("a stat line", line, MaxStatLine, true); err != nil {
		return nil, err
	}
	line = strings.Join(strings.Fields(line), " ")
	// A cut leaves a line break, so that no later pattern runs across it.
	rest, r := line, newStatReader(rs)
	var setAside []string
	for _, p := range rs.StatBlocks.patterns {
		match, _ := p.compiled() // compiling the ruleset has tried it
		for _, at := range match.FindAllStringSubmatchIndex(rest, -1) {
			matched, numbers := rest[at[0]:at[1]], len(r.Numbers)
			if err := r.take(p, rest, at); err != nil {
				return nil, fmt.Errorf("in %q: %w", matched, err)
			}
			r.matches = append(r.matches, statMatch{strings.Trim(matched, separators+"\n"), len(r.Numbers) > numbers})
			if p.notes {
				setAside = append(setAside, matched)
			}
		}
		if !p.keep {
			rest = match.ReplaceAllLiteralString(rest, "\n")
		}
	}
	if err := r.validateLabels(line); err != nil {
		return nil, err
	}
	parts := strings.Split(rest, "\n")
	if len(parts) == 1+len(setAside) && len(r.Numbers)+len(r.Features) == 0 {
		return nil, fmt.Errorf("this line states no numbers; one reads like this: %s", rs.StatBlocks.Example)
	}
	parts = append(parts, setAside...)
	for i, part := range parts {
		parts[i] = strings.Trim(part, separators)
	}
	notes := append(slices.DeleteFunc(parts[1:], func(part string) bool { return plaintext.Visible(part) == "" }), r.shareFields()...)
	r.Name, r.Notes = parts[0], strings.Join(notes, "\n")
	return &r.StatBlock, nil
}

type statReader struct {
	StatBlock
	rs      *Ruleset
	shared  []capture // fields, with their text, for every feature of a kind
	matches []statMatch
}

// statMatch is a part of a line that a pattern has read.
type statMatch struct {
	text       string
	gaveNumber bool
}

func newStatReader(rs *Ruleset) *statReader {
	return &statReader{rs: rs, StatBlock: StatBlock{Numbers: map[string]dice.Number{}}}
}

// take adds what a pattern gives for its match in line, whose indexes are at.
func (r *statReader) take(p pattern, line string, at []int) error {
	match, _ := p.compiled() // compiling the ruleset has tried it
	expand := func(template string) string { return string(match.ExpandString(nil, template, line, at)) }
	var feature *Feature
	for _, g := range p.gives {
		text := g.read(r.rs, expand)
		switch {
		case text == "":
		case g.kind == nil:
			v, err := r.rs.Value(expand(g.value)) // the match may name it
			if err != nil {
				return err
			}
			g.value = v.ID
			n, err := dice.ParseNumber(strings.ReplaceAll(text, " ", ""))
			if earlier, given := r.Numbers[g.value]; err == nil && given && earlier != n {
				err = fmt.Errorf("%s is already given as %v; a line is for one creature", g.value, earlier)
			}
			if err != nil {
				return err
			}
			r.Numbers[g.value] = n
		case g.field == nil:
			r.Features = append(r.Features, Feature{Kind: g.kind.ID, Name: text, Fields: map[string]string{}})
			feature = &r.Features[len(r.Features)-1]
		case feature != nil && feature.Kind == g.kind.ID:
			feature.Fields[g.field.ID] = text
		default:
			g.template = text
			r.shared = append(r.shared, g)
		}
	}
	return nil
}

// read returns the text that a match gives. A flag is set by any word of the line that is not itself true or false.
func (g capture) read(rs *Ruleset, expand func(string) string) string {
	text := strings.Trim(expand(g.template), " ,;:.")
	if text != "" && text != g.template && g.field != nil && g.field.Type == FlagField {
		if _, err := g.field.parse(rs, text); err != nil {
			return "true"
		}
	}
	return text
}

// shareFields gives the shared fields to their features, and returns in words those that have none.
func (r *statReader) shareFields() (left []string) {
	for _, g := range r.shared {
		placed := false
		for _, f := range r.Features {
			if f.Kind == g.kind.ID {
				f.Fields[g.field.ID], placed = cmp.Or(f.Fields[g.field.ID], g.template), true
			}
		}
		if !placed {
			left = append(left, g.field.Name+": "+g.template)
		}
	}
	return left
}
