package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

func (c *compiler) outcomes(check *Check, at Position, spec rulefile.Check, allowed scope) {
	var last rulefile.Scalar
	for _, pairs := range spec.Outcomes {
		for _, e := range pairs {
			if len(check.conditions) == maxConditions {
				c.GiveUp(e.Key.At, "a check can have at most %d outcomes", maxConditions)
			}
			if last.ID() == otherwise {
				c.Addf(e.Key.At, "this outcome comes after \"otherwise\", so it can never happen")
			}
			i := slices.IndexFunc(check.Outcomes, func(o *Outcome) bool { return strings.EqualFold(o.Name, e.Key.Text) })
			if i < 0 {
				i, check.Outcomes = len(check.Outcomes), append(check.Outcomes, &Outcome{Name: c.name(e.Key)})
			}
			when := condition{outcome: check.Outcomes[i]}
			last = cmp.Or(e.Value.When, e.Key)
			if last.ID() != otherwise {
				when.holds = c.required(e.Key, "condition", e.Value.When)
				c.validateNames(when.holds, allowed)
			}
			check.conditions = append(check.conditions, when)
		}
	}
	if last.Given() && last.ID() != otherwise {
		c.Addf(last.At, "the last outcome's condition must be \"otherwise\", so that every roll has an outcome")
	}
	c.markSuccesses(check, spec.Succeeds, at)
}

func (c *compiler) markSuccesses(check *Check, succeeds rulefile.Scalars, at Position) {
	var names []string
	for _, outcome := range check.Outcomes {
		name := strings.ToLower(outcome.Name)
		names = append(names, name)
		outcome.Success = succeeds == nil && name != "failure"
	}
	if succeeds == nil && slices.ContainsFunc(names, func(name string) bool { return name != "critical" && name != "success" && name != "failure" }) {
		c.Addf(at, "say which outcomes of %s are successes, as in succeeds: [%s]", check.ID, check.Outcomes[0].Name)
	}
	for _, name := range succeeds {
		if outcome := c.outcome(check, name); outcome != nil {
			outcome.Success = true
		}
	}
}

// outcome finds one of a check's outcomes. It is nil after a problem.
func (c *compiler) outcome(check *Check, name rulefile.Scalar) *Outcome {
	var names []string
	for _, outcome := range check.Outcomes {
		names = append(names, strings.ToLower(outcome.Name))
		if normalizeName(outcome.Name) == normalizeName(name.Text) {
			return outcome
		}
	}
	c.Add(name.At, suggest.Unknown("outcome", name.Text, names))
	return nil
}

func (c *compiler) aftermaths(check *Check, spec rulefile.Check, after scope) {
	specs := []rulefile.Aftermath{spec.OnSuccess, spec.OnFailure, spec.Always}
	for _, e := range slices.Concat(spec.Outcomes...) {
		specs = append(specs, e.Value.Aftermath)
	}
	for _, e := range spec.OnOutcome {
		specs = append(specs, e.Value)
	}
	after = c.withResults(after, check.rolls, specs...)
	byOutcome := map[*Outcome]aftermath{}
	for _, e := range spec.OnOutcome {
		byOutcome[c.outcome(check, e.Key)] = c.aftermath(e.Value, after)
	}
	onSuccess, onFailure, always := c.aftermath(specs[0], after), c.aftermath(specs[1], after), c.aftermath(specs[2], after)
	for i := range check.conditions {
		condition, shared := &check.conditions[i], onFailure
		if condition.outcome.Success {
			shared = onSuccess
		}
		condition.then = c.aftermath(specs[3+i], after).then(byOutcome[condition.outcome]).then(shared).then(always)
	}
	for _, result := range onSuccess.results {
		result.ifSuccess = true
		check.undecided.results = append(check.undecided.results, result)
	}
	check.plain, check.undecided, check.results = onSuccess.then(always), check.undecided.then(always), after.results
}
