package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Pruned counts what [Store.Prune] removed.
type Pruned struct {
	Runs         int `json:"runs"`
	CacheEntries int `json:"cacheEntries"`
	Blobs        int `json:"blobs"`
	// Bytes is how much smaller the database has become.
	Bytes int64 `json:"bytes"`
}

// Prune removes the runs that ended before a time, with the cache entries and
// blobs that no other run uses. It spares a run that is under way.
func (s *Store) Prune(ctx context.Context, before time.Time) (Pruned, error) {
	var pruned Pruned
	var ids []string
	err := s.each(ctx, func(rows *sql.Rows) error {
		ids = append(ids, "")
		return rows.Scan(&ids[len(ids)-1])
	}, "SELECT id FROM runs WHERE active_at < ?", before.UnixMicro())
	if err != nil {
		return pruned, s.failed("read", err)
	}
	for _, id := range ids {
		if err := s.remove(ctx, id, before, &pruned); err != nil && !errors.Is(err, ErrBusy) {
			return pruned, s.failed("write", err)
		}
	}
	var blobs, sizeBefore, sizeAfter int64
	err = s.writer.transact(func(t *transaction) {
		const size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
		t.scan(&sizeBefore, size)
		blobs = t.exec("DELETE FROM blobs WHERE hash NOT IN (SELECT hash FROM blob_uses)")
		t.exec("PRAGMA incremental_vacuum")
		t.scan(&sizeAfter, size)
	})
	if err == nil {
		pruned.Blobs, pruned.Bytes = int(blobs), sizeBefore-sizeAfter
	}
	return pruned, s.failed("write", err)
}

// remove takes one run at a time, so that others who write wait only briefly.
func (s *Store) remove(ctx context.Context, runID string, before time.Time, pruned *Pruned) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	lock, err := s.lock(ctx, runID)
	if err != nil {
		return err
	}
	defer lock.release()
	var run, runs, entries int64
	err = s.writer.transact(func(t *transaction) {
		// It may have been resumed since it was listed.
		t.scan(&run, "SELECT coalesce(max(seq), 0) FROM runs WHERE id = ? AND active_at < ?", runID, before.UnixMicro())
		t.scan(&entries, `SELECT count(DISTINCT cache_key) FROM calls AS own WHERE run = ?
			AND NOT EXISTS (SELECT 1 FROM calls WHERE cache_key = own.cache_key AND run != own.run)`, run)
		t.exec("DELETE FROM calls WHERE run = ?", run)
		t.exec("DELETE FROM tasks WHERE run = ?", run)
		t.exec("DELETE FROM blob_uses WHERE run = ?", run)
		runs = t.exec("DELETE FROM runs WHERE seq = ?", run)
	})
	if err == nil {
		pruned.Runs += int(runs)
		pruned.CacheEntries += int(entries)
	}
	return err
}
