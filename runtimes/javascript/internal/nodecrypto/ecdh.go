package nodecrypto

import (
	"crypto/ecdh"
	"crypto/ecdsa"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func ecdhNative(r *realm.Realm) *goja.Object {
	n := native{r}
	orUndefined := func(k *key, err error) goja.Value {
		if err != nil {
			return goja.Undefined()
		}
		return r.VM.ToValue(k)
	}
	return r.Object(realm.Funcs{
		"agree": n.agree,
		"checkCurve": func(call goja.FunctionCall) goja.Value {
			n.curve(call.Argument(0))
			return goja.Undefined()
		},
		"parsePoint": func(call goja.FunctionCall) goja.Value {
			return orUndefined(parsePoint(n.curve(call.Argument(0)), r.Bytes(call.Argument(1))))
		},
		"parseScalar": func(call goja.FunctionCall) goja.Value {
			return orUndefined(parseScalar(n.curve(call.Argument(0)), r.Bytes(call.Argument(1))))
		},
	})
}

// agree(private, public) returns the secret that two handles share.
func (n native) agree(call goja.FunctionCall) goja.Value {
	ours, theirs := unwrap[key](n, call.Argument(0)).private, unwrap[key](n, call.Argument(1)).public
	var err error
	if half, ok := ours.(*ecdsa.PrivateKey); ok {
		ours, err = half.ECDH()
		n.check(err)
	}
	if half, ok := theirs.(*ecdsa.PublicKey); ok {
		theirs, err = half.ECDH()
		n.check(err)
	}
	private, _ := ours.(*ecdh.PrivateKey)
	public, _ := theirs.(*ecdh.PublicKey)
	if private == nil || public == nil {
		n.check(errWrongKeyType)
	} else if private.Curve() != public.Curve() {
		n.check(openSSL("MISMATCHING_DOMAIN_PARAMETERS", "1C8000CB:Provider routines::mismatching domain parameters"))
	}
	return n.bytesOrThrow(private.ECDH(public))
}
