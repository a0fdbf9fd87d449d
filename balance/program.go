package balance

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// The work of one step of a search: in itself, and for each part of its formulas.
const (
	visitWork     = 20
	sumWork       = 10
	operationWork = 25
)

// program bounds formulas over the builds that follow from a partial one.
type program struct {
	*meter
	space  *space
	passes []pass // by depth

	shapes map[dice.Node]shape
	byText map[string]*sum
}

// pass is the parts that a step at one depth can change. The rest were settled by earlier steps.
type pass struct {
	sums       []*sum
	operations []operation // each after those that it reads
	work       float64
}

type operation struct {
	result *bounds
	bound  func() bounds
}

// shape is how a part of a formula depends on the attributes.
type shape struct {
	uses uint64 // a bit for each, by depth
	// separable is set if it is a sum of terms that each use one attribute at most.
	separable bool
}

func (p *program) shapeOf(n dice.Node) shape {
	s, known := p.shapes[n]
	if known {
		return s
	}
	p.Spend(20 * partWork)
	s.separable = true
	if name, ok := n.(*dice.Name); ok {
		s.uses = 1 << slices.IndexFunc(p.space.attributes, func(a *rules.Attribute) bool { return a.ID == name.ID })
	}
	dice.MapChildren(n, func(child dice.Node) dice.Node {
		part := p.shapeOf(child)
		s.uses, s.separable = s.uses|part.uses, s.separable && part.separable
		return child
	})
	s.separable = bits.OnesCount64(s.uses) <= 1 || (s.separable && linearParts(n) != nil)
	p.shapes[n] = s
	return s
}

// compile returns where each pass leaves the bounds of n.
func (p *program) compile(n dice.Node) *bounds {
	if fixed, ok := n.(*dice.Const); ok {
		return new(exactly(fixed.Value, nil))
	}
	if s := p.sumFor(n); s != nil {
		return &s.result
	}
	var args []*bounds
	dice.MapChildren(n, func(child dice.Node) dice.Node {
		args = append(args, p.compile(child))
		return child
	})
	op, work := operation{result: new(bounds)}, operationWork+2*len(args)
	switch n := n.(type) {
	case *dice.Unary:
		op.bound = func() bounds { return boundOperator(n.Op, args[0], args[0]) }
	case *dice.Binary:
		op.bound = func() bounds { return boundOperator(n.Op, args[0], args[1]) }
	case *dice.If:
		op.bound = func() bounds { return boundIf(args[0], args[1], args[2]) }
	case *dice.Call:
		op.bound = boundCall(p.metering(n), args)
	default: // a label
		return args[0]
	}
	for r := range p.passesThatChange(n) {
		r.operations, r.work = append(r.operations, op), r.work+float64(work)
	}
	return op.result
}

// metering makes a table pay for each row that it reads.
func (p *program) metering(call *dice.Call) *dice.Call {
	if call.Table == nil {
		return call
	}
	work := p.rowWork[call.Func]
	return &dice.Call{Table: func(x dice.Number) (dice.Number, error) {
		p.Spend(work)
		return call.Table(x)
	}}
}

func (p *program) passesThatChange(n dice.Node) iter.Seq[*pass] {
	return func(yield func(*pass) bool) {
		for depth := range max(bits.Len64(p.shapeOf(n).uses), 1) {
			if !yield(&p.passes[depth]) {
				return
			}
		}
	}
}

// run bounds every formula after a step from a stage at depth.
func (p *program) run(depth int, next step) {
	r := &p.passes[depth]
	p.Spend(visitWork + r.work)
	for _, s := range r.sums {
		s.take(depth, next)
	}
	for _, op := range r.operations {
		*op.result = op.bound()
	}
}
