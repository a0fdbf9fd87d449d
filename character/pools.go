package character

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// Spend takes an amount from a pool, or from an attribute until it is restored.
func (c *Character) Spend(pool string, amount dice.Number) error {
	v, err := c.rules.Pool(pool)
	if err = cmp.Or(err, c.validateAmount(v, amount)); err != nil {
		return err
	}
	left, err := c.sheet.Value(v.ID).Sub(c.sheet.Least(v))
	if err != nil {
		return err
	}
	if v.Overflow == nil && v.TakesExcess() && left.IsZero() {
		return c.Adjust("", v.ID, amount.Neg())
	}
	if v.Overflow == nil && (left.IsZero() || (amount.Cmp(left) > 0 && !v.TakesExcess() && v.Kind == rules.KindPool)) {
		return fmt.Errorf("%s: %s left, so you cannot spend %v", v.Name, c.sheet.Standing(v), amount)
	}
	return c.act(func(a *act) error { return a.takeFrom(v, amount) }, v.Name+": nothing is left to lose")
}

// Restore gives an amount back to a pool, up to its size.
func (c *Character) Restore(pool string, amount dice.Number) error {
	v, err := c.restorable(pool)
	if err = cmp.Or(err, c.validateAmount(v, amount)); err != nil {
		return err
	}
	return c.act(func(a *act) error { return a.takeFrom(v, amount.Neg()) }, "nothing changes")
}

// Refill restores the whole of a pool.
func (c *Character) Refill(pool string) error {
	v, err := c.restorable(pool)
	if err != nil {
		return err
	}
	if v.Unbounded {
		return fmt.Errorf("%s has no limit, so say how much to add", v.Name)
	}
	return c.act(func(a *act) error { return a.refill(v) }, "nothing changes")
}

func (c *Character) restorable(pool string) (*rules.Value, error) {
	v, err := c.rules.Pool(pool)
	if err == nil && c.sheet.Value(v.ID) == c.sheet.Full(v) {
		err = fmt.Errorf("%s: already full, at %v", v.Name, c.sheet.Full(v))
	}
	return v, err
}

// validateAmount takes a fraction only for a pool whose own numbers have one.
func (c *Character) validateAmount(pool *rules.Value, amount dice.Number) error {
	switch {
	case amount.Sign() <= 0:
		return fmt.Errorf("an amount to spend or restore is above 0, not %v", amount)
	case pool != nil && !amount.IsWhole() && c.sheet.Full(pool).IsWhole() && c.sheet.Value(pool.ID).IsWhole():
		return fmt.Errorf("%s is counted in whole numbers, not %v", pool.Name, amount)
	}
	return nil
}

// Adjust adds to a pool, or takes from it if by is negative, as far as it goes. It makes an entry, with any cause, even if the pool does not change.
func (c *Character) Adjust(cause, pool string, by dice.Number) error {
	v, err := c.rules.Pool(pool)
	if err == nil && !by.IsZero() {
		err = c.validateAmount(v, by.Abs())
	}
	if err != nil {
		return err
	}
	a := c.newAct()
	if err := a.takeFrom(v, by.Neg()); err != nil {
		return err
	}
	if len(a.changes) == 0 {
		still, err := c.adjustChange(v, c.state.Pools[v.ID])
		if err != nil {
			return err
		}
		if by.Sign() < 0 {
			still.By = by
		}
		a.changes = append(a.changes, still)
	}
	return c.commitCaused(cause, a)
}

// loseQuietly is takeFrom with no reaction from any pool.
func (a *act) loseQuietly(pool *rules.Value, loss dice.Number) error {
	defer func(was bool) { a.quiet = was }(a.quiet)
	a.quiet = true
	return a.takeFrom(pool, loss)
}

// takeFrom takes from a pool, and then from any that it overflows into. It gives back if loss is negative.
func (a *act) takeFrom(pool *rules.Value, loss dice.Number) error {
	if err := a.evaluate(); err != nil {
		return err
	}
	_, to, err := a.sheet.AfterLoss(pool, a.state.Pools[pool.ID], loss)
	if err != nil {
		return err
	}
	change, err := a.adjustChange(pool, to)
	if err != nil {
		return err
	}
	moved := change.By
	rest, err := loss.Add(moved)
	if loss.Sign() > 0 && pool.Overflow == nil { // the history shows the whole loss, even if less was left
		change.By = loss.Neg()
	}
	err = cmp.Or(err, a.adjust(change))
	if err == nil && rest.Sign() > 0 && pool.Overflow != nil {
		err = a.takeFrom(pool.Overflow, rest)
	}
	if err != nil {
		return err
	}
	return a.react(pool, moved, rest.Neg())
}

// react applies a pool's on_empty or on_full, if it has come to that. moved and excess are negative for a loss.
func (a *act) react(pool *rules.Value, moved, excess dice.Number) error {
	if a.quiet || !pool.Reacts() || slices.Contains(a.reacting, pool) {
		return nil
	}
	if err := a.refresh(); err != nil {
		return err
	}
	consequences, err := a.sheet.Reaction(pool, moved, excess)
	if err != nil {
		return err
	}
	a.reacting = append(a.reacting, pool)
	err = a.applyConsequences(consequences, false, nil)
	a.reacting = a.reacting[:len(a.reacting)-1]
	return err
}

