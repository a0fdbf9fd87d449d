package dice

// readCondition reads n as a statement that can follow "if" or "whether".
func readCondition(n Node) string {
	switch n := n.(type) {
	case *Binary:
		op := operators[n.Op]
		if n.Op.Compares() {
			return readOperand(n.X, op.prec+1) + " " + op.words + " " + readOperand(n.Y, op.prec+1)
		}
		if n.Op == And || n.Op == Or {
			return readJoined(n.X, n.Op) + " " + op.words + " " + readJoined(n.Y, n.Op)
		}
	case *Unary:
		if n.Op == Not {
			return "it is false that " + readJoined(n.X, Not)
		}
	case *Label:
		return "(" + readCondition(n.X) + ") [" + n.Text + "]"
	case *Dice:
		if count, _ := constValue(n.Count); count == Int(1) && n.Mods == nil && n.Tally != nil && n.Tally.Failure == nil {
			return readDice(n) + " shows " + readTarget(n.Tally.Success, 0)
		}
	case *Name, *Ref: // often a test itself, as in "if hit"
		return read(n)
	}
	return readOperand(n, precSum) + " is not 0"
}

// readJoined reads one side of and, or or not. Words have no precedence, so any other of those gets brackets.
func readJoined(n Node, by Op) string {
	if b, ok := n.(*Binary); precedence(n) <= precNot && (!ok || b.Op != by) {
		if _, named := n.(*Let); !named { // which has its own
			return "(" + readCondition(n) + ")"
		}
	}
	return readCondition(n)
}
