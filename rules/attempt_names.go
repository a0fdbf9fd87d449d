package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// This file gives the names under a check's parameters their values.

func (a *Attempt) arg(id string) *argument {
	if i := slices.IndexFunc(a.args, func(arg argument) bool { return arg.param.ID == id }); i >= 0 {
		return &a.args[i]
	}
	return nil
}

// member returns what a parameter's name, or a name under it, stands for. It returns nil for any other name.
func (a *Attempt) member(name string) (*dice.Expr, error) {
	id, member, dotted := strings.Cut(name, ".")
	arg := a.arg(id)
	if arg == nil {
		return nil, nil
	}
	switch param := arg.param; {
	case !dotted && param.isPlain():
		return param.expr(a.sheet, arg.text)
	case !dotted:
		return nil, nil
	case param.Type == CharacterField:
		return a.gear.Other.member(member)
	case member == givenMember:
		return dice.Constant(boolNumber(arg.text != "")), nil
	case slices.Contains(idsOf(param.Selections), member):
		return arg.selected(a.sheet, member)
	case param.Kind == nil:
		return nil, nil
	case arg.held == nil && (param.Kind.field(strings.TrimSuffix(member, "."+fullMember)) != nil || param.Kind.value(member) != nil || member == heldMember):
		return zero, nil
	case arg.held == nil:
		return nil, nil
	}
	return arg.held.member(a.sheet, member)
}

// member returns what a field's or a value's id, that of uses followed by .full, or held stands for. It returns nil for any other name.
func (h *Held) member(s *Sheet, name string) (*dice.Expr, error) {
	id, isSize := strings.CutSuffix(name, "."+fullMember)
	switch field, value := h.Of.field(id), h.Of.value(name); {
	case value != nil:
		n, err := s.computeFor(h, value.formulaFor(h.Template))
		return dice.Constant(n), err
	case field == nil && name == heldMember:
		return dice.Constant(boolNumber(slices.ContainsFunc(s.held, func(had Held) bool { return had.Feature == h.Feature && had.mayCount() }))), nil
	case field == nil:
		return nil, nil
	case isSize:
		return dice.Constant(h.Size(field)), nil
	default:
		return field.expr(s, h.Field(field))
	}
}

// isPlain reports whether a parameter's id alone is a name in formulas.
func (f *Field) isPlain() bool { return f.Kind == nil && f.Type != CharacterField }

// selected returns 0 unless id is the one selected, and then 1, or the number of the feature that is used up on it.
func (arg *argument) selected(s *Sheet, id string) (*dice.Expr, error) {
	switch {
	case arg.text != id:
		return zero, nil
	case arg.held == nil || arg.held.Of.Fields == nil:
		return one, nil
	}
	field := arg.held.Of.Fields[0]
	return field.expr(s, arg.held.Field(field))
}

func (o *Other) member(name string) (*dice.Expr, error) {
	switch {
	case o == nil:
		return zero, nil
	case name == givenMember:
		return one, nil
	}
	value, err := o.Sheet.Bind(nameExpr(name))
	if err != nil {
		return nil, fmt.Errorf("%s is under rules that have no %s", o.Name, name)
	}
	return value, nil
}

// text returns what a name stands for if it is a parameter or its field, and else the name itself.
func (a *Attempt) text(name string) string {
	id, member, dotted := strings.Cut(name, ".")
	switch arg := a.arg(id); {
	case arg == nil:
		return name
	case !dotted:
		return arg.text
	case arg.param.Kind == nil || arg.param.Kind.field(member) == nil:
		return name
	case arg.held == nil:
		return ""
	default:
		return arg.held.Field(arg.param.Kind.field(member))
	}
}

// missingRolls returns the parameter to give if none of some features' rolls is there, or else nil.
func (a *Attempt) missingRolls(names []string) (missing *Field) {
	for _, name := range slices.Backward(names) {
		if a.text(name) != "" {
			return nil
		}
		id, _, _ := strings.Cut(name, ".")
		missing = a.arg(id).param
	}
	return missing
}
