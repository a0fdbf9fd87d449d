package dice

import (
	"slices"
	"strings"
)

const (
	maxDiceListed  = 40  // a term is written out die by die only while that stays readable
	maxFoundryDice = 999 // in one term
)

// diceTerm returns d as it is if the tool has it, or else in other terms with the same odds.
func (t *translator) diceTerm(d *Dice) Node {
	if count, _ := fixedQuantity(d.Count); t.dialect == Foundry && count > maxFoundryDice {
		return t.refuse(d, "it rolls at most 999 dice in a term")
	}
	if d.Kind == Listed {
		return t.refuse(d, "it has no dice with listed faces")
	}
	if slices.ContainsFunc(d.Mods, func(m Modifier) bool { return m.Kind.RerollsByRank() }) {
		return t.refuse(d, "it cannot reroll the lowest or highest dice")
	}
	if n := t.native(d); n != nil {
		return n
	}
	if n := t.withoutLastModifier(d); n != nil {
		return t.translateAs(d, n)
	}
	var selections []Modifier
	for _, mod := range d.Mods {
		if mod.Kind.discards() {
			selections = append(selections, mod)
		}
	}
	pooled := selections != nil || d.Tally != nil
	singles, ok := singleDice(d, pooled)
	switch {
	case !ok || (len(singles) == 1 && !pooled):
		return t.refuse(d, "")
	case pooled:
		return t.translateAs(d, &Group{Members: singles, Mods: selections, Tally: d.Tally})
	}
	return t.translateAs(d, sumOf(singles))
}

// translateAs translates other in place of n, which is the part that an error names.
func (t *translator) translateAs(n, other Node) Node {
	if t.err != nil {
		return n
	}
	other = t.translate(other)
	if t.err != nil {
		t.err = nil
		return t.refuse(n, "")
	}
	return other
}

// native returns a dice term or group with its parts translated, if the tool reads the text of that as the same term.
func (t *translator) native(n Node) Node {
	term, whole := termOf(n), holdsWholeValues(n)
	n = MapChildren(n, func(child Node) Node { return child })
	mods, tally := modifiersOf(n)
	for i, mod := range *mods {
		(*mods)[i].Targets = t.plainTargets(mod, &term, whole)
		term.apply(mod)
	}
	*mods = slices.DeleteFunc(*mods, func(m Modifier) bool { return m.Amount == nil && len(m.Targets) == 0 })
	if tally != nil {
		tally.Success = t.plainTarget(tally.Success, &term, whole)
		if tally.Failure != nil {
			*tally.Failure = t.plainTarget(*tally.Failure, &term, whole)
		}
	}
	n = MapChildren(n, t.translate)
	if t.dialect == Roll20 {
		n = withRollsOnly(n)
	} else if g, isGroup := n.(*Group); isGroup {
		g.Members = mapNodes(g.Members, t.withoutBrackets)
	}
	if t.err != nil || !t.readsBack(n) {
		return nil
	}
	return n
}

// plainTargets leaves out rerolls and explosions that no die can start.
func (t *translator) plainTargets(mod Modifier, term *writtenTerm, whole bool) (plain []Target) {
	for _, target := range mod.Targets {
		if target.Value == nil && t.dialect == Foundry { // its own default on Fate dice is +1
			target.Value = t.defaultTarget(mod.Kind, term.faces, false)
		}
		if mod.Kind.Filters() || !isConst(target.Value) || term.canMeet(target) {
			plain = append(plain, t.plainTarget(target, term, whole))
		}
	}
	return plain
}

// plainTarget avoids what the tool cannot spell: Roll20's strict signs, and Foundry's -1.
func (t *translator) plainTarget(target Target, term *writtenTerm, whole bool) Target {
	value, _ := constValue(target.Value)
	switch {
	case t.dialect == Roll20 && whole:
		return inclusive(target)
	case t.dialect == Foundry && term.values.Low == -1 && value == Int(-1) && (target.Op == Equal || target.Op == LessOrEqual):
		return Target{Less, &smallConsts[0]}
	}
	return target
}

// readsBack asks the dialect's parser, which knows the order in which the tool applies modifiers and what it refuses.
func (t *translator) readsBack(n Node) bool {
	mods, tally := modifiersOf(n)
	if t.dialect == Foundry && (strings.Contains(t.modifiers(n, *mods, tally), "(") || rerollsOnceAfterDrop(*mods)) {
		return false
	}
	read, err := Notation{Dialect: t.dialect, Stored: true}.Parse(t.node(n))
	if err != nil {
		return false
	}
	readMods, readTally := modifiersOf(read.root)
	if g, ok := n.(*Group); ok && g.Pooled != read.root.(*Group).Pooled {
		return false
	}
	sameTarget := func(a, b Target) bool { return a.Op == b.Op }
	sameModifier := func(a, b Modifier) bool {
		return a.Kind == b.Kind && slices.EqualFunc(a.Targets, b.Targets, sameTarget)
	}
	return readMods != nil && slices.EqualFunc(*mods, *readMods, sameModifier) && slices.EqualFunc(tally.targets(), readTally.targets(), sameTarget)
}

