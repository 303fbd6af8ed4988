package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

const (
	databaseFile = "history.db"
	locksFolder  = "locks"
	// maxReaders bounds the connections beside the writer's, each of which has open files and a cache of pages.
	maxReaders = 8
)

// The errors that a caller may want to tell from others, with [errors.Is].
var (
	// ErrNotFound means that the store has no such run.
	ErrNotFound = errors.New("not in the history")
	// ErrBusy means that a run cannot be resumed, since it is under way.
	ErrBusy = errors.New("still running")
)

// An Error is a failure of the store itself, such as a full disk.
type Error struct {
	// Op is "open", "read" or "write".
	Op  string
	Dir string
	Err error
}

func (e *Error) Error() string {
	return fmt.Sprintf("cannot %s the history in %s: %v", e.Op, e.Dir, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// A Store is the history in one folder. It is safe for concurrent use.
type Store struct {
	dir    string
	db     *sql.DB
	writer writer
}

// Open opens the store in a folder, and makes both if need be, private to the user.
func Open(dir string) (*Store, error) {
	s := &Store{dir: dir}
	if err := s.open(context.Background()); err != nil {
		_ = s.Close() // the first error says more
		return nil, s.failed("open", err)
	}
	return s, nil
}

func (s *Store) open(ctx context.Context) error {
	dir, err := filepath.Abs(s.dir)
	if err != nil {
		return err
	}
	s.dir = dir
	if err := os.MkdirAll(filepath.Join(dir, locksFolder), 0o700); err != nil {
		return err
	}
	// SQLite would let others read a file that it makes, and gives its journals the same mode.
	// One that exists must not be opened here: closing it would drop this process's locks.
	path := filepath.Join(dir, databaseFile)
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		// Without _error_rc, the driver says "out of memory" of a file that it cannot open.
		RawQuery: "_error_rc=1&_pragma=busy_timeout(60000)&_pragma=synchronous(NORMAL)&_pragma=journal_size_limit(16777216)",
	}
	if s.db, err = sql.Open("sqlite", address.String()); err != nil {
		return err
	}
	s.db.SetMaxOpenConns(1 + maxReaders)
	s.db.SetMaxIdleConns(maxReaders)
	if s.writer.conn, err = s.db.Conn(ctx); err != nil {
		return err
	}
	s.writer.prepared = map[string]*sql.Stmt{}
	return s.migrate(ctx)
}

// Close closes the store. Its recordings must have been closed before.
func (s *Store) Close() error {
	if s.db == nil {
		return nil
	}
	return s.failed("write", errors.Join(s.writer.close(), s.db.Close()))
}

// failed makes an *Error of err, unless that is nil or no fault of the store.
func (s *Store) failed(op string, err error) error {
	if _, wrapped := errors.AsType[*Error](err); wrapped || err == nil || errors.Is(err, ErrNotFound) || errors.Is(err, ErrBusy) {
		return err
	}
	return &Error{Op: op, Dir: s.dir, Err: err}
}

// each calls scan for every row of a query. Scan must make no query of its own: all readers could be waiting for one.
func (s *Store) each(ctx context.Context, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
