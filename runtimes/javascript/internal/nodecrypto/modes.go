package nodecrypto

import (
	"bytes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"slices"

	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/chacha20poly1305"
)

// streamed is a mode that gives a byte for each byte.
type streamed struct{ stream cipher.Stream }

func (s streamed) update(data []byte) ([]byte, error) {
	out := make([]byte, len(data))
	s.stream.XORKeyStream(out, data)
	return out, nil
}

func (streamed) final() ([]byte, error) { return []byte{}, nil }

// padded is a mode that works on whole blocks, filled up as in PKCS #7 unless it is bare.
type padded struct {
	mode          cipher.BlockMode
	decrypt, bare bool
	pending       []byte
}

func (p *padded) update(data []byte) ([]byte, error) {
	data = slices.Concat(p.pending, data)
	held := len(data) % p.mode.BlockSize()
	if held == 0 && p.decrypt && !p.bare {
		held = min(p.mode.BlockSize(), len(data)) // it may be the block with the padding
	}
	whole := len(data) - held
	p.pending = bytes.Clone(data[whole:])
	p.mode.CryptBlocks(data[:whole], data[:whole])
	return data[:whole:whole], nil
}

func (p *padded) final() ([]byte, error) {
	size, last := p.mode.BlockSize(), p.pending
	if !p.bare && !p.decrypt {
		missing := size - len(last)
		last = append(last, bytes.Repeat([]byte{byte(missing)}, missing)...)
	}
	if len(last) != size && (!p.bare || len(last) != 0) {
		return nil, openSSL("WRONG_FINAL_BLOCK_LENGTH", "1C80006B:Provider routines::wrong final block length")
	}
	p.mode.CryptBlocks(last, last)
	if p.bare || !p.decrypt {
		return last, nil
	}
	padding := int(last[size-1])
	if padding == 0 || padding > size || bytes.Count(last[size-padding:], last[size-1:]) != padding {
		return nil, errBadDecrypt
	}
	return last[:size-padding], nil
}

var errBadDecrypt = failure{"Error", "ERR_OSSL_BAD_DECRYPT", "error:1C800064:Provider routines::bad decrypt"}

// ecb is the one common mode that crypto/cipher leaves out.
type ecb struct {
	cipher.Block
	decrypt bool
}

func (e ecb) CryptBlocks(dst, src []byte) {
	for i := 0; i < len(src); i += e.BlockSize() {
		if e.decrypt {
			e.Decrypt(dst[i:], src[i:])
		} else {
			e.Encrypt(dst[i:], src[i:])
		}
	}
}

// authenticated lets an AEAD answer piece by piece, as Node's do, though Go's
// take whole messages alone. The pieces come from the bare key stream, and the
// tag from sealing the plain text at the end.
type authenticated struct {
	streamed
	aead                          cipher.AEAD
	decrypt                       bool
	nonce, additional, plain, tag []byte
}

func newGCM(block cipher.Block, nonce []byte, decrypt bool) (crypter, error) {
	aead, err := cipher.NewGCMWithNonceSize(block, len(nonce))
	if err != nil {
		return nil, fmt.Errorf("starting GCM: %w", err)
	}
	// A block of zeros seals to the encrypted first counter, whatever the nonce's size.
	counter := aead.Seal(nil, nonce, make([]byte, 16), nil)[:16]
	block.Decrypt(counter, counter)
	stream := &wrappingCounter{
		stream: cipher.NewCTR(block, counter),
		left:   16 * (1<<32 - int64(binary.BigEndian.Uint32(counter[12:]))),
		after:  cipher.NewCTR(block, append(counter[:12:12], 0, 0, 0, 0)),
	}
	return &authenticated{streamed: streamed{stream}, aead: aead, nonce: nonce, decrypt: decrypt}, nil
}

// wrappingCounter is CTR as GCM has it, where only the last 32 bits count up.
type wrappingCounter struct {
	stream, after cipher.Stream
	left          int64 // bytes until those bits wrap round
}

func (w *wrappingCounter) XORKeyStream(dst, src []byte) {
	before := min(int64(len(src)), w.left)
	w.left -= before
	w.stream.XORKeyStream(dst[:before], src[:before])
	w.after.XORKeyStream(dst[before:], src[before:])
}

func newChaCha(key, nonce []byte, decrypt bool) (crypter, error) {
	aead, err := chacha20poly1305.New(key)
	if err != nil {
		return nil, fmt.Errorf("starting ChaCha20-Poly1305: %w", err)
	}
	stream, err := chacha20.NewUnauthenticatedCipher(key, nonce)
	if err != nil {
		return nil, fmt.Errorf("starting ChaCha20: %w", err)
	}
	stream.SetCounter(1) // block 0 makes the key for Poly1305
	return &authenticated{streamed: streamed{stream}, aead: aead, nonce: nonce, decrypt: decrypt}, nil
}

func (a *authenticated) update(data []byte) ([]byte, error) {
	out, err := a.streamed.update(data)
	if a.decrypt {
		data = out
	}
	a.plain = append(a.plain, data...)
	return out, err
}

func (a *authenticated) final() ([]byte, error) {
	tag := bytes.Clone(a.aead.Seal(a.plain[:0], a.nonce, a.plain, a.additional)[len(a.plain):])
	a.plain = nil
	if !a.decrypt {
		a.tag = tag
	} else if len(a.tag) == 0 || subtle.ConstantTimeCompare(a.tag, tag[:min(len(a.tag), len(tag))]) != 1 {
		return nil, failure{"Error", "", "Unsupported state or unable to authenticate data"}
	}
	return []byte{}, nil
}

// keyWrap is RFC 3394. As in OpenSSL, each update is a whole message.
type keyWrap struct {
	block   cipher.Block
	iv      []byte
	decrypt bool
}

func (k keyWrap) update(data []byte) ([]byte, error) {
	refused := failure{"Error", "", "Trying to add data in unsupported state"}
	if k.decrypt {
		data = bytes.Clone(data)
	} else {
		data = slices.Concat(k.iv, data)
	}
	if len(data) < 24 || len(data)%8 != 0 {
		return nil, refused
	}
	words := len(data)/8 - 1
	var pair [16]byte
	count := func(step int) { binary.BigEndian.PutUint64(pair[:], binary.BigEndian.Uint64(pair[:])^uint64(step+1)) }
	copy(pair[:8], data)
	for step := range 6 * words {
		if k.decrypt {
			step = 6*words - 1 - step
		}
		word := data[8+8*(step%words):][:8]
		copy(pair[8:], word)
		if k.decrypt {
			count(step)
			k.block.Decrypt(pair[:], pair[:])
		} else {
			k.block.Encrypt(pair[:], pair[:])
			count(step)
		}
		copy(word, pair[8:])
	}
	if !k.decrypt {
		copy(data, pair[:8])
		return data, nil
	}
	if subtle.ConstantTimeCompare(pair[:8], k.iv) != 1 {
		return nil, refused
	}
	return data[8:], nil
}

func (keyWrap) final() ([]byte, error) { return []byte{}, nil }
