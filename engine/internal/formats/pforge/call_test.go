package pforge_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
)

func TestCommandLine(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("this needs sh")
	}
	const tool = `- type: cli
  name: show
  command: sh
  args: [-c, 'printf "%s|" "$MOOD" "$@"', sh, 007, "{{absent}}", "{{list}}"]
  env: {MOOD: calm}
  params: {second: string, list: array, absent: {type: string}, third: {type: integer, default: 3}, args: array}
`
	result := run(t, tool, `{"args": ["z", 9], "list": [1, 2], "second": "$(a) b", "env": {"MOOD": "wild"}}`, engine.Options{Policy: policies.Policy{Shell: true}})
	expect(t, result.Output, `{"stdout":"wild|007|[1,2]|$(a) b|3|z|9|","stderr":"","exit_code":0}`)
	_, _, err := lastTool(t, tool).Workflow([]byte(`{"env": {"PATH": "."}}`))
	expectAll(t, err, "cannot set PATH")
}

func TestRequest(t *testing.T) {
	t.Setenv("KEY", "{{id}}")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "%s %s %s %s %s", r.RequestURI, r.Header["X-Key"], r.Header["X-Absent"], r.Header["Content-Type"], body)
	}))
	defer server.Close()
	file := `- type: http
  name: post
  endpoint: "` + server.URL + `/a/{{id}}?x=1"
  method: POST
  headers: {X-Absent: "{{absent}}"}
  query: {tag: "{{tags}}", n: [01, 2], gone: "{{absent}}"}
  auth: {type: apikey, header: X-Key, key: "${KEY} {{id}}"}
  params: {absent: {type: string}}
- {type: pipeline, name: p, steps: [{tool: post, input: "{{call}}"}]}
`
	options := engine.Options{Policy: policies.Policy{Net: []string{server.Listener.Addr().String()}, Env: []string{"KEY"}}, KeepOutputs: true}
	result := run(t, file, `{"call": {"id": "${KEY}/ ?", "tags": ["a&b", 2], "query": {"own": true}, "body": [1]}}`, options)
	expect(t, result.Tasks[0].Output, `"/a/%24%7BKEY%7D%2F%20%3F?x=1&tag=a%26b&tag=2&n=01&n=2&own=true [{{id}} ${KEY}/ ?] [] [application/json] [1]"`)
	expectAll(t, run(t, file, `{"call": {"id": "..", "tags": []}}`, options).Error, `cannot make "." or ".."`)
}

func TestWasmHandlerSurvivesJSON(t *testing.T) {
	const module = "\x00asm\xff\x80"
	path := filepath.Join(t.TempDir(), "m.wasm")
	if err := os.WriteFile(path, []byte(module), 0o600); err != nil {
		t.Fatal(err)
	}
	workflow, _ := lower(t, fmt.Sprintf("- {type: native, name: m, handler: {path: %q}}", path), "")
	task := &workflow.Tasks[0]
	scripts, err := newEngine().Steps[task.Step].(engine.ScriptLister).Scripts(task)
	if err != nil || scripts[0].Source != module {
		t.Errorf("got %+v, %v", scripts, err)
	}
}
