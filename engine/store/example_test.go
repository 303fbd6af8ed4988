package store_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

// A resumed run keeps the tasks that had succeeded.
func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "history")
	check(err)
	defer os.RemoveAll(dir)
	history, err := store.Open(dir)
	check(err)
	defer history.Close()

	trouble := errors.New("the printer is jammed")
	runner := &engine.Engine{Steps: map[string]engine.Step{
		"work": engine.StepFunc(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
			if fmt.Println("running", job.Task.ID); job.Task.ID == "print" {
				return engine.Outcome{}, trouble
			}
			return engine.Outcome{}, nil
		}),
	}}
	launch := store.Launch{Workflow: &engine.Workflow{Tasks: []engine.Task{
		{ID: "draft", Step: "work"},
		{ID: "print", Step: "work", DependsOn: []string{"draft"}},
	}}}

	recording, err := history.Begin(ctx)
	check(err)
	_, err = recording.Run(ctx, runner, launch)
	fmt.Println(err)
	check(recording.Close())

	trouble = nil
	recording, err = history.Resume(ctx, recording.ID())
	check(err)
	_, err = recording.Run(ctx, runner, launch)
	check(errors.Join(err, recording.Close()))

	run, err := history.Find(ctx, "last")
	check(err)
	fmt.Println(run.Status, "with", run.Tasks.Cached, "kept")
	// Output:
	// running draft
	// running print
	// task "print" failed: the printer is jammed
	// running print
	// success with 1 kept
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
