package character

import (
	"errors"
	"slices"

	"github.com/statline/statline/dice"
)

// ChangeDamage changes what a blow took off a pool from was to amount, and with that what overflowed and what the rules had follow.
// blow is the entry that [Character.NextUndo] names. Whatever else it did stays. There is one new entry, or none if nothing changes.
func (c *Character) ChangeDamage(cause string, blow *Entry, pool string, was, amount dice.Number) error {
	v, err := c.rules.Pool(pool)
	if err == nil && !amount.IsZero() {
		err = c.validateAmount(v, amount)
	}
	if err != nil || amount == was {
		return err
	}
	made := blow.Changes[blow.TakenBack:]
	a := c.newAct()
	err = a.takeBack(made)
	if _, stands := errors.AsType[irreversibleError](err); stands {
		return errors.New("that hit did more than can be worked out again; undo it instead")
	}
	if err != nil {
		return err
	}
	back, alone := a.changes, a.newAct()
	a.changes = nil // kept apart from back, so that the damage can be changed again
	if err := alone.takeFrom(v, was); err != nil {
		return err
	}
	if err := a.takeFrom(v, amount); err != nil {
		return err
	}
	besides := slices.DeleteFunc(slices.Clone(made), func(change Change) bool {
		return slices.ContainsFunc(alone.changes, func(other Change) bool { return sameSubject(change, other) })
	})
	if err := a.redo(besides); err != nil {
		return err
	}
	if len(back)+len(a.changes) == 0 {
		return nil
	}
	return c.commitEntry(Entry{Changes: slices.Concat(back, a.changes), TakenBack: len(back), Cause: cause})
}

// sameSubject reports whether two changes are to one pool, or to one feature.
func sameSubject(a, b Change) bool {
	switch a := a.(type) {
	case AdjustPool:
		b, ok := b.(AdjustPool)
		return ok && a.Pool == b.Pool
	case SetFeature:
		b, ok := b.(SetFeature)
		return ok && a.Feature().Kind == b.Feature().Kind && a.Feature().Name == b.Feature().Name
	}
	return false
}
