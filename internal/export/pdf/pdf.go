// Package pdf draws character sheets for printing.
package pdf

import (
	"context"
	"fmt"
	"io"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// Write draws each character from a new page, though stat blocks share one. paper is "a4" or "letter". Warnings name the characters that the font lacks.
func Write(ctx context.Context, w io.Writer, characters []*character.Character, paper string) (warnings []string, err error) {
	title := characters[0].Name()
	if len(characters) > 1 {
		title = fmt.Sprintf("%s and %d more", title, len(characters)-1)
	}
	d := newDocument(paper, title)
	var before *page
	for _, c := range characters {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p := &page{document: d, ctx: ctx}
		p.View, p.numbers = sheet.OnPaper(ctx, c)
		d.turnPage = p.continuation
		if c.Sheet().IsStatBlock() {
			p.statBlock(before)
		} else {
			p.draw()
		}
		before = p
		d.reportMissingGlyphs(c.Name())
	}
	return d.warnings, d.pdf.Output(w)
}

// Blank draws a game's sheet with nothing filled in.
func Blank(w io.Writer, rs *rules.Ruleset, paper string) (warnings []string, err error) {
	empty, err := character.Resume(rs, &character.State{Facts: *rs.BlankFacts(), Name: rs.Name}, 0)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel() // so that no chance is worked out
	d := newDocument(paper, rs.Name)
	p := &page{document: d, View: sheet.Of(ctx, empty), ctx: ctx, numbers: empty.Sheet(), blank: true}
	p.Picks, d.turnPage = nil, p.continuation
	if len(p.Attributes) > maxAcross { // empty writes in so many chances
		p.AttributeChecks = nil
	}
	for i := range p.Lists {
		p.Lists[i].Items = nil // such as what the default class grants
	}
	p.draw()
	d.reportMissingGlyphs(rs.Name)
	return d.warnings, d.pdf.Output(w)
}
