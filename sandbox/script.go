package sandbox

import (
	"path/filepath"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// ReadScript reads a lambda from a file, within the policy's limit on its size.
// The extension tells the language; where it does not, Language is empty.
func ReadScript(path string, policy policies.Policy) (Script, error) {
	data, err := userfile.Read(path, policy, policies.LimitScript)
	if err != nil {
		return Script{}, err
	}
	real, err := policies.ResolvePath("", path)
	if err != nil {
		return Script{}, err
	}
	script := Script{Name: path, Dir: filepath.Dir(real)}
	if script.Language, _ = runtimes.LanguageOf(path); script.Language == Wasm {
		script.Source = string(data)
	} else {
		script.Source = userfile.Text(data)
	}
	return script, nil
}
