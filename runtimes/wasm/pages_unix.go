//go:build unix

package wasm

import "golang.org/x/sys/unix"

// pages grow in place, inside a range of addresses that costs nothing until it is used.
type pages struct{ reserved []byte }

func (p *pages) grow(size, most int) (grown []byte, err error) {
	if p.reserved == nil {
		if p.reserved, err = unix.Mmap(-1, 0, most, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON); err != nil {
			return nil, err
		}
	}
	grown = p.reserved[:size:size]
	return grown, unix.Mprotect(grown, unix.PROT_READ|unix.PROT_WRITE)
}

func (p *pages) release() {
	if p.reserved != nil {
		_ = unix.Munmap(p.reserved) // it fails only for what was never mapped
		p.reserved = nil
	}
}
