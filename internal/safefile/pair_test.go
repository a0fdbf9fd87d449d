package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func text(s string) Write {
	return func(w io.Writer) error { _, err := io.WriteString(w, s); return err }
}

func pairIn(t *testing.T) (a, b string) {
	folder := t.TempDir()
	a, b = filepath.Join(folder, "a"), filepath.Join(folder, "b")
	if err := errors.Join(os.WriteFile(a, []byte("old"), 0o600), os.WriteFile(b, []byte("old"), 0o600)); err != nil {
		t.Fatal(err)
	}
	return a, b
}

func expectPair(t *testing.T, a, b, want string) {
	t.Helper()
	var got []string
	for _, path := range []string{a, b} {
		file, err := Open(path)
		if err != nil {
			t.Fatal(err)
		}
		data, _ := io.ReadAll(file)
		file.Close()
		got = append(got, string(data))
	}
	if entries, _ := os.ReadDir(filepath.Dir(a)); strings.Join(got, " ") != want || len(entries) != 2 {
		t.Errorf("got %q among %v, want %q and nothing else", got, entries, want)
	}
}

func TestAFullDiskChangesNeitherFile(t *testing.T) {
	a, b := pairIn(t)
	err := UpdateBoth(a, b, func(_, _ io.Reader) (Write, Write, error) {
		return text("new"), func(io.Writer) error { return syscall.ENOSPC }, nil
	})
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
	expectPair(t, a, b, "old old")
}

func TestAfterACrashBothFilesHaveChangedOrNeither(t *testing.T) {
	for name, c := range map[string]struct {
		then func(a, b, temp string) error
		want string
	}{
		"while the journal is written": {func(_, b, _ string) error { return os.Truncate(journalPath(b), 9) }, "old old"},
		"before the first rename":      {func(_, _, _ string) error { return nil }, "old old"},
		"between the renames":          {func(a, _, temp string) error { return os.Rename(temp, a) }, "new new"},
		"after both": {func(a, b, temp string) error {
			return errors.Join(os.Rename(temp, a), os.Rename(tempPath(b, "second"), b))
		}, "new new"},
		"before the first rename, and the first is updated since": {func(a, _, _ string) error {
			return Update(a, func(io.Reader) (Write, error) { return text("later"), nil })
		}, "later old"},
		"between the renames, and the second is restored since": {func(a, b, temp string) error {
			return errors.Join(os.Rename(temp, a), os.WriteFile(b, []byte("backup"), 0o600))
		}, "new backup"},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := pairIn(t)
			files, err := openBothLocked(a, b)
			if err != nil {
				t.Fatal(err)
			}
			temp, err := stage(files, text("new"), text("new"))
			files[0].release()
			files[1].release()
			if err = errors.Join(err, c.then(a, b, temp)); err != nil {
				t.Fatal(err)
			}
			if strings.Contains(name, "journal") {
				_ = os.Remove(temp) // half a journal cannot say where it is
			}
			expectPair(t, a, b, c.want)
		})
	}
}

func TestUpdatesAimedAtEachOtherLoseNothing(t *testing.T) {
	const each = 15
	a, b := pairIn(t)
	grow := func(old io.Reader) Write {
		data, _ := io.ReadAll(old)
		return text(string(data) + "+")
	}
	var all sync.WaitGroup
	for range each {
		for _, pair := range [][2]string{{a, b}, {b, a}} {
			all.Go(func() {
				err := UpdateBoth(pair[0], pair[1], func(x, y io.Reader) (Write, Write, error) { return grow(x), grow(y), nil })
				if err = errors.Join(err, Update(pair[0], func(x io.Reader) (Write, error) { return grow(x), nil })); err != nil {
					t.Error(err)
				}
			})
		}
	}
	all.Wait()
	want := "old" + strings.Repeat("+", 3*each)
	expectPair(t, a, b, want+" "+want)
}
