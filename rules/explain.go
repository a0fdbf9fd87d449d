package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// Explanation traces one number to its causes.
type Explanation struct {
	// Text is the sum: "Body 11 = 5 base + 3 Strength + ..., rounded down".
	Text string
	// Source is the value's mark, or that of a less certain table row that it used.
	Source Mark
	// Notes are about effects that do not count, parts left unused, and assumptions.
	Notes []string
	// Causes are the values that it was computed from.
	Causes []*Value
}

// Explain says how a value comes about.
func (s *Sheet) Explain(v *Value) Explanation {
	x := explainer{sheet: s, Explanation: Explanation{Source: v.Source}}
	if v.Kind == KindRoll {
		x.roll(v)
	} else {
		x.number(v)
	}
	x.noteAssumption(v)
	if v.Assumes != "" && (!v.sometimesAssumed || x.Source == Assumed) {
		x.Notes = append(x.Notes, "Assumed: "+v.Assumes)
	}
	return x.Explanation
}

func (x *explainer) number(v *Value) {
	s := x.sheet
	w, _ := s.work(v) // Evaluate has computed it once
	sum := x.withChanges(x.base(v, w), w)
	if w.rounded {
		sum += ", rounded down"
	}
	if w.capped && w.value.Cmp(w.maximum) > 0 {
		sum += fmt.Sprintf(", capped at %v, as the rest may not pass the maximum of %v", w.value, w.maximum)
	} else if w.capped {
		sum += fmt.Sprintf(", capped at the maximum of %v", w.maximum)
	}
	if lost, _ := w.value.Sub(s.Value(v.ID)); !lost.IsZero() {
		if strings.Contains(sum, ", ") {
			sum = fmt.Sprintf("%v (%s)", w.value, sum)
		}
		sum += signedTerm(lost.Neg()) + " lost"
	}
	x.Text = v.Name + " " + v.Format(s.Value(v.ID))
	if sum != "" {
		x.Text += " = " + sum
	}
	if unused := s.Unused(v); !unused.IsZero() {
		x.Notes = append(x.Notes, unused.String()+" of a point is going unused")
	}
}

// Source returns the mark that Explain would give, without the words.
func (s *Sheet) Source(v *Value) Mark {
	x := explainer{sheet: s, Explanation: Explanation{Source: v.Source}}
	if _, stated := s.stated(v); stated {
		return ""
	}
	x.noteAssumption(v)
	if expr := s.formulaOf(v); expr != nil && s.rs.Tables != nil && v.Kind != KindRoll {
		x.noteCauses(x.branchTaken(expr.Root()))
	}
	for _, c := range s.changes[v.index] {
		x.noteCauses(c.formula.Root())
	}
	return x.Source
}

// IsAssumed reports whether an assumed rule decides a value on this sheet.
func (s *Sheet) IsAssumed(v *Value) bool {
	if _, stated := s.stated(v); stated {
		return false
	}
	return v.IsAssumed() || s.Source(v) == Assumed
}

func (x *explainer) noteAssumption(v *Value) {
	if v.assumedWhen.Expr != nil && !x.sheet.at(v.assumedWhen.Root()).IsZero() {
		x.Source = Assumed
	}
}

type explainer struct {
	Explanation
	sheet *Sheet
}

func (x *explainer) base(v *Value, w working) string {
	s := x.sheet
	if _, stated := s.stated(v); stated && v.Kind == KindInput {
		return w.base.String() + " typed in"
	} else if stated {
		x.Source = ""
		return w.base.String() + " as stated"
	}
	switch v.Kind {
	case KindLevel:
		return ""
	case KindAttribute:
		if raised := s.facts.Raised[v.ID]; raised > 0 {
			return fmt.Sprintf("%d at the start + %d from raises", s.facts.Scores[v.ID]-raised, raised)
		}
		return w.base.String() + " base score"
	case KindInput, KindStat:
		return x.formula(s.formulaOf(v).Root()) + " until another number is typed in"
	case KindOption:
		return fmt.Sprintf("the option %s, which is %s", v.ID, s.rs.Setting(v.ID))
	case KindPoints:
		return x.points()
	case KindLevelRoll:
		text := ""
		for i, roll := range s.levelRolls(v) {
			text += fmt.Sprintf("%s at level %d", signedTerm(roll), i+1)
		}
		return firstTerm(text)
	case KindPool:
		return x.pool(v, w.base)
	case KindChoice:
		return x.formula(s.formulaOf(v).Root()) + " for " + v.varies.choice.Picked(s.facts.Choices).Name
	}
	return x.formula(s.formulaOf(v).Root())
}

