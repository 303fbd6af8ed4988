package server

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/sandbox"
)

// A site is a real server on loopback. Its lambdas can wait for the test with host.wait().
type site struct {
	testing.TB
	*Server
	front *httptest.Server
	// waiting hears of each lambda that waits, and closing release lets them all go on.
	waiting, release chan struct{}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSite(t testing.TB, options Options) *site {
	s := &site{TB: t, waiting: make(chan struct{}, 100), release: make(chan struct{})}
	if options.Store == nil {
		var err error
		options.Store, err = store.Open(t.TempDir())
		must(t, err)
		t.Cleanup(func() { must(t, options.Store.Close()) })
	}
	box := sandbox.New(sandbox.Options{Funcs: map[string]sandbox.Func{"wait": func(ctx context.Context, _ []json.RawMessage) (any, error) {
		s.waiting <- struct{}{}
		select {
		case <-s.release:
		case <-ctx.Done():
		}
		return nil, ctx.Err()
	}}})
	options.Engine, options.Dir = &engine.Engine{Sandbox: box, Steps: steps.Standard()}, cmp.Or(options.Dir, t.TempDir())
	s.Server = New(options)
	s.front = httptest.NewServer(s.Server)
	s.front.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = 100
	t.Cleanup(func() {
		_ = s.Shutdown(t.Context()) // which has ended, and so cancels what is left
		s.front.Close()
		box.Close()
	})
	return s
}

// restarted returns another server on the same store.
func (s *site) restarted() *site { return newSite(s.TB, Options{Store: s.options.Store}) }

// open sends a request, such as "GET /healthz". The body is a text or a value, and headers are names and values.
func (s *site) open(route string, body any, headers ...string) *http.Response {
	s.Helper()
	method, path, _ := strings.Cut(route, " ")
	text, isText := body.(string)
	if !isText && body != nil {
		data, err := json.Marshal(body)
		must(s, err)
		text = string(data)
	}
	request, err := http.NewRequestWithContext(s.Context(), method, s.front.URL+path, strings.NewReader(text))
	must(s, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := s.front.Client().Do(request)
	must(s, err)
	return response
}

type answer struct {
	testing.TB
	header http.Header
	body   string
}

func (s *site) ask(status int, route string, body any, headers ...string) answer {
	s.Helper()
	response := s.open(route, body, headers...)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(s, err)
	if response.StatusCode != status {
		s.Fatalf("%s %v: status %d, want %d: %s", route, headers, response.StatusCode, status, data)
	}
	s.conform(response, string(data))
	return answer{s.TB, response.Header, string(data)}
}

func (a answer) get(path string) string { return gjson.Get(a.body, path).String() }

// has checks pairs of a path and the text that is there.
func (a answer) has(pairs ...string) answer {
	a.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := a.get(pairs[i]); got != pairs[i+1] {
			a.Errorf("%s is %q, want %q, in %s", pairs[i], got, pairs[i+1], a.body)
		}
	}
	return a
}

func (a answer) mentions(text string) {
	a.Helper()
	if !strings.Contains(a.body, text) {
		a.Errorf("no %q in %s", text, a.body)
	}
}

type heard struct {
	answer
	id, name string
}

// listen opens a stream, and returns a function that reads n more events, or all for -1.
func (s *site) listen(path string, headers ...string) func(n int) []heard {
	response := s.open("GET "+path, nil, headers...)
	s.Cleanup(func() { response.Body.Close() })
	if kind := response.Header.Get("Content-Type"); kind != "text/event-stream" {
		s.Fatalf("%s is %s", path, kind)
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 16<<20)
	return func(n int) (events []heard) {
		for fields := map[string]string{}; len(events) != n && lines.Scan(); {
			name, value, _ := strings.Cut(lines.Text(), ": ")
			if fields[name] = value; name == "" {
				events = append(events, heard{answer{TB: s.TB, body: fields["data"]}, fields["id"], fields["event"]})
				clear(fields)
			}
		}
		must(s, lines.Err())
		return events
	}
}

// wantEvents checks each event's name, with the field at path if it has one.
func wantEvents(t testing.TB, events []heard, path, want string) {
	t.Helper()
	var got []string
	for _, e := range events {
		got = append(got, strings.TrimSuffix(e.name+":"+e.get(path), ":"))
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("events:\n got %s\nwant %s", strings.Join(got, " "), want)
	}
}

func task(id, script string, dependencies ...string) object {
	return object{"id": id, "taskType": "transformer", "lambdaScript": script, "dependencies": dependencies}
}

func workflow(tasks ...object) object { return object{"tasks": tasks} }

func js(script string) object { return object{"language": "javascript", "script": script} }

const waits = "await host.wait(); return 'waited'"

// submit starts a run, and returns its path.
func (s *site) submit(tasks ...object) string {
	s.Helper()
	return "/v1/runs/" + s.ask(202, "POST /v1/runs", object{"workflow": workflow(tasks...)}).get("runId")
}

// ended waits for the run at a path, and shows it.
func (s *site) ended(run string) answer {
	s.Helper()
	s.listen(run + "/events")(-1)
	return s.ask(200, "GET "+run, nil)
}

func reads(path string) string {
	return fmt.Sprintf("return require('fs').readFileSync(%q, 'utf8')", path)
}
