package dice

import (
	"strings"

	"github.com/statline/statline/internal/suggest"
)

// Reading says in words how the expression was read: "4 six-sided dice, keep the highest 3".
func (e *Expr) Reading() string { return read(e.root) }

var sidesInWords = map[int64]string{
	1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight",
	9: "nine", 10: "ten", 11: "eleven", 12: "twelve", 20: "twenty", 100: "hundred",
}

var ranksInWords = []string{"highest", "second highest", "third highest", "fourth highest", "fifth highest"}

func read(n Node) string {
	switch n := n.(type) {
	case *Const:
		return n.Value.String()
	case *Name:
		return n.ID
	case *Unary:
		if n.Op == Not {
			return "whether " + readCondition(n)
		}
		return operators[n.Op].words + " " + readOperand(n.X, precTerm)
	case *Binary:
		return readBinary(n)
	case *Call:
		return readCall(n)
	case *If:
		return "if " + readCondition(n.Cond) + " then " + readOperand(n.Then, precOr) + ", otherwise " + readOperand(n.Else, precOr)
	case *Label:
		return readOperand(n.X, precTerm) + " [" + n.Text + "]"
	case *Dice:
		return readDice(n) + readModifiers(n.Mods, n.Tally)
	case *Group:
		lead := "the totals of "
		if n.Pooled {
			lead = "one pool of "
		}
		return lead + readList(n.Members, precTerm) + readModifiers(n.Mods, n.Tally)
	case *Let:
		if n.reading != "" {
			return n.reading
		}
		return "let " + n.Name + " be " + readClause(n.Value) + "; then " + read(n.Body)
	case *Ref:
		return n.Name
	case *PoolCall:
		return readPoolCall(n)
	case *Repeat:
		return "the sum of " + readArgument(n.Count) + " separate rolls of " + readOperand(n.X, precTerm)
	case *Until:
		return "how many rolls of " + readOperand(n.X, precTerm) + " it takes to reach " + readOperand(n.Goal, precTerm)
	case *Maximum:
		return "the highest possible result of " + readOperand(n.X, precTerm)
	}
	return ""
}

// readClause brackets only what has a semicolon of its own.
func readClause(n Node) string {
	if _, nested := n.(*Let); nested {
		return "(" + read(n) + ")"
	}
	return read(n)
}

func readPoolCall(c *PoolCall) string {
	pool := readOperand(c.Pool, precTerm)
	switch c.Func {
	case Highest, Lowest:
		if c.hasUsualAmount() {
			return "the " + c.Func.String() + " die of " + pool
		}
		return "the sum of the " + c.Func.String() + " " + readArgument(c.Amount) + " of " + pool
	case Nth:
		if rank, known := fixedQuantity(c.Amount); known && 0 < rank && rank <= len(ranksInWords) {
			return "the " + ranksInWords[rank-1] + " die of " + pool
		}
		return "die number " + readArgument(c.Amount) + " from the highest of " + pool
	case Count:
		return "how many of " + pool + " show " + readTargets(c.Targets, 0, "or")
	case LargestSet:
		return "the most dice that show one face in " + pool
	case Sets:
		return "how many faces show at least " + readArgument(c.Amount) + " times in " + pool
	case LongestRun:
		return "the most faces in a row in " + pool
	}
	return "how many different faces show in " + pool
}

func (f Faces) inWords() string {
	if f.List != nil {
		return f.List.join(" to ", ", ")
	}
	return Int(f.Low).String() + " to " + Int(f.High()).String()
}

// readOperand brackets what would otherwise run into the words around it.
func readOperand(n Node, loosest int) string {
	bracket := precedence(n) < loosest
	switch n := n.(type) {
	case *Const:
		bracket = false
	case *If, *Group, *Call, *PoolCall, *Repeat, *Until, *Maximum:
		bracket = true
	case *Dice:
		bracket = n.Mods != nil || n.Tally != nil || n.Kind == Listed
	}
	if bracket {
		return "(" + read(n) + ")"
	}
	return read(n)
}

