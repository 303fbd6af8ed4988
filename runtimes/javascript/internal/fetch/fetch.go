// Package fetch is fetch with Headers, Request, Response and FormData.
//
// The host does the networking: it follows redirects, decodes, and gives each
// body whole. A body stays plain bytes until a script asks for its stream.
package fetch

import (
	"context"
	_ "embed"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/textcodec"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/weburl"
)

var (
	//go:embed fetch.js
	fetchSource string
	//go:embed headers.js
	headersSource string
	//go:embed body.js
	bodySource string
	//go:embed request.js
	requestSource string
	//go:embed response.js
	responseSource string
	//go:embed formdata.js
	formDataSource string
)

// Builtins are fetch and its classes.
var Builtins = []realm.Builtin{
	{Name: "internal/fetch", Globals: []string{"fetch"}, Source: fetchSource, Native: fetchNative},
	{Name: "internal/fetch/headers", Globals: []string{"Headers"}, Source: headersSource, Native: headersNative},
	{Name: "internal/fetch/body", Source: bodySource},
	{Name: "internal/fetch/request", Globals: []string{"Request"}, Source: requestSource},
	{Name: "internal/fetch/response", Globals: []string{"Response"}, Source: responseSource},
	{Name: "internal/fetch/form-data", Globals: []string{"FormData"}, Source: formDataSource, Native: multipartNative},
}

func fetchNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		// (url, method, headers, bytes, redirect, done) → cancel.
		// done gets (undefined, reply), or (error, undefined, whether the network is at fault).
		"send": func(call goja.FunctionCall) goja.Value {
			request := runtimes.Request{
				Op:       runtimes.OpFetch,
				Name:     call.Argument(0).String(),
				Method:   call.Argument(1).String(),
				Redirect: call.Argument(4).String(),
			}
			r.VM.ForOf(call.Argument(2), func(value goja.Value) bool {
				pair := value.ToObject(r.VM)
				request.Headers = append(request.Headers, [2]string{pair.Get("0").String(), pair.Get("1").String()})
				return true
			})
			if body := call.Argument(3); !goja.IsUndefined(body) {
				request.Data = r.Bytes(body)
			}
			done := call.Argument(5)
			cancel := r.Go(func(ctx context.Context) func() {
				reply, failure := r.Host.Do(ctx, request)
				return func() { r.Invoke(done, goja.Undefined(), outcome(r, reply, failure)...) }
			})
			return r.VM.ToValue(cancel)
		},
		// (text after the comma, whether it is base64) → ArrayBuffer, or undefined
		"decodeData": func(call goja.FunctionCall) goja.Value {
			data := weburl.PercentDecode(call.Argument(0).String())
			if !call.Argument(1).ToBoolean() {
				return r.NewBytes(data)
			}
			data, err := textcodec.DecodeBase64(string(data))
			if err != nil {
				return goja.Undefined()
			}
			return r.NewBytes(data)
		},
	})
}

func outcome(r *realm.Realm, reply runtimes.Reply, failure error) []goja.Value {
	if failure != nil {
		networkFault := runtimes.AsError(failure).Kind == runtimes.KindException
		return []goja.Value{r.NewError(failure), goja.Undefined(), r.VM.ToValue(networkFault)}
	}
	headers := make([]any, len(reply.Headers))
	for i, header := range reply.Headers {
		headers[i] = r.VM.NewArray(header[0], header[1])
	}
	return []goja.Value{goja.Undefined(), r.VM.NewArray(
		reply.Status, reply.StatusText, r.VM.NewArray(headers...), r.NewBytes(reply.Data), reply.Name, reply.Redirected)}
}

func headersNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		"isToken": func(call goja.FunctionCall) goja.Value {
			text := call.Argument(0).String()
			return r.VM.ToValue(text != "" && !strings.ContainsFunc(text, func(c rune) bool {
				return c <= ' ' || c > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, c)
			}))
		},
		"byteString": func(call goja.FunctionCall) goja.Value {
			text := call.Argument(0).(goja.String)
			for i := range text.Length() {
				if unit := text.CharAt(i); unit > 0xff {
					r.Throw("TypeError", "", "Cannot convert argument to a ByteString because the character at index %d has a value of %d which is greater than 255.", i, unit)
				}
			}
			return text
		},
		// (value) → the value without surrounding white space, or undefined if no header may hold it
		"cleanValue": func(call goja.FunctionCall) goja.Value {
			value := strings.Trim(call.Argument(0).String(), " \t\r\n")
			if strings.ContainsAny(value, "\x00\r\n") {
				return goja.Undefined()
			}
			return r.VM.ToValue(value)
		},
	})
}
