package spare

import "syscall"

// Start starts the worker as package pool would, if it is wanted. On any failure
// there is none, and the pool meets the same failure and reports it.
//
// During init this goroutine holds the main thread, so the parent-death signal
// comes when the process ends and no sooner.
func Start(wanted func(args []string) bool) {
	if args := arguments(); len(args) == 0 || args[0] == WorkerName || args[0] == LauncherName || waiting.Load() != nil || !wanted(args) {
		return
	}
	var toWorker, fromWorker, stderr [2]int
	var theirs, ours []int
	defer func() {
		for _, fd := range append(theirs, ours...) {
			_ = syscall.Close(fd)
		}
	}()
	for _, pipe := range []struct {
		ends *[2]int
		host int
	}{{&toWorker, 1}, {&fromWorker, 0}, {&stderr, 0}} {
		if syscall.Pipe2(pipe.ends[:], syscall.O_CLOEXEC) != nil {
			return
		}
		ours, theirs = append(ours, pipe.ends[pipe.host]), append(theirs, pipe.ends[1-pipe.host])
		if syscall.SetNonblock(pipe.ends[pipe.host], true) != nil {
			return
		}
	}
	null, err := syscall.Open("/dev/null", syscall.O_RDWR|syscall.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	theirs = append(theirs, null)
	pid, err := syscall.ForkExec(Binary, Args(), &syscall.ProcAttr{
		Files: []uintptr{uintptr(null), uintptr(null), uintptr(stderr[1]), uintptr(toWorker[0]), uintptr(fromWorker[1])},
		Sys:   &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL},
	})
	if err == nil {
		ours = nil
		waiting.Store(&Worker{PID: pid, In: fromWorker[0], Out: toWorker[1], Stderr: stderr[0]})
	}
}

// arguments stands in for os.Args, as far as they fit in a page.
func arguments() (args []string) {
	fd, err := syscall.Open("/proc/self/cmdline", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = syscall.Close(fd) }()
	var line [4096]byte
	n, _ := syscall.Read(fd, line[:])
	for start, i := 0, 0; i < n; i++ {
		if line[i] == 0 {
			args, start = append(args, string(line[start:i])), i+1
		}
	}
	return args
}
