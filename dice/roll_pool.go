package dice

import "slices"

// A pool is the top of the stack r.dice, from an index called base.

func (r *Roller) diceTerm(d *Dice) (Number, error) {
	count, faces, err := r.poolSize(d)
	if err != nil {
		return r.placed(d.Pos, Number{}, err)
	}
	if d.Mods == nil && d.Tally == nil && r.record == nil {
		sum, err := r.plainSum(count, faces)
		return r.placed(d.Pos, Int(sum), err)
	}
	base := len(r.dice)
	if err := r.pushDice(d, count, faces); err != nil {
		return r.placed(d.Pos, Number{}, err)
	}
	total, err := r.finishPool(d, base, d.Tally)
	return r.placed(d.Pos, total, err)
}

func (r *Roller) poolSize(d *Dice) (count int, faces Faces, err error) {
	if count, err = r.quantity(d.Count); err != nil {
		return 0, faces, err
	}
	sides, err := r.eval(d.Sides)
	if err != nil {
		return 0, faces, err
	}
	faces, err = d.Faces(sides)
	return count, faces, err
}

func (r *Roller) quantity(n Node) (int, error) {
	value, err := r.eval(n)
	if err != nil {
		return 0, err
	}
	return Quantity(value)
}

// plainSum rolls count dice and adds their faces.
func (r *Roller) plainSum(count int, faces Faces) (sum int64, err error) {
	r.rolled += count
	if r.rolled > MaxDice {
		return 0, errTooManyDice
	}
	if r.source == nil && faces.List == nil {
		return int64(count)*faces.Low + faces.Step*r.random.sum(count, uint32(faces.Count)), nil
	}
	for range count {
		if r.source == nil {
			sum += faces.At(r.random.sum(1, uint32(faces.Count)))
			continue
		}
		face, err := r.source.Face(faces)
		if err != nil {
			return 0, err
		}
		sum += face
	}
	return sum, nil
}

// pushDie rolls one die onto the stack and returns it there.
func (r *Roller) pushDie(faces Faces, extra bool) (*Die, error) {
	face, err := r.plainSum(1, faces)
	r.dice = append(r.dice, Die{})
	die := &r.dice[len(r.dice)-1] // filled in place, as copying a struct that was just written stalls the processor
	die.Sides, die.Fate, die.Face, die.Value, die.Extra = faces.Count, faces.Low < 0 && faces.List == nil, face, Number{num: face}, extra
	return die, err
}

func (r *Roller) pushDice(d *Dice, count int, faces Faces) error {
	base := len(r.dice)
	for range count {
		if _, err := r.pushDie(faces, false); err != nil {
			return err
		}
	}
	return r.modify(base, faces, d.Mods)
}

func (r *Roller) group(g *Group) (Number, error) {
	base := len(r.dice)
	if err := r.pushGroup(g); err != nil {
		return Number{}, err
	}
	total, err := r.finishPool(g, base, g.Tally)
	return r.placed(g.Pos, total, err)
}

func (r *Roller) pushGroup(g *Group) error {
	base := len(r.dice)
	for _, member := range g.Members {
		if err := r.pushMember(member, g.Pooled); err != nil {
			return r.expr.ErrorAt(g.Pos, err)
		}
	}
	return r.expr.ErrorAt(g.Pos, r.modify(base, Faces{}, g.Mods))
}

func (r *Roller) pushMember(member Node, pooled bool) error {
	if !pooled {
		total, err := r.eval(member)
		r.dice = append(r.dice, Die{Value: total})
		return err
	}
	d := unlabelled(member).(*Dice)
	count, faces, err := r.poolSize(d)
	if err == nil {
		err = r.pushDice(d, count, faces)
	}
	return r.expr.ErrorAt(d.Pos, err)
}

// finishPool totals the pool, records it as term, and takes it off the stack.
func (r *Roller) finishPool(term Node, base int, tally *Tally) (total Number, err error) {
	if tally != nil {
		total, err = r.count(base, tally)
	} else {
		for i := base; i < len(r.dice) && err == nil; i++ {
			if die := &r.dice[i]; die.Kept() {
				total, err = total.Add(die.Value)
			}
		}
	}
	if r.record != nil {
		notation := format(term)
		r.written += len(notation)
		r.record.Terms = append(r.record.Terms, Term{Notation: notation, Dice: slices.Clone(r.dice[base:]), Total: total})
	}
	r.dice = r.dice[:base]
	return total, err
}

func (r *Roller) count(base int, tally *Tally) (Number, error) {
	success, err := r.eval(tally.Success.Value)
	var failure Number
	if err == nil && tally.Failure != nil {
		failure, err = r.eval(tally.Failure.Value)
	}
	count := 0
	for i := base; i < len(r.dice); i++ {
		die := &r.dice[i]
		die.Success = die.Kept() && tally.Success.Op.Holds(die.Value, success)
		if die.Success {
			count++
		}
		die.Failure = die.Kept() && tally.Failure != nil && tally.Failure.Op.Holds(die.Value, failure)
		if die.Failure {
			count--
		}
	}
	return Int(count), err
}
