package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/policies"
)

const wasmHeader = "\x00asm\x01\x00\x00\x00"

func sized(content string) string {
	return string(binary.AppendUvarint(nil, uint64(len(content)))) + content
}

// command returns a module whose _start has this code, and whose memory starts at so many pages.
func command(pages byte, code string) Call {
	return wasmCall(wasmHeader + "\x01" + sized("\x01\x60\x00\x00") + "\x03" + sized("\x01\x00") +
		"\x05" + sized("\x01\x00"+string([]byte{pages})) + "\x07" + sized("\x01\x06_start\x00\x00") +
		"\x0a" + sized("\x01"+sized("\x00"+code+"\x0b")))
}

func wasmCall(module string) Call { return Call{Script: Script{Language: Wasm, Source: module}} }

func buildGuest(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "guest.wasm")
	build := exec.Command("go", "build", "-o", path, "testdata/guest/main.go")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0")
	if said, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the guest: %v\n%s", err, said)
	}
	script, err := ReadScript(path, policies.Policy{})
	if err != nil {
		t.Fatal(err)
	}
	return script.Source
}

func TestWasmFromGo(t *testing.T) {
	module, dir := buildGuest(t), t.TempDir()
	box := newBox(t, Options{CacheDir: t.TempDir()})
	do := func(what, argument string) Call {
		call := wasmCall(module).given(what, argument)
		call.Dir = dir
		return call
	}
	fails := func(t *testing.T, call Call, kind Kind, text string) {
		t.Helper()
		wantFailure(t, box, call, kind, text)
	}

	t.Run("input", func(t *testing.T) {
		call := do("echo", strings.Repeat("é\"\n", maxEagerText))
		call.Input.Extra = map[string]any{"own": []any{map[string]int{"workerOutput": 0}}}
		want, _ := call.Input.MarshalJSON()
		wantOutput(t, box, call, string(want))
	})
	t.Run("logs and fresh memory", func(t *testing.T) {
		for range 2 {
			if got := fmt.Sprint(wantOutput(t, box, do("log", ""), "1").Logs); got != "[[Lambda] one [Lambda]  [Lambda] two]" {
				t.Error(got)
			}
		}
	})
	t.Run("environment", func(t *testing.T) {
		t.Setenv("GRANTED", "yes")
		t.Setenv("SECRET", "no")
		wantOutput(t, box, do("env", "").under(policies.Policy{Env: []string{"GRANTED"}}), "[GRANTED=yes PWD="+dir+"]")
	})
	t.Run("clock and randomness", func(t *testing.T) {
		earliest := time.Now().Add(200 * time.Millisecond).UnixMilli()
		woke, err := box.Run(t.Context(), do("sleep", "200ms"))
		if at, _ := strconv.ParseInt(woke.Output, 10, 64); at < earliest || at > time.Now().UnixMilli() {
			t.Errorf("woke at %q, %v; want %d or later", woke.Output, err, earliest)
		}
		first, _ := box.Run(t.Context(), do("random", ""))
		if second, err := box.Run(t.Context(), do("random", "")); err != nil || first.Output == second.Output {
			t.Errorf("twice %q, %v", second.Output, err)
		}
	})
	t.Run("files", func(t *testing.T) {
		reads, writes := policies.Policy{Read: []string{dir}}, policies.Policy{Write: []string{dir}}
		wantOutput(t, box, do("files", "").under(writes), "[- b d deep/] true true hello Wor!\n")
		wantOutput(t, box, do("write", "note").under(writes), "")
		wantOutput(t, box, do("read", filepath.Join(dir, "note")).under(reads), "written")
		fails(t, do("read", "note"), KindDenied, "--allow-read")
		fails(t, do("write", "note").under(reads), KindDenied, "--allow-write")
		fails(t, do("read", "absent").under(reads), KindException, "status 1: open absent: No such file")
		fails(t, do("panic", ".env").under(reads), KindException, "status 2: panic: boom")
		fails(t, do("hoard", "note").under(reads), KindLimit, "--max-open-files")
	})
	t.Run("paths as wasi-libc sends them", func(t *testing.T) {
		// Without its maker's name, the guest passes for one in C, and "/a" leaves it as "a" would.
		unnamed, elsewhere := strings.ReplaceAll(module, "Go cmd/compile", "No cmd/compile"), t.TempDir()
		libc := func(what, path string) Call {
			call := do(what, path).under(policies.Policy{Write: []string{dir, elsewhere}})
			call.Script.Source = unnamed
			return call
		}
		wantOutput(t, box, libc("write", "/relative"), "")
		wantOutput(t, box, libc("read", dir+"/relative"), "written")
		wantOutput(t, box, libc("write", elsewhere+"/absolute"), "")
		if _, err := os.Stat(elsewhere + "/absolute"); err != nil {
			t.Error(err)
		}
		fails(t, libc("read", "/absent/file"), KindException, "No such file")
		fails(t, libc("read", filepath.Dir(dir)+"/other"), KindDenied, "--allow-read")
	})
	t.Run("limits", func(t *testing.T) {
		brief, small := policies.Policy{Timeout: 200 * time.Millisecond}, policies.Policy{Memory: 64 * policies.MiB}
		fails(t, do("sleep", "1h").under(brief), KindTimeout, "timed out after 200ms")
		fails(t, do("spin", "").under(brief), KindTimeout, "timed out after 200ms")
		fails(t, do("flood", "text").under(policies.Policy{}.WithLimit(policies.LimitOutput, 100)), KindLimit, "--max-output")
		wantOutput(t, box, do("grow", "40").under(small), "40")
		fails(t, do("grow", "100").under(small), KindMemory, "--memory")
	})
}

