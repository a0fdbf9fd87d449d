package web

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// form fills in a form's fields: with what was typed and why it was refused, if it just was.
type form struct {
	ID      string
	page    *page
	failure *failure // nil unless it is this form's
	values  url.Values
}

// Form returns the form with this id, whose parts are joined by hyphens.
func (p *page) Form(id ...any) *form {
	f := &form{ID: elementID(id...), page: p}
	if p.failure != nil && p.failure.values.Get("form") == f.ID {
		f.failure, f.values = p.failure, p.failure.values
	}
	return f
}

// elementID makes an id for HTML out of any text.
func elementID(parts ...any) string {
	var id strings.Builder
	for i, part := range parts {
		if i > 0 {
			id.WriteByte('-')
		}
		for _, r := range fmt.Sprint(part) {
			if r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) {
				id.WriteRune(r)
			} else {
				fmt.Fprintf(&id, "_%x_", r)
			}
		}
	}
	return id.String()
}

// Starting fills the form from values, unless it has just been refused.
func (f *form) Starting(values url.Values) *form {
	if f.values == nil {
		f.values = values
	}
	return f
}

// Failed reports whether the form has just been refused.
func (f *form) Failed() bool { return f.failure != nil }

// Sent reports whether the form has come back with any of these fields filled in.
func (f *form) Sent(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return f.values.Get(name) != "" })
}

// Typed returns what a field came back with, for a control that leaves any refusal to the form's own.
func (f *form) Typed(name string) string { return f.values.Get(name) }

// Hidden returns the fields that say which form this is, where it came from, and which sending of it.
func (f *form) Hidden() template.HTML {
	const field = `<input type="hidden" name="%s" value="%s">`
	return template.HTML(fmt.Sprintf(field+field+field, "form", html.EscapeString(f.ID), "back", html.EscapeString(f.page.Self), "once", f.page.once))
}

// isMetadata reports whether a field says how a form is sent, and not what is in it.
func isMetadata(name string) bool {
	return name == "form" || name == "back" || name == "once" || name == agreedField
}

// Error returns the reason for a refusal, if none of the form's fields has shown it.
func (f *form) Error() string {
	if f.failure == nil || f.failure.shown {
		return ""
	}
	f.failure.shown = true
	return f.failure.Message
}

// field is one labelled control.
type field struct {
	ID, Name, Label, Value      string
	Hint, Placeholder, Mode     string
	Error                       string
	Enter                       string // the id of the button that Enter presses, if not the form's first
	Required, Unlabelled, Short bool
	Options                     []option

	typed []string // nil if nothing was sent
	sent  bool
}

type option struct{ Value, Label string }

// Field returns one of the form's fields.
func (f *form) Field(name, label string) field {
	x := field{ID: elementID(f.ID, name), Name: name, Label: label, Value: f.values.Get(name), typed: f.values[name], sent: len(f.values) > 0}
	if f.failure != nil && !f.failure.shown && f.failure.isIn(name) {
		x.Error, f.failure.shown = f.failure.Message, true
	}
	return x
}

// isIn reports whether the fault is in a form's field. The rules name theirs without the form's prefix.
func (f *failure) isIn(name string) bool {
	return f.Field != "" && (name == f.Field || name == fieldPrefix+f.Field || name == argPrefix+f.Field)
}

// Has reports whether a checkbox or radio button with this value is to be checked.
func (x field) Has(value string) bool {
	if x.sent && x.typed != nil {
		return slices.Contains(x.typed, value)
	}
	return !x.sent && x.Value == value
}

// DescribedBy returns the ids of the field's hint and error.
func (x field) DescribedBy() string {
	var ids []string
	if x.Hint != "" {
		ids = append(ids, x.ID+"-hint")
	}
	if x.Error != "" {
		ids = append(ids, x.ID+"-error")
	}
	return strings.Join(ids, " ")
}

// fieldFuncs adjust a field in a template's pipeline.
func fieldFuncs() template.FuncMap {
	return template.FuncMap{
		"hint":        func(text string, x field) field { x.Hint = text; return x },
		"placeholder": func(text any, x field) field { x.Placeholder = fmt.Sprint(text); return x },
		"enter":       func(button string, x field) field { x.Enter = button; return x },
		"required":    func(x field) field { x.Required = true; return x },
		"unlabelled":  func(x field) field { x.Unlabelled = true; return x },
		"numeric":     func(x field) field { x.Mode, x.Short = "numeric", true; return x },
		"short":       func(x field) field { x.Short = true; return x },
		"formula":     func(x field) field { x.Mode = cmp.Or(x.Mode, "text"); return x },
		"options":     func(options []option, x field) field { x.Options = append(x.Options, options...); return x },
		"option": func(value any, label string, x field) field {
			x.Options = append(x.Options, option{fmt.Sprint(value), label})
			return x
		},
		"holding": func(value any, x field) field { x.Value = fmt.Sprint(value); return x },
		"initially": func(value any, x field) field {
			if x.typed == nil {
				x.Value = fmt.Sprint(value)
			}
			return x
		},
	}
}
