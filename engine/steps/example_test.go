package steps_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
)

// A step that a program adds can be named by a workflow file, as a handler.
func ExampleStandard() {
	registry := steps.Standard()
	registry["greet"] = engine.StepFunc(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		spec, err := engine.SpecOf[struct{ Name string }](job.Task)
		return engine.Outcome{Output: "Hello, " + spec.Name}, err
	})
	workflow, err := formats.Parse([]byte("- handler: {name: greet, attributes: {name: world}}"), formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	runner := engine.Engine{Steps: registry}
	result, err := runner.Run(context.Background(), workflow, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Output)
	// Output: Hello, world
}

// In a pforge file, a handler's path with "::" names such a step.
func ExampleStandard_pforge() {
	registry := steps.Standard()
	registry["handlers::greet"] = engine.StepFunc(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		arguments, err := engine.SpecOf[struct{ Name string }](job.Task)
		return engine.Outcome{Output: "Hello, " + arguments.Name}, err
	})
	workflow, err := formats.Parse([]byte(`
forge: {name: greeter, version: 1.0.0}
tools:
  - {type: native, name: greet, description: Greets, handler: {path: "handlers::greet"}, params: {name: string}}
`), formats.Options{Vars: map[string]string{"name": "world"}})
	if err != nil {
		log.Fatal(err)
	}
	runner := engine.Engine{Steps: registry}
	result, err := runner.Run(context.Background(), workflow, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Output)
	// Output: Hello, world
}
