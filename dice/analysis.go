package dice

import "slices"

// What can be told of a tree without rolling it. Where unsure, each answers no.

func hasDice(n Node) bool {
	found := false
	var visit func(Node) Node
	visit = func(n Node) Node {
		switch n.(type) {
		case *Dice, *Repeat, *Until:
			found = true
		case *Maximum:
		default:
			MapChildren(n, visit)
		}
		return n
	}
	visit(n)
	return found
}

// contains reports whether n or anything in it is a T.
func contains[T Node](n Node) bool {
	found := false
	Walk(n, func(n Node) {
		_, is := n.(T)
		found = found || is
	})
	return found
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// isWhole reports whether n is always a whole number.
func isWhole(n Node) bool { return wholeNames(nil).isWhole(n) }

// wholeNames are the named rolls around a node that are always whole.
type wholeNames []string

func (w wholeNames) isWhole(n Node) bool {
	switch n := unlabelled(n).(type) {
	case *Const:
		return n.Value.IsWhole()
	case *Ref:
		return slices.Contains(w, n.Name)
	case *Unary:
		return w.isWhole(n.X)
	case *Binary:
		return n.Op.Compares() || (n.Op != Divide && w.isWhole(n.X) && w.isWhole(n.Y))
	case *Call:
		return n.Table == nil && (slices.Contains([]string{"floor", "ceil", "round", "trunc"}, n.Func) || all(n.Args, w.isWhole))
	case *Dice, *Group:
		return isCount(n) || holdsWholeValues(n)
	case *If:
		return w.isWhole(n.Then) && w.isWhole(n.Else)
	case *PoolCall:
		return n.Func > Nth || w.isWhole(n.Pool)
	case *Let:
		return w.isWhole(n.Value) && append(w, n.Name).isWhole(n.Body)
	}
	return false
}

// holdsWholeValues reports whether each die of a dice term, or each member of a group, is always whole.
func holdsWholeValues(term Node) bool {
	switch term := term.(type) {
	case *Group:
		return all(term.Members, isWhole)
	case *Dice:
		return all(term.Mods, func(m Modifier) bool { return !m.Kind.clamps() || isWhole(m.Amount) })
	}
	return false
}

func isNeverNegative(n Node) bool {
	switch n := unlabelled(n).(type) {
	case *Const:
		return n.Value.Sign() >= 0
	case *Binary:
		return n.Op != Subtract && isNeverNegative(n.X) && isNeverNegative(n.Y)
	case *Call:
		return n.Table == nil && (n.Func == "abs" || all(n.Args, isNeverNegative))
	case *Dice:
		return n.fixedFaces().Low >= 0 && n.Tally == nil && all(n.Mods, func(m Modifier) bool { return m.Kind != AtMost || isNeverNegative(m.Amount) })
	}
	return false
}

// modifiersOf returns the modifiers and tally of a dice term or group, and nil for any other node.
func modifiersOf(n Node) (*[]Modifier, *Tally) {
	switch n := n.(type) {
	case *Dice:
		return &n.Mods, n.Tally
	case *Group:
		return &n.Mods, n.Tally
	}
	return nil, nil
}

func isCount(n Node) bool {
	_, tally := modifiersOf(n)
	return tally != nil
}

// fixedQuantity returns n if it is a written number of dice.
func fixedQuantity(n Node) (int, bool) {
	value, known := constValue(n)
	quantity, err := Quantity(value)
	return quantity, known && err == nil
}

// fixedFaces returns the faces of d, or none if its sides are computed or impossible.
func (d *Dice) fixedFaces() (faces Faces) {
	if sides, known := constValue(d.Sides); known {
		faces, _ = d.Faces(sides)
	}
	return faces
}

// keptRange returns the ranks [from, to), from the lowest, that mods always leave of n dice.
func keptRange(n int, mods []Modifier) (from, to int, fixed bool) {
	to = n
	for _, mod := range mods {
		amount, known := fixedQuantity(mod.Amount)
		switch {
		case mod.Kind.Selects() && known:
			low, high := mod.Kind.Kept(to-from, amount)
			from, to = from+low, from+high
		case !mod.Kind.Rerolls() && !mod.Kind.RerollsByRank() && !mod.Kind.clamps() && mod.Kind != Compound:
			return 0, 0, false
		}
	}
	return from, to, true
}

// leavesOneDie reports whether mods always leave one of count dice.
func leavesOneDie(count Node, mods []Modifier) bool {
	n, known := fixedQuantity(count)
	from, to, fixed := keptRange(n, mods)
	return known && fixed && to-from == 1
}

// outerRolls returns the dice terms and groups of n that are inside no other, nor inside a node that is skipped.
func outerRolls(n Node, skipped func(Node) bool) (rolls []Node) {
	var visit func(Node) Node
	visit = func(n Node) Node {
		if skipped(n) {
			return n
		}
		switch n.(type) {
		case *Dice, *Group:
			rolls = append(rolls, n)
			return n
		}
		return MapChildren(n, visit)
	}
	visit(n)
	return rolls
}

// inclusive returns a target without < or > that the same whole numbers meet.
func inclusive(t Target) Target {
	if !t.Op.strict() {
		return t
	}
	rounding, step := "floor", Add
	if t.Op == Less {
		rounding, step = "ceil", Subtract
	}
	if !isWhole(t.Value) {
		t.Value = fold(call(rounding, t.Value))
	}
	return Target{t.Op + 1, fold(&Binary{Op: step, X: t.Value, Y: &smallConsts[1]})}
}

func call(function string, args ...Node) *Call { return &Call{Func: function, Args: args} }

func explodes(n Node) bool {
	found := false
	Walk(n, func(n Node) {
		d, isDice := n.(*Dice)
		found = found || (isDice && slices.ContainsFunc(d.Mods, func(m Modifier) bool { return m.Kind.Explodes() }))
	})
	return found
}

func sizeOf(n Node) (nodes int) {
	Walk(n, func(Node) { nodes++ })
	return nodes
}
