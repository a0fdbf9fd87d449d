package dice

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// The grammar, loosest first. Letter case does not matter.
//
//	expression = operand { ("or" | "and" | comparison | "+" | "-" | "*" | "/" | "%") operand }
//	operand    = name ":=" expression ";" expression | "not" operand | ("-" | "+") operand | term { "[" label "]" }
//	term       = dice | group | number | name | name "(" list ")" | "(" expression ")"
//	dice       = [ argument ] "d" ( argument | "%" | "f" | "{" faces "}" ) { modifier }
//	group      = "{" list [ "," ] "}" { modifier }
//	argument   = number | "(" expression ")"
//
// Each dialect_*.go file holds what one tool reads differently.

// Notation says how text is read. The zero value is Statline's own notation.
type Notation struct {
	// Dialect is the tool whose reading of the text is wanted.
	Dialect Dialect
	// Tables are extra functions, by lower-case name.
	Tables map[string]Table
	// Stored is for text from a file, which keeps the meaning that it had when it was
	// saved. It accepts likely slips, such as d66 and 4d6kh0, and no chat command picks a dialect.
	Stored bool
}

// Parse reads text in Statline's own notation. A fault in it is an *[Error].
func Parse(text string) (*Expr, error) { return Notation{}.Parse(text) }

// Parse reads text. A fault in it is an *[Error].
func (n Notation) Parse(text string) (*Expr, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("the expression is %d bytes long; the limit is 4,096", len(text))
	}
	p := parser{Notation: n}
	return p.parse(text)
}

func (p *parser) parse(text string) (*Expr, error) {
	p.source, p.text = text, plainPunctuation(text)
	p.readChatCommand()
	if p.Dialect == Avrae {
		p.findAdvantage()
	}
	if p.pos == len(p.text) {
		p.fail(p.pos, errors.New("the expression is empty; try 1d20+5"))
	}
	root, comment := p.expression(precOr), ""
	if pos := p.pos; p.take("#") {
		comment = p.comment()
		p.refuseRollAsComment(root, comment, pos)
	} else if p.pos < len(p.text) {
		p.refuseLeftover()
	}
	if p.advantage.pending {
		p.refuseUnusedAdvantage()
	}
	if p.err != nil || p.postponed != nil {
		return nil, cmp.Or(p.err, p.postponed)
	}
	if p.Dialect == Avrae && !isWhole(root) {
		root = call("trunc", root)
	}
	return newExpr(root, p.source, comment), nil
}

type parser struct {
	scanner
	Notation
	depth     int
	named     definitions
	lets      int
	last      writtenTerm
	postponed error  // reported if nothing else is wrong
	inline    []Node // what stood in [[ ]], which Roll20 takes for a plain number
	advantage advantage
	trial     bool // it only tries a spelling, so its errors need no advice
}

func (p *parser) comment() string {
	if p.Dialect == Roll20 && isNameByte(p.at(0)) {
		p.lacks(p.pos-1, "macros (#name)", "a comment has a space after its #")
	}
	if strings.Contains(strings.TrimSpace(p.text[p.pos:]), "\n") && p.Dialect == Statline {
		p.fail(p.pos-1, errors.New("a comment is plain text on one line"+commentHint))
	}
	return p.freeText(p.pos, len(p.text))
}

// freeText returns a label or comment. One that ran over a line could hide terms, and other control codes could command a terminal.
func (p *parser) freeText(from, to int) string {
	text := strings.TrimSpace(p.text[from:to])
	if i := strings.IndexFunc(text, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }); i >= 0 {
		p.fail(from+strings.Index(p.text[from:], text)+i, errors.New("a label or comment is plain text on one line"))
	}
	return text
}

// expression reads operators that bind at least as tightly as loosest.
func (p *parser) expression(loosest int) Node {
	p.skipSpace()
	start := p.pos
	x, compared := p.operand(), false
	for {
		left, pos := p.last, p.pos
		op, found := p.infix()
		if !found || operators[op].prec < loosest {
			p.pos = pos
			return x
		}
		if p.Dialect != Statline {
			x = p.dialectOperation(op, x, pos)
			continue
		}
		if op.Compares() && compared {
			p.fail(pos, errors.New(`comparisons do not chain; join them with "and", or use brackets`))
		}
		compared = op.Compares()
		p.skipSpace()
		numberNext := isDigit(p.at(0)) || p.at(0) == '-'
		binary := p.operation(op, x, pos)
		p.refuseAmbiguous(binary, start, &left, numberNext)
		x = binary
	}
}

// operation reads the right side of x op y.
func (p *parser) operation(op Op, x Node, pos int) *Binary {
	return &Binary{op, x, p.expression(operators[op].prec + 1), pos}
}

func (p *parser) infix() (Op, bool) {
	if i := strings.IndexByte("+-*/%", p.at(0)); i >= 0 {
		p.pos++
		return Add + Op(i), true
	}
	switch {
	case p.seesWord("and"):
		return And, p.take("and")
	case p.seesWord("or"):
		return Or, p.take("or")
	}
	return p.comparison()
}

