package worker

import (
	"encoding/json"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
)

func lower(file runtimes.Script) (string, error) {
	code, requires, err := javascript.Lower(file.Name, file.Source)
	if err != nil {
		return "", err
	}
	answer, err := json.Marshal(npm.Lowered{Code: code, Requires: requires})
	return string(answer), err
}
