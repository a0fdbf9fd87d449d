// Package safefile writes files so that a crash, a full disk or a second
// writer never leaves one half written or loses a change.
package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Write fills a file's new contents.
type Write func(io.Writer) error

// Create writes a new file. If one is there, it fails with [fs.ErrExist], unless replace is set.
func Create(path string, replace bool, write Write) error {
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder; name a file", path)
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file", path)
	case err == nil && replace:
		return Update(path, func(io.Reader) (Write, error) { return write, nil })
	case err == nil:
		return &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
	}
	temp := tempPath(path, rand.Text()[:8])
	defer os.Remove(temp) // a link leaves it
	return writeThen(path, temp, nil, write, func() error { return linkNew(temp, path) })
}

// CreateByName is [Create] for a library that wants the name of an empty file to fill.
func CreateByName(path string, replace bool, fill func(temp string) error) error {
	return Create(path, replace, func(temp io.Writer) error { return fill(temp.(*os.File).Name()) })
}

// linkNew fails if the name was taken meanwhile. Where there are no links, it claims the name and then moves the temp file.
func linkNew(temp, path string) error {
	if err := os.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(claim.Close(), os.Rename(temp, path))
}

// Update replaces a file with what change makes of it, while no other Update can.
func Update(path string, change func(old io.Reader) (Write, error)) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	old, err := openLocked(path)
	if err != nil {
		return err
	}
	defer old.release()
	write, err := change(old)
	old.Close()
	if err != nil {
		return err
	}
	return old.replace(write)
}

// lockedFile is a file that is open for reading, and that nobody else can update.
type lockedFile struct {
	*os.File
	info   fs.FileInfo
	unlock func()
}

func openLocked(path string) (*lockedFile, error) {
	unlock, err := lock(path)
	for err == nil && isPending(path) { // recovery may replace the file, whose lock is then another
		err = recoverJournal(path)
		unlock()
		if err == nil {
			unlock, err = lock(path)
		}
	}
	if err != nil {
		return nil, err
	}
	f := &lockedFile{unlock: unlock}
	if f.File, err = os.Open(path); err == nil {
		f.info, err = f.Stat()
	}
	if err != nil {
		f.release()
		return nil, err
	}
	return f, nil
}

func (f *lockedFile) release() {
	f.Close()
	f.unlock()
}

func (f *lockedFile) replace(write Write) error {
	// The lock makes one temp file name enough, so a temp file that a crash left is replaced.
	temp := tempPath(f.Name(), "saving")
	_ = os.Remove(temp) // usually not there
	return writeThen(f.Name(), temp, f.info, write, func() error { return os.Rename(temp, f.Name()) })
}

func tempPath(path, tag string) string {
	name := filepath.Base(path)
	return filepath.Join(filepath.Dir(path), "."+name[:min(len(name), 200)]+"."+tag)
}

// lock waits for the file that is at path when the wait ends.
func lock(path string) (unlock func(), err error) {
	if runtime.GOOS == "windows" { // which cannot replace an open file
		return lockedfile.MutexAt(tempPath(path, "lock")).Lock()
	}
	for {
		file, err := lockedfile.OpenFile(path, os.O_RDWR, 0)
		if err != nil {
			return nil, err
		}
		held, heldErr := file.Stat()
		current, err := os.Stat(path)
		err = errors.Join(err, heldErr)
		if err == nil && os.SameFile(held, current) {
			return func() { file.Close() }, nil
		}
		file.Close()
		if err != nil {
			return nil, err
		}
	}
}

// writeThen puts the contents on disk as temp, with the permissions of like if that is set, and then publishes them.
func writeThen(path, temp string, like fs.FileInfo, write Write, publish func() error) (err error) {
	defer func() {
		if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == temp {
			err = fmt.Errorf("cannot save %s: %w; nothing was changed", path, failed.Err)
		}
	}()
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		_ = file.Chmod(like.Mode().Perm()) // some disks have no permissions
	}
	if err = write(file); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = publish()
	}
	if err != nil {
		_ = os.Remove(temp) // never once it is published, when the name may be the next writer's
		return err
	}
	syncFolder(path)
	return nil
}

func syncFolder(path string) {
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // not possible on every system
		folder.Close()
	}
}

// Same reports whether two paths lead to one file that is there.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
