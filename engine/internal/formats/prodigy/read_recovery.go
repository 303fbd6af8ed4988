package prodigy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine/internal/document"
)

// recovery reads what follows a step's try: more tries, and its handlers.
func (r *reader) recovery(f document.Fields, s *step) {
	if node := f.Value("retry"); node != nil {
		again := r.doc.Fields(node, "retry")
		again.WarnUnknown("attempts", "initial_delay", "max_delay", "backoff")
		s.Retry = retry{
			Attempts:     atLeastOne(again, "attempts", 3),
			InitialDelay: delay(again, "initial_delay", time.Second),
			MaxDelay:     delay(again, "max_delay", 30*time.Second),
			Backoff:      oneOf(again, "backoff", "exponential", "linear", "fixed"),
		}
	}
	if node := f.Value("on_success"); node != nil {
		s.OnSuccess = r.oneOrMore(node, "on_success")
	}
	codes := r.doc.Fields(f.Value("on_exit_code"), "on_exit_code")
	s.OnExitCode = map[int][]step{}
	for key, node := range codes.Pairs() {
		code, err := strconv.ParseUint(key.Text, 10, 31)
		if err != nil {
			codes.Errorf(key, "%q is not an exit code", key.Text)
		}
		s.OnExitCode[int(code)] = r.oneOrMore(node, "on_exit_code")
	}
	if node := f.Value("on_failure"); node != nil && r.onFailure(node, s) {
		s.Tolerated = true
	}
}

func delay(f document.Fields, key string, otherwise time.Duration) time.Duration {
	if duration, err := time.ParseDuration(f.Text(key)); err == nil && duration == 0 {
		return 0
	}
	return cmp.Or(f.Duration(key), otherwise)
}

func (r *reader) oneOrMore(node *document.Node, what string) []step {
	if node.Is(document.List) {
		return r.steps(node, what)
	}
	return []step{r.step(node)}
}

// onFailure reads the handlers, and reports whether a failure that remains is tolerated.
func (r *reader) onFailure(node *document.Node, s *step) bool {
	switch {
	case node.Is(document.Bool):
		return node.Text == "true"
	case slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(node.Text)):
		r.doc.Errorf(node, "on_failure: %q would be run as a command", node.Text).Hint("write true or false")
		return false
	case !node.Is(document.Mapping):
		s.OnFailure = r.cleanup(node)
		return true
	}
	f := r.doc.Fields(node, "on_failure")
	switch {
	case f.Get("commands") != nil || f.Len() == 1 && f.Get("fail_workflow") != nil:
		f.WarnUnknown("commands", "fail_workflow")
		s.OnFailure = r.cleanup(f.List("commands"))
	default:
		s.OnFailure, s.Rounds = []step{r.step(node, "max_attempts", "max_retries", "fail_workflow", "commands")}, 1
		for _, key := range []string{"max_retries", "max_attempts"} {
			if f.Value(key) != nil {
				s.Rounds = f.Count(key)
			}
		}
	}
	return !f.Bool("fail_workflow")
}

// cleanup reads a text or a list, in which a text is a shell command unless it starts with "/".
func (r *reader) cleanup(node *document.Node) (steps []step) {
	switch {
	case node == nil || !r.doc.Spend(node, 0, stepWeight):
	case node.Is(document.List):
		if !r.doc.AllowsTasks(node, node.Len()) {
			return nil
		}
		for _, entry := range node.Items() {
			steps = append(steps, r.cleanup(entry)...)
		}
	case !node.Is(document.String) || node.Text == "":
		steps = []step{r.step(node)}
	case strings.HasPrefix(node.Text, "/"):
		steps = []step{{Claude: node.Text}}
	default:
		steps = []step{{Shell: node.Text}}
	}
	return steps
}
