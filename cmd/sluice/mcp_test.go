package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// An mcpClient is the official client, connected to the command.
type mcpClient struct {
	*sdk.ClientSession
	t        *testing.T
	progress chan string
	cancels  cancelWatch
}

// A cancelWatch reads the client's traffic, and tells when it has sent a
// cancellation: it does so in the background, and not at all once it is closed.
type cancelWatch chan struct{}

func (w cancelWatch) Write(line []byte) (int, error) {
	if strings.Contains(string(line), `"notifications/cancelled"`) {
		w <- struct{}{}
	}
	return len(line), nil
}

// startMCP runs "sluice mcp" in a new folder that holds the files, and expects it to exit 0.
func startMCP(t *testing.T, files map[string]string, args ...string) mcpClient {
	t.Helper()
	cmd := exec.Command("sluice", append([]string{"mcp"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = t.TempDir(), append(os.Environ(), "SLUICE_HOME="+t.TempDir()), t.Output()
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o666))
	}
	progress := make(chan string, 100)
	client := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, &sdk.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, note *sdk.ProgressNotificationClientRequest) {
			progress <- note.Params.Message
		},
	})
	cancels := make(cancelWatch, 100)
	session, err := client.Connect(t.Context(), &sdk.LoggingTransport{Transport: &sdk.CommandTransport{Command: cmd}, Writer: cancels}, nil)
	must(t, err)
	t.Cleanup(func() { must(t, session.Close()) })
	return mcpClient{session, t, progress, cancels}
}

func (c mcpClient) tools(want ...string) map[string]*sdk.Tool {
	c.t.Helper()
	listed, err := c.ListTools(c.t.Context(), nil)
	must(c.t, err)
	tools, names := map[string]*sdk.Tool{}, []string{}
	for _, tool := range listed.Tools {
		tools[tool.Name], names = tool, append(names, tool.Name)
	}
	if !slices.Equal(names, want) {
		c.t.Fatalf("the tools are %q, want %q", names, want)
	}
	return tools
}

func (c mcpClient) call(ctx context.Context, name string, arguments any) (texts []string, failed bool, err error) {
	params := &sdk.CallToolParams{Name: name, Arguments: arguments}
	params.SetProgressToken(name)
	result, err := c.CallTool(ctx, params)
	if err != nil {
		return nil, false, err
	}
	for _, content := range result.Content {
		texts = append(texts, content.(*sdk.TextContent).Text)
	}
	return texts, result.IsError, nil
}

// during starts an endless call, waits for its progress, runs meanwhile, and cancels
// the call. The server can only exit 0 at the test's end if that really stopped it.
func (c mcpClient) during(name string, arguments any, progress []string, meanwhile func()) {
	c.t.Helper()
	ctx, cancel := context.WithCancel(c.t.Context())
	defer cancel()
	ended := make(chan []string, 1)
	go func() {
		texts, _, _ := c.call(ctx, name, arguments)
		ended <- texts
	}()
	for _, want := range progress {
		select {
		case line := <-c.progress:
			if line != want {
				c.t.Errorf("progress = %q, want %q", line, want)
			}
		case texts := <-ended:
			c.t.Fatalf("the call ended early with %q", texts)
		}
	}
	meanwhile()
	cancel()
	if texts := <-ended; texts != nil {
		c.t.Fatalf("the call ended by itself with %q", texts)
	}
	<-c.cancels
}

func (c mcpClient) answers(name string, arguments any, want ...string) {
	c.t.Helper()
	texts, failed, err := c.call(c.t.Context(), name, arguments)
	if err != nil || failed || !slices.Equal(texts, want) {
		c.t.Errorf("%s(%v) = %q, failed %v, %v; want %q", name, arguments, texts, failed, err, want)
	}
}

func (c mcpClient) fails(name string, arguments any, parts ...string) {
	c.t.Helper()
	texts, failed, err := c.call(c.t.Context(), name, arguments)
	for _, part := range parts {
		if err != nil || !failed || !strings.Contains(strings.Join(texts, "\n"), part) {
			c.t.Errorf("%s(%v) = %q, failed %v, %v; want a failure with %q", name, arguments, texts, failed, err, part)
		}
	}
}

