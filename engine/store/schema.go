package store

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"

	"github.com/gofrs/flock"
)

//go:embed schema_1.sql
var schema1 string

// migrations lists the steps from an empty file to today's schema, and a
// store's version is how many it has taken. A released step never changes. A change
// to what the JSON in a column means needs a step too, even one with no SQL.
func migrations() []string { return []string{schema1} }

func checkVersion(version int) error {
	if known := len(migrations()); version > known || version < 0 {
		return fmt.Errorf("it is of version %d, and this sluice reads up to %d: upgrade sluice", version, known)
	}
	return nil
}

// version returns the store's version, unless that is newer than this release.
func (s *Store) version(ctx context.Context) (version int, err error) {
	if err := s.writer.conn.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return 0, err
	}
	return version, checkVersion(version)
}

func (s *Store) migrate(ctx context.Context) error {
	steps := migrations()
	if version, err := s.version(ctx); err != nil || version == len(steps) {
		return err
	}
	// SQLite does not wait for its turn to change the journal mode.
	turn := flock.New(filepath.Join(s.dir, locksFolder, "schema"))
	if _, err := turn.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	defer turn.Close()
	version, err := s.version(ctx)
	if err != nil || version == len(steps) {
		return err
	}
	if _, err := s.writer.conn.ExecContext(ctx, "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.writer.transact(func(t *transaction) {
		for _, step := range steps[version:] {
			t.exec(step)
		}
		t.exec(fmt.Sprint("PRAGMA user_version = ", len(steps)))
	})
}
