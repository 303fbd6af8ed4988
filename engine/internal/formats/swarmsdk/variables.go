package swarmsdk

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/formats/internal/shell"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// maxUnset is how many unset variables are reported.
const maxUnset = 100

// reference matches ${NAME} and ${NAME:=default}. Other forms are left to the shell.
var reference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\{([A-Za-z_]\w*)(:=[^}]*)?\}`)
})

// expand replaces the references in a text. Those that have neither a value
// nor a default stay as they are, and their names are returned.
func expand(text string, lookup func(name string) (string, bool)) (expanded string, unset []string) {
	expanded = reference().ReplaceAllStringFunc(text, func(match string) string {
		parts := reference().FindStringSubmatch(match)
		if value, ok := lookup(parts[1]); ok {
			return value
		}
		if fallback := parts[2]; fallback != "" {
			return fallback[len(":="):]
		}
		unset = append(unset, parts[1])
		return match
	})
	return expanded, unset
}

func isSecret(policy policies.Policy, name string) bool {
	_, secret := policy.Secrets[name]
	return secret
}

// lookupEnv finds the variables that a policy grants, which are all of them if
// it lets commands run. A secret counts only in a header.
func lookupEnv(policy policies.Policy, name string, inHeader bool) (string, bool) {
	if isSecret(policy, name) && !inHeader || !policy.Shell && policy.CheckEnv(name) != nil {
		return "", false
	}
	return os.LookupEnv(name)
}

func notSet(policy policies.Policy, name string) *sandbox.Error {
	err := runtimes.Errorf(sandbox.KindSyntax, "Environment variable '%s' is not set", name)
	switch {
	case isSecret(policy, name):
		return err.WithHint("as a secret, it counts only in an agent's headers")
	case policy.Shell || policy.CheckEnv(name) == nil:
		return err.WithHint("set it, or give it a default as in ${%s:=default}", name)
	}
	return err.WithHint("it counts as set only with --allow-env %s", name)
}

// An expander replaces the references in a file's values, in place.
type expander struct {
	policy policies.Policy
	// done keeps a value that aliases share from being expanded twice.
	done map[*document.Node]bool
	// open holds the values that still refer to an unset variable.
	open  map[*document.Node]bool
	unset map[string]bool
	used  []string // the variables that were set
	// vetoes has a hidden task for each unset variable. That leaves the file
	// valid, and keeps it from running whichever nodes are pinned.
	vetoes []engine.Task
}

func newExpander(doc *document.Document) *expander {
	return &expander{policy: doc.Policy, done: map[*document.Node]bool{}, open: map[*document.Node]bool{}, unset: map[string]bool{}}
}

// expandFile takes the file's own policy first, since that binds the rest.
func (e *expander) expandFile(doc *document.Document) {
	for _, key := range []string{"workflow", "swarm"} {
		section := doc.Root.Get(key)
		e.setAside(section.Get("all_agents"))
		for _, agent := range section.Get("agents").Pairs() {
			e.setAside(agent)
		}
		for _, node := range section.Get("nodes").Pairs() {
			e.done[node.Get("input_command")], e.done[node.Get("output_command")] = true, true // see bindCommand
		}
	}
	if own := doc.Root.Get("policy"); own.Is(document.Mapping) {
		e.walk(doc, own)
		e.policy = doc.OwnPolicy().Narrow(e.policy)
	}
	e.walk(doc, doc.Root)
}

// setAside spares an agent's headers, which are expanded for each request, so
// that credentials are never stored with a run.
func (e *expander) setAside(agent *document.Node) {
	for _, value := range agent.Get("headers").Pairs() {
		e.done[value] = true
	}
}

func (e *expander) walk(doc *document.Document, node *document.Node) {
	if node.Is(document.String) && strings.Contains(node.Text, "${") && !e.done[node] {
		e.done[node] = true
		if values := e.valuesFor(doc, node, false); !doc.Exhausted() {
			node.Text, _ = expand(node.Text, lookupIn(values))
		}
	}
	for _, item := range node.Items() {
		e.walk(doc, item)
	}
	for _, value := range node.Pairs() {
		e.walk(doc, value)
	}
}

// valuesFor returns the variables that a value refers to, and reports those that it lacks.
func (e *expander) valuesFor(doc *document.Document, value *document.Node, inHeader bool) map[string]string {
	var values map[string]string
	_, unset := expand(value.Text, func(name string) (string, bool) {
		found, isSet := lookupEnv(e.policy, name, inHeader)
		if isSet && doc.Spend(value, 0, len(found)) {
			if values == nil {
				values = map[string]string{}
			}
			if values[name] = found; !slices.Contains(e.used, name) {
				e.used = append(e.used, name)
			}
		}
		return "", isSet
	})
	for _, name := range unset {
		if e.open[value] = true; e.unset[name] || len(e.unset) >= maxUnset {
			continue
		}
		e.unset[name] = true
		problem := notSet(e.policy, name)
		doc.Warnf(value, "%s", problem.Summary()).Hint("%s", problem.Hint)
		e.vetoes = append(e.vetoes, engine.Task{
			ID: "${" + name + "}", Step: kindNode, Spec: nodeSpec{Unset: name}, Hidden: true, Labels: map[string]any{"kind": "variable"}, Place: doc.Place(value),
		})
	}
	return values
}

func lookupIn(values map[string]string) func(name string) (string, bool) {
	return func(name string) (string, bool) {
		value, ok := values[name]
		return value, ok
	}
}

// bindCommand gives a command its values as variables, where SwarmSDK pastes them
// in for the shell to run. A default is the file's own text, and is still pasted.
func bindCommand(command string, values map[string]string) (shell.Command, error) {
	return shell.Template{Script: command, Split: true, Replace: func(script string, mark func(shell.Reference) string) string {
		script, _ = expand(script, func(name string) (string, bool) {
			value, isSet := values[name]
			if !isSet {
				return "", false
			}
			return mark(shell.Reference{Source: "${" + name + "}", Value: func() (string, error) { return value, nil }}), true
		})
		return script
	}}.Bind()
}
