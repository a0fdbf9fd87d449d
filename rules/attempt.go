package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// Request says which check to make, and how. Names are in any letter case.
type Request struct {
	Check     string
	Attribute string
	Target    *int64
	Bonus     int64
	With      []string // switches
	// Args has the check's other parameters, as [Check.Param] finds them.
	Args map[string]string
	// Replaced has what follow-ups have put in place of rolls or the total, and Decisions the follow-ups so far.
	Replaced  map[string]dice.Number
	Decisions []Decision
}

// Gear is the circumstances of a check: what it uses that the sheet does not hold.
type Gear struct {
	// Other is the character that it is aimed at, if any.
	Other *Other
	// Undecided leaves open any parameter that the check needs, as when a GM asks for it. The attempt is then only to be named.
	Undecided bool
}

// Other is the second character in a check.
type Other struct {
	Name  string
	Sheet *Sheet
	// Hidden keeps the character's numbers out of the result.
	Hidden bool
}

// Attempt is a check with everything filled in, ready to be rolled or solved.
type Attempt struct {
	Check *Check
	// Request has ids in place of names, and the defaults filled in.
	Request Request

	sheet   *Sheet
	gear    Gear
	given   map[string]*dice.Expr
	args    []argument
	remarks []string // on what features do to it
	refusal error    // by a feature
	// rehearsed is set by [Attempt.Rehearse], and keeps what the parameters' names stand for.
	rehearsed map[string]*dice.Expr
	// The check's expressions, with only the names of rolls left in them.
	rolls      []namedFormula
	total      *dice.Expr
	conditions []*dice.Expr // up to the first that needs a target that is missing
}

// Prepare checks a request against its check, and fills in this character's values.
func (s *Sheet) Prepare(request Request, gear Gear) (*Attempt, error) {
	check, err := s.rs.Check(request.Check)
	if err != nil {
		return nil, err
	}
	a := &Attempt{Check: check, Request: request, sheet: s, gear: gear, given: map[string]*dice.Expr{}, rolls: slices.Clone(check.rolls)}
	a.Request.Check = check.ID
	for _, step := range []func() error{a.refuseUnused, a.readSwitches, a.readArgs, a.readAttribute, a.readTarget, a.adjust, a.readDecisions, a.bindRules} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *Attempt) give(name string, n dice.Number) { a.given[name] = dice.Constant(n) }

// refuseUnused keeps a part of the request from being silently ignored.
func (a *Attempt) refuseUnused() error {
	c, r := a.Check, a.Request
	for _, part := range []struct {
		name         string
		given, taken bool
	}{
		{"target", r.Target != nil, c.TakesTarget},
		{"bonus", r.Bonus != 0, c.TakesBonus},
		{"attribute", r.Attribute != "", c.AttributeUse != NoAttribute},
		{"switch", len(r.With) > 0, c.Switches != nil},
		{"other character", a.gear.Other != nil, c.Other() != nil},
	} {
		if part.given && !part.taken {
			return fmt.Errorf("the check %s takes no %s", c.ID, part.name)
		}
	}
	if _, err := wholeNumber(dice.Int(r.Bonus)); err != nil || r.Target == nil {
		return err
	}
	_, err := wholeNumber(dice.Int(*r.Target))
	return err
}

// readTarget takes the number that was given, or else the other character's defence, or else the default.
func (a *Attempt) readTarget() error {
	if a.Request.Target == nil && a.gear.Other != nil && a.Check.defence.Expr != nil {
		defence, err := a.number(a.Check.defence.Expr, bindings{})
		a.give(targetName, defence)
		return err
	}
	a.Request.Target = cmp.Or(a.Request.Target, a.Check.defaultTarget)
	if a.Request.Target != nil {
		a.give(targetName, dice.Int(*a.Request.Target))
	}
	return nil
}

// bindings are how a check's rolls fell, its total, and what has followed so far, by name.
type bindings map[string]*dice.Expr

// bind fills in all but the check's own rolls, its total and its results, which rolled may give.
func (a *Attempt) bind(expr *dice.Expr, rolled bindings) (*dice.Expr, error) {
	return expr.Bind(func(name string) (*dice.Expr, error) {
		if value, known := rolled[name]; known {
			return value, nil
		}
		if given := a.given[name]; given != nil {
			return given, nil
		}
		if name == totalName || (name == targetName && rolled == nil) || a.rollIndex(name) >= 0 {
			return nil, nil
		}
		if value, err := a.cachedMember(name); value != nil || err != nil {
			return value, err
		}
		if slices.Contains(a.Check.results, name) || defaultsToZero(name) {
			return zero, nil
		}
		if a.Request.Attribute != "" {
			name = a.sheet.rs.forAttribute(name, a.Request.Attribute)
		}
		return a.sheet.lookUp(name)
	})
}

// defaultsToZero reports whether a name is one of those that are 0 unless the attempt gives them, such as outcome.critical.
func defaultsToZero(name string) bool {
	head, _, dotted := strings.Cut(name, ".")
	return dotted && (head == outcomeName || head == followUpName || head == attributeName)
}

var zero, one = dice.Constant(dice.Number{}), dice.Constant(dice.Int(1))

