package broker

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"syscall"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// AsError is [runtimes.AsError] that also knows a policy's refusal and a passed deadline.
func AsError(err error) *runtimes.Error {
	if known := kindOf(err); known != nil {
		return known
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return runtimes.Errorf(runtimes.KindTimeout, "%v", err)
	}
	return runtimes.AsError(err)
}

// kindOf returns the failure or the refusal in err's chain, or nil if it has neither.
func kindOf(err error) *runtimes.Error {
	if failure, ok := errors.AsType[*runtimes.Error](err); ok {
		return failure
	}
	refusal, ok := errors.AsType[*policies.Refusal](err)
	if !ok {
		return nil
	}
	failure := &runtimes.Error{Kind: runtimes.KindDenied, Message: refusal.Error(), Hint: refusal.Fix}
	if refusal.Limit != "" {
		failure.Kind = runtimes.KindLimit
	}
	return failure
}

// describe returns why a request failed, in the form that runtimes expect.
func describe(request runtimes.Request, err error) *runtimes.Error {
	if known := kindOf(err); known != nil {
		return known
	}
	failure := &runtimes.Error{Kind: runtimes.KindException, Message: err.Error(), Code: codeOf(err)}
	if request.Op == runtimes.OpFetch {
		return failure
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		failure.Message = errno.Error() + ": " + request.Name // the name as the lambda gave it
	}
	if failure.Code == "" {
		failure.Code = "EIO"
	}
	return failure
}

// codeOf returns the POSIX name of an error, by which scripts tell failures apart.
func codeOf(err error) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "ENOTFOUND"
	}
	for _, known := range []struct {
		err  error
		code string
	}{
		{syscall.ENOTDIR, "ENOTDIR"}, {syscall.EISDIR, "EISDIR"}, {syscall.ENOTEMPTY, "ENOTEMPTY"},
		{syscall.ELOOP, "ELOOP"}, {syscall.ENAMETOOLONG, "ENAMETOOLONG"}, {syscall.EINVAL, "EINVAL"},
		{syscall.ENOSPC, "ENOSPC"}, {syscall.EROFS, "EROFS"}, {syscall.EXDEV, "EXDEV"}, {syscall.EPERM, "EPERM"},
		{syscall.EBUSY, "EBUSY"}, {syscall.EMFILE, "EMFILE"}, {syscall.EFBIG, "EFBIG"},
		{syscall.ECONNREFUSED, "ECONNREFUSED"}, {syscall.ECONNRESET, "ECONNRESET"}, {syscall.ETIMEDOUT, "ETIMEDOUT"},
		{syscall.EHOSTUNREACH, "EHOSTUNREACH"}, {syscall.ENETUNREACH, "ENETUNREACH"}, {syscall.EPIPE, "EPIPE"},
		// These come last since each stands for several of the above.
		{fs.ErrNotExist, "ENOENT"}, {fs.ErrExist, "EEXIST"}, {fs.ErrPermission, "EACCES"},
	} {
		if errors.Is(err, known.err) {
			return known.code
		}
	}
	return ""
}
