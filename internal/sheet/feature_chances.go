package sheet

import (
	"context"
	"slices"
	"strings"

	"github.com/statline/statline/internal/chart"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// RatedParam returns a check's parameter for a kind of feature whose first field is a number that can differ, or nil.
func RatedParam(check *rules.Check) *rules.Field {
	for _, p := range check.Params {
		if p.Type == rules.FeatureField && p.Kind.Fields != nil && p.Kind.Fields[0].Type == rules.NumberField && !p.Kind.Fields[0].IsFixed() {
			return p
		}
	}
	return nil
}

// ListsWithChances is [View.Lists] for a printed sheet: each rated
// feature also has its chance in the checks that need nothing else chosen.
func (v *View) ListsWithChances(ctx context.Context, s *rules.Sheet) []List {
	ctx, cancel := context.WithTimeout(ctx, chancesTime)
	defer cancel()
	lists := listsOf(s)
	for _, list := range lists {
		for i, item := range list.Items {
			if texts := v.featureChances(ctx, s, item.Held); texts != nil {
				list.Items[i].Detail = strings.Join(append([]string{item.Detail}, texts...), " · ")
			}
		}
	}
	return lists
}

// featureChances names together the checks that give the same chance: "Skill, Fight 45%".
func (v *View) featureChances(ctx context.Context, s *rules.Sheet, h rules.Held) (texts []string) {
	var chances []string
	for _, c := range v.Checks {
		param := RatedParam(c.Check)
		if param == nil || param.Kind != h.Of || ctx.Err() != nil {
			continue
		}
		switch chance := chanceWith(ctx, s, c, map[string]string{param.ID: h.Name}); {
		case chance == "":
		case slices.Contains(chances, chance):
			texts[slices.Index(chances, chance)] += ", " + c.Check.Name
		default:
			chances, texts = append(chances, chance), append(texts, c.Check.Name)
		}
	}
	for i, chance := range chances {
		texts[i] += " " + chance
	}
	return texts
}

func chanceWith(ctx context.Context, s *rules.Sheet, c Chance, args map[string]string) string {
	request := rules.Request{Check: c.Check.ID, Attribute: c.Attribute, Args: args}
	if c.Check.TakesTarget {
		request.Target = &c.Check.SheetTarget
	}
	attempt, err := s.Prepare(request, rules.Gear{})
	if err != nil {
		return ""
	}
	chances, err := attempt.OutcomeOdds(ctx, odds.Options{Budget: chanceBudget})
	if err != nil || chances.Success == nil {
		return ""
	}
	return strings.TrimSpace(chart.Percent(chances.Success) + " " + c.Against)
}
