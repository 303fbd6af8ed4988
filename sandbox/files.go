package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// ReadScript reads a lambda from a file, within the policy's limit on its size.
// The extension tells the language; where it does not, Language is empty.
func ReadScript(path string, policy policies.Policy) (Script, error) {
	data, err := ReadFile(path, policy, policies.LimitScript)
	if err != nil {
		return Script{}, err
	}
	real, err := policies.ResolvePath("", path)
	if err != nil {
		return Script{}, err
	}
	script := Script{Name: path, Dir: filepath.Dir(real)}
	if script.Language, _ = runtimes.LanguageOf(path); script.Language == Wasm {
		script.Source = string(data)
	} else {
		script.Source = DecodeText(data)
	}
	return script, nil
}

// ReadFile reads a file that the user named, and refuses one that is past a
// limit of the policy. It asks for no right. Its error is an [*Error] that names the file.
func ReadFile(path string, policy policies.Policy, limit policies.Limit) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer file.Close()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if err := within(policy, limit, int(info.Size())); err != nil {
			return nil, fileError(path, err)
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err = data.ReadFrom(io.LimitReader(file, policy.Max(limit)+1)); err == nil {
		err = within(policy, limit, data.Len())
	}
	if err != nil {
		return nil, fileError(path, err)
	}
	return data.Bytes(), nil
}

func fileError(path string, err error) *Error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = &Error{Kind: KindSyntax, Message: fmt.Sprintf("cannot be read: %v", cause.Err)}
	}
	failure := runtimes.AsError(err)
	failure.File = path
	return failure
}

// DecodeText returns the text of a file as people save it: UTF-8 with or without
// a byte order mark, or UTF-16 with one, as PowerShell writes it.
func DecodeText(data []byte) string {
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		if text, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data); err == nil {
			return string(text)
		}
	}
	return strings.TrimPrefix(string(data), "\uFEFF")
}
