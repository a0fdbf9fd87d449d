package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
)

// declare claims a name for use in expressions, and reports whether it could.
func (c *compiler) declare(at Position, id string) bool {
	first, taken := c.declared[id]
	switch {
	case len(c.declared) == maxNames:
		c.GiveUp(at, "the ruleset is too large here: the limit is 2,000 names")
	case taken:
		c.Addf(at, "the name %s is already used, at %s:%d", id, first.File, first.Line)
	case slices.Contains(reservedNames, id) || c.renamed[id] != "":
		c.Addf(at, "the name %s has a meaning of its own in every ruleset; choose another", id)
	default:
		c.declared[id] = at
		err := dice.ValidateName(id)
		if err != nil && !c.faulty[at] { // once, and not again for each name that is made from it
			c.faulty[at] = true
			c.Add(at, err)
		}
		return err == nil
	}
	return false
}

func (c *compiler) addValue(v *Value) {
	if v.Kind != KindLevel && v.Kind != KindPoints { // whose names are reserved for them
		declared := c.declare(v.at, v.ID)
		if !declared {
			return
		}
	}
	v.index = len(c.rs.Values)
	c.rs.Values, c.rs.values[v.ID] = append(c.rs.Values, v), v
	for _, name := range []string{strings.ToLower(v.Name), strings.ToLower(v.Short)} {
		c.rs.spelled[name] = cmp.Or(c.rs.spelled[name], v)
	}
}

func (c *compiler) addRoll(info Info, at Position, varies alternatives) *namedRoll {
	roll := &namedRoll{Info: info, at: at, varies: varies}
	declared := c.declare(at, info.ID)
	if declared {
		c.rs.rolls[info.ID] = roll
	}
	return roll
}

// scope says what an expression may use.
type scope struct {
	extra              []string
	options            bool // options, even if only is set
	dice               bool // dice and named rolls
	inMaximum          bool // dice that are not rolled
	inCheck            bool
	params             []*Field
	rollFields, others []string // of params: the names that are rolls, and the ids that are characters
	results, clashing  []string // the ids of results, and those that mean something else as well
	only               string   // if set, says in words what little is allowed, and other values are not
}

// withParams returns the scope with the names that some parameters give.
func (s scope) withParams(params ...*Field) scope {
	s.params, s.extra, s.rollFields, s.others = slices.Concat(s.params, params), slices.Clip(s.extra), slices.Clip(s.rollFields), slices.Clip(s.others)
	add := func(name string, f *Field) {
		s.extra = append(s.extra, name)
		if f != nil && f.Type == RollField {
			s.rollFields = append(s.rollFields, name)
		}
	}
	for _, p := range params {
		add(p.ID+"."+givenMember, nil)
		if p.isPlain() {
			add(p.ID, p)
		} else if p.Type == CharacterField {
			s.others = append(s.others, p.ID)
		}
		for _, selection := range p.Selections {
			add(p.ID+"."+selection.ID, nil)
		}
		if p.Kind != nil {
			for _, id := range append(idsOf(p.Kind.Values), heldMember) {
				add(p.ID+"."+id, nil)
			}
			for _, field := range p.Kind.Fields {
				add(p.ID+"."+field.ID, field)
				if field.Type == UsesField {
					add(p.ID+"."+field.ID+"."+fullMember, nil)
				}
			}
		}
	}
	return s
}

// rollFieldsIn returns the features' rolls among some names, but for those with a default, which are never missing.
func (s scope) rollFieldsIn(names map[string]bool) (found []string) {
	for _, p := range s.params {
		if p.Kind == nil {
			continue
		}
		for _, field := range p.Kind.Fields {
			if name := p.ID + "." + field.ID; field.Type == RollField && field.Default == "" && names[name] {
				found = append(found, name)
			}
		}
	}
	return found
}

// validateNames reports names that are unknown or out of scope, and dice in a formula.
func (c *compiler) validateNames(f formula, allowed scope) {
	if f.Expr == nil || c.faulty[f.At] && !f.Implied {
		return // a formula that several attributes or checks share is reported once
	}
	c.validateNamesIn(f, f.Root(), allowed)
}

