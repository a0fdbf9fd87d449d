package pdf

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"
)

// face is one of the embedded fonts.
type face uint8

const (
	regular face = iota
	bold
	display
	faces
)

func (f face) family() string { return [faces]string{"sans", "sansbold", "serifbold"}[f] }

func (f face) file() []byte {
	return [faces][]byte{liberationsansregular.TTF, liberationsansbold.TTF, liberationserifbold.TTF}[f]
}

var glyphTables = sync.OnceValue(func() (fonts [faces]*sfnt.Font) {
	for f := range faces {
		fonts[f], _ = sfnt.Parse(f.file()) // the files are part of the program, and the tests draw with each
	}
	return fonts
})

// missingGlyph is drawn for a character that cannot be.
const missingGlyph = '□'

func (f face) canDraw(r rune) bool {
	if ' ' <= r && r <= '~' {
		return true
	}
	// The font has Hebrew, but it would be set backwards.
	if r > 0xFFFF || unicode.IsControl(r) || unicode.Is(unicode.Hebrew, r) {
		return false
	}
	glyph, err := glyphTables()[f].GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// drawable returns text with a stand-in for each character that the face lacks, and notes those.
func (d *document) drawable(f face, text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Bidi_Control, r): // unseen on the page, it would turn the text that is copied or read aloud
			return -1
		case f.canDraw(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		d.missingGlyphs[r] = true
		return missingGlyph
	}, norm.NFC.String(text))
}

// reportMissingGlyphs warns of the characters that were replaced since it was last called.
func (d *document) reportMissingGlyphs(owner string) {
	const maxNamed = 12
	var named []string
	for r := range d.missingGlyphs {
		named = append(named, fmt.Sprintf("%#U", r))
	}
	slices.Sort(named)
	if len(named) > maxNamed {
		named = append(named[:maxNamed], fmt.Sprintf("and %d more", len(named)-maxNamed))
	}
	if named != nil {
		d.warnings = append(d.warnings, fmt.Sprintf("%s: the PDF's font lacks %s; each is printed as %c", owner, strings.Join(named, ", "), missingGlyph))
	}
	clear(d.missingGlyphs)
}
