//go:build !unix

package wasm

// pages live on Go's heap here, and move as they grow.
type pages struct{ held []byte }

func (p *pages) grow(size, _ int) ([]byte, error) {
	p.held = append(p.held, make([]byte, size-len(p.held))...)
	return p.held, nil
}

func (p *pages) release() { p.held = nil }
