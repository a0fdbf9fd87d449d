package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

const (
	maxKinds  = 32
	maxFields = 16 // of a kind, or parameters of a check
	maxPicks  = 20
	// partsOfTemplate is what an entry of a catalogue counts against the limit on size.
	partsOfTemplate = 10
	trackType       = "track"
)

// kinds declares the kinds of feature and what their catalogues list. Their rules can name anything, so linkFeatures does those.
func (c *compiler) kinds() {
	if len(c.spec.Features) > maxKinds {
		c.GiveUp(c.file, "a game has at most %d kinds of feature", maxKinds)
	}
	for _, e := range c.spec.Features {
		spec := e.Value
		kind := &FeatureKind{Info: c.info(e.Key, spec.Info), Closed: c.flag(spec.Closed), Improvised: c.flag(spec.Improvised), Stays: c.flag(spec.Stays)}
		kind.Plural, kind.Carried = cmp.Or(c.name(spec.Plural), kind.Name+"s"), c.flag(spec.Carried)
		if !e.Key.Implied && c.renamed == nil {
			c.Add(e.Key.At, dice.ValidateName(kind.ID))
		}
		kind.Fields = c.fields(spec.Fields, false)
		kind.countedStates = c.countedStates(kind, spec)
		c.catalogue(kind, spec.Catalogue)
		c.featureValues(kind, spec)
		c.rs.Kinds, c.rs.kinds[kind.ID] = append(c.rs.Kinds, kind), kind
	}
}

// countedStates returns the states that formulas can count. There are none if any rests on more than the feature's own numbers,
// which keeps them out of cycles.
func (c *compiler) countedStates(kind *FeatureKind, spec rulefile.Kind) (words []string) {
	isForeign := func(name string) bool {
		head, id, _ := strings.Cut(strings.TrimSuffix(name, "."+fullMember), ".")
		return name != otherwise && (head != kind.ID || kind.field(id) == nil || !kind.field(id).isNumeric())
	}
	for _, e := range slices.Concat(spec.States...) {
		if condition, err := c.rs.Parse(e.Value.Text); err != nil || slices.ContainsFunc(condition.Names(), isForeign) {
			return nil
		}
		words = append(words, normalizeName(e.Key.Text))
	}
	return words
}

func (c *compiler) catalogue(kind *FeatureKind, entries rulefile.Named[rulefile.Template]) {
	kind.listed = map[string]*Template{}
	for _, e := range entries {
		c.charge(e.Key.At, partsOfTemplate)
		t := &Template{Info: c.info(e.Key, e.Value.Info), Slot: e.Value.Slot.ID(), kind: kind}
		t.feature = Feature{Kind: kind.ID, Name: t.Name, Stacking: e.Value.Stacking.ID(), ExceedMax: c.flag(e.Value.ExceedMax)}
		t.when = c.expression(e.Value.When)
		if t.IsAutomatic() {
			c.rs.automatic = append(c.rs.automatic, t)
		}
		kind.Catalogue, kind.listed[t.ID] = append(kind.Catalogue, t), t
	}
	for _, t := range kind.Catalogue {
		for _, name := range []string{t.Name, normalizeName(t.ID), normalizeName(t.Name), normalizeName(t.Short)} {
			kind.listed[name] = cmp.Or(kind.listed[name], t)
		}
	}
}

func (c *compiler) fields(specs rulefile.Named[rulefile.Field], params bool) (fields []*Field) {
	if len(specs) > maxFields {
		c.GiveUp(specs[0].Key.At, "there can be at most %d of these", maxFields)
	}
	for _, e := range specs {
		if !e.Key.Implied && c.renamed == nil {
			c.Add(e.Key.At, dice.ValidateName(e.Key.ID()))
		}
		if (!params && slices.Contains(rulefile.TemplateKeys(), e.Key.ID())) || e.Key.ID() == givenMember {
			c.Addf(e.Key.At, "%s has a meaning of its own here; choose another name", e.Key.ID())
		}
		fields = append(fields, c.field(e.Key, e.Value, params))
	}
	return fields
}

func (c *compiler) field(key rulefile.Scalar, spec rulefile.Field, param bool) *Field {
	f := &Field{
		Info: c.info(key, spec.Info), Type: FieldType(spec.Type.ID()), Required: c.flag(spec.Required), Stacks: c.flag(spec.Stacks),
		Min: c.number(spec.Min, -maxNumber), Max: c.number(spec.Max, maxNumber), CountsDown: spec.CountsDown.ID(),
		explodes: c.expression(spec.Explodes), prefers: c.expression(spec.Prefers), words: c.words(spec.Words),
	}
	for _, e := range spec.From {
		f.Selections = append(f.Selections, &Selection{c.info(e.Key, e.Value.Info), c.attributeID(e.Value.Attribute), c.expression(e.Value.Value)})
	}
	types := []string{"number", "flag", "roll", "text", "uses", trackType, "choice", attributeName}
	if param {
		types = append(append(types, string(CharacterField)), idsOf(c.rs.Kinds)...)
	}
	switch {
	case f.Type == "" && f.Selections != nil:
		f.Type = ChoiceField
	case !slices.Contains(types, string(f.Type)):
		c.Add(cmp.Or(spec.Type.At, key.At), suggest.Unknown("type", spec.Type.Text, types))
		f.Type = NumberField
	case param && c.rs.kinds[string(f.Type)] != nil:
		f.Kind, f.Type = c.rs.kinds[string(f.Type)], FeatureField
		if f.Selections != nil {
			f.Type, f.Kind.UsedUp = UseField, true
		}
		if f.ID == f.Kind.ID && !spec.Name.Given() {
			f.Info = f.Kind.Info
		}
	case f.Type == trackType:
		f.Type, f.Fills = UsesField, true
		spec.Drawn = cmp.Or(spec.Drawn, rulefile.Implied(string(Boxes), key.At))
	case f.Type == attributeName:
		f.Type = ChoiceField
		for _, a := range c.rs.Attributes {
			f.Selections = append(f.Selections, &Selection{a.Info, a.ID, formula{Expr: nameExpr(a.ID)}})
		}
	}
	f.Drawing = c.drawing(spec.Drawing)
	c.validateField(f, key, spec)
	return f
}

