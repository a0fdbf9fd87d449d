package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

// Ruleset is a compiled game with its options set.
type Ruleset struct {
	ID, Name, About, Credit string
	// AttributeName is what the game calls an attribute, and AttributesName several.
	AttributeName, AttributesName string

	Options     []*Option
	Attributes  []*Attribute
	Columns     []*Column // what every attribute has beside its score
	Tables      []*Table
	TextTables  []*Table
	Choices     []*FeatureKind // of which each character has one
	Kinds       []*FeatureKind
	Values      []*Value // every number that has a name, attributes and pools too
	StatBlocks  *StatBlocks
	Methods     []*Method
	Advancement *Advancement
	Rolls       []*Roll
	ShownRolls  []*Value // the named rolls that belong on a sheet
	Checks      []*Check
	TurnOrder   *TurnOrder // nil if the game does not say

	sources         []Source
	sourceHashes    []string
	paths           []string // of the sources, as problems name them
	correction      *correction
	attacks         func() []*Check // worked out once, whatever the options
	notation        dice.Notation
	values          map[string]*Value
	spelled         map[string]*Value // by name and short name, in lower case
	parts           int               // the size of all its formulas
	rolls           map[string]*namedRoll
	settings        map[string]setting
	kinds           map[string]*FeatureKind
	references      map[string]reference // those that its formulas name
	automatic       []*Template
	checkOnlyNames  map[string]bool // those that only a check gives a value
	characterParams []string        // by which checks speak of another character
	scoreDice       scoreDice
	defaultMethod   string
	examples        []rulefile.Located[rulefile.Example]
}

// Mark says how sure a rule is.
type Mark string

// The marks. A rule may have none.
const (
	Core      Mark = "core"      // from the game's own page on the subject
	Companion Mark = "companion" // from another source for the game
	Related   Mark = "related"   // from a later or sister game
	Assumed   Mark = "assumed"   // no source settles it
)

// Info names and describes one part of a ruleset.
type Info struct {
	ID      string
	Name    string
	Short   string // the Name, if it has no shorter one
	About   string
	Source  Mark
	Assumes string // the part of the rule that no source settles

	sometimesAssumed bool // only a sheet can tell whether Assumes decides anything
}

// IsAssumed reports whether the rule, or a part of it that always counts, is assumed.
func (i *Info) IsAssumed() bool {
	return i.Source == Assumed || (i.Assumes != "" && !i.sometimesAssumed)
}

func (i *Info) info() *Info { return i }

// Attribute is one of a character's scores.
type Attribute struct {
	Info
	Min, Max int64 // at creation, before any effect

	min, max formula
}

// HasMax reports whether the game sets a maximum. If not, Max is only the limit on any number.
func (a *Attribute) HasMax() bool { return a.max.Given() }

// MaxID returns the id of the value that is this attribute's maximum.
func (a *Attribute) MaxID() string { return a.ID + "_max" }

// Column is a value or roll that every attribute has. For the attribute "str"
// and the column "mod" its name is "str_mod".
type Column struct {
	Info
	Formula *dice.Expr // over "attribute"
	IsRoll  bool
	Hidden  bool
}

// Of returns the name of this column's value or roll for an attribute.
func (c *Column) Of(attribute string) string { return attribute + "_" + c.ID }

type described interface{ info() *Info }

// find looks for an id, then for a name or short name, in any letter case.
func find[T described](kind, name string, among []T) (found T, err error) {
	name = strings.TrimSpace(name)
	i := slices.IndexFunc(among, func(item T) bool { return strings.EqualFold(item.info().ID, name) })
	if i < 0 {
		i = slices.IndexFunc(among, func(item T) bool {
			return strings.EqualFold(item.info().Name, name) || strings.EqualFold(item.info().Short, name)
		})
	}
	if i >= 0 {
		return among[i], nil
	}
	candidates := idsOf(among)
	spellings := slices.Clone(candidates)
	for _, item := range among {
		spellings = append(spellings, item.info().Name)
	}
	if suggest.Nearest(name, spellings) != "" {
		candidates = spellings
	}
	return found, suggest.Unknown(kind, name, candidates)
}

