package fs

import (
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

type binding struct{ *realm.Realm }

func native(r *realm.Realm) *goja.Object {
	b := binding{r}
	return r.Object(realm.Funcs{
		"ask":         b.ask,
		"systemError": b.systemError,
		"admitOpen":   b.admitOpen,
		"randomName":  b.randomName,
	})
}

// ask(op, syscall, path, fields) makes one request and returns the part of the
// reply that the operation fills. A system failure is worded after syscall, and
// names the path unless the request is for a descriptor.
func (b binding) ask(call goja.FunctionCall) goja.Value {
	request := runtimes.Request{Op: runtimes.Op(call.Argument(0).String()), Name: call.Argument(2).String()}
	fields, _ := call.Argument(3).(*goja.Object)
	if fields != nil {
		b.fill(&request, fields)
	}
	reply, err := b.Do(request)
	if err != nil {
		cause := runtimes.AsError(err)
		if cause.Kind != runtimes.KindException || cause.Code == "" {
			panic(b.NewError(err))
		}
		syscall, paths := call.Argument(1).String(), []string{request.Name}
		switch {
		case request.Op == runtimes.OpRename:
			paths = append(paths, request.To)
		case isSet(fields, "descriptor"):
			paths = nil
		case request.Op == runtimes.OpRead && cause.Code == "EISDIR":
			// A folder opens; it is the reading that fails.
			syscall, paths = "read", nil
		}
		panic(b.newSystemError(cause.Code, syscall, paths))
	}

	switch request.Op {
	case runtimes.OpRead:
		// Buffer alone knows how Node replaces what is not UTF-8.
		if isSet(fields, "text") && utf8.Valid(reply.Data) {
			return b.VM.ToValue(string(reply.Data))
		}
		return b.NewBytes(reply.Data)
	case runtimes.OpExists:
		return b.VM.ToValue(reply.Found)
	case runtimes.OpReadDir:
		entries := make([]any, len(reply.Entries))
		for i, entry := range reply.Entries {
			entries[i] = b.VM.NewArray(entry.Name, string(entry.Type))
		}
		return b.VM.NewArray(entries...)
	case runtimes.OpStat, runtimes.OpWrite:
		info := b.VM.NewObject()
		set(info, "type", string(reply.Info.Type))
		set(info, "size", reply.Info.Size)
		set(info, "mode", reply.Info.Mode)
		set(info, "modified", reply.Info.Modified)
		return info
	default:
		return b.VM.ToValue(reply.Name)
	}
}

func (b binding) fill(request *runtimes.Request, fields *goja.Object) {
	for _, key := range fields.Keys() {
		switch value := fields.Get(key); key {
		case "data":
			if goja.IsString(value) {
				request.Data = []byte(value.String())
			} else {
				request.Data = b.Bytes(value)
			}
		case "to":
			request.To = value.String()
		case "offset":
			request.Offset = value.ToInteger()
		case "length":
			request.Length = value.ToInteger()
		case "mode":
			request.Mode = uint32(value.ToInteger() & 0o777)
		case "append":
			request.Append = value.ToBoolean()
		case "create":
			request.Create = value.ToBoolean()
		case "exclusive":
			request.Exclusive = value.ToBoolean()
		case "truncate":
			request.Truncate = value.ToBoolean()
		case "recursive":
			request.Recursive = value.ToBoolean()
		case "noFollow":
			request.NoFollow = value.ToBoolean()
		}
	}
}

// admitOpen(count) throws unless one more file may be open beside count others.
func (b binding) admitOpen(call goja.FunctionCall) goja.Value {
	if limit := b.Call.Limits.OpenFiles; call.Argument(0).ToInteger() >= limit {
		err := runtimes.Errorf(runtimes.KindLimit, "Limit exceeded: the number of open files may be at most %d", limit).
			WithHint("close some, or raise it with --max-open-files")
		err.Code = "EMFILE"
		panic(b.NewError(err))
	}
	return goja.Undefined()
}

// randomName() returns the six characters that mkdtemp appends.
func (b binding) randomName(goja.FunctionCall) goja.Value {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	name := make([]byte, 6)
	b.Host.Random(name)
	for i, n := range name {
		name[i] = alphabet[int(n)%len(alphabet)]
	}
	return b.VM.ToValue(string(name))
}

func isSet(fields *goja.Object, key string) bool {
	if fields == nil {
		return false
	}
	value := fields.Get(key)
	return value != nil && value.ToBoolean()
}

// set adds a plain property to a new object, which cannot refuse it.
func set(object *goja.Object, key string, value any) { _ = object.Set(key, value) }
