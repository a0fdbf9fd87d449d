package dice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// seesDefinition reports whether a word and := are next.
func (s *scanner) seesDefinition() bool {
	ahead := *s
	for isNameByte(ahead.at(0)) {
		ahead.pos++
	}
	ahead.skipSpace()
	return ahead.sees(":=")
}

// let reads a named roll, and the rest as far as the bracket or comma that ends it.
func (p *parser) let() Node {
	pos := p.pos
	name := p.word()
	if name != "d" { // with nothing after it, d is not dice
		p.fail(pos, ValidateName(name))
	}
	p.lets++
	if p.lets > MaxNamedRolls {
		p.failf(pos, "an expression can have at most %d named rolls", MaxNamedRolls)
	}
	p.skipSpace()
	p.take(":=")
	value := p.expression(precOr)
	if !p.take(";") {
		hint := cmp.Or(p.syntaxHint(), fmt.Sprintf("; write as in %s := 1d20; %[1]s + %[1]s", name))
		p.failf(p.pos, "expected ; after the roll named %s, but found %s%s", name, p.next(), hint)
	}
	p.skipSpace()
	if p.pos == len(p.text) {
		p.failf(p.pos, "say what to do with %s after the ;, as in %[1]s + %[1]s", name)
	}
	p.named = p.named.with(name, value)
	body := p.expression(precOr)
	p.named, p.last = p.named[:len(p.named)-1], writtenTerm{}
	return newLet(name, value, body, pos)
}

// rollFunction reads a call to one of rollFunctionNames, from its bracket.
func (p *parser) rollFunction(id string, pos int) Node {
	if f := PoolFunc(slices.Index(rollFunctionNames, id)); f <= Distinct {
		return p.poolCall(f, pos)
	}
	switch args, _ := p.list(")", false); {
	case id == "maximum" && len(args) == 1:
		if ref, named := args[0].(*Ref); named && hasDice(p.named[p.named.find(ref.Name)].value) {
			p.failf(ref.Pos, "%s is already rolled, so it has only one result; give maximum the dice themselves", ref.Name)
		}
		return &Maximum{args[0], pos}
	case id == "maximum":
		p.fail(pos, errors.New("maximum takes one roll, as in maximum(2d6); for the higher of two numbers, write max"))
	case len(args) != 2:
		p.failf(pos, "%s takes a number and a roll, as in %[1]s(10, 1d6)", id)
	case id == "until":
		return &Until{args[0], args[1], pos}
	default:
		if count, known := constValue(args[0]); known {
			_, err := Repeats(count)
			p.fail(pos, err)
		}
		return &Repeat{args[0], args[1], pos}
	}
	return &smallConsts[0]
}

func (p *parser) poolCall(f PoolFunc, pos int) Node {
	open := p.pos
	p.pos++
	p.skipSpace()
	start := p.pos
	c := &PoolCall{Func: f, Pool: p.expression(precOr), Amount: f.usualAmount(), Pos: pos}
	if p.err == nil && !p.named.mayBePool(c.Pool) {
		p.fail(start, notAPool(f, c.Pool))
	}
	switch more := p.take(","); {
	case more && f == Count:
		c.Targets = p.countedTargets(pos)
	case more && (c.Amount != nil || f == Nth):
		c.Amount = p.poolAmount(f)
	case more:
		p.failf(pos, "%v takes only a pool, as in %[1]v(5d6)", f)
	case f == Count || f == Nth:
		p.failf(pos, "%v takes a pool and a number, as in %[1]v(5d6, 2)", f)
	}
	p.close(open, ")")
	return hoistFromPool(c)
}

func (p *parser) poolAmount(f PoolFunc) Node {
	p.skipSpace()
	pos := p.pos
	n := p.expression(precOr)
	if amount, known := constValue(n); known {
		_, err := Quantity(amount)
		p.fail(pos, err)
		if amount.IsZero() {
			p.failf(pos, "the number for %v is 1 or more", f)
		}
	} else if isPoolTerm(n) && p.text[pos] != '(' && (f == Highest || f == Lowest) {
		p.failf(pos, "%v takes one pool and a number of dice; join pools as in {1d8+2d6}, or put a rolled number in brackets", f)
	}
	return n
}

// countedTargets reads the targets of the count at start. Its brackets end them, so they need none of their own.
func (p *parser) countedTargets(start int) (targets []Target) {
	for more := true; more; more = p.take("or") {
		p.skipSpace()
		pos := p.pos
		op, found, bare := p.dieComparison()
		if !found {
			op = Equal
		}
		targets = append(targets, Target{op, p.expression(precSum)})
		if bare {
			p.refuseBareComparison(targets[len(targets)-1], &writtenTerm{start: start, countAt: -1}, pos, ")")
		}
		if len(targets) > MaxModifiers {
			p.failf(pos, "count can have at most %d targets", MaxModifiers)
		}
	}
	return targets
}
