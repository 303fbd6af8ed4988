package prodigy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/policies"
)

// A scope is the state that one step hands to the next: its variables. It holds
// nothing that differs between two runs with the same outputs.
type scope struct {
	Captures map[string]capture `json:"captures,omitempty"`
	// Steps holds the steps with an id, and "last", "shell" and "claude".
	Steps map[string]summary `json:"steps,omitempty"`
	// Given holds "item", "map" and their like.
	Given map[string]json.RawMessage `json:"given,omitempty"`
	// Previous is the last step of this list that succeeded.
	Previous *previous `json:"previous,omitempty"`

	// Owner is the task of the run to which a nested step belongs, and OuterEnv what its surroundings add.
	Owner    string     `json:"owner,omitempty"`
	OuterEnv []variable `json:"outerEnv,omitempty"`
	// Automation holds the entries that tell a command which item it works on.
	Automation []string `json:"automation,omitempty"`
}

type summary struct {
	Output   string `json:"output"`
	ExitCode int    `json:"exit_code"`
	Success  bool   `json:"success"`
}

type capture struct {
	// Value is absent where it is the text of Stdout.
	Value    json.RawMessage `json:"value,omitempty"`
	Stdout   string          `json:"stdout"`
	Stderr   string          `json:"stderr"`
	ExitCode int             `json:"exit_code"`
	Success  bool            `json:"success"`
	Duration float64         `json:"duration"`
}

func (c capture) value() json.RawMessage {
	if c.Value == nil {
		return vars.Encode(c.Stdout)
	}
	return c.Value
}

type previous struct {
	ID     string `json:"id"`
	Title  string `json:"title,omitempty"`
	Lambda string `json:"lambda,omitempty"`
	Output string `json:"output"`
}

func readScope(state json.RawMessage) (scope, error) {
	s := scope{Captures: map[string]capture{}, Steps: map[string]summary{}, Given: map[string]json.RawMessage{}}
	if state == nil {
		return s, nil
	}
	if err := json.Unmarshal(state, &s); err != nil {
		return s, fmt.Errorf("reading the variables: %w", err)
	}
	return s, nil
}

// A frame is all that one task can see.
type frame struct {
	job      *engine.Job
	settings settings
	phase    string
	scope
	// names holds the texts from env and --var, and environment what commands get of them.
	names       map[string]string
	environment []string
	// inserted counts the bytes that references have stood for, up to the limit on an
	// input: variables that each repeat the one before would double until memory ran out.
	inserted int64
}

func newFrame(job *engine.Job, settings settings, phase string) (*frame, error) {
	scope, err := readScope(job.State())
	return &frame{job: job, settings: settings, phase: phase, scope: scope}, err
}

// loadEnv gives the frame the workflow's env, and that of its surroundings.
func (f *frame) loadEnv() error {
	f.names, f.environment = map[string]string{}, nil
	maps.Copy(f.names, f.settings.Vars)
	if _, err := f.expandEnv(f.settings.Env); err != nil {
		return err
	}
	for _, v := range f.OuterEnv {
		f.set(v)
	}
	return nil
}

// expandEnv sets variables in order, and returns them with their values.
func (f *frame) expandEnv(env []variable) (set []variable, err error) {
	for _, v := range env {
		if given, ok := f.settings.Vars[v.Name]; ok {
			v.Value = given
		} else if v.Value, err = f.expand(v.Value); err != nil {
			return nil, invalid("env "+v.Name, err)
		}
		f.set(v)
		set = append(set, v)
	}
	return set, nil
}

func (f *frame) set(v variable) {
	f.names[v.Name], f.environment = v.Value, append(f.environment, v.Name+"="+v.Value)
}

func (f *frame) owner() string { return cmp.Or(f.Owner, f.job.Task.ID) }

func (f *frame) expand(text string) (string, error) {
	text, err := vars.Expand(text, f.lookup)
	return text, f.orTooMuch(err)
}

// orTooMuch returns err, unless lookup has given up at its limit.
func (f *frame) orTooMuch(err error) error {
	if most := f.job.Policy.Max(policies.LimitInput); f.inserted > most {
		return policies.LimitInput.Exceeded(most)
	}
	return err
}

// expandJSON expands the references in the strings of a value.
func (f *frame) expandJSON(value vars.Value) (out json.RawMessage, err error) {
	if value.Type == gjson.String {
		text, err := f.expand(value.Str)
		return vars.Encode(text), err
	}
	if value.Type != gjson.JSON {
		return json.RawMessage(value.Raw), nil
	}
	var entries []string
	value.ForEach(func(key, child vars.Value) bool {
		if out, err = f.expandJSON(child); value.IsObject() {
			entries = append(entries, key.Raw+":"+string(out))
		} else {
			entries = append(entries, string(out))
		}
		return err == nil
	})
	return json.RawMessage(value.Raw[:1] + strings.Join(entries, ",") + value.Raw[len(value.Raw)-1:]), err
}

// lookup finds a path. A name may itself hold dots, and the longest one wins.
func (f *frame) lookup(path vars.Path) vars.Value {
	const mostParts = 64 // of one name
	for length := min(len(path), mostParts); length > 0 && f.orTooMuch(nil) == nil; length-- {
		value := f.find(strings.Join(path[:length], "."), path[length:])
		if f.inserted += int64(len(value.Raw)); value.Exists() && f.orTooMuch(nil) == nil {
			return value
		}
	}
	return vars.Value{}
}

func (f *frame) find(name string, below vars.Path) vars.Value {
	if value := below.In(gjson.ParseBytes(f.Given[name])); value.Exists() {
		return value
	}
	if c, ok := f.Captures[name]; ok {
		value := below.In(gjson.ParseBytes(c.value()))
		if c.Value = nil; !value.Exists() {
			value = below.In(vars.Of(c))
		}
		if value.Exists() {
			return value
		}
	}
	// Alone, an id or "last" is no variable, and so stays free for the shell.
	if s, ok := f.Steps[name]; ok && len(below) > 0 {
		return below.In(vars.Of(s))
	}
	if text, ok := f.names[name]; ok {
		return below.In(vars.Of(text))
	}
	return vars.Value{}
}
