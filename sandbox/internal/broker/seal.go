package broker

import (
	"path/filepath"
	"strings"

	"github.com/sluice-run/sluice/policies"
)

// checkSeal refuses a resolved path in the sealed or the private folder and, for
// the target of a move, one above it, where a prepared tree could take its place.
func (b *Broker) checkSeal(path string, moved bool) error {
	if sealed, reached := reaches(b.config.Sealed, path, moved); reached {
		return &policies.Refusal{Reason: "Write operations blocked: no lambda may change the compiled code in " + sealed}
	}
	if private, reached := reaches(b.config.Private, path, moved); reached {
		return refusePrivate(private)
	}
	return nil
}

func refusePrivate(folder string) error {
	return &policies.Refusal{Reason: "Write operations blocked: no lambda may change " + folder}
}

// checkRead asks the policy about a resolved path, and refuses one in the private folder.
func (b *Broker) checkRead(path string) error {
	if err := b.paths().CheckRead(path); err != nil {
		return err
	}
	if private := b.privateFolder(); private != "" && holds(private, path) {
		return &policies.Refusal{Reason: "Read blocked: no lambda may read " + private}
	}
	return nil
}

// privateFolder is resolved once a call, since listing a folder asks for each entry.
func (b *Broker) privateFolder() string {
	b.resolvePrivate.Do(func() { b.private, _ = reaches(b.config.Private, "", false) })
	return b.private
}

// reaches reports whether a path is in a folder or, if above is set, holds it.
func reaches(folder, path string, above bool) (resolved string, reached bool) {
	if folder == "" {
		return "", false
	}
	// Anew each time, since a link on the way there may have been removed.
	resolved, err := policies.ResolvePath("", folder)
	if err != nil {
		resolved = folder
	}
	return resolved, holds(resolved, path) || above && holds(path, resolved)
}

// holds ignores letter case, as some file systems do.
func holds(folder, path string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(strings.ToLower(path)+separator, strings.ToLower(strings.TrimSuffix(folder, separator))+separator)
}
