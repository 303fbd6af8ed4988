package weburl

import (
	"github.com/dop251/goja"
	"golang.org/x/net/idna"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func parserNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		// (input, base?) → the components, or undefined
		"parse": func(call goja.FunctionCall) goja.Value {
			var base *record
			if text := call.Argument(1); !goja.IsUndefined(text) {
				var ok bool
				if base, ok = parse(text.String(), nil); !ok {
					return goja.Undefined()
				}
			}
			u, ok := parse(call.Argument(0).String(), base)
			if !ok {
				return goja.Undefined()
			}
			return components(r.VM, u)
		},
		// (href, component, value) → the components
		"update": func(call goja.FunctionCall) goja.Value {
			u, ok := parse(call.Argument(0).String(), nil)
			if !ok {
				r.Throw("TypeError", "ERR_INVALID_URL", "Invalid URL")
			}
			u.set(call.Argument(1).String(), call.Argument(2).String())
			return components(r.VM, u)
		},
		"domainToASCII": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(domainToASCII(call.Argument(0).String()))
		},
		"domainToUnicode": func(call goja.FunctionCall) goja.Value {
			// On an error, the labels that do not decode come back as they were.
			domain, _ := idna.Punycode.ToUnicode(domainToASCII(call.Argument(0).String()))
			return r.VM.ToValue(domain)
		},
	})
}

// components returns them in the order in which url.js reads them.
func components(vm *goja.Runtime, u *record) goja.Value {
	return vm.NewArray(u.href(), u.origin(), u.scheme+":", u.username, u.password,
		u.hostAndPort(), u.host, u.port, u.path, unlessBare(u.query), unlessBare(u.fragment))
}

// unlessBare returns "" for a query or fragment that is only its mark.
func unlessBare(part string) string {
	if len(part) == 1 {
		return ""
	}
	return part
}

// domainToASCII returns "" for what is not a host.
func domainToASCII(domain string) string {
	u := record{scheme: "http"}
	u.set("hostname", domain)
	return u.host
}
