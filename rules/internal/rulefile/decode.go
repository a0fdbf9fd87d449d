package rulefile

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/suggest"
)

// The decoder fills the spec types from YAML's tree. It keeps every position
// and reports every problem, and it decodes over what is there already, which
// is how a file changes the one that it extends.

const (
	maxAliases      = 1000
	maxDecodedSize  = 2 * MaxFileSize // bytes, with aliases written out
	maxMapEntries   = 500
	bytesPerElement = 2
)

type decoder struct {
	*Reporter
	file    string
	format  string
	shapes  map[reflect.Type]recordShape
	aliases int
	decoded int
}

func (d *decoder) at(n *yaml.Node) Position { return Position{d.file, n.Line, n.Column} }

// resolve looks through an alias. It returns nil after a problem.
func (d *decoder) resolve(n *yaml.Node) *yaml.Node {
	at := d.at(n)
	if n.Kind == yaml.AliasNode {
		n, d.aliases = n.Alias, d.aliases+1
	}
	d.decoded += bytesPerElement + len(n.Value)
	if d.decoded > maxDecodedSize || d.aliases > maxAliases {
		d.GiveUp(at, "the file is too large with its aliases written out: the limits are 1,000 aliases and 2 MiB")
	}
	if n.Style&yaml.TaggedStyle != 0 {
		d.Addf(at, "YAML tags are not used here; if this is text that starts with !, put it in quotes")
		return nil
	}
	return n
}

func (d *decoder) decode(n *yaml.Node, into reflect.Value) {
	n = d.resolve(n)
	if n == nil {
		return
	}
	if isNull(n) {
		into.SetZero()
		return
	}
	switch target := into.Addr().Interface().(type) {
	case *Scalar:
		*target = d.scalar(n)
	case placeContainer:
		d.decode(n, target.place(d.at(n)))
	case mapContainer:
		pairs := d.pairs(n)
		target.grow(len(pairs))
		for _, p := range pairs {
			removed := isNull(p.value) && target.remove(p.key)
			if !removed {
				d.decode(p.value, target.slot(p.key))
			}
		}
	default:
		if into.Kind() == reflect.Slice {
			d.list(n, into)
		} else {
			d.record(n, into)
		}
	}
}

func (d *decoder) scalar(n *yaml.Node) Scalar {
	s := Scalar{Text: strings.TrimSpace(n.Value), At: d.at(n), block: n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0}
	switch {
	case n.Kind == yaml.MappingNode:
		d.Addf(s.At, "expected one value here; if it starts with { or holds a colon, put it in quotes")
	case n.Kind == yaml.SequenceNode:
		d.Addf(s.At, "expected one value here, not a list; if it starts with [, put it in quotes")
	case d.Add(s.At, plaintext.Validate("this text", s.Text, MaxFileSize, true)):
		return s
	}
	return Scalar{}
}

