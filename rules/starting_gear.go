package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// maxGearRolls stops tables that send the dice round and round.
const maxGearRolls = 100

// RollGear returns what a new character gets of a kind without choosing, and the rolls that decided it.
// A table can lead to that of another kind, so the features may be of several.
func (rs *Ruleset) RollGear(kind *FeatureKind, roller *dice.Roller) (features []Feature, rolls []*dice.Roll, err error) {
	var get func(kind *FeatureKind, names []string) error
	get = func(kind *FeatureKind, names []string) error {
		for _, name := range names {
			table, of := rs.gearTable(kind, name)
			if table == nil {
				features = append(features, Feature{Kind: kind.ID, Name: name})
				continue
			}
			if len(rolls) == maxGearRolls {
				return fmt.Errorf("the table %s is still being rolled on after %d rolls", table.ID, maxGearRolls)
			}
			roll, err := table.RollOn(roller)
			if err != nil {
				return err
			}
			rolls = append(rolls, roll)
			if err := get(of, namesInRow(table.Words(roll.Total))); err != nil {
				return err
			}
		}
		return nil
	}
	err = get(kind, kind.Gets)
	return features, rolls, err
}

// gearTable returns the table with an id, or nil, and the kind that it gives: the one that gets it, or else the same.
func (rs *Ruleset) gearTable(kind *FeatureKind, id string) (*Table, *FeatureKind) {
	i := slices.IndexFunc(rs.TextTables, func(t *Table) bool { return t.ID == id && t.Roll != nil })
	if i < 0 {
		return nil, kind
	}
	if k := slices.IndexFunc(rs.Kinds, func(k *FeatureKind) bool { return slices.Contains(k.Gets, id) }); k >= 0 && !slices.Contains(kind.Gets, id) {
		kind = rs.Kinds[k]
	}
	return rs.TextTables[i], kind
}

func namesInRow(text string) (names []string) {
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		if name != "" && !strings.EqualFold(name, "none") {
			names = append(names, name)
		}
	}
	return names
}
