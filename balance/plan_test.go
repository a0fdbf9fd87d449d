package balance_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/statline/statline/balance"
	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

const plannedGame = `
attributes: {a: A, b: B, c: {name: C, max: 3}}
each_attribute:
  min: -1
  max: 4
  values: {mod: step(attribute)}
tables:
  step: {rows: {-1 or less: -2, 0-1: 0, 2: 3, 3+: x / 2}}
values: {core: floor(a + (b + c) / 2)}
advancement: {points_per_level: 1}
methods:
  points: {points: 7}
  plenty: {points: 20}
  priced: {points: 6, costs: {-1: -1, 0: 0, 2: 2, 3: 5, 4: 4}}
  fixed: {array: [4, 1, 1]}
  rolled: {roll: 1d6 - 2}
  ordered: {roll: 1d6 - 2, in_order: true}
`

func drawFormula(t *rapid.T, depth int) string {
	if depth == 0 || rapid.IntRange(0, 5).Draw(t, "leaf") == 5 {
		return rapid.SampledFrom(strings.Fields("a b c a b c a_mod c_mod core points_left 2 3 0.5 (-2)")).Draw(t, "name")
	}
	form := rapid.SampledFrom([]string{
		"(_ + _)", "(_ - _)", "(_ * _)", "(_ / 3)", "(_ / _)", "(_ % _)", "rem(_, _)", "(-_)", "min(_, _)", "max(_, _, _)",
		"floor(_)", "ceil(_)", "round(_)", "trunc(_)", "abs(_)", "step(_)", "if(_, _, _)",
		"(_ < _)", "(_ >= _)", "(_ = _)", "(_ != _)", "(_ and _)", "(_ or _)", "(not _)",
	}).Draw(t, "form")
	for strings.Contains(form, "_") {
		form = strings.Replace(form, "_", strings.ReplaceAll(drawFormula(t, depth-1), "_", "~"), 1)
	}
	return strings.ReplaceAll(form, "~", "_")
}

// tried is what came of trying every build as a character.
type tried struct {
	best    dice.Number
	unspent int64
	builds  []string
	legal   int64
	failed  bool // a formula had no value for a build that no requirement rules out
}

func tryEveryBuild(t *rapid.T, rs *rules.Ruleset, r balance.Request) (all tried) {
	var formulas []*dice.Expr
	for _, text := range append([]string{r.Goal}, r.Require...) {
		expr, err := rs.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		formulas = append(formulas, expr)
	}
	scores := []int64{-1, 0, 1, 2, 3, 4}
	product([][]int64{scores, scores, scores}, func(s []int64) {
		build := balance.Build{"a": s[0], "b": s[1], "c": s[2]}
		draft, err := character.NewDraft(rs, character.Plan{Method: r.Method, Array: r.Array, Assign: build})
		if b, fixed := r.Fixed["b"]; err != nil || (fixed && b != s[1]) {
			return
		}
		all.legal++
		sheet, _ := draft.Sheet()
		var goal dice.Number
		failed := false
		for i, formula := range formulas {
			value, err := formula.Eval(func(name string) (dice.Number, error) { return sheet.Value(name), nil })
			failed = failed || err != nil
			if i == 0 {
				goal = value
			} else if err == nil && value.IsZero() {
				return
			}
		}
		all.failed = all.failed || failed
		all.add(r, goal, draft.PointsLeft, build)
	})
	return all
}

func (all *tried) add(r balance.Request, goal dice.Number, unspent int64, build balance.Build) {
	better := goal.Cmp(all.best)
	if r.Minimize {
		better = -better
	}
	if better == 0 && !r.AnySpend {
		better = int(all.unspent - unspent)
	}
	if better > 0 || all.builds == nil {
		all.best, all.unspent, all.builds = goal, unspent, []string{fmt.Sprint(build)}
	} else if better == 0 {
		all.builds = append(all.builds, fmt.Sprint(build))
	}
}

func drawRequest(t *rapid.T, rs *rules.Ruleset) balance.Request {
	method := rapid.SampledFrom(rs.Methods).Draw(t, "method")
	r := balance.Request{
		Method: method.ID, Goal: drawFormula(t, 3), List: 1000,
		Minimize: rapid.Bool().Draw(t, "minimize"), AnySpend: rapid.Bool().Draw(t, "any spend"),
	}
	for range rapid.IntRange(0, 2).Draw(t, "requirements") {
		r.Require = append(r.Require, drawFormula(t, 2))
	}
	if method.Kind == rules.Rolled {
		r.Array = rapid.SliceOfN(rapid.Int64Range(-1, 4), 3, 3).Draw(t, "array")
	}
	if rapid.IntRange(0, 3).Draw(t, "fix") == 3 {
		r.Fixed = map[string]int64{"b": rapid.Int64Range(-1, 4).Draw(t, "b")}
	}
	return r
}

