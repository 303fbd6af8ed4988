// Package wasm runs lambdas that are WASI preview 1 command modules, in wazero.
//
// A module reads its LambdaInput as JSON on stdin, writes its output on stdout
// and logs on stderr. Its files, variables, clock and randomness are those of a
// [runtimes.Host].
package wasm

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	wasi "github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/sluice-run/sluice/runtimes"
)

const (
	entryPoint = "_start"
	buildHint  = "build a command for WASI preview 1, as with GOOS=wasip1 GOARCH=wasm or --target wasm32-wasip1"
)

// A module is the runtime of one lambda.
type module struct {
	runtimes.Base
	engine   wazero.Runtime
	compiled wazero.CompiledModule
	fromGo   bool
	failure  *runtimes.Error // why there is nothing to run
}

// Compile returns a runtime that runs this module for every call, whatever
// source the call names. If binary is no command module, that is the error of
// each Run and Check. None of the module's code runs here.
//
// Native code is kept in cacheDir, unless that is empty. Whoever can write
// there chooses what runs. Only Compile touches the folder, and one that is
// damaged or cannot be written only costs time.
//
// The end of Run's context stops a guest that sleeps or asks its host for
// something, and not one that only computes: for that, end the process.
func Compile(ctx context.Context, binary []byte, cacheDir string) runtimes.Runtime {
	imports, failure := checkOutline(binary)
	m := &module{failure: failure}
	if failure != nil {
		return m
	}
	ctx = experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0))
	config := wazero.NewRuntimeConfig().WithCustomSections(true)
	if cache, err := openCache(cacheDir); err == nil && m.compile(ctx, config.WithCompilationCache(cache.compiled), binary) == nil {
		cache.seal()
	} else if err := m.compile(ctx, config, binary); err != nil {
		m.failure = invalid("not a valid WebAssembly module: %v", err)
		return m
	}
	m.failure = m.link(ctx, imports)
	for _, section := range m.compiled.CustomSections() {
		m.fromGo = m.fromGo || section.Name() == "producers" && bytes.Contains(section.Data(), []byte("Go cmd/compile"))
	}
	return m
}

func invalid(format string, args ...any) *runtimes.Error {
	return runtimes.Errorf(runtimes.KindSyntax, format, args...).WithHint(buildHint)
}

func (m *module) compile(ctx context.Context, config wazero.RuntimeConfig, binary []byte) (err error) {
	defer func() { // a decoder may panic on what it did not expect
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	m.engine = wazero.NewRuntimeWithConfig(ctx, config)
	m.compiled, err = m.engine.CompileModule(ctx, binary)
	return err
}

// link offers WASI, and finds what would fail in every call, so that Check finds it too.
func (m *module) link(ctx context.Context, imports int) *runtimes.Error {
	if _, err := wasi.Instantiate(ctx, m.engine); err != nil {
		return runtimes.AsError(fmt.Errorf("setting up WASI: %w", err))
	}
	offered := m.engine.Module(wasi.ModuleName).ExportedFunctionDefinitions()
	for _, wanted := range m.compiled.ImportedFunctions() {
		from, name, _ := wanted.Import()
		function := offered[name]
		if from != wasi.ModuleName || function == nil ||
			!slices.Equal(function.ParamTypes(), wanted.ParamTypes()) || !slices.Equal(function.ResultTypes(), wanted.ResultTypes()) {
			return invalid("the module imports %q, which is not a function of WASI preview 1", from+"."+name)
		}
	}
	if len(m.compiled.ImportedMemories()) > 0 {
		return invalid("the module imports its memory, and must have its own")
	}
	if imports > len(m.compiled.ImportedFunctions()) {
		return invalid("the module imports a table or a global, and WASI preview 1 has only functions")
	}
	if start := m.compiled.ExportedFunctions()[entryPoint]; start == nil || len(start.ParamTypes()) > 0 {
		return invalid("the module is not a command: it exports no function %s()", entryPoint)
	}
	return nil
}

func (m *module) Check(script runtimes.Script) (string, error) {
	if m.failure == nil {
		return "", nil
	}
	failure := *m.failure
	failure.File = script.Name
	return "", &failure
}
