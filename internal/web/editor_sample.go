package web

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/limit"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// sample is a character made under the rules in the editor. Its dice are seeded, so it changes only as the rules do.
type sample struct {
	Rules *rules.Ruleset
	Level int
	Picks map[string]string
	// Notes say how a table's settings meet the file's.
	Notes []string
	// Failure is why no character could be made. View is then nil.
	Failure string
	View    *sheet.View

	// Rolls are the checks whose outcomes can be shown, and Chosen is the one that is.
	Rolls       []sampleRoll
	Chosen      *sampleRoll
	Odds        *rules.Chances
	OddsFailure string
}

type sampleRoll struct {
	option
	Check   *rules.Check
	request rules.Request
}

// maxSampleWays is how many of the sample's features are offered for one check.
const maxSampleWays = 20

// sample makes the character that chosen describes, as far as that still fits the rules.
func (req *request) sample(rs *rules.Ruleset, chosen map[string]string) (*sample, error) {
	s := &sample{Rules: rs, Picks: map[string]string{}}
	c, err := limit.Run(req.r.Context(), req.tables.Heavy, func(ctx context.Context) (*character.Character, error) {
		if req.seat != nil {
			s.carryOptions(req.seat.Rules)
		}
		c, err := s.make(chosen)
		if err != nil {
			s.Failure = err.Error()
		} else {
			s.View = sheet.Of(ctx, c)
			s.listRolls(c.Sheet())
		}
		return c, nil
	})
	if err != nil || s.Rolls == nil {
		return s, err
	}
	s.Chosen = &s.Rolls[max(slices.IndexFunc(s.Rolls, func(r sampleRoll) bool { return r.Value == chosen["roll"] }), 0)]
	if s.Odds, err = req.sampleOdds(c, s.Chosen, chosen["target"]); err != nil {
		s.OddsFailure = refusal.Of(err).Message
	}
	return s, nil
}

func (s *sample) carryOptions(table *rules.Ruleset) {
	s.Rules, s.Notes = character.CarryOptions(table, s.Rules)
	for _, option := range s.Rules.Options {
		if setting := s.Rules.Setting(option.ID); setting != option.Default {
			s.Notes = append(s.Notes, option.Name+" stays at "+setting+", as it is set in the table's settings; these rules have "+option.Default)
		}
	}
}

func (s *sample) make(chosen map[string]string) (*character.Character, error) {
	level, _ := strconv.Atoi(chosen["level"])
	seed, _ := strconv.ParseInt(chosen["seed"], 10, 64)
	s.Level = min(max(level, 1), s.Rules.Advancement.MaxLevel)
	for _, choice := range s.Rules.Choices {
		s.Picks[choice.ID] = choice.Picked(map[string]string{choice.ID: chosen["pick."+choice.ID]}).ID
	}
	crowd := command.Crowd{Creation: character.Creation{Plan: character.Plan{Choices: s.Picks}}, Count: 1, Level: s.Level}
	return crowd.Make(s.Rules, "Sample", dice.Seeded(seed+1))
}

func (s *sample) listRolls(of *rules.Sheet) {
	add := func(chance sheet.Chance, label string) {
		if chance.Roll != "" && chance.Check.Outcomes != nil {
			request := rules.Request{Check: chance.Check.ID, Attribute: chance.Attribute, Args: chance.Args}
			s.Rolls = append(s.Rolls, sampleRoll{option{chance.Check.ID + " " + chance.Attribute, label}, chance.Check, request})
		}
	}
	for _, a := range s.View.Attributes {
		for _, chance := range a.Chances {
			add(chance, chance.Check.Name+": "+a.Name)
		}
	}
	for _, chance := range s.View.Checks {
		add(chance, chance.Check.Name)
		if chance.Roll == "" && chance.Check.Outcomes != nil {
			s.listWays(of, chance.Check)
		}
	}
}

// listWays adds a check that rests on a feature, such as a skill, once for each that the sample has.
func (s *sample) listWays(of *rules.Sheet, check *rules.Check) {
	ways := of.Ways(check, rules.Gear{})
	for _, way := range ways[:min(len(ways), maxSampleWays)] {
		var features []string
		for _, param := range check.Params {
			if name := way.Request.Args[param.ID]; name != "" && param.Type == rules.FeatureField {
				features = append(features, name)
			}
		}
		if names := strings.Join(features, ", "); names != "" {
			s.Rolls = append(s.Rolls, sampleRoll{option{check.ID + " with " + names, check.Name + ": " + names}, check, way.Request})
		}
	}
}

func (req *request) sampleOdds(c *character.Character, roll *sampleRoll, target string) (*rules.Chances, error) {
	request := roll.request
	if roll.Check.TakesTarget {
		request.Target = &roll.Check.SheetTarget
		if target != "" {
			typed, err := rules.ParseScore(target)
			if err != nil {
				return nil, refusal.Mistake(err)
			}
			request.Target = &typed
		}
	}
	_, chances, err := advice.CheckOdds(req.r.Context(), req.tables.Heavy, c, request, nil)
	return chances, err
}

// Levels returns the levels that the sample can be.
func (s *sample) Levels() (options []option) {
	for level := 1; level <= s.Rules.Advancement.MaxLevel; level++ {
		options = append(options, option{strconv.Itoa(level), strconv.Itoa(level)})
	}
	return options
}

// RollOptions returns Rolls, to choose from.
func (s *sample) RollOptions() (options []option) {
	for _, roll := range s.Rolls {
		options = append(options, roll.option)
	}
	return options
}
