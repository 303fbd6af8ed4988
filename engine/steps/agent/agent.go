// Package agent is the step for tasks that a language model answers, and that a
// second one may review.
//
// The environment names the endpoint: MIMIR_LLM_API, or else OPENAI_BASE_URL.
//
// The worker's replies are streamed. The phases are "worker-start",
// "worker-complete", "qc-start" and "qc-complete", with the details that
// Mimir's events of those names have. Each "worker-start" begins a new reply.
package agent

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/llm"
	"github.com/sluice-run/sluice/engine/internal/prompt"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// Kind is the step's key in the registry.
const Kind = "agent"

// A Spec is the [engine.Task.Spec] of an agent task.
type Spec struct {
	// Role is the system message.
	Role string `json:"role,omitempty"`
	// Prompt is the user message, before the outputs of the dependencies go in.
	Prompt string `json:"prompt,omitempty"`
	// Model is used unless the environment names one.
	Model string `json:"model,omitempty"`
	// QC, if set, has a second model review each answer.
	QC *QC `json:"qc,omitempty"`
}

// QC describes the review of an agent's answers.
type QC struct {
	Role     string   `json:"role"`
	Criteria []string `json:"criteria,omitempty"`
	// Attempts is the number of answers, in all, that may be reviewed.
	Attempts int `json:"attempts"`
}

// Step runs agent tasks.
type Step struct{}

// Veto keeps the run from starting if no endpoint is set.
func (Step) Veto(task *engine.Task, _ policies.Policy) error {
	_, err := endpointFor(task)
	return err
}

func endpointFor(task *engine.Task) (llm.Endpoint, error) {
	endpoint, err := llm.MimirEndpoint()
	if unset := runtimes.AsError(err); unset != nil {
		return endpoint, unset.WithHint("%s", strings.Replace(unset.Hint, "--pin ID=", "--pin "+task.ID+"=", 1))
	}
	return endpoint, nil
}

// Run asks the model, and under QC asks again until a reply passes.
func (Step) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	spec, err := engine.SpecOf[Spec](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	endpoint, err := endpointFor(job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	a := assignment{job: job, spec: spec, endpoint: endpoint, prompt: prompt.Build(spec.Prompt, engine.Upstream(job.Inputs))}
	outcome, err := a.complete(ctx)
	outcome.Tokens = a.tokens
	return outcome, err
}

// An assignment is one try of a task, through all its attempts.
type assignment struct {
	job      *engine.Job
	spec     Spec
	endpoint llm.Endpoint
	prompt   string
	tokens   engine.Tokens
}

func (a *assignment) complete(ctx context.Context) (engine.Outcome, error) {
	request := a.prompt
	for attempt := 1; ; attempt++ {
		answer, err := a.work(ctx, attempt, request)
		if err != nil || a.spec.QC == nil {
			return engine.Outcome{Output: answer}, err
		}
		review, err := a.review(ctx, attempt, answer)
		if err != nil {
			return engine.Outcome{}, err
		}
		outcome := engine.Outcome{Output: answer, QC: review}
		if review.Passed {
			return outcome, nil
		}
		if attempt >= a.spec.QC.Attempts {
			return outcome, runtimes.Errorf(runtimes.KindAgent, "QC verification failed on attempt %d of %[1]d, with a score of %v: %s",
				attempt, review.Score, strings.Join(review.Issues, "; "))
		}
		request = retryPrompt(a.prompt, review)
	}
}

func (a *assignment) work(ctx context.Context, attempt int, request string) (string, error) {
	a.job.Phase("worker-start", map[string]any{
		"phase": "worker", "attemptNumber": attempt, "isRetry": attempt > 1,
		"message": fmt.Sprintf("The worker is on attempt %d", attempt),
	})
	start := time.Now()
	answer, err := a.ask(ctx, "MIMIR_WORKER_MODEL", a.spec.Role, request, a.job.Stream)
	if err != nil {
		return "", err
	}
	a.job.Phase("worker-complete", map[string]any{
		"phase": "worker", "duration": time.Since(start).Milliseconds(), "toolCalls": 0, "message": "The worker has answered",
	})
	return answer, nil
}

func (a *assignment) review(ctx context.Context, attempt int, answer string) (*sandbox.QCResult, error) {
	a.job.Phase("qc-start", map[string]any{
		"phase": "qc", "attemptNumber": attempt, "message": fmt.Sprintf("QC is reviewing attempt %d", attempt),
	})
	text, err := a.ask(ctx, "MIMIR_QC_MODEL", a.spec.QC.Role, reviewPrompt(a.prompt, answer, a.spec.QC.Criteria), nil)
	if err != nil {
		return nil, err
	}
	review := parseReview(text)
	details := map[string]any{
		"phase": "qc", "attemptNumber": attempt, "passed": review.Passed, "score": review.Score,
		"message": fmt.Sprintf("QC passed with a score of %v", review.Score),
	}
	if !review.Passed {
		details["message"] = fmt.Sprintf("QC failed with a score of %v", review.Score)
		details["gap"] = map[string]any{"feedback": review.Feedback, "issues": review.Issues, "requiredFixes": review.RequiredFixes}
	}
	a.job.Phase("qc-complete", details)
	return review, nil
}

// ask holds a new conversation of one turn.
func (a *assignment) ask(ctx context.Context, modelVariable, role, text string, onText func(string)) (string, error) {
	var messages []llm.Message
	if role != "" {
		messages = append(messages, llm.Message{Role: "system", Content: role})
	}
	reply, err := llm.Complete(ctx, llm.Request{
		Endpoint: a.endpoint,
		Model:    cmp.Or(os.Getenv(modelVariable), os.Getenv("MIMIR_DEFAULT_MODEL"), a.spec.Model),
		Messages: append(messages, llm.Message{Role: "user", Content: text}),
		OnText:   onText,
	})
	a.tokens.Input += reply.Tokens.Input
	a.tokens.Output += reply.Tokens.Output
	if err == nil && strings.TrimSpace(reply.Message.Content) == "" {
		err = runtimes.Errorf(runtimes.KindAgent, "the reply is empty: the model called a tool, and an agent task has none")
	}
	return reply.Message.Content, err
}
