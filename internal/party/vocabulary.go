package party

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

const maxHeadingLength = 200

// vocabulary is the headings that a game's fields go by.
type vocabulary struct {
	fields   []*field          // the name's is first
	known    map[string]*field // by normalised heading
	matched  map[string]*field // by hand; nil for one to ignore
	monsters bool
}

func newVocabulary(rs *rules.Ruleset, reading Reading) (*vocabulary, error) {
	v := &vocabulary{known: map[string]*field{}, matched: map[string]*field{}, monsters: reading.Monsters}
	fields := fieldsToRead
	if reading.Monsters {
		fields = monsterFields
	}
	ids := map[string]bool{}
	for _, f := range fields(rs) {
		for ids[f.id] { // as for a kind of feature that shares its id with a value
			f.id += "_2"
		}
		ids[f.id], v.fields = true, append(v.fields, f)
	}
	for _, f := range slices.Backward(v.fields) {
		for _, name := range f.names {
			v.known[normalise(name)] = f
		}
	}
	for _, f := range v.fields { // an id wins over another field's name
		v.known[normalise(f.id)] = f
	}
	delete(v.known, "")
	for _, heading := range slices.Sorted(maps.Keys(reading.Match)) {
		to := reading.Match[heading]
		f := v.lookUp(to)
		if f == nil && to != "" && !strings.EqualFold(to, Ignore) {
			return nil, fmt.Errorf("%q cannot be matched: %w", shortened(heading), suggest.Unknown("field", shortened(to), headings(v.fields)))
		}
		v.matched[normalise(heading)] = f
	}
	return v, nil
}

func (v *vocabulary) nameField() *field { return v.fields[0] }

func (v *vocabulary) lookUp(heading string) *field { return v.known[normalise(heading)] }

// abbreviated returns the one attribute whose name starts with a heading of three letters, as Willpower does with WIL.
func (v *vocabulary) abbreviated(heading string) (found *field) {
	start := strings.TrimSuffix(heading, ".")
	for _, f := range v.fields {
		if len(start) == 3 && f.required && !f.text && len(f.label) > 3 && strings.EqualFold(f.label[:3], start) {
			if found != nil {
				return nil
			}
			found = f
		}
	}
	return found
}

// matchFor returns what a column was matched to by hand, by its place or its heading.
func (v *vocabulary) matchFor(heading string, placeOf func(int) string, column int) (f *field, matched bool) {
	if len(v.matched) == 0 {
		return nil, false
	}
	f, matched = v.matched[normalise(placeOf(column))]
	if !matched && heading != "" {
		f, matched = v.matched[normalise(heading)]
	}
	return f, matched
}

// normalise makes "Attack bonus:", "attack_bonus" and "ATTACK-BONUS" the same, and Armor and Armour.
func normalise(heading string) string {
	if len(heading) > maxHeadingLength {
		return ""
	}
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(heading)), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("_-.:\ufeff", r)
	})
	return strings.ReplaceAll(strings.Join(words, " "), "armour", "armor")
}

func isAmong(cell string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, strings.TrimRight(cell, ".:")) })
}

// The words that say which number of something a heading is for.
var (
	scoreWords    = []string{"score", "value", "base"}
	modifierWords = []string{"mod", "modifier", "bonus"}
	sizeWords     = []string{"max", "maximum", "total", "full"}
	leftWords     = []string{"current", "cur", "curr", "now", "left", "remaining"}
)

func isQualifier(heading string) bool {
	return isAmong(heading, scoreWords...) || isAmong(heading, modifierWords...) || isAmong(heading, sizeWords...) || isAmong(heading, leftWords...)
}

// qualified returns the names of something with each word before and after.
func qualified(info rules.Info, words []string) (names []string) {
	for _, name := range []string{info.ID, info.Name, info.Short} {
		for _, word := range words {
			names = append(names, name+" "+word, word+" "+name)
		}
	}
	return names
}

// isNameHeading reports whether a heading is one that people put over the names, or in the corner of a table.
func isNameHeading(heading string) bool {
	return isAmong(strings.TrimSuffix(normalise(heading), "s"), "pc", "pc name", "player character", "character", "char", "hero", "who", "party", "name",
		"npc", "monster", "monster name", "creature", "stat", "attribute", "ability") || isAmong(heading, "heroes", "abilities")
}
