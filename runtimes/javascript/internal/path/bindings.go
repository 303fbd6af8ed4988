package path

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func (m module) basename(call goja.FunctionCall) goja.Value {
	suffix := ""
	if arg := call.Argument(1); !goja.IsUndefined(arg) {
		suffix = m.text("suffix", arg)
	}
	return m.realm.VM.ToValue(m.flavour.basename(m.text("path", call.Argument(0)), suffix))
}

func (m module) join(call goja.FunctionCall) goja.Value {
	parts := make([]string, len(call.Arguments))
	for i, arg := range call.Arguments {
		parts[i] = m.text("path", arg)
	}
	return m.realm.VM.ToValue(m.flavour.join(parts))
}

func (m module) resolve(call goja.FunctionCall) goja.Value {
	parts := make([]string, len(call.Arguments))
	for i := len(parts) - 1; i >= 0; i-- {
		if !goja.IsString(call.Arguments[i]) {
			m.throw("invalidArgType", fmt.Sprintf("paths[%d]", i), "string", call.Arguments[i])
		}
		parts[i] = call.Arguments[i].String()
		// Node never looks at what comes before an absolute path.
		if !m.flavour.windows && strings.HasPrefix(parts[i], "/") {
			break
		}
	}
	return m.realm.VM.ToValue(m.flavour.resolve(parts...))
}

func (m module) parse(call goja.FunctionCall) goja.Value {
	root, dir, base := m.flavour.split(m.text("path", call.Argument(0)))
	ext := extension(base)
	parts := m.realm.VM.NewObject()
	for _, part := range [][2]string{{"root", root}, {"dir", dir}, {"base", base}, {"ext", ext}, {"name", strings.TrimSuffix(base, ext)}} {
		realm.Put(parts, part[0], m.realm.VM.ToValue(part[1]))
	}
	return parts
}

func (m module) format(call goja.FunctionCall) goja.Value {
	parts, ok := call.Argument(0).(*goja.Object)
	if !ok {
		m.throw("invalidArgType", "pathObject", "object", call.Argument(0))
	}
	part := func(name string) string {
		if value := parts.Get(name); value != nil && value.ToBoolean() {
			return value.String()
		}
		return ""
	}
	root, dir, ext := part("root"), part("dir"), part("ext")
	if ext != "" && ext[0] != '.' {
		ext = "." + ext
	}
	if dir != "" && dir != root {
		dir += m.flavour.separator()
	}
	return m.realm.VM.ToValue(cmp.Or(dir, root) + cmp.Or(part("base"), part("name")+ext))
}

func (m module) toNamespacedPath(call goja.FunctionCall) goja.Value {
	path := call.Argument(0)
	if !m.flavour.windows || !goja.IsString(path) || path.String() == "" {
		return path
	}
	full := m.flavour.resolve(path.String())
	switch device := m.flavour.rootOf(full).device; {
	case hasDrive(device):
		return m.realm.VM.ToValue(`\\?\` + full)
	case device != "" && device[2] != '?' && device[2] != '.':
		return m.realm.VM.ToValue(`\\?\UNC` + full[1:])
	}
	return path
}

func (m module) matchesGlob(goja.FunctionCall) goja.Value {
	m.throw("unsupported", "path.matchesGlob")
	return nil
}

func (m module) text(name string, value goja.Value) string {
	if !goja.IsString(value) {
		m.throw("invalidArgType", name, "string", value)
	}
	return value.String()
}

// throw throws what a function of internal/errors returns.
func (m module) throw(maker string, args ...any) {
	values := make([]goja.Value, len(args))
	for i, arg := range args {
		values[i] = m.realm.VM.ToValue(arg)
	}
	panic(m.realm.Invoke(m.realm.Require("internal/errors").Get(maker), goja.Undefined(), values...))
}
