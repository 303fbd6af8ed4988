package nodecrypto

import (
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// keygenNative has a function for each type of key, which returns the handle of a private key.
func keygenNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{
		"rsa": n.generateRSA,
		"ec":  n.generateEC,
		"ed25519": func(goja.FunctionCall) goja.Value {
			return n.keyOrThrow(newKey(ed25519.NewKeyFromSeed(n.random(ed25519.SeedSize)), nil))
		},
		"x25519": func(goja.FunctionCall) goja.Value {
			return n.keyOrThrow(newKey(ecdh.X25519().NewPrivateKey(n.random(32))))
		},
	})
}

// generateRSA(bits) cannot be replayed: Go finds primes with its own randomness alone.
func (n native) generateRSA(call goja.FunctionCall) goja.Value {
	n.Host.Note(runtimes.UsedUnrecorded)
	return n.keyOrThrow(newKey(rsa.GenerateKey(rand.Reader, int(call.Argument(0).ToInteger()))))
}

// generateEC(curve) draws numbers until one is below the curve's order.
func (n native) generateEC(call goja.FunctionCall) goja.Value {
	curve := n.curve(call.Argument(0))
	for {
		scalar := n.random(scalarSize(curve))
		scalar[0] >>= 8*len(scalar) - curve.Params().BitSize
		if k, err := parseScalar(curve, scalar); err == nil {
			return n.VM.ToValue(k)
		}
	}
}
