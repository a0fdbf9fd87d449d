package character

import (
	"cmp"
	"errors"
	"slices"

	"github.com/statline/statline/rules"
)

// TakeBack reverses changes that need not be the latest, as one entry that names its cause, or as none.
// What has happened since stays: a pool goes back by the amount, and a feature that has changed again is left alone.
func (c *Character) TakeBack(cause string, changes []Change) error {
	a := c.newAct()
	for _, change := range slices.Backward(changes) {
		err := a.takeBack([]Change{change})
		if _, stands := errors.AsType[irreversibleError](err); err != nil && !stands {
			return err
		}
	}
	return c.commitCaused(cause, a)
}

// Redo makes changes that were worked out for the character as it was, as one entry that names its cause, or as none. A pool goes by the amount.
func (c *Character) Redo(cause string, changes []Change) error {
	a := c.newAct()
	if err := a.redo(changes); err != nil {
		return err
	}
	return c.commitCaused(cause, a)
}

func (a *act) redo(changes []Change) error {
	a.quiet = true // the changes have the pools' reactions already
	for _, change := range changes {
		var err error
		switch change := change.(type) {
		case AdjustPool:
			err = a.applyConsequence(rules.Consequence{Verb: rules.AdjustPool, Pool: change.Pool, Amount: change.By}, nil)
		case SetFeature:
			if change.To == nil {
				err = a.applyConsequence(rules.Consequence{Verb: rules.Lose, Feature: *change.From}, nil)
			} else {
				err = a.add(a.state.putChange(*change.To))
			}
		default:
			err = a.add(change)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// irreversibleError says why a change cannot be taken back.
type irreversibleError string

func (e irreversibleError) Error() string { return string(e) }

// takeBack reverses changes. For pools it goes by amounts, so that what has happened since stays.
func (a *act) takeBack(changes []Change) error {
	for _, change := range slices.Backward(changes) {
		var err error
		switch change := change.inverse().(type) {
		case AdjustPool:
			if pool, gone := a.rules.Pool(change.Pool); gone == nil {
				err = a.loseQuietly(pool, change.By.Neg())
			}
		case SetFeature:
			err = a.putBack(change)
		default:
			err = irreversibleError("what followed from the last check cannot be taken back by another roll; undo it instead")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// putBack makes a change to a feature wherever that is in the list by now.
func (a *act) putBack(change SetFeature) error {
	f := cmp.Or(change.From, change.To)
	i := a.state.position(f.Kind, f.Name)
	switch {
	case (i >= 0) != (change.From != nil) || (i >= 0 && !change.From.Equal(&a.state.Features[i])):
		return irreversibleError(f.Name + " has changed since the last check, so that stands")
	case change.To == nil:
		return a.add(a.state.removeChange(i))
	}
	return a.add(a.state.putChange(*change.To))
}
