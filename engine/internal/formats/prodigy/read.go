package prodigy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/expr"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/sandbox"
)

// stepWeight is about what a step takes beside its text, which can be one letter.
const stepWeight = 256

type reader struct {
	doc      *document.Document
	settings settings
	// envWeight is the size of the workflow's env, of which each step holds a copy.
	envWeight int
}

func commandKeys() []string {
	return []string{"shell", "claude", "command", "write_file", "lambda", "python", "foreach", "handler"}
}

func optionKeys() []string {
	return []string{
		"id", "name", "capture", "capture_output", "capture_streams", "capture_format", "when", "timeout", "env", "working_dir",
		"output_file", "retry", "on_success", "on_exit_code", "on_failure", "allow_failure", "commit_required",
	}
}

// steps reads a list, which may be wrapped in "commands".
func (r *reader) steps(node *document.Node, what string) (steps []step) {
	if node.Is(document.Mapping) {
		f := r.doc.Fields(node, what)
		f.WarnUnknown("commands")
		f.Require("commands")
		node = f.List("commands")
	} else if node != nil && node.Kind != document.List {
		r.doc.Errorf(node, "%s must be a list of steps, not %v", what, node.Kind)
	}
	if !r.doc.AllowsTasks(node, node.Len()) {
		return nil
	}
	ids := map[string]bool{}
	for _, entry := range node.Items() {
		if r.doc.Exhausted() {
			break
		}
		s := r.step(entry)
		if ids[s.ID] && s.ID != "" {
			r.doc.Errorf(entry.Get("id"), "%s: duplicate id %q", what, s.ID)
			s.ID = ""
		}
		ids[s.ID], steps = true, append(steps, s)
	}
	return steps
}

func (r *reader) requiredSteps(node *document.Node, what string) []step {
	if list := cmp.Or(node.Get("commands"), node); list.Is(document.List) && list.Len() == 0 {
		r.doc.Errorf(list, "%s has no steps", what)
	}
	return r.steps(node, what)
}

func slashCommand(text string) string { return "/" + strings.TrimPrefix(text, "/") }

// step reads one step, whose mapping may hold the other keys too.
func (r *reader) step(node *document.Node, otherKeys ...string) step {
	s := step{place: r.doc.Place(node)}
	r.doc.Spend(node, 0, stepWeight+r.envWeight)
	if node.Is(document.String) && node.Text != "" {
		s.Claude = slashCommand(node.Text)
		return s
	}
	f := r.doc.Fields(node, "step")
	if !node.Is(document.Mapping) {
		return s
	}
	s.ID, s.Name = f.Text("id"), f.Text("name")
	f.Name = s.ID
	f.WarnUnknown(slices.Concat(commandKeys(), optionKeys(), otherKeys)...)
	r.command(f, &s, otherKeys)

	s.Timeout, s.Env, s.Dir, s.OutputFile = f.Duration("timeout"), r.env(f), f.Text("working_dir"), f.Text("output_file")
	s.CommitRequired, s.Tolerated = f.Bool("commit_required"), f.Bool("allow_failure")
	s.CaptureFormat = oneOf(f, "capture_format", "string", "json", "lines", "number", "boolean")
	for _, key := range []string{"capture", "capture_output"} {
		if name := f.Text(key); name != "" && !f.Get(key).Is(document.Bool) {
			if _, ok := vars.ParsePath(name); !ok {
				f.Errorf(f.Get(key), "%s must be the name of a variable, not %q", key, name)
			}
			s.CaptureAs = append(s.CaptureAs, name)
		}
	}
	if s.When = f.Text("when"); s.When != "" {
		if _, err := expr.Parse(s.When); err != nil {
			f.Errorf(f.Get("when"), "when is malformed: %v", err)
		}
	}
	r.recovery(f, &s)
	return s
}

func (r *reader) command(f document.Fields, s *step, otherKeys []string) {
	given := slices.DeleteFunc(commandKeys(), func(key string) bool { return f.Get(key) == nil })
	switch {
	case len(given) > 1:
		f.Errorf(f.Node, "it has more than one command: %s", strings.Join(given, " and ")).Hint("make a step of each")
		return
	case len(given) == 0 && s.Name != "" && isLegacy(f, otherKeys):
		s.Claude = slashCommand(s.Name)
		return
	case len(given) == 0:
		f.Errorf(f.Node, "it has no command").Hint("give it one of %s", strings.Join(commandKeys(), ", "))
		return
	case !f.Require(given[0]):
		return
	}
	switch key := given[0]; key {
	case "shell":
		s.Shell = f.Text(key)
	case "claude", "command":
		s.Claude = f.Text(key)
	case "lambda":
		s.Script = f.Script(key, "")
	case "python":
		s.Script = &sandbox.Script{Language: sandbox.Python, Source: f.Text(key), Name: key, Dir: r.doc.Dir, PrintIsOutput: true}
	case "write_file":
		s.Write = readFile(r.doc.Fields(f.Get(key), key))
	case "foreach":
		s.Foreach = r.foreach(r.doc.Fields(f.Get(key), key))
	case "handler":
		s.Handler = r.handler(r.doc.Fields(f.Get(key), key))
	}
}

