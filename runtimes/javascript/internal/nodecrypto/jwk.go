package nodecrypto

import (
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"errors"
	"math/big"
	"slices"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
)

// A jwk is a JSON Web Key whose members JavaScript has checked to be strings.
type jwk struct{ *goja.Object }

func (j jwk) bytes(name string) []byte    { return buffer.Base64URL.Bytes(j.Get(name)) }
func (j jwk) number(name string) *big.Int { return new(big.Int).SetBytes(j.bytes(name)) }

// parseJWK(jwk, private) returns a handle.
func (n native) parseJWK(call goja.FunctionCall) goja.Value {
	j, private := jwk{call.Argument(0).ToObject(n.VM)}, call.Argument(1).ToBoolean()
	var k *key
	var err error
	message := "Invalid JWK data"
	switch j.Get("kty").String() {
	case "RSA":
		k, err = j.rsa(private)
		message = "Invalid JWK RSA key"
	case "EC":
		curve := n.curve(j.Get("crv"))
		if message = "Invalid JWK EC key"; private {
			k, err = parseScalar(curve, j.bytes("d"))
		} else {
			zeros, x, y := make([]byte, scalarSize(curve)), j.bytes("x"), j.bytes("y")
			k, err = parsePoint(curve, slices.Concat([]byte{4}, zeros[min(len(x), len(zeros)):], x, zeros[min(len(y), len(zeros)):], y))
		}
	default:
		k, err = j.octets(private)
	}
	if err != nil {
		n.Throw("TypeError", "ERR_CRYPTO_INVALID_JWK", "%s", message)
	}
	return n.VM.ToValue(k)
}

func (j jwk) rsa(private bool) (*key, error) {
	exponent := j.number("e")
	if exponent.BitLen() > 31 {
		return nil, errors.New("the exponent is too large")
	}
	public := rsa.PublicKey{N: j.number("n"), E: int(exponent.Int64())}
	if !private {
		return newKey(&public, nil)
	}
	whole := &rsa.PrivateKey{PublicKey: public, D: j.number("d"), Primes: []*big.Int{j.number("p"), j.number("q")}}
	whole.Precompute()
	return newKey(whole, whole.Validate())
}

// octets reads the keys of RFC 8037.
func (j jwk) octets(private bool) (*key, error) {
	member := "x"
	if private {
		member = "d"
	}
	raw, signs := j.bytes(member), j.Get("crv").String() == "Ed25519"
	switch {
	case len(raw) != 32:
		return nil, errors.New("the key is not 32 bytes long")
	case signs && private:
		return newKey(ed25519.NewKeyFromSeed(raw), nil)
	case signs:
		return newKey(ed25519.PublicKey(raw), nil)
	case private:
		return newKey(ecdh.X25519().NewPrivateKey(raw))
	}
	return newKey(ecdh.X25519().NewPublicKey(raw))
}

// exportJWK(handle) returns the members in Node's order, which shows in JSON.
func (n native) exportJWK(call goja.FunctionCall) goja.Value {
	k, j := unwrap[key](n, call.Argument(0)), n.VM.NewObject()
	text := func(name, value string) { n.check(j.Set(name, value)) }
	data := func(name string, value []byte) { n.check(j.Set(name, buffer.Base64URL.Text(n.VM, value))) }
	switch public := k.public.(type) {
	case *rsa.PublicKey:
		text("kty", "RSA")
		data("n", public.N.Bytes())
		data("e", big.NewInt(int64(public.E)).Bytes())
		if private, ok := k.private.(*rsa.PrivateKey); ok {
			data("d", private.D.Bytes())
			data("p", private.Primes[0].Bytes())
			data("q", private.Primes[1].Bytes())
			data("dp", private.Precomputed.Dp.Bytes())
			data("dq", private.Precomputed.Dq.Bytes())
			data("qi", private.Precomputed.Qinv.Bytes())
		}
	case *ecdsa.PublicKey:
		point, err := public.Bytes()
		n.check(err)
		text("kty", "EC")
		data("x", point[1:1+len(point)/2])
		data("y", point[1+len(point)/2:])
		text("crv", public.Params().Name)
		if private, ok := k.private.(*ecdsa.PrivateKey); ok {
			scalar, err := private.Bytes()
			n.check(err)
			data("d", scalar)
		}
	case ed25519.PublicKey:
		text("crv", "Ed25519")
		if private, ok := k.private.(ed25519.PrivateKey); ok {
			data("d", private.Seed())
		}
		data("x", public)
		text("kty", "OKP")
	case *ecdh.PublicKey:
		text("crv", "X25519")
		if private, ok := k.private.(*ecdh.PrivateKey); ok {
			data("d", private.Bytes())
		}
		data("x", public.Bytes())
		text("kty", "OKP")
	}
	return j
}
