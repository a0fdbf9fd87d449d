// Package store keeps tables: in SQLite, where a write is on disk when it returns, and one to a file as backups.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver

	"github.com/statline/statline/internal/safefile"
)

// FileName is the database's name in the data folder.
const FileName = "statline.db"

const readers = 4

//go:embed migrations/*.sql
var migrations embed.FS

// Store is an open database. It is safe for concurrent use.
type Store struct {
	path     string
	db       *sql.DB
	queries  sync.Map // prepared statements, by their SQL
	longRead sync.Mutex
	writer   *writer
	lock     *flock.Flock // held by a server
	tempDir  string       // holds a copy that is read in the database's place
}

// DSN returns how the database at path is opened: a write-ahead log that is synced at every commit.
// The log is moved into the database every 16 MiB, by when busy pages have been written to it many times.
func DSN(path string) string {
	return fileURL(path) + "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)&_pragma=foreign_keys(1)" +
		"&_pragma=wal_autocheckpoint(4000)"
}

func readOnlyDSN(path string) string { return fileURL(path) + "&mode=ro" }

func fileURL(path string) string {
	file := url.URL{Path: filepath.ToSlash(path)}
	return "file:" + file.EscapedPath() + "?_pragma=busy_timeout(10000)"
}

// Serve opens the database in folder for the one server that may use it. It
// creates or migrates the database, and refuses one that is damaged.
func Serve(ctx context.Context, folder string) (*Store, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	lock, err := lockFolder(folder)
	if errors.Is(err, errServed) {
		return nil, fmt.Errorf("%w; stop it, or give this one its own folder with --data", err)
	}
	if err != nil {
		return nil, err
	}
	s, err := open(ctx, folder, true, lock)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	s.lock = lock
	return s, nil
}

func lockFolder(folder string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(folder, "server.lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write to the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("%w in %s", errServed, folder)
	}
	return lock, nil
}

// Open opens the database beside a server that may be running in another process, and makes one
// only if create is set. A server caches its tables, so add only secrets and whole tables this way.
func Open(ctx context.Context, folder string, create bool) (*Store, error) {
	return open(ctx, folder, create, nil)
}

func open(ctx context.Context, folder string, create bool, held *flock.Flock) (*Store, error) {
	s, err := find(folder)
	if errors.Is(err, errNoData) && create {
		err = s.create(ctx)
	}
	if err != nil {
		return nil, err
	}
	older, err := inspect(ctx, s.path)
	if err != nil {
		return nil, s.wrapError(err)
	}
	if older && held == nil { // an older server must not have it migrated from under it
		lock, err := lockFolder(folder)
		if err != nil {
			return nil, fmt.Errorf("the data is from an older Statline, and cannot be brought up to date: %w", err)
		}
		defer lock.Close()
	}
	return s.connect(DSN(s.path), func() (err error) {
		if err = migrate(ctx, s.db); err == nil {
			s.writer, err = startWriter(ctx, s.db)
		}
		return err
	})
}

// OpenToCopy opens the database without changing it, in whatever format it has. It can only Copy.
func OpenToCopy(ctx context.Context, folder string) (*Store, error) {
	s, _, err := openReadOnly(ctx, folder)
	return s, err
}

func openReadOnly(ctx context.Context, folder string) (s *Store, older bool, err error) {
	if s, err = find(folder); err != nil {
		return nil, false, err
	}
	s, err = s.connect(readOnlyDSN(s.path), func() (err error) {
		older, err = validateFormat(ctx, s.db)
		return err
	})
	return s, older, err
}

// OpenToRead opens the database without changing it, so that what is intact in a damaged one can still be saved. It cannot Write.
// One from an older Statline is read through a migrated copy.
func OpenToRead(ctx context.Context, folder string) (*Store, error) {
	original, older, err := openReadOnly(ctx, folder)
	if err != nil || !older {
		return original, err
	}
	defer original.Close()
	tempDir, err := os.MkdirTemp("", "statline")
	if err != nil {
		return nil, err
	}
	var s *Store
	if err = original.Copy(ctx, filepath.Join(tempDir, FileName), false); err == nil {
		s, err = Open(ctx, tempDir, false)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(tempDir))
	}
	s.path, s.tempDir = original.path, tempDir
	return s, nil
}

func find(folder string) (*Store, error) {
	s := &Store{path: filepath.Join(folder, FileName)}
	if err := validateWAL(s.path); err != nil {
		return nil, s.wrapError(err)
	}
	_, err := os.Stat(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w in %s; name the server's folder with --data", errNoData, folder)
	}
	return s, err
}

func (s *Store) connect(dsn string, prepare func() error) (_ *Store, err error) {
	if s.db, err = sql.Open("sqlite", dsn); err != nil {
		return nil, s.wrapError(err)
	}
	s.db.SetMaxOpenConns(readers + 1)
	s.db.SetMaxIdleConns(readers + 1)
	if err := prepare(); err != nil {
		s.db.Close()
		return nil, s.wrapError(err)
	}
	return s, nil
}

// create makes the database whole or not at all, so that an empty file is known to be a damaged one.
func (s *Store) create(ctx context.Context) error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return fmt.Errorf("cannot make the data folder: %w", err)
	}
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // each connection has a memory of its own
	if err := migrate(ctx, db); err != nil {
		return err
	}
	err = (&Store{path: s.path, db: db}).Copy(ctx, s.path, false)
	if errors.Is(err, fs.ErrExist) {
		return nil // another process has just made it
	}
	return err
}

// Ping reports whether the database can be read.
func (s *Store) Ping(ctx context.Context) error { return s.wrapError(s.db.PingContext(ctx)) }

// Copy writes a consistent copy of the database to path, as [safefile.Create] does, while others go on writing.
func (s *Store) Copy(ctx context.Context, path string, replace bool) error {
	return safefile.CreateByName(path, replace, func(temp string) error {
		_ = os.Chmod(temp, 0o600)           // it holds secret rolls; some disks have no permissions
		absolute, err := filepath.Abs(temp) // or SQLite could take it for a URL
		if err != nil {
			return err
		}
		_, err = s.db.ExecContext(ctx, "VACUUM INTO $1", absolute)
		if err != nil && !isDamage(err) {
			return wrapError(path, err)
		}
		return s.wrapError(err)
	})
}

// OwnsFile reports whether path is one of the database's own files.
func (s *Store) OwnsFile(path string) bool {
	return safefile.Same(path, s.path) || safefile.Same(path, s.path+"-wal") || safefile.Same(path, s.path+"-shm")
}

// Close waits for the writes under way.
func (s *Store) Close() (err error) {
	if s.writer != nil {
		err = s.writer.stop()
	}
	err = errors.Join(err, s.db.Close())
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return errors.Join(err, os.RemoveAll(s.tempDir))
}
