package api

import (
	"context"
	"errors"

	"github.com/statline/statline/forecast"
	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/report"
	"github.com/statline/statline/internal/table"
)

// ForecastRequest asks how the fight, or else the party, would fare with some newcomers.
type ForecastRequest struct {
	table.Newcomers
	Allies    bool   `json:"allies,omitempty" doc:"The newcomers are on the party's side."`
	Surprised string `json:"surprised,omitempty" enum:"party,foes" doc:"If there is no fight yet: the side that is passed over in the first round."`
	advice.Playing
	Worth   []int64 `json:"worth,omitempty" maxItems:"12" doc:"Fighters for whom to try one and two more points in each attribute."`
	HowMany bool    `json:"how_many,omitempty" doc:"Find how many of the one kind of newcomer make the fight even."`
	Risk    float64 `json:"risk,omitempty" doc:"With how_many, find the most that keep the chance of a fall under this, such as 0.1."`
}

func forecastFight(ctx context.Context, c caller, in *struct {
	AtTable
	Body ForecastRequest
}) (none report.ForecastJSON, err error) {
	r := in.Body
	fight, err := c.FightToForecast(r.Surprised)
	switch {
	case err != nil:
		return none, err
	case r.HowMany && (r.Worth != nil || r.Allies):
		return none, refusal.InField("how_many", errors.New("how_many is for foes, and does not go with worth or allies"))
	case r.HowMany:
		return howMany(ctx, c, fight, r)
	case r.Risk != 0:
		return none, refusal.InField("risk", errors.New("a risk goes with how_many"))
	}
	fight, err = c.With(fight, r.Newcomers, r.Allies)
	if err != nil {
		return none, err
	}
	return forecastJSON(advice.Forecast(ctx, c.heavy, fight, r.Playing, r.Worth))
}

func howMany(ctx context.Context, c caller, fight forecast.Fight, r ForecastRequest) (none report.ForecastJSON, err error) {
	monster, err := c.OneKind(r.Newcomers)
	if err != nil {
		return none, err
	}
	count, err := advice.HowMany(ctx, c.heavy, fight, monster, r.Risk, r.Playing)
	if err != nil {
		return none, err
	}
	return report.CountJSON(count), nil
}

func forecastJSON(result *forecast.Result, err error) (report.ForecastJSON, error) {
	if err != nil {
		return report.ForecastJSON{}, err
	}
	return report.Forecast{Result: result}.JSON(), nil
}

// WorthRequest names the foes against which a character's points are tried. With none, it fights its double.
type WorthRequest struct {
	table.Newcomers
	Party bool `json:"party,omitempty" doc:"The rest of the party fights too."`
	advice.Playing
}

func pointsWorth(ctx context.Context, c caller, in *struct {
	AtCharacter
	Body WorthRequest
}) (none report.ForecastJSON, err error) {
	m, err := c.Character(in.Character)
	if err != nil {
		return none, err
	}
	fight, err := c.Trial(m, in.Body.Newcomers, in.Body.Party)
	if err != nil {
		return none, err
	}
	return forecastJSON(advice.Forecast(ctx, c.heavy, fight, in.Body.Playing, []int64{m.ID}))
}
