// Package cpython is what the host must know to run lambdas in CPython: where
// the interpreter is ([Find]), what it has to read ([Interpreter.Readable]), and
// how it is started ([Interpreter.Command]). It starts no worker and raises no wall.
package cpython

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes/python"
)

const (
	// MaxThreads is how many threads a script may have running beside its first.
	MaxThreads = 128
	// ThreadStack is the size of each one's stack, whatever the user's ulimit.
	ThreadStack = 4 << 20
)

// Settings say how the program in the interpreter works.
type Settings struct {
	// Forks makes it a fork server. Otherwise it serves one call on its standard streams.
	Forks bool
	// Filter is the seccomp program that each forked child adds, if any.
	Filter []byte
	// Zone is the likely time zone of the calls, which then need not load it.
	Zone string
	// OpenImports turns the import list off, so that tests can show the kernel's walls alone.
	OpenImports bool
}

// A Command starts the interpreter as a worker.
type Command struct {
	Args []string
	Env  []string
	// Input must be the first that it reads on standard input.
	Input []byte
}

// Command returns how to start the interpreter.
func (in *Interpreter) Command(settings Settings) (Command, error) {
	encoded, err := json.Marshal(map[string]any{
		"forks":       settings.Forks,
		"filter":      hex.EncodeToString(settings.Filter),
		"openImports": settings.OpenImports,
		"maxThreads":  MaxThreads,
		"threadStack": ThreadStack,
		"python":      in.name,
		"modules":     in.modules,
		"missing":     append([]string{}, in.missing...),
		"sites":       append([]string{}, in.importRoots()...),
		"own":         slices.Concat(in.library, in.packageRoots(), in.zoneFolders()),
	})
	if err != nil {
		return Command{}, fmt.Errorf("encoding Python's settings: %w", err)
	}
	files, err := fs.ReadDir(python.Source(), "guest")
	if err != nil {
		return Command{}, err
	}
	var boot string
	parts := []string{string(encoded)}
	for _, file := range files {
		source, err := fs.ReadFile(python.Source(), "guest/"+file.Name())
		if err != nil {
			return Command{}, err
		}
		switch name := strings.TrimSuffix(file.Name(), ".py"); name {
		case "boot":
			boot = string(source)
		case "__init__":
			parts = append(parts, "_sluice", string(source))
		default:
			parts = append(parts, "_sluice."+name, string(source))
		}
	}
	input := strings.Join(parts, "\x00")
	return Command{
		// Not -I or -E, which would ignore PYTHONHASHSEED.
		Args:  []string{in.Path, "-S", "-B", "-c", boot},
		Env:   environment(settings.Zone),
		Input: fmt.Appendf(nil, "%010d%s", len(input), input),
	}, nil
}

func environment(zone string) []string {
	env := []string{
		"PYTHONHASHSEED=0", // so that a set has the same order in every run
		"PYTHONUTF8=1", "PYTHONCOERCECLOCALE=0",
		"LD_BIND_NOW=1",      // or each child looks up the same symbols anew
		"MALLOC_ARENA_MAX=1", // or each thread reserves 64 MiB of RLIMIT_AS
		// A pool of threads does not survive a fork.
		"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1", "NUMEXPR_MAX_THREADS=1",
		"OPENPYXL_LXML=False", // lxml opens files in C, past the broker
	}
	if runtime.GOOS == "windows" {
		return append(env, "SYSTEMROOT="+os.Getenv("SYSTEMROOT"))
	}
	if zone != "" {
		env = append(env, "TZ="+zone)
	}
	return env
}
