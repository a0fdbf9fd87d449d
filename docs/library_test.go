package docs_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// stableRows returns the library's page, and each row of its stable names: the whole, the package and the names.
func stableRows(t *testing.T) (page []byte, rows [][][]byte) {
	t.Helper()
	page, err := os.ReadFile("library.md")
	if err != nil {
		t.Fatal(err)
	}
	rows = regexp.MustCompile("(?m)^\\| `(\\w+)` \\| (`[A-Z].*`) \\|$").FindAllSubmatch(page, -1)
	if len(rows) < 7 {
		t.Fatalf("only %d packages have stable names", len(rows))
	}
	return page, rows
}

func TestWhatTheManualShowsOfTheLibraryIsStable(t *testing.T) {
	page, rows := stableRows(t)
	_, shown, _ := bytes.Cut(page, []byte("```go"))
	examples, _ := filepath.Glob("../*/example_test.go")
	for _, file := range examples {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		shown = append(bytes.Clone(shown), text...)
	}
	for _, row := range rows {
		for _, use := range regexp.MustCompile(`\b`+string(row[1])+`\.([A-Z]\w*)`).FindAllSubmatch(shown, -1) {
			if !bytes.Contains(row[2], []byte("`"+string(use[1])+"`")) {
				t.Errorf("%s is shown, and is not listed as stable", use[0])
			}
		}
	}
}

func TestEveryStableNameIsExported(t *testing.T) {
	_, rows := stableRows(t)
	for _, row := range rows {
		var source []byte
		files, _ := filepath.Glob("../" + string(row[1]) + "/*.go")
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			source = append(source, text...)
		}
		for _, name := range regexp.MustCompile(`\w+`).FindAll(row[2], -1) {
			if !regexp.MustCompile(`(?m)^((func|type|var) ` + string(name) + `\b|\t` + string(name) + `( +\w+)?( += | +//|$))`).Match(source) {
				t.Errorf("%s has no %s", row[1], name)
			}
		}
	}
}
