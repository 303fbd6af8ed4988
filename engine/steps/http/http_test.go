package http_test

import (
	"fmt"
	"io"
	nethttp "net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/http"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// run makes a request of a new server. The rights are "" for none, "net" for that
// server, and "secret" for TOKEN on the way to it as well.
func run(t *testing.T, rights string, spec http.Spec, handler nethttp.HandlerFunc) engine.TaskResult {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	host := server.Listener.Addr().String()
	policy := policies.Policy{Env: []string{"GRANTED", "UNSET"}}
	if rights != "" {
		policy.Net = []string{host}
	}
	if rights == "secret" {
		policy.Secrets = map[string][]string{"TOKEN": {host}}
	}
	spec.URL = server.URL
	runner := engine.Engine{Steps: map[string]engine.Step{http.Kind: http.Step{}}}
	result, err := runner.Run(t.Context(), &engine.Workflow{Tasks: []engine.Task{{ID: "get", Step: http.Kind, Spec: spec}}}, engine.Options{Policy: policy})
	if result == nil {
		t.Fatal(err)
	}
	return result.Tasks[0]
}

func TestRequestWithVariableAndSecret(t *testing.T) {
	t.Setenv("GRANTED", "north")
	t.Setenv("TOKEN", "open-sesame")
	var got string
	spec := http.Spec{Method: "PUT", Body: "rows", Headers: [][2]string{{"X-Key", "${GRANTED}/${TOKEN}"}}}
	task := run(t, "secret", spec, func(w nethttp.ResponseWriter, r *nethttp.Request) {
		body, _ := io.ReadAll(r.Body)
		got = fmt.Sprint(r.Method, " ", r.Header.Get("X-Key"), " ", string(body))
		fmt.Fprint(w, got)
	})
	if got != "PUT north/open-sesame rows" || !strings.HasPrefix(task.Output, "PUT north/") || strings.Contains(task.Output, "sesame") {
		t.Errorf("the server got %q, and the task is %+v", got, task)
	}
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		rights, header string
		kind           sandbox.Kind
		says           string
	}{
		"no network":       {"", "", sandbox.KindDenied, "--allow-net"},
		"refused variable": {"net", "${PATH}", sandbox.KindDenied, "--allow-env PATH"},
		"unset variable":   {"net", "${UNSET}", sandbox.KindException, "UNSET is not set"},
		"line break":       {"net", "a\r\nX-More: b", sandbox.KindException, "invalid header"},
		"silent server":    {"net", "", sandbox.KindTimeout, "timed out after 200ms"},
	} {
		spec := http.Spec{Headers: [][2]string{{"X-Key", c.header}}, Timeout: 200 * time.Millisecond}
		task := run(t, c.rights, spec, func(_ nethttp.ResponseWriter, r *nethttp.Request) { <-r.Context().Done() })
		if task.Error == nil || task.Error.Kind != c.kind || !strings.Contains(task.Error.Message, c.says) {
			t.Errorf("%s: got %+v", name, task.Error)
		}
	}
}

func TestRetries(t *testing.T) {
	const hangUp = 0
	for name, c := range map[string]struct {
		statuses   []int
		retryAfter string
		want       engine.Status
	}{
		"until it works":           {[]int{hangUp, 429, 503, 200}, "", engine.Success},
		"no more than asked":       {[]int{500, 500, 500, 500}, "", engine.Failure},
		"not for a client's fault": {[]int{404}, "", engine.Failure},
		"not past the deadline":    {[]int{429}, "3600", engine.Failure},
	} {
		var calls atomic.Int32
		task := run(t, "net", http.Spec{Attempts: 4, Backoff: time.Millisecond}, func(w nethttp.ResponseWriter, _ *nethttp.Request) {
			status := c.statuses[min(int(calls.Add(1)), len(c.statuses))-1]
			if status == hangUp {
				panic(nethttp.ErrAbortHandler)
			}
			w.Header().Set("Retry-After", c.retryAfter)
			w.WriteHeader(status)
			fmt.Fprint(w, "body")
		})
		if task.Status != c.want || task.Output != "body" || int(calls.Load()) != len(c.statuses) {
			t.Errorf("%s: after %d calls, got %+v, %v", name, calls.Load(), task, task.Error)
		}
	}
}
