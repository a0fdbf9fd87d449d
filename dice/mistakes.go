package dice

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file refuses text that has a meaning, but hardly the one that its writer had in mind. Stored text is let through.

// refuseRollAsComment refuses 6#4d6kh3. The # is at pos.
func (p *parser) refuseRollAsComment(root Node, comment string, pos int) {
	times, written := fixedQuantity(root)
	if p.err != nil || p.Stored || !written {
		return
	}
	rest := parser{scanner: scanner{source: comment, text: plainPunctuation(comment)}, Notation: Notation{Stored: true}, trial: true}
	if hasDice(rest.expression(precOr)) {
		p.refuseWith(pos, fmt.Sprintf("some bots roll %d times for this, but here # starts a comment; on the command line, give the roll alone with --times %[1]d", times),
			meaning{fmt.Sprintf("repeat(%d, %s)", times, comment), "for the sum of the rolls"})
	}
}

// readsAsDigits reports whether games use these sides for one die to each digit.
func readsAsDigits(sides Node) bool {
	n, _ := constValue(sides)
	return n.IsWhole() && (n.num == 66 || n.num == 666 || n.num == 6666 || n.num == 44 || n.num == 88)
}

// refuseDigitDice refuses d66, whose sides were just read.
func (p *parser) refuseDigitDice(d *Dice, start int) {
	if !readsAsDigits(d.Sides) || p.err != nil || p.Stored || p.Dialect != Statline || !isDigit(p.text[p.pos-1]) {
		return
	}
	lead, sides := strings.TrimRight(p.text[start:p.pos], "0123456789."), format(d.Sides)
	var terms []string
	for place := len(sides) - 1; place > 0; place-- {
		terms = append(terms, "1d"+sides[:1]+"*1"+strings.Repeat("0", place))
	}
	digits := strings.Join(append(terms, "1d"+sides[:1]), "+")
	if count, _ := fixedQuantity(d.Count); count != 1 {
		digits = "repeat(" + format(d.Count) + ", " + digits + ")"
	}
	p.refuseWith(start, fmt.Sprintf("in many games d%s is a d%s for each digit", sides, sides[:1]),
		meaning{digits, "for that"}, meaning{lead + "(" + sides + ")", "for " + sides + " sides"})
}

// refuseLimitAsTarget refuses 6d10x5=10, whose explosion was just read from pos.
func (p *parser) refuseLimitAsTarget(mod Modifier, term *writtenTerm, pos int) {
	if p.err != nil || p.Stored || p.text[pos]|0x20 != 'x' || p.at(0) < '<' || p.at(0) > '>' {
		return
	}
	number := strings.TrimLeft(p.since(pos), "xXoO")
	ahead := p.scanner
	ahead.comparison()
	if _, err := strconv.Atoi(number); err != nil || !isDigit(ahead.at(0)) {
		return
	}
	ahead.number()
	mark, target := "!", ahead.since(p.pos)
	if mod.Kind == ExplodeOnce {
		mark = "xo="
	}
	p.refuseWith(pos, fmt.Sprintf("in the dialect foundry this is at most %s explosions, on %s", number, strings.TrimPrefix(target, "=")),
		meaning{"/pr " + ahead.since(term.start), "to read it as Foundry does"},
		meaning{p.text[term.start:pos] + mark + number + target, "to explode on " + number + " and count dice"})
}

// refuseAlwaysZero refuses modifiers that make a term always 0. A number in brackets is taken as meant.
func (p *parser) refuseAlwaysZero(term *writtenTerm) {
	if term.modifiersAt == term.end || p.err != nil || p.postponed != nil || p.Stored {
		return
	}
	if mods, _ := modifiersOf(term.node); p.Dialect != Statline && *mods == nil {
		return
	}
	if why := whyAlwaysZero(term.node); why != "" && !strings.ContainsAny(p.text[term.modifiersAt:term.end], "([") {
		p.postponed = errorAt(p.source, term.modifiersAt, fmt.Errorf("%s is always 0: %s", p.text[term.start:term.end], why))
	}
}

