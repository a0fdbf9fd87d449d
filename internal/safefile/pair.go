package safefile

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Two files cannot be replaced in one step. So both temp files are written first, and then a journal beside the
// second file. Renaming the first temp file decides: whoever next finds the journal publishes the second temp file
// if the first is gone, and else discards both.

// ErrSameFile is the error for a pair that is one file under two names.
var ErrSameFile = errors.New("the two files are the same one")

const firstTempSuffix = ".first"

// journal is what finishes an update of two files after a crash.
type journal struct {
	FirstTemp string `json:"FirstDraft"` // from the second file's folder, if it can be
	Was       string // the second file's digest, so that one put there since is left alone
}

// UpdateBoth is [Update] for two files, which both change or neither does. change returns nil for a second that stays as it is.
func UpdateBoth(first, second string, change func(first, second io.Reader) (Write, Write, error)) error {
	files, err := openBothLocked(first, second)
	if err != nil {
		return err
	}
	defer files[0].release()
	defer files[1].release()
	writeFirst, writeSecond, err := change(files[0], files[1])
	files[0].Close()
	files[1].Close()
	switch {
	case err != nil:
		return err
	case writeSecond == nil:
		return files[0].replace(writeFirst)
	}
	temp, err := stage(files, writeFirst, writeSecond)
	if err != nil {
		return err
	}
	err = os.Rename(temp, files[0].Name())
	syncFolder(temp)
	if recoverErr := recoverJournal(files[1].Name()); err == nil && recoverErr != nil {
		return fmt.Errorf("%s is saved, and %s will be when it is next opened: %w", first, second, recoverErr)
	}
	return err
}

// openBothLocked locks in the order of the paths, so that two updates never wait for each other.
func openBothLocked(first, second string) (files [2]*lockedFile, err error) {
	var infos [2]fs.FileInfo
	paths := [2]string{first, second}
	for i, path := range paths {
		if infos[i], err = os.Stat(path); err != nil {
			return files, err
		}
		if path, err = filepath.Abs(path); err == nil {
			paths[i], err = filepath.EvalSymlinks(path)
		}
		if err != nil {
			return files, err
		}
	}
	if paths[0] == paths[1] || os.SameFile(infos[0], infos[1]) {
		return files, ErrSameFile
	}
	lead := 0
	if a, b := strings.ToLower(paths[0]), strings.ToLower(paths[1]); a > b || (a == b && paths[0] > paths[1]) { // some disks ignore case
		lead = 1
	}
	if files[lead], err = openLocked(paths[lead]); err != nil {
		return files, err
	}
	if files[1-lead], err = openLocked(paths[1-lead]); err != nil {
		files[lead].release()
	}
	return files, err
}

// stage puts both temp files and the journal on disk, or none of them, and returns the first temp file.
func stage(files [2]*lockedFile, writeFirst, writeSecond Write) (temp string, err error) {
	first, second := files[0].Name(), files[1].Name()
	temp = tempPath(first, rand.Text()[:8]+firstTempSuffix) // no later update may take it for its own
	entry := journal{FirstTemp: temp}
	if near, err := filepath.Rel(filepath.Dir(second), temp); err == nil {
		entry.FirstTemp = near
	}
	if entry.Was, err = digest(second); err != nil {
		return "", err
	}
	secondTemp, noPublish := tempPath(second, "second"), func() error { return nil }
	_ = os.Remove(secondTemp) // usually not there
	if err = writeThen(first, temp, files[0].info, writeFirst, noPublish); err == nil {
		err = writeThen(second, secondTemp, files[1].info, writeSecond, noPublish)
	}
	if err == nil {
		err = writeThen(second, journalPath(second), nil, func(w io.Writer) error { return json.NewEncoder(w).Encode(entry) }, noPublish)
	}
	if err != nil {
		_, _ = os.Remove(secondTemp), os.Remove(temp) // as far as they were written
	}
	return temp, err
}

func journalPath(path string) string { return tempPath(path, "pending") }

func isPending(path string) bool {
	_, err := os.Lstat(journalPath(path))
	return err == nil
}

func digest(path string) (string, error) {
	data, err := os.ReadFile(path)
	return fmt.Sprintf("%x", sha256.Sum256(data)), err
}

// recoverJournal finishes or discards the update that the journal beside a locked file describes.
func recoverJournal(path string) error {
	text, err := os.ReadFile(journalPath(path))
	if err != nil {
		return err
	}
	now, err := digest(path)
	if err != nil {
		return err
	}
	var entry journal
	valid := json.Unmarshal(text, &entry) == nil && strings.HasSuffix(entry.FirstTemp, firstTempSuffix)
	if !filepath.IsAbs(entry.FirstTemp) {
		entry.FirstTemp = filepath.Join(filepath.Dir(path), entry.FirstTemp)
	}
	temp := tempPath(path, "second")
	if _, err := os.Lstat(entry.FirstTemp); valid && now == entry.Was && errors.Is(err, fs.ErrNotExist) {
		return publishSecond(temp, path)
	}
	if err := os.Remove(journalPath(path)); err != nil {
		return err
	}
	syncFolder(path) // with the journal back and the first temp file gone, the update would seem decided
	_ = os.Remove(temp)
	if valid {
		_ = os.Remove(entry.FirstTemp)
	}
	return nil
}

func publishSecond(temp, path string) error {
	if runtime.GOOS != "windows" { // where the lock is a file of its own
		// The new file appears locked, or another update could begin while the journal is still there.
		if unlock, err := lock(temp); err == nil {
			defer unlock()
		}
	}
	if err := os.Rename(temp, path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	syncFolder(path)
	return os.Remove(journalPath(path))
}

// Open opens a file for reading, once any [UpdateBoth] of it that was cut short is finished or discarded.
func Open(path string) (*os.File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil && isPending(target) {
		file, err := openLocked(target)
		if err != nil {
			return nil, err
		}
		file.release()
	}
	return os.Open(path)
}
