package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
)

// RerollID is the id of the follow-up that a game offers as its plain reroll.
const RerollID = "reroll"

// FollowUp is a decision after the roll, at a price.
type FollowUp struct {
	Info
	Repeats bool // it can be used again on the same check
	Params  []*Field

	requires []requirement
	costs    []amount
	rerolls  []string // nil for every roll, unless it has a bonus or replaces one
	keeps    []int64
	better   bool
	bonus    formula
	replaces []namedFormula
	then     aftermath
	results  []string // the ids of its own that its formulas can name
}

// Earlier is how a check stands before a follow-up.
type Earlier struct {
	Faces  [][]int64 // as from [Result.Faces]
	Used   []string  // the ids of the follow-ups so far
	ByHand bool      // some of the faces were given by hand
}

// FollowUp finds one of the check's follow-ups; "" is the first.
func (c *Check) FollowUp(name string) (*FollowUp, error) {
	switch {
	case c.FollowUps == nil:
		return nil, fmt.Errorf("the check %s cannot be rerolled", c.ID)
	case name == "":
		return c.FollowUps[0], nil
	}
	return find("follow-up", name, c.FollowUps)
}

// IsOpen reports whether the follow-up has not been used up on a check.
func (f *FollowUp) IsOpen(used []string) bool {
	return f.Repeats || f.Subject() != nil || !slices.Contains(used, f.ID)
}

// Subject returns the parameter for what the follow-up calls on: its first feature or text. It may be nil.
func (f *FollowUp) Subject() *Field {
	if i := slices.IndexFunc(f.Params, func(p *Field) bool { return p.Type == FeatureField || p.Type == TextField }); i >= 0 {
		return f.Params[i]
	}
	return nil
}

// Pool returns the id of the first pool that pays for it, or "".
func (f *FollowUp) Pool() string {
	if len(f.costs) == 0 {
		return ""
	}
	return f.costs[0].pool
}

// RollsDice reports whether using it can take new dice.
func (f *FollowUp) RollsDice() bool {
	return len(f.rerolls) > 0 || f.rollsAgain("") || f.then.results != nil || (f.bonus.Expr != nil && (f.bonus.HasDice() || f.bonus.Names() != nil))
}

func (f *FollowUp) rollsAgain(id string) bool {
	if f.rerolls == nil {
		return f.bonus.Expr == nil && f.replaces == nil
	}
	return slices.Contains(f.rerolls, id)
}

// rollers returns, for each roll, a roller that shows the earlier faces but for those that f has rolled again.
func (a *Attempt) rollers(before Earlier, f *FollowUp, roller *dice.Roller) func(int) *dice.Roller {
	return func(i int) *dice.Roller {
		again := f != nil && f.rollsAgain(a.rolls[i].id)
		if i >= len(before.Faces) || (again && f.keeps == nil) {
			return roller
		}
		return roller.Again(before.Faces[i], func(face int64) bool { return !again || slices.Contains(f.keeps, face) })
	}
}

// replay gives the earlier throw again.
func (a *Attempt) replay(before Earlier) (throw, error) {
	return a.throw(a.rollers(before, nil, dice.Seeded(0)))
}

// CanFollowUp says why a follow-up cannot be used on the attempt, or returns nil. The sheet is as it was before the check.
func (a *Attempt) CanFollowUp(d Decision, before Earlier) error {
	_, _, err := a.resumed(before).allow(d, before)
	return err
}

// Ways returns the features that a follow-up can now call on, if it takes one. It fails if there is no way to use the follow-up.
func (a *Attempt) Ways(f *FollowUp, before Earlier) (features []Held, err error) {
	open, subject := a.resumed(before), f.Subject()
	open.gear.Undecided = true
	if subject == nil || subject.Kind == nil {
		return nil, open.CanFollowUp(Decision{FollowUp: f.ID}, before)
	}
	for _, h := range a.sheet.Choices(subject) {
		if refused := open.CanFollowUp(Decision{f.ID, map[string]string{subject.ID: h.Name}}, before); refused == nil {
			features = append(features, h)
		} else {
			err = cmp.Or(err, refused)
		}
	}
	if features != nil {
		return features, nil
	}
	return nil, cmp.Or(err, fmt.Errorf("%s needs one of the character's %s", f.Name, strings.ToLower(subject.Kind.Plural)))
}