// set takes a pool as near to a number as it goes. Nothing overflows, and it does not react.
func (a *act) set(pool *rules.Value, n dice.Number) error {
	if err := a.refresh(); err != nil {
		return err
	}
	return a.loseTo(pool, slices.MaxFunc([]dice.Number{n, a.sheet.Least(pool)}, dice.Number.Cmp))
}

func (a *act) loseTo(pool *rules.Value, n dice.Number) error {
	loss, err := a.sheet.Value(pool.ID).Sub(n)
	if err != nil {
		return err
	}
	return a.loseQuietly(pool, loss)
}

func (a *act) refill(pool *rules.Value) error {
	if err := a.evaluate(); err != nil {
		return err
	}
	change, err := a.adjustChange(pool, a.sheet.Filled(pool))
	if err != nil {
		return err
	}
	if err := a.adjust(change); err != nil {
		return err
	}
	return a.react(pool, change.By, dice.Number{})
}

// adjust adds a change, or folds it into one to the same pool if only pools have changed since.
func (a *act) adjust(change AdjustPool) (err error) {
	if change.From == change.To {
		return nil
	}
	if err := a.apply(change); err != nil {
		return err
	}
	for i, made := range slices.Backward(a.changes) {
		earlier, adjusts := made.(AdjustPool)
		if !adjusts || (earlier.Pool != change.Pool && a.isAttribute(earlier.Pool)) {
			break
		}
		if earlier.Pool == change.Pool {
			change.From, change.Was, a.changes = earlier.From, earlier.Was, slices.Delete(a.changes, i, i+1)
			change.By, err = change.By.Add(earlier.By)
			break
		}
	}
	if change.From != change.To {
		a.changes = append(a.changes, change)
	}
	return err
}

// adjustChange returns the change that takes a pool to a state.
func (c *Character) adjustChange(pool *rules.Value, to rules.PoolState) (AdjustPool, error) {
	left, _, err := c.sheet.AfterLoss(pool, to, dice.Number{})
	was, _, _ := c.sheet.AfterLoss(pool, c.state.Pools[pool.ID], dice.Number{}) // as just now
	by, overflow := left.Sub(was)
	return AdjustPool{Pool: pool.ID, By: by, Was: was, Left: left, Full: c.sheet.Full(pool), From: c.state.Pools[pool.ID], To: to}, cmp.Or(err, overflow)
}

// lossToStayDown returns what keeps a fallen character where it is, if an entry that heals nothing would raise it, as by a larger maximum.
func (c *Character) lossToStayDown(next *Character, e *Entry) ([]Change, error) {
	if c.sheet == nil || e.Undone != nil || !c.sheet.HasNoHealth() {
		return nil, nil
	}
	health := next.rules.Health()
	if health == nil || next.sheet.Value(health.ID).Sign() <= 0 || slices.ContainsFunc(e.Changes, func(change Change) bool {
		adjusted, ok := change.(AdjustPool)
		return ok && adjusted.Pool == health.ID
	}) {
		return nil, nil
	}
	a := next.newAct()
	err := a.loseQuietly(health, next.sheet.Value(health.ID))
	return a.changes, err
}

// AdjustPool takes from a pool, or gives back.
type AdjustPool struct {
	Pool string
	// By is the gain, or if it is negative the loss. Was, Left and Full are what the sheet showed before and after, and the pool's size.
	By, Was, Left, Full dice.Number
	From, To            rules.PoolState
}

func (p AdjustPool) validate(c *Character) error {
	pool, err := c.rules.Pool(p.Pool)
	if err == nil && c.sheet == nil { // a long history would otherwise take a whole sheet for each blow
		facts := c.state.Facts
		facts.Pools = maps.Clone(facts.Pools)
		c.sheet, err = c.rules.EvaluateLazily(&facts)
	}
	if err != nil {
		return err
	}
	if pool.ID != p.Pool || !c.sheet.Reachable(pool, p.From, p.To) {
		return fmt.Errorf("%s holds from %v to %v, so it cannot have had %v spent", pool.Name, c.sheet.Least(pool), c.sheet.Full(pool), p.To.Spent)
	}
	if p.Left.Cmp(p.Full) > 0 {
		return fmt.Errorf("%s cannot have been %v of %v", pool.Name, p.Left, p.Full)
	}
	return nil
}

func (p AdjustPool) apply(c *Character) error {
	if c.state.Pools[p.Pool] != p.From {
		return errOutOfStep
	}
	c.state.Pools[p.Pool] = p.To
	if p.To == (rules.PoolState{}) {
		delete(c.state.Pools, p.Pool)
	}
	return nil
}

func (p AdjustPool) inverse() Change {
	by, _ := p.Was.Sub(p.Left) // as when it was made
	return AdjustPool{Pool: p.Pool, By: by, Was: p.Left, Left: p.Was, Full: p.Full, From: p.To, To: p.From}
}

func (AdjustPool) kind() Kind { return PoolChanged }

func (p AdjustPool) describe(rs *rules.Ruleset) string {
	if p.By.IsZero() {
		return fmt.Sprintf("%s still %s", valueName(rs, p.Pool), p.standing(rs))
	}
	direction := "up"
	if p.By.Sign() < 0 {
		direction = "down"
	}
	return fmt.Sprintf("%s %s %v: now %s", valueName(rs, p.Pool), direction, p.By.Abs(), p.standing(rs))
}

func (p AdjustPool) standing(rs *rules.Ruleset) string {
	if pool, err := rs.Value(p.Pool); err == nil && pool.Unbounded {
		return p.Left.String()
	}
	return fmt.Sprintf("%v of %v", p.Left, p.Full)
}
