package rules

import (
	"fmt"

	"github.com/statline/statline/internal/plaintext"
)

// Shape is what a sheet draws for a number that is marked off.
type Shape string

// The shapes.
const (
	Boxes Shape = "boxes"
	Clock Shape = "clock"
)

// maxPerBox is as many strokes as can be told apart in a box.
const maxPerBox = 4

// Drawing says how a sheet draws a pool, a track or uses. Without a Shape it is only a number.
type Drawing struct {
	Shape  Shape
	PerBox int64 // the marks that fill a box
}

// boxesText writes "3/10 boxes and 2 marks".
func (d Drawing) boxesText(marked, size int64) string {
	text := fmt.Sprintf("%d/%d boxes", marked/d.PerBox, (size+d.PerBox-1)/d.PerBox)
	if odd := marked % d.PerBox; odd > 0 {
		text += " and " + plaintext.Count(odd, "mark")
	}
	return text
}