func (c *compiler) validateField(f *Field, key rulefile.Scalar, spec rulefile.Field) {
	switch {
	case f.Type == ChoiceField && f.Selections == nil:
		c.Addf(key.At, "the choice %s needs something to pick, under from", f.ID)
	case f.RunsOut() && f.Type != NumberField:
		c.Addf(key.At, "only a number stacks or counts down")
	case f.words != nil && f.Type != NumberField:
		c.Addf(spec.Words.At, "only a number has words")
	case f.Shape != "" && f.Type != UsesField:
		c.Addf(key.At, "only a track or uses can be drawn")
	case f.Max.Cmp(f.Min) < 0:
		c.Addf(cmp.Or(spec.Max, spec.Min).At, "the highest %s, %v, is below the lowest, %v", strings.ToLower(f.Name), f.Max, f.Min)
	case spec.Default.Implied:
		f.Default = higher(f.Min, lower(c.number(spec.Default, 0), f.Max)).String()
	case spec.Default.Given():
		c.later = append(c.later, func() { f.Default = c.fieldText(f, spec.Default) })
	}
	c.later = append(c.later, func() {
		c.validateNames(f.explodes, scope{})
		for _, selection := range f.Selections {
			c.validateNames(selection.value, scope{})
		}
		if spec.Names.Given() {
			f.names = c.kind(spec.Names)
		}
		if spec.CountsDown.Given() {
			f.CountsDown = c.checkID(spec.CountsDown)
		}
	})
}

func (c *compiler) fieldText(f *Field, s rulefile.Scalar) string {
	text, err := f.parse(c.rs, s.Text)
	c.Add(s.At, err)
	return text
}

// checkID finds a check among those of the file, as they may not be compiled yet.
func (c *compiler) checkID(name rulefile.Scalar) string {
	if c.spec.Checks.Index(name.Text) < 0 {
		var ids []string
		for _, e := range c.spec.Checks {
			ids = append(ids, e.Key.ID())
		}
		c.Add(name.At, suggest.Unknown("check", name.Text, ids))
	}
	return name.ID()
}

func (c *compiler) kind(name rulefile.Scalar) *FeatureKind {
	kind, err := c.rs.Kind(name.Text)
	c.Add(name.At, err)
	return kind
}

func (c *compiler) choices() {
	for _, e := range c.spec.Choices {
		choice := &FeatureKind{Info: c.info(e.Key, e.Value.Info), Closed: true}
		c.catalogue(choice, e.Value.From)
		if choice.Catalogue == nil {
			c.Addf(e.Key.At, "the choice %s needs something to pick, under from", choice.ID)
			continue
		}
		choice.Default = choice.Catalogue[0].ID
		if pick, err := choice.Pick(e.Value.Default.Text); c.Add(e.Value.Default.At, err) {
			choice.Default = pick.ID
		}
		c.rs.Choices = append(c.rs.Choices, choice)
		c.chosenNames(choice, e.Value.From)
	}
}

// chosenNames declares the names that a choice's picks give values to.
func (c *compiler) chosenNames(choice *FeatureKind, picks rulefile.Named[rulefile.Template]) {
	var given rulefile.Named[map[string]formula]
	for _, p := range picks {
		for _, v := range p.Value.Values {
			if given.Index(v.Key.Text) < 0 {
				c.charge(v.Key.At, len(picks)+maxFormulaParts/maxNames)
				given = append(given, rulefile.Entry[map[string]formula]{Key: v.Key, Value: map[string]formula{}})
			}
			given[given.Index(v.Key.Text)].Value[p.Key.ID()] = c.required(v.Key, "formula or roll", v.Value)
		}
	}
	for _, e := range given {
		info, varies := c.info(e.Key, rulefile.Info{}), alternatives{choice: choice, byPick: e.Value}
		info.Source = choice.Source
		if slices.ContainsFunc(varies.all(), func(f formula) bool { return f.Expr != nil && f.HasDice() }) {
			c.addRoll(info, e.Key.At, varies)
		} else {
			c.addValue(&Value{Info: info, Kind: KindChoice, Hidden: true, at: e.Key.At, varies: varies})
		}
	}
}
