// Package steps is the registry of the steps that come with sluice.
package steps

import (
	"maps"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/formats/pforge"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy"
	"github.com/sluice-run/sluice/engine/internal/formats/swarmsdk"
	"github.com/sluice-run/sluice/engine/steps/agent"
	"github.com/sluice-run/sluice/engine/steps/command"
	"github.com/sluice-run/sluice/engine/steps/http"
	"github.com/sluice-run/sluice/engine/steps/lambda"
)

// Standard returns the steps that package formats lowers onto, in a new map to
// which a program may add its own.
func Standard() map[string]engine.Step {
	standard := map[string]engine.Step{
		agent.Kind:   agent.Step{},
		command.Kind: command.Step{},
		http.Kind:    http.Step{},
		lambda.Kind:  lambda.Step{},
	}
	maps.Copy(standard, pforge.Steps())
	maps.Copy(standard, prodigy.Steps())
	maps.Copy(standard, swarmsdk.Steps())
	return standard
}
