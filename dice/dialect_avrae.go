package dice

import (
	"errors"
	"slices"
	"strings"
)

// avraeSpellings are operators, each followed by a selector: a number, alone or after h, l, < or >.
var avraeSpellings = []spelling{
	{"k", KeepMatching}, {"p", DropMatching}, {"rr", Reroll}, {"ro", RerollOnce}, {"ra", ExplodeOnce}, {"e", Explode},
	{"mi", AtLeast}, {"ma", AtMost},
}

// avraeModifiers reads each run of one operator as a whole, since Avrae joins the selectors of k1k2.
func (p *parser) avraeModifiers(term *writtenTerm) (mods []Modifier) {
	for p.err == nil {
		pos := p.pos
		kind, found := p.mark(avraeSpellings)
		if !found {
			break
		}
		operator := strings.ToLower(p.since(pos))
		run := []Modifier{p.avraeSelector(kind, term, pos)}
		for next := p.pos; !kind.clamps() && p.take(operator); next = p.pos {
			run = append(run, p.avraeSelector(kind, term, next))
		}
		if term.limit != nil {
			p.lacks(pos, "operators after ra on several dice", "")
		}
		if d, isDice := term.node.(*Dice); kind == ExplodeOnce && isDice && !leavesOneDie(d.Count, mods) {
			term.limit = &explosionLimit{1}
		}
		for i, mod := range p.joinSelectors(run, pos) {
			mods = p.addModifier(mods, mod, i > 0 && mod.Targets != nil, term, pos)
		}
	}
	return mods
}

// avraeSelector reads the selector of the operator at pos.
func (p *parser) avraeSelector(kind ModKind, term *writtenTerm, pos int) Modifier {
	mod, op := Modifier{Kind: kind}, Equal
	switch c := p.at(0); {
	case kind.clamps():
	case (c == 'h' || c == 'l') && (kind.Filters() || kind == RerollOnce):
		p.pos++
		mod.Kind, _ = (&scanner{text: p.since(pos)}).mark(spellings)
	case (c == 'h' || c == 'l') && kind == Reroll:
		p.refuseWith(pos, "there is always a highest and a lowest die, so rr could never end",
			meaning{p.text[term.start:pos] + "ro" + p.text[p.pos:], "to reroll once"})
	case c == 'h' || c == 'l':
		p.lacks(pos, "exploding of the highest or lowest dice", "")
	case p.take("<"):
		op = Less
	case p.take(">"):
		op = Greater
	}
	start := p.pos
	if !isDigit(p.at(0)) {
		p.failf(start, "in Avrae a whole number follows %s, as in kh3, ro<3, e6 or mi2", p.since(pos))
		return mod
	}
	value := p.number()
	switch {
	case !value.IsWhole():
		p.foreign(start, "fraction in a selector", "")
	case mod.Kind.takesQuantity():
		mod.Amount = constant(Int(min(value.Int64(), MaxDice)))
	case kind.clamps():
		mod.Amount = constant(value)
	default:
		mod.Targets = []Target{{op, constant(value)}}
		p.refuseUnmeetable(mod.Targets[0], term, pos)
	}
	return mod
}

// joinSelectors returns modifiers that, one after another, act on every die that any of run selects.
func (p *parser) joinSelectors(run []Modifier, pos int) []Modifier {
	if p.err != nil {
		return nil
	}
	slices.SortStableFunc(run, func(a, b Modifier) int { // by rank before by value, the largest amount first
		x, _ := constValue(a.Amount)
		y, _ := constValue(b.Amount)
		if a.Kind != b.Kind {
			return int(a.Kind) - int(b.Kind)
		}
		return y.Cmp(x)
	})
	run = slices.CompactFunc(run, func(a, b Modifier) bool { return a.Kind == b.Kind && a.Kind.takesQuantity() })
	if run[0].Kind.keeps() && len(run) > 1 {
		p.lacks(pos, "keeping of both the highest or lowest dice and others (kh1kl1)", "")
	}
	if run[len(run)-1].Kind.RerollsByRank() && len(run) > 1 {
		p.lacks(pos, "rerolling of both the highest or lowest dice and others (rol1ro6)", "")
	}
	return run
}

// avraeSet reads round brackets, which hold a set if they hold a comma, and the operators after them.
func (p *parser) avraeSet() Node {
	g := &Group{Pos: p.pos}
	if strings.HasPrefix(strings.TrimSpace(p.text[p.pos+1:]), ")") {
		p.pos += strings.IndexByte(p.text[p.pos:], ')') + 1
		return &smallConsts[0]
	}
	var commas bool
	g.Members, commas = p.list(")", true)
	if p.at(0) == 'd' {
		p.foreign(g.Pos, "computed number of dice", "")
	}
	inner, term := p.last, writtenTerm{node: g, start: g.Pos}
	g.Mods, _ = p.modifiers(&term)
	p.validateGroupModifiers(g)
	if !commas && g.Mods != nil && inner.limit != nil {
		p.lacks(term.modifiersAt, "operators after ra on several dice", "")
	}
	if commas || (g.Mods != nil && !inner.is(g.Members[0])) {
		p.refuseAlwaysZero(&term)
		p.last = term
		return g
	}
	if g.Mods != nil { // brackets around dice or a set pass the operators on to them
		mods, _ := modifiersOf(inner.node)
		for _, mod := range g.Mods {
			*mods = p.addModifier(*mods, mod, false, &term, g.Pos)
		}
	}
	return g.Members[0]
}

// advantage is the word adv or dis, which Avrae finds anywhere between spaces, and applies to a 1d20 that comes first.
type advantage struct {
	keep      ModKind
	pending   bool
	pos       int // of the word
	rollStart int
}

// findAdvantage blanks the word out, unless it is in the comment.
func (p *parser) findAdvantage() {
	start := p.pos
	for ahead := p.scanner; ahead.pos < len(p.text); ahead.pos++ {
		end := ahead.pos + len("adv")
		if !ahead.sees("adv") && !ahead.sees("dis") || ahead.pos > start && !isSpace(p.text[ahead.pos-1]) || end < len(p.text) && !isSpace(p.text[end]) {
			continue
		}
		p.advantage = advantage{KeepHighest, true, ahead.pos, start}
		if ahead.sees("dis") {
			p.advantage.keep = KeepLowest
		}
		if !strings.ContainsAny(p.text[:end], "#") {
			p.text = p.text[:ahead.pos] + "   " + p.text[end:]
		}
		p.skipSpace()
		return
	}
}

func (p *parser) applyAdvantage(d *Dice) {
	a := &p.advantage
	if !a.pending || strings.Trim(p.text[a.rollStart:d.Pos], "(+- \t\r\n") != "" {
		return
	}
	if count, _ := fixedQuantity(d.Count); count == 1 && d.fixedFaces() == (Faces{Low: 1, Step: 1, Count: 20}) {
		d.Count, a.pending = &smallConsts[2], false
		d.Mods = slices.Insert(d.Mods, 0, Modifier{Kind: a.keep, Amount: &smallConsts[1]})
	}
}

// refuseUnusedAdvantage lets a word in the comment pass.
func (p *parser) refuseUnusedAdvantage() {
	if pos := p.advantage.pos; isSpace(p.text[pos]) {
		p.fail(pos, errors.New("adv and dis change only a 1d20 that comes first, and Avrae ignores them here"))
	}
}
