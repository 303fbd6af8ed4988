// Package nodecrypto is the module "crypto" and the global crypto.
//
// It is cut into parts that load on first use, so that hashing a string runs
// neither the code for keys nor that for streams. The JavaScript half of a part
// checks arguments as Node does, and its Go half computes. The web API is
// written on top of the same parts.
package nodecrypto

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed crypto.js
	cryptoSource string
	//go:embed arguments.js
	argumentsSource string
	//go:embed lazystream.js
	lazyStreamSource string
	//go:embed hash.js
	hashSource string
	//go:embed random.js
	randomSource string
	//go:embed kdf.js
	kdfSource string
	//go:embed cipher.js
	cipherSource string
	//go:embed keys.js
	keysSource string
	//go:embed keygen.js
	keygenSource string
	//go:embed sign.js
	signSource string
	//go:embed rsa.js
	rsaSource string
	//go:embed ecdh.js
	ecdhSource string
	//go:embed web.js
	webSource string
	//go:embed subtle.js
	subtleSource string
	//go:embed webidl.js
	webIDLSource string
	//go:embed webkeys.js
	webKeysSource string
	//go:embed weboperations.js
	webOperationsSource string
)

// Builtins are the module "crypto" and its parts.
var Builtins = []realm.Builtin{
	{Name: "crypto", Source: cryptoSource},
	{Name: "internal/crypto/arguments", Source: argumentsSource, Native: encodingNative},
	{Name: "internal/crypto/lazystream", Source: lazyStreamSource},
	{Name: "internal/crypto/hash", Source: hashSource, Native: hashNative},
	{Name: "internal/crypto/random", Source: randomSource, Native: randomNative},
	{Name: "internal/crypto/kdf", Source: kdfSource, Native: kdfNative},
	{Name: "internal/crypto/cipher", Source: cipherSource, Native: cipherNative},
	{Name: "internal/crypto/keys", Source: keysSource, Native: keysNative},
	{Name: "internal/crypto/keygen", Source: keygenSource, Native: keygenNative},
	{Name: "internal/crypto/sign", Source: signSource, Native: signNative},
	{Name: "internal/crypto/rsa", Source: rsaSource, Native: rsaNative},
	{Name: "internal/crypto/ecdh", Source: ecdhSource, Native: ecdhNative},
	{Name: "internal/crypto/web", Source: webSource, Globals: []string{"crypto", "Crypto"}},
	{Name: "internal/crypto/subtle", Source: subtleSource, Globals: []string{"SubtleCrypto"}},
	{Name: "internal/crypto/webidl", Source: webIDLSource},
	{Name: "internal/crypto/webkeys", Source: webKeysSource, Globals: []string{"CryptoKey"}},
	{Name: "internal/crypto/weboperations", Source: webOperationsSource},
}

// native carries the Go half of every part.
type native struct{ *realm.Realm }

// A failure is an error with the class, code and message that Node gives it.
type failure struct{ class, code, message string }

func (f failure) Error() string { return f.message }

// openSSL returns a failure that Node passes on from OpenSSL.
func openSSL(code, message string) failure {
	return failure{"Error", "ERR_OSSL_" + code, "error:" + message}
}

// unsupported names something that Node offers and sluice does not.
type unsupported string

func (u unsupported) Error() string { return string(u) + " is not supported" }

// check throws err, unless it is nil.
func (n native) check(err error) {
	switch err := err.(type) { //nolint:errorlint // these two are never wrapped
	case nil:
	case failure:
		n.Throw(err.class, err.code, "%s", err.message)
	case unsupported:
		panic(n.Invoke(n.Require("internal/errors").Get("unsupported"), goja.Undefined(), n.VM.ToValue(string(err))))
	default:
		n.Throw("Error", "ERR_CRYPTO_OPERATION_FAILED", "%v", err)
	}
}

// bytesOrThrow returns data as an ArrayBuffer, or throws err.
func (n native) bytesOrThrow(data []byte, err error) goja.Value {
	n.check(err)
	return n.NewBytes(data)
}

// optionalBytes is nil for undefined alone, so that empty differs from absent.
func (n native) optionalBytes(value goja.Value) []byte {
	if goja.IsUndefined(value) {
		return nil
	}
	return append([]byte{}, n.Bytes(value)...)
}

// size returns a number of bytes to allocate, if the call's memory can hold them.
func (n native) size(value goja.Value) int {
	size := max(value.ToInteger(), 0)
	buffer.Reserve(n.Realm, size)
	return int(size)
}

// unwrap returns the Go value that JavaScript holds as an opaque handle.
func unwrap[T any](n native, handle goja.Value) *T {
	value, ok := handle.Export().(*T)
	if !ok {
		n.Throw("TypeError", "ERR_INVALID_THIS", "Illegal invocation")
	}
	return value
}

// encodingNative converts strings without loading Buffer.
func encodingNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		"encode": func(call goja.FunctionCall) goja.Value {
			encoding, _ := buffer.ParseEncoding(call.Argument(1).String())
			return r.NewBytes(encoding.Bytes(call.Argument(0)))
		},
		"decode": func(call goja.FunctionCall) goja.Value {
			if encoding, ok := buffer.ParseEncoding(call.Argument(1).String()); ok {
				return encoding.Text(r.VM, r.Bytes(call.Argument(0)))
			}
			return goja.Undefined()
		},
	})
}