// isLegacy reports whether a name stands alone. Beside a key that Prodigy does
// not have, it is more likely the label of a misspelt command than a prompt.
func isLegacy(f document.Fields, otherKeys []string) bool {
	known := slices.Concat(optionKeys(), otherKeys, []string{"args", "options", "metadata", "outputs", "analysis", "validate", "auto_commit"})
	for key := range f.Pairs() {
		if !slices.Contains(known, key.Text) {
			return false
		}
	}
	return true
}

func readFile(f document.Fields) *file {
	f.WarnUnknown("path", "content", "format", "mode", "create_dirs")
	f.Require("path")
	if f.Is(document.Mapping) && f.Get("content") == nil {
		f.Require("content")
	}
	write := &file{Path: f.Text("path"), Content: f.Text("content"), Format: oneOf(f, "format", "text", "json", "yaml"), CreateDirs: f.Bool("create_dirs")}
	if text := f.Text("mode"); text != "" {
		mode, err := strconv.ParseUint(strings.TrimPrefix(text, "0o"), 8, 9)
		if err != nil {
			f.Errorf(f.Get("mode"), `mode must be permissions in octal, such as "0644", not %q`, text)
		}
		write.Mode = new(uint32(mode))
	}
	return write
}

func (r *reader) foreach(f document.Fields) *mapSpec {
	f.WarnUnknown("foreach", "input", "do", "parallel", "max_items", "continue_on_error")
	spec := &mapSpec{Loop: true, Parallel: 1, MaxFailures: 1}
	key := "input"
	if f.Get("foreach") != nil {
		if key = "foreach"; f.Get("input") != nil {
			f.Errorf(f.Node, "it has both foreach and input")
		}
	}
	if f.Require(key) && f.Get(key).Is(document.List) {
		spec.List = f.Get(key).JSON()
	} else {
		spec.Input = f.Text(key)
	}
	if f.Require("do") {
		spec.Steps = r.requiredSteps(f.Get("do"), "do")
	}
	if !f.Get("parallel").Is(document.Bool) {
		spec.Parallel = atLeastOne(f, "parallel", 1)
	} else if f.Bool("parallel") {
		spec.Parallel = defaultParallel
	}
	if f.Bool("continue_on_error") {
		spec.OnFailure, spec.MaxFailures = engine.Continue, 0
	}
	spec.Query.MaxItems, spec.Least = maxItems(f), f.Get(key).Len()
	if most := spec.Query.MaxItems; most != nil {
		spec.Least = min(spec.Least, *most)
	}
	r.doc.AllowsTasks(f.Node, spec.tasksFor(spec.Least))
	return spec
}

func (r *reader) handler(f document.Fields) *handler {
	f.WarnUnknown("name", "attributes")
	h := &handler{Name: f.Text("name"), Attributes: []byte("{}")}
	if attributes := r.doc.Fields(f.Value("attributes"), "attributes"); attributes.Node != nil {
		h.Attributes = attributes.JSON()
	}
	switch {
	case !f.Require("name"):
	case slices.Contains([]string{"agent", "command", "http", "lambda", "swarmsdk"}, h.Name),
		strings.HasPrefix(h.Name, "pforge-"), strings.HasPrefix(h.Name, "prodigy-"):
		// Their specs are trusted to come from a format's reader.
		f.Errorf(f.Get("name"), "%q is one of sluice's own kinds of step", h.Name).Hint("register the handler under another name")
	case r.doc.Check && r.doc.Steps[h.Name] == nil:
		r.doc.Warnf(f.Get("name"), "the handler %s is not registered", h.Name).Hint("use a lambda step, or register it through the Go API")
	}
	return h
}

func (r *reader) env(f document.Fields) (env []variable) {
	entries := r.doc.Fields(f.Value("env"), "env")
	for name, entry := range entries.Entries() {
		switch {
		case name.Text == "" || strings.ContainsAny(name.Text, "=\x00"):
			entries.Errorf(name, "%q cannot be the name of a variable", name.Text)
		case entry.Get(name.Text).Is(document.Mapping):
			r.doc.Warnf(name, "env: %q has no effect, since secrets and profiles are not supported", name.Text).Hint("give it a plain text")
		default:
			env = append(env, variable{name.Text, entry.Text(name.Text)})
		}
	}
	return env
}

// oneOf reads one of some choices, of which the first is the default.
func oneOf(f document.Fields, key string, choices ...string) string {
	return cmp.Or(f.OneOf(key, choices...), choices[0])
}

func atLeastOne(f document.Fields, key string, otherwise int) int {
	if value := f.Value(key); value != nil && value.Text == "0" {
		f.Errorf(value, "%s must be 1 or more", key)
	}
	return cmp.Or(f.Count(key), otherwise)
}

func maxItems(f document.Fields) *int {
	if f.Value("max_items") == nil {
		return nil
	}
	return new(f.Count("max_items"))
}
