package progress

import (
	"fmt"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine"
)

// StatusWord returns the short word for a status.
func StatusWord(status engine.Status) string {
	switch status {
	case engine.Success:
		return "ok"
	case engine.Failure:
		return "failed"
	default:
		return string(status)
	}
}

// TaskNote says how a task got its result, or what it took.
func TaskNote(result *engine.TaskResult) string {
	switch {
	case result.Pinned:
		return "pinned"
	case result.Cached:
		return "cached"
	case result.Tries == 0:
		return ""
	}
	return render.Milliseconds(result.DurationMs) + TokensNote(result.Tokens)
}

// TokensNote returns what to add to a note where a model was asked.
func TokensNote(tokens engine.Tokens) string {
	if tokens == (engine.Tokens{}) {
		return ""
	}
	return fmt.Sprintf(", %d tokens in, %d out", tokens.Input, tokens.Output)
}
