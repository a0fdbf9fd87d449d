package rules

import (
	"fmt"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules/internal/rulefile"
)

// Kind says where a value comes from.
type Kind uint8

// The kinds of value.
const (
	KindLevel     Kind = iota
	KindOption         // set by the GM
	KindAttribute      // a score
	KindMaximum        // an attribute's maximum
	KindColumn         // computed for every attribute
	KindChoice         // given by what the player picked
	KindInput          // typed in
	KindLevelRoll      // the sum of a roll made at each level
	KindDerived        // computed
	KindPool           // what is left of a pool
	KindRoll           // a named roll; it has no number, and is not among Ruleset.Values
	KindPoints         // points not yet spent on raises
	KindStat           // typed in, but only for a stat block
)

// Names that every ruleset has.
const (
	LevelID  = "level"
	PointsID = "points_left"
)

// Value is a named number: one node of the ruleset's graph.
type Value struct {
	Info
	Kind      Kind
	Attribute string // the one that it belongs to, for a maximum or a column
	Signed    bool   // shown as +2
	Hidden    bool   // left off the sheet

	// Min and Max belong to a typed-in value.
	Min, Max dice.Number
	// Overspend lets a loss larger than what is left empty a pool. Overflow, if set, takes the rest.
	Overspend bool
	Overflow  *Value
	Unbounded bool // a pool has no size to speak of
	Drawing

	// Group is the value that an attribute is listed under, which HeadsGroup. It may be nil.
	Group      *Value
	HeadsGroup bool

	terms           []formula // of a sum over attributes
	dice            scoreDice
	index           int
	at              Position
	varies          alternatives // its formula
	limit           formula      // the maximum, if it has one
	roll            formula      // for a level roll
	start, least    formula      // for a pool that does not start full, or stop at 0
	onEmpty, onFull aftermath
	words           *Table
	ofStatBlock     formula
	assumedWhen     formula
	notOnStatBlock  bool
	remainder       bool
	names           []string // in its formulas
	needs           []*Value // the values among those
}

// CanBeSpent reports whether v is a pool, or an attribute, which can lose points and regain them.
func (v *Value) CanBeSpent() bool { return v.Kind == KindPool || v.Kind == KindAttribute }

// StartsFull reports whether a pool is one that is used up and filled again, and not one that builds up.
func (v *Value) StartsFull() bool { return v.start.Expr == nil }

// Formula returns how a derived value, a full pool or the default of a typed-in value is computed, or the
// roll that is made at each level. It is nil for other kinds.
func (v *Value) Formula() *dice.Expr {
	if v.Kind == KindLevelRoll {
		return v.roll.Expr
	}
	return v.varies.formula.Expr
}

// Format writes n as this value is shown.
func (v *Value) Format(n dice.Number) string {
	if v.dice != nil {
		return v.dice.of(n.Int64())
	}
	if v.Signed {
		return n.Signed()
	}
	return n.String()
}

// Allows says why n cannot be typed in, or returns nil.
func (v *Value) Allows(n dice.Number) error {
	least, most := v.Min, v.Max
	if v.Kind != KindInput && v.Kind != KindStat {
		least, most = dice.Int(-maxNumber), dice.Int(maxNumber)
	}
	if n.Cmp(least) < 0 || n.Cmp(most) > 0 {
		return fmt.Errorf("%s can be from %v to %v, not %v", v.Name, least, most, n)
	}
	return nil
}

// formula is an expression with its place in the file.
type formula struct {
	*dice.Expr
	rulefile.Scalar
}

// alternatives is what a name stands for: one expression, an option's setting, or one for each pick of a choice.
type alternatives struct {
	formula formula
	option  string
	choice  *FeatureKind
	byPick  map[string]formula
}

func (a *alternatives) all() []formula {
	if a.choice == nil {
		return []formula{a.formula}
	}
	var formulas []formula
	for _, pick := range a.choice.Catalogue {
		formulas = append(formulas, a.byPick[pick.ID])
	}
	return formulas
}

// expr returns the alternative that holds under these options and choices.
func (a *alternatives) expr(rs *Ruleset, choices map[string]string) *dice.Expr {
	switch {
	case a.option != "":
		return rs.settings[a.option].expr
	case a.choice == nil:
		return a.formula.Expr
	}
	if given := a.byPick[a.choice.Picked(choices).ID]; given.Expr != nil {
		return given.Expr
	}
	return dice.Constant(dice.Number{})
}

// namedRoll is a name that may stand for dice, so that formulas cannot use it.
type namedRoll struct {
	Info
	at          Position
	varies      alternatives
	assumedWhen formula
	names       []string // that it may use
}

// ShowsRemainder reports whether the sheet shows what this value's rounding leaves unused.
func (v *Value) ShowsRemainder() bool { return v.remainder }

// RestsOn reports whether v is computed from other, directly or through further values.
func (v *Value) RestsOn(other *Value) bool { return withDependencies(v.needs)[other] }

// withDependencies returns the values, and all that they are computed from.
func withDependencies(values []*Value) map[*Value]bool {
	behind := map[*Value]bool{}
	for values = slices.Clone(values); len(values) > 0; values = values[1:] {
		if v := values[0]; !behind[v] {
			behind[v], values = true, append(values, v.needs...)
		}
	}
	return behind
}

// IsTally reports whether v is a hidden sum over attributes, which serves other rules and tells a reader nothing.
func (v *Value) IsTally() bool { return v.Hidden && v.terms != nil }
