package web

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
)

const maxFacesDrawn = 60

// faces draws a roll's dice, or lists them if they are many.
func faces(roll *dice.Roll) template.HTML {
	var out strings.Builder
	drawn := 0
	for _, term := range roll.Terms {
		for i := range term.Dice {
			drawn++
			if term.Dice[i].Sides > 0 && drawn <= maxFacesDrawn {
				drawDie(&out, &term.Dice[i])
			}
		}
	}
	detail := template.HTMLEscapeString(plaintext.Isolate(roll.Detail()))
	if drawn > maxFacesDrawn {
		return template.HTML(`<details class="many"><summary>` + plaintext.Count(drawn, "die roll") + `</summary>` + detail + `</details>`)
	}
	if drawn == 0 {
		return ""
	}
	return template.HTML(`<span class="dice" role="img" aria-label="` + detail + `" title="` + detail + `">` + out.String() + `</span>`)
}

var dieShapes = map[int64]string{4: "d4", 6: "d6", 8: "d8", 10: "d10", 12: "d12", 20: "d20", 100: "d10"}

func drawDie(out *strings.Builder, die *dice.Die) {
	shape, class, shown := dieShapes[die.Sides], "die", die.Shown()
	switch {
	case die.Fate:
		shape, shown = "d6", map[int64]string{-1: "−", 1: "+"}[die.Face]
	case shape == "":
		shape = "dn"
	}
	switch {
	case die.Dropped || die.Rerolled:
		class += " out"
	case die.Success || die.Exploded:
		class += " good"
	case die.Failure:
		class += " bad"
	}
	fmt.Fprintf(out, `<svg class="%s %s" viewBox="0 0 40 40"><use href="#%s"/>`, class, shape, shape)
	if shape == "d6" && !die.Fate && 1 <= die.Face && die.Face <= 6 {
		fmt.Fprintf(out, `<use class="pips" href="#pips%d"/></svg>`, die.Face)
	} else {
		fmt.Fprintf(out, `<text x="20" y="21" class="digits%d">%s</text></svg>`, min(len([]rune(shown)), 4), shown)
	}
	if die.Kept() && die.Value != dice.Int(die.Face) {
		fmt.Fprintf(out, `<span class="counts">→%v</span>`, die.Value)
	}
}

var singleDie = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b1(d\d+)(?:min(\d+))?\b`) })

// spokenDice writes the single dice of a roll as players say them: "1d8min3" is "d8 (at least 3)".
func spokenDice(roll string) string {
	return singleDie().ReplaceAllStringFunc(roll, func(term string) string {
		die, floor, _ := strings.Cut(term[1:], "min")
		if floor == "" || floor == "1" {
			return die
		}
		return die + " (at least " + floor + ")"
	})
}
