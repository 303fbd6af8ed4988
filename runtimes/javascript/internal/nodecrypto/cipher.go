package nodecrypto

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/des"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// A suite is a cipher in one mode, with one size of key.
type suite struct {
	name, alias, mode          string
	keySize, ivSize, blockSize int
}

const (
	modeCBC    = "cbc"
	modeECB    = "ecb"
	modeGCM    = "gcm"
	modeWrap   = "wrap"
	modeChaCha = "stream" // as getCipherInfo has it
)

func suites() []suite {
	all := []suite{
		{"chacha20-poly1305", "", modeChaCha, 32, 12, 1},
		{"des-ede3-cbc", "des3", modeCBC, 24, 8, 8},
	}
	for _, size := range []int{16, 24, 32} {
		long, short := fmt.Sprintf("aes-%d-", 8*size), fmt.Sprintf("aes%d", 8*size)
		all = append(all,
			suite{long + "cbc", short, modeCBC, size, 16, 16},
			suite{long + "ecb", "", modeECB, size, 0, 16},
			suite{long + "ctr", "", "ctr", size, 16, 1},
			suite{long + "cfb", "", "cfb", size, 16, 1},
			suite{long + "ofb", "", "ofb", size, 16, 1},
			suite{long + "gcm", "id-" + short + "-GCM", modeGCM, size, 12, 1},
			suite{"id-" + short + "-wrap", short + "-wrap", modeWrap, size, 8, 8},
		)
	}
	return all
}

func findSuite(name string) (suite, error) {
	for _, s := range suites() {
		if strings.EqualFold(name, s.name) || (s.alias != "" && strings.EqualFold(name, s.alias)) {
			return s, nil
		}
	}
	for _, part := range []string{"ccm", "ocb", "xts", "cfb1", "cfb8", "hmac", "wrap", "aria", "camellia", "sm4", "des-ede", "chacha20"} {
		if strings.Contains(strings.ToLower(name), part) {
			return suite{}, unsupported("the cipher " + name)
		}
	}
	return suite{}, failure{"Error", "ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher"}
}

// A crypter encrypts or decrypts one message, in pieces.
type crypter interface {
	update(data []byte) ([]byte, error)
	final() ([]byte, error)
}

func (s suite) start(key, iv []byte, decrypt bool) (crypter, error) {
	if len(iv) != s.ivSize && (s.mode != modeGCM || len(iv) == 0) {
		return nil, failure{"TypeError", "ERR_CRYPTO_INVALID_IV", "Invalid initialization vector"}
	}
	if len(key) != s.keySize {
		return nil, failure{"RangeError", "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length"}
	}
	iv = bytes.Clone(iv)
	if s.mode == modeChaCha {
		return newChaCha(key, iv, decrypt)
	}
	newBlock := aes.NewCipher
	if strings.HasPrefix(s.name, "des") {
		newBlock = des.NewTripleDESCipher
	}
	block, err := newBlock(key)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", s.name, err)
	}
	return startMode(s.mode, block, iv, decrypt)
}

//nolint:staticcheck // Go frowns on CFB and OFB, but data that is already encrypted leaves no choice
func startMode(mode string, block cipher.Block, iv []byte, decrypt bool) (crypter, error) {
	switch {
	case mode == modeGCM:
		return newGCM(block, iv, decrypt)
	case mode == modeWrap:
		return keyWrap{block, iv, decrypt}, nil
	case mode == modeECB:
		return &padded{mode: ecb{block, decrypt}, decrypt: decrypt}, nil
	case mode == modeCBC && decrypt:
		return &padded{mode: cipher.NewCBCDecrypter(block, iv), decrypt: true}, nil
	case mode == modeCBC:
		return &padded{mode: cipher.NewCBCEncrypter(block, iv)}, nil
	case mode == "cfb" && decrypt:
		return streamed{cipher.NewCFBDecrypter(block, iv)}, nil
	case mode == "cfb":
		return streamed{cipher.NewCFBEncrypter(block, iv)}, nil
	case mode == "ofb":
		return streamed{cipher.NewOFB(block, iv)}, nil
	}
	return streamed{cipher.NewCTR(block, iv)}, nil
}

func cipherNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{"names": n.cipherNames, "info": n.cipherInfo, "start": n.startCipher})
}

func (n native) cipherNames(goja.FunctionCall) goja.Value {
	var names []any
	for _, s := range suites() {
		if names = append(names, s.name); s.alias != "" {
			names = append(names, s.alias)
		}
	}
	return n.VM.NewArray(names...)
}

// cipherInfo(name) returns [mode, name, blockSize, ivLength, keyLength], or undefined.
func (n native) cipherInfo(call goja.FunctionCall) goja.Value {
	s, err := findSuite(call.Argument(0).String())
	if err != nil {
		return goja.Undefined()
	}
	if s.mode == modeGCM {
		s.name = strings.ToLower(s.alias)
	}
	return n.VM.NewArray(s.mode, s.name, s.blockSize, s.ivSize, s.keySize)
}

// startCipher(name, key, iv, decrypt) returns the functions that the mode has.
func (n native) startCipher(call goja.FunctionCall) goja.Value {
	s, err := findSuite(call.Argument(0).String())
	n.check(err)
	c, err := s.start(n.Bytes(call.Argument(1)), n.Bytes(call.Argument(2)), call.Argument(3).ToBoolean())
	n.check(err)
	funcs := realm.Funcs{
		"update": func(call goja.FunctionCall) goja.Value { return n.bytesOrThrow(c.update(n.Bytes(call.Argument(0)))) },
		"final":  func(goja.FunctionCall) goja.Value { return n.bytesOrThrow(c.final()) },
	}
	switch c := c.(type) {
	case *padded:
		funcs["setPadding"] = func(call goja.FunctionCall) goja.Value {
			c.bare = !call.Argument(0).ToBoolean()
			return goja.Undefined()
		}
	case *authenticated:
		funcs["getTag"] = func(goja.FunctionCall) goja.Value { return n.NewBytes(bytes.Clone(c.tag)) }
		funcs["setTag"] = func(call goja.FunctionCall) goja.Value {
			c.tag = bytes.Clone(n.Bytes(call.Argument(0)))
			return goja.Undefined()
		}
		funcs["addData"] = func(call goja.FunctionCall) goja.Value {
			c.additional = append(c.additional, n.Bytes(call.Argument(0))...)
			return goja.Undefined()
		}
	}
	return n.Object(funcs)
}
