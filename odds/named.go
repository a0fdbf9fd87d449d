package odds

import (
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/dist"
	"github.com/statline/statline/odds/internal/pool"
)

// binding is what is known of a variable in the case that is being solved.
type binding struct {
	roll    *roll
	fixed   bool  // its slots hold their values
	fixedAt *node // where its cases are mixed

	// Of a pool that is fixed: what has been read, and the answers.
	readings []pool.Reading
	answers  []dice.Number
	serial   int // changes with them
}

// roll is the odds of a variable before anything is known of it.
type roll struct {
	serial int
	total  *dist.Dist                 // if only that is read
	pools  []dist.Weighted[pool.Pool] // otherwise: one for each case of its computed numbers
	joints []readJoint                // found so far
}

type readJoint struct {
	readings []pool.Reading
	joint    *dist.Joint
}

// set gives a variable that is only a number its value.
func (v *variable) set(value dice.Number) {
	if len(v.slots) > 0 {
		v.slots[0].value = value
	}
}

func (s *solver) nextSerial() int {
	s.serials++
	return s.serials
}

// let solves the value first, as it is rolled even if the body never reads it.
// The body splits into cases only where it reads the variable twice.
func (s *solver) let(n *node) *dist.Dist {
	v := n.variable
	switch value := n.args[0]; {
	case n.rollsPool():
		v.roll = s.rollPool(value)
	default:
		total := s.solve(value)
		if v.roll == nil || v.roll.total != total {
			v.roll = &roll{serial: s.nextSerial(), total: total}
		}
		v.fixed = total.Len() == 1
		v.set(total.Low())
	}
	defer func() { v.fixed = false }()
	return s.solve(n.args[1])
}

// rollPool returns the pools that a term can be.
func (s *solver) rollPool(n *node) *roll {
	find := func() outcome {
		r := &roll{serial: s.nextSerial()}
		before, counts, inputs := s.termInputs(n)
		s.eachCase(before, inputs, func(weight *big.Int, args arguments) {
			p := s.newPool(n, counts, &args)
			s.m.Hold(float64(2 * budget.ObjectBytes * len(p.Terms)))
			if p.MayOverflow() { // a roller adds up every pool
				dist.Sum(s.m, p.Total(s.m, nil))
			}
			r.pools = append(r.pools, dist.Weigh(weight, p))
		})
		return outcome{roll: r}
	}
	if s.memoizes(n) {
		return s.recall(n, find).roll
	}
	return find().roll
}

// joint returns the distribution of some readings of r together.
func (s *solver) joint(r *roll, readings []pool.Reading) *dist.Joint {
	if r.total != nil {
		return r.total.Joint()
	}
	s.m.Spend(float64(len(r.joints)) * dist.ValueWork * float64(len(readings)))
	for _, known := range r.joints {
		if slices.EqualFunc(known.readings, readings, pool.Reading.Equal) {
			return known.joint
		}
	}
	held, shares := s.m.Held(), make([]dist.Weighted[*dist.Joint], len(r.pools))
	for i, p := range r.pools {
		shares[i].Weight = p.Weight
		if len(readings) == 1 {
			shares[i].Of = dist.Sum(s.m, p.Of.Read(s.m, readings[0])).Joint()
		} else {
			shares[i].Of = p.Of.ReadTogether(s.m, readings)
		}
		s.m.Release(held + shares[i].Of.Bytes())
		held = s.m.Held()
	}
	joint := dist.MixJoints(s.m, shares)
	if s.hasRoomFor(joint.Bytes()) {
		r.joints = append(r.joints, readJoint{readings, joint})
	}
	return joint
}

func (s *solver) read(r *roll, reading pool.Reading) *dist.Dist {
	if r.total != nil {
		return r.total
	}
	return s.joint(r, []pool.Reading{reading}).Column(s.m, 0)
}

// readNamed solves a node that reads a variable, and is not a formula.
func (s *solver) readNamed(n *node) *dist.Dist {
	v := n.slot.variable
	if n.slot.reading != nil {
		return s.read(v.roll, n.slot.reading)
	}
	call := n.Node.(*dice.PoolCall)
	if !v.fixed {
		return s.readPool(call, v.roll, n.args)
	}
	before := s.fork()
	return s.cases(before, s.solveEach(n.args), func(args []dice.Number) *dist.Dist {
		return dist.Certain(s.m, v.answer(s.newReading(call, args)))
	})
}

// readPool solves a function of a pool of which nothing is known.
func (s *solver) readPool(call *dice.PoolCall, r *roll, params []*node) *dist.Dist {
	before := s.fork()
	return s.cases(before, s.solveEach(params), func(args []dice.Number) *dist.Dist { return s.read(r, s.newReading(call, args)) })
}

// computedValue computes a function of a fixed pool, whose own numbers are formulas.
func (f *formulas) computedValue(n *node) dice.Number {
	args := make([]dice.Number, 0, 4)
	for _, arg := range n.args {
		args = append(args, f.value(arg))
	}
	return n.slot.variable.answer(f.newReading(n.Node.(*dice.PoolCall), args))
}

func (f *formulas) newReading(call *dice.PoolCall, args arguments) pool.Reading {
	f.pos = call.Pos
	f.m.Spend(budget.ObjectWork)
	return pool.Reading{budget.Must(newPart(call, args))}
}

// answer returns a reading of a fixed pool. If it is not known yet, the current
// case is too coarse: it is abandoned, and solved again for each answer.
func (v *variable) answer(r pool.Reading) dice.Number {
	i := slices.IndexFunc(v.readings, r.Equal)
	if i < 0 {
		panic(unknownReading{v, r})
	}
	return v.answers[i]
}

type unknownReading struct {
	variable *variable
	reading  pool.Reading
}
