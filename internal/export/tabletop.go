package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/gosimple/unidecode"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// keys makes names that are safe as keys and in macros, each once. Foundry's macros take only ASCII, so other scripts are spelled in that.
type keys map[string]bool

func (k keys) claim(name string) string {
	words := strings.FieldsFunc(strings.ToLower(unidecode.Unidecode(name)), func(r rune) bool { return r > unicode.MaxASCII || (!unicode.IsLetter(r) && !unicode.IsDigit(r)) })
	base := cmp.Or(strings.Join(words, "_"), "item")
	key := base
	for n := 2; k[key]; n++ {
		key = fmt.Sprint(base, "_", n)
	}
	k[key] = true
	return key
}

// defuseMarkup swaps the signs that a tabletop's chat takes as HTML, a macro or a roll for their full-width forms, which read the same.
func defuseMarkup(text string) string {
	const toFullWidth = '！' - '!'
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		if strings.ContainsRune("<>&[]{}|@%?#=$*`\\", r) {
			return r + toFullWidth
		}
		return r
	}, text)
}

// biography is HTML with what has no other place in a tabletop.
func biography(c *character.Character, v *sheet.View) string {
	// Roll20 decodes percent signs here. Foundry makes rolls of [[ and links of @, unless an invisible joiner breaks them up.
	marks := strings.NewReplacer("%", "&#37;", "[", "[&#8288;", "@", "@&#8288;")
	escape := func(text string) string { return marks.Replace(html.EscapeString(text)) }
	var out strings.Builder
	section := func(heading string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&out, "<h3>%s</h3>", escape(heading))
		}
		for _, line := range lines {
			fmt.Fprintf(&out, "<p>%s</p>", escape(line))
		}
	}
	fmt.Fprintf(&out, "<p>%s</p>", escape(v.Subtitle+" · "+v.Rules.Name))
	for _, pick := range v.Picks {
		section(pick.Name, []string{pick.About})
	}
	notes := strings.FieldsFunc(v.State.Notes, func(r rune) bool { return r == '\n' })
	for _, list := range v.Lists {
		var lines []string
		for _, item := range list.Items {
			lines = append(lines, plaintext.Join(": ", item.Label(), item.InFull()))
		}
		if list.IsNotes() {
			notes = append(lines, notes...)
		} else {
			section(list.Heading(), lines)
		}
	}
	section("Notes", notes)
	section("How the numbers come about", sheet.Explanations(c.Sheet()))
	section("Options", v.Options)
	if strings.Contains(out.String(), "*") && v.HasAssumptions() {
		fmt.Fprintf(&out, "<p>%s</p>", escape(sheet.AssumedNote))
	}
	return out.String()
}

// plainNumbers returns the values that a tabletop keeps as numbers.
func plainNumbers(s *rules.Sheet) []*rules.Value {
	kept := []rules.Kind{rules.KindAttribute, rules.KindColumn, rules.KindInput, rules.KindStat, rules.KindDerived, rules.KindPoints}
	return slices.DeleteFunc(slices.Clone(s.Ruleset().Values), func(v *rules.Value) bool {
		return v.Kind != rules.KindLevel && (!s.Shows(v) || !slices.Contains(kept, v.Kind))
	})
}

func shownPools(s *rules.Sheet) []*rules.Value {
	return slices.DeleteFunc(s.Ruleset().ValuesOf(rules.KindPool), func(v *rules.Value) bool { return !s.Shows(v) })
}

func choicesOf(c *character.Character) []*rules.FeatureKind {
	if c.Sheet().IsStatBlock() {
		return nil
	}
	return c.Ruleset().Choices
}

// featureNumber is a feature's quantity, uses or rating. Only uses have a full number.
type featureNumber struct {
	rules.Held
	value, full json.Number
}

func featureNumbers(s *rules.Sheet) (numbers []featureNumber) {
	for _, kind := range s.Kinds() {
		for _, h := range s.Features(kind.ID) {
			field := h.Counted()
			if field == nil && kind.Fields != nil && kind.Fields[0].Type == rules.NumberField {
				field = kind.Fields[0]
			}
			if field == nil || h.Field(field) == "" || kind.UsedUp {
				continue
			}
			n := featureNumber{Held: h, value: h.Number(field).Decimal()}
			if _, full, _ := strings.Cut(h.Field(field), "/"); field.Type == rules.UsesField {
				n.full = json.Number(full)
			}
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// groupOf returns the plural of a kind's id, which unlike its name does not change with the game.
func groupOf(kind *rules.FeatureKind) string {
	if stem, found := strings.CutSuffix(kind.ID, "ity"); found {
		return stem + "ities"
	}
	if strings.HasSuffix(kind.ID, "s") {
		return kind.ID + "es"
	}
	return kind.ID + "s"
}

func (j *job) writeJSON(value any) error {
	encoder := json.NewEncoder(&j.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
