package sheet

import (
	"encoding/json"

	"github.com/statline/statline/rules"
)

// ResultJSON is a check that has been rolled.
type ResultJSON struct {
	Check string `json:"check"`
	Title string `json:"title"`
	Total
	Words   string              `json:"words,omitempty"`
	Outcome string              `json:"outcome,omitempty"`
	Success *bool               `json:"success,omitempty"`
	Margin  json.Number         `json:"margin,omitempty"`
	Rolls   []RollJSON          `json:"rolls"`
	Results map[string]RollJSON `json:"results,omitempty"` // damage and the like
	Says    []string            `json:"says,omitempty"`
}

// JSONResult lays out a check's result.
func JSONResult(r *rules.Result) ResultJSON {
	out := ResultJSON{
		Check: r.Request.Check, Title: r.Title, Total: totalOf(r.Total), Outcome: r.Outcome, Words: r.Words,
		Rolls: append([]RollJSON{}, JSONRolls(r.Rolls)...), Results: map[string]RollJSON{}, Says: r.Says,
	}
	if r.Outcome != "" {
		out.Success, out.Margin = &r.Success, r.Margin.Decimal()
	}
	for _, following := range r.Following {
		roll := JSONRoll(following.Roll, Reading(following.Roll))
		roll.Words = following.Words
		out.Results[following.ID] = roll
	}
	return out
}

// ChancesJSON is the exact odds of a check. Each chance is a fraction.
type ChancesJSON struct {
	Title    string            `json:"title"`
	Roll     string            `json:"roll"`
	Reading  string            `json:"reading"`
	Outcomes map[string]string `json:"outcomes,omitempty"`
	Success  string            `json:"success,omitempty"`
	Min      json.Number       `json:"min"`
	MinExact string            `json:"min_exact,omitempty"`
	Max      json.Number       `json:"max"`
	MaxExact string            `json:"max_exact,omitempty"`
	Mean     string            `json:"mean"`
	LeftOut  string            `json:"left_out,omitempty"`
	// Results are over hits and misses. Fells is the chance that the target has nothing left.
	Results map[string]ResultChancesJSON `json:"results,omitempty"`
	Fells   string                       `json:"fells,omitempty"`
}

// ResultChancesJSON is the odds of damage or the like.
type ResultChancesJSON struct {
	Name string      `json:"name"`
	Mean string      `json:"mean"`
	Min  json.Number `json:"min"`
	Max  json.Number `json:"max"`
}

// JSONChances lays out an attempt's odds.
func JSONChances(a *rules.Attempt, c *rules.Chances) ChancesJSON {
	expr := a.Expr()
	out := ChancesJSON{
		Title: a.Title(), Roll: expr.String(), Reading: expr.Reading(), Outcomes: outcomesJSON(c.Outcomes), Mean: c.Mean().RatString(),
		Min: c.Min().Decimal(), MinExact: c.Min().Exact(), Max: c.Max().Decimal(), MaxExact: c.Max().Exact(),
	}
	if c.Success != nil {
		out.Success = c.Success.RatString()
	}
	for _, result := range c.Results {
		if out.Results == nil {
			out.Results = map[string]ResultChancesJSON{}
		}
		out.Results[result.ID] = ResultChancesJSON{result.Name, result.Mean().RatString(), result.Min().Decimal(), result.Max().Decimal()}
	}
	if c.Fells != nil {
		out.Fells = c.Fells.RatString()
	}
	if c.LeftOut.Sign() > 0 {
		out.LeftOut = c.LeftOut.RatString()
	}
	return out
}

// ProspectJSON is the odds of a follow-up, as exact fractions.
type ProspectJSON struct {
	Title    string            `json:"title"`
	Outcomes map[string]string `json:"outcomes"`
	Success  string            `json:"success,omitempty"`
	Mean     string            `json:"mean"`
}

// JSONProspect lays out the odds of a follow-up.
func JSONProspect(p *rules.Prospect) ProspectJSON {
	out := ProspectJSON{Title: p.Title, Outcomes: outcomesJSON(p.Outcomes), Mean: p.Mean.RatString()}
	if p.Success != nil {
		out.Success = p.Success.RatString()
	}
	return out
}

func outcomesJSON(outcomes []rules.OutcomeChance) map[string]string {
	chances := map[string]string{}
	for _, outcome := range outcomes {
		chances[outcome.Name] = outcome.Chance.RatString()
	}
	return chances
}