func (a *Attempt) rollIndex(name string) int { return rollIndex(a.rolls, name) }

func rollIndex(rolls []namedFormula, name string) int {
	return slices.IndexFunc(rolls, func(roll namedFormula) bool { return roll.id == name })
}

func (a *Attempt) lacksTarget(expr *dice.Expr) bool {
	return a.Check.TakesTarget && a.given[targetName] == nil && slices.Contains(expr.Names(), targetName)
}

func (a *Attempt) bindRules() (err error) {
	if missing := a.missingRolls(a.Check.needs); missing != nil && !a.gear.Undecided {
		return &FieldError{missing.ID, fmt.Errorf("the check %s %w: its %s, or dice for that", a.Check.ID, ErrNeedsArgument, strings.ToLower(missing.Name))}
	}
	bind := func(expr *dice.Expr) (*dice.Expr, error) {
		bound, err := a.bind(expr, nil)
		if err == nil && a.lacksTarget(bound) {
			err = fmt.Errorf("the check %s cannot be rolled without a target", a.Check.ID)
		}
		return bound, err
	}
	if n, replaced := a.Request.Replaced[totalName]; replaced {
		a.total = dice.Constant(n)
	} else if a.total, err = bind(a.Check.total.Expr); err != nil {
		return err
	}
	for i, roll := range a.rolls {
		if n, replaced := a.Request.Replaced[roll.id]; replaced {
			a.rolls[i].Expr = dice.Constant(n)
		} else if a.rolls[i].Expr, err = bind(roll.Expr); err != nil {
			return err
		}
	}
	for _, condition := range a.Check.conditions {
		var holds *dice.Expr
		if condition.holds.Expr != nil {
			if holds, err = a.bind(condition.holds.Expr, nil); err != nil {
				return err
			}
			if a.lacksTarget(holds) {
				break
			}
		}
		a.conditions = append(a.conditions, holds)
	}
	if a.Check.sameDice {
		return a.validateSameDice()
	}
	return nil
}

// decides reports whether every roll has an outcome.
func (a *Attempt) decides() bool {
	return a.conditions != nil && len(a.conditions) == len(a.Check.conditions)
}

// Title names the attempt: "Attribute check (Strength, advantage) against 12".
func (a *Attempt) Title() string {
	r, rs := a.Request, a.sheet.rs
	var details, uses []string
	if r.Attribute != "" && a.Check.AttributeUse != FixedAttribute {
		details = append(details, rs.values[r.Attribute].Name)
	}
	for _, s := range a.Check.Switches {
		if slices.Contains(r.With, s.ID) {
			details = append(details, strings.ToLower(s.Name))
		}
	}
	for _, arg := range a.args {
		if arg.param.Type == UseField {
			uses = append(uses, arg.title(rs))
		} else {
			details = append(details, arg.title(rs))
		}
	}
	if r.Bonus != 0 {
		details = append(details, dice.Int(r.Bonus).Signed())
	}
	title, against := a.Check.Name, ""
	switch other := a.gear.Other; {
	case other != nil && a.Check.Other().ID != targetName:
		details = append(details, strings.ToLower(a.Check.Other().Name)+" "+other.Name)
	case other != nil:
		against = " against " + other.Name
	}
	if r.Target != nil && against != "" {
		against += fmt.Sprint(" at ", *r.Target)
	} else if r.Target != nil {
		against = fmt.Sprint(" against ", *r.Target)
	}
	details = slices.DeleteFunc(slices.Concat(details, uses, a.remarks), func(s string) bool { return s == "" })
	if len(details) > 0 {
		title += " (" + strings.Join(details, ", ") + ")"
	}
	return title + against
}

func (a *Attempt) number(formula *dice.Expr, rolled bindings) (dice.Number, error) {
	bound, err := a.bind(formula, rolled)
	if err != nil {
		return dice.Number{}, err
	}
	return bound.Eval(nil)
}

// verdictOf returns the first condition that holds, or nil if that cannot be told.
func (a *Attempt) verdictOf(compute func(*dice.Expr) (dice.Number, error)) (*condition, error) {
	for i, test := range a.conditions {
		holds, err := dice.Int(1), error(nil)
		if test != nil {
			holds, err = compute(test)
		}
		if err != nil || !holds.IsZero() {
			return &a.Check.conditions[i], err
		}
	}
	return nil, nil
}

// Allowed says why the character cannot make the attempt now, or returns nil. Its odds can be asked for either way.
func (a *Attempt) Allowed() error {
	if a.refusal != nil {
		return a.refusal
	}
	if err := cmp.Or(a.meets(a.Check.requires, bindings{}, a.Check.Name+" can be used"), a.refuseWastedUse()); err != nil {
		return err
	}
	return a.affords(a.Check.costs, map[payer]dice.Number{}, a.Check.Name)
}

func (a *Attempt) meets(requirements []requirement, rolled bindings, what string) error {
	for _, r := range requirements {
		if holds, err := a.number(r.Expr, rolled); err != nil || holds.IsZero() {
			return cmp.Or(err, errors.New(what+" only when "+r.words()))
		}
	}
	return nil
}
