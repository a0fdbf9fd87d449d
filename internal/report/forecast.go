package report

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/forecast"
	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/internal/plaintext"
)

// Forecast is a forecast in words.
type Forecast struct{ *forecast.Result }

// LeftOut says what no forecast counts.
func (Forecast) LeftOut() string {
	return "Left out: position and range, healing, rerolls and other choices after a roll, and any spell, ability or status that has no numbers in the rules."
}

// Estimate is a [forecast.Estimate] in words: "64.5%" and "± 0.2".
type Estimate struct{ Label, Value, Margin string }

func (f Estimate) String() string { return strings.TrimSpace(f.Value + " " + f.Margin) }

// places returns the decimals that show the first digit of the least of some numbers, and at least one.
func places(numbers ...float64) int {
	decimals := 1
	for _, n := range numbers {
		for n != 0 && math.Abs(n) < 0.999*math.Pow10(-decimals) && decimals < 9 {
			decimals++
		}
	}
	return decimals
}

// Chance writes an estimated chance. What was never seen, or always, is not called impossible or certain.
func Chance(label string, e forecast.Estimate) Estimate {
	value, margin := 100*e.Value, 100*e.Margin
	decimals := places(value, 100-value, margin)
	if e.Value == 0 || e.Value == 1 {
		decimals = places(2 * margin)
	}
	bound := math.Ceil(2*margin*math.Pow10(decimals)) / math.Pow10(decimals)
	switch e.Value {
	case 0:
		return Estimate{label, fmt.Sprintf("under %.*f%%", decimals, bound), "(not seen)"}
	case 1:
		return Estimate{label, fmt.Sprintf("over %.*f%%", decimals, 100-bound), "(every time)"}
	}
	return Estimate{label, fmt.Sprintf("%.*f%%", decimals, value), fmt.Sprintf("± %.*f", decimals, margin)}
}

func mean(label string, e forecast.Estimate) Estimate {
	return Estimate{label, fmt.Sprintf("%.2f", e.Value), fmt.Sprintf("± %.2f", max(e.Margin, 0.01))}
}

// Headlines returns the chances of the whole fight, and its length.
func (f Forecast) Headlines() []Estimate {
	figures := []Estimate{Chance("The party wins", f.Victory), Chance("Anyone in it falls", f.AnyoneFalls), mean("Rounds", f.Rounds)}
	if f.Unfinished.Value > 0 {
		figures = append(figures, Chance("Neither side can finish", f.Unfinished))
	}
	return figures
}

// Basis says what the figures come from.
func (f Forecast) Basis() string {
	return fmt.Sprintf("Estimates from %s, each with half of its 95%% interval.", plaintext.Count(f.Fights, "fight"))
}

var targetsBy = map[forecast.Tactics]string{
	forecast.First: "the first enemy who stands", forecast.Weakest: "the enemy with the least health left", forecast.Random: "any enemy who stands, at random",
}

// Conduct says how the fighters behave.
func (f Forecast) Conduct() string {
	ending := "fights to the end"
	if f.Options.Morale {
		ending = "flees on a failed morale check"
	}
	return fmt.Sprintf("Each fighter uses its most harmful attack on %s, and %s.", targetsBy[f.Options.Tactics], ending)
}

// FighterRow is how one fighter fares, in words.
type FighterRow struct {
	Name, Attack, Health string
	Foe                  bool
	Falls, Flees, Left   Estimate
}