func (c *compiler) validateNamesIn(f formula, n dice.Node, allowed scope) {
	refuseRoll := func(pos int) {
		if !allowed.dice && !allowed.inMaximum {
			c.addWithin(f.Scalar, f.ErrorAt(pos, errors.New("a formula cannot roll dice; dice belong under rolls or level_rolls, in a check or in a creation method")))
		}
	}
	switch n := n.(type) {
	case *dice.Dice:
		if score, notScore := c.rs.ParseScore(dice.FromNode(n).String()); notScore == nil && !allowed.dice && !allowed.inMaximum {
			c.addWithin(f.Scalar, f.ErrorAt(n.Pos, fmt.Errorf("a formula cannot roll dice; a score of %s is written %d here", c.rs.ScoreText(score), score)))
		} else {
			refuseRoll(n.Pos)
		}
	case *dice.Repeat:
		refuseRoll(n.Pos)
	case *dice.Until:
		refuseRoll(n.Pos)
	case *dice.Maximum: // only a check fills in named rolls before it computes a formula
		if name, ok := n.X.(*dice.Name); ok && slices.Contains(allowed.extra, name.ID) && !c.rs.isCheckOnlyName(name.ID) && !isReference(name.ID) {
			c.addWithin(f.Scalar, f.ErrorAt(name.Pos, fmt.Errorf("%s has only one result here; give maximum the dice themselves", name.ID)))
		}
		allowed.inMaximum, allowed.dice = true, allowed.dice || allowed.inCheck
	case *dice.Name:
		if err := c.validateName(n.ID, allowed); err != nil {
			c.addWithin(f.Scalar, f.ErrorAt(n.Pos, err))
		}
	}
	dice.MapChildren(n, func(child dice.Node) dice.Node {
		c.validateNamesIn(f, child, allowed)
		return child
	})
}

func (c *compiler) validateName(id string, allowed scope) error {
	value, roll := c.rs.values[id], c.rs.rolls[id]
	_, isOption := c.rs.settings[id]
	defined := value != nil || roll != nil
	switch {
	case (!defined || allowed.only != "") && slices.Contains(allowed.extra, id):
		if !allowed.dice && (slices.Contains(allowed.rollFields, id) || c.isRollColumn(id)) {
			return fmt.Errorf("%s is a roll, and a formula cannot roll dice", id)
		}
	case isReference(id) && allowed.only == "":
		return c.validateDottedName(id, allowed)
	case !defined && isOption:
		return fmt.Errorf("%s is a list, which only a method's array can use", id)
	case !defined && id == attributeName:
		return errors.New("attribute has no value here; it belongs to a check or under each_attribute")
	case !defined && c.rs.isCheckOnlyName(id):
		return fmt.Errorf("%s has no value here; it belongs to a check", id)
	case !defined && allowed.only != "":
		return fmt.Errorf("unknown name %q%s", id, suggest.Hint(id, slices.Concat(allowed.extra, idsOf(c.rs.Options))))
	case !defined:
		return fmt.Errorf("unknown name %q%s", id, suggest.Hint(id, slices.Concat(allowed.extra, idsOf(c.rs.Values), slices.Sorted(maps.Keys(c.rs.rolls)))))
	case allowed.only != "" && (!isOption || !allowed.options):
		return fmt.Errorf("%s cannot be used here, only %s", id, allowed.only)
	case roll != nil && !allowed.dice && allowed.inMaximum:
		return fmt.Errorf("%s is a named roll, and maximum reads one only in a check; here, compute the number with a formula or a table", id)
	case roll != nil && !allowed.dice:
		return fmt.Errorf("%s is a roll, and a formula cannot roll dice", id)
	}
	return nil
}

func (c *compiler) validateDottedName(id string, allowed scope) error {
	head, member, _ := strings.Cut(id, ".")
	if slices.Contains(allowed.others, head) {
		return c.validateName(member, scope{dice: allowed.dice})
	}
	ref, err := c.rs.reference(id)
	if err == nil {
		c.rs.references[id] = ref
		if ref.value != nil {
			c.charge(c.file, partsOfFeatureValue)
		}
		return nil
	}
	switch nearest := suggest.Nearest(id, allowed.extra); {
	case c.rs.isCheckOnlyName(id) && !allowed.inCheck:
		return fmt.Errorf("%s has no value here; it belongs to a check", id)
	case nearest != "":
		return fmt.Errorf("unknown name %q; did you mean %q?", id, nearest)
	}
	return err
}

func (c *compiler) isRollColumn(id string) bool {
	return slices.ContainsFunc(c.rs.Columns, func(column *Column) bool { return column.IsRoll && column.Of(attributeName) == id })
}
