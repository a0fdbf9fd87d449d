package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

// OptionType says what an option can be set to.
type OptionType string

// The types of option.
const (
	NumberOption OptionType = "number"
	SwitchOption OptionType = "switch" // true or false
	ListOption   OptionType = "list"   // of whole numbers
	RollOption   OptionType = "roll"   // a roll or a number
	ChoiceOption OptionType = "choice" // one of Words
)

// Option is a setting that a GM can change.
type Option struct {
	Info
	Type     OptionType
	Default  string
	Min, Max dice.Number // of a number
	Words    []string
	// CreationOnly is set if nothing uses it but creation methods.
	CreationOnly bool

	meanings []*dice.Expr // of Words
	whole    bool
}

// setting is an option's value.
type setting struct {
	text string // in its usual spelling
	expr *dice.Expr
	list []int64
}

func (o *Option) parse(text string) (setting, error) {
	text = strings.TrimSpace(text)
	switch o.Type {
	case SwitchOption:
		on, valid := parseFlag(text)
		if !valid {
			return setting{}, fmt.Errorf("it is true or false, not %q", text)
		}
		return setting{text: fmt.Sprint(on), expr: dice.Constant(boolNumber(on))}, nil
	case ListOption:
		list, err := ParseScores(text)
		if len(list) > maxAttributes {
			return setting{}, fmt.Errorf("a list has at most %d scores", maxAttributes)
		}
		return setting{text: plaintext.Numbers(list), list: list}, err
	case RollOption:
		expr, err := dice.Notation{Stored: true}.Parse(text)
		if err == nil && expr.Names() != nil {
			err = fmt.Errorf("it is a number or a roll, not %q", text)
		}
		return setting{text: text, expr: expr}, errors.Join(err, plaintext.Validate("it", text, 200, false))
	case ChoiceOption:
		i := slices.Index(o.Words, strings.ToLower(text))
		if i < 0 {
			return setting{}, fmt.Errorf("it is %s, not %q", suggest.List(o.Words, "or"), text)
		}
		return setting{text: o.Words[i], expr: o.meanings[i]}, nil
	}
	n, err := dice.ParseNumber(text)
	if err == nil && o.whole {
		_, err = wholeNumber(n)
	}
	if err == nil && (n.Cmp(o.Min) < 0 || n.Cmp(o.Max) > 0) {
		err = fmt.Errorf("it can be from %v to %v, not %v", o.Min, o.Max, n)
	}
	return setting{text: n.String(), expr: dice.Constant(n)}, err
}

// Setting returns what an option is set to.
func (rs *Ruleset) Setting(option string) string { return rs.settings[option].text }

// Changed returns the options that are not at their defaults, as [Ruleset.With] takes them.
func (rs *Ruleset) Changed() map[string]string {
	changed := map[string]string{}
	for _, option := range rs.Options {
		if text := rs.Setting(option.ID); text != option.Default {
			changed[option.ID] = text
		}
	}
	return changed
}

// OptionError is a setting that an option does not allow.
type OptionError struct {
	Option string
	Cause  error
}

func (e *OptionError) Error() string { return fmt.Sprintf("option %s: %v", e.Option, e.Cause) }

func (e *OptionError) Unwrap() error { return e.Cause }

// With returns the ruleset with some options changed.
func (rs *Ruleset) With(options map[string]string) (*Ruleset, error) {
	changed := *rs
	changed.settings = maps.Clone(rs.settings)
	differs := false
	for _, name := range slices.Sorted(maps.Keys(options)) {
		option, err := rs.Option(name)
		if err != nil {
			return nil, err
		}
		if changed.settings[option.ID], err = option.parse(options[name]); err != nil {
			return nil, &OptionError{option.ID, err}
		}
		differs = differs || changed.Setting(option.ID) != rs.Setting(option.ID)
	}
	if !differs {
		return rs, nil
	}
	err := rulefile.Report(func(r *rulefile.Reporter) { changed.applyLimits(r) })
	if problems, ok := errors.AsType[Problems](err); ok {
		return nil, errors.New("with these options, " + problems[0].Message)
	}
	changed.Methods = clones(rs.Methods)
	for _, m := range changed.Methods {
		_ = changed.applyMethod(m) // reported if the method is used
	}
	return &changed, nil
}

// applyLimits works out the limits on scores and levels, in copies of the parts that hold them, and reports whether it could.
func (rs *Ruleset) applyLimits(r *rulefile.Reporter) bool {
	before := r.Reports
	rs.Attributes = clones(rs.Attributes)
	for _, a := range rs.Attributes {
		var err error
		a.Min, err = rs.wholeSetting(a.min.Expr, nil)
		r.Add(a.min.At, err)
		a.Max, err = rs.wholeSetting(a.max.Expr, nil)
		r.Add(a.max.At, err)
		if err == nil && a.Max < a.Min {
			r.Addf(a.max.At, "the maximum of %s, %d, is below its lowest score, %d", a.Name, a.Max, a.Min)
			break
		}
	}
	rs.Advancement = new(*rs.Advancement)
	rs.Advancement.applySettings(rs, r)
	return r.Reports == before
}

func clones[T any](items []*T) []*T {
	copies := make([]*T, len(items))
	for i, item := range items {
		copies[i] = new(*item)
	}
	return copies
}

// wholeSetting computes a formula over options and the names in given.
func (rs *Ruleset) wholeSetting(expr *dice.Expr, given map[string]int64) (int64, error) {
	n, err := expr.Eval(func(name string) (dice.Number, error) {
		if value, isGiven := given[name]; isGiven {
			return dice.Int(value), nil
		}
		return rs.settings[name].expr.Eval(nil)
	})
	if err != nil {
		return 0, err
	}
	return wholeNumber(n)
}