func members(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

func (d *decoder) list(n *yaml.Node, into reflect.Value) {
	items := members(n)
	if len(items) > maxMapEntries {
		d.GiveUp(d.at(n), "a list can have at most %d entries", maxMapEntries)
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if isNull(item) {
			d.Addf(d.at(item), "this entry of the list is empty")
		}
		d.decode(item, into.Index(i))
	}
}

type pair struct {
	key   Scalar
	value *yaml.Node
}

// pairs returns a mapping's entries: those that << merges in, and then its own, which win.
func (d *decoder) pairs(n *yaml.Node) (own []pair) {
	if n.Kind != yaml.MappingNode {
		d.Addf(d.at(n), "expected entries of the form name: value here")
		return nil
	}
	var merges []*yaml.Node
	own = make([]pair, 0, min(len(n.Content)/2, maxMapEntries))
	seen := map[string]int{}
	for entry := range slices.Chunk(n.Content, 2) {
		name := d.resolve(entry[0])
		if name == nil {
			continue
		}
		switch key := d.scalar(name); {
		case name.ShortTag() == "!!merge":
			merges = append(merges, members(entry[1])...)
		case len(own) > 0 && n.Style&yaml.FlowStyle != 0 && isCutShort(own[len(own)-1].value):
			cut := own[len(own)-1].value
			d.Addf(d.at(cut), "inside { }, a comma ends the value: put this formula in quotes")
			own[len(own)-1].value = &yaml.Node{Kind: cut.Kind, Value: cut.Value + ", " + key.Text, Line: cut.Line, Column: cut.Column}
		case seen[key.ID()] != 0:
			d.Addf(key.At, "%q is already given on line %d", key.Text, seen[key.ID()])
		case key.Given():
			seen[key.ID()], own = key.At.Line, append(own, pair{key, entry[1]})
		}
	}
	if merges != nil {
		own = append(d.merged(merges, seen), own...)
	}
	if len(own) > maxMapEntries {
		d.GiveUp(d.at(n), "there can be at most %d entries under one key", maxMapEntries)
	}
	return own
}

func isCutShort(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Style == 0 && strings.Count(n.Value, "(") > strings.Count(n.Value, ")")
}

// merged returns the entries of mappings that are not seen yet.
func (d *decoder) merged(mappings []*yaml.Node, seen map[string]int) (pairs []pair) {
	for _, mapping := range mappings {
		mapping = d.resolve(mapping)
		if mapping == nil {
			continue
		}
		for _, p := range d.pairs(mapping) {
			d.decoded += bytesPerElement
			if seen[p.key.ID()] == 0 {
				seen[p.key.ID()], pairs = p.key.At.Line, append(pairs, p)
			}
		}
	}
	return pairs
}

func (d *decoder) record(n *yaml.Node, into reflect.Value) {
	shape, known := d.shapes[into.Type()]
	if !known {
		shape = shapeOf(into.Type())
		d.shapes[into.Type()] = shape
	}
	pairs := []pair{{Scalar{Text: shape.short}, n}}
	if shape.short == "" || n.Kind == yaml.MappingNode {
		pairs = d.pairs(n)
	}
	for _, p := range pairs {
		field, known := shape.fields[p.key.ID()]
		switch only := field.Tag.Get("format"); {
		case only != "" && only != d.format:
			d.Addf(p.key.At, "the key %s belongs to format %s, and this file is in format %s; see the line format at its top", p.key.Text, only, d.format)
		case !known && shape.rest != nil && !isNull(p.value):
			d.decode(p.value, into.FieldByIndex(shape.rest).Addr().Interface().(mapContainer).slot(p.key))
		case !known && isNull(p.value) && n.Style&yaml.FlowStyle != 0:
			d.Addf(p.key.At, "unknown key %q; inside { }, a key needs a colon and a space after it, and text that holds a comma needs quotes", p.key.Text)
		case !known:
			keys := slices.DeleteFunc(slices.Sorted(maps.Keys(shape.fields)), func(key string) bool {
				return cmp.Or(shape.fields[key].Tag.Get("format"), d.format) != d.format
			})
			d.Addf(p.key.At, "unknown key %q%s", p.key.Text, cmp.Or(suggest.Hint(p.key.Text, keys), "; use "+suggest.List(keys, "or")))
		default:
			if field.Tag.Get("whole") != "" {
				into.FieldByIndex(field.Index).SetZero()
			}
			if source, marked := shape.fields["source"]; marked && field.Tag.Get("rule") != "" {
				d.dropInherited(into.FieldByIndex(source.Index))
			}
			if field.Tag.Get("list") != "" && cmp.Or(p.value.Alias, p.value).Kind == yaml.SequenceNode {
				d.keys(p.value, into.FieldByIndex(field.Index).Addr().Interface().(mapContainer))
			} else {
				d.decode(p.value, into.FieldByIndex(field.Index))
			}
		}
	}
}

// keys adds an entry for each name in a list.
func (d *decoder) keys(n *yaml.Node, into mapContainer) {
	var keys Scalars
	d.decode(n, reflect.ValueOf(&keys).Elem())
	for i, key := range keys {
		if slices.ContainsFunc(keys[:i], func(other Scalar) bool { return strings.EqualFold(other.Text, key.Text) }) {
			d.Addf(cmp.Or(key.At, d.at(n)), "%q is in this list twice", key.Text)
		} else if key.Given() {
			into.slot(key)
		}
	}
}

// dropInherited clears a mark that an earlier file gave: a house rule is no longer the game's own, nor assumed.
func (d *decoder) dropInherited(mark reflect.Value) {
	if mark.Interface().(Scalar).At.File != d.file {
		mark.SetZero()
	}
}
