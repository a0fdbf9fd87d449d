package character

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

// Aim is the other character in a check.
type Aim struct {
	At *Character
	// Name is what the check calls them, and By what their history calls the one who made it. Both default to the characters' own.
	Name, By string
	// Hidden keeps their numbers out of the result.
	Hidden bool
	// Blow is for a follow-up, if At is hidden or was resumed without its history. It is the entry that the check made there, or
	// an empty one if none stands.
	Blow *Entry
}

func (aim *Aim) name() string { return cmp.Or(aim.Name, aim.At.Name()) }

// cause is what the other's history calls a check of c's.
func (aim *Aim) cause(c *Character, check *rules.Check) string {
	return check.Name + " by " + cmp.Or(aim.By, c.Name())
}

// refusal hides why a hidden character cannot be changed, as the reason could tell of its sheet.
func (aim *Aim) refusal(err error) error {
	if aim.Hidden {
		return fmt.Errorf("what follows from this cannot be done to %s", aim.name())
	}
	return err
}

func (c *Character) gear(aim *Aim) (rules.Gear, error) {
	switch {
	case aim == nil:
		return rules.Gear{}, nil
	case aim.At == c:
		return rules.Gear{}, errors.New("a check cannot be aimed at the character who makes it")
	case !c.rules.SameGame(aim.At.rules):
		return rules.Gear{}, fmt.Errorf("%s plays %s, and %s plays %s", c.Name(), c.rules.Name, aim.name(), aim.At.rules.Name)
	}
	return rules.Gear{Other: &rules.Other{Name: aim.name(), Sheet: aim.At.sheet, Hidden: aim.Hidden}}, nil
}

// Prepare fills in a check for this character, so that its odds can be asked for or it can be rolled off the record.
func (c *Character) Prepare(request rules.Request) (*rules.Attempt, error) {
	return c.PrepareAgainst(request, nil)
}

// PrepareAgainst is Prepare for a check that is aimed at someone, unless aim is nil.
func (c *Character) PrepareAgainst(request rules.Request, aim *Aim) (*rules.Attempt, error) {
	gear, err := c.gear(aim)
	if err != nil {
		return nil, err
	}
	if err := c.findCheck(&request); err != nil {
		return nil, err
	}
	return c.sheet.Prepare(request, gear)
}

// findCheck reads an attribute's name as the game's first check that takes any attribute.
func (c *Character) findCheck(request *rules.Request) error {
	_, unknown := c.rules.Check(request.Check)
	if unknown == nil {
		return nil
	}
	_, notAttribute := c.rules.Attribute(request.Check)
	var main, spellings []string
	for _, check := range c.rules.Checks {
		if notAttribute == nil && check.AttributeUse == rules.AnyAttribute && request.Attribute == "" {
			request.Check, request.Attribute = check.ID, request.Check
			return nil
		}
		spellings = append(spellings, check.ID, check.Name)
		if !check.IsUse() && c.sheet.Offers(check) {
			main = append(main, check.ID)
		}
	}
	if corrected := c.rules.Corrected(); corrected != nil {
		if check, err := corrected.Check(request.Check); err == nil {
			return fmt.Errorf("%s comes with the corrections to %s; move the character to the corrected rules first", check.Name, c.rules.Name)
		}
	}
	if suggest.Nearest(request.Check, spellings) != "" { // it names the nearest already
		return unknown
	}
	return suggest.Unknown("check", request.Check, main)
}

// Check makes a check, records it, and applies what follows from it.
func (c *Character) Check(request rules.Request, roller *dice.Roller) (*rules.Result, error) {
	return c.CheckAgainst(request, nil, roller)
}

// CheckAgainst is Check aimed at someone, unless aim is nil. It changes both characters or neither.
// The other gets an entry only if something happens to them.
func (c *Character) CheckAgainst(request rules.Request, aim *Aim, roller *dice.Roller) (*rules.Result, error) {
	attempt, err := c.PrepareAgainst(request, aim)
	if err != nil {
		return nil, err
	}
	result, err := attempt.Roll(roller)
	if err != nil {
		return nil, err
	}
	return result, c.commitCheck(Entry{Check: result}, c.newAct(), nil, aim, roller)
}

// commitCheck adds a check's entry with what follows from it, on top of the changes that own and any theirs have so far.
func (c *Character) commitCheck(e Entry, own, theirs *act, aim *Aim, roller *dice.Roller) error {
	if err := own.applyConsequences(e.Check.Consequences, false, roller); err != nil {
		return err
	}
	e.Changes = own.changes
	if !e.Check.ChangesOther && theirs == nil {
		return c.commitEntry(e)
	}
	if theirs == nil {
		theirs = aim.At.newAct()
	}
	other, back := aim.At.Clone(), theirs.changes
	theirs.changes = nil // kept apart from back, which the next follow-up must not take back again
	if err := theirs.applyConsequences(e.Check.Consequences, true, roller); err != nil {
		return aim.refusal(err)
	}
	changes := slices.Concat(back, theirs.changes)
	// That a blow changed nothing would tell of a hidden character's state.
	e.Check.ChangesOther = len(changes) > 0 || aim.Hidden
	if len(changes) > 0 {
		check, _ := c.rules.Check(e.Check.Request.Check) // it has been prepared
		if err := other.commitEntry(Entry{Changes: changes, TakenBack: len(back), Cause: aim.cause(c, check)}); err != nil {
			return aim.refusal(err)
		}
	}
	if err := c.commitEntry(e); err != nil {
		return err
	}
	*aim.At = *other
	return nil
}

// validateResult refuses a check or an outcome that the rules do not have. Dice are a record, and are taken on trust.
func (c *Character) validateResult(e *Entry) error {
	if e.Label != "" || c.rules == nil {
		return nil
	}
	check, err := c.rules.Check(e.Check.Request.Check)
	if err == nil && e.Check.Outcome != "" && !slices.ContainsFunc(check.Outcomes, func(o *rules.Outcome) bool { return o.Name == e.Check.Outcome }) {
		err = fmt.Errorf("the check %s has no outcome %.80q", check.ID, e.Check.Outcome)
	}
	return err
}
