package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

// maxWays bounds the rolls of a character's checks, which multiply by attribute, parameter and switch.
const maxWays = 5000

// checkGroup starts the name of the group that holds one check with each attribute.
const checkGroup = "check_"

// roll is one thing to click in a virtual tabletop: a check made one way, or a feature's dice.
type roll struct {
	group, groupLabel string
	key, label        string
	writtenRoll
}

func failedRoll(label string, err error) roll {
	return roll{label: label, writtenRoll: writtenRoll{err: err}}
}

// tabletop works out one character's rolls for one dialect.
type tabletop struct {
	*job
	character *character.Character
	numbers   *rules.Sheet
	dialect   dice.Dialect
	pools     map[string]string // the tabletop's name for each, by id
	checks    []*rules.Check    // those that the sheet offers
	ways      int

	written    map[string]writtenRoll    // by outline, as many checks are another under a new name
	fixedPools map[string][]*rules.Value // by check and attribute
}

// rollsOf lists the rolls that a dialect can say, and warns of the others.
func (j *job) rollsOf(c *character.Character, dialect dice.Dialect, pools map[string]string) (rolls []roll) {
	rs := c.Ruleset()
	t := &tabletop{job: j, character: c, dialect: dialect, pools: pools, written: map[string]writtenRoll{}, fixedPools: map[string][]*rules.Value{}}
	t.numbers = sheet.WithoutHeld(c).Sheet()
	t.checks = slices.DeleteFunc(slices.Clone(rs.Checks), func(check *rules.Check) bool { return !t.numbers.Offers(check) })
	for _, check := range t.checks {
		if check.HasRoll() {
			rolls = append(rolls, t.keep(check.Name, t.checkRolls(check))...)
		}
	}
	for _, kind := range t.numbers.Kinds() {
		for _, h := range t.features(kind) {
			rolls = append(rolls, t.keep(h.Name, t.featureRolls(h))...)
		}
	}
	return rolls
}

func (t *tabletop) features(kind *rules.FeatureKind) []rules.Held {
	return slices.DeleteFunc(t.numbers.Features(kind.ID), func(h rules.Held) bool { return h.Off })
}

// keep returns the rolls that could be written, with one warning for all the rest.
func (t *tabletop) keep(name string, all []roll) []roll {
	kept := slices.DeleteFunc(slices.Clone(all), func(r roll) bool { return r.err != nil })
	first := slices.IndexFunc(all, func(r roll) bool { return r.err != nil })
	switch lost, who := len(all)-len(kept), t.character.Name(); {
	case lost == 0:
	case lost == len(all):
		t.warnf("%s: %s is left out: %v", who, name, all[first].err)
	case lost == 1:
		t.warnf("%s: %s is left out: %v", who, all[first].label, all[first].err)
	default:
		t.warnf("%s: %d of the %d rolls for %s are left out, such as %s: %v", who, lost, len(all), name, all[first].label, all[first].err)
	}
	return kept
}

// checkRoll writes an attempt. asked is its request, before the defaults were filled in.
func (t *tabletop) checkRoll(attempt *rules.Attempt, asked rules.Request) roll {
	check := attempt.Check
	r := roll{group: "checks", groupLabel: "Checks", key: check.ID, label: attempt.Title()}
	if asked.Attribute != "" {
		r.group, r.groupLabel, r.key = checkGroup+check.ID, check.Name, asked.Attribute
	}
	for _, param := range check.Params {
		if param.Type == rules.FlagField && asked.Args[param.ID] == "true" {
			r.key += " " + param.ID
		} else {
			r.key += " " + asked.Args[param.ID]
		}
	}
	r.key += " " + strings.Join(asked.With, " ")
	outline, err := attempt.Outline()
	if err != nil {
		r.err = err
		return r
	}
	r.writtenRoll = t.write(attempt, outline)
	if r.err != nil {
		return r
	}
	fixed, known := t.fixedPools[check.ID+" "+asked.Attribute]
	if !known {
		fixed = attempt.FixedPools()
		t.fixedPools[check.ID+" "+asked.Attribute] = fixed
	}
	if r.poolTest == "" {
		fixed = slices.Concat(fixed, sheet.TestedPools(t.numbers.Ruleset(), outline))
		t.reviewBands(&r, attempt)
	}
	t.warnOfFixedPools(check, fixed)
	return r
}

// reviewBands warns if the outcome cannot be read off a roll, and drops bands that would mislead.
func (t *tabletop) reviewBands(r *roll, attempt *rules.Attempt) {
	check, rated := attempt.Check, sheet.RatedParam(attempt.Check)
	switch {
	case check.TakesTarget:
	case r.bands == nil && check.Outcomes != nil && r.opposing == nil:
		t.warnf("%s rolls only its total, which does not tell the outcome", check.Name)
	case rated != nil && attempt.Request.Args[rated.ID] == "" && !slices.ContainsFunc(r.bands, func(b rules.Band) bool { return b.Success }):
		r.bands = nil // it is rolled against a rating, and the bare roll serves for one that is not on the sheet
	}
}

func (t *tabletop) warnOfFixedPools(check *rules.Check, pools []*rules.Value) {
	var numbers []string
	for _, pool := range pools {
		if number := fmt.Sprint(pool.Name, " at ", t.numbers.Value(pool.ID)); !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	if numbers != nil {
		t.warnf("%s: %s is written for %s, and will not follow a change in the tabletop", t.character.Name(), check.Name, suggest.List(numbers, "and"))
	}
}
