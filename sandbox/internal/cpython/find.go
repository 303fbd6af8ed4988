package cpython

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/python"
)

const (
	probeTimeout = 30 * time.Second
	findHint     = "install Python 3.9 or later, or name it with --python PATH"
)

// An Interpreter is an installed CPython, with the modules that were asked of it.
type Interpreter struct {
	// Path is the real executable, behind any shim, link or virtual environment.
	Path string
	// Version is such as "3.12.1".
	Version string

	name     string            // what the user would type to run it, in its virtual environment if it has one
	library  []string          // the standard library
	native   []string          // folders with its shared libraries
	zones    []string          // zone data of its own, as conda has
	sites    []string          // site-packages and the like
	packages []string          // where the admitted packages are
	modules  map[string]string // each admitted module's file, or "" for one of the standard library
	missing  []string          // the names that are not installed
}

// Find asks the interpreter of that name or path about itself and about the
// modules, without importing them. An empty name means the python3 on PATH. Its
// error is a *runtimes.Error, or that of ctx.
func Find(ctx context.Context, name string, modules []string) (*Interpreter, error) {
	path, err := lookPath(name)
	if err != nil {
		return nil, err
	}
	probe, err := fs.ReadFile(python.Source(), "probe.py")
	if err != nil {
		return nil, runtimes.AsError(err)
	}
	limited, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	// With -E and -S, the user's variables and start-up hooks cost nothing unless there are modules to find.
	cmd := exec.CommandContext(limited, behindPyenv(path), append([]string{"-E", "-S", "-B", "-c", string(probe)}, modules...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	facts, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	in := parseFacts(string(facts))
	switch {
	case err == nil && in.Path != "":
		return in, nil
	case err == nil && in.Version != "":
		return nil, runtimes.Errorf(runtimes.KindInternal, "Python %s at %s is too old", in.Version, path).WithHint(findHint)
	}
	said := strings.TrimSpace(stderr.String())
	said = said[strings.LastIndexByte(said, '\n')+1:]
	if said == "" && err != nil {
		said = err.Error()
	}
	return nil, runtimes.Errorf(runtimes.KindInternal, "%s does not work as Python 3 (%s)", path, cmp.Or(said, "it gave no answer")).WithHint(findHint)
}

func lookPath(name string) (string, error) {
	candidates := []string{name}
	switch {
	case name != "":
	case runtime.GOOS == "windows": // where python3 is as a rule a link to the app store
		candidates = []string{"python", "py", "python3"}
	default:
		candidates = []string{"python3", "python"}
	}
	var err error
	for _, candidate := range candidates {
		var path string
		if path, err = exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	if name == "" {
		return "", runtimes.Errorf(runtimes.KindInternal, "Python was not found on PATH").WithHint(findHint)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return "", runtimes.Errorf(runtimes.KindInternal, "Python was not found at %s: %v", name, err).WithHint(findHint)
}

func parseFacts(facts string) *Interpreter {
	in := &Interpreter{modules: map[string]string{}}
	lists := map[string]*[]string{
		"library": &in.library, "native": &in.native, "zones": &in.zones,
		"site": &in.sites, "package": &in.packages, "missing": &in.missing,
	}
	texts := map[string]*string{"version": &in.Version, "name": &in.name, "executable": &in.Path}
	for line := range strings.SplitSeq(facts, "\n") {
		key, value, _ := strings.Cut(line, "\t")
		if list, ok := lists[key]; ok {
			*list = append(*list, value)
		} else if text, ok := texts[key]; ok {
			*text = value
		} else if key == "module" {
			name, file, _ := strings.Cut(value, "\t")
			in.modules[name] = file
		}
	}
	return in
}
