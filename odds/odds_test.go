package odds_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
)

func solve(t *testing.T, text string, opts odds.Options) *odds.Distribution {
	t.Helper()
	d, err := odds.Solve(t.Context(), parse(t, text), opts)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return d
}

func number(t *testing.T, text string) dice.Number {
	t.Helper()
	n, err := dice.ParseNumber(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func wantRat(t *testing.T, what string, got *big.Rat, want string) {
	t.Helper()
	if got.RatString() != want {
		t.Errorf("%s = %s, want %s", what, got.RatString(), want)
	}
}

// The cases of odds.json were computed with Icepool 2.2.2, as were the two
// heavy ones of questions.json. The rest were found by listing every throw.
func TestKnownDistributions(t *testing.T) {
	t.Run("odds", func(t *testing.T) { wantCases(t, "testdata/odds.json") })
	t.Run("questions", func(t *testing.T) { wantCases(t, "testdata/questions.json") })
}

func wantCases(t *testing.T, usage string) {
	data, err := os.ReadFile(usage)
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Expression, Mean string
		Flags            []string
		Min, Max         dice.Number
		Chances          map[string]string
		AtLeast          map[string]string `json:"at_least"`
		AtMost           map[string]string `json:"at_most"`
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Expression, func(t *testing.T) {
			d := solveWithFlags(t, c.Expression, c.Flags)
			for value, want := range c.AtMost {
				wantRat(t, "at most "+value, d.AtMost(number(t, value)), want)
			}
			if c.Mean == "" { // it has no highest result
				return
			}
			if d.Min() != c.Min || d.Max() != c.Max || (c.Chances != nil && d.Len() != len(c.Chances)) {
				t.Errorf("%d values from %v to %v, want %d from %v to %v", d.Len(), d.Min(), d.Max(), len(c.Chances), c.Min, c.Max)
			}
			wantRat(t, "the mean", d.Mean(), c.Mean)
			for value, want := range c.Chances {
				wantRat(t, "exactly "+value, d.Exactly(number(t, value)), want)
			}
			for value, want := range c.AtLeast {
				wantRat(t, "at least "+value, d.AtLeast(number(t, value)), want)
			}
		})
	}
}

