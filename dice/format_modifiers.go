package dice

import "strings"

var modifierMarks = [...]string{
	KeepHighest: "kh", KeepLowest: "kl", DropHighest: "dh", DropLowest: "dl",
	Reroll: "r", RerollOnce: "ro", Explode: "!", ExplodeOnce: "xo", Compound: "!!", Penetrate: "!p",
	AtLeast: "min", AtMost: "max", KeepMatching: "kv", DropMatching: "dv", RerollLowest: "rol", RerollHighest: "roh",
}

func (w writer) mark(kind ModKind) string {
	if w.dialect == Foundry {
		for _, spelling := range foundrySpellings {
			if spelling.kind == kind {
				return spelling.text
			}
		}
	}
	return modifierMarks[kind]
}

// modifiers takes care that a mark with no target does not swallow what follows it.
func (w writer) modifiers(n Node, mods []Modifier, tally *Tally) string {
	w.bracketsNumbers = w.dialect == Statline && whyAlwaysZero(n) != ""
	term, text, open := termOf(n), "", false
	for i, mod := range mods {
		mark, isLast := w.mark(mod.Kind), i == len(mods)-1
		switch {
		case w.dialect != Statline:
		case mod.Kind == Explode && !isLast && mods[i+1].Kind.Explodes():
			mark = "x"
		case mod.Kind == Reroll && i > 0 && mods[i-1].Kind == Reroll:
			text += "dl0" // drops nothing, but keeps the two from sharing their targets
		}
		if mod.Amount != nil {
			text, open = text+mark+w.modifierArgument(mod.Amount), false
		}
		for _, target := range mod.Targets {
			crowded := (isLast && tally != nil) || (!isLast && w.dialect == Foundry)
			if target.Value == nil {
				target.Value = w.defaultTarget(mod.Kind, term.faces, crowded)
			}
			written := w.target(target, &term)
			if w.dialect == Statline && mark[0] == 'x' && isLast && tally != nil && written != "" && isDigit(written[0]) {
				mark += "=" // or it could be Foundry's limit
			}
			text, open = text+mark+written, target.Value == nil
			if w.dialect == Statline && mod.Kind != Reroll {
				mark = "or"
			}
		}
		term.apply(mod)
	}
	if open && w.dialect != Foundry {
		return w.tally(tally, &term) + text
	}
	return text + w.tally(tally, &term)
}

// defaultTarget returns the face to write for a target that was left out, or nil to leave it out again.
func (w writer) defaultTarget(kind ModKind, faces Faces, crowded bool) Node {
	switch {
	case faces.Count == 0 && kind.Rerolls():
		return &smallConsts[1]
	case faces.Count == 0, w.dialect == Roll20 && faces.Low < 0 && kind.Rerolls():
		return nil
	case kind.Rerolls() || crowded:
		return constant(faces.DefaultTarget(kind))
	}
	return nil
}

// modifierArgument leaves a name bare for Foundry, which since version 12 takes no brackets in a modifier.
func (w writer) modifierArgument(n Node) string {
	if _, isName := n.(*Name); isName && w.dialect == Foundry {
		return w.node(n)
	}
	if w.bracketsNumbers {
		return "(" + w.node(n) + ")"
	}
	return w.argument(n)
}

func (w writer) tally(tally *Tally, term *writtenTerm) string {
	if tally == nil {
		return ""
	}
	success, failure := "", "f"
	if w.dialect == Foundry {
		success, failure = "cs", "df"
	}
	text := success + w.comparedTarget(tally.Success, term)
	if tally.Failure != nil {
		text += failure + w.target(*tally.Failure, term)
	}
	return text
}

// target leaves out an equals sign that is not needed.
func (w writer) target(target Target, term *writtenTerm) string {
	if target.Value == nil {
		return ""
	}
	text := w.comparedTarget(target, term)
	if strings.HasPrefix(text, "=-") {
		return text
	}
	return strings.TrimPrefix(text, "=")
}

// comparedTarget brackets a number that Statline would refuse if it were written plainly.
func (w writer) comparedTarget(target Target, term *writtenTerm) string {
	if _, known := constValue(target.Value); known && w.dialect == Statline && target.Op.strict() && holdsWholeValues(term.node) {
		target = inclusive(target)
	}
	sign := target.Op.String()
	switch {
	case w.dialect == Statline && target.Op.strict():
		sign += sign
	case w.dialect == Roll20 && (target.Op == LessOrEqual || target.Op == GreaterOrEqual):
		sign = sign[:1]
	}
	value, known := constValue(target.Value)
	switch {
	case known && w.dialect == Statline && (w.bracketsNumbers || !term.canMeet(target) || (term.values.Count > 0 && !term.reaches(value))):
		return sign + "(" + value.String() + ")"
	case known && value.IsWhole():
		return sign + value.String()
	}
	return sign + w.modifierArgument(target.Value)
}