// allow returns a decision with its parameters read, and the throw that it follows, or says why it cannot be made.
func (a *Attempt) allow(d Decision, before Earlier) (next parsedDecision, earlier throw, err error) {
	if next, err = a.decide(d); err != nil {
		return next, earlier, err
	}
	if !next.IsOpen(before.Used) {
		return next, earlier, fmt.Errorf("%s can be used only once on a check", next.Name)
	}
	made, err := a.decisions()
	if err != nil {
		return next, earlier, err
	}
	if earlier, err = a.replay(before); err != nil {
		return next, earlier, err
	}
	what := fmt.Sprintf("the check %s allows %s", a.Check.ID, next.Name)
	if next.ID == RerollID {
		what = fmt.Sprintf("the check %s can be rerolled", a.Check.ID)
	}
	paid := map[payer]dice.Number{}
	err = cmp.Or(next.refuseRepeat(made), next.in.meets(next.requires, earlier.rolled, what), a.affords(a.Check.costs, paid, a.Check.Name))
	for _, each := range append(made, next) {
		err = cmp.Or(err, each.in.affords(each.costs, paid, plaintext.WithArticle(strings.ToLower(each.Name))))
	}
	return next, earlier, err
}

// FollowUp returns the result that stands in place of the earlier one. Its consequences are all of them, with every price paid.
func (a *Attempt) FollowUp(d Decision, before Earlier, roller *dice.Roller) (*Result, error) {
	a = a.resumed(before)
	f, earlier, err := a.allow(d, before)
	if err != nil {
		return nil, err
	}
	next, shown, err := f.amend(earlier, roller)
	if err != nil {
		return nil, err
	}
	t, err := next.throw(next.rollers(before, f.FollowUp, roller))
	if err != nil {
		return nil, err
	}
	if f.better && t.Compare(earlier.Result) <= 0 {
		for i, roll := range t.Rolls {
			name := "Not kept"
			if len(t.Rolls) > 1 {
				name += " (" + strings.ReplaceAll(next.rolls[i].id, "_", " ") + ")"
			}
			shown = append(shown, FollowingRoll{ID: f.ID, Name: name, Roll: roll})
		}
		if next, err = a.sheet.Prepare(f.added(), a.gear); err != nil {
			return nil, err
		}
		t = earlier
		t.Request, t.Title = next.Request, next.Title()
	}
	if before.ByHand {
		isKept := t.Result == earlier.Result
		for i, roll := range t.Rolls {
			roll.ByHand = roll.ByHand || isKept || f.keeps != nil || !f.rollsAgain(next.rolls[i].id)
		}
	}
	t.Following = shown
	return next.conclude(t, roller)
}

// amendment returns the request with the follow-up and its replacements, and its bonus, which may be nil, still to be rolled.
func (f parsedDecision) amendment(earlier throw) (request Request, bonus *dice.Expr, err error) {
	request = f.added()
	if f.replaces != nil {
		request.Replaced = cloneMap(request.Replaced)
	}
	for _, replacement := range f.replaces {
		if request.Replaced[replacement.id], err = f.in.number(replacement.Expr, earlier.rolled); err != nil {
			return request, nil, err
		}
	}
	if f.bonus.Expr != nil {
		bonus, err = f.in.bind(f.bonus.Expr, earlier.rolled)
	}
	return request, bonus, err
}

// amend returns the attempt with the follow-up's bonus and replacements, and the roll of that bonus.
func (f parsedDecision) amend(earlier throw, roller *dice.Roller) (next *Attempt, shown []FollowingRoll, err error) {
	request, bonus, err := f.amendment(earlier)
	if err != nil {
		return nil, nil, err
	}
	if bonus != nil {
		roll, err := RollRecorded(roller, bonus)
		if err != nil {
			return nil, nil, err
		}
		request.Bonus, shown = request.Bonus+roll.Total.Int64(), []FollowingRoll{{ID: f.ID, Name: f.Name, Roll: roll}}
	}
	next, err = f.in.sheet.Prepare(request, f.in.gear)
	return next, shown, err
}

// Rules lists what the follow-up needs, costs and does.
func (f *FollowUp) Rules() (lines []string) {
	for _, p := range f.Params {
		lines = append(lines, "takes "+p.ID)
	}
	for _, r := range f.requires {
		lines = append(lines, "only when "+r.words())
	}
	for _, cost := range f.costs {
		lines = append(lines, "costs "+cost.String())
	}
	if len(f.rerolls) > 0 || f.rollsAgain("") {
		lines = append(lines, "rolls "+cmp.Or(strings.Join(f.rerolls, " and "), "it")+" again")
	}
	if f.keeps != nil {
		lines = append(lines, "keeps dice that show "+plaintext.Numbers(f.keeps))
	}
	if f.better {
		lines = append(lines, "the better result stands")
	}
	if f.bonus.Expr != nil {
		lines = append(lines, "adds "+f.bonus.String())
	}
	for _, replacement := range f.replaces {
		lines = append(lines, replacement.id+" becomes "+replacement.String())
	}
	lines = append(lines, f.then.lines()...)
	if f.Repeats {
		lines = append(lines, "can be repeated")
	}
	return lines
}
