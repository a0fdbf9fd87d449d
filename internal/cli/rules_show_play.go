package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/rules"
)

func (l *ruleListing) features() {
	for _, kind := range l.rs.Kinds {
		if kind.IsEmpty() {
			continue
		}
		var fields, details []string
		for _, field := range kind.Fields {
			if !field.IsFixed() {
				fields = append(fields, flagFor(field))
			}
		}
		if fields != nil {
			details = append(details, "fields: "+strings.Join(fields, ", "))
		}
		summary := kind.AtCreation()
		details = append(details, kind.Formulas(nil)...)
		if kind.Closed {
			summary = plaintext.Join(", ", summary, "only these")
		}
		l.item("Kinds of feature", kind.Info, summary, append(details, l.catalogue(kind)...)...)
	}
}

// catalogue gives a line to each entry that has something to explain, and one to all the others.
func (l *ruleListing) catalogue(kind *rules.FeatureKind) (lines []string) {
	var brief []string
	for _, t := range kind.Catalogue {
		h := rules.Held{Feature: new(t.Feature()), Of: kind, Template: t, Automatic: t.IsAutomatic()}
		entry := plaintext.Join(" ", t.ID, originOf(h))
		if detail := plaintext.Join(", ", append(kind.Formulas(t), l.rs.Detail(h))...); detail != "" {
			entry += " (" + detail + ")"
		}
		if t.About == "" {
			brief = append(brief, entry)
		} else {
			lines = append(lines, entry+": "+t.About)
		}
	}
	if brief != nil {
		lines = slices.Insert(lines, 0, strings.Join(brief, ", "))
	}
	return lines
}

func (l *ruleListing) checks() {
	for _, roll := range l.rs.Rolls {
		l.item("Named rolls", roll.Info, "", roll.Expr.String())
	}
	for _, check := range l.rs.Checks {
		if check.IsUse() {
			l.item("Checks", check.Info, plaintext.Join(", with ", "the check "+check.Like, check.Attribute))
			continue
		}
		lines := append(check.Rules(), "takes: "+cmp.Or(strings.Join(checkFlags(check), ", "), "nothing"))
		for _, f := range check.FollowUps {
			lines = append(lines, "follow-up "+f.ID+": "+strings.Join(f.Rules(), "; "))
		}
		summary := ""
		if check.GMOnly {
			summary = "at a table, for the GM"
		}
		l.item("Checks", check.Info, summary, lines...)
	}
}

func checkFlags(check *rules.Check) (flags []string) {
	for _, flag := range []struct {
		name  string
		taken bool
	}{
		{"--attr", check.AttributeUse >= rules.AnyAttribute}, {"--target", check.TakesTarget}, {"--bonus", check.TakesBonus},
	} {
		if flag.taken {
			flags = append(flags, flag.name)
		}
	}
	for _, param := range check.Params {
		flags = append(flags, flagFor(param))
	}
	for _, s := range check.Switches {
		flags = append(flags, "--with "+s.ID)
	}
	return flags
}

// flagFor writes a field or a parameter as it is given on the command line.
func flagFor(field *rules.Field) string {
	name, value := flagName(field.ID), cmp.Or(strings.Join(selectionIDs(field), "|"), placeholder(field))
	switch {
	case field.Type == rules.FlagField:
		value = ""
	case field.Type == rules.UseField:
		name = rules.SpendParam
	case field.Type == rules.CharacterField && field.ID == "target":
		name = againstFlag
	}
	if field.Required {
		value += " (needed)"
	}
	return plaintext.Join(" ", "--"+name, value)
}

func (l *ruleListing) statBlock() {
	info, details := l.rs.StatBlocks.Info, []string{"Any value can be stated in place of its formula: statline monster RULESET --name NAME --set VALUE=N"}
	if example := l.rs.StatBlocks.Example; example != "" {
		details = append(details, "A line reads like this: "+example)
	}
	info.ID = "monster"
	l.item("Stat blocks", info, "", details...)
	for _, v := range l.rs.ValuesOf(rules.KindStat) {
		summary := ""
		if v.Formula() != nil {
			summary = v.Formula().String() + " unless stated"
		}
		l.item("Stat blocks", v.Info, summary)
	}
}
