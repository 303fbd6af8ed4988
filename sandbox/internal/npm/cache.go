package npm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync"
)

// maxMemory bounds the code that a Cache holds in memory.
const maxMemory = 64 << 20

// A Cache makes packs, and keeps them in memory and on disk. It is safe for concurrent use.
type Cache struct {
	dir   string
	maker stamp

	mu     sync.Mutex
	packs  map[string]*Pack
	size   int
	making map[string]chan struct{} // each is closed when its pack is done
}

// NewCache returns a cache in dir, or in memory alone if that is empty.
// worker is the program that lowers code: what another one made is not used.
func NewCache(dir, worker string) *Cache {
	return &Cache{dir: dir, maker: stampOf(worker), packs: map[string]*Pack{}, making: map[string]chan struct{}{}}
}

// Pack returns the pack for a file of the package in root. The caller must not change it.
func (c *Cache) Pack(ctx context.Context, files Files, lower Lowerer, root, entry string) (*Pack, error) {
	sum := sha256.Sum256([]byte(root + "\x00" + entry))
	key := hex.EncodeToString(sum[:16])
	if pack := c.recall(key); pack != nil {
		return pack, nil
	}
	release, err := c.claim(ctx, key)
	if err != nil {
		return nil, err
	}
	defer release()
	if pack := c.recall(key); pack != nil { // another call has made it meanwhile
		return pack, nil
	}
	pack := c.load(key)
	if pack == nil {
		if pack, err = makePack(ctx, files, lower, root, entry); err != nil || pack.unsure {
			return pack, err
		}
		pack.Maker = c.maker
		_ = c.save(key, pack) // a cache that cannot be written only costs time
	}
	c.remember(key, pack)
	return pack, nil
}

// claim waits until no other call is making the same pack.
func (c *Cache) claim(ctx context.Context, key string) (release func(), err error) {
	for {
		c.mu.Lock()
		done, taken := c.making[key]
		if !taken {
			done = make(chan struct{})
			c.making[key] = done
		}
		c.mu.Unlock()
		if !taken {
			return func() {
				c.mu.Lock()
				defer c.mu.Unlock()
				delete(c.making, key)
				close(done)
			}, nil
		}
		select {
		case <-done:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (c *Cache) recall(key string) *Pack {
	c.mu.Lock()
	pack := c.packs[key]
	c.mu.Unlock()
	if pack == nil || !pack.current() {
		return nil
	}
	return pack
}

func (c *Cache) remember(key string, pack *Pack) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.size += len(pack.Code); c.size > maxMemory {
		clear(c.packs)
		c.size = len(pack.Code)
	}
	c.packs[key] = pack
}

// load reads what save wrote, and returns nil unless that is whole and current.
func (c *Cache) load(key string) *Pack {
	if c.dir == "" {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(c.dir, key))
	end := len(data) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil
	}
	head, code, _ := bytes.Cut(data[:end], []byte("\n"))
	pack := &Pack{Code: code}
	if json.Unmarshal(head, pack) != nil || pack.Maker != c.maker || !pack.current() {
		return nil
	}
	return pack
}

// save writes a line of JSON, the code, and a checksum of both.
func (c *Cache) save(key string, pack *Pack) error {
	if c.dir == "" {
		return nil
	}
	data, err := json.Marshal(pack)
	if err != nil {
		return err
	}
	data = append(append(data, '\n'), pack.Code...)
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(c.dir, key+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(c.dir, key))
}
