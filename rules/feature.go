package rules

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Feature is something that a character has. Within a kind it is known by its name, in any letter case.
// If the catalogue lists that name, the feature is also all that the catalogue says.
type Feature struct {
	Kind, Name string
	// Fields are its own values, by id, in place of the catalogue's and the defaults.
	Fields map[string]string
	// Add and Set map a value's id to a formula, and change it while the feature is on.
	Add, Set map[string]string
	// Of the additions to a value with one Stacking, only the best bonus and the worst penalty count.
	Stacking  string
	ExceedMax bool
	Off       bool
}

// Equal reports whether two features are alike in every way.
func (f *Feature) Equal(other *Feature) bool {
	return f.Kind == other.Kind && f.Name == other.Name && f.Off == other.Off && f.Stacking == other.Stacking && f.ExceedMax == other.ExceedMax &&
		maps.Equal(f.Fields, other.Fields) && maps.Equal(f.Add, other.Add) && maps.Equal(f.Set, other.Set)
}

// With returns the feature with one field changed. Empty text leaves it to the catalogue or the default.
func (f Feature) With(field, text string) Feature {
	f.Fields = cloneMap(f.Fields)
	if text == "" {
		delete(f.Fields, field)
	} else {
		f.Fields[field] = text
	}
	return f
}

// FeatureKind is a sort of feature, such as conditions. A choice is a kind of which every character has just one.
type FeatureKind struct {
	Info
	Plural    string
	Fields    []*Field
	Values    []*FeatureValue
	Catalogue []*Template
	Closed    bool // only the catalogue's are allowed
	// Improvised is set if a check can use one that the character lacks: from the catalogue, or given as dice.
	Improvised bool
	Stays      bool // one that has run out stays on the sheet
	Carried    bool // one character can hand it to another
	// Picks is how many a new character takes, or AnyNumber. Start has what is fixed about each of those.
	Picks int
	Start []Feature
	// Required is set if the player must name each of Start.
	Required bool
	Budget   *Budget // nil if they cost nothing
	// Gets is what [Ruleset.RollGear] gives: names, and ids of tables.
	Gets []string
	// Default is the id of a choice's pick if the player makes none.
	Default string
	// UsedUp is set if one waits for a check to use it up.
	UsedUp bool

	listed        map[string]*Template // by every spelling
	states        []namedFormula
	countedStates []string // as formulas spell them
}

// AnyNumber is the [FeatureKind.Picks] of a kind of which a new character takes what they like.
const AnyNumber = -1

// Template is an entry in a catalogue.
type Template struct {
	Info
	Slot     string              // only one of a slot is on
	Calls    string              // the id of a check that is due while a character has it
	Favours  []string            // attributes that a pick has most use for
	Suggests map[string][]string // by kind, what a new character with a pick takes unless the player says

	kind        *FeatureKind
	feature     Feature            // as it is when it is picked or granted
	values      map[string]formula // in place of its kind's
	changes     []templateChange
	requires    []requirement
	when        formula
	grants      []*Template
	adjustments []adjustment
	after       map[string]aftermath // by check
}

type templateChange struct {
	value string
	sets  bool
	formula
}

type requirement struct {
	formula
	about string
}

func (r requirement) words() string { return cmp.Or(r.about, r.String()) }

// adjustment is what a feature does to checks.
type adjustment struct {
	checks    []string // all, if nil
	attribute string
	asTarget  bool
	turnsOn   string
	bonus     formula
	refuses   bool
}

// IsAutomatic reports whether every character has it whenever its condition holds.
func (t *Template) IsAutomatic() bool { return t.when.Expr != nil }

// HasRequirements reports whether [Sheet.Allows] could refuse it.
func (t *Template) HasRequirements() bool { return t.requires != nil }

// Fields returns a copy of the fields that the entry gives.
func (t *Template) Fields() map[string]string { return cloneMap(t.feature.Fields) }

// Feature returns the feature that the entry describes.
func (t *Template) Feature() Feature { return Feature{Kind: t.kind.ID, Name: t.Name} }

