package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statline/statline/character"
	"github.com/statline/statline/forecast"
	"github.com/statline/statline/internal/report"
)

// forecastFlags is the command line of "forecast".
type forecastFlags struct {
	forecast.Options
	party, foes   []string
	howMany, risk string
	worth         bool
	asJSON        *bool
}

func (a *app) forecastCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "forecast",
		Short: "Estimate how a fight ends, by playing it many times",
		Long: "Play a fight many times by the game's own checks, from the characters as they are now. No file is changed.\n" +
			"Each side is character files or stat blocks, with commas between; FILE:N is N of one.\n" + report.Forecast{}.LeftOut(),
		Example: `  statline forecast --party wren.json,ash.json --foes goblin.json:5,ogre.json
  statline forecast --party wren.json --foes ogre.json --worth
  statline forecast --party wren.json,ash.json --how-many goblin.json --risk 10%`,
		Args: argsFromUse,
	}
	var f forecastFlags
	flags := cmd.Flags()
	flags.StringSliceVar(&f.party, "party", nil, "the party's `FILES`")
	flags.StringSliceVar(&f.foes, "foes", nil, "the `FILES` of its foes")
	flags.IntVar(&f.Fights, "fights", forecast.DefaultFights, "play `N` fights")
	flags.Int64Var(&f.Seed, "seed", 0, "roll the same dice every time for this number")
	flags.StringVar((*string)(&f.Order), "order", string(forecast.Rolled), "rolled by the game's check, or listed: the party and then the foes, as given")
	flags.StringVar((*string)(&f.Tactics), "tactics", string(forecast.Random), "whom to attack, of the enemies who stand: first, weakest or random")
	flags.BoolVar(&f.Morale, "morale", false, "make the game's morale checks, and flee on a failure")
	flags.BoolVar(&f.worth, "worth", false, "also try one and two more points in each of the party's attributes")
	flags.StringVar(&f.howMany, "how-many", "", "find how many of the monster in `FILE`, beside any foes, make the fight even")
	flags.StringVar(&f.risk, "risk", "", "with --how-many, find the most that keep the chance of a fall under this, such as 10%")
	f.asJSON = addJSONFlag(cmd)
	completeFlag(cmd, "order", func([]string) []string { return []string{"rolled", "listed"} })
	completeFlag(cmd, "tactics", func([]string) []string { return []string{"first", "weakest", "random"} })
	cmd.MarkFlagsOneRequired("party")
	cmd.MarkFlagsOneRequired("foes", "how-many")
	cmd.MarkFlagsMutuallyExclusive("worth", "how-many")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !flags.Changed("seed") {
			f.Seed = int64(rand.Int32()) //nolint:gosec // it is shown, so that the forecast can be made again
		}
		f.Order, f.Tactics = forecast.Order(strings.ToLower(string(f.Order))), forecast.Tactics(strings.ToLower(string(f.Tactics)))
		if f.Fights == 0 {
			return usagef("--fights is 1 or more")
		}
		if err := f.Validate(); err != nil {
			return usageError{err}
		}
		if f.risk != "" && f.howMany == "" {
			return usagef("--risk goes with --how-many")
		}
		return a.forecast(cmd.Context(), &f)
	}
	return cmd
}

// loadSide reads each file once, however many fighters it stands for.
func loadSide(flag string, entries []string) (side []*character.Character, err error) {
	for _, entry := range entries {
		path, count := strings.TrimSpace(entry), 1
		if at := strings.LastIndex(path, ":"); at > 0 && !strings.ContainsAny(path[at:], `/\.`) {
			count, err = strconv.Atoi(path[at+1:])
			if err != nil || count < 1 {
				return nil, usagef("%s: after the colon in %q goes how many there are, such as 5", flag, entry)
			}
			path = path[:at]
		}
		if path == "" {
			continue
		}
		if count > forecast.MaxFighters-len(side) {
			return nil, fmt.Errorf("%s: a forecast takes at most %d fighters", flag, forecast.MaxFighters)
		}
		c, err := loadCharacter(path)
		if err != nil {
			return nil, err
		}
		side = append(side, slices.Repeat([]*character.Character{c}, count)...)
	}
	return side, nil
}

func (a *app) forecast(ctx context.Context, f *forecastFlags) error {
	party, err := loadSide("--party", f.party)
	foes, foesErr := loadSide("--foes", f.foes)
	if err = cmp.Or(err, foesErr); err != nil {
		return err
	}
	progress, fight := newProgress("Fighting"), forecast.Between(party, foes)
	f.Progress = progress.show
	if f.howMany != "" {
		return a.forecastCount(ctx, fight, f, progress)
	}
	for i, c := range party {
		if f.worth && slices.Index(party, c) == i {
			f.Worth = append(f.Worth, int64(i+1))
		}
	}
	result, err := forecast.Run(ctx, fight, f.Options)
	progress.clear()
	if err != nil {
		return err
	}
	if *f.asJSON {
		return a.printJSON(report.Forecast{Result: result}.JSON())
	}
	return a.printForecast(report.Forecast{Result: result})
}

func (a *app) forecastCount(ctx context.Context, fight forecast.Fight, f *forecastFlags, progress *progress) error {
	risk, err := report.ParseRisk(f.risk)
	if err != nil {
		return usagef("--risk: %v", err)
	}
	monster, err := loadCharacter(f.howMany)
	if err != nil {
		return err
	}
	count, err := forecast.HowMany(ctx, fight, monster, risk, f.Options)
	progress.clear()
	if err != nil {
		return err
	}
	if *f.asJSON {
		return a.printJSON(report.CountJSON(count))
	}
	a.printCount(monster.Name(), risk, count)
	return nil
}
