package web

import (
	"bytes"
	"html/template"
	"maps"
	"math/big"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/internal/export"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/report"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// seatColours is how many the style sheet has.
const seatColours = 8

func templateFuncs() template.FuncMap {
	funcs := template.FuncMap{
		"static":     staticPath,
		"apart":      apart,
		"part":       part,
		"id":         elementID,
		"sentence":   func(text string) string { return plaintext.Isolate(sentence(text)) },
		"lower":      strings.ToLower,
		"isolate":    plaintext.Isolate,
		"numbers":    plaintext.Numbers,
		"sum":        rules.Sum,
		"count":      plaintext.Count[int64],
		"percent":    chart.Percent,
		"share":      func(chance *big.Rat) string { return chance.FloatString(4) },
		"span":       sheet.Range,
		"subtitle":   func(m *table.Member) string { return sheet.Subtitle(m.Character) },
		"tag":        func(m *table.Member, item sheet.Item) string { return tagOf(m.Sheet(), item) },
		"join":       func(words []string) string { return plaintext.Isolate(strings.Join(words, ", ")) },
		"colour":     func(seatID int64) int64 { return seatID % seatColours },
		"fixed":      chart.Fixed,
		"faces":      faces,
		"track":      drawTrack,
		"spokenDice": spokenDice,
		"gist":       func(text string) string { gist, _, _ := strings.Cut(text, ":"); return gist },
		"iso":        func(t time.Time) string { return t.Format(time.RFC3339) },
		"carried":    isCarried,
		"pair":       func(first, second any) []any { return []any{first, second} },

		"fairness":      report.Summary,
		"fairnessNotes": report.Notes,
		"usualParty":    func() int { return advice.UsualParty },
		"valuesOnCard":  func() int { return valuesOnCard },
		"partySizes":    partySizes,
		"formatOptions": formatOptions,
		"paperOptions": func() []option {
			return optionsOf(export.Papers(), func(id string) rules.Info { return rules.Info{ID: id, Name: strings.ToUpper(id[:1]) + id[1:]} })
		},
		"attributeOptions": attributeOptions,
		"pickOptions": func(c *rules.FeatureKind) []option {
			return optionsOf(c.Catalogue, func(p *rules.Template) rules.Info { return p.Info })
		},
		"wordOptions": func(words []string) []option {
			return optionsOf(words, func(word string) rules.Info { return rules.Info{ID: word, Name: word} })
		},
	}
	maps.Copy(funcs, fieldFuncs())
	return funcs
}

func attributeOptions(rs *rules.Ruleset) []option {
	return optionsOf(rs.Attributes, func(a *rules.Attribute) rules.Info { return a.Info })
}

func optionsOf[T any](items []T, info func(T) rules.Info) []option {
	options := make([]option, len(items))
	for i, item := range items {
		options[i] = option{info(item).ID, info(item).Name}
	}
	return options
}

// sentence turns an error's text into a sentence, unless it starts with a file's name.
func sentence(text string) string {
	if lines := strings.Split(text, "\n"); len(lines) > 1 && strings.HasPrefix(text, "row ") {
		return "• " + strings.Join(lines, "\n• ") // a spreadsheet's faults, a line each
	}
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); text == "" || strings.ContainsAny(strings.TrimSuffix(word, ":"), ".:_") {
		return text
	}
	text = string(unicode.ToUpper(first)) + text[size:]
	if strings.ContainsAny(text[len(text)-1:], ".?") {
		return text
	}
	return text + "."
}

func inlineChart(series ...chart.Series) (template.HTML, error) {
	var svg bytes.Buffer
	err := chart.InlineSVG(&svg, series...)
	return template.HTML(svg.String()), err // package chart escapes the labels
}
