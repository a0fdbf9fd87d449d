package party

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// poolCells is what a row says of a pool. lone is a single number under the pool's own name, which can be its size or what is left.
type poolCells struct {
	*rules.Value
	rolls            []*rules.Value // the level rolls that its size depends on
	lone, left, size *dice.Number
}

// poolFields returns the field under a pool's own name, and those for its size and for what is left. Each also takes "7/10".
func poolFields(rs *rules.Ruleset, v *rules.Value) []*field {
	rolls := slices.DeleteFunc(rs.ValuesOf(rules.KindLevelRoll), func(roll *rules.Value) bool { return !v.RestsOn(roll) })
	reader := func(meant func(*poolCells) **dice.Number) func(*draft, string) error {
		return func(d *draft, cell string) error {
			i := slices.IndexFunc(d.pools, func(p *poolCells) bool { return p.Value == v })
			if i < 0 {
				i, d.pools = len(d.pools), append(d.pools, &poolCells{Value: v, rolls: rolls})
			}
			p := d.pools[i]
			first, second, err := d.fraction(cell)
			if second == nil {
				return cmp.Or(err, setOnce(meant(p), first))
			}
			return cmp.Or(err, setOnce(&p.left, first), setOnce(&p.size, *second))
		}
	}
	fields := []*field{{
		id: v.ID, label: v.Name, names: []string{v.Name, v.Short}, value: v, read: reader(func(p *poolCells) **dice.Number { return &p.lone }),
		write: func(c *character.Character) string { return c.Sheet().Value(v.ID).Decimal().String() },
	}}
	if v.Unbounded {
		return fields
	}
	size := sizeField(rs, v)
	size.read = reader(func(p *poolCells) **dice.Number { return &p.size })
	size.write = func(c *character.Character) string { return c.Sheet().Full(v).Decimal().String() }
	return append(fields, size, &field{
		id: v.ID + "_left", label: v.Name + ", current", names: qualified(v.Info, leftWords), value: v,
		read: reader(func(p *poolCells) **dice.Number { return &p.left }),
	})
}

func sizeField(rs *rules.Ruleset, pool *rules.Value) *field {
	f := &field{id: pool.ID + "_max", label: pool.Name + ", maximum", names: qualified(pool.Info, sizeWords), value: pool}
	if size := rs.SizeOf(pool); size != nil {
		f.names = append(f.names, size.ID, size.Name, size.Short)
	}
	return f
}

// fraction reads "7", "7/10" or "7 of 10".
func (d *draft) fraction(cell string) (first dice.Number, second *dice.Number, err error) {
	top, bottom, both := strings.Cut(strings.Replace(withoutComment(cell), " of ", "/", 1), "/")
	if looksLikeDate(top + "/" + bottom) {
		return first, nil, fmt.Errorf("%q is a date; to write a pool as 9/11, format the cell as text first", shortened(cell))
	}
	first, err = d.number(strings.TrimSpace(top))
	if err == nil && both {
		second = new(dice.Number)
		*second, err = d.number(strings.TrimSpace(bottom))
	}
	return first, second, err
}

// looksLikeDate knows what spreadsheets make of 9/11: 09/11/26, 2026-09-11, 11.09.2026 or 11-Sep.
func looksLikeDate(cell string) bool {
	parts := strings.FieldsFunc(cell, func(r rune) bool { return r == '-' || r == '/' })
	isMonth := func(part string) bool { _, err := time.Parse("Jan", part); return err == nil }
	return len(parts) > 2 || (len(parts) == 1 && strings.Count(cell, ".") == 2) || (len(parts) == 2 && slices.ContainsFunc(parts, isMonth))
}

// setOnce refuses a number that contradicts an earlier one.
func setOnce(known **dice.Number, n dice.Number) error {
	if *known != nil && **known != n {
		return fmt.Errorf("this says %v, and another cell says %v", n, **known)
	}
	*known = &n
	return nil
}

// resolvePools decides what lone numbers mean. Where only rolls that the row lacks could give the size, the number is the size.
func (d *draft) resolvePools() error {
	level := max(d.Level, 1)
	if d.was != nil {
		level = cmp.Or(d.Level, d.was.Level())
	}
	for _, p := range d.pools {
		switch {
		case p.lone == nil:
		case p.left == nil && p.size == nil && p.lone.Sign() > 0 && slices.ContainsFunc(p.rolls, func(v *rules.Value) bool { return len(d.LevelRolls[v.ID]) < level }):
			p.size = p.lone
			if d.was == nil { // otherwise wounds stay
				p.left = p.lone
			}
			d.assumed = append(d.assumed, p.Name+": a lone number is taken as the maximum; write 9/11 for what is left of it")
		case p.left == nil:
			p.left = p.lone
		case p.size == nil:
			p.size = p.lone
		}
		if p.left != nil && p.size != nil && p.left.Cmp(*p.size) > 0 {
			return &character.StatedError{ID: p.ID, Cause: fmt.Errorf("%s cannot be %v of %v", p.Name, *p.left, *p.size)}
		}
		if p.left != nil {
			put(&d.Left, p.ID, *p.left)
		}
		if p.size != nil && !p.Unbounded {
			put(&d.Values, p.ID, *p.size)
		}
	}
	return nil
}
