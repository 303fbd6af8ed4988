package policies

import (
	"fmt"
	"slices"
)

// CheckModule returns a *Refusal unless the package may be imported. declared
// says whether it is a dependency in the nearest package.json.
func (p Policy) CheckModule(name string, declared bool) error {
	if slices.Contains(p.Modules, name) || (declared && p.mayDependOn(name)) {
		return nil
	}
	return refuse(fmt.Sprintf("Module %q is blocked", name), "--allow-module", name)
}

func (p Policy) mayDependOn(name string) bool {
	return p.Dependencies || slices.Contains(p.OnlyDependencies, name)
}
