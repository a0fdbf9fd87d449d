package dice

import (
	"slices"
	"strconv"
	"strings"
)

// String writes the expression in Statline's own notation, in a form that [Parse] reads back.
func (e *Expr) String() string { return format(e.root) }

func format(n Node) string { return writer{}.node(n) }

// writer spells a tree. For another tool, the tree must have been through a translator.
type writer struct {
	dialect         Dialect
	named           []string // by the Lets around the node being written
	bracketsNumbers bool     // the modifiers being written would be refused as a slip, so their numbers go in brackets
	inBraces        bool
}

// precedence returns how tightly n holds together as an operand.
func precedence(n Node) int {
	switch n := n.(type) {
	case *Binary:
		return operators[n.Op].prec
	case *Unary:
		return operators[n.Op].prec
	case *Let:
		return 0
	case *Const:
		if !n.Value.IsWhole() && strings.Contains(n.Value.String(), "/") {
			return precProduct
		}
		if n.Value.Sign() < 0 {
			return precNegate
		}
	}
	if isCount(n) {
		return 0
	}
	return precTerm
}

func (w writer) node(n Node) string {
	switch n := n.(type) {
	case *Const:
		return n.Value.String()
	case *Name:
		return w.name(n.ID)
	case *Unary:
		if n.Op == Not {
			return "not " + w.operand(n.X, precNot)
		}
		return "-" + w.operand(n.X, precNegate)
	case *Binary:
		return w.binary(n)
	case *Call:
		return n.Func + "(" + w.list(n.Args, ", ") + ")"
	case *If:
		return "if(" + w.list([]Node{n.Cond, n.Then, n.Else}, ", ") + ")"
	case *Label:
		if strings.HasPrefix(n.Text, "[") {
			return w.operand(n.X, precTerm) + "[ " + n.Text + "]"
		}
		return w.operand(n.X, precTerm) + "[" + n.Text + "]"
	case *Dice:
		return w.dice(n)
	case *Group:
		return w.group(n)
	case *Let:
		return w.let(n)
	case *Ref:
		return n.Name
	case *PoolCall:
		return w.poolCall(n)
	case *Repeat:
		return w.node(call("repeat", n.Count, n.X))
	case *Until:
		return w.node(call("until", n.Goal, n.X))
	case *Maximum:
		return w.node(call("maximum", n.X))
	}
	return ""
}

func (w writer) let(l *Let) string {
	value := w.node(l.Value)
	if _, nested := l.Value.(*Let); nested {
		value = "(" + value + ")"
	}
	w.named = append(slices.Clip(w.named), l.Name)
	return l.Name + " := " + value + "; " + w.node(l.Body)
}

func (w writer) poolCall(c *PoolCall) string {
	text, separator := c.Func.String()+"("+w.node(c.Pool), ", "
	if c.Amount != nil && !c.hasUsualAmount() {
		text += separator + w.argument(c.Amount)
	}
	for _, target := range c.Targets {
		text, separator = text+separator+w.target(target, &writtenTerm{}), " or "
	}
	return text + ")"
}

func (w writer) name(id string) string {
	switch {
	case w.dialect == Statline && ValidateName(id) == nil && !slices.Contains(w.named, id):
		return id
	case w.dialect == Statline && isDottedName(id):
		return id
	case w.dialect == Roll20 || !isPath(id):
		return "@{" + id + "}"
	}
	return "@" + id
}

func (w writer) operand(n Node, loosest int) string {
	prec := precedence(n)
	switch {
	case w.dialect == Roll20 && isCount(n):
		return "[[" + w.node(n) + "]]" // as a number, a count can stand beside sums of dice
	case w.dialect == Foundry && w.inBraces && isCount(n):
	case prec < loosest, w.dialect != Statline && prec == precNegate && loosest > precSum:
		return "(" + w.node(n) + ")"
	}
	return w.node(n)
}

func (w writer) binary(b *Binary) string {
	if b.Op == Remainder {
		return w.node(call(b.Op.String(), b.X, b.Y))
	}
	prec := operators[b.Op].prec
	loosestLeft := prec
	if b.Op.Compares() {
		loosestLeft++
		if _, isDice := unlabelled(b.X).(*Dice); isDice {
			loosestLeft = precTerm + 1 // or it could be read as a count
		}
	}
	return w.operand(b.X, loosestLeft) + " " + b.Op.String() + " " + w.operand(b.Y, prec+1)
}

func (w writer) list(nodes []Node, separator string) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = w.operand(n, 0)
	}
	return strings.Join(texts, separator)
}

// argument writes a number inside a dice term.
func (w writer) argument(n Node) string {
	_, isName := n.(*Name)
	switch value, known := constValue(n); {
	case known && value.IsWhole() && value.Sign() >= 0, isName && w.dialect == Roll20:
		return w.node(n)
	case w.dialect == Roll20:
		return "[[" + w.node(n) + "]]"
	}
	return "(" + w.node(n) + ")"
}

// termOf returns what a parser knows of a dice term or group before its modifiers.
func termOf(n Node) writtenTerm {
	term := writtenTerm{node: n}
	if d, ok := n.(*Dice); ok {
		term.faces = d.fixedFaces()
		term.values = term.faces
	}
	return term
}

func (w writer) dice(d *Dice) string {
	sides := w.argument(d.Sides)
	switch d.Kind {
	case Fate:
		sides = "F"
	case Tens:
		sides = "%0"
	case Numbered:
		if w.dialect == Statline && readsAsDigits(d.Sides) {
			sides = "(" + sides + ")"
		}
	case Listed:
		sides = "{" + d.List.join("..", ",") + "}"
	}
	return w.argument(d.Count) + "d" + sides + w.modifiers(d, d.Mods, d.Tally)
}

// join writes the faces with between for each run of three or more.
func (l FaceList) join(between, separator string) string {
	var parts []string
	for len(l) > 0 {
		run := 1
		for run < len(l) && l[run] == l[run-1]+1 {
			run++
		}
		part := strconv.FormatInt(l[0], 10)
		if run < 3 {
			run = 1
		} else {
			part += between + strconv.FormatInt(l[run-1], 10)
		}
		parts, l = append(parts, part), l[run:]
	}
	return strings.Join(parts, separator)
}

func (w writer) group(g *Group) string {
	separator, mods := ", ", w.modifiers(g, g.Mods, g.Tally)
	if g.Pooled {
		separator = " + "
	}
	w.inBraces = true
	members := w.list(g.Members, separator)
	switch {
	case w.dialect == Statline && !g.Pooled && len(g.Members) == 1 && mods != "":
		members += ","
	case w.dialect == Roll20 && (strings.HasPrefix(members, "{") || strings.HasSuffix(members, "}")):
		members = " " + members + " " // doubled braces belong to roll templates
	}
	return "{" + members + "}" + mods
}
