package broker

import (
	"path/filepath"
	"strings"

	"github.com/sluice-run/sluice/policies"
)

// checkSeal refuses a resolved path in the sealed folder and, for the target of
// a move, one above it, where a prepared tree could take its place.
func (b *Broker) checkSeal(path string, moved bool) error {
	if b.config.Sealed == "" {
		return nil
	}
	// Anew each time, since a link on the way there may have been removed.
	sealed, err := policies.Resolve("", b.config.Sealed)
	if err != nil {
		sealed = b.config.Sealed
	}
	if holds(sealed, path) || moved && holds(path, sealed) {
		return &policies.Refusal{Reason: "Write operations blocked: no lambda may change the compiled code in " + sealed}
	}
	return nil
}

// holds ignores letter case, as some file systems do.
func holds(folder, path string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(strings.ToLower(path)+separator, strings.ToLower(strings.TrimSuffix(folder, separator))+separator)
}
