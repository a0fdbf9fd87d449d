package store

import (
	"bufio"
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"io"
)

// BackupFormat is the version of a table's backup that this package writes. It reads the earlier ones too.
const BackupFormat = 2

// WriteBackup writes a whole table as one file, with no secret of a link in it. The stored JSON is copied as it is.
func (s *Store) WriteBackup(ctx context.Context, tableID string, w io.Writer) error {
	defer s.queueLongRead(longReadRows + 1)()
	out := bufio.NewWriter(w)
	err := s.inSnapshot(ctx, func(run querier) error {
		settings, err := one(collect(run, asValue[string], `SELECT settings FROM game_tables WHERE id = $1`, tableID))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, `{"table_format":%d,"table":%s`, BackupFormat, *settings)
		for _, list := range []struct{ key, query string }{
			{"rule_files", `SELECT source FROM table_rule_files JOIN rule_files USING (hash) WHERE table_id = $1 ORDER BY hash`},
			{"seats", `SELECT seat FROM seats WHERE table_id = $1 ORDER BY id`},
			{"characters", `SELECT membership FROM characters WHERE table_id = $1 ORDER BY id`},
			{"entries", `SELECT '{"of":' || character_id || ',"seat":' || seat_id || coalesce(',"entry":' || entry, ',"event":' || seq) || '}'
				FROM entries WHERE table_id = $1 ORDER BY character_id, number`},
			{"log", `SELECT '{"event":' || event || coalesce(',"entry":' || entry, '') || '}' FROM events WHERE table_id = $1 ORDER BY seq`},
		} {
			fmt.Fprintf(out, ",\n%q:[", list.key)
			if err := copyRows(out, run, list.query, tableID); err != nil {
				return err
			}
			fmt.Fprint(out, "]")
		}
		fmt.Fprintln(out, "}")
		return nil
	})
	return cmp.Or(err, out.Flush()) // which reports any write that failed
}

func copyRows(out *bufio.Writer, run querier, query, tableID string) error {
	rows, err := run(query, tableID)
	if err != nil {
		return err
	}
	defer rows.Close()
	for separator := "\n"; rows.Next(); separator = ",\n" {
		var line sql.RawBytes
		if err := rows.Scan(&line); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s%s", separator, []byte(line))
	}
	return rows.Err()
}
