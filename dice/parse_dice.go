package dice

import (
	"errors"
	"slices"
)

// dice reads a dice term from its "d". A nil count means that none was written.
func (p *parser) dice(start int, count Node) Node {
	d := &Dice{Count: count, Pos: start}
	if count == nil {
		d.Count = &smallConsts[1]
	}
	p.pos++
	if p.Dialect == Statline && p.at(0) == '{' {
		d.List = p.faceList()
		d.Kind, d.Sides = Listed, constant(Int(len(*d.List)))
	} else {
		d.Kind, d.Sides = p.sides()
	}
	if p.err != nil {
		return &smallConsts[0]
	}
	if p.Dialect == Roll20 {
		p.roll20Pool(d)
	}
	term := writtenTerm{node: d, start: start, bare: count == nil}
	p.readPool(d, &term)
	p.refuseDigitDice(d, start)
	d.Mods, d.Tally = p.modifiers(&term)
	p.last = term
	switch {
	case p.err != nil:
		return d
	case p.Dialect == Foundry:
		return p.foundryDice(d)
	case p.Dialect == Avrae:
		p.applyAdvantage(d)
	}
	p.refuseAlwaysZero(&term)
	if term.matching != nil {
		return p.roll20Sets(d, term.matching)
	}
	return term.limit.apply(d)
}

func (p *parser) sides() (DieKind, Node) {
	switch c := p.at(0); {
	case p.Dialect == Avrae && c != '%' && !isDigit(c):
		p.foreign(p.pos, "such die", "a number or % follows the d")
	case p.take("%"):
		if p.Dialect == Avrae || (p.Dialect == Statline && p.take("0")) {
			return Tens, &smallConsts[10]
		}
		return Numbered, &smallConsts[100]
	case p.take("f"):
		return Fate, &smallConsts[3]
	case p.seesArgument():
		return Numbered, p.argument()
	case c == '{':
		p.foreign(p.pos, "die with listed faces", "")
	case p.Dialect == Foundry && c == 'c':
		p.lacks(p.pos, "coins (dc)", "3d2cs=2 counts the heads of 3")
	}
	p.failf(p.pos, "expected the die's sides straight after the d, but found %s", p.next())
	return Numbered, nil
}

// faceList reads numbers and ranges between braces. It returns at least one face.
func (p *parser) faceList() *FaceList {
	open := p.pos
	p.pos++
	var list FaceList
	for more := true; more; more = p.take(",") {
		pos, low := p.pos, p.listedFace()
		high := low
		if p.take("..") {
			high = p.listedFace()
		}
		if high < low {
			p.failf(pos, "a range of faces starts with its lowest: %d..%d", high, low)
		} else if int64(len(list))+high-low >= MaxListedFaces {
			p.fail(pos, errors.New("a die can have at most 10,000 listed faces"))
		}
		if p.err != nil {
			return &FaceList{0}
		}
		for face := low; face <= high; face++ {
			list = append(list, face)
		}
	}
	if p.at(0) == ':' {
		p.fail(p.pos, errors.New("to make a face more likely, list it again, as in d{1,1,1,2}"))
	}
	p.close(open, "}")
	slices.Sort(list)
	return &list
}

func (p *parser) listedFace() int64 {
	p.skipSpace()
	pos, sign := p.pos, int64(1)
	if p.take("-") {
		sign = -1
	} else {
		p.take("+")
	}
	if !isDigit(p.at(0)) {
		p.failf(p.pos, "expected a face but found %s; faces are whole numbers and ranges, as in d{-1,0,2..5}", p.next())
	}
	face := p.number()
	if !face.IsWhole() || face.num > MaxSides {
		p.fail(pos, errors.New("a face is a whole number, at most 1,000,000,000 from 0"))
		return 0
	}
	p.skipSpace()
	return sign * face.num
}

// readPool refuses a written count or number of sides that could never be rolled.
func (p *parser) readPool(d *Dice, term *writtenTerm) {
	if count, ok := constValue(d.Count); ok {
		n, err := Quantity(count)
		p.fail(d.Pos, err)
		term.single = n == 1
	}
	if sides, ok := constValue(d.Sides); ok {
		faces, err := d.Faces(sides)
		p.fail(d.Pos, err)
		term.faces, term.values = faces, faces
	}
}

func (p *parser) group() Node {
	g := &Group{Pos: p.pos}
	var commas bool
	g.Members, commas = p.list("}", p.Dialect == Statline)
	term := writtenTerm{node: g, start: g.Pos}
	g.Mods, g.Tally = p.modifiers(&term)
	p.validateGroupModifiers(g)
	switch {
	case p.err != nil:
	case p.Dialect == Foundry:
		p.refuseFoundrySelection(g.Pos, len(g.Members), true, g.Mods)
	case p.Dialect == Roll20:
		p.roll20Group(g)
	case !commas && (g.Mods != nil || g.Tally != nil):
		p.poolDice(g)
	case !commas:
		if terms, onlyDice := addedDice(nil, g.Members[0]); onlyDice {
			g.Members, g.Pooled = terms, true
		}
	}
	p.refuseAlwaysZero(&term)
	p.last = term
	return g
}

func (p *parser) validateGroupModifiers(g *Group) {
	if slices.ContainsFunc(g.Mods, func(m Modifier) bool { return !m.Kind.discards() }) {
		p.fail(g.Pos, errors.New("a group can only keep, drop and count; put other modifiers on the dice inside it"))
	}
}

// poolDice makes a group of one sum see its single dice.
func (p *parser) poolDice(g *Group) {
	if slices.ContainsFunc(g.Mods, func(m Modifier) bool { return m.Kind.Filters() }) {
		p.fail(g.Pos, errors.New("kv and dv look at each die alone, so put them on the dice inside the braces"))
	}
	g.Members, g.Pooled = addedDice(nil, g.Members[0])
	if !g.Pooled {
		p.fail(g.Pos, errors.New("braces with no comma keep or count single dice, so they hold only dice added together; "+
			"move other terms outside, or list totals between commas"))
	}
}

// addedDice appends the terms of the sum n, and reports whether all are dice terms.
func addedDice(terms []Node, n Node) ([]Node, bool) {
	if sum, ok := n.(*Binary); ok && sum.Op == Add {
		terms, leftOK := addedDice(terms, sum.X)
		terms, rightOK := addedDice(terms, sum.Y)
		return terms, leftOK && rightOK
	}
	d, ok := unlabelled(n).(*Dice)
	return append(terms, n), ok && d.Tally == nil
}
