package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
)

// fromJSON scans a column of JSON into a value.
type fromJSON struct{ into any }

func (j fromJSON) Scan(column any) error {
	text, ok := column.(string)
	if column == nil {
		return nil
	}
	if !ok {
		return corruptionError(fmt.Sprintf("expected JSON text, not %T", column))
	}
	var err error
	if own, decodesItself := j.into.(json.Unmarshaler); decodesItself { // which saves a pass over the text
		err = own.UnmarshalJSON([]byte(text))
	} else {
		err = json.Unmarshal([]byte(text), j.into)
	}
	if err != nil {
		return corruptionError(err.Error())
	}
	return nil
}

// querier runs a query, alone or in a transaction.
type querier func(query string, args ...any) (*sql.Rows, error)

// query ignores cancellation, as nearly every query is short and watching for it costs a goroutine.
func (s *Store) query(query string, args ...any) (*sql.Rows, error) {
	prepared, known := s.queries.Load(query)
	if !known {
		statement, err := s.db.PrepareContext(context.Background(), query)
		if err != nil {
			return nil, err
		}
		prepared, known = s.queries.LoadOrStore(query, statement)
		if known {
			statement.Close()
		}
	}
	return prepared.(*sql.Stmt).QueryContext(context.Background(), args...)
}

// longReadRows is more rows than a page shows.
const longReadRows = 500

// queueLongRead lets one long read run at a time, as a few would take the connections and the cores that play needs.
func (s *Store) queueLongRead(rows int) (done func()) {
	if rows <= longReadRows {
		return func() {}
	}
	s.longRead.Lock()
	return s.longRead.Unlock
}

// collect returns a T for each row; columns says where a row's columns go.
func collect[T any](run querier, columns func(*T) []any, query string, args ...any) ([]*T, error) {
	rows, err := run(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []*T
	for rows.Next() {
		row := new(T)
		if err := rows.Scan(columns(row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// one returns the first row, or [ErrNotFound].
func one[T any](rows []*T, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, ErrNotFound
	}
	return rows[0], nil
}

// asValue and asJSON are for [collect], where a row has one column.
func asValue[T any](value *T) []any { return []any{value} }

func asJSON[T any](value *T) []any { return []any{fromJSON{value}} }

// inSnapshot calls read with a view of the database at one moment.
func (s *Store) inSnapshot(ctx context.Context, read func(querier) error) error {
	tx, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return s.wrapError(err)
	}
	defer func() { _ = tx.Rollback() }() // it wrote nothing
	return s.wrapError(read(tx.Query))
}

func (s *Store) count(query string, args ...any) (int, error) {
	n, err := one(collect(s.query, asValue[int], query, args...))
	if err != nil {
		return 0, s.wrapError(err)
	}
	return *n, nil
}
