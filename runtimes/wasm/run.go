package wasm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/sys"

	"github.com/sluice-run/sluice/runtimes"
)

const (
	clockResolution = sys.ClockResolution(time.Microsecond)
	// maxFrames is how much of a trap's stack its message shows.
	maxFrames = 8
)

// A guest is one call of a module, and all that it can reach.
type guest struct {
	ctx  context.Context
	call *runtimes.Call
	host runtimes.Host

	stdout stdout
	stderr stderr
	files  fileSystem
	memory memory
}

// A halt ends the guest from inside one of its calls to the system, where a
// panic is the one way out that wazero offers.
type halt struct{ error }

func (m *module) Run(ctx context.Context, call *runtimes.Call, host runtimes.Host) (string, error) {
	if _, err := m.Check(call.Script); err != nil {
		return "", err
	}
	g := &guest{
		ctx: ctx, call: call, host: host,
		stdout: stdout{limit: call.Limits.Output},
		stderr: stderr{host: host},
		memory: memory{limit: uint64(call.Limits.Memory)},
	}
	g.files = fileSystem{guest: g, absolute: m.fromGo}
	config, err := g.config()
	if err != nil {
		return "", err
	}
	err = g.run(m, config)
	g.stderr.flush()
	if err != nil {
		return "", g.explain(err)
	}
	return g.stdout.text.String(), nil
}

func (g *guest) run(m *module, config wazero.ModuleConfig) (err error) {
	defer g.memory.Free()
	defer func() { // as wazero does when a module's first pages are refused
		if cause := recover(); cause != nil {
			err = halt{runtimes.Errorf(runtimes.KindInternal, "the WebAssembly engine failed: %v", cause)}
		}
	}()
	ctx := experimental.WithMemoryAllocator(g.ctx, &g.memory)
	instance, err := m.engine.InstantiateModule(ctx, m.compiled, config)
	if err != nil {
		return err
	}
	defer instance.Close(ctx)
	_, err = instance.ExportedFunction(entryPoint).Call(ctx)
	if exit, ok := errors.AsType[*sys.ExitError](err); ok && exit.ExitCode() == 0 {
		return nil
	}
	return err
}

func (g *guest) config() (wazero.ModuleConfig, error) {
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions().
		WithArgs(filepath.Base(cmp.Or(g.call.Script.Name, "lambda.wasm"))).
		WithStdin(&stdin{guest: g}).WithStdout(&g.stdout).WithStderr(&g.stderr).
		WithFSConfig(wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(&g.files, "/")).
		WithWalltime(g.walltime, clockResolution).
		WithNanotime(func() int64 { return g.host.Now().UnixNano() }, clockResolution).
		WithNanosleep(g.sleep).
		WithRandSource(random{g.host})

	granted, err := g.host.Do(g.ctx, runtimes.Request{Op: runtimes.OpEnvNames})
	if err != nil {
		return nil, err
	}
	for _, name := range granted.Names {
		value, err := g.host.Do(g.ctx, runtimes.Request{Op: runtimes.OpEnv, Name: name})
		if err != nil {
			return nil, err
		}
		config = config.WithEnv(name, string(value.Data))
	}
	return config.WithEnv("PWD", guestPath(g.call.Dir)), nil
}

func (g *guest) walltime() (seconds int64, nanoseconds int32) {
	now := g.host.Now()
	return now.Unix(), int32(now.Nanosecond())
}

func (g *guest) sleep(nanoseconds int64) {
	g.host.Note(runtimes.UsedClock)
	select {
	case <-time.After(time.Duration(nanoseconds)):
	case <-g.ctx.Done():
		panic(halt{g.ctx.Err()})
	}
}

type random struct{ host runtimes.Host }

func (r random) Read(p []byte) (int, error) {
	r.host.Random(p)
	return len(p), nil
}

// explain says why a module failed. A module sees only an error number or a
// failed allocation, and ends in its own way, so the cause is inferred.
func (g *guest) explain(err error) error {
	if g.memory.exhausted {
		return runtimes.Errorf(runtimes.KindMemory, "Lambda ran out of memory")
	}
	if stopped, ok := errors.AsType[halt](err); ok {
		return stopped.error
	}
	var ending, stack string
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		ending = fmt.Sprintf("exited with status %d", exit.ExitCode())
	} else {
		ending, stack = describeTrap(err)
	}
	if words := g.stderr.lastWords(); words != "" {
		ending += ": " + words
	}
	if refusal := g.files.refusal; refusal != nil && (g.files.justRefused || strings.Contains(strings.ToLower(ending), "permission denied")) {
		failure := runtimes.Errorf(refusal.Kind, "%s (the module then %s)", refusal.Summary(), ending)
		if refusal.Hint != "" {
			return failure.WithHint("%s", refusal.Hint)
		}
		return failure
	}
	return runtimes.Errorf(runtimes.KindException, "The module %s%s", ending, stack)
}

// describeTrap takes apart wazero's report, which exists only as text.
func describeTrap(err error) (ending, stack string) {
	reason, trace, _ := strings.Cut(err.Error(), "\nwasm stack trace:\n")
	trace, _, _ = strings.Cut(trace, "\n\n")
	frames := strings.FieldsFunc(trace, func(r rune) bool { return r == '\n' })
	for _, frame := range frames[:min(len(frames), maxFrames)] {
		stack += "\n    at " + strings.TrimPrefix(strings.TrimSpace(frame), ".")
	}
	return "trapped (" + strings.TrimPrefix(reason, "wasm error: ") + ")", stack
}
