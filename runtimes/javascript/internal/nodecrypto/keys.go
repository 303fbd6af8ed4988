package nodecrypto

import (
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rsa"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// A key is one half of an RSA, EC, Ed25519 or X25519 pair.
type key struct {
	public  crypto.PublicKey
	private crypto.PrivateKey // nil in a public key
}

// newKey takes either half, with the error of whatever made it.
func newKey[T any](made T, err error) (*key, error) {
	if err != nil {
		return nil, err
	}
	switch half := any(made).(type) {
	case interface{ Public() crypto.PublicKey }:
		return &key{half.Public(), half}, nil
	case *rsa.PublicKey, *ecdsa.PublicKey, ed25519.PublicKey, *ecdh.PublicKey:
		return &key{public: half}, nil
	}
	return nil, unsupported(fmt.Sprintf("a key of type %T", made))
}

// keyOrThrow returns the handle of k, or throws err.
func (n native) keyOrThrow(k *key, err error) goja.Value {
	n.check(err)
	return n.VM.ToValue(k)
}

var curves = [...]struct {
	openSSL, nist string
	curve         func() elliptic.Curve
}{
	{"prime256v1", "P-256", elliptic.P256},
	{"secp384r1", "P-384", elliptic.P384},
	{"secp521r1", "P-521", elliptic.P521},
}

func findCurve(name string) (elliptic.Curve, error) {
	for _, known := range curves {
		if name == known.openSSL || name == known.nist {
			return known.curve(), nil
		}
	}
	if slices.ContainsFunc([]string{"sec", "prime", "brainpool", "P-", "K-", "B-", "c2", "SM2"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		return nil, unsupported("the curve " + name)
	}
	return nil, failure{"TypeError", "ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name"}
}

func (n native) curve(name goja.Value) elliptic.Curve {
	curve, err := findCurve(name.String())
	n.check(err)
	return curve
}

// scalarSize is the size in bytes of a coordinate or a private key.
func scalarSize(curve elliptic.Curve) int { return (curve.Params().BitSize + 7) / 8 }

// parsePoint reads a public key as SEC 1 writes it, compressed or not.
func parsePoint(curve elliptic.Curve, point []byte) (*key, error) {
	if x, y := elliptic.UnmarshalCompressed(curve, point); x != nil {
		size := scalarSize(curve)
		point = slices.Concat([]byte{4}, x.FillBytes(make([]byte, size)), y.FillBytes(make([]byte, size)))
	}
	return newKey(ecdsa.ParseUncompressedPublicKey(curve, point))
}

// parseScalar reads a private key, which may have lost its leading zeros.
func parseScalar(curve elliptic.Curve, scalar []byte) (*key, error) {
	zeros := make([]byte, max(scalarSize(curve)-len(scalar), 0))
	return newKey(ecdsa.ParseRawPrivateKey(curve, append(zeros, scalar...)))
}

func keysNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{
		"parse":     n.parseKey,
		"marshal":   n.marshalKey,
		"parseJwk":  n.parseJWK,
		"exportJwk": n.exportJWK,
		"describe":  n.describeKey,
		"publicHalf": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(&key{public: unwrap[key](n, call.Argument(0)).public})
		},
		"isSamePair": func(call goja.FunctionCall) goja.Value {
			public, ok := unwrap[key](n, call.Argument(0)).public.(interface{ Equal(crypto.PublicKey) bool })
			return r.VM.ToValue(ok && public.Equal(unwrap[key](n, call.Argument(1)).public))
		},
	})
}

// describeKey(handle) returns [asymmetricKeyType, asymmetricKeyDetails].
func (n native) describeKey(call goja.FunctionCall) goja.Value {
	details := n.VM.NewObject()
	switch public := unwrap[key](n, call.Argument(0)).public.(type) {
	case *rsa.PublicKey:
		n.check(details.Set("modulusLength", public.N.BitLen()))
		n.check(details.Set("publicExponent", big.NewInt(int64(public.E))))
		return n.VM.NewArray("rsa", details)
	case *ecdsa.PublicKey:
		name := "secp224r1" // the only other curve that Go parses
		for _, known := range curves {
			if known.nist == public.Params().Name {
				name = known.openSSL
			}
		}
		n.check(details.Set("namedCurve", name))
		return n.VM.NewArray("ec", details)
	case ed25519.PublicKey:
		return n.VM.NewArray("ed25519", details)
	}
	return n.VM.NewArray("x25519", details)
}
