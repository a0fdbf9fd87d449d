package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/odds"
)

// MethodKind says where a method's scores come from.
type MethodKind string

// The kinds of method.
const (
	Rolled MethodKind = "rolled"
	Fixed  MethodKind = "fixed"
	Bought MethodKind = "points"
)

const (
	maxDicePerScore = 100
	// A requirement that was met once while loading is then all but sure to be met in this many times the tries.
	extraTries = 50
)

// Method is a way to make a character, under the options as they are set.
type Method struct {
	Info
	Kind    MethodKind
	Options []string // the ids of the options that it uses

	// A rolled array is Free, then one result of each of Rolls.
	Free    []int64
	Rolls   []*dice.Expr // held within the game's limits
	InOrder bool         // scores go to the attributes in order
	Swaps   int          // of two scores that went in order
	Require *dice.Expr   // an array that fails it is rolled again; see [Method.Accepts]
	Penalty *dice.Expr   // if set, a player may use another's array at this cost

	Array []int64 // of a fixed method
	Rest  *int64  // the score in Array that need not be placed, if there is one

	Trade *Trade // nil if points cannot move between scores

	Points int64
	Costs  map[int64]int64 // by score; nil if each point above the lowest score costs 1

	starts     []pickStart
	floors     map[string]int64 // scores that the picks give free
	rs         *Ruleset
	at         Position
	written    methodFormulas
	results    []*odds.Distribution // of Rolls
	penalties  *odds.Distribution
	tries      int   // arrays rolled before Require counts as impossible
	lowest     int64 // score, before the limits
	sound      bool  // as written
	impossible error
}

// RollArray rolls until an array is accepted, and returns it with its rolls.
func (m *Method) RollArray(roller *dice.Roller) (array []int64, rolls []*dice.Roll, err error) {
	return m.rollArray(roller, extraTries*m.tries)
}

func (m *Method) rollArray(roller *dice.Roller, tries int) (array []int64, rolls []*dice.Roll, err error) {
	for range tries {
		array, rolls = slices.Clone(m.Free), nil
		for _, expr := range m.Rolls {
			roll, err := rollAtMost(roller, expr, maxDicePerScore)
			if err != nil {
				return nil, nil, err
			}
			array, rolls = append(array, roll.Total.Int64()), append(rolls, roll)
		}
		if accepted, err := m.Accepts(array); accepted || err != nil {
			return array, rolls, err
		}
	}
	return nil, nil, fmt.Errorf("none of %d arrays rolled met %v", tries, m.Require)
}

// Accepts reports whether an array meets Require. That can name total,
// highest, lowest, rank1 (the highest), rank2 and so on, and total_<column>,
// which is the column's sum over the attributes with the array placed in order.
// If the method is InOrder it can name attributes too.
func (m *Method) Accepts(array []int64) (bool, error) {
	if m.Require == nil {
		return true, nil
	}
	sorted := slices.Sorted(slices.Values(array))
	var sheet *Sheet
	met, err := m.Require.Eval(func(name string) (dice.Number, error) {
		if v := m.rs.values[name]; m.InOrder && v != nil && v.Kind == KindAttribute {
			return dice.Int(array[slices.IndexFunc(m.rs.Attributes, func(a *Attribute) bool { return a.ID == name })]), nil
		}
		if column, ok := strings.CutPrefix(name, "total_"); ok {
			if sheet == nil {
				sheet = m.rs.sheetInOrder(array)
			}
			return sheet.columnTotal(column)
		}
		switch name {
		case totalName:
			return dice.Int(Sum(array)), nil
		case "highest":
			return dice.Int(sorted[len(sorted)-1]), nil
		case "lowest":
			return dice.Int(sorted[0]), nil
		}
		rank, err := strconv.Atoi(strings.TrimPrefix(name, "rank"))
		if err != nil {
			return dice.Number{}, err
		}
		return dice.Int(sorted[len(sorted)-rank]), nil
	})
	return !met.IsZero(), err
}

// Sum returns the total of scores.
func Sum(scores []int64) (total int64) {
	for _, score := range scores {
		total += score
	}
	return total
}

func (rs *Ruleset) sheetInOrder(array []int64) *Sheet {
	facts := &Facts{Level: 1, Scores: make(map[string]int64, len(array))}
	for i, a := range rs.Attributes {
		facts.Scores[a.ID] = array[i]
	}
	return rs.newSheet(facts)
}

func (s *Sheet) columnTotal(column string) (total dice.Number, err error) {
	for _, a := range s.rs.Attributes {
		value, err := s.compute(s.rs.values[a.ID+"_"+column])
		if err != nil {
			return total, err
		}
		if total, err = total.Add(value); err != nil {
			return total, err
		}
	}
	return total, nil
}

