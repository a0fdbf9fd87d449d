package web

import (
	"bytes"
	"hash/maphash"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// hashesHeader lists the hashes of the parts that a page shows. Any that are the same in the answer are sent as empty
// elements, as most of a slow phone's time for a tap would go on parsing and comparing them.
const hashesHeader = "Statline-Hashes"

// partMark stands on each side of one element whose first attribute is its id. Escaping keeps it out of anyone's text.
const partMark = "\x00<part>"

func part() template.HTML { return partMark }

var (
	// With a secret seed, a hash says nothing of notes to one who guesses at them.
	hashSeed  = maphash.MakeSeed()
	partStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*<(\w+) id="[^"]*"`) })
	// These differ in each rendering, and the script that sends a form gives its own.
	sendingFields = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<input type="hidden" name="(?:back|once)" value="[^"]*">`)
	})
)

// withoutUnchanged gives each part of a page its hash, and empties those whose hashes are in the list.
func withoutUnchanged(html []byte, hashes string) []byte {
	shown, out := strings.Fields(hashes), make([]byte, 0, len(html)+len(html)/16)
	for i, piece := range bytes.Split(html, []byte(partMark)) {
		var start [][]byte
		if i%2 == 1 {
			start = partStart().FindSubmatch(piece)
		}
		if start == nil {
			out = append(out, piece...)
			continue
		}
		hash := strconv.FormatUint(maphash.Bytes(hashSeed, sendingFields().ReplaceAll(piece, nil)), 36)
		out = append(out, start[0]...)
		if slices.Contains(shown, hash) {
			out = append(out, " data-unchanged></"+string(start[1])+">"...)
		} else {
			out = append(append(out, ` data-hash="`+hash+`"`...), piece[len(start[0]):]...)
		}
	}
	return out
}
