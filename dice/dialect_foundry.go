package dice

import (
	"errors"
	"slices"
)

var foundrySpellings = []spelling{
	{"kh", KeepHighest}, {"kl", KeepLowest}, {"k", KeepHighest}, {"dh", DropHighest}, {"dl", DropLowest}, {"d", DropLowest},
	{"xo", ExplodeOnce}, {"x", Explode}, {"rr", Reroll}, {"r", RerollOnce}, {"min", AtLeast}, {"max", AtMost},
}

func (p *parser) foundryModifiers(term *writtenTerm) (mods []Modifier, tally *Tally) {
	deductible := false
	for run := p.pos; p.err == nil && isLetter(p.at(0)) && !p.seesMargin(term); {
		pos := p.pos
		switch {
		case p.sees("sf"):
			p.lacks(pos, "sf", "")
		case p.take("ro"):
			p.refuseWith(pos, "Foundry has no ro, and takes it for r1 whatever its target",
				meaning{p.text[term.start:pos+1] + p.text[p.pos:], "to reroll once"})
		case p.take("even") || p.take("odd"):
			p.refuseFoundryOrder(KeepMatching, mods, nil, term, pos)
			mods = p.addModifier(mods, p.foundryParity(term, pos), false, term, pos)
			p.refuseSecondCount(tally, pos)
			if isLetter(p.at(0)) {
				p.lacks(p.pos, "modifiers after even and odd", "")
			}
			tally = &Tally{Success: Target{GreaterOrEqual, &smallConsts[1]}}
		case p.take("cs") || p.take("cf"):
			deductible = p.text[pos+1]|0x20 == 's'
			p.refuseSecondCount(tally, pos)
			tally = &Tally{Success: p.foundryTarget(term, pos)}
		case p.take("df"):
			p.foundryDeduction(tally, deductible, term, pos)
			deductible = false
		default:
			kind, found := p.mark(foundrySpellings)
			if !found {
				return mods, tally
			}
			p.refuseFoundryOrder(kind, mods, tally, term, pos)
			mods = p.addModifier(mods, p.foundryModifier(kind, term, pos), false, term, pos)
		}
		if p.err == nil && !isLetter(p.text[p.pos-1]) {
			if run < pos {
				p.failf(run, "in %s, Foundry loses the number; give each modifier its own, as in kh1min10 or x6kh3", p.since(run))
			}
			run = p.pos
		}
	}
	return mods, tally
}

// refuseFoundryOrder looks at a modifier that follows others.
func (p *parser) refuseFoundryOrder(kind ModKind, earlier []Modifier, tally *Tally, term *writtenTerm, pos int) {
	switch {
	case tally != nil && !kind.Selects() && !kind.Explodes():
		p.lacks(pos, "mixing of a count with the values of dice changed after it", "write the count last")
	case term.limit != nil:
		p.lacks(pos, "modifiers after an explosion that has a limit, except a count", "")
	case kind == ExplodeOnce && anySelects(earlier):
		p.fail(pos, errors.New("after a keep or drop, Foundry's xo can go on exploding; explode with x and cap the total, as in {2d12kh1x, 24}kl"))
	}
}

func anySelects(mods []Modifier) bool {
	return slices.ContainsFunc(mods, func(m Modifier) bool { return m.Kind.Selects() })
}

// foundryLimit reads the most explosions, which is a number that has a comparison after it.
func (p *parser) foundryLimit(kind ModKind, term *writtenTerm, pos int) {
	if !p.seesArgument() {
		return
	}
	start := p.pos
	ahead := p.scanner
	for isNameByte(ahead.at(0)) && (isDigit(ahead.at(0)) || p.at(0) == '@') || ahead.at(0) == '@' || ahead.at(0) == '.' {
		ahead.pos++
	}
	if ahead.at(0) < '<' || ahead.at(0) > '>' {
		return
	}
	_, onDice := term.node.(*Dice)
	switch most, written := fixedQuantity(p.argument()); {
	case kind.Rerolls():
		p.lacks(pos, "limit on the number of rerolls (r1=1)", "")
	case !onDice || !written || most < 1 || most > maxExplosionLimit:
		p.lacks(start, "limit on explosions, except a number from 1 to 20 on dice", "")
	default:
		term.limit = &explosionLimit{most}
	}
}

func (p *parser) foundryModifier(kind ModKind, term *writtenTerm, pos int) Modifier {
	if kind.rollsDice() {
		p.foundryLimit(kind, term, pos)
	}
	mod := p.modifier(kind, term, pos)
	if kind.Rerolls() && mod.Targets[0].Value == nil {
		mod.Targets[0].Value = &smallConsts[1] // on Fate dice too
	}
	if value, known := constValue(mod.Amount); known && !value.IsWhole() {
		p.foreign(pos, "fraction in a modifier", "")
	}
	return mod
}

// foundryTarget reads the target of a count. Foundry's own default for one that is missing matches no die.
func (p *parser) foundryTarget(term *writtenTerm, pos int) Target {
	target, _ := p.target(term)
	if target.Value == nil {
		p.failf(pos, "%s needs a target, as in %[1]s=6 or %[1]s>=5", p.since(pos))
		target.Value = &smallConsts[0]
	}
	return target
}

func (p *parser) refuseSecondCount(first *Tally, pos int) {
	if first != nil {
		p.fail(pos, errors.New("in Foundry a second count replaces the first; to subtract failures, write df"))
	}
}

