package report

import (
	"math"

	"github.com/statline/statline/forecast"
)

// ForecastJSON is a forecast for programs.
type ForecastJSON struct {
	Fights            int               `json:"fights" doc:"How many were played. Every figure is an estimate from them, so 0 means not seen."`
	Victory           float64           `json:"victory"`
	Margin            float64           `json:"margin" doc:"Half of the 95% interval of victory, as every other margin is of its figure."`
	MeanRounds        float64           `json:"mean_rounds"`
	MeanRoundsMargin  float64           `json:"mean_rounds_margin"`
	AnyoneFalls       float64           `json:"anyone_falls" doc:"In the party."`
	AnyoneFallsMargin float64           `json:"anyone_falls_margin"`
	Unfinished        float64           `json:"unfinished" doc:"Both sides still stand, and cannot end it."`
	Fighters          []FighterForecast `json:"fighters"`
	Rounds            []Share           `json:"rounds"`
	HealthLeft        []Share           `json:"health_left" doc:"The party's, in all."`
	Worth             []WorthJSON       `json:"worth,omitempty"`
	HowMany           *HowManyJSON      `json:"how_many,omitempty"`
	Seed              int64             `json:"seed"`
	Order             string            `json:"order"`
	Tactics           string            `json:"tactics"`
	Morale            bool              `json:"morale"`
	Notes             []string          `json:"notes"`
}

// FighterForecast is how one fighter fares.
type FighterForecast struct {
	ID               int64   `json:"id"`
	Name             string  `json:"name"`
	Side             string  `json:"side" enum:"party,foes"`
	Attack           string  `json:"attack"`
	Health           float64 `json:"health"`
	Down             bool    `json:"down,omitempty" doc:"It is so already."`
	Fled             bool    `json:"fled,omitempty" doc:"It has already failed a morale check."`
	Falls            float64 `json:"falls"`
	FallsMargin      float64 `json:"falls_margin"`
	Flees            float64 `json:"flees,omitempty"`
	HealthLeft       float64 `json:"mean_health_left"`
	HealthLeftMargin float64 `json:"mean_health_left_margin"`
}

// Share is how many of the fights came to a number.
type Share struct {
	Value int     `json:"value"`
	Share float64 `json:"share"`
}

// WorthJSON is what more points in an attribute change, on the same dice.
type WorthJSON struct {
	Fighter       int64   `json:"fighter"`
	Name          string  `json:"name"`
	Attribute     string  `json:"attribute"`
	Points        int     `json:"points"`
	Score         int64   `json:"score" doc:"With those points."`
	PastMaximum   bool    `json:"past_maximum,omitempty"`
	Same          bool    `json:"same" doc:"No fight went differently in any way."`
	Fights        int     `json:"fights"`
	Victory       float64 `json:"victory" doc:"The change in that chance."`
	VictoryMargin float64 `json:"margin"`
	Falls         float64 `json:"falls" doc:"The change in this fighter's chance of falling."`
	FallsMargin   float64 `json:"falls_margin"`
	Rounds        float64 `json:"mean_rounds"`
	RoundsMargin  float64 `json:"mean_rounds_margin"`
}

// HowManyJSON is the number of a monster that suits, and the fights that were tried.
type HowManyJSON struct {
	Monsters int         `json:"monsters"`
	AtLimit  bool        `json:"at_limit,omitempty" doc:"More would suit, but a forecast takes no more fighters."`
	Tried    []TrialJSON `json:"tried"`
}

// TrialJSON is the fight with so many of the monster.
type TrialJSON struct {
	Monsters          int     `json:"monsters"`
	Victory           float64 `json:"victory"`
	Margin            float64 `json:"margin"`
	AnyoneFalls       float64 `json:"anyone_falls"`
	AnyoneFallsMargin float64 `json:"anyone_falls_margin"`
}

// rounded drops digits that no number of fights could tell.
func rounded(x float64) float64 { return math.Round(x*1e9) / 1e9 }

// JSON returns the forecast for programs.
func (f Forecast) JSON() ForecastJSON {
	j := ForecastJSON{
		Fights: f.Fights, Victory: rounded(f.Victory.Value), Margin: rounded(f.Victory.Margin), Unfinished: rounded(f.Unfinished.Value),
		MeanRounds: rounded(f.Rounds.Value), MeanRoundsMargin: rounded(f.Rounds.Margin), AnyoneFalls: rounded(f.AnyoneFalls.Value), AnyoneFallsMargin: rounded(f.AnyoneFalls.Margin),
		Rounds: f.shares(f.ByRounds, 1), HealthLeft: f.shares(f.ByHealth, f.HealthStep), Notes: []string{f.Basis(), f.Conduct(), f.LeftOut()},
		Seed: f.Options.Seed, Order: string(f.Options.Order), Tactics: string(f.Options.Tactics), Morale: f.Options.Morale,
	}
	names := f.names()
	for _, own := range f.Fighters {
		side := "party"
		if own.Foe {
			side = "foes"
		}
		j.Fighters = append(j.Fighters, FighterForecast{
			ID: own.ID, Name: names[own.ID], Side: side, Attack: own.Attack, Health: own.Health, Down: own.Down, Fled: own.Fled,
			Falls: rounded(own.Falls.Value), FallsMargin: rounded(own.Falls.Margin), Flees: rounded(own.Flees.Value),
			HealthLeft: rounded(own.HealthLeft.Value), HealthLeftMargin: rounded(own.HealthLeft.Margin),
		})
	}
	for _, w := range f.Worth {
		j.Worth = append(j.Worth, WorthJSON{
			Fighter: w.Fighter, Name: names[w.Fighter], Attribute: w.Attribute.ID, Points: w.Points, Score: w.Score, PastMaximum: w.PastMaximum, Same: w.Same, Fights: w.Fights,
			Victory: rounded(w.Victory.Value), VictoryMargin: rounded(w.Victory.Margin), Falls: rounded(w.Falls.Value), FallsMargin: rounded(w.Falls.Margin),
			Rounds: rounded(w.Rounds.Value), RoundsMargin: rounded(w.Rounds.Margin),
		})
	}
	return j
}

func (f Forecast) shares(counts []int, step int) (shares []Share) {
	for i, n := range counts {
		if n > 0 {
			shares = append(shares, Share{i * step, rounded(float64(n) / float64(f.Fights))})
		}
	}
	return shares
}

// CountJSON returns the forecast nearest to the number that was found, with the search.
func CountJSON(count *forecast.Count) ForecastJSON {
	j := Forecast{count.Nearest().Result}.JSON()
	j.HowMany = &HowManyJSON{Monsters: count.Monsters, AtLimit: count.AtLimit}
	for _, t := range count.Tried {
		j.HowMany.Tried = append(j.HowMany.Tried, TrialJSON{t.Monsters, rounded(t.Victory.Value), rounded(t.Victory.Margin), rounded(t.AnyoneFalls.Value), rounded(t.AnyoneFalls.Margin)})
	}
	return j
}
