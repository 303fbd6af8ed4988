package fetch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/textcodec"
)

func multipartNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		"boundary": func(goja.FunctionCall) goja.Value {
			var random [8]byte
			r.Host.Random(random[:])
			return r.VM.ToValue(fmt.Sprintf("----formdata-sluice-%x", random))
		},
		// (bytes, content type) → [[name, text] or [name, ArrayBuffer, filename, type]…], or undefined
		"parse": func(call goja.FunctionCall) goja.Value {
			entries, err := parseMultipart(r, r.Bytes(call.Argument(0)), call.Argument(1).String())
			if err != nil {
				return goja.Undefined()
			}
			return r.VM.NewArray(entries...)
		},
	})
}

func parseMultipart(r *realm.Realm, body []byte, contentType string) ([]any, error) {
	_, params, err := mime.ParseMediaType(contentType)
	if err != nil {
		return nil, err
	}
	unescape := strings.NewReplacer("%0A", "\n", "%0D", "\r", "%22", `"`).Replace
	reader := multipart.NewReader(bytes.NewReader(body), params["boundary"])
	var entries []any
	for {
		part, err := reader.NextRawPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a body that was cut short.
			return entries, nil
		}
		if err != nil {
			return nil, err
		}
		// Part.FileName would drop the folders of a name, and hide an empty one.
		_, disposition, err := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		name, named := disposition["name"]
		if err != nil || !named {
			return nil, errors.New("a part has no name")
		}
		data, err := io.ReadAll(part)
		if err == nil && strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
			data, err = textcodec.DecodeBase64(string(data))
		}
		if err != nil {
			return nil, err
		}
		if filename, isFile := disposition["filename"]; isFile {
			entries = append(entries, r.VM.NewArray(unescape(name), r.NewBytes(data), unescape(filename), part.Header.Get("Content-Type")))
		} else {
			entries = append(entries, r.VM.NewArray(unescape(name), buffer.DecodeUTF8(data)))
		}
	}
}
