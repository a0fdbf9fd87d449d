package dice

import "slices"

// alikeDice is what is left of a term when all its dice fall alike, as they do at its extremes.
type alikeDice struct {
	count     int      // leaving out extra dice
	values    []Number // sorted; among them the best and the worst for any target
	mayVanish bool     // a filter can drop them all
}

// alikeDiceOf takes a term whose modifiers have only constants. It fails if
// the extremes need unlike dice, if the values have no bound, or if the term is faulty.
func alikeDiceOf(d *Dice, withExplosions bool) (alike alikeDice, ok bool) {
	faces := d.fixedFaces()
	alike.count, ok = fixedQuantity(d.Count)
	if !ok || faces.Count == 0 {
		return alike, false
	}
	fresh := boundaryFaces(d, faces)
	alike.values = slices.Clone(fresh)
	for _, mod := range d.Mods {
		if mod.Kind.Explodes() && !withExplosions {
			continue
		}
		if !alike.modify(mod, faces, fresh) {
			return alike, false
		}
		sortNumbers(alike.values)
		alike.values = slices.Compact(alike.values)
	}
	return alike, true
}

func (a *alikeDice) modify(mod Modifier, faces Faces, fresh []Number) bool {
	kind, tests := mod.Kind, mod.fixedTests(faces)
	amount, _ := constValue(mod.Amount)
	quantity, err := Quantity(amount)
	switch {
	case kind.takesQuantity() && err != nil, faces.ValidateEnds(kind, tests) != nil, kind == Compound, kind == Penetrate:
		return false
	case kind.RerollsByRank():
		return !a.mayVanish && slices.Equal(a.values, fresh)
	case kind.Selects():
		from, to := kind.Kept(a.count, quantity)
		a.count = to - from
	case kind.clamps():
		for i, value := range a.values {
			a.values[i] = mod.clamped(value)
		}
	case kind.Filters():
		before := len(a.values)
		a.values = slices.DeleteFunc(a.values, func(v Number) bool { return tests.Met(v) == (kind == DropMatching) })
		a.mayVanish = a.mayVanish || len(a.values) < before
	case slices.ContainsFunc(a.values, tests.Met):
		if kind.Rerolls() {
			a.values = slices.DeleteFunc(a.values, tests.Met)
		}
		for _, face := range fresh {
			if kind != Reroll || !tests.Met(face) {
				a.values = append(a.values, face)
			}
		}
	}
	return true
}

// boundaryFaces returns the lowest and highest faces, and those around each constant that d compares a die with.
func boundaryFaces(d *Dice, faces Faces) []Number {
	tests := Modifier{Targets: d.Tally.targets()}.fixedTests(faces)
	for _, mod := range d.Mods {
		tests = mod.appendFixedTests(tests, faces)
	}
	boundary := []Number{Int(faces.Low), Int(faces.High())}
	for _, test := range tests {
		for _, face := range faces.around(test.Value) {
			boundary = append(boundary, Int(face))
		}
	}
	sortNumbers(boundary)
	return slices.Compact(boundary)
}

// clamped returns what a die counts as under a floor or cap that is a constant.
func (m Modifier) clamped(value Number) Number {
	if bound, _ := constValue(m.Amount); (value.Cmp(bound) < 0) == (m.Kind == AtLeast) {
		return bound
	}
	return value
}

// fixedTests returns the targets that are constants or left out.
func (m Modifier) fixedTests(faces Faces) Tests { return m.appendFixedTests(nil, faces) }

func (m Modifier) appendFixedTests(tests Tests, faces Faces) Tests {
	for _, target := range m.Targets {
		if target.Value == nil {
			tests = append(tests, Test{target.Op, faces.DefaultTarget(m.Kind)})
		} else if value, known := constValue(target.Value); known {
			tests = append(tests, Test{target.Op, value})
		}
	}
	return tests
}
