// Package prompt makes the first message of an agent task, as Mimir does.
package prompt

import (
	"cmp"
	"strings"

	"github.com/sluice-run/sluice/sandbox"
)

// Build puts each dependency's output where the template names it, or
// else before the prompt so far.
func Build(template string, dependencies []sandbox.TaskResult) string {
	var replacements []string
	lastNamed := -1
	for i, dependency := range dependencies {
		if strings.Contains(template, placeholder(dependency)) {
			replacements, lastNamed = append(replacements, placeholder(dependency), outputOf(dependency)), i
		}
	}
	// In one pass, so that no output is searched for placeholders.
	prompt := strings.NewReplacer(replacements...).Replace(template)
	for i, dependency := range dependencies {
		heading := "[Previous Lambda Output (" + dependency.LambdaName + ")]"
		switch {
		case strings.Contains(template, placeholder(dependency)):
			continue
		case dependency.WorkerOutput != nil:
			heading = "[Previous Task Output (" + dependency.TaskID + ")]"
		case i > lastNamed && strings.TrimSpace(prompt) == "": // a placeholder whose turn is yet to come is not blank
			prompt = outputOf(dependency)
			continue
		}
		prompt = heading + "\n" + outputOf(dependency) + "\n\n[Task Prompt]\n" + prompt
	}
	return prompt
}

func placeholder(dependency sandbox.TaskResult) string {
	return "{Previous task output: " + dependency.TaskID + "}"
}

func outputOf(dependency sandbox.TaskResult) string {
	return *cmp.Or(dependency.WorkerOutput, dependency.TransformerOutput)
}
