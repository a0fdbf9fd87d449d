package character

import (
	"fmt"
	"maps"
	"slices"

	"github.com/statline/statline/internal/plaintext"
)

// This file is what a player can do to scores that the dice have placed: swap them, and trade points.

// placeInOrder makes the fewest swaps that give what the plan assigns.
func (d *Draft) placeInOrder() error {
	attributes, scores := d.rules.Attributes, slices.Clone(d.Plan.Array)
	for swaps := 0; ; swaps++ {
		placed := d.swapInto(scores, swaps)
		if placed {
			d.SwapsLeft = d.Method.Swaps - swaps
			break
		}
		if swaps == d.Method.Swaps {
			return d.outOfOrder()
		}
	}
	for i, a := range attributes {
		if err := a.Allows(scores[i]); err != nil {
			return err
		}
		d.Scores[a.ID] = scores[i]
	}
	d.Plan.Assign = maps.Clone(d.Scores)
	return nil
}

// misplaced returns the index of the first score that is not what the plan assigns, or -1.
func (d *Draft) misplaced(scores []int64) int {
	for i, a := range d.rules.Attributes {
		if wanted, assigned := d.Plan.Assign[a.ID]; assigned && wanted != scores[i] {
			return i
		}
	}
	return -1
}

// swapInto rearranges scores as the plan assigns them, if so many swaps are enough.
func (d *Draft) swapInto(scores []int64, swaps int) bool {
	i := d.misplaced(scores)
	if i < 0 || swaps == 0 {
		return i < 0
	}
	for k := range scores {
		if scores[k] != d.Plan.Assign[d.rules.Attributes[i].ID] {
			continue
		}
		scores[i], scores[k] = scores[k], scores[i]
		if d.swapInto(scores, swaps-1) {
			return true
		}
		scores[i], scores[k] = scores[k], scores[i]
	}
	return false
}

func (d *Draft) outOfOrder() error {
	if d.Method.Swaps > 0 {
		return fmt.Errorf("the method %s allows %s, which cannot give these scores: in order, %w %s",
			d.Method.ID, plaintext.Count(d.Method.Swaps, "swap"), ErrNotInArray, d.rules.ScoresText(d.Plan.Array))
	}
	i := d.misplaced(d.Plan.Array)
	a := d.rules.Attributes[i]
	return fmt.Errorf("the method %s keeps scores in the order rolled, so %s is %d, not %d", d.Method.ID, a.Name, d.Plan.Array[i], d.Plan.Assign[a.ID])
}

func (d *Draft) trade() error {
	var lowered, raised int64
	for _, a := range d.rules.Attributes {
		by := d.Plan.Trade[a.ID]
		if by == 0 {
			continue
		}
		if d.Method.Trade != nil && !d.IsPlaced(a.ID) {
			return fmt.Errorf("assign %s a score before trading with it", a.Name)
		}
		if err := d.Method.ValidateTrade(d.Plan.Choices, a, d.Scores[a.ID], by); err != nil {
			return err
		}
		d.Scores[a.ID] += by
		lowered, raised = lowered+max(-by, 0), raised+max(by, 0)
	}
	if lowered+raised == 0 {
		return nil
	}
	d.TradeLeft = lowered - raised*d.Method.Trade.Cost
	if d.TradeLeft < 0 {
		return fmt.Errorf("a gain of %d takes %d off other scores, and this trade takes off %d", raised, raised*d.Method.Trade.Cost, lowered)
	}
	return nil
}

// IsPlaced reports whether an attribute has its score, by its id.
func (d *Draft) IsPlaced(attribute string) bool {
	_, assigned := d.Plan.Assign[attribute]
	return assigned || (len(d.Unplaced) == 0 && !d.Unrolled)
}
