package rules

import (
	"cmp"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

// Limits that bound the work of loading a ruleset and of computing a sheet.
const (
	maxAttributes   = 32
	maxColumns      = 16
	maxLevelRolls   = 16
	maxMethods      = 16
	maxChecks       = 200
	maxNames        = 2000
	maxFormulaParts = 50_000
	partsOfMaximum  = 500 // it may have to try many throws
	maxNameLength   = 80
	maxRowLength    = 100 // characters in a table row's formula
)

// compiler turns a decoded file into a Ruleset. It goes on after a problem, with a stand-in for what was wrong.
type compiler struct {
	*rulefile.Reporter
	spec     *rulefile.File
	layers   []rulefile.Layer
	rs       *Ruleset
	file     Position
	declared map[string]Position
	used     map[string]bool   // names, in any expression
	faulty   map[Position]bool // expressions and names
	switches map[string]*Switch
	rowParts map[string]int    // by table, of its largest row
	renamed  map[string]string // names that an earlier format spells otherwise
	trusted  bool              // it is a built-in game, which the tests try out
	later    []func()          // for when every name is declared
	params   [][]*Field        // of each check
	// anyCheck has the names that every check has, and inRolls also those of any check's parameters.
	anyCheck, inRolls scope
}

func compile(spec *rulefile.File, renamed map[string]string, layers []rulefile.Layer, r *rulefile.Reporter) *Ruleset {
	file := layers[len(layers)-1].Name
	c := &compiler{
		Reporter: r, spec: spec, layers: layers, file: Position{File: file, Line: 1, Column: 1},
		declared: map[string]Position{}, used: map[string]bool{}, faulty: map[Position]bool{},
		switches: map[string]*Switch{}, rowParts: map[string]int{}, renamed: renamed,
		trusted: len(layers) == 1 && layers[0].Builtin,
	}
	name := filepath.Base(file)
	id := cmp.Or(spec.ID.ID(), strings.ToLower(strings.TrimSuffix(name, filepath.Ext(name))))
	c.Add(cmp.Or(spec.ID.At, c.file), plaintext.Validate("the game's id", id, maxNameLength, false))
	c.rs = &Ruleset{
		ID: id, Name: cmp.Or(c.name(spec.Name), id), About: spec.About.Text, Credit: spec.Credit.Text, examples: spec.Examples,
		values: map[string]*Value{}, spelled: map[string]*Value{}, rolls: map[string]*namedRoll{}, settings: map[string]setting{}, kinds: map[string]*FeatureKind{}, references: map[string]reference{},
	}
	for _, step := range []func(){
		c.validateCounts, c.tables, c.options, c.declareScoreDice, c.attributes, c.choices, c.inputs, c.statInputs, c.levelRolls, c.derivedValues, c.pools,
		c.advancement, c.kinds, c.namedRolls, c.declareSwitches, c.declareParams,
		// Every name is declared by now.
		c.statBlocks, c.linkOverflows, c.linkValues, c.linkRolls, c.linkFeatures, c.linkReactions, c.checks, c.findFeatureCycles, c.validateGear, c.findShownRolls, c.methods,
		c.findMistypedOptions, c.findMistypedPickValues, c.tryOut, c.trySameDice,
	} {
		step()
	}
	return c.rs
}

func (c *compiler) validateCounts() {
	for _, limit := range []struct {
		what               string
		count, least, most int
	}{
		{"attributes", len(c.spec.Attributes), 1, maxAttributes},
		{"methods", len(c.spec.Methods), 1, maxMethods},
		{"values and rolls under each_attribute", len(c.spec.EachAttribute.Values) + len(c.spec.EachAttribute.Rolls), 0, maxColumns},
		{"level_rolls", len(c.spec.LevelRolls), 0, maxLevelRolls},
		{"checks", len(c.spec.Checks) - rulefile.StandardChecks(), math.MinInt, maxChecks},
	} {
		if limit.count < limit.least {
			c.Addf(c.file, "a game needs at least one entry under %s", limit.what)
		} else if limit.count > limit.most {
			c.GiveUp(c.file, "a game has at most %d %s, and this one has %d", limit.most, limit.what, limit.count)
		}
	}
}

func (c *compiler) name(s rulefile.Scalar) string {
	if !c.Add(s.At, plaintext.Validate("this name", s.Text, maxNameLength, false)) {
		return "?"
	}
	return s.Text
}

func (c *compiler) info(key rulefile.Scalar, spec rulefile.Info) Info {
	name := cmp.Or(c.name(spec.Name), plainName(c.name(key)))
	return Info{ID: key.ID(), Name: name, Short: cmp.Or(c.name(spec.Short), name), About: spec.About.Text, Source: c.mark(spec.Source), Assumes: spec.Assumes.Text}
}

// plainName makes a name from an id.
func plainName(id string) string {
	plain := strings.ReplaceAll(id, "_", " ")
	if len(plain) <= 2 { // initials
		plain = strings.ToUpper(plain)
	}
	first, size := utf8.DecodeRuneInString(plain)
	return string(unicode.ToUpper(first)) + plain[size:]
}

func (c *compiler) mark(s rulefile.Scalar) Mark {
	marks := []string{string(Core), string(Companion), string(Related), string(Assumed)}
	if s.Given() && !slices.Contains(marks, s.ID()) {
		c.Add(s.At, suggest.Unknown("source", s.Text, marks))
	}
	return Mark(s.ID())
}

func (c *compiler) flag(s rulefile.Scalar) bool {
	on, valid := rulefile.ParseSwitch(s.Text)
	if s.Given() && !valid {
		c.Addf(s.At, "expected true or false, not %q", s.Text)
	}
	return on
}

func (c *compiler) number(s rulefile.Scalar, absent int64) dice.Number {
	if !s.Given() {
		return dice.Int(absent)
	}
	n, err := dice.ParseNumber(s.Text)
	c.Add(s.At, err)
	return n
}

func (c *compiler) whole(s rulefile.Scalar, absent int64) int64 {
	n, err := wholeNumber(c.number(s, absent))
	c.Add(s.At, err)
	return n
}

// expression parses s. Its Expr is nil if s is absent.
func (c *compiler) expression(s rulefile.Scalar) formula {
	if !s.Given() {
		return formula{}
	}
	expr, err := c.rs.Parse(s.Text)
	if err != nil {
		c.addWithin(s, err)
		expr = dice.Constant(dice.Int(1))
	}
	if c.renamed != nil && slices.ContainsFunc(expr.Names(), func(name string) bool { return c.renamed[name] != "" }) {
		expr = expr.Rename(func(name string) string { return cmp.Or(c.renamed[name], name) })
	}
	c.charge(s.At, c.sizeOf(expr))
	return formula{expr, s}
}

// addWithin records a fault in the expression s, at its own place if it has one.
func (c *compiler) addWithin(s rulefile.Scalar, err error) {
	at := s.At
	c.faulty[at] = true
	if placed, ok := errors.AsType[*dice.Error](err); ok {
		err = placed.Cause
		if i := slices.IndexFunc(c.layers, func(l rulefile.Layer) bool { return l.Name == at.File }); i >= 0 && !s.Implied {
			at = s.Locate(c.layers[i].Text, placed.Column)
		}
	}
	c.Add(at, err)
}

// sizeOf counts the parts of an expression, with the rows that it looks up.
func (c *compiler) sizeOf(expr *dice.Expr) (parts int) {
	dice.Walk(expr.Root(), func(n dice.Node) {
		parts++
		switch n := n.(type) {
		case *dice.Name:
			c.used[n.ID] = true
		case *dice.Call:
			parts += c.rowParts[n.Func]
		case *dice.Maximum:
			parts += partsOfMaximum
		}
	})
	return parts
}

// charge counts parts of formulas against the limit on size.
func (c *compiler) charge(at Position, parts int) {
	c.rs.parts += parts
	if c.rs.parts > maxFormulaParts {
		c.GiveUp(at, "the ruleset is too large here: the limit is 50,000 numbers, names and operators in all its formulas")
	}
}

// expressionOr parses s, or returns a number if it is absent.
func (c *compiler) expressionOr(s rulefile.Scalar, absent int64) formula {
	if !s.Given() {
		return formula{Expr: dice.Constant(dice.Int(absent))}
	}
	return c.expression(s)
}

// required parses s, which is the given part of owner.
func (c *compiler) required(owner rulefile.Scalar, part string, s rulefile.Scalar) formula {
	if !s.Given() {
		c.Addf(owner.At, "%s needs a %s", owner.Text, part)
	}
	return c.expressionOr(s, 1)
}
