package cli

import (
	"slices"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// What help, completion and man pages show when there is no file to ask. Reading it from the built-in
// games would mean compiling them all, so it is written out here, and a test holds it to them.

// usualKind has an example's name and details, and its fields as ID:TYPE.
type usualKind struct{ id, short, name, details, fields string }

// usualKinds have a command in the help. Any other kind that a file's ruleset declares gets one when it is asked for.
var usualKinds = []usualKind{
	{"item", "Carry items", "Torch", " --count 3", "count:number text:text"},
	{"counter", "Count gold, arrows and the like", "Gold", " 25", "count:number"},
	{"weapon", "Take up weapons", "Blowgun", " 1d3 --ranged", "damage:roll ranged:flag attacks:number special:text"},
	{"armour", "Wear armour", "Buckler", " 1", "bonus:number"},
	{"skill", "Learn skills", "Juggling", " --attribute dex", "rating:number attribute:choice"},
	{"metaphor", "Name and rate Metaphors", "Ember", " 3", "rating:number mp:number damage:roll status:text magnitude:roll against:choice"},
	{"ability", "Write down spells and abilities, and use them", "Fireball", " --uses 2", "uses:uses text:text"},
	{"condition", "Suffer conditions, such as prone", "Poisoned", " --rounds 3", "rounds:number"},
	{"status", "Suffer statuses, which have a magnitude", "Dazed", " --magnitude 5", "magnitude:number against:choice"},
	{"effect", "Change attributes, maximums or derived values for a time", "Rage", " --rounds 3 --add str=2 --add ac=-1 --kind morale", "rounds:number"},
	{"note", "Keep notes, each under a name", "Debts", ` "3 gold to the ferryman"`, "text:text"},
}

// fixedParams always have a flag, so that the commonest checks read their file only once.
var fixedParams = []struct{ id, usage string }{
	{"skill", "one of the character's skills that applies"},
	{"weapon", "one of the character's weapons, or damage dice"},
	{rules.SpendParam, "the `USE` for a held value (default: its first)"},
}

const usualParams = "ability:choice status:choice amount:number length:choice title:text employer:character"

// usual returns the usual kind with an id, or one that has only that.
func usual(id string) usualKind {
	if i := slices.IndexFunc(usualKinds, func(kind usualKind) bool { return kind.id == id }); i >= 0 {
		return usualKinds[i]
	}
	return usualKind{id: id, name: "NAME"}
}

func (k usualKind) stub() *rules.FeatureKind {
	return &rules.FeatureKind{Info: rules.Info{ID: k.id, Name: k.id}, Fields: stubFields(k.fields)}
}

func stubFields(list string) (fields []*rules.Field) {
	for field := range strings.FieldsSeq(list) {
		id, fieldType, _ := strings.Cut(field, ":")
		fields = append(fields, &rules.Field{Info: rules.Info{ID: id, Name: id}, Type: rules.FieldType(fieldType), Max: dice.Int(1)}) // not a fixed number
	}
	return fields
}
