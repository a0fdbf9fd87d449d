package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
)

// MaxTextLength is the most characters in a text field.
const MaxTextLength = 2000

// FieldType says what a field holds.
type FieldType string

// The types of field. The last three are only for a check's parameters.
const (
	NumberField    FieldType = "number"
	FlagField      FieldType = "flag" // true or false
	RollField      FieldType = "roll"
	TextField      FieldType = "text"
	UsesField      FieldType = "uses"   // so many left of so many: "2/3"
	ChoiceField    FieldType = "choice" // one of Selections
	FeatureField   FieldType = "feature"
	UseField       FieldType = "use" // which of Selections the character's feature of Kind is used up on
	CharacterField FieldType = "character"
)

// Field is something that each feature of a kind has, or a parameter of a check. Its value is text, as a person would type it.
type Field struct {
	Info
	Type       FieldType
	Default    string
	Required   bool
	Min, Max   dice.Number
	Selections []*Selection
	Kind       *FeatureKind // of a FeatureField or a UseField
	// Stacks is set if adding a feature again adds to this number.
	Stacks bool
	// CountsDown is the id of the check that takes 1 off this number.
	CountsDown string
	// Fills is set for a track: uses that start at none, and count what has been marked.
	Fills bool
	Drawing

	explodes, prefers formula
	words             *Table
	names             *FeatureKind // of which its text must be a new one
}

// Selection is one thing that a field can be.
type Selection struct {
	Info
	Attribute string // the one that it makes a check's default

	value formula
}

// IsFixed reports whether the field can have only one value, so that nobody need see it.
func (f *Field) IsFixed() bool { return f.Type == NumberField && f.Min == f.Max }

// RunsOut reports whether a feature is over once this number is 0.
func (f *Field) RunsOut() bool { return f.Stacks || f.CountsDown != "" }

func (f *Field) isNumeric() bool {
	return f.Type == NumberField || f.Type == FlagField || f.Type == UsesField
}

// Selection finds one of the field's selections.
func (f *Field) Selection(name string) (*Selection, error) {
	if f.Type == UseField {
		return find("use for "+f.Kind.Name, name, f.Selections)
	}
	return find(strings.ToLower(f.Name), name, f.Selections)
}

// parse returns text in its usual spelling, or says why the field cannot hold it.
func (f *Field) parse(rs *Ruleset, text string) (string, error) {
	text = strings.TrimSpace(text)
	switch f.Type {
	case NumberField:
		n, err := dice.ParseNumber(text)
		if worded, found := f.words.numberOf(text); err != nil && found {
			n = worded
		} else if err != nil {
			return "", fmt.Errorf("%s is a number, not %.40q", strings.ToLower(f.Name), text)
		}
		return n.String(), f.allows(n)
	case FlagField:
		on, valid := parseFlag(text)
		if !valid {
			return "", fmt.Errorf("%s is true or false, not %.40q", strings.ToLower(f.Name), text)
		}
		return fmt.Sprint(on), nil
	case UsesField:
		left, full, err := parseUses(text)
		if f.Fills && err != nil {
			err = fmt.Errorf("%s is written as its size, such as 6, or as 2/6 if two of six are marked", strings.ToLower(f.Name))
		} else if f.Fills && !strings.Contains(text, "/") {
			left = 0
		}
		return usesText(left, full), err
	case RollField:
		if err := rs.validateRoll(text); err != nil {
			return "", fmt.Errorf("the %s %.200q: %w", strings.ToLower(f.Name), text, err)
		}
		return text, nil
	case ChoiceField, UseField:
		selection, err := f.Selection(text)
		if err != nil {
			return "", err
		}
		return selection.ID, nil
	}
	return text, plaintext.Validate("the "+strings.ToLower(f.Name), text, MaxTextLength, false)
}

func (f *Field) allows(n dice.Number) error {
	switch name := strings.ToLower(f.Name); {
	case f.IsFixed() && n != f.Min:
		return fmt.Errorf("the %s is always %v in this game, not %v", name, f.Min, n)
	case n.Cmp(f.Min) < 0 && f.Max == dice.Int(maxNumber):
		return fmt.Errorf("the %s is at least %v, not %v", name, f.Min, n)
	case n.Cmp(f.Min) < 0 || n.Cmp(f.Max) > 0:
		return fmt.Errorf("the %s can be from %v to %v, not %v", name, f.Min, f.Max, n)
	case f.CountsDown != "" && !n.IsWhole():
		return fmt.Errorf("%s is a whole number, not %v", name, n)
	}
	return nil
}

