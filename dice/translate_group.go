package dice

import (
	"slices"
	"strings"
)

func (t *translator) groupTerm(g *Group) Node {
	switch {
	case len(g.Mods) == 0 && g.Tally == nil:
		return t.translate(sumOf(g.Members))
	case t.dialect == Foundry && !hasDice(g):
		return t.refuse(g, "it skips the modifiers of a pool that has no dice")
	case g.Pooled:
		return t.pooledGroup(g)
	case t.dialect == Roll20 && len(g.Members) == 1:
		return t.loneTotal(g)
	}
	if n := t.native(g); n != nil {
		return n
	}
	// Any run of keeps and drops comes to one keep and one drop.
	n := len(g.Members)
	from, to, fixed := keptRange(n, g.Mods)
	if fixed && from == to {
		return &smallConsts[0]
	}
	short := &Group{Members: g.Members, Tally: g.Tally, Mods: []Modifier{{Kind: KeepHighest, Amount: constant(Int(n - from))}}}
	if to < n {
		short.Mods = append(short.Mods, Modifier{Kind: DropHighest, Amount: constant(Int(n - to))})
	}
	if fixed {
		if n := t.native(short); n != nil {
			return n
		}
	}
	return t.refuse(g, "")
}

// pooledGroup falls back on listing each die as a member.
func (t *translator) pooledGroup(g *Group) Node {
	staysDice := func(member Node) bool { return t.native(unlabelled(member)) != nil }
	if t.dialect == Roll20 && all(g.Members, staysDice) {
		if n := t.native(g); n != nil {
			return n
		}
	}
	listed := &Group{Mods: g.Mods, Tally: g.Tally}
	for _, member := range g.Members {
		d := unlabelled(member).(*Dice)
		singles, ok := singleDice(d, true)
		if !ok || slices.ContainsFunc(d.Mods, func(m Modifier) bool { return m.Kind.discards() }) {
			return t.refuse(g, "")
		}
		listed.Members = append(listed.Members, singles...)
	}
	return t.translateAs(g, listed)
}

// loneTotal tests one total in Roll20, where a group of one member counts its dice: it adds a member that cannot succeed.
func (t *translator) loneTotal(g *Group) Node {
	if n := t.native(g); n != nil && hasDice(g.Members[0]) {
		return n
	}
	if len(g.Mods) > 0 || g.Tally.Failure != nil || !isConst(g.Tally.Success.Value) {
		return t.refuse(g, "")
	}
	target, step := g.Tally.Success, Subtract
	if target.Op == Less || target.Op == LessOrEqual {
		step = Add
	}
	miss := fold(&Binary{Op: step, X: target.Value, Y: &smallConsts[1]})
	return t.translateAs(g, &Group{Members: []Node{g.Members[0], miss}, Tally: g.Tally})
}

// withRollsOnly makes a roll of each plain number in a group, as Roll20 will not mix the two.
func withRollsOnly(n Node) Node {
	g, ok := n.(*Group)
	isNumber := func(member Node) bool { return outerRolls(member, isCount) == nil }
	if !ok || all(g.Members, isNumber) {
		return n
	}
	for i, member := range g.Members {
		if isNumber(member) {
			g.Members[i] = tidySum(&Binary{Op: Add, X: &Dice{Count: &smallConsts[0], Sides: &smallConsts[1]}, Y: member})
		}
	}
	return g
}

// extremeOf returns the function min or max as a group.
func extremeOf(function string, members ...Node) *Group {
	keep := KeepHighest
	if function == "min" {
		keep = KeepLowest
	}
	return &Group{Members: members, Mods: []Modifier{{Kind: keep, Amount: &smallConsts[1]}}}
}

// withoutBrackets rewrites a translated member of a group for Foundry, whose version 11 takes no round brackets inside braces.
func (t *translator) withoutBrackets(member Node) Node {
	flat := flattened(member)
	inside := t.writer
	inside.inBraces = true
	if strings.Contains(inside.node(flat), "(") {
		return t.refuse(member, "it takes no round brackets inside braces")
	}
	return flat
}

// flattened opens the brackets of sums, and makes groups of min and max.
func flattened(n Node) Node {
	var sum Node
	var add func(n Node, op Op)
	add = func(n Node, op Op) {
		switch term := n.(type) {
		case *Unary:
			add(term.X, Add+Subtract-op)
			return
		case *Binary:
			if term.Op == Add || term.Op == Subtract {
				add(term.X, op)
				if term.Op == Subtract {
					op = Add + Subtract - op
				}
				add(term.Y, op)
				return
			}
			n = MapChildren(n, flattened)
		case *Call:
			if (term.Func == "min" || term.Func == "max") && hasDice(term) {
				n = extremeOf(term.Func, mapNodes(term.Args, flattened)...)
			}
		}
		switch {
		case sum != nil:
			sum = tidySum(&Binary{Op: op, X: sum, Y: n})
		case op == Add:
			sum = n
		default:
			sum = &Binary{Op: Subtract, X: &smallConsts[0], Y: n}
		}
	}
	add(n, Add)
	return sum
}