// ValidateArray says why an array cannot have come from this method, or returns nil.
func (m *Method) ValidateArray(array []int64) error {
	switch want := len(m.rs.Attributes); {
	case m.Kind == Bought:
		return fmt.Errorf("the method %s spends points and has no array", m.ID)
	case len(array) != want:
		return fmt.Errorf("an array has %d scores, one for each attribute, not %d", want, len(array))
	case m.Kind == Fixed && !slices.Equal(slices.Sorted(slices.Values(array)), slices.Sorted(slices.Values(m.Array))):
		return fmt.Errorf("the method %s gives everyone the array %s%s", m.ID, m.rs.ScoresText(m.Array), m.arrayAdvice())
	case m.Kind == Fixed:
		return nil
	}
	rolled := slices.Clone(array)
	for _, free := range m.Free {
		i := slices.Index(rolled, free)
		if i < 0 {
			return fmt.Errorf("every array of the method %s holds the free %s, and this one does not", m.ID, plaintext.Numbers(m.Free))
		}
		rolled = slices.Delete(rolled, i, i+1)
	}
	for i, score := range rolled {
		if result := m.results[i]; result.Exactly(dice.Int(score)).Sign() == 0 {
			return fmt.Errorf("%v cannot roll %d; it gives %v to %v", m.Rolls[i], score, result.Min(), result.Max())
		}
	}
	accepted, err := m.Accepts(array)
	if err == nil && !accepted {
		err = fmt.Errorf("this array is rolled again, as it does not meet %v", m.Require)
	}
	return err
}

func (m *Method) arrayAdvice() string {
	if m.written.arrayOption == "" {
		return ""
	}
	return "; the GM changes it with the option " + m.written.arrayOption
}

// ValidatePenalty says why Penalty cannot have given n, or returns nil.
func (m *Method) ValidatePenalty(n int64) error {
	switch {
	case m.penalties.Exactly(dice.Int(n)).Sign() > 0:
		return nil
	case m.penalties.Len() == 1:
		return fmt.Errorf("the penalty for using another player's array is %v, not %d", m.penalties.Min(), n)
	}
	return fmt.Errorf("the penalty for using another player's array is %v, which gives %v to %v, not %d", m.Penalty, m.penalties.Min(), m.penalties.Max(), n)
}

// Price is what one score costs.
type Price struct{ Score, Cost int64 }

// Prices returns, from the lowest, each score of an attribute that the budget can buy.
func (m *Method) Prices(a *Attribute) []Price {
	var prices []Price
	lowest, free := m.floor(a)
	if m.Costs == nil {
		for score := lowest; score <= min(a.Max, lowest+m.Points); score++ {
			prices = append(prices, Price{score, score - lowest})
		}
	}
	for score, cost := range m.Costs {
		if lowest <= score && score <= a.Max {
			prices = append(prices, Price{score, cost - free})
		}
	}
	slices.SortFunc(prices, func(a, b Price) int { return int(a.Score - b.Score) })
	return prices
}

// floor returns the lowest score that is for sale, and what the picks take off the costs.
func (m *Method) floor(a *Attribute) (score, free int64) {
	if score, given := m.floors[a.ID]; given {
		return score, m.Costs[score]
	}
	return a.Min, 0
}

// Cost returns what a score costs, or why it cannot be bought.
func (m *Method) Cost(a *Attribute, score int64) (int64, error) {
	lowest, free := m.floor(a)
	if err := a.Allows(score); err == nil && score < lowest {
		return 0, fmt.Errorf("%s cannot be %d: with these picks it starts at %d", a.Name, score, lowest)
	} else if err != nil || m.Costs == nil {
		return score - lowest, err
	}
	cost, forSale := m.Costs[score]
	if !forSale {
		prices := m.Prices(a)
		return 0, fmt.Errorf("%s cannot be bought at %d: points buy scores from %d to %d", a.Name, score, prices[0].Score, prices[len(prices)-1].Score)
	}
	return cost - free, nil
}

// Summary says in a line what the method does under the options as set.
func (m *Method) Summary() string {
	if m.impossible != nil {
		return m.impossible.Error()
	}
	if m.Trade != nil {
		return m.summaryOfScores() + "; then you may " + m.Trade.String()
	}
	return m.summaryOfScores() + m.summaryOfStarts()
}

func (m *Method) summaryOfScores() string {
	switch {
	case m.Rest != nil:
		placed := slices.DeleteFunc(slices.Clone(m.Array), func(score int64) bool { return score == *m.Rest })
		return "place " + m.rs.ScoresText(placed) + "; the rest are " + m.rs.ScoreText(*m.Rest)
	case m.Kind == Fixed:
		return "place " + m.rs.ScoresText(m.Array)
	case m.Kind == Bought:
		return "spend " + plaintext.Count(m.Points, "point")
	}
	var parts []string
	for _, free := range m.Free {
		parts = append(parts, fmt.Sprintf("a free %d", free))
	}
	rolls := make([]string, len(m.Rolls))
	for i, roll := range m.Rolls {
		rolls[i] = roll.String()
	}
	if alike := slices.Compact(slices.Clone(rolls)); len(alike) == 1 {
		rolls = []string{plaintext.Count(len(rolls), "roll") + " of " + alike[0]}
	}
	text := suggest.List(append(parts, rolls...), "and")
	if m.InOrder {
		text += ", in order"
	}
	if m.Require != nil {
		text += ", until " + m.Require.String()
	}
	if m.Swaps > 0 {
		text += ", with up to " + plaintext.Count(m.Swaps, "swap")
	}
	if m.Penalty != nil {
		text += "; another player's array costs " + m.Penalty.String()
	}
	return text
}
