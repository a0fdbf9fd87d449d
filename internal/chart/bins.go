package chart

import (
	"math"
	"math/big"
	"slices"

	"github.com/statline/statline/dice"
)

// histogram is several series sorted into the same bins.
type histogram struct {
	bins    []bin
	totals  []*big.Int // of each series
	grouped bool       // some bin holds several values
}

type bin struct {
	low, high dice.Number // the values in it that can be rolled, unless it is empty
	weights   []*big.Int  // of each series; nil if the bin is empty
	tail      int         // -1 if it holds all the lowest values, 1 if all the highest
}

// A tail with less than one chance in this many shares a bin, if that spares the other values from being grouped.
const smallTail = 100

// newHistogram gives each value a bin if there are at most few. Otherwise it
// uses at most limit bins of one width, which may be empty, and the tails.
func newHistogram(series []Series, few, limit int) histogram {
	var h histogram
	for _, s := range series {
		h.totals = append(h.totals, sum(s.Weights))
	}
	place := h.plan(series, few, min(max(limit, 4), 1<<30))
	for i, s := range series {
		for j, value := range s.Values {
			at, tail := place(value)
			for len(h.bins) <= at {
				h.bins = append(h.bins, bin{})
			}
			b := &h.bins[at]
			b.include(value, len(series))
			b.weights[i].Add(b.weights[i], s.Weights[j])
			b.tail, h.grouped = tail, h.grouped || (tail == 0 && b.low != b.high)
		}
	}
	for h.bins[0].weights == nil {
		h.bins = h.bins[1:]
	}
	return h
}

func (b *bin) include(value dice.Number, series int) {
	switch {
	case b.weights == nil:
		b.low, b.high = value, value
		for range series {
			b.weights = append(b.weights, new(big.Int))
		}
	case value.Cmp(b.low) < 0:
		b.low = value
	case value.Cmp(b.high) > 0:
		b.high = value
	}
}

// placement gives each value its bin.
type placement func(dice.Number) (bin, tail int)

func (h histogram) plan(series []Series, few, limit int) placement {
	first, last := extent(series, func(_ int, s Series) (int, int) { return 0, len(s.Values) - 1 })
	values := fewValues(series, few)
	step := finestStep(series, values)
	switch {
	case values == nil:
		body := func(oneIn int64) (low, high dice.Number) {
			return extent(series, func(i int, s Series) (int, int) { return s.body(h.totals[i], oneIn) })
		}
		low, high := body(int64(limit) * int64(limit)) // a tail is then far less likely than the average bin
		if fits := step * float64(limit-3); distance(low, high) > fits {
			if from, to := body(smallTail); distance(from, to) <= fits {
				low, high = from, to
			}
		}
		return ranges(first, low, high, last, step, limit)
	case distance(first, last)/step+0.5 < float64(limit) && evenlySpaced(values, step):
		return func(value dice.Number) (int, int) { return int(math.Round(distance(first, value) / step)), 0 }
	}
	return func(value dice.Number) (int, int) { return slices.Index(values, value), 0 }
}

// ranges covers low to high with bins of a round number of steps, and gives
// one bin each to the tails that reach on to first and last.
func ranges(first, low, high, last dice.Number, step float64, limit int) placement {
	if span := distance(low, high); span/step > 1e5 {
		step = math.Pow10(int(math.Floor(math.Log10(span))) - 3)
	}
	for size := 1.0; ; size = nextRound(size) {
		width := size * step
		lead := distance(first, low) // bins start at the lowest value, or else at a round number
		if lead >= 2*width {
			lead = math.Mod(math.Mod(low.Float64(), width)+width, width)
		}
		index := func(value dice.Number) float64 { return math.Floor((distance(low, value)+lead)/width + 1e-9) }
		end := index(high) + 1
		if min(-index(first), 1)+end+min(index(last)+1-end, 1) > float64(limit) {
			continue
		}
		return func(value dice.Number) (bin, tail int) {
			at := min(max(index(value), -1), end)
			switch at {
			case -1:
				tail = -1
			case end:
				tail = 1
			}
			return int(at) + 1, tail
		}
	}
}

// nextRound returns the next of 1, 2, 5, 10, 20, 50 and so on.
func nextRound(size float64) float64 {
	for scale := 1.0; ; scale *= 10 {
		for _, round := range []float64{1, 2, 5} {
			if round*scale > size {
				return round * scale
			}
		}
	}
}

// distance returns to - from, which stays accurate between large numbers that are close.
func distance(from, to dice.Number) float64 {
	if from.IsWhole() && to.IsWhole() {
		if gap, err := to.Sub(from); err == nil {
			return gap.Float64()
		}
	}
	return to.Float64() - from.Float64()
}

// extent returns the lowest and highest of the values that part picks from each series.
func extent(series []Series, part func(int, Series) (from, to int)) (low, high dice.Number) {
	var ends []dice.Number
	for i, s := range series {
		from, to := part(i, s)
		ends = append(ends, s.Values[from], s.Values[to])
	}
	return slices.MinFunc(ends, dice.Number.Cmp), slices.MaxFunc(ends, dice.Number.Cmp)
}

// body returns the first and last of the values that lie between the tails of one chance in oneIn.
func (s Series) body(total *big.Int, oneIn int64) (from, to int) {
	rare := new(big.Int).Quo(total, big.NewInt(oneIn))
	skip := func(at, direction int) int {
		tail := new(big.Int).Set(s.Weights[at])
		for tail.Cmp(rare) <= 0 {
			at += direction
			tail.Add(tail, s.Weights[at])
		}
		return at
	}
	return skip(0, 1), skip(len(s.Values)-1, -1)
}

// fewValues returns the values of all the series in order, or nil if there are more than limit.
func fewValues(series []Series, limit int) (values []dice.Number) {
	for _, s := range series {
		if len(s.Values) > limit {
			return nil
		}
		values = append(values, s.Values...)
	}
	values = sortedSet(values)
	if len(values) > limit {
		return nil
	}
	return values
}

// finestStep returns the least gap within any series, or within values.
func finestStep(series []Series, values []dice.Number) float64 {
	step := math.Inf(1)
	for _, s := range append(slices.Clip(series), Series{Values: values}) {
		for i := 1; i < len(s.Values); i++ {
			if gap := distance(s.Values[i-1], s.Values[i]); gap > 0 {
				step = min(step, gap)
			}
		}
	}
	if math.IsInf(step, 1) {
		return 1
	}
	return step
}

func evenlySpaced(values []dice.Number, step float64) bool {
	for i := 1; i < len(values); i++ {
		if steps := distance(values[i-1], values[i]) / step; steps < 0.5 || math.Abs(steps-math.Round(steps)) > 1e-6 {
			return false
		}
	}
	return true
}

func (b bin) label() string {
	switch {
	case b.low == b.high:
		return b.low.String()
	case b.tail < 0:
		return "≤ " + b.high.String()
	case b.tail > 0:
		return "≥ " + b.low.String()
	case b.low.Sign() < 0:
		return b.low.String() + " to " + b.high.String()
	}
	return b.low.String() + "–" + b.high.String()
}

// chance returns the chance that a series falls in b.
func (h histogram) chance(b bin, series int) float64 {
	if b.weights == nil {
		return 0
	}
	return ratio(b.weights[series], h.totals[series])
}

// peak returns the greatest chance in any bin.
func (h histogram) peak() (peak float64) {
	for _, b := range h.bins {
		for i := range h.totals {
			peak = max(peak, h.chance(b, i))
		}
	}
	return peak
}
