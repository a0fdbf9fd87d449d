package dist

import (
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/odds/internal/bigint"
	"github.com/statline/statline/odds/internal/poly"
)

// Products, remainders and rounded quotients of small whole numbers have known
// bounds and cannot overflow, so each pair's weight goes straight to its place.

// combineIntegers returns a op b for a product or a remainder, or nil if it does not serve.
func combineIntegers(m *budget.Meter, op dice.Op, a, b *Dist) *Dist {
	if !a.small() || !b.small() || (op != dice.Multiply && op != dice.Modulo) {
		return nil
	}
	xs, ys := integerValues(m, a), integerValues(m, b)
	switch {
	case op == dice.Multiply:
		step := divideOut(xs) * divideOut(ys)
		return Tabulate(m, a.Joint(), b.Joint(), cornerGrid(xs, ys, step, func(x, y int64) int64 { return x * y }))
	case op == dice.Modulo && ys[0] > 0:
		remainders := cornerGrid(xs, ys, 1, func(x, y int64) int64 { return x - y*floorDivide(x, y) })
		remainders.Low, remainders.High = 0, ys[len(ys)-1]-1
		return Tabulate(m, a.Joint(), b.Joint(), remainders)
	}
	return nil
}

// RoundedQuotient returns function(a / b) without making the fractions, or nil if it does not serve.
func RoundedQuotient(m *budget.Meter, function string, a, b *Dist) *Dist {
	if !a.small() || !b.small() || b.Low().Sign() <= 0 {
		return nil
	}
	var divide func(x, y int64) int64
	switch function {
	case "floor":
		divide = floorDivide
	case "ceil":
		divide = func(x, y int64) int64 { return -floorDivide(-x, y) }
	case "trunc":
		divide = func(x, y int64) int64 { return x / y }
	case "round":
		divide = func(x, y int64) int64 { return floorDivide(2*x+y, 2*y) }
	default:
		return nil
	}
	return Tabulate(m, a.Joint(), b.Joint(), cornerGrid(integerValues(m, a), integerValues(m, b), 1, divide))
}

// floorDivide needs y above zero.
func floorDivide(x, y int64) int64 {
	if x < 0 {
		x -= y - 1
	}
	return x / y
}

// GCD returns the greatest common divisor of x and y, which are not negative.
func GCD(x, y int64) int64 {
	for y != 0 {
		x, y = y, x%y
	}
	return x
}

func (d *Dist) small() bool {
	return d.Integral && -1<<30 < d.Low().Int64() && d.High().Int64() < 1<<30
}

func integerValues(m *budget.Meter, d *Dist) []int64 {
	m.Hold(8 * float64(d.Len()))
	values := make([]int64, d.Len())
	for i, value := range d.Values {
		values[i] = value.Int64()
	}
	return values
}

// divideOut divides values, which are not all 0, by their greatest common divisor and returns it.
func divideOut(values []int64) (divisor int64) {
	for i := 0; i < len(values) && divisor != 1; i++ {
		divisor = GCD(divisor, max(values[i], -values[i]))
	}
	for i := 0; i < len(values) && divisor != 1; i++ {
		values[i] /= divisor
	}
	return divisor
}

// Grid is a whole number, in units of Step, for each row of one distribution with each row of another.
type Grid struct {
	Row             func(i int) []int64 // may use its result again
	Low, High, Step int64
	Work            float64 // for one number
}

// cornerGrid is f for each of xs and each of ys, both ascending, if its extremes are at the corners.
func cornerGrid(xs, ys []int64, step int64, f func(x, y int64) int64) Grid {
	left, right, top, bottom := xs[0], xs[len(xs)-1], ys[0], ys[len(ys)-1]
	corners, row := []int64{f(left, top), f(left, bottom), f(right, top), f(right, bottom)}, make([]int64, len(ys))
	return Grid{func(i int) []int64 {
		for j, y := range ys {
			row[j] = f(xs[i], y)
		}
		return row
	}, slices.Min(corners), slices.Max(corners), step, 3}
}

// Tabulate returns the distribution of a grid, for independent a and b, or nil if its values are too far apart.
func Tabulate(m *budget.Meter, a, b *Joint, g Grid) *Dist {
	pairs, span := float64(a.Len())*float64(b.Len()), float64(g.High-g.Low+1)
	if span > 8*pairs && span > min(32*pairs, 1<<21) {
		return nil
	}
	total := bigint.Mul(new(big.Int), a.Total, b.Total)
	poly.Admit(m, span, float64(bigint.Words(total)))
	m.Spend(pairs*(2+g.Work+scatterWork(a, b)) + 4*span)
	weights, slots := poly.New(m, int(span), bigint.Words(total)), make([]int32, b.Len())
	for i := range a.Len() {
		for j, value := range g.Row(i) {
			slots[j] = int32(value - g.Low)
		}
		weights.Scatter(slots, b.Weights, poly.Trim(a.Weights.At(i)))
		m.Report(i, a.Len())
	}
	return Gather(m, Lattice{dice.Int(g.Low * g.Step), dice.Int(g.Step)}, weights, total)
}
