package balance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/rules"
)

// How many of the best builds are listed.
const (
	DefaultListed = 25
	MaxListed     = 10_000
)

// Request asks for the best new character. Formulas can name any of the game's
// values, which are as at Level, before any raise, with what the picks and features add, nothing typed in and level rolls counting as 0.
// A build must also have what its picks need.
type Request struct {
	Goal     string   // the formula to make as high as it can be
	Minimize bool     // or as low
	Require  []string // conditions that a build must meet
	Level    int      // at which the formulas are computed; 0 is 1

	// Method is where the scores come from. If it is "", that is the game's
	// default, or else the first method that suits Array or needs none. An
	// array that no method gives is then placed freely.
	Method  string
	Array   []int64
	Choices map[string]string
	Fixed   map[string]int64 // scores that are already placed or bought
	AtLeast map[string]int64 // scores that may go higher, but no lower
	// Features are what the character starts with. What they add counts, and formulas can read their fields, such as an armour's bonus.
	Features []rules.Feature

	// Penalty is what must come off Array, as it is another player's. Reduce is the part that has been taken already.
	Penalty int64
	Reduce  map[string]int64

	// AnySpend counts every best build as a tie, however many points it leaves.
	// Otherwise only those that leave the fewest are.
	AnySpend bool
	List     int // the most builds to list; 0 is DefaultListed
}

// Build is a score for each attribute by id, as [character.Plan.Assign] takes them.
type Build map[string]int64

// Best is the answer to a [Request].
type Best struct {
	Value dice.Number
	Ties  int64 // how many builds have it
	// Builds is the first of those: the ones with the highest scores in the
	// attributes that the formulas use, and then in those that the choices favour.
	Builds []Build
	// Reductions says how each of them pays the penalty, as [character.Plan.Reduce] takes it. It is nil if there is none.
	Reductions []Build
	Penalty    int64
	Legal      int64 // how many builds there are, whatever the requirements
	Unspent    int64 // the points that the first build leaves
	// Unrolled is set if a formula uses a level roll, such as for hit points, which counted as 0.
	Unrolled bool
	Level    int // at which the formulas were computed

	Method  *rules.Method // nil for an array that no method gives
	Array   []int64       // nil if scores are bought
	Choices map[string]string
}

// Reduction returns how one of the builds pays the penalty, or nil.
func (b *Best) Reduction(build int) Build {
	if b.Reductions == nil {
		return nil
	}
	return b.Reductions[build]
}

// Plan returns the best builds of all that are legal. It refuses a search of
// more than 10^18 builds at once, and any other when it passes the budget.
func Plan(ctx context.Context, rs *rules.Ruleset, request Request, opts Options) (*Best, error) {
	if request.List < 0 || request.List > MaxListed {
		return nil, fmt.Errorf("1 to %d builds can be listed, not %d", MaxListed, request.List)
	}
	if top := rs.Advancement.MaxLevel; request.Level < 0 || request.Level > top {
		return nil, fmt.Errorf("levels run from 1 to %d, not %d", top, request.Level)
	}
	return metered(ctx, rs, opts, "the search for a build", func(m *meter) *Best {
		request.Choices = budget.Must(character.ChoicesByID(rs, request.Choices))
		best := &Best{Level: max(request.Level, 1), Method: methodFor(rs, request), Array: request.Array, Penalty: request.Penalty, Choices: request.Choices}
		if best.Array == nil {
			best.Array = best.Method.Array
		}
		formulas := m.formulas(rs, best, request)
		builds := m.spaceFor(rs, best, searchOrder(rs, best.Choices, formulas), request)
		best.Legal = builds.stages[0].builds
		m.what = fmt.Sprintf("searching %d builds for this formula", best.Legal)
		found := m.search(builds, formulas, request.AnySpend, cmp.Or(request.List, DefaultListed))
		if found.ties == 0 {
			var required []string
			for _, f := range formulas[1:] {
				required = append(required, f.text)
			}
			refusef("no legal build meets %s", strings.Join(required, " and "))
		}
		best.Value, best.Ties, best.Builds, best.Reductions = found.best, found.ties, found.builds, found.reductions
		if request.Minimize {
			best.Value = best.Value.Neg()
		}
		if best.Array == nil {
			best.Unspent = budget.Must(character.NewDraft(rs, character.Plan{Method: best.Method.ID, Choices: best.Choices, Assign: best.Builds[0]})).PointsLeft
		}
		return best
	})
}

func methodFor(rs *rules.Ruleset, request Request) *rules.Method {
	suits := func(name string) (*rules.Method, error) {
		method, err := rs.Method(name)
		if err != nil {
			return nil, err
		}
		method = method.For(request.Choices)
		switch {
		case request.Array != nil:
			return method, method.ValidateArray(request.Array)
		case method.Kind == rules.Rolled:
			return nil, fmt.Errorf("the method %s rolls its scores, so give the array that was rolled", method.ID)
		}
		return method, nil
	}
	method, err := suits(request.Method)
	if err == nil || request.Method != "" {
		return budget.Must(method, err)
	}
	for _, other := range rs.Methods {
		if method, err := suits(other.ID); err == nil {
			return method
		}
	}
	if request.Array == nil {
		budget.Check(err)
	}
	if len(request.Array) != len(rs.Attributes) {
		refusef("an array has %d scores, one for each attribute, not %d", len(rs.Attributes), len(request.Array))
	}
	budget.Must(rules.Fit(request.Array, rs.Attributes))
	return nil
}

