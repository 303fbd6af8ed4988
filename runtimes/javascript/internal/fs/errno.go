package fs

import (
	"errors"
	"strings"

	"github.com/dop251/goja"
)

// systemError(code, syscall, path?, dest?) returns an error as Node words it.
func (b binding) systemError(call goja.FunctionCall) goja.Value {
	var paths []string
	for i := 2; i < len(call.Arguments); i++ {
		paths = append(paths, call.Arguments[i].String())
	}
	return b.newSystemError(call.Argument(0).String(), call.Argument(1).String(), paths)
}

func (b binding) newSystemError(code, syscall string, paths []string) *goja.Object {
	errno, text := describe(code)
	message := code + ": " + text + ", " + syscall
	if len(paths) > 0 {
		message += " '" + strings.Join(paths, "' -> '") + "'"
	}
	object := b.NewError(errors.New(message))
	set(object, "errno", -errno)
	set(object, "code", code)
	set(object, "syscall", syscall)
	if len(paths) > 0 {
		set(object, "path", paths[0])
	}
	if len(paths) > 1 {
		set(object, "dest", paths[1])
	}
	return object
}

// describe gives Linux's number on every system, so that a lambda's output does
// not depend on where it ran.
func describe(code string) (errno int, text string) {
	for _, known := range [...]struct {
		code  string
		errno int
		text  string
	}{
		{"EPERM", 1, "operation not permitted"},
		{"ENOENT", 2, "no such file or directory"},
		{"EIO", 5, "i/o error"},
		{"ENXIO", 6, "no such device or address"},
		{"EBADF", 9, "bad file descriptor"},
		{"EACCES", 13, "permission denied"},
		{"EBUSY", 16, "resource busy or locked"},
		{"EEXIST", 17, "file already exists"},
		{"EXDEV", 18, "cross-device link not permitted"},
		{"ENOTDIR", 20, "not a directory"},
		{"EISDIR", 21, "illegal operation on a directory"},
		{"EINVAL", 22, "invalid argument"},
		{"EMFILE", 24, "too many open files"},
		{"EFBIG", 27, "file too large"},
		{"ENOSPC", 28, "no space left on device"},
		{"EROFS", 30, "read-only file system"},
		{"ENAMETOOLONG", 36, "name too long"},
		{"ENOTEMPTY", 39, "directory not empty"},
		{"ELOOP", 40, "too many symbolic links encountered"},
		{"ENOTSUP", 95, "operation not supported on socket"},
	} {
		if known.code == code {
			return known.errno, known.text
		}
	}
	return 4094, "unknown error"
}
