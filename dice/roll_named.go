package dice

import (
	"errors"
	"fmt"
	"slices"
)

// maxDiceRead bounds the work of reading a large pool again and again.
const maxDiceRead = 1_000_000

// namedResult is how the value of a Let fell.
type namedResult struct {
	name     string
	total    Number
	isPool   bool
	from, to int // its dice in Roller.pools, from the lowest
}

func (r *Roller) lookUp(ref *Ref) (namedResult, error) {
	for _, result := range slices.Backward(r.named) {
		if result.name == ref.Name {
			return result, nil
		}
	}
	return namedResult{}, r.expr.ErrorAt(ref.Pos, fmt.Errorf("no roll is named %q here", ref.Name))
}

// RollAndKeep is Roll, and also returns the result as an expression to bind to
// a name. That is a number; if e is a pool, functions such as highest can read its dice too.
func (r *Roller) RollAndKeep(e *Expr) (*Roll, *Expr, error) {
	kept := &Const{}
	roll := r.startRecord(e)
	r.start(e)
	err := r.keepIn(kept, e.root)
	r.record = nil
	if err != nil {
		return nil, nil, err
	}
	roll.Total = kept.Value
	return roll, FromNode(kept), nil
}

func (r *Roller) keepIn(kept *Const, n Node) error {
	if l, ok := n.(*Let); ok {
		return r.define(l, func() error { return r.keepIn(kept, l.Body) })
	}
	base := len(r.pools)
	result, err := r.rollAndKeep(n)
	kept.Value = result.total
	if result.isPool {
		kept.dice = new(slices.Clone(r.pools[result.from:result.to]))
	}
	r.pools = r.pools[:base]
	return err
}

func (r *Roller) let(l *Let) (total Number, err error) {
	err = r.define(l, func() (err error) {
		total, err = r.eval(l.Body)
		return err
	})
	return total, err
}

// define rolls the value of l, and calls use while it has its name.
func (r *Roller) define(l *Let, use func() error) error {
	first, base := r.termsRecorded(), len(r.pools)
	result, err := r.rollAndKeep(l.Value)
	if err == nil {
		r.annotate(first, "", l.Name)
		result.name = l.Name
		r.named = append(r.named, result)
		err = use()
		r.named = r.named[:len(r.named)-1]
	}
	r.pools = r.pools[:base]
	return err
}

// rollAndKeep rolls n. If it is a pool, its dice are left on r.pools.
func (r *Roller) rollAndKeep(n Node) (result namedResult, err error) {
	base := len(r.dice)
	switch n := n.(type) {
	case *Ref:
		return r.lookUp(n)
	case *Const:
		if n.dice != nil {
			r.pools = append(r.pools, *n.dice...)
			return namedResult{total: n.Value, isPool: true, from: len(r.pools) - len(*n.dice), to: len(r.pools)}, nil
		}
	case *Label:
		first := r.termsRecorded()
		result, err = r.rollAndKeep(n.X)
		r.annotate(first, n.Text, "")
		return result, err
	}
	if !isPoolTerm(n) {
		result.total, err = r.eval(n)
		return result, err
	}
	if g, ok := n.(*Group); ok {
		err = r.pushGroup(g)
	} else {
		err = r.pushMember(n, true)
	}
	if err != nil {
		return result, err
	}
	result.isPool, result.from = true, len(r.pools)
	for i := base; i < len(r.dice); i++ {
		if die := &r.dice[i]; die.Kept() {
			r.pools = append(r.pools, die.Value)
		}
	}
	result.to = len(r.pools)
	sortNumbers(r.pools[result.from:])
	result.total, err = r.finishPool(n, base, nil)
	return result, err
}

func (r *Roller) poolCall(c *PoolCall) (Number, error) {
	base := len(r.pools)
	value, err := r.readPool(c)
	r.pools = r.pools[:base]
	return r.placed(c.Pos, value, err)
}

func (r *Roller) readPool(c *PoolCall) (Number, error) {
	pool, err := r.rollAndKeep(c.Pool)
	if err != nil {
		return Number{}, err
	}
	if !pool.isPool {
		return Number{}, notAPool(c.Func, c.Pool)
	}
	r.read += pool.to - pool.from
	if r.read > maxDiceRead {
		return Number{}, errors.New("the pool functions of a roll can read at most 1,000,000 dice in all")
	}
	var amount int
	var tests Tests
	if c.Amount != nil {
		amount, err = r.quantity(c.Amount)
	} else {
		tests, err = r.resolveTargets(Faces{}, &Modifier{Kind: KeepMatching, Targets: c.Targets})
	}
	if err != nil {
		return Number{}, err
	}
	return c.Apply(r.pools[pool.from:pool.to], amount, tests)
}
