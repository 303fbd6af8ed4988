package nodecrypto

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"fmt"
	"math/big"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// rsaNative has four functions of handle, data, padding, oaepHash and oaepLabel.
func rsaNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{
		"publicEncrypt":  n.publicEncrypt,
		"privateDecrypt": n.privateDecrypt,
		"privateEncrypt": n.privateEncrypt,
		"publicDecrypt":  n.publicDecrypt,
	})
}

// checkRSASize says why Go will refuse a key, where it would only fail to verify.
func (n native) checkRSASize(public *rsa.PublicKey) {
	if public.N.BitLen() < 1024 {
		n.check(unsupported("an RSA key of fewer than 1024 bits"))
	}
}

// rsaArguments returns the key and the data, if the padding is the one given.
func (n native) rsaArguments(call goja.FunctionCall, padding int64) (*rsa.PublicKey, *rsa.PrivateKey, []byte) {
	k := unwrap[key](n, call.Argument(0))
	public, ok := k.public.(*rsa.PublicKey)
	if !ok {
		n.check(errWrongKeyType)
	}
	n.checkRSASize(public)
	if asked := call.Argument(2).ToInteger(); asked != padding {
		n.check(unsupported(fmt.Sprintf("RSA padding %d in this operation", asked)))
	}
	private, _ := k.private.(*rsa.PrivateKey)
	return public, private, n.Bytes(call.Argument(1))
}

func (n native) rsaResult(data []byte, err error) goja.Value {
	switch {
	case errors.Is(err, rsa.ErrMessageTooLong):
		err = openSSL("RSA_DATA_TOO_LARGE_FOR_KEY_SIZE", "0200006E:rsa routines::data too large for key size")
	case errors.Is(err, rsa.ErrDecryption):
		err = openSSL("RSA_OAEP_DECODING_ERROR", "02000079:rsa routines::oaep decoding error")
	}
	return n.bytesOrThrow(data, err)
}

func (n native) publicEncrypt(call goja.FunctionCall) goja.Value {
	if call.Argument(2).ToInteger() == paddingPKCS1 {
		public, _, data := n.rsaArguments(call, paddingPKCS1)
		// Go draws this padding from its own source, whatever reader it is given.
		n.Host.Note(runtimes.UsedUnrecorded)
		return n.rsaResult(rsa.EncryptPKCS1v15(rand.Reader, public, data)) //nolint:staticcheck // the receiver chooses the padding
	}
	public, _, data := n.rsaArguments(call, paddingOAEP)
	return n.rsaResult(rsa.EncryptOAEP(n.hash(call.Argument(3)).New(), recorded{n.Host}, public, data, n.optionalBytes(call.Argument(4))))
}

func (n native) privateDecrypt(call goja.FunctionCall) goja.Value {
	_, private, data := n.rsaArguments(call, paddingOAEP)
	return n.rsaResult(rsa.DecryptOAEP(n.hash(call.Argument(3)).New(), nil, private, data, n.optionalBytes(call.Argument(4))))
}

// privateEncrypt is a PKCS #1 signature of the bare data.
func (n native) privateEncrypt(call goja.FunctionCall) goja.Value {
	_, private, data := n.rsaArguments(call, paddingPKCS1)
	return n.rsaResult(rsa.SignPKCS1v15(nil, private, 0, data))
}

// publicDecrypt recovers the data of such a signature, and leaves it to Go to judge the padding.
func (n native) publicDecrypt(call goja.FunctionCall) goja.Value {
	public, _, signature := n.rsaArguments(call, paddingPKCS1)
	block := new(big.Int).Exp(new(big.Int).SetBytes(signature), big.NewInt(int64(public.E)), public.N).Bytes()
	_, data, _ := bytes.Cut(block, []byte{0})
	if rsa.VerifyPKCS1v15(public, 0, data, signature) != nil {
		n.check(openSSL("RSA_INVALID_PADDING", "0200008A:rsa routines::invalid padding"))
	}
	return n.NewBytes(data)
}