// rerollsOnceAfterDrop finds where Foundry, having passed a dropped die, can reroll a new one.
func rerollsOnceAfterDrop(mods []Modifier) bool {
	for i, mod := range mods {
		if mod.Kind == RerollOnce && anySelects(mods[:i]) {
			return true
		}
	}
	return false
}

func (t *Tally) targets() []Target {
	switch {
	case t == nil:
		return nil
	case t.Failure == nil:
		return []Target{t.Success}
	}
	return []Target{t.Success, *t.Failure}
}

// withoutLastModifier returns another way to say d that does without its last modifier, or nil.
func (t *translator) withoutLastModifier(d *Dice) Node {
	if len(d.Mods) == 0 || d.Tally != nil {
		return nil
	}
	earlier, last := slices.Clip(d.Mods[:len(d.Mods)-1]), d.Mods[len(d.Mods)-1]
	with := func(mods []Modifier) Node {
		return &Dice{Count: d.Count, Sides: d.Sides, Kind: d.Kind, List: d.List, Mods: mods}
	}
	switch {
	case last.Kind == AtLeast && leavesOneDie(d.Count, earlier):
		return call("max", with(earlier), last.Amount)
	case last.Kind == AtMost && leavesOneDie(d.Count, earlier):
		return call("min", with(earlier), last.Amount)
	case last.Kind == Compound && t.dialect == Foundry: // a sum does not show which die an extra one joined
		return with(append(earlier, Modifier{Kind: Explode, Targets: last.Targets}))
	case last.Kind == ExplodeOnce && t.dialect == Foundry && explodesOnHighest(d): // a cap at two highest faces undoes a second extra die
		exploding := with(append(earlier, Modifier{Kind: Explode, Targets: last.Targets}))
		return extremeOf("min", exploding, constant(Int(2*d.fixedFaces().High())))
	case last.Kind == ExplodeOnce && t.dialect == Roll20 && explodesOnHighest(d):
		high := d.fixedFaces().High()
		if leavesOneDie(d.Count, nil) { // a second extra die takes two highest faces, so a cap at their sum undoes it
			compounding := append([]Modifier{{Kind: Compound, Targets: []Target{{}}}}, earlier...)
			return call("min", with(compounding), constant(Int(2*high)))
		}
		extra := &Dice{Count: &smallConsts[1], Sides: d.Sides}
		return call("min", doublingHighest(with(earlier), high), operate(extra, Add, high))
	}
	return nil
}

// doublingHighest leaves a die as it is, except that high becomes twice that. It names the die only once.
func doublingHighest(die Node, high int64) Node {
	lessOne := operate(operate(operate(die, Modulo, high), Add, 2*high-1), Modulo, 2*high)
	return operate(lessOne, Add, 1)
}

func operate(x Node, op Op, y int64) Node { return &Binary{Op: op, X: x, Y: constant(Int(y))} }

// explodesOnHighest reports whether d ends by exploding one kept die on its highest face, after nothing but keeps and floors below that.
func explodesOnHighest(d *Dice) bool {
	faces, last := d.fixedFaces(), len(d.Mods)-1
	targets := d.Mods[last].Targets
	value, _ := constValue(targets[0].Value)
	onHighest := targets[0].Value == nil || (value == Int(faces.High()) && (targets[0].Op == Equal || targets[0].Op == GreaterOrEqual))
	harmless := func(m Modifier) bool {
		floor, known := fixedQuantity(m.Amount)
		return m.Kind.Selects() || (m.Kind == AtLeast && known && int64(floor) < faces.High())
	}
	return d.Kind == Numbered && faces.Count > 1 && len(targets) == 1 && onHighest &&
		leavesOneDie(d.Count, d.Mods[:last]) && all(d.Mods[:last], harmless)
}

// singleDice lists the dice of d one by one, each with the modifiers that act on it alone.
// If they are to be pooled, each must stay one die.
func singleDice(d *Dice, pooled bool) (singles []Node, ok bool) {
	count, ok := fixedQuantity(d.Count)
	single := &Dice{Count: &smallConsts[1], Sides: d.Sides, Kind: d.Kind, List: d.List}
	selected, filtered := false, false
	for _, mod := range d.Mods {
		selected, filtered = selected || mod.Kind.discards(), filtered || mod.Kind.Filters()
		ok = ok && !filtered && !mod.Kind.RerollsByRank() && (!selected || !mod.Kind.rollsDice())
		if !mod.Kind.discards() {
			single.Mods = append(single.Mods, mod)
		}
	}
	MapChildren(single, func(shared Node) Node { // each copy would roll it anew
		ok = ok && !hasDice(shared)
		return shared
	})
	if !ok || count == 0 || count > maxDiceListed || (pooled && !leavesOneDie(single.Count, single.Mods)) {
		return nil, false
	}
	return slices.Repeat([]Node{single}, count), true
}

func sumOf(terms []Node) Node {
	sum := terms[0]
	for _, term := range terms[1:] {
		sum = &Binary{Op: Add, X: sum, Y: term}
	}
	return sum
}
