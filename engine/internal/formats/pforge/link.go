package pforge

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/suggest"
	"github.com/sluice-run/sluice/policies"
)

// maxSuggestions bounds the searches for a similar name, each of which reads all names.
const maxSuggestions = 20

// A reach sums up a tool together with all that it can come to call.
type reach struct {
	// Shell says that one of them is a cli tool.
	Shell bool `json:"shell,omitempty"`
	// Handlers lists their Go handlers.
	Handlers []string `json:"handlers,omitempty"`
	// Digest changes when any of them does.
	Digest string `json:"digest,omitempty"`
}

// A linker follows the steps of pipelines, and visits each tool once.
type linker struct {
	doc   *document.Document
	tools toolbox
	// path holds the pipelines under way, and heights how deep each finished tool nests.
	path    []string
	heights map[*tool]int64
	missing int
	tooDeep bool
}

// link gives each tool its reach, and reports steps that name no tool, lead in
// a circle or nest too deep.
func link(doc *document.Document, tools toolbox, all []*tool) {
	l := linker{doc: doc, tools: tools, heights: map[*tool]int64{}}
	for _, t := range all {
		l.visit(t)
	}
}

func (l *linker) visit(t *tool) int64 {
	height, done := l.heights[t]
	if done {
		return height
	}
	if t.Type == typePipeline || t.Reach.Handlers != nil {
		height = 1
	}
	most := l.doc.Policy.Max(policies.LimitNesting)
	if t.Type == typePipeline && int64(len(l.path)) > most {
		return height // the first on the path will report it
	}
	l.path = append(l.path, t.Name)
	digest := sha256.New()
	for _, s := range t.Stages {
		called := l.follow(s)
		if called == nil {
			continue
		}
		height = max(height, l.visit(called)+1)
		t.Reach.Shell = t.Reach.Shell || called.Reach.Shell
		t.Reach.Handlers = append(t.Reach.Handlers, called.Reach.Handlers...)
		digest.Write([]byte(called.Reach.Digest))
	}
	l.path, l.heights[t] = l.path[:len(l.path)-1], height
	if height > most && !l.tooDeep {
		l.tooDeep = true
		l.doc.Exceeded(t.node, policies.LimitNesting)
	}
	slices.Sort(t.Reach.Handlers)
	t.Reach.Handlers = slices.Compact(t.Reach.Handlers)
	_ = json.NewEncoder(digest).Encode(t) // all of it was JSON when it was read
	t.Reach.Digest = hex.EncodeToString(digest.Sum(nil))
	return height
}

// follow returns the tool of a step, or reports why that cannot be called.
func (l *linker) follow(s stage) *tool {
	called := l.tools[s.Tool]
	if called == nil {
		report := l.doc.Errorf(s.node, "Tool not found: %s", s.Tool)
		if l.missing++; l.missing <= maxSuggestions {
			if nearest, ok := suggest.Nearest(s.Tool, slices.Sorted(maps.Keys(l.tools))); ok {
				report.Hint("did you mean %q?", nearest)
			}
		}
		return nil
	}
	if i := slices.Index(l.path, s.Tool); i >= 0 {
		l.doc.Errorf(s.node, "a pipeline reaches itself, in the cycle %s → %s", strings.Join(l.path[i:], " → "), s.Tool)
		return nil
	}
	return called
}
