package store

import (
	"context"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrNotFound is returned for a table that is not there.
var ErrNotFound = errors.New("not found")

var (
	errNoData = errors.New("there is no Statline data")
	errServed = errors.New("another Statline server is using the data")
	errClosed = errors.New("it is closed")
)

// corruptionError is what is wrong with a database that SQLite itself has no complaint about.
type corruptionError string

func (d corruptionError) Error() string { return string(d) }

// Error is a failure of the database or the disk. What was being written is not stored at all.
type Error struct {
	// Reason can be shown to anyone: it names no path.
	Reason string
	path   string
	cause  error
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%s: %s: %v", e.path, e.Reason, e.cause)
	if isDamage(e.cause) {
		text += "; it has been left as it is, so put a backup in an empty folder and serve that"
	}
	return text
}

func (e *Error) Unwrap() error { return e.cause }

func (s *Store) wrapError(err error) error { return wrapError(s.path, err) }

func wrapError(path string, err error) error {
	if err == nil || errors.Is(err, ErrNotFound) || errors.Is(err, context.Canceled) {
		return err
	}
	reason := "the database cannot be used"
	switch code := resultCode(err); {
	case isDamage(err):
		reason = "the database is damaged"
	case code == sqlite3.SQLITE_FULL:
		reason = "the disk is full"
	case code == sqlite3.SQLITE_IOERR:
		reason = "the disk failed or is full"
	case code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN:
		reason = "the disk or the file is read-only"
	case code == sqlite3.SQLITE_BUSY:
		reason = "another program is holding the database"
	}
	return &Error{reason, path, err}
}

func resultCode(err error) int {
	if failed, ok := errors.AsType[*sqlite.Error](err); ok {
		return failed.Code() & 0xff // without its extension
	}
	return sqlite3.SQLITE_OK
}

func isDamage(err error) bool {
	_, found := errors.AsType[corruptionError](err)
	return found || resultCode(err) == sqlite3.SQLITE_CORRUPT || resultCode(err) == sqlite3.SQLITE_NOTADB
}
