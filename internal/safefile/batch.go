package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Batch is many files on their way into one folder.
type Batch struct {
	folder, tempDir string
	replace         bool
	replaces        bool // one of the names is taken
}

// CreateAll writes the files that fill adds, in constant memory. None appears in the
// folder until fill has succeeded. Unlike [Create] it does not wait for the disk
// after each file, and waits at all only before it replaces old ones.
func CreateAll(folder string, replace bool, fill func(*Batch) error) (err error) {
	if info, statErr := os.Stat(folder); statErr != nil {
		defer func() {
			if err != nil {
				_ = os.Remove(folder) // only if it is empty
			}
		}()
	} else if !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder", folder)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	b := &Batch{folder: folder, replace: replace}
	if b.tempDir, err = os.MkdirTemp(folder, ".saving-"); err != nil {
		return b.failure(err)
	}
	defer os.RemoveAll(b.tempDir)
	if err := fill(b); err != nil {
		return err
	}
	if b.replaces {
		if err := syncAll(b.tempDir); err != nil {
			return b.failure(err)
		}
	}
	return b.publish()
}

// Add writes one file. If the folder has one of that name, it fails with [fs.ErrExist], unless it is to be replaced.
func (b *Batch) Add(name string, write Write) error {
	path := filepath.Join(b.folder, name)
	old, err := os.Lstat(path)
	switch {
	case !filepath.IsLocal(name) || filepath.Base(name) != name:
		return fmt.Errorf("%q cannot name a file", name)
	case err == nil && !b.replace:
		return &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
	case err == nil && !old.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.OpenFile(filepath.Join(b.tempDir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return b.failure(err)
	}
	if old != nil {
		b.replaces = true
		_ = file.Chmod(old.Mode().Perm()) // some disks have no permissions
	}
	return b.failure(cmp.Or(write(file), file.Close()))
}

// failure words an error without the path of a temp file, which the user never sees.
func (b *Batch) failure(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot save in %s: %w; nothing was changed", b.folder, failed.Err)
	}
	return err
}

// publish lists the temp files afresh for each handful, as a listing can skip names when a folder changes under it.
func (b *Batch) publish() error {
	for {
		dir, err := os.Open(b.tempDir)
		if err != nil {
			return err
		}
		names, err := dir.Readdirnames(4096)
		dir.Close()
		if errors.Is(err, io.EOF) {
			return nil
		}
		for _, name := range names {
			err = cmp.Or(err, b.move(filepath.Join(b.tempDir, name), filepath.Join(b.folder, name)))
		}
		if err != nil {
			return fmt.Errorf("only some of the files were saved: %w", err)
		}
	}
}

func (b *Batch) move(temp, path string) error {
	if b.replace {
		return os.Rename(temp, path)
	}
	err := linkNew(temp, path)
	if removeErr := os.Remove(temp); err == nil && !errors.Is(removeErr, fs.ErrNotExist) {
		return removeErr
	}
	return err
}