func idsOf[T described](items []T) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.info().ID
	}
	return ids
}

// Attribute finds an attribute by id, name or short name, in any letter case.
// The methods that find other parts do the same, and their errors too name the nearest.
func (rs *Ruleset) Attribute(name string) (*Attribute, error) {
	return find("attribute", name, rs.Attributes)
}

// Value finds any named number.
func (rs *Ruleset) Value(name string) (*Value, error) {
	lower := strings.ToLower(strings.TrimSpace(name))
	if value := cmp.Or(rs.values[lower], rs.spelled[lower]); value != nil {
		return value, nil
	}
	return find("value", name, rs.Values)
}

// Input finds a typed-in value.
func (rs *Ruleset) Input(name string) (*Value, error) {
	return rs.valueOfKind(KindInput, "typed-in value", name)
}

func (rs *Ruleset) valueOfKind(kind Kind, noun, name string) (*Value, error) {
	if v := rs.values[name]; v != nil && v.Kind == kind {
		return v, nil
	}
	return find(noun, name, rs.ValuesOf(kind))
}

// Pool finds a pool or else an attribute, which can be spent and restored as one.
func (rs *Ruleset) Pool(name string) (*Value, error) {
	pool, err := rs.valueOfKind(KindPool, "pool", name)
	if err != nil {
		if a, notAttribute := rs.Attribute(name); notAttribute == nil && rs.values[a.ID] != nil {
			return rs.values[a.ID], nil
		}
	}
	return pool, err
}

// Option finds an option.
func (rs *Ruleset) Option(name string) (*Option, error) { return find("option", name, rs.Options) }

// Choice finds a choice.
func (rs *Ruleset) Choice(name string) (*FeatureKind, error) { return find("choice", name, rs.Choices) }

// Check finds a check.
func (rs *Ruleset) Check(name string) (*Check, error) { return find("check", name, rs.Checks) }

// Method finds a creation method that can be used with the options as set; "" is the default.
func (rs *Ruleset) Method(name string) (*Method, error) {
	if name == "" {
		name = rs.defaultMethod
	}
	method, err := find("creation method", name, rs.Methods)
	if err != nil {
		return nil, err
	}
	if method.impossible != nil {
		return nil, method.impossible
	}
	return method, nil
}

// ValuesOf returns the values of one kind, in the order of the file.
func (rs *Ruleset) ValuesOf(kind Kind) []*Value {
	var values []*Value
	for _, value := range rs.Values {
		if value.Kind == kind {
			values = append(values, value)
		}
	}
	return values
}

// Roll is a roll that checks use by name.
type Roll struct {
	Info
	Expr *dice.Expr
}

// Sources returns the ruleset's files, each after the one that it extends.
func (rs *Ruleset) Sources() []Source { return slices.Clone(rs.sources) }

// SameGame reports whether two rulesets are editions or house rules of one game, as far as their first files tell.
func (rs *Ruleset) SameGame(other *Ruleset) bool {
	return rs.ID == other.ID || rs.sources[0].Name == other.sources[0].Name
}

// SourceHashes returns the [Source.Hash] of each of its files. They must not be changed.
func (rs *Ruleset) SourceHashes() []string { return rs.sourceHashes }

// Notation reads a roll that is being typed, which may use the ruleset's tables.
func (rs *Ruleset) Notation() dice.Notation { return rs.notation }

// Parse reads an expression that may use the ruleset's tables, and may come from a file: see [dice.Notation.Stored].
func (rs *Ruleset) Parse(text string) (*dice.Expr, error) {
	stored := rs.notation
	stored.Stored = true
	return stored.Parse(text)
}

// Allows says why a character cannot start with this score, or returns nil.
func (a *Attribute) Allows(score int64) error {
	switch {
	case score > a.Max:
		return fmt.Errorf("%s cannot be %d: the maximum is %d", a.Name, score, a.Max)
	case score < a.Min:
		return fmt.Errorf("%s cannot be %d: the lowest score is %d", a.Name, score, a.Min)
	}
	return nil
}

func namesOf[T described](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.info().Name
	}
	return names
}
