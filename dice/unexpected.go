package dice

import "strings"

// This file explains text that stands where nothing of the language can.

func (p *parser) refuseLeftover() {
	hint := p.syntaxHint()
	switch c := p.at(0); {
	case hint != "":
	case c == ')' || c == '}' || c == ']':
		hint = ": no bracket is open"
	case p.seesWord("adv") || p.seesWord("dis"):
		hint = "; advantage is 2d20kh1 and disadvantage 2d20kl1, and only Avrae has words for them, one to a roll"
	case p.Dialect == Roll20 && p.sees("&{"):
		p.lacks(p.pos, "roll options and templates (&{...})", "leave it out")
	case p.Dialect == Statline && c == ';' && strings.TrimSpace(p.text[p.pos+1:]) == "":
		hint = "; the last part needs none"
	case p.Dialect == Statline && (c == ';' || c == ':'):
		hint = "; a roll is named as in a := 1d20; a + a"
	case c == '!' && (p.Dialect == Foundry || p.Dialect == Avrae):
		hint = "; dice explode with x in Foundry, and with e and a face in Avrae"
	case c == 'x' && !isLetter(p.at(1)):
		hint = "; to multiply, write *"
	case isLetter(c):
		hint = "; put a label in [brackets] or a comment after #, and no space inside a dice term"
	case isDigit(c) || c == '(':
		hint = "; an operator such as + or * is missing before it"
	}
	p.failf(p.pos, "unexpected %s%s", p.next(), hint)
}

const commentHint = "; put the comment last, and mark a part with a label, as in 1d20[attack]"

// syntaxHint gives the spelling for what is next, if that is how AnyDice or a programming language writes something. Otherwise it is "".
func (p *parser) syntaxHint() string {
	afterDigit := p.pos > 0 && isDigit(p.text[p.pos-1])
	switch c := p.at(0); {
	case p.Dialect != Statline || p.err != nil:
	case strings.EqualFold(p.since(0), "output"):
		return "; leave out the word output"
	case c == '#':
		return commentHint
	case c == '&' && p.at(1) != '{', c == '|':
		return `; join tests with "and" or "or"`
	case c == '?' && p.at(1) != '{':
		return "; a choice is written if(test, x, y)"
	case c == '[':
		return "; a label follows its term, and a function is called as in highest(4d6, 3)"
	case c == '!' && p.at(1) != '=' && p.pos > 0 && isLetter(p.text[p.pos-1]):
		return "; only dice explode, not a name for them, and a die whose size varies is written 1d(sides)!"
	case c == '@' && afterDigit:
		return "; the second highest die of 3d6 is nth(3d6, 2)"
	case c == 'd' && afterDigit && isLetter(p.at(1)):
		return "; sides that are computed go in brackets, as in 1d(n) or 3d(1d6)"
	case (p.sees("kh") || p.sees("kl")) && p.lets > 0:
		return "; modifiers follow dice with no space, and a named pool is read as in highest(p, 3)"
	}
	return ""
}
