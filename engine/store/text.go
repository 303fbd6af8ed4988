package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"unicode/utf8"
)

// largestInline is the size in bytes beyond which a text is stored by its hash.
const largestInline = 1024

// A text is stored in place, or names a blob.
type text struct {
	Text string `json:"text,omitempty"`
	Blob string `json:"blob,omitempty"`
}

func hashOf(data string) string {
	sum := sha256.Sum256([]byte(data))
	return hex.EncodeToString(sum[:])
}

// A packer encodes values, and gathers their blobs for one transaction. It keeps its first error.
type packer struct {
	blobs map[string]string
	err   error
}

func (p *packer) text(data string) text {
	if len(data) <= largestInline && utf8.ValidString(data) { // JSON would garble the rest
		return text{Text: data}
	}
	if p.blobs == nil {
		p.blobs = map[string]string{}
	}
	hash := hashOf(data)
	p.blobs[hash] = data
	return text{Blob: hash}
}

func (p *packer) json(value any) string {
	data, err := json.Marshal(value)
	p.err = cmp.Or(p.err, err)
	return string(data)
}

// flush stores the blobs as used by a run.
func (p *packer) flush(t *transaction, run int64) {
	t.err = cmp.Or(t.err, p.err)
	for hash, data := range p.blobs {
		if t.exec("INSERT OR IGNORE INTO blob_uses (run, hash) VALUES (?, ?)", run, hash) > 0 {
			t.exec("INSERT OR IGNORE INTO blobs (hash, data) VALUES (?, ?)", hash, []byte(data))
		}
	}
}

// An unpacker decodes what a packer encoded. It keeps its first error.
type unpacker struct {
	ctx   context.Context
	store *Store
	err   error
}

func (s *Store) unpacker(ctx context.Context) *unpacker { return &unpacker{ctx: ctx, store: s} }

func (u *unpacker) blob(hash string) (data string, err error) {
	if err := u.store.db.QueryRowContext(u.ctx, "SELECT data FROM blobs WHERE hash = ?", hash).Scan(&data); err != nil {
		return "", fmt.Errorf("blob %s: %w", hash, err)
	}
	return data, nil
}

func (u *unpacker) text(stored text) (data string) {
	if stored.Blob == "" || u.err != nil {
		return stored.Text
	}
	data, u.err = u.blob(stored.Blob)
	return data
}

// json leaves value alone if data is empty.
func (u *unpacker) json(data string, value any) {
	if data != "" && u.err == nil {
		u.err = json.Unmarshal([]byte(data), value)
	}
}
