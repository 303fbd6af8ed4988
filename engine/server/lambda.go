package server

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// scriptName is what errors and meta call a script that has no file.
const scriptName = "script"

type lambdaRequest struct {
	Language string          `json:"language"`
	Script   *string         `json:"script"`
	Inputs   []string        `json:"inputs"`
	Input    *sandbox.Input  `json:"input"`
	Policy   json.RawMessage `json:"policy"`
	Effects  bool            `json:"effects"`
}

// A callReport is how one call ended.
type callReport struct {
	Status     engine.Status    `json:"status"`
	Output     string           `json:"output"`
	DurationMs float64          `json:"durationMs"`
	Logs       []sandbox.Log    `json:"logs"`
	Error      *sandbox.Error   `json:"error,omitempty"`
	Warnings   []string         `json:"warnings"`
	Effects    []sandbox.Effect `json:"effects,omitzero"`
}

func (s *Server) runLambda(w http.ResponseWriter, r *http.Request) error {
	data, err := s.readBody(w, r)
	if err != nil {
		return err
	}
	if err := s.checkInputCount(data); err != nil {
		return err
	}
	var request lambdaRequest
	if err := decodeJSON(data, &request); err != nil {
		return err
	}
	script, err := s.script(request.Language, request.Script)
	if err != nil {
		return err
	}
	call := sandbox.Call{Script: script, Dir: s.options.Dir, Record: request.Effects}
	if call.Policy, err = s.narrowed(request.Policy); err != nil {
		return err
	}
	switch {
	case request.Input == nil:
		call.Input = sandbox.Texts(request.Inputs...)
		call.Input.Meta = sandbox.Meta{
			TransformerID: scriptName, LambdaName: scriptName,
			DependencyCount: len(request.Inputs), ExecutionID: strings.ToLower(rand.Text()),
		}
	case len(request.Inputs) > 0:
		return refuse(http.StatusBadRequest, `give either "input" or "inputs", not both`)
	default:
		call.Input = *request.Input
	}
	return reply(w, http.StatusOK, s.call(r.Context(), call))
}

// checkInputCount comes before the request is decoded, where an upstream task of three bytes takes hundreds.
func (s *Server) checkInputCount(body []byte) error {
	most := s.options.Policy.Max(policies.LimitTasks)
	if int64(len(body)) <= most {
		return nil
	}
	var counts struct {
		Inputs itemCount
		Input  struct{ Tasks itemCount }
	}
	_ = json.Unmarshal(body, &counts) // decoding will say what is wrong
	if int64(counts.Inputs+counts.Input.Tasks) > most {
		return refuse(http.StatusRequestEntityTooLarge, "a lambda may have at most %d inputs: raise the limit with --max-tasks", most)
	}
	return nil
}

func (s *Server) script(language string, source *string) (script sandbox.Script, err error) {
	if source == nil {
		return script, refuse(http.StatusBadRequest, `the field "script" is missing`)
	}
	var known bool
	if script.Language, known = runtimes.ParseLanguage(language); !known {
		return script, refuse(http.StatusBadRequest, `"language" must be javascript, typescript, python or wasm, not %q`, language)
	}
	script.Name, script.Dir = scriptName, s.options.Dir
	script.Source, err = decodeSource(script.Language, *source)
	return script, err
}

// decodeSource reads a script as it travels in JSON, which cannot hold a module's bytes as they are.
func decodeSource(language sandbox.Language, source string) (string, error) {
	if language != sandbox.Wasm {
		return source, nil
	}
	module, err := base64.StdEncoding.DecodeString(source)
	if err != nil {
		return "", refuse(http.StatusBadRequest, `for wasm, "script" must be the module in base64: %v`, err)
	}
	return string(module), nil
}

func encodeSource(script sandbox.Script) string {
	if script.Language == sandbox.Wasm {
		return base64.StdEncoding.EncodeToString([]byte(script.Source))
	}
	return script.Source
}

func (s *Server) call(ctx context.Context, call sandbox.Call) callReport {
	defer s.lambdas.turn(ctx)()
	result, err := s.options.Engine.Sandbox.Run(ctx, call)
	report := callReport{
		Status: engine.Success, Output: result.Output, DurationMs: float64(result.Duration.Microseconds()) / 1000,
		Logs: listOf(result.Logs), Warnings: listOf(result.Warnings),
	}
	if result.Record != nil {
		report.Effects = result.Record.Effects()
	}
	outcome := string(engine.Success)
	if errors.Is(err, context.Canceled) {
		report.Status, outcome = engine.Cancelled, string(engine.Cancelled)
	} else if err != nil {
		report.Status, report.Error = engine.Failure, runtimes.AsError(err)
		outcome = string(report.Error.Kind)
	}
	s.metrics.lambdas.WithLabelValues(string(call.Script.Language), outcome).Observe(result.Duration.Seconds())
	return report
}

// listOf makes sure that a list is [] in JSON, and never null.
func listOf[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
