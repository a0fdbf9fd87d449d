package balance

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
)

// maxTerm keeps the terms of a sum from overflowing.
const maxTerm = 1 << 50

// sum is a part of a formula to which each attribute adds a term of its own.
// Its bounds are tight, as they heed what is left to spend or place.
type sum struct {
	scale   int64     // makes every term whole
	floored bool      // the sum is rounded down, as most games do
	terms   [][]int64 // by depth and offer
	rest    []span    // what can still be added after each stage
	soFar   []int64   // by depth, along the search's path
	result  bounds
}

type span struct{ least, most int64 }

// scaled is a part of a formula times a number.
type scaled struct {
	node   dice.Node
	factor dice.Number
}

// linearParts writes n as a sum of its children times numbers, or returns nil.
func linearParts(n dice.Node) []scaled {
	one := dice.Int(1)
	if sign, ok := n.(*dice.Unary); ok && sign.Op == dice.Negate {
		return []scaled{{sign.X, one.Neg()}}
	}
	b, ok := n.(*dice.Binary)
	if !ok {
		return nil
	}
	x, xFixed := b.X.(*dice.Const)
	y, yFixed := b.Y.(*dice.Const)
	switch {
	case b.Op == dice.Add:
		return []scaled{{b.X, one}, {b.Y, one}}
	case b.Op == dice.Subtract:
		return []scaled{{b.X, one}, {b.Y, one.Neg()}}
	case b.Op == dice.Multiply && xFixed:
		return []scaled{{b.Y, x.Value}}
	case b.Op == dice.Multiply && yFixed:
		return []scaled{{b.X, y.Value}}
	case b.Op == dice.Divide && yFixed && !y.Value.IsZero():
		return []scaled{{b.X, budget.Must(one.Div(y.Value))}}
	}
	return nil
}

// sumFor returns n as a sum, or nil if it is none or some term cannot be computed.
func (p *program) sumFor(n dice.Node) *sum {
	inner := n
	if call, ok := n.(*dice.Call); ok && call.Func == "floor" {
		inner = call.Args[0]
	}
	if !p.shapeOf(inner).separable {
		return nil
	}
	p.Spend(4 * p.workOf(n))
	text := dice.FromNode(n).String()
	if s, tried := p.byText[text]; tried {
		return s
	}
	p.byText[text] = nil
	terms := make([][]dice.Number, len(p.space.offers))
	for depth, offers := range p.space.offers {
		p.Spend(float64(24 * byteWork * len(offers)))
		terms[depth] = make([]dice.Number, len(offers))
	}
	s := &sum{floored: inner != n, soFar: make([]int64, len(terms)+1)}
	if !p.addTerms(terms, scaled{inner, dice.Int(1)}) || !s.setTerms(terms) {
		return nil
	}
	p.boundRest(s)
	p.byText[text] = s
	for r := range p.passesThatChange(n) {
		r.sums, r.work = append(r.sums, s), r.work+sumWork
	}
	return s
}

// addTerms adds a separable part to the terms, and reports whether it could be computed.
func (p *program) addTerms(terms [][]dice.Number, part scaled) bool {
	uses := p.shapeOf(part.node).uses
	if bits.OnesCount64(uses) > 1 {
		for _, inner := range linearParts(part.node) {
			factor, err := inner.factor.Mul(part.factor)
			if err != nil || !p.addTerms(terms, scaled{inner.node, factor}) {
				return false
			}
		}
		return true
	}
	depth := max(bits.Len64(uses)-1, 0) // a plain number goes with the first attribute
	p.Spend((2*partWork + p.workOf(part.node)) * float64(len(terms[depth])))
	formula := dice.FromNode(&dice.Binary{Op: dice.Multiply, X: part.node, Y: &dice.Const{Value: part.factor}})
	for i, o := range p.space.offers[depth] {
		term, err := formula.Eval(func(string) (dice.Number, error) { return dice.Int(o.score), nil })
		if err != nil {
			return false
		}
		terms[depth][i], err = terms[depth][i].Add(term)
		if err != nil {
			return false
		}
	}
	return true
}

// setTerms makes the terms whole, and reports whether they stay small enough.
func (s *sum) setTerms(terms [][]dice.Number) bool {
	s.scale = 1
	for _, row := range terms {
		for _, term := range row {
			if _, den := term.Parts(); s.scale%den != 0 {
				lacking := big.NewRat(s.scale, den).Denom().Int64()
				if lacking > maxTerm/s.scale {
					return false
				}
				s.scale *= lacking
			}
		}
	}
	s.terms = make([][]int64, len(terms))
	for depth, row := range terms {
		for _, term := range row {
			whole, err := term.Mul(dice.Int(s.scale))
			if err != nil || whole.Abs().Int64() > maxTerm {
				return false
			}
			s.terms[depth] = append(s.terms[depth], whole.Int64())
		}
	}
	return true
}

func (p *program) boundRest(s *sum) {
	p.Spend(float64(16 * byteWork * len(p.space.stages)))
	s.rest = make([]span, len(p.space.stages))
	for i, from := range p.space.backward() {
		if len(from.steps) == 0 {
			continue
		}
		p.Spend(float64(3 * len(from.steps)))
		rest := span{math.MaxInt64, math.MinInt64}
		for _, next := range from.steps {
			term, after := s.terms[from.depth][next.offer], s.rest[next.to]
			rest = span{min(rest.least, term+after.least), max(rest.most, term+after.most)}
		}
		s.rest[i] = rest
	}
}

func (s *sum) take(depth int, next step) {
	soFar, rest := s.soFar[depth]+s.terms[depth][next.offer], s.rest[next.to]
	s.soFar[depth+1] = soFar
	low := s.value(soFar + rest.least)
	s.result = bounds{low, low, true}
	if rest.most != rest.least {
		s.result.high = s.value(soFar + rest.most)
	}
}

func (s *sum) value(whole int64) dice.Number {
	switch {
	case s.scale == 1:
		return dice.Int(whole)
	case s.floored && whole < 0:
		return dice.Int((whole+1)/s.scale - 1)
	case s.floored:
		return dice.Int(whole / s.scale)
	}
	n, _ := dice.Int(whole).Div(dice.Int(s.scale)) // the scale is above zero
	return n
}
