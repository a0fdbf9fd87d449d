package character

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// A stand-in is gear that an imported number implies although the record does not list it, such as the armour behind an
// armour class. As gear of that kind it gives way to the real thing, where an effect would count on top of it.

func standInName(kind *rules.FeatureKind) string { return "Unlisted " + strings.ToLower(kind.Plural) }

// canStandIn reports whether a kind is gear that is no more than a name and a number.
func canStandIn(kind *rules.FeatureKind) bool {
	return kind.Carried && !kind.Closed && len(kind.Fields) == 1 && kind.Fields[0].Type == rules.NumberField && kind.Quantity() == nil
}

// IsStandIn reports whether a feature is gear that an import has added, to give a number that the listed gear does not.
func IsStandIn(h rules.Held) bool {
	return h.Of != nil && canStandIn(h.Of) && h.Name == standInName(h.Of)
}

// displaces reports whether gear is worn in place of its kind's stand-in. What the catalogue gives no slot, such as a shield,
// goes with it, and so does a player's own piece that gives no more than one of those.
func displaces(h rules.Held) bool {
	if h.Off || IsStandIn(h) || h.Template != nil {
		return !h.Off && h.Template != nil && h.Template.Slot != ""
	}
	return !slices.ContainsFunc(h.Of.Catalogue, func(t *rules.Template) bool {
		listed := rules.Held{Feature: new(t.Feature()), Of: h.Of, Template: t}
		return t.Slot == "" && h.Number(h.Of.Fields[0]).Cmp(listed.Number(h.Of.Fields[0])) <= 0
	})
}

// displaceStandIn retires a stand-in for the first gear that displaces it. Beside such gear it stands for something else.
func (a *act) displaceStandIn(gear rules.Held) error {
	return a.retireStandIn(gear, func(rules.Held) bool {
		return displaces(gear) && !a.hasDisplacer(gear)
	})
}

// hasDisplacer reports whether other gear of this one's kind has taken the stand-in's place.
func (a *act) hasDisplacer(gear rules.Held) bool {
	return slices.ContainsFunc(ofKind(a.state.Features, gear.Kind), func(f rules.Feature) bool {
		return f.Name != gear.Name && displaces(a.rules.Hold(&f))
	})
}

// retireStandIn switches off the stand-in that is worn beside some gear, if there is one and the gear replaces it.
func (a *act) retireStandIn(gear rules.Held, replaces func(standIn rules.Held) bool) error {
	if gear.Of == nil || !canStandIn(gear.Of) || gear.Off || IsStandIn(gear) {
		return nil
	}
	i := a.state.position(gear.Kind, standInName(gear.Of))
	if i < 0 || a.state.Features[i].Off || !replaces(a.rules.Hold(&a.state.Features[i])) {
		return nil
	}
	return a.add(a.state.switchChange(i, false))
}

// nameStandIn retires a stand-in beside listed gear, if it gives just what the newest gear does, as that is then what it stood for.
func (a *act) nameStandIn() error {
	h := a.rules.Hold(&a.state.Features[len(a.state.Features)-1])
	return a.retireStandIn(h, func(standIn rules.Held) bool {
		return a.hasDisplacer(h) && standIn.Number(h.Of.Fields[0]) == h.Number(h.Of.Fields[0])
	})
}

// standIn gives a kind the stand-in, or none, that meets the first target which the kind bears on.
func (a *act) standIn(kind *rules.FeatureKind, targets []target) error {
	if !canStandIn(kind) {
		return nil
	}
	gear := func(n dice.Number) rules.Feature {
		return rules.Feature{Kind: kind.ID, Name: standInName(kind)}.With(kind.Fields[0].ID, n.String())
	}
	others := slices.DeleteFunc(slices.Clone(a.state.Features), func(f rules.Feature) bool { return IsCorrection(f) || IsStandIn(a.rules.Hold(&f)) })
	with := func(t target, n dice.Number) dice.Number {
		facts := a.state.Facts
		facts.Features = append(slices.Clip(others), gear(n))
		return t.valueWith(a.rules, &facts)
	}
	for _, t := range targets {
		bare := with(t, dice.Int(0))
		if bare == with(t, dice.Int(1)) {
			continue
		}
		if t.valueOn(a.sheet) == t.want {
			return nil
		}
		gap, err := t.want.Sub(bare)
		f, invalid := a.rules.ValidateFeature(gear(gap))
		if cmp.Or(err, invalid) == nil && gap.Sign() > 0 && with(t, gap) == t.want {
			err = a.add(a.state.putChange(f))
		} else if i := a.state.position(kind.ID, standInName(kind)); i >= 0 {
			err = a.add(a.state.removeChange(i))
		} else {
			return nil
		}
		amounts := maps.Clone(a.Corrections())
		delete(amounts, t.value.ID)
		return cmp.Or(err, a.add(a.correctionChange(amounts)...), a.evaluate())
	}
	return nil
}
