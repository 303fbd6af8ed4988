package agent_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/agent"
)

// The model is the one at OPENAI_BASE_URL.
func Example() {
	runner := engine.Engine{Steps: map[string]engine.Step{agent.Kind: agent.Step{}}}
	workflow := &engine.Workflow{Tasks: []engine.Task{{ID: "haiku", Step: agent.Kind, Agent: true, Spec: agent.Spec{
		Model: "llama3.2", Role: "You are a poet.", Prompt: "Write a haiku about a sluice.",
		QC: &agent.QC{Role: "You are an editor.", Criteria: []string{"It has three lines"}, Attempts: 2},
	}}}}
	result, err := runner.Run(context.Background(), workflow, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Output, result.Tasks[0].QC.Score)
}