func TestWasmThatCannotRun(t *testing.T) {
	box := newBox(t, Options{})
	for module, text := range map[string]string{
		"":                        "not a WebAssembly module",
		"(module (func $start))":  "not a WebAssembly module",
		"\x00asm\x0d\x00\x01\x00": "component",
		wasmHeader + "\x01\x7f":   "not a valid",
		wasmHeader + "\x03\x05\xff\xff\xff\xff\x0f":                     "the section at byte 8 is cut short", // four billion functions
		wasmHeader + "\x0a\x0a\x01\x08\x01\xff\xff\xff\xff\x0f\x7f\x0b": "more than 50000 locals",
		wasmHeader: "exports no function _start",
		wasmHeader + "\x01\x04\x01\x60\x00\x00\x02\x09\x01\x03env\x01f\x00\x00": `imports "env.f"`,
		wasmHeader + "\x02\x0a\x01\x03env\x01g\x03\x7f\x00":                     "imports a table or a global",
	} {
		wantFailure(t, box, wasmCall(module), KindSyntax, text)
		if _, err := box.Check(t.Context(), wasmCall(module).Script, policies.Policy{}); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("checking %q: %v", module, err)
		}
	}
	wantFailure(t, box, command(0, "\x00"), KindException, "trapped (unreachable)")
	wantFailure(t, box, command(0, "\x41\x00\x28\x00\x00\x1a"), KindException, "out of bounds memory access")
	wantFailure(t, box, command(0, "\x10\x00"), KindException, "stack overflow")
	wantFailure(t, box, command(100, "").under(policies.Policy{Memory: 4 * policies.MiB}), KindMemory, "--memory")
}

func TestOnlySoManyModulesStayOnDisk(t *testing.T) {
	cache := t.TempDir()
	box := newBox(t, Options{CacheDir: cache})
	var folders []string
	for i := range maxCachedModules + 2 {
		folders = append(folders, box.wasmCache(fmt.Sprint(i)))
		if err := errors.Join(os.MkdirAll(folders[i], 0o700), os.Chtimes(folders[i], time.Time{}, time.Unix(int64(1+i), 0))); err != nil {
			t.Fatal(err)
		}
		box.wasmCache("0")
	}
	for i, folder := range folders {
		if _, err := os.Stat(folder); (err == nil) != (i == 0 || i > 2) {
			t.Errorf("module %d: %v", i, err)
		}
	}
}

func TestWasmCache(t *testing.T) {
	cache := t.TempDir()
	run := func(cache string) {
		t.Helper()
		box := New(Options{CacheDir: cache})
		defer box.Close()
		wantFailure(t, box, command(1, "\x00"), KindException, "unreachable")
	}
	run(cache)
	files, _ := filepath.Glob(filepath.Join(cache, "wasm", "*", "*", "*"))
	if len(files) != 2 {
		t.Fatalf("want an entry and its checksum, got %v", files)
	}
	entry := files[0]
	sound, _ := os.ReadFile(entry)
	before, _ := os.Stat(entry)
	run(cache)
	if after, err := os.Stat(entry); err != nil || !os.SameFile(before, after) || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("a sound entry was written again: %v", err)
	}

	farOffset := slices.Clone(sound)
	farOffset[len("WAZEVO")+1+int(sound[6])+4+3] = 0x7f // outside what wazero checks
	for _, damaged := range [][]byte{nil, sound[:len(sound)/2], farOffset} {
		if err := os.WriteFile(entry, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		run(cache)
		if mended, _ := os.ReadFile(entry); !bytes.Equal(mended, sound) {
			t.Errorf("an entry of %d bytes was not mended", len(damaged))
		}
	}
	run(entry) // no folder can be made in a file

	box, writes := newBox(t, Options{CacheDir: cache}), policies.Policy{Write: []string{filepath.Dir(cache)}}
	for _, change := range []string{
		fmt.Sprintf("writeFileSync(%q, '')", entry),
		fmt.Sprintf("renameSync(%q, %q)", t.TempDir(), cache),
	} {
		wantFailure(t, box, js("require('fs')."+change+"; return ''").under(writes), KindDenied, "compiled code")
	}
}

func BenchmarkWasmCall(b *testing.B) {
	box := newBox(b, Options{})
	for name, call := range map[string]Call{"empty": command(1, ""), "go": wasmCall(buildGuest(b)).given("", "")} {
		wantOutput(b, box, call, "")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				wantOutput(b, box, call, "")
			}
		})
	}
}
