package wasm

import "github.com/tetratelabs/wazero/experimental"

// A memory is a guest's linear memory. wazero's own is a slice that is copied
// as it grows, which would hold several times its size against the limit.
type memory struct {
	limit     uint64
	exhausted bool // a request for more was refused
	pages     pages
}

func (m *memory) Allocate(_, most uint64) experimental.LinearMemory {
	m.limit = min(m.limit, most)
	return m
}

func (m *memory) Reallocate(size uint64) []byte {
	if size == 0 {
		return []byte{}
	}
	if size <= m.limit {
		if grown, err := m.pages.grow(int(size), int(m.limit)); err == nil {
			return grown
		}
	}
	m.exhausted = true
	return nil
}

func (m *memory) Free() { m.pages.release() }
