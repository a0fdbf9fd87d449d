package character

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/odds"
	"github.com/statline/statline/rules"
)

// LastCheck is what a follow-up, such as a reroll, needs to know.
type LastCheck struct {
	Entry   int // the number in the history, from 1, of the result that stands
	Request rules.Request
	Changes []Change // what followed from it, and from its follow-ups so far
	rules.Earlier
	Aimed, ChangedOther bool
}

// trackCheck is called with e as the newest entry. Other changes leave the right to a follow-up as it is.
func (c *Character) trackCheck(e *Entry) {
	last := c.state.LastCheck
	if e.Check == nil {
		if last != nil && e.Undoes > 0 && c.Len()-e.Undoes == last.Entry {
			c.state.LastCheck = nil
		}
		return
	}
	c.state.LastCheck = nil
	check, err := c.rules.Check(e.Check.Request.Check)
	if err != nil || e.Label != "" || (e.FollowUp != "" && last == nil) {
		return
	}
	next := &LastCheck{Entry: c.Len(), Request: e.Check.Request, Changes: e.Changes, Aimed: e.Check.Aimed, ChangedOther: e.Check.ChangesOther}
	if e.FollowUp != "" {
		next.Changes, next.Used = slices.Concat(last.Changes, e.Changes), append(slices.Clip(last.Used), e.FollowUp)
	}
	switch {
	case check.FollowUps == nil: // kept only so that a refusal can name the check
		c.state.LastCheck = &LastCheck{Entry: c.Len(), Request: rules.Request{Check: check.ID}}
	case slices.ContainsFunc(check.FollowUps, func(f *rules.FollowUp) bool { return f.IsOpen(next.Used) }):
		next.Faces, c.state.LastCheck = e.Check.Faces(), next
		next.ByHand = slices.ContainsFunc(e.Check.Rolls, func(roll *dice.Roll) bool { return roll.ByHand })
	}
}

// CanFollowUp says why a follow-up cannot be used on the last check, or returns nil. "" is that check's first, which is its reroll if it has one.
func (c *Character) CanFollowUp(name string, aim *Aim) error {
	p, err := c.prepareFollowUp(aim)
	if err != nil {
		return err
	}
	f, err := p.Check.FollowUp(name)
	if err == nil {
		_, err = p.Ways(f, p.earlier)
	}
	return err
}

// OpenFollowUp is a follow-up that can be used now. Features are those that it can call on, if it takes one.
type OpenFollowUp struct {
	*rules.FollowUp
	Features []rules.Held
}

// OpenFollowUps returns those that can be used on the last check.
func (c *Character) OpenFollowUps(aim *Aim) (open []OpenFollowUp) {
	p, err := c.prepareFollowUp(aim)
	if err != nil {
		return nil
	}
	for _, f := range p.Check.FollowUps {
		if features, err := p.Ways(f, p.earlier); err == nil {
			open = append(open, OpenFollowUp{f, features})
		}
	}
	return open
}

// Reroll uses the last check's first follow-up. The new result stands in place of the old.
func (c *Character) Reroll(roller *dice.Roller) (*rules.Result, error) {
	return c.FollowUp("", nil, roller)
}

// FollowUp is [Character.Decide] for a follow-up that is given nothing.
func (c *Character) FollowUp(name string, aim *Aim, roller *dice.Roller) (*rules.Result, error) {
	return c.Decide(rules.Decision{FollowUp: name}, aim, roller)
}

// Decide pays for a follow-up on the last check. If that was aimed at someone, so must this be, and what it did to them is taken back too.
func (c *Character) Decide(d rules.Decision, aim *Aim, roller *dice.Roller) (*rules.Result, error) {
	p, err := c.prepareFollowUp(aim)
	if err != nil {
		return nil, err
	}
	result, err := p.FollowUp(d, p.earlier, roller)
	if err != nil {
		return nil, err
	}
	made := result.Request.Decisions
	return result, c.commitCheck(Entry{Check: result, FollowUp: made[len(made)-1].FollowUp}, p.own, p.theirs, aim, roller)
}

// FollowUpOdds returns the exact odds of the result that would stand after a follow-up on the last check, as its dice lie now.
func (c *Character) FollowUpOdds(ctx context.Context, d rules.Decision, aim *Aim, options odds.Options) (*rules.Prospect, error) {
	p, err := c.prepareFollowUp(aim)
	if err != nil {
		return nil, err
	}
	return p.FollowUpOdds(ctx, d, p.earlier, options)
}

// reopened is the last attempt as it is once what followed from it is taken back, with the acts that do so. theirs may be nil.
type reopened struct {
	*rules.Attempt
	earlier     rules.Earlier
	own, theirs *act
}

func (c *Character) prepareFollowUp(aim *Aim) (p reopened, err error) {
	last := c.state.LastCheck
	if last == nil {
		return p, errors.New("there is no check to reroll: only the last one can be, and only once")
	}
	check, err := c.rules.Check(last.Request.Check)
	if err != nil {
		return p, err
	}
	_, none := check.FollowUp("")
	gear, err := c.gear(aim)
	switch {
	case none != nil || err != nil:
		return p, cmp.Or(none, err)
	case last.Aimed && aim == nil:
		return p, errors.New("the last check was aimed at someone; name them again")
	case !last.Aimed && aim != nil:
		return p, errors.New("the last check was aimed at nobody")
	}
	if last.ChangedOther {
		blow, err := aim.changesToTarget(aim.cause(c, check))
		if err != nil {
			return p, err
		}
		if p.theirs, gear.Other.Sheet, err = aim.At.without(blow); err != nil {
			return p, aim.refusal(err)
		}
	}
	own, sheet, err := c.without(last.Changes)
	if err != nil {
		return p, err
	}
	p.own, p.earlier = own, last.Earlier
	p.Attempt, err = sheet.Prepare(last.Request, gear)
	return p, err
}

// changesToTarget returns what a check did to the other character, if that is still the last change to them.
func (aim *Aim) changesToTarget(cause string) ([]Change, error) {
	e, other := aim.Blow, aim.At
	if i := other.state.nextUndo - other.earlier - 1; e == nil && i >= 0 && !aim.Hidden {
		e = &other.history[i]
	}
	if e == nil || (e.Cause != cause && e.Changes != nil) {
		return nil, fmt.Errorf("the last check is not the last thing that changed %s, so it stands", aim.name())
	}
	return e.Changes[e.TakenBack:], nil
}

// without returns an act that takes changes back, and the sheet as that leaves it.
func (c *Character) without(changes []Change) (*act, *rules.Sheet, error) {
	back := c.newAct()
	if err := back.takeBack(changes); err != nil {
		return nil, nil, err
	}
	before := back.scratch() // whose facts stay as they are while the sheet is in use
	before.sheet = nil
	err := before.evaluate()
	return back, before.sheet, err
}
