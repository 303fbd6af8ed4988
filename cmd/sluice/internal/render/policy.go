package render

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice-run/sluice/policies"
)

// A Right is one list of a policy, under its key in a policy file.
type Right struct {
	Key   string
	Names []string
}

// Rights returns the lists of a policy.
func Rights(p policies.Policy) []Right {
	return []Right{{"read", p.Read}, {"write", p.Write}, {"net", p.Net}, {"env", p.Env}, {"modules", p.Modules}}
}

// Policy writes a policy file that grants what p does and no more, below a line of comment.
func Policy(comment string, p policies.Policy) string {
	p.Read, p.Write = uncovered(p.Read, p.Write), uncovered(p.Write, nil)
	var text strings.Builder
	list := func(indent, key string, names []string) {
		fmt.Fprintf(&text, "%s%s:\n", indent, key)
		for _, name := range slices.Sorted(slices.Values(names)) {
			fmt.Fprintf(&text, "%s  - %s\n", indent, QuoteYAML(name))
		}
	}
	text.WriteString("# " + comment + "\nbase: strict\n")
	for _, right := range Rights(p) {
		if len(right.Names) > 0 {
			list("", right.Key, right.Names)
		}
	}
	if len(p.Modules) == 0 {
		text.WriteString("modules: []\n") // or strict admits those of package.json
	}
	if len(p.Secrets) > 0 {
		text.WriteString("secrets:\n")
	}
	for _, name := range slices.Sorted(maps.Keys(p.Secrets)) {
		list("  ", QuoteYAML(name), p.Secrets[name])
	}
	if p.Shell {
		text.WriteString("shell: true\n")
	}
	if p.MaxTime() != policies.DefaultTimeout {
		fmt.Fprintf(&text, "timeout: %v\n", p.Timeout)
	}
	if p.MaxMemory() != policies.DefaultMemory {
		fmt.Fprintf(&text, "memory: %v\n", p.Memory)
	}
	if len(p.Limits) > 0 {
		text.WriteString("limits:\n")
	}
	for _, limit := range slices.Sorted(maps.Keys(p.Limits)) {
		fmt.Fprintf(&text, "  %s: %s\n", limit, limit.Format(p.Max(limit)))
	}
	return text.String()
}

// uncovered returns the paths that neither a folder among them nor one of others grants already.
func uncovered(paths, others []string) []string {
	granted := map[string]bool{}
	for _, path := range slices.Concat(paths, others) {
		granted[path] = true
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		// A folder does not grant what is hidden below it.
		for at := path; at != filepath.Dir(at) && !strings.HasPrefix(filepath.Base(at), "."); at = filepath.Dir(at) {
			if granted[filepath.Dir(at)] {
				return true
			}
		}
		return slices.Contains(others, path)
	})
}

// QuoteYAML writes any text as a YAML string, whose escapes include Go's.
func QuoteYAML(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD")) }
