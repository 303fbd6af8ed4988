package textcodec

import (
	"encoding/base64"
	"errors"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// These are worded as scripts see them.
var (
	errCharacter = errors.New("Invalid character")
	errLength    = errors.New("The string to be decoded is not correctly encoded.")
)

// DecodeBase64 reads base64 as the web does: white space is skipped and padding is optional.
func DecodeBase64(text string) ([]byte, error) {
	text = strings.Map(func(c rune) rune {
		if c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r' {
			return -1
		}
		return c
	}, text)
	if len(text)%4 == 0 {
		text = strings.TrimSuffix(strings.TrimSuffix(text, "="), "=")
	}
	data, err := base64.RawStdEncoding.DecodeString(text)
	if err == nil {
		return data, nil
	}
	if _, err := base64.RawStdEncoding.DecodeString(text + "A"); err == nil {
		return nil, errLength
	}
	return nil, errCharacter
}

// Each function takes the text, and a function that makes the error to throw from a message.
func base64Native(r *realm.Realm) *goja.Object {
	fail := func(call goja.FunctionCall, cause error) {
		panic(r.Invoke(call.Argument(1), goja.Undefined(), r.VM.ToValue(cause.Error())))
	}
	return r.Object(realm.Funcs{
		"decode": func(call goja.FunctionCall) goja.Value {
			data, err := DecodeBase64(call.Argument(0).String())
			if err != nil {
				fail(call, err)
			}
			return buffer.Latin1.Text(r.VM, data)
		},
		"encode": func(call goja.FunctionCall) goja.Value {
			text := call.Argument(0).String()
			data := make([]byte, 0, len(text))
			for _, c := range text {
				if c > 0xff {
					fail(call, errCharacter)
				}
				data = append(data, byte(c))
			}
			return r.VM.ToValue(base64.StdEncoding.EncodeToString(data))
		},
	})
}
