package character

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// AddFeature adds a feature, from the catalogue or of the player's own. If the character has
// it already, the fields that are given replace its own, but a quantity adds to what there is.
func (c *Character) AddFeature(f rules.Feature) error {
	if err := c.rules.ValidateTyped(f); err != nil {
		return err
	}
	return c.act(func(a *act) error {
		if err := a.gain(f, true); err != nil {
			return err
		}
		if len(a.state.Features) == len(c.state.Features) {
			return nil
		}
		return a.nameStandIn()
	}, "nothing changes")
}

// gain adds a feature. Unless it is asked for by name, it makes no change that would change nothing.
func (a *act) gain(f rules.Feature, asked bool) error {
	kind, err := a.rules.Kind(f.Kind)
	if err != nil {
		return err
	}
	f.Kind, f.Name = kind.ID, strings.TrimSpace(f.Name)
	if err := ValidateName("the name", f.Name); err != nil {
		return &rules.FieldError{Field: "name", Cause: err}
	}
	if t := kind.Listed(f.Name); t != nil {
		f.Name = t.Name
	}
	if i := a.state.position(f.Kind, f.Name); i >= 0 {
		if f, err = a.merged(kind, a.state.Features[i], f); err != nil {
			return err
		}
	}
	if f, err = a.rules.ValidateFeature(f); err != nil {
		return err
	}
	change := a.state.putChange(f)
	if !asked && change.From != nil && change.From.Equal(change.To) && !kind.UsedUp {
		return nil
	}
	return a.put(change)
}

// merged returns a feature that the character has, as it is once it is added again.
func (a *act) merged(kind *rules.FeatureKind, had, added rules.Feature) (rules.Feature, error) {
	if len(had.Add)+len(had.Set) > 0 && (len(added.Add)+len(added.Set) > 0 || len(added.Fields) == 0) && kind.Quantity() == nil {
		return had, fmt.Errorf("there is already %s named %s; remove it first, or choose another name", plaintext.WithArticle(noun(a.rules, &had)), had.Name)
	}
	merged := had
	merged.Off = added.Off
	if len(added.Add)+len(added.Set) > 0 {
		merged.Add, merged.Set, merged.Stacking, merged.ExceedMax = added.Add, added.Set, added.Stacking, added.ExceedMax
	}
	given := rules.Feature{Kind: added.Kind, Name: added.Name}
	for name, text := range added.Fields {
		if field, err := kind.Field(name); err != nil {
			return had, err
		} else if strings.TrimSpace(text) != "" {
			merged, given = merged.With(field.ID, text), given.With(field.ID, strings.TrimSpace(text))
		}
	}
	quantity := kind.Quantity()
	if quantity == nil {
		return merged, nil
	}
	more := a.rules.Hold(&given).Number(quantity)
	if more.Sign() <= 0 && given.Fields[quantity.ID] != "" {
		return had, &rules.FieldError{Field: quantity.ID, Cause: fmt.Errorf("what is added to %s is a number above 0, not %.40q", had.Name, given.Fields[quantity.ID])}
	}
	if more.IsZero() {
		more = dice.Int(1)
	}
	sum, _, err := quantity.Adjusted(a.rules.Hold(&had).Field(quantity), more, false)
	return merged.With(quantity.ID, sum), err
}

