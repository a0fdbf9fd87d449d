package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

func newMigrator(db *sql.DB) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithGoMigrations(goose.NewGoMigration(2, &goose.GoFunc{RunTx: migrateFormat1}, nil)))
}

func migrate(ctx context.Context, db *sql.DB) error {
	migrator, err := newMigrator(db)
	if err == nil {
		_, err = migrator.Up(ctx)
	}
	return err
}

// validateFormat refuses a database that is not Statline's or is newer, and reports whether it needs migrating.
func validateFormat(ctx context.Context, db *sql.DB) (older bool, err error) {
	var isStatline bool
	if err := db.QueryRowContext(ctx, `SELECT count(*) > 0 FROM sqlite_schema WHERE name = $1`, goose.DefaultTablename).Scan(&isStatline); err != nil {
		return false, err
	}
	if !isStatline {
		return false, corruptionError("it is empty, or another program's")
	}
	migrator, err := newMigrator(db)
	if err != nil {
		return false, err
	}
	current, newest, err := migrator.GetVersions(ctx)
	if err == nil && current > newest {
		err = fmt.Errorf("it is from a newer Statline: it is in format %d, and this one reads format %d", current, newest)
	}
	return current < newest, err
}

// inspect refuses a database that must not be written to. It only reads, as even
// opening one for writing changes its header, and closing it moves its log into it.
func inspect(ctx context.Context, path string) (older bool, err error) {
	older, err = inspectAs(ctx, readOnlyDSN(path))
	if failed, ok := errors.AsType[*sqlite.Error](err); ok && failed.Code() == sqlite3.SQLITE_READONLY_ROLLBACK {
		return inspectAs(ctx, fileURL(path)) // it crashed while switching to WAL mode, which only a writer can roll back
	}
	return older, err
}

func inspectAs(ctx context.Context, dsn string) (older bool, err error) {
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return false, err
	}
	defer db.Close()
	if older, err = validateFormat(ctx, db); err != nil {
		return false, err
	}
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return older, err
	}
	return false, corruptionError("it fails SQLite's integrity check")
}

// validateWAL refuses a write-ahead log whose database is gone, or has been swapped
// for a backup. SQLite would throw the log away, or apply it to the wrong file.
func validateWAL(path string) error {
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 && !usesWAL(path) {
		return corruptionError(FileName + "-wal holds changes to a database that is not here")
	}
	return nil
}

// usesWAL reads the database's header. Closing the file drops this process's locks on it, so it must not be in use here.
func usesWAL(path string) bool {
	const versionAt, walVersion = 18, 2 // sqlite.org/fileformat.html
	file, err := os.Open(path)
	if err != nil {
		return os.IsPermission(err) // which opening it will report
	}
	defer file.Close()
	var header [versionAt + 1]byte
	_, err = io.ReadFull(file, header[:])
	return err == nil && header[versionAt] == walVersion
}
