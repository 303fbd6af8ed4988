package worker

import (
	"encoding/json"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
)

// A lowerer is a runtime that readies the files of packages, as that of JavaScript does.
type lowerer interface {
	Lower(path, text string) (code string, requires []string, err error)
}

func (w *worker) lower(file runtimes.Script) (string, error) {
	code, requires, err := w.runtime.(lowerer).Lower(file.Name, file.Source)
	if err != nil {
		return "", err
	}
	answer, err := json.Marshal(npm.Lowered{Code: code, Requires: requires})
	return string(answer), err
}
