package main

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

const mcpForge = `
forge: {name: greeter, version: 1.2.3}
tools:
  - type: native
    name: greet
    description: Greets someone
    params: {name: string}
    handler: {path: greet.js}
  - type: pipeline
    name: welcome
    steps:
      - {tool: greet, input: {name: "{{guest}}"}, output_var: greeting}
`

const mcpGreet = `const { name } = input.pforge.params
console.log("greeting", name)
if (name === "nobody") throw new Error("no one to greet")
return "Hello, " + name`

func TestMCPServesPforgeTools(t *testing.T) {
	t.Parallel()
	c := startMCP(t, map[string]string{"forge.yaml": mcpForge, "greet.js": mcpGreet}, "forge.yaml")
	if self := c.InitializeResult().ServerInfo; self.Name != "greeter" || self.Version != "1.2.3" {
		t.Errorf("the server is %+v", self)
	}
	greet := c.tools("greet", "welcome")["greet"]
	schema, err := json.Marshal(greet.InputSchema)
	must(t, err)
	if greet.Description != "Greets someone" || !strings.Contains(string(schema), `"required":["name"]`) {
		t.Errorf("greet is %q with %s", greet.Description, schema)
	}
	c.answers("greet", map[string]any{"name": "world"}, "Hello, world")
	c.fails("greet", nil, "name")
	c.fails("greet", map[string]any{"name": 1}, "name", "string")
	c.fails("greet", map[string]any{"name": "nobody"}, "greet.js:3", "no one to greet")

	texts, failed, err := c.call(t.Context(), "welcome", map[string]any{"guest": "all"})
	must(t, err)
	var value struct{ Variables struct{ Greeting string } }
	if failed || len(texts) != 1 || json.Unmarshal([]byte(texts[0]), &value) != nil || value.Variables.Greeting != "Hello, all" {
		t.Errorf("welcome = %q, failed %v", texts, failed)
	}
}

func TestMCPStreamsAndCancelsCommands(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	c := startMCP(t, map[string]string{"forge.yaml": `
forge: {name: commands, version: 1.0.0}
tools:
  - {type: cli, name: slow, command: sh, args: [-c, "echo one; echo two; sleep 1000"], stream: true, timeout_ms: 1000000}
  - {type: cli, name: broken, command: sh, args: [-c, "echo no luck >&2; exit 3"]}
`}, "forge.yaml", "--allow-shell")
	c.during("slow", nil, []string{"one", "two"}, func() { c.fails("broken", nil, "3", "no luck") })
}

func TestMCPServesAWorkflowAsOneTool(t *testing.T) {
	t.Parallel()
	c := startMCP(t, map[string]string{
		"first.js":  `return "quiet"`,
		"second.js": `return tasks[0].transformerOutput.toUpperCase()`,
		"shout.json": `{"name": "shout", "tasks": [
			{"id": "first", "taskType": "transformer", "lambdaFile": "first.js"},
			{"id": "second", "taskType": "transformer", "lambdaFile": "second.js", "dependencies": ["first"]}]}`,
	}, "shout.json")
	c.tools("shout")
	c.answers("shout", nil, "QUIET")
	c.answers("shout", map[string]any{"pins": map[string]string{"first": "pinned"}}, "PINNED")
	c.fails("shout", map[string]any{"pins": map[string]string{"third": ""}}, `"third"`)
}
