// Package userfile reads the files that a user names: scripts, workflows, inputs.
// They need no right, as a lambda's files do, but each is held to a limit.
package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
)

// Read reads a file, and refuses one that is past a limit of the policy, even
// if it never ends. Its error is a [*runtimes.Error] that names the file.
func Read(path string, policy policies.Policy, limit policies.Limit) ([]byte, error) {
	data, err := read(path, limit, policy.Max(limit))
	if err == nil {
		return data, nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = &runtimes.Error{Kind: runtimes.KindSyntax, Message: fmt.Sprintf("cannot be read: %v", cause.Err)}
	}
	failure := broker.AsError(err)
	failure.File = path
	return nil, failure
}

func read(path string, limit policies.Limit, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return broker.ReadAll(file, info.Size(), limit, most)
}

// Text returns the text of a file as people save it: UTF-8 with or without a
// byte order mark, or UTF-16 with one, as PowerShell writes it.
func Text(data []byte) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data)) // its decoders replace what they cannot read
	return text
}