func TestPlanAgainstEveryBuild(t *testing.T) {
	rs := homebrew(t, plannedGame)
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			r := drawRequest(t, rs)
			want := tryEveryBuild(t, rs, r)
			got, err := balance.Plan(t.Context(), rs, r, balance.Options{})
			if (err != nil) != (want.failed || want.builds == nil) || (want.failed && !strings.Contains(err.Error(), "division by zero")) {
				t.Fatalf("%+v: got %v, want %+v", r, err, want)
			} else if err != nil {
				continue
			}
			var builds []string
			for _, build := range got.Builds {
				builds = append(builds, fmt.Sprint(build))
			}
			slices.Sort(builds)
			slices.Sort(want.builds)
			if got.Value != want.best || got.Ties != int64(len(builds)) || got.Legal != want.legal || !slices.Equal(builds, want.builds) ||
				(!r.AnySpend && got.Unspent != want.unspent) {
				t.Fatalf("%+v:\ngot  %+v\nwant %+v", r, got, want)
			}
		}
	})
}

func TestPlanForTheBuiltInGames(t *testing.T) {
	const cores = "min(body, reflex, mind)"
	for _, c := range []struct {
		rs      *rules.Ruleset
		request balance.Request
		want    string // the value, the ties, and the points unspent
	}{
		{builtin(t, "metaforce"), balance.Request{Goal: cores}, "9 21 0"},
		{builtin(t, "metaforce"), balance.Request{Goal: "Body"}, "13 9 0"}, // Strength and Endurance share all 8
		{builtin(t, "metaforce"), balance.Request{Goal: "points_left", Require: []string{"body >= 9"}}, "4 5 4"},
		{builtin(t, "metaforce", "points=72"), balance.Request{Goal: cores}, "35 1 12"},
		{builtin(t, "metaforce", "points=72", "attribute_max=12"), balance.Request{Goal: "str", AnySpend: true}, "12 371293 0"}, // 13^5
		{builtin(t, "5e"), balance.Request{Goal: "str + dex + con", Method: "point-buy"}, "45 1 0"},
		{builtin(t, "lfg"), balance.Request{Goal: "ac", Array: []int64{15, 12, 10, 13, 13, 10, 8}}, "12 180 0"}, // 6! / (2 * 2)
		{builtin(t, "lfg"), balance.Request{Goal: "ac", Array: []int64{18, 9, 9, 9, 9, 9, 9}, Fixed: map[string]int64{"Strength": 18}}, "10 1 0"},
		{builtin(t, "lfg"), balance.Request{Goal: "hp_after_level_9 + con", Choices: map[string]string{"class": "Barbarian"}}, "20 720 0"},
	} {
		got, err := balance.Plan(t.Context(), c.rs, c.request, balance.Options{})
		if err != nil || fmt.Sprint(got.Value, got.Ties, got.Unspent) != c.want || len(got.Builds) != int(min(got.Ties, balance.DefaultListed)) {
			t.Errorf("%+v: got %+v, %v; want %s", c.request, got, err, c.want)
		}
	}
}

func TestTheFirstBuildHeedsWhatAChoiceFavours(t *testing.T) {
	got, err := balance.Plan(t.Context(), builtin(t, "lfg"), balance.Request{Goal: "dex", Choices: map[string]string{"class": "magic-user"}}, balance.Options{})
	if want := (balance.Build{"dex": 16, "int": 14, "will": 13, "str": 11, "con": 10, "perc": 8, "cha": 7}); err != nil || !maps.Equal(got.Builds[0], want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPlanSaysWhatIsWrong(t *testing.T) {
	for want, request := range map[string]balance.Request{
		"rolls dice":                       {Goal: "str + 1d6"},
		"did you mean":                     {Goal: "strr"},
		"no legal build meets str > 16":    {Goal: "ac", Require: []string{"str > 16"}},
		"give the array":                   {Goal: "ac", Method: "rolled"},
		"an array has 7 scores":            {Goal: "ac", Array: []int64{15, 12}},
		"the maximum is 18":                {Goal: "ac", Array: []int64{19, 9, 9, 9, 9, 9, 9}},
		"Strength cannot be 15":            {Goal: "ac", Fixed: map[string]int64{"str": 15}},
		"1 / (str - 7) cannot be computed": {Goal: "1 / (str - 7)"},
		"builds can be listed":             {Goal: "ac", List: balance.MaxListed + 1},
	} {
		_, err := balance.Plan(t.Context(), builtin(t, "lfg"), request, balance.Options{})
		wantError(t, err, want)
	}
}

func TestPlanSaysWhenALevelRollCountedAsNothing(t *testing.T) {
	rs := homebrew(t, `
attributes: {str: {min: 0, max: 3}}
methods: {buy: {points: 2}}
level_rolls: {gain: {roll: 1d6}}
choices: {class: {from: {brute: {values: {tough: gain + str}}}}}
values: {hardy: gain + str, plain: 2 * str}
`)
	for goal, want := range map[string]bool{"gain + str": true, "hardy": true, "tough": true, "plain": false} {
		best, err := balance.Plan(t.Context(), rs, balance.Request{Goal: goal}, balance.Options{})
		if err != nil || best.Unrolled != want {
			t.Errorf("%s: %+v, %v; want Unrolled %v", goal, best, err, want)
		}
	}
}
