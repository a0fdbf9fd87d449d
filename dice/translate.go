package dice

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Format writes the expression in a dialect, as text that has the same odds in
// that tool. The error names a part that the tool has no way to say. Avrae's
// notation is read but not written.
func (e *Expr) Format(d Dialect) (string, error) {
	if d == Statline {
		return e.String(), nil
	}
	t := translator{writer: writer{dialect: d}, done: map[Node]Node{}}
	if d == Avrae {
		t.refuse(e.root, "Statline only reads this dialect")
	}
	root := t.translate(inlined(e.root))
	if t.err != nil {
		return "", t.err
	}
	text := t.node(root)
	if _, err := (Notation{Dialect: d, Stored: true}).Parse(text); err != nil {
		t.refuse(e.root, err.Error())
		return "", t.err
	}
	return text, nil
}

// translator rebuilds a tree from only the forms that one tool has.
type translator struct {
	writer
	done map[Node]Node // a term's parts are asked for once for each way of writing it that is tried
	err  error
}

func (t *translator) refuse(n Node, reason string) Node {
	if t.err == nil {
		t.err = fmt.Errorf("%s cannot be written for %s%s", format(n), t.dialect.title(), clause(reason))
	}
	return n
}

func (t *translator) translate(n Node) Node {
	if t.err != nil {
		return n
	}
	if t.done[n] == nil {
		t.done[n] = t.rebuild(n)
	}
	return t.done[n]
}

func (t *translator) rebuild(n Node) Node {
	switch n := n.(type) {
	case *Name:
		if strings.ContainsAny(n.ID, "{}") || (t.dialect == Foundry && !isPath(n.ID)) {
			return t.refuse(n, "the name has characters that are not allowed there")
		}
	case *Unary:
		if n.Op == Not {
			return t.translate(&Binary{Op: Equal, X: n.X, Y: &smallConsts[0]})
		}
		if t.dialect == Roll20 { // its documents show no minus before dice
			return &Binary{Op: Subtract, X: &smallConsts[0], Y: t.translate(n.X)}
		}
	case *Binary:
		return t.operation(n)
	case *Call:
		return t.function(n)
	case *If:
		return t.refuse(n, "it has no if")
	case *Label:
		return t.label(n)
	case *Dice:
		return t.diceTerm(n)
	case *Group:
		return t.groupTerm(n)
	case *Let:
		t.err = fmt.Errorf("the roll named %s cannot be written for %s; it cannot use one roll twice", n.Name, t.dialect.title())
		return n
	case *PoolCall:
		if term := asTerm(n); term != nil {
			return t.translateAs(n, term)
		}
		return t.refuse(n, "it can only add up, keep and count dice")
	case *Repeat:
		return t.repeat(n)
	case *Until:
		return t.refuse(n, "it cannot roll until a sum is reached")
	case *Maximum:
		highest, err := FromNode(n).Eval(nil)
		if err != nil {
			return t.refuse(n, err.Error())
		}
		return constant(highest)
	}
	return MapChildren(n, t.translate)
}

func (t *translator) repeat(n *Repeat) Node {
	count, known := fixedQuantity(n.Count)
	switch {
	case !known || count > maxDiceListed:
		return t.refuse(n, "it has no repeat, and only up to 40 rolls are written out")
	case count == 0:
		return &smallConsts[0]
	case count*sizeOf(n.X) > MaxLength || contains[*Repeat](n.X):
		return t.refuse(n, "it would be too long written out")
	}
	return sumOf(slices.Repeat([]Node{t.translate(n.X)}, count))
}

// label keeps only what cannot be taken for a name, a macro or a command, and only one label on a term.
func (t *translator) label(l *Label) Node {
	text := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -_'.,:", r) {
			return r
		}
		return -1
	}, l.Text))
	if x := unlabelled(t.translate(l.X)); text != "" {
		return &Label{x, text}
	}
	return t.translate(l.X)
}

func (t *translator) operation(b *Binary) Node {
	if b.Op.Compares() {
		return t.translateAs(b, t.comparison(b))
	}
	x, y := t.translate(b.X), t.translate(b.Y)
	switch _, isName := b.Y.(*Name); {
	case b.Op == And || b.Op == Or:
		return t.refuse(b, `it has no "and" or "or"`)
	case b.Op == Remainder:
		return &Binary{Op: Modulo, X: x, Y: y}
	case b.Op != Modulo || (isNeverNegative(b.X) && isNeverNegative(b.Y)):
		return &Binary{Op: b.Op, X: x, Y: y}
	case !isName && !isConst(b.Y):
		return t.refuse(b, "its % differs on negative numbers")
	}
	rest := &Binary{Op: Modulo, X: x, Y: y} // has the sign of x there
	return &Binary{Op: Modulo, X: &Binary{Op: Add, X: rest, Y: y}, Y: y}
}

// comparison returns b as a count of one total.
func (t *translator) comparison(b *Binary) Node {
	total, target := b.X, Target{b.Op, b.Y}
	if _, plain := fixedQuantity(b.Y); !plain {
		total, target.Value = fold(&Binary{Op: Subtract, X: b.X, Y: b.Y}), &smallConsts[0]
	}
	if b.Op == NotEqual || (t.dialect == Roll20 && b.Op.strict()) {
		return &Binary{Op: Subtract, X: &smallConsts[1], Y: &Binary{Op: b.Op.negated(), X: total, Y: target.Value}}
	}
	return &Group{Members: []Node{total}, Tally: &Tally{Success: target}}
}

func (t *translator) function(c *Call) Node {
	switch {
	case c.Table != nil:
		return t.refuse(c, "it has no lookup tables")
	case t.dialect == Foundry:
	case c.Func == "max" || c.Func == "min":
		return t.translate(extremeOf(c.Func, c.Args...))
	case c.Func == "trunc" && isNeverNegative(c.Args[0]):
		return t.translate(call("floor", c.Args...))
	case c.Func == "trunc":
		return t.refuse(c, "it cannot round toward zero")
	}
	return MapChildren(c, t.translate)
}

func isConst(n Node) bool {
	_, known := constValue(n)
	return known
}
