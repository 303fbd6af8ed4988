package temporal_test

import (
	"context"
	"fmt"
	"log"

	"go.temporal.io/sdk/client"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/temporal"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func ExampleWorker() {
	ctx := context.Background()
	cluster, err := temporal.Connect(ctx, temporal.Config{Client: client.Options{HostPort: "localhost:7233"}, Blobs: "/mnt/shared/blobs"})
	if err != nil {
		log.Fatal(err)
	}
	defer cluster.Close()
	box := sandbox.New(sandbox.Options{})
	defer box.Close()
	worker := temporal.Worker{Cluster: cluster, Engine: &engine.Engine{Sandbox: box, Steps: steps.Standard()}, Policy: policies.Default(".")}
	fmt.Println(worker.Run(ctx))
}

func ExampleScheduler() {
	workflow, err := formats.Load("workflow.json", formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	cluster, err := temporal.Connect(ctx, temporal.Config{Client: client.Options{HostPort: "localhost:7233"}, Blobs: "/mnt/shared/blobs"})
	if err != nil {
		log.Fatal(err)
	}
	defer cluster.Close()
	scheduler := temporal.Scheduler{Cluster: cluster, WorkerRights: true}
	result, err := scheduler.Run(ctx, workflow, engine.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Output)
}