func solveWithFlags(t *testing.T, text string, flags []string) *odds.Distribution {
	t.Helper()
	var notation dice.Notation
	var opts odds.Options
	var err error
	if len(flags) > 0 && flags[0] == "--dialect" {
		notation.Dialect, err = dice.ParseDialect(flags[1])
	} else if len(flags) > 0 {
		opts.Depth = new(0)
		*opts.Depth, err = strconv.Atoi(flags[1])
	}
	e, parseErr := notation.Parse(text)
	if err = errors.Join(err, parseErr); err != nil {
		t.Fatal(err)
	}
	d, err := odds.Solve(t.Context(), e, opts)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestStatistics(t *testing.T) {
	d := solve(t, "2d6", odds.Options{})
	wantRat(t, "the variance", d.Variance(), "35/6")
	wantRat(t, "at most 4", d.AtMost(dice.Int(4)), "1/6")
	wantRat(t, "at most 4.5", d.AtMost(number(t, "4.5")), "1/6")
	wantRat(t, "at least 4.5", d.AtLeast(number(t, "4.5")), "5/6")
	wantRat(t, "exactly 4.5", d.Exactly(number(t, "4.5")), "0")
	wantRat(t, "at least 13", d.AtLeast(dice.Int(13)), "0")
	wantRat(t, "at most 99", d.AtMost(dice.Int(99)), "1")
	if got, want := d.Deviation(), math.Sqrt(35.0/6); math.Abs(got-want) > 1e-14 {
		t.Errorf("the deviation is %v, want %v", got, want)
	}
	for p, want := range map[string]int{"0": 2, "1/36": 2, "1/35": 3, "1/6": 4, "1/2": 7, "35/36": 11, "1": 12} {
		if got := d.Percentile(number(t, p).Rat()); got != dice.Int(want) {
			t.Errorf("percentile %s is %v, want %d", p, got, want)
		}
	}
	// 1, 1/2 and 1/3 have the mean 11/18, and their squares 49/108.
	d = solve(t, "1/1d3", odds.Options{})
	wantRat(t, "the mean of 1/1d3", d.Mean(), "11/18")
	wantRat(t, "the variance of 1/1d3", d.Variance(), "13/162")
	if got := solve(t, "7", odds.Options{}).Deviation(); got != 0 {
		t.Errorf("a constant has the deviation %v", got)
	}
}

func TestLeftOut(t *testing.T) {
	for _, c := range []struct {
		text  string
		depth int
		want  string
	}{
		{"3d6", 2, "0"},
		{"1d6xo", 0, "0"},
		{"1d6max5!6", 2, "0"},
		{"1d6!", 0, "1/6"},
		{"1d6!", 3, "1/1296"},
		{"1d6!p>=5", 1, "1/9"},
		{"2d2!", 1, "7/16"},          // 1 - (3/4)^2
		{"1d2!!+1d2!", 1, "7/16"},    // likewise
		{"{1d2!+1d2!}kh", 1, "7/16"}, // likewise
		{"2d6kh1!", 1, "11/216"},     // a six is kept, then another
		{"(1d2)d2!", 1, "11/32"},     // half of 1/4, and half of 7/16
		{"if(1d4-1,0,1d2!)", 1, "1/16"},
		{"(1d2!)d2", 1, "1/4"},
		{"a := 1d2!; 3", 1, "1/4"},
		{"a := 1d2!; a * a + 1d2!", 1, "7/16"},
		{"p := 2d2!; highest(p) + sets(p)", 1, "7/16"},
		{"a := 1d4; if(a = 4, a + 1d2!, 0)", 1, "1/16"},
		{"repeat(2, 1d2!)", 1, "7/16"},
		{"repeat(1d2, 1d2!)", 1, "11/32"},
		{"maximum(1d2!)", 1, "0"},
		{"until(1, 1d2-1)", 2, "1/8"},
		{"until(2, 1d2-1)", 2, "1/2"}, // one head or none in three throws
		{"until(3, 1d2)", 2, "0"},
	} {
		e, err := dice.Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		d, err := odds.Solve(t.Context(), e, odds.Options{Depth: &c.depth})
		if err != nil {
			t.Fatal(err)
		}
		wantRat(t, "left out of "+c.text, d.LeftOut(), c.want)
	}
}

func TestAutomaticDepth(t *testing.T) {
	// 6^16 is the first power of 6 past 1e12, and 10^13 the first of 10.
	for text, want := range map[string]int{"3d6": 0, "1d6!": 15, "1d10!": 12, "1d20!+1d2!": 40} {
		if got := solve(t, text, odds.Options{}).Depth(); got != want {
			t.Errorf("%s has the depth %d, want %d", text, got, want)
		}
	}
	for text := range strings.FieldsSeq("10d6! 2d6kh1! 3d6!kh2 (1d4)d6! 1d(1d6+1)! (1d20!)d1 1d8!1!8 1d6!>=4 1/(1d6!-6) until(9,1d4-1) until(40,1d6!) repeat(9,1d6!) repeat(5,until(3,1d2-1)) until(1d6!,1d3-1) a:=1d6!;(a)d1+if(a>6,1d4!,0)") {
		left := solve(t, text, odds.Options{}).LeftOut()
		if left.Sign() <= 0 || left.Cmp(big.NewRat(1, 1e12)) >= 0 {
			t.Errorf("%s leaves out %s", text, left.FloatString(20))
		}
	}
}

func TestRefusesWhatCanFail(t *testing.T) {
	for text, want := range map[string]string{
		"6/(1d6-1)":                       "column 2: division by zero",
		"floor(6/(1d6-1))":                "column 8: division by zero",
		"2+(1d4-2)d6":                     "column 3: a number of dice is whole and not negative, so it cannot be -1",
		"(1d6!)d(1d6)!":                   "could never end",
		"1d6r<=(1d6)":                     "could never end",
		"1d6+9223372036854775802":         "too large",
		"1d2+9223372036854775806-1d2*5":   "too large",
		"60000d1+60000d1":                 "at most 100,000 dice",
		"a := 6/(1d6-1); 3":               "column 7: division by zero",
		"a := 1d6; a/(a-1)":               "column 12: division by zero",
		"p := 3d6; nth(p, lowest(p) - 2)": "column 11: a number of dice is whole",
		"repeat(1d4-2, 1d6)":              "column 1: a number of rolls is whole",
		"repeat(200, repeat(200, 1))":     "at most 10,000 times",
		"repeat(5000, 30d1)":              "at most 100,000 dice",
		"until(5, 1d6-2)":                 "never negative",
		"a := 1d2; until(5, a-1)":         "always 0",
		"until(1000000000, 1d6)":          "at most 10,000 times",
		"1d20+str":                        `column 6: the name "str" has no value`,
	} {
		if _, err := odds.Solve(t.Context(), parse(t, text), odds.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	for _, opts := range []odds.Options{{Depth: new(-1)}, {Budget: -1}, {Budget: math.NaN()}} {
		if _, err := odds.Solve(t.Context(), parse(t, "1d6"), opts); err == nil {
			t.Errorf("%+v was accepted", opts)
		}
	}
}

func TestLookupTable(t *testing.T) {
	errOffTable := errors.New("off the table")
	bonus := func(n dice.Number) (dice.Number, error) {
		if n.Int64() > 6 {
			return n, errOffTable
		}
		return dice.Int(n.Int64() / 5), nil
	}
	call := func(arg string) *dice.Expr {
		return dice.FromNode(&dice.Call{Func: "floor", Table: bonus, Args: []dice.Node{parse(t, arg).Root()}})
	}
	d, err := odds.Solve(t.Context(), call("1d12/2"), odds.Options{})
	if err != nil {
		t.Fatal(err)
	}
	wantRat(t, "the chance of a bonus", d.Exactly(dice.Int(1)), "1/4")
	if _, err := odds.Solve(t.Context(), call("1d8"), odds.Options{}); !errors.Is(err, errOffTable) {
		t.Errorf("got %v, want the table's error", err)
	}
}
