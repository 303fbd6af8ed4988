package realm

import (
	"path"
	"runtime"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
)

// Recover is deferred to turn a panic of goja's, esbuild's or a built-in's into
// the failure of one call. Its VM is never used again.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = runtimes.Errorf(runtimes.KindInternal, "The JavaScript runtime failed in %s: %v", panicker(), cause).
			WithHint("this is a bug in sluice and not in the script, so please report it")
	}
}

// panicker names the Go function that panicked first. goja panics anew on the
// way up, on top of the frames that were there.
func panicker() string {
	callers := make([]uintptr, 1<<10)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	var name string
	for frame, more, wanted := (runtime.Frame{}), true, false; more; {
		if frame, more = frames.Next(); frame.Function == "runtime.gopanic" {
			wanted = true
		} else if wanted && !strings.HasPrefix(frame.Function, "runtime.") {
			name, wanted = path.Base(frame.Function), false
		}
	}
	return name
}