func readBinary(b *Binary) string {
	op := operators[b.Op]
	if b.Op == Remainder {
		return "(the remainder of " + readOperand(b.X, precTerm) + " divided by " + readOperand(b.Y, precTerm) + ")"
	}
	if b.Op.Compares() || b.Op == And || b.Op == Or {
		return "whether " + readCondition(b)
	}
	return readOperand(b.X, op.prec) + " " + op.words + " " + readOperand(b.Y, op.prec+1)
}

func readList(nodes []Node, loosest int) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = readOperand(n, loosest)
	}
	return suggest.List(texts, "and")
}

func readCall(c *Call) string {
	args := readList(c.Args, precTerm)
	switch {
	case c.Table != nil:
		return "the " + strings.ReplaceAll(c.Func, "_", " ") + " for " + args
	case c.Func == "floor":
		return args + ", rounded down"
	case c.Func == "ceil":
		return args + ", rounded up"
	case c.Func == "round":
		return args + ", rounded to the nearest"
	case c.Func == "trunc":
		return args + ", rounded toward zero"
	case c.Func == "abs":
		return args + " without its sign"
	case c.Func == "min":
		return "the lowest of " + args
	}
	return "the highest of " + args
}

func readArgument(n Node) string {
	if value, ok := constValue(n); ok {
		return value.String()
	}
	return "(" + read(n) + ")"
}

func readDice(d *Dice) string {
	noun := "dice"
	if count, _ := constValue(d.Count); count == Int(1) {
		noun = "die"
	}
	if d.Kind == Listed {
		return readArgument(d.Count) + " " + noun + " with the faces " + d.fixedFaces().inWords()
	}
	kind := readArgument(d.Sides) + "-sided"
	if sides, _ := constValue(d.Sides); d.Kind == Fate {
		kind = "Fate"
	} else if d.Kind == Tens {
		kind = "tens (0, 10 ... 90)"
	} else if word := sidesInWords[sides.Int64()]; word != "" {
		kind = word + "-sided"
	}
	return readArgument(d.Count) + " " + kind + " " + noun
}

var modifierWords = [...]struct{ before, after string }{
	KeepHighest:   {"keep the highest ", ""},
	KeepLowest:    {"keep the lowest ", ""},
	DropHighest:   {"drop the highest ", ""},
	DropLowest:    {"drop the lowest ", ""},
	Reroll:        {"reroll ", " until clear"},
	RerollOnce:    {"reroll ", " once"},
	Explode:       {"explode on ", ""},
	ExplodeOnce:   {"explode once on ", ""},
	Compound:      {"explode on ", " into the same die"},
	Penetrate:     {"explode on ", " with 1 off each extra die"},
	AtLeast:       {"each counts as at least ", ""},
	AtMost:        {"each counts as at most ", ""},
	KeepMatching:  {"keep those showing ", ""},
	DropMatching:  {"drop those showing ", ""},
	RerollLowest:  {"reroll the lowest ", " once"},
	RerollHighest: {"reroll the highest ", " once"},
}

func readModifiers(mods []Modifier, tally *Tally) string {
	var text strings.Builder
	for _, mod := range mods {
		words := modifierWords[mod.Kind]
		text.WriteString(", " + words.before)
		if mod.Amount != nil {
			text.WriteString(readArgument(mod.Amount))
		}
		text.WriteString(readTargets(mod.Targets, mod.Kind, "and") + words.after)
	}
	if tally != nil {
		text.WriteString(", count those showing " + readTarget(tally.Success, 0))
		if tally.Failure != nil {
			text.WriteString(", less those showing " + readTarget(*tally.Failure, 0))
		}
	}
	return text.String()
}

func readTargets(targets []Target, kind ModKind, conjunction string) string {
	texts := make([]string, len(targets))
	for i, target := range targets {
		texts[i] = readTarget(target, kind)
	}
	return suggest.List(texts, conjunction)
}

func readTarget(target Target, kind ModKind) string {
	switch {
	case target.Value == nil && kind.Rerolls():
		return "the lowest face"
	case target.Value == nil:
		return "the highest face"
	}
	value := readArgument(target.Value)
	switch target.Op {
	case NotEqual:
		return "anything but " + value
	case Less:
		return "less than " + value
	case LessOrEqual:
		return value + " or less"
	case Greater:
		return "more than " + value
	case GreaterOrEqual:
		return value + " or more"
	}
	return value
}
