package mcp_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/mcp"
	"github.com/sluice-run/sluice/sandbox"
)

// A program would pass its standard input and output.
func ExampleServer_ServeLambdas() {
	box := sandbox.New(sandbox.Options{})
	defer box.Close()
	server := mcp.Server{Engine: &engine.Engine{Sandbox: box}, Version: "1.0.0"}

	requests := strings.NewReader(`
{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"example","version":"1"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"run_lambda","arguments":{"language":"javascript","script":"return 6 * 7"}}}`)
	var answers strings.Builder
	if err := server.ServeLambdas(context.Background(), requests, &answers); err != nil {
		fmt.Println(err)
		return
	}
	_, second, _ := strings.Cut(answers.String(), "\n")
	fmt.Print(second)
	// Output: {"jsonrpc":"2.0","id":2,"result":{"content":[{"type":"text","text":"42"}]}}
}
