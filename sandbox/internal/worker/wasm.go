package worker

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/sluice-run/sluice/runtimes/wasm"
	"github.com/sluice-run/sluice/sandbox/internal/walls"
)

const (
	wasmRole = "wasm"
	// compileGCPercent is Go's usual: no memory limit paces the collector yet.
	compileGCPercent = 100
)

// WasmArgs is Args for a worker that serves one module, and keeps its native
// code in a folder of that module's own, or nowhere if cache is empty.
func WasmArgs(memory int64, cache string) []string { return append(Args(memory), wasmRole, cache) }

// loadModule compiles the module that the host sends, and raises the walls.
// It all happens before the worker is ready, so none of it counts against a call.
func (w *worker) loadModule(memory int64, cache string) error {
	frame, err := w.channel.conn.Receive(fromHost())
	if err != nil {
		return err
	}
	if cache != "" && os.MkdirAll(cache, 0o700) != nil {
		cache = ""
	}
	return walls.RaiseAroundCompile(memory, cache, func() {
		debug.SetGCPercent(compileGCPercent)
		w.runtime = wasm.Compile(context.Background(), frame.Part(0), cache)
		debug.SetGCPercent(gcPercent)
		debug.FreeOSMemory() // or the compiler's garbage would pass for the worker's idle size
	})
}