// formulas returns the goal, to be maximized, and the requirements, all in terms of scores.
func (m *meter) formulas(rs *rules.Ruleset, best *Best, request Request) (formulas []formula) {
	facts := rs.BlankFacts()
	facts.Choices, facts.Level, facts.Features = best.Choices, best.Level, request.Features
	sheet := budget.Must(rs.Evaluate(facts))
	fillInPoints := func(name string) (*dice.Expr, error) {
		if name != rules.PointsID {
			return nil, nil
		}
		return pointsKept(rs, best.Method, best.Level), nil
	}
	for _, text := range append([]string{request.Goal}, request.Require...) {
		written := budget.Must(rs.Parse(text))
		expr := budget.Must(budget.Must(sheet.InTermsOfScores(written)).Bind(fillInPoints))
		if expr.HasDice() {
			refusef("%s rolls dice, and a build is planned for a formula", text)
		}
		m.Spend(10 * (float64(partWork*len(text)) + m.workOf(expr.Root())))
		formulas = append(formulas, formula{text: text, expr: expr})
		best.Unrolled = best.Unrolled || usesLevelRoll(rs, written)
	}
	needs := budget.Must(sheet.RequirementsOfPicks())
	for _, text := range slices.Sorted(maps.Keys(needs)) {
		formulas = append(formulas, formula{text: text, expr: budget.Must(needs[text].Bind(fillInPoints))})
	}
	if request.Minimize {
		formulas[0].expr = dice.FromNode(&dice.Unary{Op: dice.Negate, X: formulas[0].expr.Root()})
	}
	return formulas
}

// usesLevelRoll reports whether a formula names a level roll, itself or through other values.
func usesLevelRoll(rs *rules.Ruleset, expr *dice.Expr) bool {
	for _, name := range expr.Names() {
		v, err := rs.Value(name)
		if err == nil && (v.Kind == rules.KindLevelRoll || slices.ContainsFunc(rs.ValuesOf(rules.KindLevelRoll), v.RestsOn)) {
			return true
		}
	}
	return false
}

// pointsKept returns the points that a character has for raises at a level, in terms of its scores.
func pointsKept(rs *rules.Ruleset, method *rules.Method, level int) *dice.Expr {
	earned := rs.Advancement.PointsEarned(level)
	if method == nil || method.Kind != rules.Bought || method.Costs != nil {
		return dice.Constant(dice.Int(earned))
	}
	var left dice.Node = &dice.Const{Value: dice.Int(method.Points + earned)}
	for _, a := range rs.Attributes {
		cost := &dice.Binary{Op: dice.Subtract, X: &dice.Name{ID: a.ID}, Y: &dice.Const{Value: dice.Int(method.Prices(a)[0].Score)}}
		left = &dice.Binary{Op: dice.Subtract, X: left, Y: cost}
	}
	return dice.FromNode(left)
}

// searchOrder puts first the attributes that the formulas use, as the rest can be counted without a search.
func searchOrder(rs *rules.Ruleset, choices map[string]string, formulas []formula) []*rules.Attribute {
	var first []string
	for _, f := range formulas {
		first = append(first, f.expr.Names()...)
	}
	first = append(first, rs.Favoured(choices)...)
	rank := func(a *rules.Attribute) uint { return uint(slices.Index(first, a.ID)) } // -1 sorts last
	return slices.SortedStableFunc(slices.Values(rs.Attributes), func(a, b *rules.Attribute) int { return cmp.Compare(rank(a), rank(b)) })
}

func (m *meter) spaceFor(rs *rules.Ruleset, best *Best, order []*rules.Attribute, request Request) (builds *space) {
	byID := func(scores map[string]int64) map[string]int64 { return budget.Must(character.ScoresByID(rs, scores)) }
	given := constraints{byID(request.Fixed), byID(request.AtLeast), byID(request.Reduce)}
	if best.Penalty < 0 {
		refusef("a penalty is 0 or more, not %d", best.Penalty)
	} else if best.Penalty > 0 && best.Array == nil {
		refusef("a penalty comes off an array, and the method %s has none", best.Method.ID)
	}
	method := best.Method
	if method != nil && (len(given.fixed) > 0 || method.InOrder) {
		// The draft says what is wrong with the fixed scores, and fixes all of an array that stays in order.
		draft := budget.Must(character.NewDraft(rs, character.Plan{Method: method.ID, Choices: best.Choices, Array: best.Array, Assign: given.fixed}))
		if method.Swaps == 0 {
			given.fixed = draft.Plan.Assign
		}
	}
	switch swaps := method != nil && method.Swaps > 0; {
	case swaps && best.Penalty > 0:
		refusef("a build cannot be planned with both swaps and a penalty")
	case swaps:
		builds = m.swapped(rs, order, best.Array, method.Swaps, given.fixed)
	case best.Array == nil:
		builds = m.purchases(order, best.Method, given)
	default:
		builds = m.placements(order, best.Array, best.Method != nil && best.Method.Kind == rules.Rolled, best.Penalty, given)
	}
	switch count := builds.stages[0].builds; {
	case count == 0 && best.Penalty > 0:
		refusef("no legal build can pay a penalty of %d", best.Penalty)
	case count == 0:
		refusef("no legal build has the scores that are already placed")
	case count > maxBuilds:
		budget.Check(tooMuchWork("the search for a build is too much work: there are more than 10^18 builds, which is the limit"))
	}
	return builds
}
