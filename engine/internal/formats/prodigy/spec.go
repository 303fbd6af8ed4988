package prodigy

import (
	"encoding/json"
	"iter"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/items"
	"github.com/sluice-run/sluice/sandbox"
)

const (
	phaseSteps  = "steps"
	phaseSetup  = "setup"
	phaseMap    = "map"
	phaseReduce = "reduce"
)

// settings are what holds for every step of a run.
type settings struct {
	Env             []variable        `json:"env,omitempty"`
	Vars            map[string]string `json:"vars,omitempty"`
	SkipPermissions bool              `json:"skipPermissions,omitempty"`
	// Durations says that the file asks how long a step took. If not, states
	// leave it out, so that a step that runs again can leave the same state.
	Durations bool `json:"durations,omitempty"`
}

type variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type stepSpec struct {
	Settings settings `json:"settings,omitzero"`
	Phase    string   `json:"phase"`
	// First says that the step starts its list.
	First bool  `json:"first,omitempty"`
	Step  *step `json:"step"`
}

// A step is one entry of a list, with exactly one of its first six fields set.
type step struct {
	Shell   string          `json:"shell,omitempty"`
	Claude  string          `json:"claude,omitempty"`
	Write   *file           `json:"write,omitempty"`
	Script  *sandbox.Script `json:"script,omitempty"`
	Foreach *mapSpec        `json:"foreach,omitempty"`
	Handler *handler        `json:"handler,omitempty"`

	ID             string        `json:"id,omitempty"`
	Name           string        `json:"name,omitempty"`
	CaptureAs      []string      `json:"captureAs,omitempty"`
	CaptureFormat  string        `json:"captureFormat,omitempty"`
	When           string        `json:"when,omitempty"`
	Timeout        time.Duration `json:"timeout,omitempty"`
	Env            []variable    `json:"env,omitempty"`
	Dir            string        `json:"dir,omitempty"`
	OutputFile     string        `json:"outputFile,omitempty"`
	CommitRequired bool          `json:"commitRequired,omitempty"`

	Retry      retry          `json:"retry,omitzero"`
	OnSuccess  []step         `json:"onSuccess,omitempty"`
	OnExitCode map[int][]step `json:"onExitCode,omitempty"`
	OnFailure  []step         `json:"onFailure,omitempty"`
	// Rounds is how often OnFailure and then the step may run. With zero, OnFailure runs once and alone.
	Rounds    int  `json:"rounds,omitempty"`
	Tolerated bool `json:"tolerated,omitempty"`

	place engine.Place
}

type file struct {
	Path       string  `json:"path"`
	Content    string  `json:"content"`
	Format     string  `json:"format,omitempty"`
	Mode       *uint32 `json:"mode,omitempty"`
	CreateDirs bool    `json:"createDirs,omitempty"`
}

type handler struct {
	Name       string          `json:"name"`
	Attributes json.RawMessage `json:"attributes"`
}

type retry struct {
	Attempts     int           `json:"attempts"`
	InitialDelay time.Duration `json:"initialDelay"`
	MaxDelay     time.Duration `json:"maxDelay"`
	Backoff      string        `json:"backoff"`
}

// A mapSpec is a map or a foreach: where its items come from, and what is done for each.
type mapSpec struct {
	Settings settings `json:"settings,omitzero"`
	Phase    string   `json:"phase"`
	// Loop marks a foreach, whose Input is always a command, and which may have a List in its place.
	Loop  bool            `json:"loop,omitempty"`
	Input string          `json:"input,omitempty"`
	List  json.RawMessage `json:"list,omitempty"`
	// Least is how many items it is known to have before the run.
	Least int         `json:"-"`
	Query items.Query `json:"query,omitzero"`

	Steps       []step           `json:"steps"`
	Worktrees   bool             `json:"worktrees,omitempty"`
	Parallel    int              `json:"parallel"`
	Timeout     time.Duration    `json:"timeout,omitempty"`
	OnFailure   engine.OnFailure `json:"onFailure,omitempty"`
	MaxFailures int              `json:"maxFailures,omitempty"`
}

func (m *mapSpec) local() string {
	if !m.Worktrees {
		return ""
	}
	return "git worktrees"
}

// tasksFor returns how many steps it takes, at least, to do them all for so many items.
func (m *mapSpec) tasksFor(items int) int {
	each := int64(len(m.Steps))
	for i := range m.Steps {
		if loop := m.Steps[i].Foreach; loop != nil {
			each += int64(loop.tasksFor(loop.Least))
		}
	}
	return int(min(min(each, math.MaxInt32)*int64(items), math.MaxInt32))
}

// allSteps yields the steps of a list, and all that they hold.
func allSteps(steps []step) iter.Seq[*step] {
	return func(yield func(*step) bool) {
		anyStep(steps, func(s *step) bool { return !yield(s) })
	}
}

// anyStep reports whether a step of a list, or one that it holds, passes a test.
func anyStep(steps []step, test func(*step) bool) bool {
	for i := range steps {
		s := &steps[i]
		if test(s) || anyStep(s.OnSuccess, test) || anyStep(s.OnFailure, test) || s.Foreach != nil && anyStep(s.Foreach.Steps, test) {
			return true
		}
		for _, code := range slices.Sorted(maps.Keys(s.OnExitCode)) {
			if anyStep(s.OnExitCode[code], test) {
				return true
			}
		}
	}
	return false
}

func (s *step) runsCommand() bool { return s.Shell != "" || s.Claude != "" }

// needsShell also counts git, which commit_required runs.
func (s *step) needsShell() bool {
	return s.runsCommand() || s.CommitRequired || s.Foreach != nil && s.Foreach.Input != ""
}

func handlersIn(steps []step) (names []string) {
	for s := range allSteps(steps) {
		if s.Handler != nil {
			names = append(names, s.Handler.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func scriptsIn(steps []step) (scripts []sandbox.Script) {
	for s := range allSteps(steps) {
		if s.Script != nil {
			scripts = append(scripts, *s.Script)
		}
	}
	return scripts
}