// operand reads one operand and the space after it.
func (p *parser) operand() (n Node) {
	p.skipSpace()
	start := p.pos
	if p.depth > MaxNesting {
		p.failf(start, "the expression is nested more than %d deep", MaxNesting)
		return &smallConsts[0]
	}
	if isLetter(p.at(0)) && p.Dialect == Statline && p.seesDefinition() {
		return p.let()
	}
	p.depth++
	switch {
	case p.take("+"):
		n = p.operand()
		if p.Dialect == Avrae {
			p.last = writtenTerm{} // a set operator after (+4d6) sees one number
		}
	case p.take("-"):
		n = p.operand()
		p.refuseCountBeside(n, &p.last, start)
		if value, ok := constValue(n); ok {
			n = constant(value.Neg())
		} else {
			n = &Unary{Negate, n}
		}
	case p.Dialect == Statline && p.seesWord("not"):
		p.take("not")
		n = &Unary{Not, p.expression(precNot)}
	default:
		n = p.labels(p.term())
	}
	p.depth--
	return n
}

func (p *parser) labels(n Node) Node {
	for p.skipSpace(); p.at(0) == '[' && p.at(1) != '['; p.skipSpace() {
		text, _, closed := strings.Cut(p.text[p.pos+1:], "]")
		if !closed {
			p.fail(p.pos, errors.New("this [ is never closed"))
			break
		}
		p.pos += len(text) + len("[]")
		n = &Label{n, p.freeText(p.pos-1-len(text), p.pos-1)}
	}
	return n
}

func (p *parser) term() Node {
	start := p.pos
	switch c := p.at(0); {
	case p.Dialect != Statline && p.refuseForeignTerm():
	case p.Dialect == Avrae && c == '(':
		return p.avraeSet()
	case p.seesBareDie():
		return p.dice(start, nil)
	case p.seesArgument():
		n := p.argument()
		if p.at(0) == 'd' && (p.seesBareDie() || !isLetter(p.at(1)) || p.at(1) == 'f' || p.Dialect != Statline) {
			return p.dice(start, n)
		}
		if p.Dialect == Roll20 && p.sees("t[") {
			p.lacks(start, "rollable tables (1t[name])", "")
		}
		p.last = writtenTerm{}
		return n
	case c == '{':
		return p.group()
	case c == '@' || isLetter(c):
		n := p.nameOrCall()
		p.last = writtenTerm{}
		return n
	}
	p.failf(start, "expected a number, dice or a name, but found %s%s", p.next(), p.syntaxHint())
	return &smallConsts[0]
}

func (s *scanner) seesBareDie() bool {
	if s.at(0) != 'd' {
		return false
	}
	c := s.at(1)
	return isDigit(c) || c == '%' || c == '(' || c == '@' || c == '{' || s.sees("d[[") || (c == 'f' && !isNameByte(s.at(2)))
}

func (p *parser) seesArgument() bool {
	switch c := p.at(0); c {
	case '.':
		return isDigit(p.at(1))
	case '@': // both tools put a name's value into the text before they read it
		return p.Dialect == Roll20 || p.Dialect == Foundry
	case '[':
		return p.at(1) == '['
	default:
		return isDigit(c) || c == '('
	}
}

// argument reads a number or a bracketed expression.
func (p *parser) argument() Node {
	open, closer := p.pos, ")"
	switch p.at(0) {
	case '@':
		return p.markedName()
	case '(':
	case '[':
		closer = "]]"
	default:
		return constant(p.number())
	}
	p.pos += len(closer)
	if closer == "]]" {
		p.skipChatCommand()
	}
	n := p.expression(precOr)
	if end := strings.Index(p.text[p.pos:], "]]"); closer == "]]" && p.at(0) == '#' && end >= 0 {
		p.pos += end
	}
	if closer == "]]" && p.Dialect == Roll20 {
		p.inline = append(p.inline, n)
	}
	p.close(open, closer)
	return n
}

func (p *parser) close(open int, closer string) {
	switch {
	case p.take(closer):
	case p.pos == len(p.text):
		p.failf(open, "this bracket is never closed; add %s", closer)
	default:
		p.failf(p.pos, "expected %s but found %s%s", closer, p.next(), p.syntaxHint())
	}
}

// list reads an opening bracket, expressions between commas, and closer.
// A last comma, where mayTrail allows it, makes a list of what would be one expression.
func (p *parser) list(closer string, mayTrail bool) (nodes []Node, commas bool) {
	open := p.pos
	p.pos++
	nodes = []Node{p.expression(precOr)}
	for p.take(",") {
		commas = true
		p.skipSpace()
		if mayTrail && p.sees(closer) {
			break
		}
		nodes = append(nodes, p.expression(precOr))
	}
	p.close(open, closer)
	return nodes, commas
}
