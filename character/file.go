package character

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

const (
	// Format is the version of the character file that this package writes. It reads the earlier ones too.
	Format = 2
	// MaxFileSize is the most bytes in a character file.
	MaxFileSize = 32 << 20

	sizeLimit = "32 MiB or 4,194,304 values"
)

// ErrDamaged and ErrNewerFormat are wrapped by the errors of [Load].
var (
	ErrDamaged     = errors.New("the character file is damaged")
	ErrNewerFormat = errors.New("the character file is from a newer Statline")
)

type file struct {
	Format  int               `json:"format"`
	History []json.RawMessage `json:"history"`
	// RuleFiles is the text of all its rules, so that it opens anywhere and never changes by itself.
	RuleFiles []record.Source `json:"rule_files"`
	Rules1    *rules1         `json:"rules"`
}

var saveBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Save writes the character as JSON, one entry to a line. It writes nothing if the result could not be loaded for its size.
func (c *Character) Save(w io.Writer) error {
	if c.earlier > 0 {
		return errResumed
	}
	out, _ := saveBuffers.Get().(*bytes.Buffer)
	defer saveBuffers.Put(out)
	out.Reset()
	fmt.Fprintf(out, "{\"format\": %d,\n\"history\": [\n", Format)
	for i := range c.history {
		line, err := c.history[i].MarshalJSON()
		if err != nil {
			return err
		}
		if i > 0 {
			out.WriteString(",\n")
		}
		out.Write(line)
	}
	out.WriteString("\n],\n\"rule_files\": [")
	separator := ""
	for _, source := range c.RuleFiles() {
		out.WriteString(separator)
		record.Source(source).Encode(out)
		separator = ","
	}
	out.WriteString("]\n}\n")
	if record.Weight(out.Bytes()) > MaxFileSize {
		return errors.New("the character's file would be past the limit of " + sizeLimit)
	}
	_, err := out.WriteTo(w)
	return err
}

// Load reads a file that [Character.Save] wrote, and validates its history against its rules.
func Load(r io.Reader) (*Character, error) { return LoadContext(context.Background(), r) }

// otherFiles are the exports that get mistaken for a character file, by their first bytes.
var otherFiles = map[string]string{"%PDF": "a PDF", "PK\x03\x04": "a workbook or a zip archive"}

// LoadContext is [Load] for a file from a stranger: it gives up when ctx ends.
func LoadContext(ctx context.Context, r io.Reader) (*Character, error) {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("this cannot be read as a character file: %w", err)
	}
	if what, other := otherFiles[string(start)]; other {
		return nil, fmt.Errorf("this is %s, not a character file, which is JSON", what)
	}
	data, err := plaintext.Read(buffered, MaxFileSize)
	if err != nil {
		return nil, fmt.Errorf("this cannot be read as a character file: %w", err)
	}
	if record.Weight(data) > MaxFileSize {
		return nil, errors.New("the file is past the limit of " + sizeLimit)
	}
	var f file
	decoder := record.NewDecoder(data)
	err = decoder.Decode(&f)
	if err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		err = errors.New("there is more text after its end")
	}
	if err != nil || f.Format < 1 || f.Format > Format {
		return nil, explainUnread(data, err)
	}
	c, err := f.character(ctx)
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return c, err
}

func (f *file) character(ctx context.Context) (*Character, error) {
	files := new(RuleFiles)
	if f.Format == 1 && f.Rules1 != nil {
		return fromFormat1(ctx, files, f.Rules1.add(files), f.History, false)
	}
	for _, source := range f.RuleFiles {
		files.Add(rules.Source(source))
	}
	return blank(files).replay(ctx, len(f.History), func(i int) (e Entry, err error) {
		err = e.UnmarshalJSON(f.History[i])
		return e, err
	})
}

func explainUnread(data []byte, cause error) error {
	var header struct {
		Format      int
		TableFormat int `json:"table_format"`
	}
	err := json.Unmarshal(data, &header)
	syntax, broken := errors.AsType[*json.SyntaxError](err)
	switch {
	case broken:
		before := data[:syntax.Offset]
		line, column := bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n')-1
		return fmt.Errorf("%w, or is not one: line %d, column %d: %w", ErrDamaged, line, max(column, 1), err)
	case header.TableFormat > 0:
		return errors.New("this is the backup of a whole table, not a character file; restore it as a table")
	case header.Format > Format:
		return fmt.Errorf("%w: it is in format %d, and this one reads format %d", ErrNewerFormat, header.Format, Format)
	case header.Format < 1:
		return fmt.Errorf("%w, or is not one: its \"format\" is missing, or is not a plain whole number", ErrDamaged)
	}
	return fmt.Errorf("%w: %w", ErrDamaged, cause)
}
