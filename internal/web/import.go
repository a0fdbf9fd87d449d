package web

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/party"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
)

// importBodyLimit leaves room for the form around a file.
const importBodyLimit = party.MaxFileSize + 64<<10

var errNotHeld = errors.New("the server no longer has that spreadsheet; send it again")

// importPage has a form for a file, and the preview of one that has been sent. Its address holds all that the GM has chosen.
type importPage struct {
	*page
	*table.ImportPreview
	Held, FileName, What string
	Previewed            string // the address that says just what is shown
	Reading              party.Reading
	Pasted               string // the cells, if they came so
	Unreadable           string // why there is no preview
}

func (req *request) importPath(query url.Values) string {
	return req.tablePath() + "/import?" + query.Encode()
}

func showImport(req *request) error {
	if err := req.seat.MayImport(); err != nil {
		return err
	}
	q := req.query()
	data := importPage{page: req.page("Import a spreadsheet"), Held: q.text("held"), What: q.text("what"), Reading: q.reading()}
	data.Previewed = req.importPath(q.importQuery())
	if data.Held == "" {
		return req.render("import", data)
	}
	file, _ := req.held.get(req.seat.ID, data.Held)
	data.FileName = file.name
	if file.name == "" {
		data.Pasted = string(file.data)
	}
	read, err := q.readImport()
	if err == nil {
		data.ImportPreview, err = req.seat.PreviewImport(req.r.Context(), read)
	}
	if err != nil {
		data.Unreadable = refusal.Of(err).Message
	}
	return req.render("import", data)
}

// reading takes a match from a list only if the GM has changed it from what was shown, so that the rest can still be found out.
func (f *fields) reading() party.Reading {
	r := party.Reading{Monsters: f.text("what") == "monsters", Sheet: f.values.Get("sheet"), Layout: f.text("layout"), Match: f.prefixed("match")}
	shown := f.prefixed("shown")
	for key, field := range f.prefixed("read") {
		if field != shown[key] {
			for other, earlier := range r.Match {
				if earlier == field && field != party.Ignore && f.text("read."+other) == shown[other] {
					delete(r.Match, other) // the field has moved
				}
			}
			r.Match[key] = field
		}
	}
	r.Skip = slices.Compact(slices.Sorted(slices.Values(f.values["skip"])))
	if was := f.text("was"); was != "" && was != readingKey(r) {
		r.Match, r.Skip = nil, nil // they were for other cells, or other fields
	}
	return r
}

func readingKey(r party.Reading) string {
	return fmt.Sprint(r.Monsters, " ", r.Layout, " ", r.Sheet, ".")
}

// Was tells the next sending of the form what its matches were for.
func (p importPage) Was() string { return readingKey(p.Reading) }

func (f *fields) importQuery() url.Values {
	r := f.reading()
	query := url.Values{"held": {f.text("held")}, "skip": r.Skip}
	for name, value := range map[string]string{"what": f.text("what"), "sheet": r.Sheet, "layout": r.Layout} {
		if value != "" {
			query.Set(name, value)
		}
	}
	for key, field := range r.Match {
		query.Set("match."+key, field)
	}
	return query
}

func (f *fields) readImport() (*table.Import, error) {
	file, held := f.held.get(f.seat.ID, f.text("held"))
	if !held {
		return nil, refusal.InField("file", errNotHeld)
	}
	return f.seat.ReadImport(f.r.Context(), file.data, f.reading())
}

// postImport takes a file and shows its preview. From a preview it imports, unless the form has been changed since that was drawn.
func postImport(req *request) error {
	if err := req.seat.MayImport(); err != nil {
		return err
	}
	f := req.posted()
	if !f.flag("held") {
		return f.holdSpreadsheet()
	}
	previewed := req.importPath(f.importQuery())
	if f.text("step") != "apply" || f.text("previewed") != previewed {
		return req.redirect(previewed)
	}
	read, err := f.readImport()
	if err != nil {
		return err
	}
	events, err := req.do(read.Seen(f.text("version")))
	if err != nil {
		return err
	}
	if len(events) > 0 {
		first, last := events[0], events[len(events)-1]
		if last.Kind == string(model.PartyImported) { // which sums up the rest
			first = last
		}
		req.noteResult(req.seat.ID, model.Span{First: first.Seq, Last: last.Seq})
	}
	return req.redirect(req.tablePath())
}

func (f *fields) holdSpreadsheet() error {
	name := ""
	data, err := withFile(f.request, func(chosen string, file io.Reader) ([]byte, error) {
		name = plaintext.Printable(chosen)
		return io.ReadAll(file)
	})
	switch pasted := f.values.Get("cells"); {
	case errors.Is(err, errNoFile) && strings.TrimSpace(pasted) == "":
		return refusal.InField("file", errors.New("choose a file, or paste some cells"))
	case errors.Is(err, errNoFile):
		data = []byte(pasted)
	case err != nil:
		return err
	}
	f.values.Set("held", f.held.hold(f.seat.ID, name, data))
	return f.redirect(f.importPath(f.importQuery()))
}

// SendForm returns the form for another file, which starts with any cells that were pasted.
func (p importPage) SendForm() *form {
	return p.Form("import").Starting(url.Values{"cells": {p.Pasted}, "what": {p.What}})
}

// headingList is the list of what one heading can be read as.
type headingList struct {
	Key   string
	Field field
	Drawn string // an id that changes with the choice, so that the script does not keep an older one
}

// Lists returns one for each heading that was not recognised, or for each that was.
func (p importPage) Lists(unrecognised bool) (lists []headingList) {
	options := []option{{party.Ignore, "Not read"}}
	for _, f := range p.Fields {
		options = append(options, option{f.ID, f.Label})
	}
	for _, h := range p.Headings {
		if _, matched := p.Reading.Match[h.Key]; (h.Field == "" || matched) == unrecognised {
			list := field{ID: elementID("read", h.Place), Name: "read." + h.Key, Label: cmp.Or(h.Text, h.Place), Value: cmp.Or(h.Field, party.Ignore), Options: options}
			if h.Example != "" {
				list.Hint = "Such as " + plaintext.Isolate(h.Example)
			}
			lists = append(lists, headingList{h.Key, list, elementID("heading", h.Place, list.Value, p.Was())})
		}
	}
	return lists
}

// Act words the button that imports, or returns "" if there is nothing to do.
func (p importPage) Act() string {
	var parts []string
	if n := p.Count(party.New); n > 0 && p.Reading.Monsters {
		parts = append(parts, fmt.Sprintf("add %d to the bestiary", n))
	} else if n > 0 {
		parts = append(parts, "make "+plaintext.Count(n, "character"))
	}
	if n := p.Count(party.Changed); n > 0 {
		parts = append(parts, fmt.Sprint("update ", n))
	}
	if parts == nil || p.Faults != nil {
		return ""
	}
	text := strings.Join(parts, " and ")
	return strings.ToUpper(text[:1]) + text[1:]
}
