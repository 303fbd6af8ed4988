package lambda_test

import (
	"context"
	"fmt"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/lambda"
	"github.com/sluice-run/sluice/sandbox"
)

func Example() {
	script := func(source string) lambda.Spec {
		return lambda.Spec{Script: &sandbox.Script{Language: sandbox.JavaScript, Source: source}}
	}
	box := sandbox.New(sandbox.Options{})
	defer box.Close()
	runner := engine.Engine{Sandbox: box, Steps: map[string]engine.Step{lambda.Kind: lambda.Step{}}}
	result, err := runner.Run(context.Background(), &engine.Workflow{Tasks: []engine.Task{
		{ID: "six", Step: lambda.Kind, Spec: script("return 6")},
		{ID: "times", Step: lambda.Kind, Spec: script("return tasks[0].transformerOutput * 7"), DependsOn: []string{"six"}},
	}}, engine.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Output)
	// Output: 42
}