// normalizeName returns what is left of a name without letter case, and with one _ between words.
func normalizeName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return unicode.IsSpace(r) || r == '_' || r == '-' }), "_")
}

// Listed returns the catalogue's entry with a name, or nil.
func (k *FeatureKind) Listed(name string) *Template {
	if t := k.listed[name]; t != nil || len(k.listed) == 0 {
		return t
	}
	return k.listed[normalizeName(name)]
}

// Pick finds one of the catalogue's entries; "" is a choice's default.
func (k *FeatureKind) Pick(name string) (*Template, error) {
	if t := k.Listed(cmp.Or(name, k.Default)); t != nil {
		return t, nil
	}
	return find(strings.ToLower(k.Name), name, k.Catalogue)
}

// Picked returns the pick that choices names for this choice, or else the default.
func (k *FeatureKind) Picked(choices map[string]string) *Template {
	return cmp.Or(k.listed[choices[k.ID]], k.listed[k.Default])
}

// Field finds one of the kind's fields.
func (k *FeatureKind) Field(name string) (*Field, error) {
	if k.Fields == nil {
		return nil, fmt.Errorf("%s have no %.40s", strings.ToLower(k.Plural), name)
	}
	return find("field of "+strings.ToLower(k.Plural)+" called", name, k.Fields)
}

func (k *FeatureKind) field(id string) *Field {
	if i := slices.IndexFunc(k.Fields, func(f *Field) bool { return f.ID == id }); i >= 0 {
		return k.Fields[i]
	}
	return nil
}

// Quantity returns the field that says how much of one there is, or nil.
func (k *FeatureKind) Quantity() *Field {
	if i := slices.IndexFunc(k.Fields, func(f *Field) bool { return f.Stacks }); i >= 0 {
		return k.Fields[i]
	}
	return nil
}

// counted returns the field that is meant if none is named: its quantity, or else its track. It may be nil.
func (k *FeatureKind) counted() *Field {
	if i := slices.IndexFunc(k.Fields, func(f *Field) bool { return f.Fills }); i >= 0 && k.Quantity() == nil {
		return k.Fields[i]
	}
	return k.Quantity()
}

// IsEmpty reports whether nobody can have one.
func (k *FeatureKind) IsEmpty() bool { return k.Closed && k.Catalogue == nil }

// Kind finds a kind of feature, by its plural too.
func (rs *Ruleset) Kind(name string) (*FeatureKind, error) {
	if k := rs.kinds[name]; k != nil {
		return k, nil
	}
	if i := slices.IndexFunc(rs.Kinds, func(k *FeatureKind) bool { return strings.EqualFold(k.Plural, name) }); i >= 0 {
		return rs.Kinds[i], nil
	}
	return find("kind of feature in "+rs.Name+" called", name, rs.Kinds)
}

// KindOf returns a feature's kind, or a stand-in if it comes from other rules.
func (rs *Ruleset) KindOf(f *Feature) *FeatureKind {
	if k := rs.kinds[f.Kind]; k != nil {
		return k
	}
	name := plainName(f.Kind)
	k := &FeatureKind{Info: Info{ID: f.Kind, Name: name, Short: name}, Plural: name + "s", Closed: true}
	for _, id := range slices.Sorted(maps.Keys(f.Fields)) {
		k.Fields = append(k.Fields, &Field{Info: Info{ID: id, Name: plainName(id)}, Type: TextField})
	}
	return k
}

// templates yields every entry of every catalogue, the choices' first.
func (rs *Ruleset) templates() iter.Seq[*Template] {
	return func(yield func(*Template) bool) {
		for _, kinds := range [][]*FeatureKind{rs.Choices, rs.Kinds} {
			for _, kind := range kinds {
				for _, t := range kind.Catalogue {
					if !yield(t) {
						return
					}
				}
			}
		}
	}
}

func (a *adjustment) refusesAll() bool {
	return a.refuses && !a.asTarget && a.checks == nil && a.attribute == ""
}
