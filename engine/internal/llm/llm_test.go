package llm_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/llm"
	"github.com/sluice-run/sluice/engine/internal/llm/llmtest"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

const key = "sk-test/0123456789"

// ask also returns the text that was streamed.
func ask(t *testing.T, request llm.Request) (llm.Reply, string, error) {
	var streamed strings.Builder
	request.Model, request.Endpoint.Key = "small", key
	request.OnText = func(text string) { streamed.WriteString(text) }
	reply, err := llm.Complete(t.Context(), request)
	return reply, streamed.String(), err
}

func wantFailure(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || runtimes.AsError(err).Kind != runtimes.KindAgent || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one of the kind agent with %q", err, text)
	}
}

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// via returns a request that f answers, with no network.
func via(f transport) llm.Request {
	return llm.Request{Endpoint: llm.Endpoint{URL: "http://model.test/chat?key=in-the-query"}, Transport: f}
}

func response(status int, body io.Reader) *http.Response {
	return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(body)}
}

func TestRepliesComeWholeHoweverTheyAreSent(t *testing.T) {
	const text = " Héllo,\n\nworld sk-\n"
	calls := []llm.ToolCall{{ID: "a", Name: "Look", Arguments: `{"at":"the sky"}`}, {ID: "b", Name: "Look", Arguments: "{}"}}
	counted := engine.Tokens{Input: llmtest.InputTokens, Output: llmtest.OutputTokens}
	for name, c := range map[string]struct {
		rule     llmtest.Rule
		noStream bool
		tokens   engine.Tokens
	}{
		"streamed":       {tokens: counted},
		"not streamed":   {noStream: true, tokens: counted},
		"stream ignored": {rule: llmtest.Rule{NoStream: true}, tokens: counted},
		"no usage":       {rule: llmtest.Rule{NoUsage: true}},
	} {
		c.rule.Reply, c.rule.ToolCalls = text, calls
		reply, streamed, err := ask(t, llm.Request{Endpoint: llmtest.New(t, c.rule).Endpoint(), NoStream: c.noStream})
		want := llm.Reply{Message: llm.Message{Role: "assistant", Content: text, ToolCalls: calls}, Tokens: c.tokens}
		if err != nil || !reflect.DeepEqual(reply, want) || streamed != text {
			t.Errorf("%s: got %+v, streamed %q, error %v", name, reply, streamed, err)
		}
	}
}

func TestTheRequestHoldsWhatWasGiven(t *testing.T) {
	server := llmtest.New(t, llmtest.Rule{Reply: "ok"})
	messages := []llm.Message{
		{Role: "assistant", ToolCalls: []llm.ToolCall{{ID: "a", Name: "Look", Arguments: "{}"}}},
		{Role: "tool", Content: "blue", ToolCallID: "a"},
	}
	_, _, err := ask(t, llm.Request{
		Endpoint: server.Endpoint(), Messages: messages, Tools: []llm.Tool{{Name: "Look"}},
		Parameters: map[string]any{"temperature": 0.5, "model": "other"}, Headers: map[string]string{"X-Team": "docs"},
	})
	got := server.Requests()[0]
	if err != nil || got.Model != "small" || got.Body["temperature"] != 0.5 || !reflect.DeepEqual(got.Messages, messages) ||
		got.Tools[0] != "Look" || got.Header.Get("X-Team") != "docs" || got.Header.Get("Authorization") != "Bearer "+key {
		t.Errorf("got %+v, error %v", got, err)
	}
}

