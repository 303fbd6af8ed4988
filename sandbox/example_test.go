package sandbox_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func Example() {
	box := sandbox.New(sandbox.Options{})
	defer box.Close()

	result, err := box.Run(context.Background(), sandbox.Call{
		Script: sandbox.Script{Language: sandbox.JavaScript, Source: "return tasks.map((t) => t.workerOutput).join(' and ')"},
		Input:  sandbox.Texts("salt", "pepper"),
	})
	fmt.Println(result.Output, err)
	// Output: salt and pepper <nil>
}

// The zero policy grants nothing, and a failure says where it happened and what would allow it.
func ExampleSandbox_Run_refusal() {
	box := sandbox.New(sandbox.Options{})
	defer box.Close()

	_, err := box.Run(context.Background(), sandbox.Call{
		Script: sandbox.Script{Name: "peek.js", Source: "const url = 'http://localhost:8080/';\nreturn (await fetch(url)).text();"},
		Policy: policies.Policy{}.AllowNet("api.example.com"),
	})
	if failure, ok := errors.AsType[*sandbox.Error](err); ok {
		fmt.Println(failure.Kind, "on line", failure.Line)
		fmt.Println(failure.Hint)
	}
	// Output:
	// denied on line 2
	// allow it with --allow-net localhost:8080
}

// Lambdas find the embedder's functions under the global "host".
func ExampleFunc() {
	box := sandbox.New(sandbox.Options{Funcs: map[string]sandbox.Func{
		"shout": func(_ context.Context, args []json.RawMessage) (any, error) {
			var text string
			if len(args) != 1 || json.Unmarshal(args[0], &text) != nil {
				return nil, errors.New("it takes one string")
			}
			return strings.ToUpper(text), nil
		},
	}})
	defer box.Close()

	result, err := box.Run(context.Background(), sandbox.Call{Script: sandbox.Script{Source: "return host.shout('quiet')"}})
	fmt.Println(result.Output, err)
	// Output: QUIET <nil>
}

// A record repeats a call exactly, and lets a mended script try the same one.
func ExampleRecord() {
	ctx, box := context.Background(), sandbox.New(sandbox.Options{})
	defer box.Close()

	first, _ := box.Run(ctx, sandbox.Call{Script: sandbox.Script{Source: "return Math.random()"}, Record: true})
	again, _ := box.Run(ctx, first.Record.Call())
	mended, _ := box.Run(ctx, first.Record.CallWith(sandbox.Script{Source: "return `${Math.random()}!`"}))
	fmt.Println(again.Output == first.Output, mended.Output == first.Output+"!", first.Record.Cacheable())
	// Output: true true false
}
