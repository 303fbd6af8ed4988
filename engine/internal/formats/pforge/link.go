package pforge

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/policies"
)

// A reach sums up a tool together with all that it can come to call.
type reach struct {
	// Shell says that one of them is a cli tool.
	Shell bool `json:"shell,omitempty"`
	// Handlers lists their Go handlers.
	Handlers []string `json:"handlers,omitempty"`
	// Digest changes when any of them does.
	Digest string `json:"digest,omitempty"`
}

// An extent is how deep a tool's calls nest, and how many steps they take in all.
type extent struct{ height, steps int64 }

// A linker follows the steps of pipelines, and visits each tool once.
type linker struct {
	doc   *document.Document
	tools toolbox
	names []string
	// path holds the pipelines under way, and onPath where each stands in it.
	path     []string
	onPath   map[string]int
	finished map[*tool]extent
}

// link gives each tool its reach, and reports steps that name no tool, lead in
// a circle, nest too deep or multiply past the limit.
func link(doc *document.Document, tools toolbox, all []*tool) {
	l := linker{doc: doc, tools: tools, onPath: map[string]int{}, finished: map[*tool]extent{}}
	for _, t := range all {
		l.names = append(l.names, t.Name)
	}
	for _, t := range all {
		l.visit(t)
	}
}

func (l *linker) visit(t *tool) extent {
	own, done := l.finished[t]
	if done || l.doc.Exhausted() {
		return own
	}
	if t.Type == typePipeline || t.Reach.Handlers != nil {
		own.height = 1
	}
	if !l.within(t, policies.LimitNesting, int64(len(l.path))+own.height) {
		return own
	}
	l.onPath[t.Name], l.path = len(l.path), append(l.path, t.Name)
	digest := sha256.New()
	for _, s := range t.Stages {
		called := l.follow(s)
		if called == nil {
			continue
		}
		inner := l.visit(called)
		own.height, own.steps = max(own.height, inner.height+1), own.steps+inner.steps+1
		t.Reach.Shell = t.Reach.Shell || called.Reach.Shell
		if l.doc.Spend(s.node, len(called.Reach.Handlers), lengthOf(called.Reach.Handlers)) {
			t.Reach.Handlers = append(t.Reach.Handlers, called.Reach.Handlers...)
		}
		digest.Write([]byte(called.Reach.Digest))
	}
	delete(l.onPath, t.Name)
	l.path, l.finished[t] = l.path[:len(l.path)-1], own
	if l.within(t, policies.LimitNesting, own.height) && l.within(t, policies.LimitTasks, own.steps) {
		slices.Sort(t.Reach.Handlers)
		t.Reach.Handlers = slices.Compact(t.Reach.Handlers)
		_ = json.NewEncoder(digest).Encode(t) // all of it was JSON when it was read
		t.Reach.Digest = hex.EncodeToString(digest.Sum(nil))
	}
	return own
}

func lengthOf(texts []string) (total int) {
	for _, text := range texts {
		total += len(text)
	}
	return total
}

// within reports whether the file is still within its limits, and records the first that it passes.
func (l *linker) within(t *tool, limit policies.Limit, value int64) bool {
	if value > l.doc.Policy.Max(limit) {
		l.doc.Exceeded(t.node, limit)
	}
	return !l.doc.Exhausted()
}

// follow returns the tool of a step, or reports why that cannot be called.
func (l *linker) follow(s stage) *tool {
	called := l.tools[s.Tool]
	if called == nil {
		l.doc.Errorf(s.node, "Tool not found: %s", s.Tool).Suggest(s.Tool, l.names)
		return nil
	}
	if i, underWay := l.onPath[s.Tool]; underWay {
		l.doc.Errorf(s.node, "a pipeline reaches itself, in the cycle %v → %s", route(l.path[i:]), s.Tool)
		return nil
	}
	return called
}

// A route is spelt out only for a problem that is listed.
type route []string

func (r route) String() string { return fmt.Sprintf("%.2000s", strings.Join(r, " → ")) }
