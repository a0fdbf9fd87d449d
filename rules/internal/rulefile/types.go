package rulefile

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// Scalar is one value as it was written. It is absent if its line is 0.
type Scalar struct {
	Text  string
	At    Position
	block bool // it starts on the line after At
	// Implied marks a default, which At only stands in for.
	Implied bool
}

// Implied returns a default, to be blamed on the place at.
func Implied(text string, at Position) Scalar { return Scalar{Text: text, At: at, Implied: true} }

// Given reports whether the file has the value.
func (s Scalar) Given() bool { return s.At.Line != 0 }

// ID returns the scalar as an id, in which letter case does not matter.
func (s Scalar) ID() string { return strings.ToLower(s.Text) }

// Scalars is a list, which may be written as its only member.
type Scalars []Scalar

// Named is a map that keeps the order of the file.
type Named[T any] []Entry[T]

// Entry is one member of a [Named].
type Entry[T any] struct {
	Key   Scalar
	Value T
}

// Located is a member of a list, with its place.
type Located[T any] struct {
	At    Position
	Value T
}

// container is a generic spec type, as the decoder and the schema see it.
type container interface{ elem() reflect.Type }

type mapContainer interface {
	container
	slot(key Scalar) reflect.Value
	remove(key Scalar) bool
	grow(entries int)
}

type placeContainer interface {
	container
	place(at Position) reflect.Value
}

func (*Named[T]) elem() reflect.Type   { return reflect.TypeFor[T]() }
func (*Located[T]) elem() reflect.Type { return reflect.TypeFor[T]() }

func (l *Located[T]) place(at Position) reflect.Value {
	l.At = at
	return reflect.ValueOf(&l.Value).Elem()
}

// Index returns the place of a key, in any letter case, or -1.
func (n Named[T]) Index(id string) int {
	return slices.IndexFunc(n, func(e Entry[T]) bool { return strings.EqualFold(e.Key.Text, id) })
}

func (n *Named[T]) slot(key Scalar) reflect.Value {
	i := n.Index(key.Text)
	if i < 0 {
		i, *n = len(*n), append(*n, Entry[T]{})
	}
	(*n)[i].Key = key
	return reflect.ValueOf(&(*n)[i].Value).Elem()
}

func (n *Named[T]) grow(entries int) { *n = slices.Grow(*n, entries) }

func (n *Named[T]) remove(key Scalar) bool {
	i := n.Index(key.Text)
	if i >= 0 {
		*n = slices.Delete(*n, i, i+1)
	}
	return i >= 0
}

// recordShape is how a spec struct is written.
type recordShape struct {
	fields map[string]recordField // by key
	short  string                 // the key that a bare value stands for
	rest   []int                  // the index of the field that takes all other keys
}

// recordField is as much of a [reflect.StructField] as is needed, since every command builds hundreds.
type recordField struct {
	Type  reflect.Type
	Tag   reflect.StructTag
	Index []int
}

func shapeOf(t reflect.Type) recordShape {
	shape := recordShape{fields: make(map[string]recordField, t.NumField())}
	shape.add(t, nil)
	return shape
}

func (shape *recordShape) add(t reflect.Type, within []int) {
	for i := range t.NumField() {
		field, index := t.Field(i), append(slices.Clip(within), i)
		switch key, short := field.Tag.Get("key"), field.Tag.Get("short"); {
		case field.Anonymous:
			shape.short = cmp.Or(short, shape.short)
			shape.add(field.Type, index)
		case key != "":
			shape.fields[key] = recordField{field.Type, field.Tag, index}
			if short != "" {
				shape.short = key
			}
		case field.Tag.Get("rest") != "":
			shape.rest = index
		}
	}
}
