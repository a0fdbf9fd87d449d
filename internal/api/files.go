package api

import (
	"bytes"
	"context"
	"mime"

	"github.com/danielgtaylor/huma/v2"

	"github.com/statline/statline/internal/download"
	"github.com/statline/statline/internal/export"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/internal/table"
)

// produces describes a response that is not the API's own JSON.
func produces(mediaType string) func(*huma.Operation) {
	return func(op *huma.Operation) {
		op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{mediaType: {}}}}
	}
}

type file struct {
	ContentType string   `header:"Content-Type"`
	Disposition string   `header:"Content-Disposition"`
	Warnings    []string `header:"Statline-Warning" doc:"What the format could not hold, as RFC 2047 words where that is not ASCII."`
	Body        []byte
}

const maxWarnings = 20

// serveFile adds a route that answers with a file.
func serveFile[In any](a *api, op operation, mediaType string, handle func(context.Context, caller, *In) (*download.File, error)) {
	register(a, op, func(ctx context.Context, c caller, in *In) (*file, error) {
		d, err := handle(ctx, c, in)
		if err != nil {
			return nil, err
		}
		warnings := record.Each(d.Warnings[:min(len(d.Warnings), maxWarnings)], func(text string) string { return mime.QEncoding.Encode("utf-8", text) })
		return &file{d.MediaType, d.Disposition, warnings, d.Body}, nil
	}, produces(mediaType))
}

func backUp(ctx context.Context, c caller, _ *AtTable) (*download.File, error) {
	return download.Backup(ctx, c.Session)
}

func characterFile(ctx context.Context, c caller, in *AtCharacter) (*download.File, error) {
	return download.Character(ctx, c.Session, in.Character)
}

// OnPaper chooses a PDF's paper.
type OnPaper struct {
	Paper string `query:"paper" doc:"For a PDF: a4, the default, or letter."`
}

// AsFormat chooses a format.
type AsFormat struct {
	Format string `query:"format" default:"pdf" doc:"pdf, markdown, csv, xlsx, foundry or roll20. The last two hold one character."`
	OnPaper
}

func exportCharacter(ctx context.Context, c caller, in *struct {
	AtCharacter
	AsFormat
}) (*download.File, error) {
	return download.Export(ctx, c.heavy, c.Session, in.Character, in.Format, export.Options{Paper: in.Paper})
}

func exportParty(ctx context.Context, c caller, in *struct {
	AtTable
	AsFormat
	NPCs bool `query:"npcs" doc:"Include the GM's own characters."`
}) (*download.File, error) {
	return download.Party(ctx, c.heavy, c.Session, in.NPCs, in.Format, export.Options{Paper: in.Paper})
}

func blankSheet(ctx context.Context, c caller, in *struct {
	AtTable
	OnPaper
}) (*download.File, error) {
	return download.Blank(ctx, c.heavy, c.Rules, export.Options{Paper: in.Paper})
}

type fileAtTable struct {
	AtTable
	Once
	RawBody []byte
}

func (a *api) upload(ctx context.Context, c caller, in *fileAtTable) (Events, error) {
	file, err := a.tables.ReadFile(ctx, bytes.NewReader(in.RawBody))
	if err != nil {
		return Events{}, err
	}
	return eventsOf(c.Do(ctx, in.Key, table.Upload{File: file}))
}