func (x *explainer) points() string {
	facts := x.sheet.facts
	text := fmt.Sprint(x.sheet.rs.Advancement.PointsEarned(facts.Level), " from levels")
	if kept := facts.Points + facts.PointsSpent; kept >= 0 {
		text += fmt.Sprintf(" + %d kept from creation", kept)
	} else {
		text += fmt.Sprintf(" - %d spent earlier", -kept)
	}
	if facts.PointsSpent > 0 {
		text += fmt.Sprintf(" - %d spent on raises", facts.PointsSpent)
	}
	return text
}

// signedTerm writes a number as a later term of a sum.
func signedTerm(n dice.Number) string {
	if n.Sign() < 0 {
		return " - " + n.Abs().String()
	}
	return " + " + n.String()
}

// firstTerm turns the first of some joined terms into the start of a sum.
func firstTerm(terms string) string {
	if rest, negative := strings.CutPrefix(terms, " - "); negative {
		return "-" + rest
	}
	return strings.TrimPrefix(terms, " + ")
}

func (x *explainer) withChanges(sum string, w working) string {
	added, set := "", false
	for _, c := range w.changes {
		x.noteCauses(c.formula.Root())
		switch {
		case c.beaten != nil && c.sets:
			x.Notes = append(x.Notes, fmt.Sprintf("%s would set it to %v, but only the highest counts: %s", c.effect.Name, c.amount, c.beaten.Name))
		case c.beaten != nil:
			x.Notes = append(x.Notes, fmt.Sprintf("%s (%s) does not stack with %s: both are %s", c.effect.Name, c.amount.Signed(), c.beaten.Name, c.effect.Stacking))
		case c.sets:
			sum, set = fmt.Sprintf("%v set by %s (in place of %s)", c.amount, c.effect.Name, sum), true
		default:
			added += signedTerm(c.amount) + " " + c.effect.Name
		}
	}
	if added != "" && (strings.Contains(sum, ", ") || strings.HasPrefix(sum, "the ")) && !set {
		sum = fmt.Sprintf("%v (%s)", w.base, sum)
	}
	return sum + added
}

// noteCauses records the values and table rows that a formula uses.
func (x *explainer) noteCauses(n dice.Node) {
	dice.Walk(n, func(n dice.Node) {
		switch n := n.(type) {
		case *dice.Name:
			if v := x.sheet.rs.values[n.ID]; v != nil && !slices.Contains(x.Causes, v) {
				x.Causes = append(x.Causes, v)
			}
		case *dice.Call:
			if table := x.table(n); table != nil {
				x.noteRow(table, x.sheet.at(n.Args[0]))
			}
		}
	})
}

func (x *explainer) noteRow(table *Table, at dice.Number) {
	certainty := []Mark{"", Core, Companion, Related, Assumed}
	if row, err := table.row(at); err == nil && slices.Index(certainty, row.Source) > slices.Index(certainty, x.Source) {
		x.Source = row.Source
		x.Notes = append(x.Notes, fmt.Sprintf("The %s table's row for %s is %s", strings.ToLower(table.Name), row.Key, row.Source))
	}
}

func (x *explainer) pool(v *Value, left dice.Number) string {
	s := x.sheet
	b, _ := s.bounds(v) // Evaluate has computed it once
	spent, text := s.facts.Pools[v.ID].Spent, x.formula(s.formulaOf(v).Root())
	if v.start.Expr != nil {
		if !v.Unbounded {
			x.Notes = append(x.Notes, "It holds at most "+b.full.String()+": "+text)
		}
		text = x.formula(v.start.Root()) + " at the start"
	}
	if v.Overflow != nil {
		x.Notes = append(x.Notes, "A loss below "+b.least.String()+" comes off "+v.Overflow.Name)
	}
	if spent.Sign() < 0 {
		text += " + " + spent.Neg().String() + " gained"
	} else {
		text += " - " + spent.String() + " spent"
	}
	if plain, _ := b.start.Sub(spent); higher(b.least, lower(plain, b.full)) != left {
		text += ", but " + left.String() + " while it holds only " + b.full.String()
	} else if plain != left || s.at(s.formulaOf(v).Root()).Cmp(b.least) < 0 {
		text += ", held between " + b.least.String() + " and " + b.full.String()
	}
	return text
}