// put adds a change, and switches off what the feature takes the place of.
func (a *act) put(change SetFeature) error {
	if err := a.add(change); err != nil {
		return err
	}
	h := a.rules.Hold(change.To)
	if err := a.displaceStandIn(h); err != nil {
		return err
	}
	t := h.Template
	if t == nil || t.Slot == "" || change.To.Off {
		return nil
	}
	for i := range a.state.Features {
		if other := a.rules.Hold(&a.state.Features[i]); i != change.Index && !other.Off && other.Template != nil && other.Template.Slot == t.Slot {
			if err := a.add(a.state.switchChange(i, false)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Feature finds one of the character's features, by any name of its kind.
func (c *Character) Feature(kind, name string) (rules.Held, error) {
	if k, err := c.rules.Kind(kind); err == nil {
		kind = k.ID
	} else if c.sheet.Features(kind) == nil { // earlier rules may have had it
		return rules.Held{}, err
	}
	return c.sheet.Feature(kind, name)
}

// ownIndex returns the index of a feature that the character can change.
func (c *Character) ownIndex(kind, name string) (int, error) {
	switch h, err := c.Feature(kind, name); {
	case err != nil:
		return 0, err
	case h.Automatic:
		return 0, fmt.Errorf("%s comes and goes by itself", h.Name)
	case !h.IsOwn():
		return 0, fmt.Errorf("%s comes with %s", h.Name, h.From)
	default:
		return c.state.position(h.Kind, h.Name), nil
	}
}

// RemoveFeature removes a feature.
func (c *Character) RemoveFeature(kind, name string) error {
	i, err := c.ownIndex(kind, name)
	if err != nil {
		return err
	}
	return c.commit(c.state.removeChange(i))
}

// SwitchFeature turns a feature on or off. One that is off stays on the sheet and does nothing.
func (c *Character) SwitchFeature(kind, name string, on bool) error {
	i, err := c.ownIndex(kind, name)
	if err != nil {
		return err
	}
	if f := &c.state.Features[i]; f.Off != on {
		position := "on"
		if f.Off {
			position = "off"
		}
		return fmt.Errorf("the %s %s is already %s", noun(c.rules, f), f.Name, position)
	}
	return c.act(func(a *act) error { return a.put(a.state.switchChange(i, on)) }, "")
}

// EditFeature replaces some of a feature's fields, where "" leaves one to the rules. It also renames it, unless newName is "".
func (c *Character) EditFeature(kind, name, newName string, fields map[string]string) error {
	i, err := c.ownIndex(kind, name)
	if err != nil {
		return err
	}
	f := c.state.Features[i]
	if err := c.rules.ValidateTyped(rules.Feature{Kind: f.Kind, Fields: fields}); err != nil {
		return err
	}
	newName = strings.TrimSpace(newName)
	if newName != "" && !strings.EqualFold(newName, f.Name) {
		if t := c.rules.Hold(&f).Template; t != nil { // which it may no longer go by
			f.Fields = t.Fields()
			maps.Copy(f.Fields, c.state.Features[i].Fields)
		}
	}
	f.Name = cmp.Or(newName, f.Name)
	for name, text := range fields {
		field, err := c.rules.KindOf(&f).Field(name)
		if err != nil {
			return err
		}
		f = f.With(field.ID, strings.TrimSpace(text))
	}
	if f, err = c.rules.ValidateFeature(f); err != nil {
		return err
	}
	if f.Equal(&c.state.Features[i]) {
		return fmt.Errorf("nothing about %s would change", f.Name)
	}
	return c.commit(SetFeature{i, new(c.state.Features[i]), &f})
}

// AdjustFeature adds to one of a feature's numbers, or takes from it if by is negative. "" is its quantity or, if it has none, its uses.
func (c *Character) AdjustFeature(kind, name, field string, by dice.Number) error {
	h, err := c.Feature(kind, name)
	if err != nil {
		return err
	}
	counted := h.Counted()
	if field != "" {
		if counted, err = h.Of.Field(field); err != nil {
			return err
		}
	}
	if counted == nil || (counted.Type != rules.NumberField && counted.Type != rules.UsesField) || (h.Automatic && counted.Type != rules.UsesField) {
		return fmt.Errorf("%s has no such number to count", h.Name)
	}
	if left := h.Number(counted); counted.Min.Sign() >= 0 || counted.Type == rules.UsesField {
		if by.Neg().Cmp(left) > 0 {
			return fmt.Errorf("%s: %v left, so you cannot take %v", h.Name, left, by.Neg())
		}
	}
	return c.act(func(a *act) error {
		return a.adjustField(rules.Consequence{Feature: *h.Feature, Field: counted.ID, Amount: by})
	}, "nothing about "+h.Name+" would change")
}

func (a *act) adjustField(c rules.Consequence) error {
	f, by := c.Feature, c.Amount
	i := a.state.position(f.Kind, f.Name)
	if i >= 0 {
		f = a.state.Features[i]
	} else if t := a.rules.Hold(&f).Template; t != nil && a.isGranted(f) {
		f = t.Feature()
	} else {
		return nil // an earlier consequence has removed it
	}
	h := a.rules.Hold(&f)
	field, err := h.Of.Field(c.Field)
	if err == nil && c.Sets {
		by, err = by.Sub(h.Number(field))
	}
	if err != nil {
		return err
	}
	text, over, err := field.Adjusted(h.Field(field), by, c.All)
	switch {
	case err != nil:
		return err
	case over && !h.Of.Stays && i >= 0:
		return a.add(a.state.removeChange(i))
	case text == h.Field(field):
		return nil
	}
	return a.add(a.state.putChange(f.With(field.ID, text)))
}

// isGranted reports whether the character has a feature that comes with another, or by itself.
func (a *act) isGranted(f rules.Feature) bool {
	sheet, err := a.rules.EvaluateLazily(&a.state.Facts)
	if err != nil {
		return false
	}
	h, err := sheet.Feature(f.Kind, f.Name)
	return err == nil && (h.From != "" || h.Automatic)
}

// Expire removes those of some features that the character still has, as one entry, or as none.
func (c *Character) Expire(features ...rules.Feature) error {
	a := c.newAct()
	for _, f := range features {
		if err := a.applyConsequence(rules.Consequence{Verb: rules.Lose, Feature: f}, nil); err != nil {
			return err
		}
	}
	return c.commitCaused("Time is up", a)
}
