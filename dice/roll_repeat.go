package dice

import (
	"errors"
	"fmt"
)

// maxRepeatedNotation bounds the record of a roll, which spells out a term each time that it is rolled.
const maxRepeatedNotation = 250_000

func (r *Roller) repeat(n *Repeat) (sum Number, err error) {
	count, err := r.eval(n.Count)
	if err != nil {
		return sum, err
	}
	times, err := Repeats(count)
	for ; times > 0 && err == nil; times-- {
		var value Number
		if value, err = r.rollAgain(n.X); err == nil {
			sum, err = sum.Add(value)
		}
	}
	return r.placed(n.Pos, sum, err)
}

func (r *Roller) rollAgain(n Node) (Number, error) {
	r.repeated++
	if r.repeated > MaxRepeats {
		return Number{}, errTooManyRepeats
	}
	if r.written > maxRepeatedNotation {
		return Number{}, errors.New("the repeated rolls are too long to show: the limit is 250,000 characters of dice terms")
	}
	return r.eval(n)
}

func (r *Roller) until(n *Until) (Number, error) {
	goal, err := r.eval(n.Goal)
	if err == nil {
		err = r.refuseEndlessUntil(n.X)
	}
	rolls := 0
	for sum := (Number{}); err == nil && sum.Cmp(goal) < 0 && (!r.limited || rolls <= r.depth); rolls++ {
		var value Number
		value, err = r.rollAgain(n.X)
		if err == nil && value.Sign() < 0 {
			err = canBeNegative(value)
		} else if err == nil {
			sum, err = sum.Add(value)
		}
	}
	return r.placed(n.Pos, Int(rolls), err)
}

func canBeNegative(value Number) error {
	return fmt.Errorf("until needs a roll that is never negative, and this one can be %v; max(0, ...) gives it a floor", value)
}

// refuseEndlessUntil refuses a roll whose sum might never grow. One that is too
// tangled to tell is rolled, and stopped by a negative result or by MaxRepeats.
func (r *Roller) refuseEndlessUntil(n Node) error {
	if r.search != nil {
		return errNoHighest
	}
	reach, err := r.extremes(n, &r.verified)
	switch known := err == nil; {
	case !known:
	case reach.low.Sign() < 0:
		return canBeNegative(reach.low)
	case reach.high.IsZero() && !explodes(n):
		return errors.New("this roll is always 0, so until could never end")
	}
	return nil
}

func (r *Roller) maximum(m *Maximum) (Number, error) {
	reach, err := r.extremes(m.X, &r.searched)
	return r.placed(m.Pos, reach.high, err)
}