func TestFailuresAndTheirTries(t *testing.T) {
	for want, c := range map[string]struct {
		rule  llmtest.Rule
		tries int
	}{
		"status 401 Unauthorized: bad [redacted]; check":  {llmtest.Rule{Status: 401, Reply: "bad\n" + key}, 1},
		"status 503 Service Unavailable: busy (tried 4":   {llmtest.Rule{Status: 503, Reply: "busy"}, 4},
		"429 Too Many Requests: spent (the server asks t": {llmtest.Rule{Status: 429, Reply: "spent", RetryAfter: "3600"}, 1},
		"cut off at the token limit":                      {llmtest.Rule{Reply: "Once upon", Finish: "length"}, 1},
		"cut off: the stream ended early":                 {llmtest.Rule{Reply: "Once upon", CutOff: true}, 1},
		"the reply is empty":                              {llmtest.Rule{Reply: " \n"}, 1},
	} {
		server := llmtest.New(t, c.rule)
		_, _, err := ask(t, llm.Request{Endpoint: server.Endpoint()})
		wantFailure(t, err, want)
		if got := len(server.Requests()); got != c.tries {
			t.Errorf("%s: %d tries, want %d", want, got, c.tries)
		}
	}
}

func TestAServerThatRefusesUsageIsAskedWithout(t *testing.T) {
	server := llmtest.New(t, llmtest.Rule{Status: 400, Reply: "unknown field stream_options", Times: 1}, llmtest.Rule{Reply: "ok"})
	if _, _, err := ask(t, llm.Request{Endpoint: server.Endpoint()}); err != nil || server.Requests()[1].Body["stream_options"] != nil {
		t.Errorf("got %v after %+v", err, server.Requests())
	}
}

func TestAnEchoedKeyIsMaskedAcrossChunks(t *testing.T) {
	reply, streamed, err := ask(t, llm.Request{Endpoint: llmtest.New(t, llmtest.Rule{Reply: "It is " + key + "."}).Endpoint()})
	if want := "It is [redacted]."; err != nil || reply.Message.Content != want || streamed != want {
		t.Errorf("got %q, streamed %q, error %v", reply.Message.Content, streamed, err)
	}
}

func TestOddBodies(t *testing.T) {
	const hi = `data: {"choices":[{"delta":{"content":"hi"}}]}`
	for body, failure := range map[string]string{
		": ping\r\n\r\n" + hi + "\r\n\r\ndata: [DONE]":                                   "",
		hi + "\n\n" + `data:{"choices":[{"delta":{},"finish_reason":"stop"}]}`:           "",
		`{"choices":[{"message":{"content":[{"type":"text","text":"hi"}]}}]}`:            "",
		hi + "\n\n" + `data: {"choices":[{"del`:                                          "cut off",
		`{"choices":[{"message":{"content":"h`:                                           "cut off",
		hi + "\n\n" + `data: {"error":{"message":"no memory"}}`:                          "reported an error: no memory",
		hi + "\n\n" + `error: {"code":500,"message":"no room"}` + "\n\ndata: [DONE]\n\n": "reported an error: no room",
		"event: error\ndata: overloaded\n\n":                                             "reported an error: overloaded",
		`{"choices":[{"message":{"refusal":"I cannot"}}]}`:                               "refused: I cannot",
		"<html>in-the-query</html>":                                                      "not a chat completion: <html>[redacted]<",
		"":                                                                               "empty",
		"{" + strings.Repeat(" ", 64<<20):                                                "too large",
	} {
		reply, _, err := ask(t, via(func(*http.Request) (*http.Response, error) { return response(200, strings.NewReader(body)), nil }))
		if failure != "" {
			wantFailure(t, err, failure)
		} else if err != nil || reply.Message.Content != "hi" {
			t.Errorf("%q: got %+v, error %v", body, reply, err)
		}
	}
}

func TestPauses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // the clock is not the real one
		start := time.Now()
		var times []time.Duration
		_, _, err := ask(t, via(func(*http.Request) (*http.Response, error) {
			times = append(times, time.Since(start))
			if len(times) > 2 {
				return nil, errors.New("no route")
			}
			refusal := response(429, http.NoBody)
			refusal.Header.Set("Retry-After", []string{"7", start.Add(time.Minute).UTC().Format(http.TimeFormat)}[len(times)-1])
			return refusal, nil
		}))
		wantFailure(t, err, "at http://model.test/chat: the connection failed: no route (tried 4 times)")
		if len(times) != 4 || times[1] != 7*time.Second || times[2] != time.Minute || times[3].Round(time.Second) != 62*time.Second {
			t.Errorf("tried at %v", times)
		}
	})
}

func TestOpenAIsOwnHeadersComeFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var times []time.Duration
		_, _, err := ask(t, via(func(*http.Request) (*http.Response, error) {
			refusal := response([]int{408, 409, 500}[len(times)], http.NoBody)
			refusal.Header = []http.Header{
				{"Retry-After-Ms": {"250"}, "Retry-After": {"1"}},
				{"X-Should-Retry": {"true"}, "Retry-After": {"1"}},
				{"X-Should-Retry": {"false"}},
			}[len(times)]
			times = append(times, time.Since(start))
			return refusal, nil
		}))
		wantFailure(t, err, "status 500")
		if !reflect.DeepEqual(times, []time.Duration{0, 250 * time.Millisecond, 1250 * time.Millisecond}) {
			t.Errorf("tried at %v", times)
		}
	})
}

func TestTimeoutAndCancellation(t *testing.T) {
	request := llm.Request{Endpoint: llmtest.New(t, llmtest.Rule{Hang: true}).Endpoint(), Timeout: 20 * time.Millisecond}
	_, _, err := ask(t, request)
	wantFailure(t, err, "timed out after 20ms")

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	request.Timeout = 0
	if _, err := llm.Complete(ctx, request); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the error of the context", err)
	}
}

func TestRedirectsAndRefusalsEndAtOnce(t *testing.T) {
	tries := 0
	_, _, err := ask(t, via(func(*http.Request) (*http.Response, error) {
		tries++
		moved := response(http.StatusTemporaryRedirect, http.NoBody)
		moved.Header.Set("Location", "http://model.test:81/")
		return moved, nil
	}))
	wantFailure(t, err, "status 307")

	refusal := &policies.Refusal{}
	_, _, err = ask(t, via(func(*http.Request) (*http.Response, error) { tries++; return nil, refusal }))
	if !errors.Is(err, refusal) || tries != 2 {
		t.Errorf("got %v, and %d tries of the two requests", err, tries)
	}
}

func TestEndpoints(t *testing.T) {
	for settings, want := range map[string]llm.Endpoint{
		"MIMIR_LLM_API=http://m OPENAI_BASE_URL=http://o OPENAI_API_KEY=o": {URL: "http://m/v1/chat/completions"},
		"MIMIR_LLM_API=http://m/v1/ MIMIR_LLM_API_KEY=m":                   {URL: "http://m/v1/chat/completions", Key: "m"},
		"MIMIR_LLM_API=https://m/ai MIMIR_LLM_API_PATH=chat?v=2":           {URL: "https://m/ai/chat?v=2"},
		"OPENAI_BASE_URL=http://o/ OPENAI_API_KEY=o MIMIR_LLM_API_KEY=m":   {URL: "http://o/chat/completions", Key: "o"},
		"OPENAI_API_KEY=o":              {},
		"MIMIR_LLM_API=localhost:11434": {},
	} {
		llmtest.Unsetenv(t)
		for setting := range strings.FieldsSeq(settings) {
			name, value, _ := strings.Cut(setting, "=")
			t.Setenv(name, value)
		}
		if got, err := llm.MimirEndpoint(); got != want || (err != nil) != (want.URL == "") {
			t.Errorf("%s: got %#v, error %v", settings, got, err)
		}
	}
	llmtest.Unsetenv(t)
	_, err := llm.OpenAIEndpoint()
	wantFailure(t, err, "OPENAI_BASE_URL or OPENAI_API_KEY, or give the task's output with --pin")
	t.Setenv("OPENAI_API_KEY", "o")
	if got, _ := llm.OpenAIEndpoint(); got.URL != "https://api.openai.com/v1/chat/completions" {
		t.Errorf("a key alone gives %v", got)
	}
}
