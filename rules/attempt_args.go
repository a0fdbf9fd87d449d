package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/internal/suggest"
)

// givenMember is 1 if a feature or a character was given for a parameter: weapon.given.
const givenMember = "given"

// heldMember is 1 if the feature is the character's, and not one that anyone can try: skill.held.
const heldMember = "held"

var (
	// ErrNeedsArgument is wrapped by the error for a check that was not given a parameter that it cannot do without.
	ErrNeedsArgument = errors.New("needs more to go on")
	// ErrNeedsAttribute is wrapped by the error for a check that was not told which attribute to use.
	ErrNeedsAttribute = errors.New("needs an attribute")
)

// argument is what a parameter was given. Both text and held are empty if that is nothing.
type argument struct {
	param *Field
	text  string
	held  *Held
}

func (a *Attempt) readSwitches() error {
	names, implied := a.Request.With, (*Switch)(nil)
	a.Request.With = nil
	for _, name := range names {
		s, err := find("switch", name, a.Check.Switches)
		switch {
		case err != nil:
			return err
		case slices.Contains(a.Request.With, s.ID):
			continue
		case s.Attribute != "" && implied != nil:
			return fmt.Errorf("choose either %s or %s", implied.ID, s.ID)
		case s.Attribute != "":
			implied = s
		}
		a.Request.With = append(a.Request.With, s.ID)
		a.given[s.ID] = one
	}
	if implied != nil && a.Check.AttributeUse >= AnyAttribute {
		a.Request.Attribute = cmp.Or(a.Request.Attribute, implied.Attribute)
	}
	return nil
}

func (a *Attempt) readArgs() error {
	given := map[*Field]string{}
	for _, name := range slices.Sorted(maps.Keys(a.Request.Args)) {
		text, param := strings.TrimSpace(a.Request.Args[name]), a.Check.Param(name)
		switch {
		case text == "":
		case param == nil && name == SpendParam:
			return fmt.Errorf("the check %s takes no held value", a.Check.ID)
		case param == nil || param.Type == CharacterField:
			return fmt.Errorf("the check %s takes no %.80s", a.Check.ID, name)
		default:
			given[param] = text
		}
	}
	a.Request.Args, a.args = nil, make([]argument, len(a.Check.Params))
	for i, param := range a.Check.Params {
		a.args[i].param = param
	}
	for i := range a.args {
		arg := &a.args[i]
		if err := a.readArg(arg, given[arg.param]); err != nil {
			return &FieldError{arg.param.ID, err}
		}
		if arg.text != "" {
			if a.Request.Args == nil {
				a.Request.Args = map[string]string{}
			}
			a.Request.Args[arg.param.ID] = arg.text
		}
	}
	return nil
}

func (a *Attempt) readArg(arg *argument, text string) (err error) {
	param, given := arg.param, false
	text = cmp.Or(text, param.Default)
	switch {
	case param.Type == CharacterField:
		given = a.gear.Other != nil
	case param.Type == UseField:
		err = a.readUse(arg, text)
	case param.Type == FeatureField && text == "":
		if param.prefers.Expr != nil && a.gear.Other != nil { // so that a hit does something
			a.readFirstSuited(arg)
		}
	case param.Type == FeatureField:
		if arg.held, err = a.sheet.usable(param.Kind, text); err == nil {
			arg.text = arg.held.Name
		}
	case text != "":
		arg.text, err = param.parse(a.sheet.rs, text)
		if err == nil && param.names != nil {
			err = a.sheet.validateNew(param.names, text)
		}
	}
	if err == nil && param.Required && !given && arg.text == "" && !a.gear.Undecided {
		return fmt.Errorf("%s %w: its %s", a.Check.Name, ErrNeedsArgument, strings.ToLower(param.Name))
	}
	return err
}

func (s *Sheet) validateNew(kind *FeatureKind, name string) error {
	if had, unknown := s.Feature(kind.ID, name); unknown == nil {
		return fmt.Errorf("this character already has the %s %s", strings.ToLower(kind.Name), had.Name)
	}
	return nil
}

func (a *Attempt) readUse(arg *argument, text string) error {
	kind := arg.param.Kind
	use, err := arg.param.Selection(cmp.Or(text, arg.param.Selections[0].ID))
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(a.sheet.held, func(h Held) bool { return h.Of == kind && h.mayCount() }); i >= 0 {
		arg.held, arg.text = &a.sheet.held[i], use.ID
	} else if text != "" {
		return fmt.Errorf("no %s is held, so there is none to spend on %s; roll one first", kind.Name, use.Name)
	}
	return nil
}

// readFirstSuited gives a parameter the character's first feature that suits it, or else nothing.
func (a *Attempt) readFirstSuited(arg *argument) {
	for _, h := range a.sheet.Features(arg.param.Kind.ID) {
		arg.held, arg.text = &h, h.Name
		if h.mayCount() && a.suits(arg.param) {
			return
		}
	}
	arg.held, arg.text = nil, ""
}

