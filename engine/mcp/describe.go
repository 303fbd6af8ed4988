package mcp

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice-run/sluice/policies"
)

var (
	//go:embed run_lambda.txt
	runLambdaText string
	//go:embed lambda.schema.json
	lambdaSchema string
)

// describeRun gives hints that follow the policy, since clients choose by them
// whether to ask the user before a call.
func describeRun(policy policies.Policy) sdk.Tool {
	fetches := len(policy.Net)+len(policy.PublicNet) > 0
	return sdk.Tool{
		Name:        "run_lambda",
		Description: runLambdaText + describeRights(policy),
		InputSchema: json.RawMessage(lambdaSchema),
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: len(policy.Write) == 0 && !fetches, OpenWorldHint: &fetches},
	}
}

func describeCheck() sdk.Tool {
	return sdk.Tool{
		Name:        "check_lambda",
		Description: `Parse a script for run_lambda without running it. The answer is "ok", or the syntax error with its line. Types and rights are not checked.`,
		InputSchema: json.RawMessage(lambdaSchema),
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}
}

// describeRights tells a model what it may reach, so that it need not find out by failing.
func describeRights(policy policies.Policy) string {
	hosts := slices.Concat(policy.Net, policy.PublicNet)
	if i := slices.Index(hosts[len(policy.Net):], policies.AnyHost); i >= 0 {
		hosts[len(policy.Net)+i] = "any public host"
	}
	packages := slices.Concat(policy.Modules, policy.OnlyDependencies)
	if policy.Dependencies {
		packages = append(packages, "the dependencies in package.json")
	}
	lines := []string{
		"Read files: " + list(slices.Concat(policy.Read, policy.Write)),
		"Write files: " + list(policy.Write),
		"Fetch: " + list(hosts),
		"Environment: " + list(policy.Env),
		"Packages: " + list(packages),
	}
	for _, name := range slices.Sorted(maps.Keys(policy.Secrets)) {
		lines = append(lines, fmt.Sprintf("Secret: the variable %s holds a placeholder, which works in headers sent to %s", name, list(policy.Secrets[name])))
	}
	lines = append(lines, fmt.Sprintf("Limits: %s, %s", policy.MaxTime(), policy.MaxMemory()))
	return strings.Join(lines, "\n")
}

func list(names []string) string { return cmp.Or(strings.Join(names, ", "), "none") }