// validateRoll refuses a roll that names what a character does not have outside a check.
func (rs *Ruleset) validateRoll(text string) error {
	expr, err := rs.Parse(text)
	if err = cmp.Or(plaintext.Validate("it", text, maxAmountLength, false), err); err != nil {
		return err
	}
	for _, name := range expr.Names() {
		if rs.rolls[name] == nil {
			if _, err := rs.numberName(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func parseUses(text string) (left, full int64, err error) {
	var numbers []int64
	for part := range strings.SplitSeq(text, "/") {
		n, err := dice.ParseNumber(strings.TrimSpace(part))
		if err != nil || !n.IsWhole() || n.Sign() < 0 || n.Int64() > maxNumber {
			numbers = nil
			break
		}
		numbers = append(numbers, n.Int64())
	}
	if len(numbers) == 0 || len(numbers) > 2 || !slices.IsSorted(numbers) {
		return 0, 0, errors.New("uses are written as 3, or as 2/3 if two of three are left")
	}
	return numbers[0], numbers[len(numbers)-1], nil
}

func usesText(left, full int64) string { return fmt.Sprintf("%d/%d", left, full) }

// number returns what a numeric field's text stands for: 0 if it is empty, or from rules that gave the field another type.
func (f *Field) number(text string) (n dice.Number) {
	switch {
	case text == "":
	case f.Type == FlagField:
		n = boolNumber(text == "true")
	case f.Type == UsesField:
		left, _, _ := parseUses(text)
		n = dice.Int(left)
	default:
		n, _ = dice.ParseNumber(text)
	}
	return n
}

// Adjusted returns a numeric field's text after a gain or, if by is negative, a loss, held within its limits.
// With all set, uses are full again. over reports whether the feature has run out.
func (f *Field) Adjusted(text string, by dice.Number, all bool) (after string, over bool, err error) {
	n, err := f.number(text).Add(by)
	if f.Type == UsesField {
		_, full, _ := parseUses(text)
		if all {
			n = dice.Int(full)
		}
		return usesText(within(n, dice.Int(full)).Int64(), full), false, err
	}
	return higher(f.Min, lower(n, f.Max)).String(), f.RunsOut() && n.Sign() <= 0, err
}

// expr returns what a field's text stands for in a formula or a roll.
func (f *Field) expr(s *Sheet, text string) (*dice.Expr, error) {
	switch {
	case f.isNumeric() || text == "":
		return dice.Constant(f.number(text)), nil
	case f.Type == RollField:
		return f.roll(s, text)
	case f.Type == ChoiceField:
		if selection, err := f.Selection(text); err == nil && selection.value.Expr != nil {
			return s.Bind(selection.value.Expr)
		}
	}
	return dice.Constant(dice.Int(1)), nil
}

func (f *Field) roll(s *Sheet, text string) (*dice.Expr, error) {
	expr, err := s.rs.Parse(text)
	if err != nil {
		return nil, err
	}
	expr, err = s.Bind(expr)
	if err != nil || f.explodes.Expr == nil {
		return expr, err
	}
	if explodes, err := f.explodes.Eval(s.scope); err != nil || explodes.IsZero() {
		return expr, err
	}
	return dice.FromNode(explodingOnce(expr.Root())), nil
}

// explodingOnce makes each plain die add one more on its highest face.
func explodingOnce(n dice.Node) dice.Node {
	if term, ok := n.(*dice.Dice); ok && term.Mods == nil && term.Tally == nil {
		exploding := *term
		exploding.Mods = []dice.Modifier{{Kind: dice.ExplodeOnce, Targets: []dice.Target{{}}}}
		return &exploding
	}
	return dice.MapChildren(n, explodingOnce)
}

// Shown returns a field's text for a sheet: "1d8", "rounds 3", "Body". It is empty if there is nothing to show.
func (f *Field) Shown(text string, first bool) string {
	name := strings.ToLower(f.Name)
	switch {
	case text == "" || f.IsFixed() || text == "false" && f.Type == FlagField:
		return ""
	case f.Type == FlagField:
		return name
	case f.Type == ChoiceField:
		if selection, err := f.Selection(text); err == nil {
			return selection.Name
		}
	case f.CountsDown != "":
		return plaintext.Count(f.number(text).Int64(), strings.TrimSuffix(name, "s")) + " left"
	case f.PerBox > 1:
		marked, size, _ := parseUses(text) // as in number
		return f.boxesText(marked, size)
	case f.Type == UsesField:
		return text + " " + name
	case f.Type == TextField && f.ID != "text":
		return f.Name + ": " + text
	case f.words != nil && first:
		return Worded(text, f.words.Words(f.number(text)))
	case f.words != nil:
		return name + " " + f.Shown(text, true)
	case f.Type != TextField && !first:
		return name + " " + text
	}
	return text
}
