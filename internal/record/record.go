// Package record is how rolls and checks are written to disk, in character files, the database and
// backups alike. Its types stand apart from the library's, so that those can change and stored data not.
package record

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/statline/statline/internal/memo"
)

// Marshal writes JSON with nothing escaped that need not be, and no line end.
func Marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// NewDecoder returns a decoder that refuses a key that it has no place for, as the next save would lose it.
func NewDecoder(data []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder
}

// Weight is the size that JSON counts for against a limit. A few bytes can stand for a large
// struct, so each value counts as at least 8, which bounds the memory that reading it takes.
func Weight(data []byte) int { return max(len(data), 8*bytes.Count(data, []byte(","))) }

// Source is a [rules.Source].
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// quoted spares each of many characters the escaping of the same rules.
var quoted = memo.Of(func(text string) ([]byte, error) { return Marshal(text) })

// Encode writes what [Marshal] would return.
func (s Source) Encode(out *bytes.Buffer) {
	name, _ := quoted(s.Name) // any text can be written
	text, _ := quoted(s.Text)
	fmt.Fprintf(out, `{"name":%s,"text":%s}`, name, text)
}
