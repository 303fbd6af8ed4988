package nodecrypto

import (
	"crypto"
	"crypto/hmac"
	_ "crypto/md5" // these register themselves with package crypto
	_ "crypto/sha1"
	_ "crypto/sha256"
	"crypto/sha3"
	_ "crypto/sha512"
	"crypto/subtle"
	"hash"
	"reflect"
	"strings"

	"github.com/dop251/goja"
	_ "golang.org/x/crypto/blake2b"
	_ "golang.org/x/crypto/blake2s"
	_ "golang.org/x/crypto/ripemd160" //nolint:staticcheck // old, but formats that scripts read still use it

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var hashes = [...]struct {
	name string
	id   crypto.Hash
}{
	{"sha256", crypto.SHA256}, {"sha1", crypto.SHA1}, {"md5", crypto.MD5},
	{"sha224", crypto.SHA224}, {"sha384", crypto.SHA384}, {"sha512", crypto.SHA512},
	{"sha512-224", crypto.SHA512_224}, {"sha512-256", crypto.SHA512_256},
	{"sha3-224", crypto.SHA3_224}, {"sha3-256", crypto.SHA3_256},
	{"sha3-384", crypto.SHA3_384}, {"sha3-512", crypto.SHA3_512},
	{"ripemd160", crypto.RIPEMD160}, {"rmd160", crypto.RIPEMD160}, {"ripemd", crypto.RIPEMD160},
	{"blake2b512", crypto.BLAKE2b_512}, {"blake2s256", crypto.BLAKE2s_256},
}

// findHash reads a hash's name in the spellings of OpenSSL, such as "RSA-SHA256" and "SHA-512/256".
func findHash(name string) (crypto.Hash, error) {
	plain := strings.ToLower(name)
	plain = strings.TrimPrefix(strings.TrimPrefix(plain, "rsa-"), "id-rsassa-pkcs1-v1_5-with-")
	plain = strings.TrimSuffix(strings.TrimSuffix(plain, "encryption"), "withrsa")
	plain = strings.Replace(plain, "/", "-", 1)
	for _, prefix := range []string{"sha-", "sha2-"} {
		plain = strings.Replace(plain, prefix, "sha", 1)
	}
	for _, known := range hashes {
		if known.name == plain {
			return known.id, nil
		}
	}
	if plain == "sm3" || plain == "md5-sha1" {
		return 0, unsupported("the hash " + name)
	}
	return 0, failure{"TypeError", "ERR_CRYPTO_INVALID_DIGEST", "Invalid digest: " + name}
}

func (n native) hash(name goja.Value) crypto.Hash {
	id, err := findHash(name.String())
	n.check(err)
	return id
}

// shake gives an extendable-output function a fixed size.
type shake struct {
	sha3.SHAKE
	size int
}

func (s *shake) Size() int { return s.size }

func (s *shake) Sum(prefix []byte) []byte {
	sum, reader := make([]byte, s.size), s.SHAKE
	_, _ = reader.Read(sum) // it never fails
	return append(prefix, sum...)
}

// running is a hash or an HMAC that has been started.
type running struct{ state hash.Hash }

func hashNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{
		"names":     n.hashNames,
		"start":     n.startHash,
		"startHmac": n.startHMAC,
		"copy":      n.copyHash,
		"update": func(call goja.FunctionCall) goja.Value {
			unwrap[running](n, call.Argument(0)).state.Write(r.Bytes(call.Argument(1)))
			return goja.Undefined()
		},
		"digest": func(call goja.FunctionCall) goja.Value {
			return r.NewBytes(unwrap[running](n, call.Argument(0)).state.Sum(nil))
		},
		"equal": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(subtle.ConstantTimeCompare(r.Bytes(call.Argument(0)), r.Bytes(call.Argument(1))) == 1)
		},
	})
}

func (n native) hashNames(goja.FunctionCall) goja.Value {
	names := []any{"shake128", "shake256"}
	for _, known := range hashes {
		names = append(names, known.name)
	}
	for _, name := range []string{"MD5", "RIPEMD160", "SHA1", "SHA224", "SHA256", "SHA384", "SHA512"} {
		names = append(names, "RSA-"+name)
	}
	return n.VM.NewArray(names...)
}

// startHash(name, outputLength) returns a handle, or undefined for an unknown name.
func (n native) startHash(call goja.FunctionCall) goja.Value {
	name := call.Argument(0).String()
	switch strings.ToLower(name) {
	case "shake128", "shake-128":
		return n.sized(&shake{*sha3.NewSHAKE128(), 16}, call.Argument(1))
	case "shake256", "shake-256":
		return n.sized(&shake{*sha3.NewSHAKE256(), 32}, call.Argument(1))
	}
	id, err := findHash(name)
	if _, unknown := err.(failure); unknown { //nolint:errorlint // never wrapped
		return goja.Undefined()
	}
	n.check(err)
	return n.sized(id.New(), call.Argument(1))
}

// sized returns the handle of a hash that gives size bytes, if a size is asked for.
func (n native) sized(state hash.Hash, size goja.Value) goja.Value {
	if !goja.IsUndefined(size) && n.size(size) != state.Size() {
		extendable, ok := state.(*shake)
		if !ok {
			n.check(openSSL("EVP_NOT_XOF_OR_INVALID_LENGTH", "030000B2:digital envelope routines::not XOF or invalid length"))
		}
		extendable.size = n.size(size)
	}
	return n.VM.ToValue(&running{state})
}

// startHMAC(name, key) returns a handle.
func (n native) startHMAC(call goja.FunctionCall) goja.Value {
	return n.VM.ToValue(&running{hmac.New(n.hash(call.Argument(0)).New, n.Bytes(call.Argument(1)))})
}

// copyHash(handle, outputLength) returns a handle.
func (n native) copyHash(call goja.FunctionCall) goja.Value {
	state := unwrap[running](n, call.Argument(0)).state
	if cloner, ok := state.(hash.Cloner); ok {
		clone, err := cloner.Clone()
		n.check(err)
		return n.sized(clone, call.Argument(1))
	}
	// The others cannot clone themselves, and keep their state in one flat struct.
	clone := reflect.New(reflect.TypeOf(state).Elem())
	clone.Elem().Set(reflect.ValueOf(state).Elem())
	state, _ = reflect.TypeAssert[hash.Hash](clone)
	return n.sized(state, call.Argument(1))
}