func lambda(language, script string, inputs ...any) map[string]any {
	return map[string]any{"language": language, "script": script, "inputs": inputs}
}

func TestMCPRunsAndChecksLambdas(t *testing.T) {
	t.Parallel()
	c := startMCP(t, nil)
	c.tools("check_lambda", "run_lambda")
	c.answers("run_lambda", lambda("javascript", "return tasks.map(t => t.workerOutput).join('|')", "a\n", map[string]int{"n": 1}), "a\n|{\"n\":1}")
	c.answers("run_lambda", lambda("typescript", "const n: number = 2; console.log('so far', n); return [n]"), "[\n  2\n]", "[Lambda] so far 2")
	c.answers("run_lambda", lambda("javascript", "return null"), "")
	c.fails("run_lambda", lambda("javascript", "console.log('before')\nreturn tasks[0].workerOutput"), "script:2:", "TypeError", "2 | return tasks[0]", "[Lambda] before")

	c.answers("check_lambda", lambda("javascript", "throw new Error('not run')\nreturn 1"), "ok")
	c.fails("check_lambda", lambda("typescript", "let a = 1\nreturn a +"), "script:2:", "SyntaxError")

	c.fails("run_lambda", nil, `"script" is missing`)
	c.fails("run_lambda", lambda("ruby", "1"), `not "ruby"`)
	c.fails("run_lambda", map[string]any{"code": "return 1"}, `unknown argument "code"`)
	c.fails("run_lambda", map[string]any{"inputs": "a"}, `"inputs" cannot be a JSON string`)
}

// A model copies what it is shown.
func TestMCPExamplesInTheDescriptionRun(t *testing.T) {
	t.Parallel()
	description := startMCP(t, nil).tools("check_lambda", "run_lambda")["run_lambda"].Description
	for _, language := range []string{"JavaScript", "Python"} {
		t.Run(language, func(t *testing.T) {
			if language == "Python" && exec.Command("sluice", "doctor").Run() != nil {
				t.Skip("sluice doctor finds no Python, or no walls for it")
			}
			_, rest, _ := strings.Cut(description, "\n"+language+": `")
			script, _, _ := strings.Cut(rest, "`")
			startMCP(t, nil).answers("run_lambda", lambda(language, script, "[1, 2, 3]"), "3")
		})
	}
}

func TestMCPStartsFromStrict(t *testing.T) {
	t.Parallel()
	server := newLoopback()
	defer server.Close()
	files := map[string]string{"notes.txt": "noted"}
	read := lambda("javascript", "return require('fs').readFileSync('notes.txt', 'utf8')")
	fetch := lambda("javascript", "await fetch(tasks[0].workerOutput); return 'fetched'", server.URL)

	strict := startMCP(t, files)
	strict.fails("run_lambda", read, "--allow-read")
	strict.fails("run_lambda", fetch, "--allow-net")
	strict.fails("run_lambda", lambda("javascript", "return process.env.HOME.length"), "TypeError")
	if tool := strict.tools("check_lambda", "run_lambda")["run_lambda"]; !strings.Contains(tool.Description, "Read files: none") || !tool.Annotations.ReadOnlyHint {
		t.Errorf("strict rights are described as %q, %+v", tool.Description, tool.Annotations)
	}

	host := server.Listener.Addr().String()
	wider := startMCP(t, files, "--allow-read", "notes.txt", "--allow-net", host)
	wider.answers("run_lambda", read, "noted")
	wider.answers("run_lambda", fetch, "fetched")
	if tool := wider.tools("check_lambda", "run_lambda")["run_lambda"]; !strings.Contains(tool.Description, "Fetch: "+host) || tool.Annotations.ReadOnlyHint {
		t.Errorf("wider rights are described as %q, %+v", tool.Description, tool.Annotations)
	}
}

func TestMCPCallsOverlapAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	c := startMCP(t, nil, "--timeout", "1h")
	endless := lambda("javascript", "console.log('begun'); await new Promise(r => setTimeout(r, 1e6)); return 1")
	c.during("run_lambda", endless, []string{"[Lambda] begun"}, func() {
		c.answers("run_lambda", lambda("javascript", "return 'meanwhile'"), "meanwhile")
	})
	c.answers("run_lambda", lambda("javascript", "return 'after'"), "after")
}
