package sheet

import (
	"slices"

	"github.com/statline/statline/rules"
)

// AssumedNote explains the mark that [Marked] adds.
const AssumedNote = "* rests on an assumed rule, which a GM can override"

// Marked returns a rule's name, with a star if it is assumed.
func Marked(info *rules.Info) string {
	if info.IsAssumed() {
		return info.Name + "*"
	}
	return info.Name
}

// Assumed reports whether the number rests on an assumed rule, such as a row of a table.
func (n Number) Assumed() bool { return n.sheet.IsAssumed(n.Value) }

// AssumedAlone reports whether the cell rests on an assumed rule although its column does not.
func (c Cell) AssumedAlone() bool { return c.Assumed() && !c.IsAssumed() }

// MarkedText returns the cell's text, with a star if its column's does not cover it.
func (c Cell) MarkedText() string {
	if c.AssumedAlone() {
		return c.Text + "*"
	}
	return c.Text
}

// HasAssumptions reports whether anything on the sheet is marked as assumed.
func (v *View) HasAssumptions() bool {
	for _, check := range v.Rules.Checks {
		if check.IsAssumed() && v.sheet.Offers(check) {
			return true
		}
	}
	for _, list := range v.Lists {
		if slices.ContainsFunc(list.Items, func(i Item) bool { return list.Kind.IsAssumed() || (i.Template != nil && i.Template.IsAssumed()) }) {
			return true
		}
	}
	for _, column := range v.Columns {
		if column.IsAssumed() {
			return true
		}
	}
	for _, value := range v.Rules.Values {
		if !value.Hidden && NumberOf(v.sheet, value).Assumed() {
			return true
		}
	}
	return false
}

// Marked returns the number's name, with a star if it rests on an assumed rule.
func (n Number) Marked() string {
	if n.Assumed() {
		return n.Name + "*"
	}
	return n.Name
}