// suits reports whether a parameter's feature is one that it prefers. Any is if the rules do not say.
func (a *Attempt) suits(param *Field) bool {
	if param.prefers.Expr == nil {
		return true
	}
	suits, err := a.number(param.prefers.Expr, bindings{})
	return err == nil && !suits.IsZero()
}

// usable returns one of the character's features or, if the kind allows it, one from the catalogue or made of dice.
func (s *Sheet) usable(kind *FeatureKind, name string) (*Held, error) {
	held, unknown := s.Feature(kind.ID, name)
	if unknown == nil || !kind.Improvised {
		return &held, unknown
	}
	if t := kind.Listed(name); t != nil {
		return &Held{Feature: &t.feature, Of: kind, Template: t}, nil
	}
	i := slices.IndexFunc(kind.Fields, func(f *Field) bool { return f.Type == RollField })
	if i < 0 {
		return nil, unknown
	}
	expr, err := s.rs.Notation().Parse(name)
	if err != nil {
		if stored, notDice := s.rs.Parse(name); notDice == nil && stored.HasDice() { // a likely slip, which the error explains
			return nil, fmt.Errorf("the %s %.200q: %w", strings.ToLower(kind.Name), name, err)
		}
	}
	if err = cmp.Or(err, s.rs.validateRoll(name)); err == nil {
		expr, err = s.Bind(expr)
	}
	if err != nil {
		return nil, suggest.OrNearest(fmt.Errorf("%w; a %s is added first, or given as dice such as 1d8", unknown, strings.ToLower(kind.Name)), name, namesOf(kind.Catalogue))
	}
	return &Held{Feature: &Feature{Kind: kind.ID, Name: expr.String(), Fields: map[string]string{kind.Fields[i].ID: expr.String()}}, Of: kind}, nil
}

func (a *Attempt) readAttribute() error {
	rs, check := a.sheet.rs, a.Check
	name := a.Request.Attribute
	if name == "" && check.AttributeUse >= AnyAttribute {
		name = a.impliedAttribute()
	}
	name = cmp.Or(name, check.Attribute)
	if name == "" && check.AttributeUse == AnyAttribute {
		return fmt.Errorf("the check %s %w: %s", check.ID, ErrNeedsAttribute, suggest.List(idsOf(rs.Attributes), "or"))
	}
	if name == "" {
		return nil
	}
	attribute, err := rs.Attribute(name)
	if err != nil {
		return err
	}
	if check.AttributeUse == FixedAttribute && attribute.ID != check.Attribute {
		return fmt.Errorf("the check %s always uses %s, not %s", check.ID, rs.values[check.Attribute].Name, attribute.Name)
	}
	a.Request.Attribute = attribute.ID
	a.given[attributeName+"."+attribute.ID] = one
	if group := rs.values[attribute.ID].Group; group != nil {
		a.given[attributeName+"."+group.ID] = one
	}
	return nil
}

// impliedAttribute returns the attribute that goes with an argument, or "".
func (a *Attempt) impliedAttribute() (id string) {
	for _, arg := range a.args {
		id = cmp.Or(id, arg.param.attributeFor(arg.text))
		if arg.held != nil {
			id = cmp.Or(id, arg.held.Attribute())
		}
	}
	return id
}

// Attribute returns the id of the attribute that a check uses with this feature unless another is named, or "".
func (h Held) Attribute() (id string) {
	for _, field := range h.Of.Fields {
		id = cmp.Or(id, field.attributeFor(h.Field(field)))
	}
	return id
}

func (f *Field) attributeFor(text string) string {
	if i := slices.IndexFunc(f.Selections, func(s *Selection) bool { return s.ID == text }); i >= 0 {
		return f.Selections[i].Attribute
	}
	return ""
}

// refuseWastedUse refuses to use a feature up on a roll that will not be made for want of another.
func (a *Attempt) refuseWastedUse() error {
	for _, arg := range a.args {
		if arg.param.Type != UseField || arg.held == nil {
			continue
		}
		for _, after := range a.Check.aftermaths() {
			for _, result := range after.results {
				if missing := a.missingRolls(result.rollFields); missing != nil && a.sheet.rs.namesReached(result.roll.Expr)[arg.param.ID+"."+arg.text] {
					return fmt.Errorf("to spend %s on %s, name the %s or give its dice", arg.held.Name, strings.ToLower(result.name), strings.ToLower(missing.Name))
				}
			}
		}
	}
	return nil
}

func (arg argument) title(rs *Ruleset) string {
	switch param := arg.param; {
	case arg.text == "" || (arg.text == param.Default && !param.Required):
		return ""
	case param.Type == UseField:
		use, _ := param.Selection(arg.text) // readUse has found it
		return strings.TrimSpace(arg.held.Name+" "+rs.Detail(*arg.held)) + " on " + use.Name
	case param.Type == FeatureField || param.Type == TextField:
		return arg.text
	default:
		return param.Shown(arg.text, param.Required)
	}
}
