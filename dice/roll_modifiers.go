package dice

func (r *Roller) modify(base int, faces Faces, mods []Modifier) (err error) {
	for i := 0; i < len(mods) && err == nil; i++ {
		switch mod := &mods[i]; {
		case mod.Kind.Selects():
			err = r.selectDice(base, mod)
		case mod.Kind.Filters():
			err = r.filter(base, mod)
		case mod.Targets != nil:
			err = r.extend(base, faces, mod)
		case mod.Kind.RerollsByRank():
			err = r.rerollByRank(base, faces, mod)
		default:
			err = r.clamp(base, mod)
		}
	}
	return err
}

func (r *Roller) selectDice(base int, mod *Modifier) error {
	amount, err := r.quantity(mod.Amount)
	if err != nil {
		return err
	}
	pool, sorted := r.dice[base:], r.numbers[:0]
	for i := range pool {
		if pool[i].Kept() {
			sorted = append(sorted, pool[i].Value)
		}
	}
	r.numbers = sorted
	sortNumbers(sorted)
	from, to := mod.Kind.Kept(len(sorted), amount)
	drop(pool, sorted[:from], from-1, -1)
	drop(pool, sorted[to:], 0, 1)
	return nil
}

// drop marks the dice that have the dropped values: all on one side of dropped[edge],
// and as many equal to it as dropped has, the last rolled first.
func drop(pool []Die, dropped []Number, edge, side int) {
	if len(dropped) == 0 {
		return
	}
	ties := 0
	for _, value := range dropped {
		if value == dropped[edge] {
			ties++
		}
	}
	for i := len(pool) - 1; i >= 0; i-- {
		switch die := &pool[i]; {
		case !die.Kept():
		case die.Value.Cmp(dropped[edge]) == side:
			die.Dropped = true
		case die.Value == dropped[edge] && ties > 0:
			die.Dropped = true
			ties--
		}
	}
}

// rerollByRank picks dice as a drop would, and puts a new die after each.
func (r *Roller) rerollByRank(base int, faces Faces, mod *Modifier) error {
	end := len(r.dice)
	r.dice = append(r.dice, r.dice[base:end]...)
	if err := r.selectDice(end, mod); err != nil {
		return err
	}
	picked := len(r.dice)
	for i := base; i < end; i++ {
		r.dice = append(r.dice, r.dice[i])
		if r.dice[i].Kept() && !r.dice[end+i-base].Kept() {
			if err := r.chain(faces, RerollOnce, nil); err != nil {
				return err
			}
		}
	}
	r.dice = append(r.dice[:base], r.dice[picked:]...)
	return nil
}

func (r *Roller) filter(base int, mod *Modifier) error {
	tests, err := r.resolveTargets(Faces{}, mod)
	for i := base; i < len(r.dice); i++ {
		if die := &r.dice[i]; die.Kept() && tests.Met(die.Value) == (mod.Kind == DropMatching) {
			die.Dropped = true
		}
	}
	return err
}

func (r *Roller) clamp(base int, mod *Modifier) error {
	bound, err := r.eval(mod.Amount)
	for i := base; i < len(r.dice); i++ {
		switch die := &r.dice[i]; {
		case !die.Kept():
		case mod.Kind == AtLeast && die.Value.Cmp(bound) < 0:
			die.Value, die.Raised = bound, true
		case mod.Kind == AtMost && die.Value.Cmp(bound) > 0:
			die.Value, die.Lowered = bound, true
		}
	}
	return err
}

// extend rerolls or explodes. From the first die that it acts on, the pool is
// copied upward with each chain after its own die, then moved back.
func (r *Roller) extend(base int, faces Faces, mod *Modifier) error {
	tests, err := r.resolveTargets(faces, mod)
	if err != nil || (r.search != nil && mod.Kind.Explodes()) {
		return err
	}
	end, copied := len(r.dice), base
	for i := base; i < end; i++ {
		if die := &r.dice[i]; !die.Kept() || !tests.Met(die.Value) {
			continue
		}
		if len(r.dice) == end {
			base, copied = i, i
		}
		r.dice, copied = append(r.dice, r.dice[copied:i+1]...), i+1
		if err := r.chain(faces, mod.Kind, tests); err != nil {
			return err
		}
	}
	if len(r.dice) > end {
		r.dice = append(r.dice, r.dice[copied:end]...)
		r.dice = append(r.dice[:base], r.dice[end:]...)
	}
	return nil
}

// resolveTargets returns tests that hold until the next evaluation.
func (r *Roller) resolveTargets(faces Faces, mod *Modifier) (Tests, error) {
	base := len(r.tests)
	defer func() { r.tests = r.tests[:base] }()
	for _, target := range mod.Targets {
		test := Test{target.Op, faces.DefaultTarget(mod.Kind)}
		if target.Value != nil {
			var err error
			if test.Value, err = r.eval(target.Value); err != nil {
				return nil, err
			}
		}
		r.tests = append(r.tests, test)
	}
	return r.tests[base:], faces.ValidateEnds(mod.Kind, r.tests[base:])
}

// chain rolls the dice that follow from the one on top of the stack.
func (r *Roller) chain(faces Faces, kind ModKind, tests Tests) error {
	first := len(r.dice) - 1
	for extra := 0; !r.limited || extra < r.depth || !kind.Explodes() || !kind.Repeats(); extra++ {
		if previous := &r.dice[len(r.dice)-1]; kind.Rerolls() {
			previous.Rerolled = true
		} else {
			previous.Exploded = true
		}
		die, err := r.pushDie(faces, true)
		if err != nil {
			return err
		}
		switch kind {
		case Penetrate:
			die.Value = Int(die.Face - 1)
		case Compound:
			die.Merged = true
			if r.dice[first].Value, err = r.dice[first].Value.Add(die.Value); err != nil {
				return err
			}
		}
		if !kind.Repeats() || !tests.Met(Int(die.Face)) {
			break
		}
		if r.search != nil {
			return errNothingNew
		}
	}
	return nil
}
