package nodecrypto

import (
	"crypto/hkdf"
	"crypto/pbkdf2"

	"github.com/dop251/goja"
	"golang.org/x/crypto/scrypt"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func kdfNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{"pbkdf2": n.pbkdf2, "scrypt": n.scrypt, "hkdf": n.hkdf})
}

// pbkdf2(password, salt, size, iterations, digest) returns an ArrayBuffer.
func (n native) pbkdf2(call goja.FunctionCall) goja.Value {
	password, salt, size := n.Bytes(call.Argument(0)), n.Bytes(call.Argument(1)), n.size(call.Argument(2))
	id := n.hash(call.Argument(4))
	if size == 0 {
		return n.NewBytes([]byte{})
	}
	return n.bytesOrThrow(pbkdf2.Key(id.New, string(password), salt, int(call.Argument(3).ToInteger()), size))
}

// scrypt(password, salt, size, N, r, p, maxmem) returns an ArrayBuffer.
func (n native) scrypt(call goja.FunctionCall) goja.Value {
	password, salt, size := n.Bytes(call.Argument(0)), n.Bytes(call.Argument(1)), n.size(call.Argument(2))
	cost, block, lanes := call.Argument(3).ToInteger(), call.Argument(4).ToInteger(), call.Argument(5).ToInteger()
	memory := 128 * float64(block) * float64(cost+2+lanes)
	invalid := failure{"RangeError", "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params"}
	if cost < 2 || cost&(cost-1) != 0 {
		n.check(invalid)
	}
	if memory > call.Argument(6).ToFloat() || (block == 1 && cost >= 1<<16) {
		invalid.message += ": error:030000AC:digital envelope routines::memory limit exceeded"
		n.check(invalid)
	}
	buffer.Reserve(n.Realm, int64(memory))
	if size == 0 {
		return n.NewBytes([]byte{})
	}
	return n.bytesOrThrow(scrypt.Key(password, salt, int(cost), int(block), int(lanes), size))
}

// hkdf(secret, salt, size, info, digest) returns an ArrayBuffer.
func (n native) hkdf(call goja.FunctionCall) goja.Value {
	secret, salt, size := n.Bytes(call.Argument(0)), n.Bytes(call.Argument(1)), n.size(call.Argument(2))
	id := n.hash(call.Argument(4))
	if size > 255*id.Size() {
		n.Throw("RangeError", "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length")
	}
	return n.bytesOrThrow(hkdf.Key(id.New, secret, salt, string(n.Bytes(call.Argument(3))), size))
}
