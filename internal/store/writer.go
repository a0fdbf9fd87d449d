package store

import (
	"context"
	"database/sql"
	"errors"
)

const maxBatchesPerCommit = 256

// writer is the one goroutine that writes. It commits the batches that are waiting together, so that they share one sync.
type writer struct {
	conn *sql.Conn
	*executor
	jobs       chan job
	quit, done chan struct{}
}

type job struct {
	batch  *Batch
	result chan error
}

func startWriter(ctx context.Context, db *sql.DB) (*writer, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &writer{conn, newExecutor(conn), make(chan job), make(chan struct{}), make(chan struct{})}
	if err := w.exec(statement{sql: "PRAGMA cache_size = -8192"}); err != nil { // KiB: the last pages of each busy table
		return nil, errors.Join(err, w.closeConn())
	}
	// A write that changes nothing, so that a read-only database is refused now and not in the middle of play.
	if err := w.commit([]job{{batch: &Batch{statements: []statement{{sql: "DELETE FROM secrets WHERE 1 = 0"}}}}}); err != nil {
		return nil, errors.Join(err, w.closeConn())
	}
	go w.run()
	return w, nil
}

// Write stores the whole of a batch, or none of it.
func (s *Store) Write(b *Batch) error {
	if b.err != nil {
		return b.err
	}
	j := job{b, make(chan error, 1)}
	select {
	case s.writer.jobs <- j:
		return s.wrapError(<-j.result)
	case <-s.writer.done:
		return s.wrapError(errClosed)
	}
}

func (w *writer) run() {
	defer close(w.done)
	for {
		select {
		case first := <-w.jobs:
			w.serve(w.gather(first))
		case <-w.quit:
			return
		}
	}
}

func (w *writer) gather(first job) []job {
	for jobs := []job{first}; ; {
		select {
		case next := <-w.jobs:
			jobs = append(jobs, next)
			if len(jobs) == maxBatchesPerCommit {
				return jobs
			}
		default:
			return jobs
		}
	}
}

func (w *writer) serve(jobs []job) {
	err := w.commit(jobs)
	for i, j := range jobs {
		if err != nil && len(jobs) > 1 {
			j.result <- w.commit(jobs[i : i+1]) // so that one batch does not fail the others
		} else {
			j.result <- err
		}
	}
}

func (w *writer) commit(jobs []job) (err error) {
	if err := w.exec(statement{sql: "BEGIN IMMEDIATE"}); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = w.exec(statement{sql: "ROLLBACK"}) // SQLite may have rolled back already
		}
	}()
	for _, j := range jobs {
		if err := w.execBatch(j.batch); err != nil {
			return err
		}
	}
	return w.exec(statement{sql: "COMMIT"})
}

func (w *writer) stop() error {
	close(w.quit)
	<-w.done
	return w.closeConn()
}

func (w *writer) closeConn() error {
	w.close()
	return w.conn.Close()
}

// executor runs statements, and prepares each only once.
type executor struct {
	on       preparer
	prepared map[string]*sql.Stmt
}

type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

func newExecutor(on preparer) *executor { return &executor{on, map[string]*sql.Stmt{}} }

func (e *executor) execBatch(b *Batch) error {
	for _, s := range b.statements {
		if err := e.exec(s); err != nil {
			return err
		}
	}
	return nil
}

func (e *executor) exec(s statement) (err error) {
	prepared := e.prepared[s.sql]
	if prepared == nil {
		if prepared, err = e.on.PrepareContext(context.Background(), s.sql); err != nil {
			return err
		}
		e.prepared[s.sql] = prepared
	}
	_, err = prepared.ExecContext(context.Background(), s.args...)
	return err
}

func (e *executor) close() {
	for _, prepared := range e.prepared {
		prepared.Close()
	}
}
