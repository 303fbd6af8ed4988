package pforge

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/envheader"
	"github.com/sluice-run/sluice/engine/steps/http"
)

// These hold where a tool has a retry that does not give them.
const (
	defaultAttempts = 3
	defaultBackoff  = 100 * time.Millisecond
)

type httpTool struct {
	Endpoint string          `json:"endpoint"`
	Method   string          `json:"method,omitempty"`
	Headers  []setting       `json:"headers,omitempty"`
	Query    []setting       `json:"query,omitempty"`
	Body     json.RawMessage `json:"body,omitempty"`
	Auth     *auth           `json:"auth,omitempty"`
	Attempts int             `json:"attempts,omitempty"`
	Backoff  time.Duration   `json:"backoff,omitempty"`
}

// An auth is a header that takes the place of any other of its name.
type auth struct {
	setting
	// Basic says that its text is "username:password", still to be encoded.
	Basic bool `json:"basic,omitempty"`
}

func (r *reader) http(f document.Fields, t *tool) {
	f.Require("endpoint")
	h := &httpTool{
		Endpoint: f.Text("endpoint"), Method: f.OneOf("method", "GET", "POST", "PUT", "PATCH", "DELETE"),
		Headers: r.settings(f, "headers", false), Query: r.settings(f, "query", true), Auth: readAuth(r.part(f, "auth")),
	}
	if body := f.Value("body"); body != nil {
		h.Body = body.JSON()
	}
	if retry := r.part(f, "retry"); retry.Node != nil {
		retry.WarnUnknown("max_attempts", "backoff_ms")
		h.Attempts, h.Backoff = defaultAttempts, defaultBackoff
		if retry.Value("max_attempts") != nil {
			h.Attempts = retry.Count("max_attempts")
		}
		if retry.Value("backoff_ms") != nil {
			h.Backoff = milliseconds(retry, "backoff_ms")
		}
	}
	t.Templated = namesIn(append(templatesOf(h.Headers, h.Query), h.Endpoint, string(h.Body))...)
	if h.Auth != nil {
		t.Templated = append(t.Templated, namesIn(h.Auth.Template)...)
	}
	t.HTTP, t.Timeout = h, cmp.Or(t.Timeout, defaultTimeout)
}

func readAuth(f document.Fields) *auth {
	required := func(key string) string {
		f.Require(key)
		return f.Text(key)
	}
	f.Require("type")
	switch f.OneOf("type", "bearer", "basic", "apikey") {
	case "bearer":
		f.WarnUnknown("type", "token")
		return &auth{setting: setting{"Authorization", "Bearer " + required("token")}}
	case "basic":
		f.WarnUnknown("type", "username", "password")
		return &auth{setting{"Authorization", f.Text("username") + ":" + f.Text("password")}, true}
	case "apikey":
		f.WarnUnknown("type", "header", "key")
		return &auth{setting: setting{required("header"), required("key")}}
	}
	f.WarnMisspelt("type")
	return nil
}

func (c call) request(ctx context.Context, job *engine.Job) (string, error) {
	spec, err := c.prepareRequest(ctx, job)
	if err != nil {
		return "", err
	}
	response, err := http.Do(ctx, job, spec)
	if err != nil {
		return "", err
	}
	body := valueOf(response.Body)
	if c.within != nil {
		return plain(body), response.Err()
	}
	output, err := encode(struct {
		Status  int               `json:"status"`
		Headers map[string]string `json:"headers"`
		Body    json.RawMessage   `json:"body"`
	}{response.Status, response.Headers, body})
	return output, cmp.Or(err, response.Err())
}

func (c call) prepareRequest(ctx context.Context, job *engine.Job) (spec http.Spec, err error) {
	h, s := c.Tool.HTTP, c.scope(job)
	spec = http.Spec{Method: h.Method, Timeout: c.Tool.Timeout, Attempts: h.Attempts, Backoff: h.Backoff}
	if spec.URL, err = c.address(s); err != nil {
		return spec, err
	}
	if spec.Headers, err = h.headers(ctx, job, s); err != nil {
		return spec, err
	}
	body := c.Arguments.get("body")
	if h.Body != nil {
		body, err = s.value(h.Body)
	}
	if spec.Body = plain(body); body != nil && !slices.ContainsFunc(spec.Headers, named("Content-Type")) {
		spec.Headers = append(spec.Headers, [2]string{"Content-Type", "application/json"})
	}
	return spec, err
}

func named(name string) func(header [2]string) bool {
	return func(header [2]string) bool { return strings.EqualFold(header[0], name) }
}

func (h *httpTool) headers(ctx context.Context, job *engine.Job, s *scope) (headers [][2]string, err error) {
	for _, header := range h.Headers {
		if value, err := envheader.Expand(ctx, job, header.Template, s.text); err != nil {
			return nil, err
		} else if !s.drops(header.Template) {
			headers = append(headers, [2]string{header.Name, value})
		}
	}
	if h.Auth == nil || s.drops(strings.TrimPrefix(h.Auth.Template, "Bearer ")) {
		return headers, nil
	}
	value, err := envheader.Expand(ctx, job, h.Auth.Template, s.text)
	if h.Auth.Basic {
		value = "Basic " + base64.StdEncoding.EncodeToString([]byte(value))
	}
	return append(slices.DeleteFunc(headers, named(h.Auth.Name)), [2]string{h.Auth.Name, value}), err
}

// address returns the URL with its query.
func (c call) address(s *scope) (string, error) {
	address, err := c.Tool.HTTP.endpoint(s)
	if err != nil {
		return "", err
	}
	address, _, _ = strings.Cut(address, "#")
	var query []string
	add := func(name string, value json.RawMessage) {
		values := []json.RawMessage{value}
		if typeOf(value) == "array" {
			values = itemsOf(value)
		}
		for _, value := range values {
			if value != nil {
				query = append(query, percentEncode(name)+"="+percentEncode(textOf(value)))
			}
		}
	}
	for _, key := range c.Tool.HTTP.Query {
		value, err := s.typed(key.Template)
		if err != nil {
			return "", err
		}
		add(key.Name, value)
	}
	own, _ := objectOf(c.Tool.extra(c.Arguments, "query"))
	for _, name := range own.names {
		add(name, own.get(name))
	}
	if query == nil {
		return address, nil
	}
	address, written, _ := strings.Cut(address, "?")
	return address + "?" + strings.TrimPrefix(written+"&"+strings.Join(query, "&"), "&"), nil
}

func (h *httpTool) endpoint(s *scope) (string, error) {
	if _, whole := wholePath(h.Endpoint); whole {
		return s.text(h.Endpoint)
	}
	address, err := s.escaped(h.Endpoint, percentEncode)
	// No encoding hides these from a server, which would take them as a way to another path.
	if err == nil && dotSegments(address) > dotSegments(h.Endpoint) {
		return "", failure(`A value cannot make "." or ".." a part of the path of %s`, h.Endpoint)
	}
	return address, err
}

func dotSegments(address string) (count int) {
	path, _, _ := strings.Cut(address, "?")
	for segment := range strings.SplitSeq(path, "/") {
		if segment == "." || segment == ".." {
			count++
		}
	}
	return count
}

// percentEncode suits a path as well as a query.
func percentEncode(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
