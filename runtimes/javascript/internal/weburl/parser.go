package weburl

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/idna"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func parserNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		// (input, base?) → the components, or undefined
		"parse": func(call goja.FunctionCall) goja.Value {
			u, err := parse(call.Argument(0), call.Argument(1))
			if err != nil {
				return goja.Undefined()
			}
			return components(r.VM, u)
		},
		// (href, component, value) → the components. A value that does not fit changes nothing.
		"update": func(call goja.FunctionCall) goja.Value {
			u, err := url.Parse(call.Argument(0).String())
			if err != nil {
				r.Throw("TypeError", "ERR_INVALID_URL", "Invalid URL")
			}
			set(u, call.Argument(1).String(), call.Argument(2).String())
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

func parse(input, base goja.Value) (*url.Url, error) {
	if goja.IsUndefined(base) {
		return url.Parse(input.String())
	}
	b, err := url.Parse(base.String())
	if err != nil {
		return nil, err
	}
	return b.Parse(input.String())
}

func set(u *url.Url, component, value string) {
	switch component {
	case "protocol":
		u.SetProtocol(value)
	case "username":
		u.SetUsername(value)
	case "password":
		u.SetPassword(value)
	case "host":
		u.SetHost(value)
	case "hostname":
		u.SetHostname(value)
	case "port":
		u.SetPort(value)
	case "pathname":
		u.SetPathname(value)
	case "search":
		u.SetSearch(value)
	case "hash":
		u.SetHash(value)
	}
}

// components returns them in the order in which url.js reads them.
func components(vm *goja.Runtime, u *url.Url) goja.Value {
	return vm.NewArray(u.Href(false), origin(u), u.Protocol(), u.Username(), u.Password(),
		u.Host(), u.Hostname(), u.Port(), u.Pathname(), u.Search(), u.Hash())
}

func origin(u *url.Url) string {
	switch u.Scheme() {
	case "http", "https", "ws", "wss", "ftp":
		return u.Protocol() + "//" + u.Host()
	case "blob":
		if inner, err := url.Parse(u.Pathname()); err == nil && (inner.Scheme() == "http" || inner.Scheme() == "https") {
			return origin(inner)
		}
	}
	return "null"
}

// domainToASCII returns "" for what is not a host.
func domainToASCII(domain string) string {
	if end := strings.IndexAny(domain, `/\?#`); end >= 0 {
		domain = domain[:end]
	}
	if strings.Contains(domain, "@") || strings.Contains(domain, ":") && !strings.HasSuffix(domain, "]") {
		return ""
	}
	u, err := url.Parse("ws://" + domain + "/")
	if err != nil {
		return ""
	}
	return u.Hostname()
}