// Rows returns a row for each fighter, the party first.
func (f Forecast) Rows() (rows []FighterRow) {
	names := f.names()
	for _, foes := range []bool{false, true} {
		for _, fighter := range f.Fighters {
			row := FighterRow{
				Name: names[fighter.ID], Attack: fighter.Attack, Health: fmt.Sprint(fighter.Health), Foe: fighter.Foe,
				Falls: Chance("", fighter.Falls), Flees: Chance("", fighter.Flees), Left: mean("", fighter.HealthLeft),
			}
			if fighter.Down {
				row.Falls = Estimate{Value: "down already"}
			} else if fighter.Fled {
				row.Falls = Estimate{Value: "fled already"}
			}
			if row.Attack == "" {
				row.Attack = "no attack"
			}
			if fighter.Foe == foes {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// names returns each fighter's name by its id, numbered if several share it.
func (f Forecast) names() map[int64]string {
	names, count, seen := map[int64]string{}, map[string]int{}, map[string]int{}
	for _, fighter := range f.Fighters {
		count[fighter.Name]++
	}
	for _, fighter := range f.Fighters {
		name := fighter.Name
		for count[fighter.Name] > 1 && count[name] > 0 { // past the numbers that others have
			seen[fighter.Name]++
			name = fmt.Sprint(fighter.Name, " ", seen[fighter.Name])
		}
		names[fighter.ID] = name
	}
	return names
}

// Charts returns how the rounds and the party's health are spread.
func (f Forecast) Charts() []chart.Series {
	return []chart.Series{seriesOf("Rounds", f.ByRounds, 1), seriesOf(f.HealthName+" left to the party", f.ByHealth, f.HealthStep)}
}

func seriesOf(label string, counts []int, step int) chart.Series {
	s := chart.Series{Label: label, Sampled: true}
	for i, n := range counts {
		if n > 0 {
			s.Values, s.Weights = append(s.Values, dice.Int(i*step)), append(s.Weights, big.NewInt(int64(n)))
		}
	}
	return s
}

// WorthTable is what points are worth to one fighter.
type WorthTable struct {
	Fighter string
	Rows    []WorthRow
}

// WorthRow is what one and two more points in an attribute do.
type WorthRow struct {
	Attribute string
	Score     int64
	Steps     [2]WorthStep
	Remark    string
}

// WorthStep has the changes to the chances of victory and of falling, in percentage points.
type WorthStep struct {
	Victory, Falls Estimate
	Same           bool
}

// WorthAbout explains a [WorthTable].
func (Forecast) WorthAbout() string {
	return `Changes in percentage points, on the same dice. "none" is that no fight went differently in any way.`
}

func difference(e forecast.Estimate, same bool) Estimate {
	if same {
		return Estimate{Value: "none"}
	}
	decimals := min(places(100*e.Margin), 3)
	return Estimate{"", fmt.Sprintf("%+.*f", decimals, 100*e.Value), fmt.Sprintf("± %.*f", decimals, max(100*e.Margin, 0.001))}
}

// WorthTables returns a table for each fighter whose points were tried.
func (f Forecast) WorthTables() (tables []WorthTable) {
	names := f.names()
	for i := 0; i+1 < len(f.Worth); i += 2 {
		first, second := f.Worth[i], f.Worth[i+1]
		if i == 0 || f.Worth[i-1].Fighter != first.Fighter {
			tables = append(tables, WorthTable{Fighter: names[first.Fighter]})
		}
		row := WorthRow{Attribute: first.Attribute.Name, Score: first.Score - 1}
		for j, w := range []forecast.Worth{first, second} {
			row.Steps[j] = WorthStep{difference(w.Victory, w.Same), difference(w.Falls, w.Same), w.Same}
		}
		switch {
		case first.PastMaximum:
			row.Remark = "at its maximum"
		case second.PastMaximum:
			row.Remark = "two would pass its maximum"
		case first.Same && !second.Same:
			row.Remark = "only the second point counts"
		}
		last := &tables[len(tables)-1]
		last.Rows = append(last.Rows, row)
	}
	return tables
}

// HowMany says what a search for a number of monsters found.
func HowMany(monster string, risk float64, count *forecast.Count) string {
	goal := "the most even fight"
	if risk > 0 {
		goal = fmt.Sprintf("the most that keep the risk of a fall under %.4g%%", 100*risk)
	}
	switch {
	case count.AtLimit:
		return fmt.Sprintf("Even %d of %s are too few, and a forecast takes no more than %d fighters.", count.Monsters, monster, forecast.MaxFighters)
	case count.Monsters == 0 && risk > 0:
		return fmt.Sprintf("With even one %s, the risk of a fall is not under %.4g%%.", monster, 100*risk)
	}
	return fmt.Sprintf("%d of %s: %s.", count.Monsters, monster, goal)
}

// ParseRisk reads a chance as a percentage, or as a number below 1. Nothing is 0.
func ParseRisk(text string) (float64, error) {
	number, isPercentage := strings.CutSuffix(strings.TrimSpace(text), "%")
	risk, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercentage || risk > 1 {
		risk /= 100
	}
	if text != "" && (err != nil || !(risk > 0 && risk < 1)) {
		return 0, fmt.Errorf("a risk is above 0%% and below 100%%, such as 10%%, not %.40q", text)
	}
	return risk, nil
}
