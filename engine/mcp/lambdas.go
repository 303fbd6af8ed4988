package mcp

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// scriptName is what errors and meta call a script that has no file.
const scriptName = "script"

// ServeLambdas serves run_lambda and check_lambda, which take a script as an argument.
func (s *Server) ServeLambdas(ctx context.Context, in io.Reader, out io.Writer) error {
	return s.serve(ctx, sdk.Implementation{Name: "sluice", Version: s.Version}, []tool{
		{describeRun(s.Policy), s.runLambda},
		{describeCheck(), s.checkLambda},
	}, in, out)
}

// runLambda answers with the output or the error, and then with any logs and warnings.
func (s *Server) runLambda(ctx context.Context, arguments json.RawMessage, progress func(string)) *sdk.CallToolResult {
	call, err := readCall(arguments)
	if err != nil {
		return s.failure(err)
	}
	call.Policy, call.OnLog = s.Policy, func(log sandbox.Log) { progress(log.String()) }
	result, err := s.Engine.Sandbox.Run(ctx, call)
	answer := success(result.Output)
	if err != nil {
		answer = s.failure(err)
	}
	var notes []string
	for _, log := range result.Logs {
		notes = append(notes, log.String())
	}
	for _, warning := range result.Warnings {
		s.warn(warning)
		notes = append(notes, "warning: "+warning)
	}
	if len(notes) > 0 {
		answer.Content = append(answer.Content, &sdk.TextContent{Text: strings.Join(notes, "\n")})
	}
	return answer
}

func (s *Server) checkLambda(ctx context.Context, arguments json.RawMessage, _ func(string)) *sdk.CallToolResult {
	call, err := readCall(arguments)
	if err == nil {
		_, err = s.Engine.Sandbox.Check(ctx, call.Script, s.Policy)
	}
	if err != nil {
		return s.failure(err)
	}
	return success("ok")
}

func readCall(arguments json.RawMessage) (sandbox.Call, error) {
	const usage = `give "language" and "script" as strings, and any "inputs" as a list of strings`
	var given struct {
		Language string            `json:"language"`
		Script   *string           `json:"script"`
		Inputs   []json.RawMessage `json:"inputs"`
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&given); err != nil {
		return sandbox.Call{}, fmt.Errorf("%s; %s", argumentFault(err), usage)
	}
	if given.Script == nil {
		return sandbox.Call{}, errors.New(`the argument "script" is missing; ` + usage)
	}
	language, known := runtimes.ParseLanguage(given.Language)
	if !known || language == sandbox.Wasm {
		return sandbox.Call{}, fmt.Errorf(`the argument "language" must be javascript, typescript or python, not %q`, given.Language)
	}
	texts := make([]string, len(given.Inputs))
	for i, input := range given.Inputs {
		// Models often pass data where its JSON text was asked for, and mean the same.
		if input[0] != '"' || json.Unmarshal(input, &texts[i]) != nil {
			texts[i] = string(input)
		}
	}
	input := sandbox.Texts(texts...)
	input.Meta = sandbox.Meta{TransformerID: scriptName, LambdaName: scriptName, DependencyCount: len(texts), ExecutionID: strings.ToLower(rand.Text())}
	return sandbox.Call{Script: sandbox.Script{Language: language, Source: *given.Script, Name: scriptName}, Input: input}, nil
}

// argumentFault words an error of encoding/json without Go's names for things.
func argumentFault(err error) string {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return strings.Replace(err.Error(), "json: unknown field", "unknown argument", 1)
	case mismatch.Field == "":
		return "the arguments are not an object"
	}
	return fmt.Sprintf("the argument %q cannot be a JSON %s", mismatch.Field, mismatch.Value)
}
