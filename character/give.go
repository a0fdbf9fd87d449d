package character

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

// The causes of a gift's two entries: each is followed by the other character's name.
const (
	GivenTo = "Given to "
	GivenBy = "From "
)

// Gift is a feature that one character hands to another.
type Gift struct {
	Kind, Name string
	// Count is how much of one that has a quantity; 1 if it is nil.
	Count *dice.Number
	// From and To are what each history calls the other character, if not by its name.
	From, To string
}

// Give hands a feature of a kind that is carried to another character. Each gains one entry, or neither does.
func (c *Character) Give(other *Character, gift Gift) error {
	if other == c {
		return errors.New("choose someone else to give it to")
	}
	i, err := c.ownIndex(gift.Kind, gift.Name)
	if err != nil {
		return err
	}
	f, giving, taking := c.state.Features[i], c.newAct(), other.newAct()
	kind := c.rules.KindOf(&f)
	if !kind.Carried {
		return fmt.Errorf("%s cannot be handed over", strings.ToLower(kind.Plural))
	}
	if f, err = giving.takePart(i, *cmp.Or(gift.Count, new(dice.Int(1)))); err != nil {
		return &rules.FieldError{Field: "count", Cause: err}
	}
	if err := taking.receive(f); err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(gift.To, other.Name()), err)
	}
	giver, taker := c.Clone(), other.Clone()
	err = cmp.Or(giver.commitCaused(GivenTo+cmp.Or(gift.To, other.Name()), giving), taker.commitCaused(GivenBy+cmp.Or(gift.From, c.Name()), taking))
	if err == nil {
		*c, *other = *giver, *taker
	}
	return err
}

// takePart takes some of a feature away, and returns that much of it.
func (a *act) takePart(i int, count dice.Number) (rules.Feature, error) {
	f := a.state.Features[i]
	held := a.rules.Hold(&f)
	quantity, has := held.Of.Quantity(), dice.Int(1)
	if quantity != nil {
		has = held.Number(quantity)
	}
	switch {
	case count.Sign() <= 0 || (!count.IsWhole() && has.IsWhole()):
		return f, fmt.Errorf("how many to give is a whole number above 0, not %v", count)
	case count.Cmp(has) > 0:
		return f, fmt.Errorf("%s: %v left, so you cannot give %v", f.Name, has, count)
	case quantity == nil:
		return f, a.add(a.state.removeChange(i))
	}
	return f.With(quantity.ID, count.String()), a.adjustField(rules.Consequence{Feature: f, Field: quantity.ID, Amount: count.Neg()})
}

// receive adds a feature, and changes nothing that the character has but the quantity of the same thing.
func (a *act) receive(f rules.Feature) error {
	held := a.rules.Hold(&f)
	if i := a.state.position(f.Kind, f.Name); i >= 0 {
		had, quantity := a.state.Features[i], held.Of.Quantity()
		f.Name, f.Off = had.Name, had.Off
		if quantity == nil || !new(had.With(quantity.ID, "1")).Equal(new(f.With(quantity.ID, "1"))) {
			return fmt.Errorf("there is already %s named %s; rename one of them first", plaintext.WithArticle(noun(a.rules, &had)), had.Name)
		}
	} else if t := held.Template; t != nil && t.Slot != "" {
		f.Off = f.Off || slices.ContainsFunc(a.state.Features, func(worn rules.Feature) bool {
			listed := a.rules.Hold(&worn).Template
			return !worn.Off && listed != nil && listed.Slot == t.Slot
		})
	}
	return a.gain(f, true)
}
