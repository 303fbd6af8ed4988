package command_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/command"
	"github.com/sluice-run/sluice/policies"
)

func Example() {
	runner := engine.Engine{Steps: map[string]engine.Step{command.Kind: command.Step{}}}
	workflow := &engine.Workflow{Tasks: []engine.Task{
		{ID: "sort", Step: command.Kind, Spec: command.Spec{Args: []string{"sort"}, Stdin: "pear\nfig\n"}},
	}}
	result, err := runner.Run(context.Background(), workflow, engine.Options{Policy: policies.Policy{Shell: true}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.Output)
	// Output:
	// fig
	// pear
}
