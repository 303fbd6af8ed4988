package sandbox_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func TestPythonThreadsAreLimited(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{})
	box.policy.Memory = 64 * policies.MiB
	const start = "import threading\nfor _ in range(%d): threading.Thread(target=threading.Event().wait).start()\nreturn 'started'"
	box.want("started", fmt.Sprintf(start, 128))
	box.wantFailure(sandbox.KindLimit, "threads may be at most 128", fmt.Sprintf(start, 129))

	// Behind the runner's back, and with stacks too small for the rlimit to mind.
	box.policy.Modules = []string{"_thread"}
	box.wantFailure(sandbox.KindLimit, "threads may be at most 128", `
import _thread, time
_thread.stack_size(64 << 10)
for _ in range(600):
    _thread.start_new_thread(time.sleep, (60,))
time.sleep(60)
return "unnoticed"`)
	box.want("next", "return 'next'")
}

func TestPythonMemoryCannotBeHidden(t *testing.T) {
	if walls := sandbox.KernelWalls(); walls.Landlock == 0 || !walls.Seccomp {
		t.Skip("this kernel lacks Landlock or seccomp")
	}
	box := newPythonBox(t, sandbox.Options{})
	box.policy.Modules = []string{"mmap"}
	// Reading such pages costs page tables, which are in no resident size.
	box.wantFailure(sandbox.KindException, "Cannot allocate memory",
		"import mmap\nreturn len(mmap.mmap(-1, 1 << 36, mmap.MAP_PRIVATE, mmap.PROT_READ))")

	// The watch sees no memory in a process whose first thread has ended.
	exit := map[string]int{"amd64": 60, "arm64": 93}[runtime.GOARCH]
	box.wantFailure(sandbox.KindInternal, "signal: killed", fmt.Sprintf(`
import threading
threading.Thread(target=threading.Event().wait).start()
threading._sys.modules["ctypes"].CDLL(None).syscall(%d, 0)
return "unreached"`, exit))
}