// whyAlwaysZero says why the modifiers of a dice term or group make it always 0, or returns "".
func whyAlwaysZero(term Node) string {
	mods, tally := modifiersOf(term)
	if *mods == nil && tally == nil {
		return ""
	}
	switch before := maxDiceIn(term); {
	case before == 0:
		return ""
	case maxKept(before, *mods) == 0:
		return "its modifiers keep nothing"
	case tally == nil && !slices.ContainsFunc(*mods, func(m Modifier) bool { return m.Kind.Filters() }):
		return ""
	}
	if d, isDice := term.(*Dice); isDice && d.Mods == nil && tally.Failure == nil {
		return "" // the parser has a better message for it
	}
	values, known := boundaryValues(term)
	switch {
	case !known:
	case len(values) == 0:
		return "its modifiers drop every value that can show"
	case tally != nil && all(values, func(v Number) bool { return scoreOf(v, tally).IsZero() }):
		return "no value that can show adds to the count"
	}
	return ""
}

const unbounded = math.MaxInt32

// maxDiceIn returns the most dice, or members, that the modifiers of a term start with.
func maxDiceIn(term Node) (most int) {
	switch term := term.(type) {
	case *Dice:
		if count, known := fixedQuantity(term.Count); known {
			return count
		}
		return unbounded
	case *Group:
		if !term.Pooled {
			return len(term.Members)
		}
		for _, member := range term.Members {
			d := unlabelled(member).(*Dice)
			most += min(maxKept(maxDiceIn(d), d.Mods), unbounded-most)
		}
	}
	return most
}

func maxKept(most int, mods []Modifier) int {
	for _, mod := range mods {
		amount, known := fixedQuantity(mod.Amount)
		switch {
		case most == 0:
		case mod.Kind.Selects() && known:
			from, to := mod.Kind.Kept(most, amount)
			most = to - from
		case mod.Kind == ExplodeOnce:
			most += min(most, unbounded-most)
		case mod.Kind == Explode || mod.Kind == Penetrate:
			most = unbounded
		}
	}
	return most
}

// boundaryValues returns values that a kept die or member can have, with one on each side of every target that can be.
func boundaryValues(term Node) (values []Number, known bool) {
	mods, tally := modifiersOf(term)
	MapChildren(&Group{Mods: *mods, Tally: tally}, func(argument Node) Node {
		if !isConst(argument) {
			mods = nil
		}
		return argument
	})
	if mods == nil {
		return nil, false
	}
	if d, isDice := term.(*Dice); isDice {
		alike, known := alikeDiceOf(d, true)
		return alike.values, known
	}
	g := term.(*Group)
	for _, member := range g.Members {
		d, isDice := unlabelled(member).(*Dice)
		if !g.Pooled {
			d, isDice = asOneDie(unlabelled(member))
		}
		if !isDice {
			return nil, false
		}
		joined := *d
		joined.Mods, joined.Tally = slices.Concat(d.Mods, slices.DeleteFunc(slices.Clone(g.Mods), func(m Modifier) bool { return m.Kind.Selects() })), tally
		more, known := boundaryValues(&joined)
		if !known {
			return nil, false
		}
		values = append(values, more...)
	}
	return values, true
}

// asOneDie returns a die with a face for each total of a small roll of the form NdS+M.
func asOneDie(n Node) (*Dice, bool) {
	const maxTotals = 200
	plain := asPlainRoll(n)
	totals := int64(plain.count)*(int64(plain.sides)-1) + 1
	if plain.sides == 0 || totals > maxTotals {
		return nil, false
	}
	list := make(FaceList, totals)
	for i := range list {
		list[i] = plain.lowest + int64(i)
	}
	return &Dice{Count: &smallConsts[1], Sides: constant(Int(totals)), Kind: Listed, List: &list}, true
}