// foundryParity keeps the faces that the even or odd at pos counts.
func (p *parser) foundryParity(term *writtenTerm, pos int) Modifier {
	mod, face := Modifier{Kind: KeepMatching}, int64(1)
	if p.text[pos]|0x20 == 'e' {
		face++
	}
	if term.faces.Count < 2 || term.faces.Count > 2*MaxModifiers {
		p.lacks(pos, "even and odd, except on dice with a written number of sides from 2 to 64", "")
	}
	for ; p.err == nil && face <= term.faces.Count; face += 2 {
		mod.Targets = append(mod.Targets, Target{Equal, constant(Int(face))})
	}
	return mod
}

// foundryDeduction reads df, which makes each failure count -1. With no target, whatever is not a success fails.
func (p *parser) foundryDeduction(tally *Tally, deductible bool, term *writtenTerm, pos int) {
	if _, onGroup := term.node.(*Group); onGroup {
		p.foreign(pos, "df on a pool", "")
	}
	if !deductible {
		p.lacks(pos, "df except once, after cs", "")
		return
	}
	failure, _ := p.target(term)
	if failure.Value == nil {
		failure = Target{tally.Success.Op.negated(), tally.Success.Value}
	}
	if !exclusive(tally.Success, failure) {
		p.lacks(pos, "df on faces that may also succeed", "")
	}
	tally.Failure = &failure
}

// exclusive reports whether no number meets both targets.
func exclusive(a, b Target) bool {
	x, xKnown := constValue(a.Value)
	y, yKnown := constValue(b.Value)
	if !xKnown || !yKnown {
		return a.Value == b.Value && a.Op == b.Op.negated() && !hasDice(a.Value)
	}
	return !Faces{Low: 1, Step: 1, Count: MaxSides}.anyFace(Tests{{a.Op.negated(), x}, {b.Op.negated(), y}}, false)
}

func (p *parser) seesMargin(term *writtenTerm) bool {
	_, onDice := term.node.(*Dice)
	return onDice && p.sees("ms")
}

// foundryDice fits a term that was just read to what Foundry does with it, and reads a closing ms.
func (p *parser) foundryDice(d *Dice) Node {
	if d.Kind == Fate && (d.Tally != nil || p.sees("ms") || !all(d.Mods, func(m Modifier) bool { return m.Kind.Selects() || m.Kind.Rerolls() })) {
		p.fail(d.Pos, errors.New("in Foundry, Fate dice can only be kept, dropped and rerolled"))
	}
	count, known := fixedQuantity(d.Count)
	p.refuseFoundrySelection(d.Pos, count, known, d.Mods)
	if d.Tally != nil { // a count sees the faces as rolled
		d.Mods = slices.DeleteFunc(d.Mods, func(m Modifier) bool { return m.Kind.clamps() })
	}
	for i, mod := range d.Mods {
		if mod.Kind.clamps() && !all(d.Mods[i+1:], func(later Modifier) bool { return unaffected(later, mod, d, p.last.faces) }) {
			p.lacks(d.Pos, "modifiers that look past an earlier min or max to the face rolled", "write min and max last, once each")
		}
	}
	pos, term := p.pos, p.last
	if term.limit != nil && hasDice(&Group{Members: []Node{d.Sides}, Mods: d.Mods[len(d.Mods)-1:], Tally: d.Tally}) {
		p.lacks(d.Pos, "limit on explosions together with rolled sides or targets", "")
		return d
	}
	p.refuseAlwaysZero(&term)
	total := term.limit.apply(d)
	if !p.take("ms") {
		return total
	}
	target := p.foundryTarget(&term, pos)
	if target.Op == Less || target.Op == LessOrEqual {
		return &Binary{Add, &Unary{Negate, total}, target.Value, pos}
	}
	return &Binary{Subtract, total, target.Value, pos}
}

// refuseFoundrySelection refuses the amounts with which Foundry does not do as it is told.
func (p *parser) refuseFoundrySelection(pos, count int, known bool, mods []Modifier) {
	for i, mod := range mods {
		amount, written := fixedQuantity(mod.Amount)
		from, to, fixed := keptRange(count, mods[:i])
		switch {
		case !mod.Kind.Selects() || !written:
		case amount == 0:
			p.fail(pos, errors.New("to keep or drop 0 dice means 1 in Foundry"))
		case !mod.Kind.keeps() && known && fixed && amount >= to-from && to > from:
			p.fail(pos, errors.New("told to drop every die, Foundry drops none"))
		}
	}
}

// unaffected reports whether a later modifier of d does the same to a die's face as to its value after clamp.
func unaffected(later, clamp Modifier, d *Dice, faces Faces) bool {
	if later.Kind.Selects() { // a clamp keeps the dice in order, unless new ones come after it
		first := slices.IndexFunc(d.Mods, func(m Modifier) bool { return m.Kind.clamps() })
		return all(d.Mods[first:], func(m Modifier) bool { return !m.Kind.rollsDice() })
	}
	bound, known := constValue(clamp.Amount)
	if !known || faces.Count == 0 {
		return false
	}
	if later.Kind.clamps() {
		other, known := constValue(later.Amount)
		return known && later.Kind != clamp.Kind && (bound == other || (bound.Cmp(other) < 0) == (clamp.Kind == AtLeast))
	}
	test := Test{later.Targets[0].Op, faces.DefaultTarget(later.Kind)}
	if value := later.Targets[0].Value; value != nil {
		test.Value, known = constValue(value)
	}
	low, high := faces.Low, min(bound.Int64(), faces.High())
	if clamp.Kind == AtMost {
		low, high = max(bound.Int64(), faces.Low), faces.High()
	}
	moved := Faces{Low: low, Step: 1, Count: high - low + 1}
	return known && (high < low || !moved.anyFace(Tests{test}, !test.Op.Holds(bound, test.Value)))
}
