// Command embedder runs the workflow that it is given, as a program of another module would.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func main() {
	workflow, err := formats.Load(os.Args[1], formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	box := sandbox.New(sandbox.Options{})
	defer box.Close()
	runner := engine.Engine{Sandbox: box, Steps: steps.Standard()}
	result, err := runner.Run(context.Background(), workflow, engine.Options{Policy: policies.Default(workflow.Dir)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Output)
}
