package swarmsdk_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/llm"
	"github.com/sluice-run/sluice/engine/internal/llm/llmtest"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

const askX = "a: {agents: [{agent: x}]}"

func hostOf(url string) string { return strings.Split(url, "/")[2] }

func TestSettingsLayOverTheFileAndTheDefaults(t *testing.T) {
	server := llmtest.New(t, llmtest.Rule{Reply: "done"})
	server.Setenv()
	result, err := loadAndRun(t, flow("x: {agent_file: x.md, parameters: {seed: 3}}", askX)+
		"  all_agents: {model: big, streaming: false, parameters: {seed: 1, top_p: 1}, headers: {X-Team: otters}}",
		engine.Options{}, "x.md", "---\r\nmodel: small\r\nparameters: {seed: 2, top_p: 0.5}\r\n---\r\nExplain ${this}.\r\n")
	wantOutput(t, result, err, "done")
	r := server.Requests()[0]
	if got := fmt.Sprint([]any{r.Model, r.Body["stream"], r.Body["seed"], r.Body["top_p"], r.Header.Get("X-Team"), r.Text()}); got != "[small false 3 0.5 otters Explain ${this}.\ngo]" {
		t.Errorf("got %q", got)
	}
}

func TestDelegation(t *testing.T) {
	const agents = "x: {description: d, system_prompt: Lead%s}, qa_engineer: {description: d, system_prompt: Test}"
	for _, text := range []string{
		flow(fmt.Sprintf(agents, ""), "a: {agents: [{agent: x, delegates_to: [qa_engineer]}]}"),
		"version: 2\nswarm: {name: s, lead: x, agents: {" + fmt.Sprintf(agents, ", delegates_to: [qa_engineer]") + "}}",
	} {
		server := llmtest.New(t,
			llmtest.Rule{When: []string{"Test", "Does it work?"}, Reply: "It works."},
			llmtest.Rule{When: []string{"Lead", "It works.", `no function "Bash"`, "the arguments must be"}, Reply: "Ship it."},
			llmtest.Rule{Times: 1, ToolCalls: []llm.ToolCall{
				{ID: "1", Name: "WorkWithQaEngineer", Arguments: `{"message": "Does it work?"}`},
				{ID: "2", Name: "Bash", Arguments: "{}"},
				{ID: "3", Name: "WorkWithQaEngineer", Arguments: "{"},
			}})
		server.Setenv()
		result, err := loadAndRun(t, text, engine.Options{})
		wantOutput(t, result, err, "Ship it.")
		if offered := fmt.Sprint(server.Requests()[0].Tools); offered != "[WorkWithQaEngineer]" || result.Tokens.Input != 3*llmtest.InputTokens {
			t.Errorf("%s was offered, and the tokens are %v", offered, result.Tokens)
		}
	}
}

func TestAgentsThatNeverAnswerFail(t *testing.T) {
	for _, c := range []struct {
		rule           llmtest.Rule
		settings, want string
	}{
		{llmtest.Rule{Hang: true}, ", turn_timeout: 0.05", "raise its turn_timeout"},
		{llmtest.Rule{Hang: true}, ", request_timeout: 0.05", "the request timed out"},
		{llmtest.Rule{ToolCalls: []llm.ToolCall{{ID: "1", Name: "Again"}}}, "", "after 200 requests"},
	} {
		llmtest.New(t, c.rule).Setenv()
		result, err := loadAndRun(t, flow("x: {description: d"+c.settings+"}", askX), engine.Options{})
		if wantText(t, err, c.want); result.Error.Kind != sandbox.KindAgent {
			t.Errorf("the kind is %s", result.Error.Kind)
		}
	}
}

func TestOnlyNodesThatAskKeepAConversation(t *testing.T) {
	server := llmtest.New(t, llmtest.Rule{Reply: "1", Times: 1}, llmtest.Rule{Reply: "2", Times: 1}, llmtest.Rule{Reply: "3"})
	server.Setenv()
	const keeps = "{agents: [{agent: x, reset_context: false}]}"
	result, err := loadAndRun(t, flow("x: {description: d}", "a: "+keeps+", b: {agents: [{agent: x}]}, c: "+keeps), engine.Options{})
	wantOutput(t, result, err, "1\n2\n3")
	if requests := server.Requests(); requests[1].Text() != "1" || requests[2].Text() != "go\n1\n2" {
		t.Errorf("the requests were %v", requests)
	}
}

func TestBaseURLNeedsItsHostNamedAndGetsNoKey(t *testing.T) {
	own, other := llmtest.New(t, llmtest.Rule{Reply: "own"}), llmtest.New(t, llmtest.Rule{Reply: "other"})
	own.Setenv()
	t.Setenv("OPENAI_API_KEY", "users-key")
	at := func(url string) string { return flow("x: {description: d, base_url: '"+url+"'}", askX) }
	named := engine.Options{Policy: policies.Policy{}.AllowNet(hostOf(own.URL), hostOf(other.URL))}

	_, err := loadAndRun(t, at(other.URL), engine.Options{Policy: policies.Default()})
	wantText(t, err, "--allow-net "+hostOf(other.URL))
	_, err = loadAndRun(t, at(other.URL)+"policy: {net: []}", named)
	wantText(t, err, "Network access blocked")

	result, err := loadAndRun(t, at(other.URL), named)
	wantOutput(t, result, err, "other")
	if requests := other.Requests(); len(requests) != 1 || requests[0].Header.Get("Authorization") != "" {
		t.Errorf("the other server got %v", requests)
	}
	result, err = loadAndRun(t, at(own.URL), named)
	wantOutput(t, result, err, "own")
	wantText(t, own.Requests()[0].Header, "Bearer users-key")

	redirector := httptest.NewServer(http.RedirectHandler(other.Endpoint().URL, http.StatusTemporaryRedirect))
	defer redirector.Close()
	_, err = loadAndRun(t, at(redirector.URL), engine.Options{Policy: policies.Policy{}.AllowNet(hostOf(redirector.URL))})
	if wantText(t, err, "307"); len(other.Requests()) != 1 {
		t.Error("the redirect was followed")
	}
}

func TestCredentialsReachTheirHeaderAndNothingElse(t *testing.T) {
	const value = "a-private-value"
	t.Setenv("PASS", value)
	server := llmtest.New(t, llmtest.Rule{Reply: "hello", Times: 1}, llmtest.Rule{Reply: "you sent " + value})
	server.Setenv()
	text := "shared: &shared {X-Pass: '${PASS}'}\n" + flow("x: {description: d, headers: *shared}", "a: {agents: [{agent: x, reset_context: false}]}")
	var none policies.Policy
	for i, policy := range []policies.Policy{none.AllowEnv("PASS"), none.AllowSecret("PASS", hostOf(server.URL))} {
		var told strings.Builder
		_, err := loadAndRun(t, text, engine.Options{Policy: policy, OnEvent: func(event engine.Event) { told.WriteString(asJSON(t, event)) }})
		if err != nil || strings.Contains(told.String(), value) || server.Requests()[i].Header.Get("X-Pass") != value {
			t.Errorf("got %v, the events %s and the requests %v", err, &told, server.Requests())
		}
	}
	for want, policy := range map[string]policies.Policy{"'PASS' is not set": none, "may not go to": none.AllowSecret("PASS", "api.example.com")} {
		result, err := loadAndRun(t, text, engine.Options{Policy: policy})
		if wantText(t, err, want); result != nil {
			t.Error("the run started")
		}
	}
}
