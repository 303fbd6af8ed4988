// Package worker is the process in which JavaScript, TypeScript and Wasm run.
//
// A worker is the host's own binary, started under another name. It raises the
// walls, reports in, and then serves one call at a time until its channel closes.
package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/spare"
	"github.com/sluice-run/sluice/sandbox/internal/walls"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// maxProcs leaves the collector a core or two beside the guest, without the
// threads and caches of a large machine in every worker.
const maxProcs = 4

// firstInherited is the descriptor after the two of the channel.
const firstInherited = 5

// Args returns the command line of a worker for calls of at most so much memory.
func Args(memory int64) []string { return []string{spare.WorkerName, strconv.FormatInt(memory, 10)} }

// Hijack turns this process into a worker, never to return, if it was started as one.
func Hijack() {
	if len(os.Args) < 2 || os.Args[0] != spare.WorkerName {
		return
	}
	// Not on this goroutine: during init it is locked to its thread, which makes every hand-over slow.
	go func() {
		if err := serve(os.Args[1], os.Args[2:]); !errors.Is(err, io.EOF) {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}()
	select {}
}

type worker struct {
	channel *channel
	pacer   *pacer
	zones   *zones
	runtime runtimes.Runtime
}

func serve(memoryArg string, role []string) error {
	memory, err := strconv.ParseInt(memoryArg, 10, 64)
	if err != nil {
		return fmt.Errorf("reading the memory limit: %w", err)
	}
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), maxProcs))
	exitWithHost()
	if err := walls.CloseInherited(firstInherited); err != nil {
		return err
	}
	w := &worker{
		channel: newChannel(wire.NewConn(pool.Channel())),
		pacer:   newPacer(),
		zones:   newZones(),
	}
	if len(role) == 2 && role[0] == wasmRole {
		err = w.loadModule(memory, role[1])
	} else {
		w.runtime, err = javascript.New(), walls.RaiseForWorker(memory)
	}
	if err != nil {
		return err
	}
	if err := w.channel.conn.Send(wire.KindReady, 0); err != nil {
		return err
	}
	for {
		w.runtime.Prepare()
		frame, err := w.channel.nextCall()
		if err != nil {
			return err
		}
		if err := w.call(frame); err != nil {
			return err
		}
	}
}

// fromHost is no bound at all: the host has held the call to its limits.
func fromHost() wire.Bounds { return wire.Bounds{Parts: math.MaxInt32, Bytes: math.MaxInt64} }

func (w *worker) call(frame wire.Frame) error {
	call, err := w.channel.conn.DecodeCall(frame)
	if err != nil {
		return err
	}
	w.pacer.begin(call.Limits.Memory)
	defer w.pacer.end()
	w.zones.use(call.Zone)

	host := newHost(w.channel, call)
	output, err := w.run(call, host)
	done := host.finish()
	done.Error = runtimes.AsError(err)
	wire.Shorten(done.Error)
	return w.channel.conn.SendHead(wire.KindDone, 0, done, wire.Bytes(output))
}

func (w *worker) run(call *wire.Call, host *host) (string, error) {
	if call.Lower {
		return w.lower(call.Script)
	}
	if call.Check {
		return w.runtime.Check(call.Script)
	}
	deadline := time.Now().Add(call.Timeout)
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	output, err := w.runtime.Run(ctx, &call.Call, host)
	if ctx.Err() != nil { // even with a result: the guest may have caught the end of a request
		stopped := *runtimes.AsError(cmp.Or(err, ctx.Err())) // it may say where the guest was
		stopped.Kind = runtimes.KindTimeout
		return "", &stopped
	}
	return output, err
}
