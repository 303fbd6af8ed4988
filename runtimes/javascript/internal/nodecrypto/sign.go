package nodecrypto

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"encoding/asn1"
	"fmt"
	"math/big"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// The values of crypto.constants.
const (
	paddingPKCS1 = 1
	paddingOAEP  = 4
	paddingPSS   = 6

	saltOfDigest = -1
)

var errWrongKeyType = failure{
	"Error", "ERR_OSSL_EVP_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE",
	"error:03000096:digital envelope routines::operation not supported for this keytype",
}

// A signing is what making and checking a signature have in common.
type signing struct {
	*key
	data  []byte // a digest, or for Ed25519 the message
	hash  crypto.Hash
	pss   *rsa.PSSOptions
	fixed bool // ECDSA's two numbers stand side by side (IEEE P1363), not in DER
}

type ecdsaSignature struct{ R, S *big.Int }

// signNative has sign(…) and verify(…, signature), where … is: handle, data,
// hash, padding, saltLength, fixed.
func signNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{
		"sign": func(call goja.FunctionCall) goja.Value {
			return n.bytesOrThrow(n.signing(call).sign(recorded{r.Host}))
		},
		"verify": func(call goja.FunctionCall) goja.Value {
			valid, err := n.signing(call).verify(r.Bytes(call.Argument(6)))
			n.check(err)
			return r.VM.ToValue(valid)
		},
		"checkHash": func(call goja.FunctionCall) goja.Value {
			n.hash(call.Argument(0))
			return goja.Undefined()
		},
	})
}

func (n native) signing(call goja.FunctionCall) signing {
	s := signing{key: unwrap[key](n, call.Argument(0)), data: n.Bytes(call.Argument(1)), fixed: call.Argument(5).ToBoolean()}
	if !goja.IsUndefined(call.Argument(2)) {
		s.hash = n.hash(call.Argument(2))
	}
	public, isRSA := s.public.(*rsa.PublicKey)
	if !isRSA {
		return s
	}
	n.checkRSASize(public)
	switch padding, salt := call.Argument(3).ToInteger(), int(call.Argument(4).ToInteger()); {
	case padding == paddingPKCS1:
	case padding != paddingPSS:
		n.check(unsupported(fmt.Sprintf("signing with RSA padding %d", padding)))
	case salt == 0: // Go would take it to mean any length
		n.check(unsupported("RSA-PSS with a saltLength of 0"))
	case salt < saltOfDigest:
		s.pss = &rsa.PSSOptions{SaltLength: rsa.PSSSaltLengthAuto}
	default:
		s.pss = &rsa.PSSOptions{SaltLength: salt}
	}
	return s
}

func (s signing) sign(random recorded) ([]byte, error) {
	switch private := s.private.(type) {
	case ed25519.PrivateKey:
		return ed25519.Sign(private, s.data), nil
	case *rsa.PrivateKey:
		if s.pss != nil {
			return rsa.SignPSS(random, private, s.hash, s.data, s.pss)
		}
		return rsa.SignPKCS1v15(nil, private, s.hash, s.data)
	case *ecdsa.PrivateKey:
		// Without a reader the nonce follows RFC 6979, so a replay repeats it.
		der, err := private.Sign(nil, s.data, s.hash)
		if err != nil || !s.fixed {
			return der, err
		}
		var pair ecdsaSignature
		if _, err := asn1.Unmarshal(der, &pair); err != nil {
			return nil, fmt.Errorf("reading a signature: %w", err)
		}
		size := scalarSize(private.Curve)
		return append(pair.R.FillBytes(make([]byte, size)), pair.S.FillBytes(make([]byte, size))...), nil
	}
	return nil, errWrongKeyType
}

func (s signing) verify(signature []byte) (bool, error) {
	switch public := s.public.(type) {
	case ed25519.PublicKey:
		return ed25519.Verify(public, s.data, signature), nil
	case *rsa.PublicKey:
		if s.pss != nil {
			return rsa.VerifyPSS(public, s.hash, s.data, signature, s.pss) == nil, nil
		}
		return rsa.VerifyPKCS1v15(public, s.hash, s.data, signature) == nil, nil
	case *ecdsa.PublicKey:
		if !s.fixed {
			return ecdsa.VerifyASN1(public, s.data, signature), nil
		}
		size := scalarSize(public.Curve)
		return len(signature) == 2*size &&
			ecdsa.Verify(public, s.data, new(big.Int).SetBytes(signature[:size]), new(big.Int).SetBytes(signature[size:])), nil
	}
	return false, errWrongKeyType
}
