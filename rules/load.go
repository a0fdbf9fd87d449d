package rules

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules/internal/rulefile"
)

const (
	// Format is the newest version of the ruleset file. Earlier ones are read too.
	Format = rulefile.Format
	// MaxFileSize is the most bytes in a ruleset, with the files that it extends.
	MaxFileSize = rulefile.MaxFileSize

	maxLayers = 8
)

type (
	// Source is the text of one ruleset file.
	Source = rulefile.Source
	// Position is a place in a ruleset file. Line is 0 for the file as a whole.
	Position = rulefile.Position
	// Problem is one fault in a ruleset file.
	Problem = rulefile.Problem
	// Problems is every fault found in a ruleset, in the order of the file.
	Problems = rulefile.Problems
)

// Schema returns a JSON Schema of the ruleset file, for editors.
func Schema() ([]byte, error) { return rulefile.Schema() }

// Opener opens a file that a ruleset extends.
type Opener func(path string) (io.ReadCloser, error)

// Load reads, checks and compiles the ruleset in r. name is its path, used in
// errors and to find a file that it extends. With a nil open it can extend
// only built-in games. Faults in the file are returned as [Problems].
func Load(name string, r io.Reader, open Opener) (*Ruleset, error) {
	layers, err := readLayers(name, r, open, 1)
	if err != nil {
		return nil, err
	}
	return compileOverBuiltin(withFormats(layers))
}

// FromSources compiles what [Ruleset.Sources] returned. It follows no
// "extends", so the rules are the same as when they were saved.
func FromSources(sources []Source) (*Ruleset, error) {
	if rs := builtinWithSources(sources); rs != nil {
		return rs, nil
	}
	if len(sources) == 0 || len(sources) > maxLayers {
		return nil, fmt.Errorf("a ruleset has from 1 to %d files, not %d", maxLayers, len(sources))
	}
	if err := validateSourceSize(sources); err != nil {
		return nil, err
	}
	layers, err := parseLayers(sources)
	if err != nil {
		return nil, err
	}
	return compileLayers(layers)
}

func parseLayers(sources []Source) (layers []rulefile.Layer, err error) {
	layers = make([]rulefile.Layer, len(sources))
	for i, source := range sources {
		if layers[i], err = rulefile.ParseLayer(source); err != nil {
			return nil, err
		}
	}
	return withFormats(layers), nil
}

// withFormats gives a file that names no format that of the file which it extends. Over a built-in game it stays at 1.
func withFormats(layers []rulefile.Layer) []rulefile.Layer {
	for i := 1; i < len(layers); i++ {
		if l := &layers[i]; !l.Header("format").Given() && !slices.Contains(BuiltinIDs(), l.Header("extends").ID()) {
			l.Format = layers[i-1].Format
		}
	}
	return layers
}

func validateSourceSize(sources []Source) error {
	size := 0
	for _, source := range sources {
		size += len(source.Text)
		if size > MaxFileSize {
			return rulefile.FileProblem(source.Name, errors.New("with the files that it extends, the ruleset is larger than the limit of 1 MiB"))
		}
	}
	return nil
}

// readLayers returns the file in r after the files that it extends.
func readLayers(name string, r io.Reader, open Opener, depth int) ([]rulefile.Layer, error) {
	text, err := plaintext.Read(r, MaxFileSize)
	if err != nil {
		return nil, rulefile.FileProblem(name, err)
	}
	top, err := rulefile.ParseLayer(Source{Name: name, Text: string(text)})
	if err != nil {
		return nil, err
	}
	parent := top.Header("extends")
	if !parent.Given() {
		return []rulefile.Layer{top}, nil
	}
	if depth == maxLayers {
		return nil, Problems{{Position: parent.At, Message: fmt.Sprintf("files extend each other in a circle, or more than %d deep", maxLayers)}}
	}
	if slices.Contains(BuiltinIDs(), parent.ID()) {
		game, err := embeddedLayer(builtinPath(parent.ID()))
		game.Builtin = true
		if top.Name == game.Name { // a place in one must not be taken for one in the other
			top.Name = "./" + top.Name
		}
		return []rulefile.Layer{game, top}, err
	}
	parentName, file, err := openParent(name, parent.Text, open)
	if err != nil {
		return nil, Problems{{Position: parent.At, Message: err.Error()}}
	}
	defer file.Close()
	layers, err := readLayers(parentName, file, open, depth+1)
	return append(layers, top), err
}

func openParent(child, parent string, open Opener) (name string, file io.ReadCloser, err error) {
	if open == nil || filepath.Ext(parent) == "" {
		return "", nil, suggest.Unknown("built-in game", parent, BuiltinIDs())
	}
	if !filepath.IsAbs(parent) {
		parent = filepath.Join(filepath.Dir(child), parent)
	}
	file, err = open(parent)
	return parent, file, err
}

func compileLayers(layers []rulefile.Layer) (rs *Ruleset, err error) {
	sources := make([]Source, len(layers))
	for i, l := range layers {
		sources[i] = Source{Name: filepath.Base(l.Name), Text: l.Text}
	}
	if err := validateSourceSize(sources); err != nil {
		return nil, err
	}
	err = rulefile.Report(func(r *rulefile.Reporter) {
		spec, renamed := rulefile.Decode(layers, r)
		rs = compile(spec, renamed, layers, r)
		rs.sources, rs.correction, rs.attacks = sources, new(correction), sync.OnceValue(rs.findAttacks)
		for i, source := range sources {
			rs.sourceHashes, rs.paths = append(rs.sourceHashes, source.Hash()), append(rs.paths, layers[i].Name)
		}
	})
	if err != nil {
		return nil, err
	}
	return rs, nil
}

// compileAndBlame is compileLayers, with each problem placed in the file that causes it.
func compileAndBlame(layers []rulefile.Layer) (*Ruleset, error) {
	rs, err := compileLayers(layers)
	return rs, rulefile.Blame(layers, err, func(shorter []rulefile.Layer) error {
		_, err := compileLayers(shorter)
		return err
	})
}
