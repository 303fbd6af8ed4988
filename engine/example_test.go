package engine_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/sandbox"
)

func Example() {
	workflow, err := formats.Parse([]byte(`[
		{"id": "draft", "prompt": "Name three fruits."},
		{"id": "sort", "taskType": "transformer", "dependencies": ["draft"],
		 "lambdaScript": "return tasks[0].workerOutput.split(' ').sort().join(', ')"}
	]`), formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	box := sandbox.New(sandbox.Options{})
	defer box.Close()
	runner := engine.Engine{Sandbox: box, Steps: steps.Standard()}
	result, err := runner.Run(context.Background(), workflow, engine.Options{Pins: map[string]string{"draft": "pear fig apple"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Output)
	// Output: apple, fig, pear
}

// A program can add steps of its own, and build a workflow without a file.
func ExampleStepFunc() {
	shout := engine.StepFunc(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		text, err := engine.SpecOf[string](job.Task)
		for _, input := range job.Inputs {
			text = input.Output + " " + text
		}
		return engine.Outcome{Output: strings.ToUpper(text)}, err
	})
	runner := engine.Engine{Steps: map[string]engine.Step{"shout": shout}}
	workflow := &engine.Workflow{Tasks: []engine.Task{
		{ID: "greet", Step: "shout", Spec: "hello"},
		{ID: "address", Step: "shout", Spec: "world", DependsOn: []string{"greet"}},
	}}
	_, err := runner.Run(context.Background(), workflow, engine.Options{OnEvent: func(event engine.Event) {
		if event.Type == engine.TaskFinished {
			fmt.Println(event.Task.ID+":", event.Result.Output)
		}
	}})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// greet: HELLO
	// address: HELLO WORLD
}

// The least of schedulers does one job at a time, where a real one would send each to another machine.
func ExampleLedger() {
	worker := engine.Engine{Steps: map[string]engine.Step{
		"name": engine.StepFunc(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
			return engine.Outcome{Output: fmt.Sprint(job.Task.ID, " had ", len(job.Inputs), " inputs")}, nil
		}),
	}}
	workflow := &engine.Workflow{Tasks: []engine.Task{
		{ID: "a", Step: "name"},
		{ID: "b", Step: "name"},
		{ID: "join", Step: "name", DependsOn: []string{"a", "b"}},
	}}
	ctx, options := context.Background(), engine.Options{RunID: "example"}
	if err := worker.Admit(workflow, options); err != nil {
		log.Fatal(err)
	}
	ledger, due, err := engine.OpenLedger(ctx, workflow, options)
	if err != nil {
		log.Fatal(err)
	}
	for ; len(due) > 0; due = due[1:] {
		result := worker.RunTask(ctx, workflow, due[0], options)
		due = append(due, ledger.Finish(ctx, due[0], result)...)
	}
	result, err := ledger.Close(ctx)
	fmt.Println(result.Output, err)
	// Output: join had 2 inputs <nil>
}
