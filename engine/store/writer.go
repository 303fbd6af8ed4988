package store

import (
	"cmp"
	"context"
	"database/sql"
	"sync"
)

// A writer is the one connection that changes the store. Runs queue for it on a
// mutex, which is quicker and fairer than SQLite's own sleeping and retrying.
//
// It heeds no context: a cancelled run has results to store too.
type writer struct {
	mu       sync.Mutex
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
}

// A transaction does nothing more after its first error.
type transaction struct {
	*writer
	err error
}

// transact commits all that do does, or none of it.
func (w *writer) transact(do func(*transaction)) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	t := &transaction{writer: w}
	if t.exec("BEGIN IMMEDIATE"); t.err != nil {
		return t.err
	}
	// A newer release may have migrated the store while this process had it open.
	var version int
	t.scan(&version, "PRAGMA user_version")
	t.err = cmp.Or(t.err, checkVersion(version))
	do(t)
	if t.exec("COMMIT"); t.err != nil {
		_, _ = w.conn.ExecContext(context.Background(), "ROLLBACK") // it fails if SQLite has rolled back by itself
	}
	return t.err
}

// peek reads one value. On this connection, a commit does not empty the page cache.
func (w *writer) peek(value any, query string, args ...any) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	t := &transaction{writer: w}
	t.scan(value, query, args...)
	return t.err
}

func (w *writer) close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.conn == nil {
		return nil
	}
	for _, statement := range w.prepared {
		statement.Close()
	}
	return w.conn.Close()
}

func (t *transaction) prepare(query string) *sql.Stmt {
	statement := t.prepared[query]
	if statement == nil && t.err == nil {
		if statement, t.err = t.conn.PrepareContext(context.Background(), query); t.err == nil {
			t.prepared[query] = statement
		}
	}
	return statement
}

// exec returns the number of rows that the statement changed.
func (t *transaction) exec(query string, args ...any) (changed int64) {
	statement := t.prepare(query)
	if t.err != nil {
		return 0
	}
	var result sql.Result
	if result, t.err = statement.Exec(args...); t.err == nil {
		changed, t.err = result.RowsAffected()
	}
	return changed
}

func (t *transaction) scan(value any, query string, args ...any) {
	if statement := t.prepare(query); t.err == nil {
		t.err = statement.QueryRow(args...).Scan(value)
	}
}
