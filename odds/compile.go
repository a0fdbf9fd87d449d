package odds

import (
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/pool"
)

// node is a part of an expression, with what the solver needs to know of the named rolls in it.
type node struct {
	dice.Node
	args []*node // the parts that are computed, in the order in which they are rolled

	slot     *slot     // if the node reads a named roll
	variable *variable // that a Let defines

	uses   []*slot     // of names from outside the node, by id
	shared []*variable // that tie its parts together, and so must be fixed before they are solved apart
	size   int32       // nodes in all
	random bool        // it rolls dice of its own
	cuts   bool        // the depth can cut it short
	memo   memo
}

// variable is a named roll, or a name that is varied.
type variable struct {
	slots  []*slot
	isPool bool
	cuts   bool    // its value depends on a roll that the depth can cut short
	guards int     // the compiler's, where it is named
	lifted []*node // Lets that still lack their bodies
	binding
}

// slot is one number that is read from a variable.
type slot struct {
	id       int
	variable *variable
	reading  pool.Reading // nil if it is computed
	needs    []*slot      // to compute it
	value    dice.Number  // while the variable is fixed
}

// compiler turns a tree into nodes.
type compiler struct {
	m      *budget.Meter
	named  []namedVariable // in scope, the innermost last
	varied []namedVariable
	slots  int
	guards int // the guarded parts that the current node is inside

	explosions, untils int  // that the depth can cut short
	dependentCuts      bool // one of them decides, through a name, how another is rolled
}

type namedVariable struct {
	name string
	*variable
}

func find(variables []namedVariable, name string) *variable {
	for _, v := range slices.Backward(variables) {
		if v.name == name {
			return v.variable
		}
	}
	return nil
}

func (c *compiler) compile(n dice.Node) *node {
	switch n := n.(type) {
	case *dice.Label:
		return c.compile(n.X)
	case *dice.Name:
		return c.read(n, find(c.varied, n.ID), pool.Sum())
	case *dice.Ref:
		return c.read(n, find(c.named, n.Name), pool.Sum())
	case *dice.Let:
		return c.let(n)
	case *dice.Unary:
		return c.join(n, c.compile(n.X))
	case *dice.Binary:
		return c.binary(n)
	case *dice.Call:
		return c.call(n)
	case *dice.If:
		return c.join(n, c.compile(n.Cond), c.guarded(n.Then), c.guarded(n.Else))
	case *dice.Dice:
		return c.join(n, c.diceInputs(nil, n)...)
	case *dice.Group:
		return c.group(n)
	case *dice.PoolCall:
		return c.poolCall(n)
	case *dice.Repeat:
		return c.join(n, c.compile(n.Count), c.guarded(n.X))
	case *dice.Until:
		c.untils++
		return c.join(n, c.compile(n.Goal), c.guarded(n.X))
	case *dice.Maximum:
		return c.join(n, c.guarded(withoutExplosions(n.X)))
	}
	return c.join(n)
}

// call takes the arguments of min and max two at a time if they may read named rolls, so that each pair is a formula.
func (c *compiler) call(n *dice.Call) *node {
	var args []*node
	for _, arg := range n.Args {
		if len(args) == 2 && len(c.named) > 0 && isExtreme(n) {
			args = []*node{c.join(n, args...)}
		}
		args = append(args, c.compile(arg))
	}
	return c.join(n, args...)
}

func isExtreme(c *dice.Call) bool { return c.Table == nil && (c.Func == "min" || c.Func == "max") }

func (c *compiler) binary(n *dice.Binary) *node {
	if counted := asCount(n); counted != nil {
		return c.compile(counted)
	}
	if len(c.named) > 0 && isSum(n) {
		return c.sum(n)
	}
	return c.join(n, c.compile(n.X), c.compile(n.Y))
}

// read returns a node that reads v. If there is no such variable, it fails when it is solved.
func (c *compiler) read(source dice.Node, v *variable, r pool.Reading) *node {
	n := c.join(source)
	if v != nil {
		i := slices.IndexFunc(v.slots, func(s *slot) bool { return s.reading.Equal(r) })
		if i < 0 {
			i = len(v.slots)
			c.newSlot(v, r)
		}
		n.slot, n.uses = v.slots[i], v.slots[i:i+1:i+1]
	}
	return n
}

func (c *compiler) newSlot(v *variable, r pool.Reading) *slot {
	c.slots++
	v.slots = append(v.slots, &slot{id: c.slots, variable: v, reading: r})
	return v.slots[len(v.slots)-1]
}

func (c *compiler) let(l *dice.Let) *node {
	within := func(v *variable) *node {
		c.named = append(c.named, namedVariable{l.Name, v})
		defer func() { c.named = c.named[:len(c.named)-1] }()
		return c.compile(l.Body)
	}
	if other := c.referent(l.Value); other != nil {
		return within(other)
	}
	value := c.compile(l.Value)
	v := &variable{isPool: isPool(l.Value), cuts: value.cuts || usesCut(value), guards: c.guards}
	n := &node{Node: l, args: []*node{value, c.afterLifted(v, within(v))}, variable: v}
	return c.link(n)
}

// referent returns the variable that n is only the name of, or nil.
func (c *compiler) referent(n dice.Node) *variable {
	if ref, ok := unlabelled(n).(*dice.Ref); ok {
		return find(c.named, ref.Name)
	}
	return nil
}

func (c *compiler) poolCall(call *dice.PoolCall) *node {
	params := c.targetInputs(c.inputs(nil, call.Amount), call.Targets)
	v := c.referent(call.Pool)
	switch part, written := writtenPart(call); {
	case isPool(call.Pool):
		return c.join(call, append([]*node{c.compile(call.Pool)}, params...)...)
	case v == nil || !v.isPool:
		return c.join(call) // fails when it is solved
	case written:
		return c.read(call, v, pool.Reading{part})
	}
	n := &node{Node: call, args: params, slot: c.newSlot(v, nil)}
	for i, param := range params {
		params[i] = c.lift(param, v, call.Pos)
		n.slot.needs = union(n.slot.needs, params[i].uses)
	}
	n.uses = []*slot{n.slot}
	return c.link(n)
}

func (c *compiler) join(source dice.Node, args ...*node) *node {
	return c.link(&node{Node: source, args: args})
}

func unlabelled(n dice.Node) dice.Node {
	if label, ok := n.(*dice.Label); ok {
		return unlabelled(label.X)
	}
	return n
}

func isPool(n dice.Node) bool {
	switch n := unlabelled(n).(type) {
	case *dice.Dice:
		return n.Tally == nil
	case *dice.Group:
		return n.Pooled && n.Tally == nil
	}
	return false
}

// asCount returns the comparison of one bare die with a number as a count of that die, or else nil.
func asCount(n *dice.Binary) *dice.Dice {
	d, isDice := n.X.(*dice.Dice)
	if _, known := n.Y.(*dice.Const); !isDice || !known || !n.Op.Compares() || d.Mods != nil || d.Tally != nil {
		return nil
	}
	if count, known := d.Count.(*dice.Const); !known || count.Value != dice.Int(1) {
		return nil
	}
	counted := *d
	counted.Tally = &dice.Tally{Success: dice.Target{Op: n.Op, Value: n.Y}}
	return &counted
}

func withoutExplosions(n dice.Node) dice.Node {
	if _, done := n.(*dice.Maximum); done {
		return n
	}
	n = dice.MapChildren(n, withoutExplosions)
	if d, ok := n.(*dice.Dice); ok {
		d.Mods = slices.DeleteFunc(d.Mods, func(mod dice.Modifier) bool { return mod.Kind.Explodes() })
	}
	return n
}
