// Package llmtest is a loopback server that stands in for a language model.
package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sluice-run/sluice/engine/internal/llm"
)

// The tokens that the server counts for each reply.
const (
	InputTokens  = 7
	OutputTokens = 3
)

// A Rule is an answer. The first one left that fits a request gives it.
type Rule struct {
	// When lists texts that must all stand in the request's messages.
	When []string
	// Times is how often the rule answers. Zero is without end.
	Times int

	Reply     string
	ToolCalls []llm.ToolCall
	// Finish is the finish_reason, if not the usual one.
	Finish string
	// Status, if set, refuses the request, with Reply as the error's message.
	Status int
	// RetryAfter goes with Status. It is "0" unless given, so that tests do not wait.
	RetryAfter string

	CutOff   bool // the stream ends after the text, with no finish_reason
	NoStream bool // the answer is whole, whatever was asked
	NoUsage  bool // no tokens are counted
	Hang     bool // no answer comes until the client gives up
}

// A Request is what the server was asked.
type Request struct {
	Path     string
	Header   http.Header
	Model    string
	Messages []llm.Message
	// Tools holds the names of the functions on offer.
	Tools []string
	// Body is all of the JSON.
	Body map[string]any
}

// Text returns the contents of the messages, joined by newlines.
func (r Request) Text() string {
	texts := make([]string, len(r.Messages))
	for i, message := range r.Messages {
		texts[i] = message.Content
	}
	return strings.Join(texts, "\n")
}

// A Server answers by its rules, and fails the test on a request that none fits.
type Server struct {
	// URL is the base, which ends in /v1.
	URL string

	t        testing.TB
	mu       sync.Mutex
	rules    []Rule
	requests []Request
}

// New starts a server that ends with the test.
func New(t testing.TB, rules ...Rule) *Server {
	s := &Server{t: t, rules: slices.Clone(rules)}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Endpoint returns the server's endpoint, without a key.
func (s *Server) Endpoint() llm.Endpoint { return llm.Endpoint{URL: s.URL + "/chat/completions"} }

// Setenv makes this server the only one that the environment names, as
// OPENAI_BASE_URL, until the test ends.
func (s *Server) Setenv() {
	Unsetenv(s.t)
	s.t.Setenv("OPENAI_BASE_URL", s.URL)
}

// Unsetenv empties the variables that name endpoints, keys and models, until the test ends.
func Unsetenv(t testing.TB) {
	for _, name := range []string{
		"OPENAI_BASE_URL", "OPENAI_API_KEY", "MIMIR_LLM_API", "MIMIR_LLM_API_PATH", "MIMIR_LLM_API_KEY",
		"MIMIR_DEFAULT_MODEL", "MIMIR_WORKER_MODEL", "MIMIR_QC_MODEL",
	} {
		t.Setenv(name, "")
	}
}

// Requests returns the requests so far, in order.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	request, err := parse(r)
	rule, found := s.take(request)
	if err != nil || !found {
		s.t.Errorf("no rule answers the request %q (error: %v)", request.Text(), err)
		rule = Rule{Status: http.StatusBadRequest, Reply: "no rule for this request"}
	}
	switch {
	case rule.Hang:
		<-r.Context().Done()
	case rule.Status != 0:
		w.Header().Set("Retry-After", cmp.Or(rule.RetryAfter, "0"))
		w.WriteHeader(rule.Status)
		fmt.Fprint(w, object{"error": object{"message": rule.Reply}})
	case request.Body["stream"] == true && !rule.NoStream:
		rule.stream(w, request.Body["stream_options"] != nil)
	default:
		rule.whole(w)
	}
}

func (s *Server) take(request Request) (Rule, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	text := request.Text()
	for i, rule := range s.rules {
		if slices.ContainsFunc(rule.When, func(want string) bool { return !strings.Contains(text, want) }) {
			continue
		}
		if s.rules[i].Times--; rule.Times == 1 {
			s.rules = slices.Delete(s.rules, i, i+1)
		}
		return rule, true
	}
	return Rule{}, false
}

func parse(r *http.Request) (Request, error) {
	request := Request{Path: r.URL.RequestURI(), Header: r.Header}
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return request, err
	}
	type function struct {
		ID       string
		Function struct{ Name, Arguments string }
	}
	var body struct {
		Model    string
		Tools    []function
		Messages []struct {
			Role, Content string
			ToolCalls     []function `json:"tool_calls"`
			ToolCallID    string     `json:"tool_call_id"`
		}
	}
	if err := json.Unmarshal(data, &body); err != nil {
		return request, err
	}
	request.Model = body.Model
	for _, tool := range body.Tools {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	for _, sent := range body.Messages {
		message := llm.Message{Role: sent.Role, Content: sent.Content, ToolCallID: sent.ToolCallID}
		for _, call := range sent.ToolCalls {
			message.ToolCalls = append(message.ToolCalls, llm.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
		}
		request.Messages = append(request.Messages, message)
	}
	err = json.Unmarshal(data, &request.Body)
	return request, err
}
