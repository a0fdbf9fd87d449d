package web

import (
	"io"

	"github.com/statline/statline/internal/download"
	"github.com/statline/statline/internal/export"
	"github.com/statline/statline/internal/table"
)

// send answers with a file. If its format could not hold everything, a page says so first.
func (req *request) send(d *download.File, err error) error {
	if err != nil {
		return err
	}
	if q := req.query(); d.Warnings != nil && !q.flag("anyway") {
		q.values.Set("anyway", "on")
		return req.render("warnings", struct {
			*page
			Warnings []string
			Anyway   string
		}{req.page("Before you download"), d.Warnings, "?" + q.values.Encode()})
	}
	req.w.Header().Set("Content-Type", d.MediaType)
	req.w.Header().Set("Content-Disposition", d.Disposition)
	_, _ = req.w.Write(d.Body) // the client has gone
	return nil
}

func (f *fields) exportOptions() export.Options { return export.Options{Paper: f.text("paper")} }

func downloadBackup(req *request) error { return req.send(download.Backup(req.r.Context(), req.seat)) }

func downloadCharacter(req *request) error {
	return req.send(download.Character(req.r.Context(), req.seat, req.pathNumber("character")))
}

func exportCharacter(req *request) error {
	q := req.query()
	return req.send(download.Export(req.r.Context(), req.tables.Heavy, req.seat, req.pathNumber("character"), q.text("format"), q.exportOptions()))
}

func exportParty(req *request) error {
	q := req.query()
	return req.send(download.Party(req.r.Context(), req.tables.Heavy, req.seat, q.flag("npcs"), q.text("format"), q.exportOptions()))
}

func downloadBlank(req *request) error {
	return req.send(download.Blank(req.r.Context(), req.tables.Heavy, req.seat.Rules, req.query().exportOptions()))
}

func (req *request) characterFile() (*table.File, error) {
	return withFile(req, func(_ string, file io.Reader) (*table.File, error) { return req.tables.ReadFile(req.r.Context(), file) })
}

func uploadCharacter(req *request) error {
	file, err := req.characterFile()
	if err == nil {
		_, err = req.do(table.Upload{File: file})
	}
	if err != nil {
		return err
	}
	return req.redirect(req.tablePath())
}

// formatOptions lists the formats for one character, or those that can hold several.
func formatOptions(several bool) (options []option) {
	for _, format := range export.Formats() {
		if format.Several || !several {
			options = append(options, option{format.ID, format.Label})
		}
	}
	return options
}
