package pforge

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// The types of a tool.
const (
	typeNative   = "native"
	typeCLI      = "cli"
	typeHTTP     = "http"
	typePipeline = "pipeline"
)

// defaultTimeout is that of cli and http tools.
const defaultTimeout = 30 * time.Second

// A tool is one of a file's tools. Its JSON holds all that bears on a call, and
// so not its description or its place.
type tool struct {
	Name    string        `json:"name"`
	Type    string        `json:"type"`
	Params  []param       `json:"params,omitempty"`
	Timeout time.Duration `json:"timeout,omitempty"`

	// Handler is the path of a native tool: of its Script, or else a kind of step.
	Handler string          `json:"handler,omitempty"`
	Script  *sandbox.Script `json:"script,omitempty"`
	CLI     *cliTool        `json:"cli,omitempty"`
	HTTP    *httpTool       `json:"http,omitempty"`
	Stages  []stage         `json:"steps,omitempty"`
	// Templated names the arguments that the templates of CLI or HTTP use.
	Templated []string `json:"templated,omitempty"`
	Reach     reach    `json:"reach"`

	description string
	node        *document.Node
	place       engine.Place
}

// A setting is a named text with templates: a variable, a header or a query's key.
type setting struct {
	Name     string `json:"name"`
	Template string `json:"template"`
}

type reader struct{ doc *document.Document }

// Read returns the server of a document, and records its problems there.
func Read(doc *document.Document) *Server {
	r, top := reader{doc}, doc.Fields(doc.Root, "")
	top.WarnUnknown("forge", "tools", "policy", "resources", "prompts", "state")
	for key := range top.Pairs() {
		if key.Text == "resources" || key.Text == "prompts" || key.Text == "state" {
			doc.Warnf(key, "%q has no effect: sluice serves tools alone", key.Text)
		}
	}
	top.Require("forge")
	forge := doc.Fields(top.Value("forge"), "forge")
	forge.WarnUnknown("name", "version", "description", "optimization", "transport")
	forge.Require("name")
	if transport := forge.Text("transport"); transport != "" && transport != "stdio" {
		doc.Warnf(forge.Get("transport"), "forge: the transport %q has no effect: sluice serves on stdio", transport)
	}
	server := &Server{Name: forge.Text("name"), Version: forge.Text("version"), tools: toolbox{}}
	list := top.List("tools")
	if list.Len() == 0 && (list != nil || top.Value("tools") == nil) {
		doc.Errorf(cmp.Or(list, doc.Root), "the file has no tools")
	}
	if !doc.AllowsTasks(list, list.Len()) {
		return server
	}
	var all []*tool
	for _, node := range list.Items() {
		t := r.tool(doc.Fields(node, "tool"))
		if all = append(all, t); server.tools[t.Name] != nil {
			doc.Errorf(t.node, "Duplicate tool name: %s", t.Name)
		} else if t.Name != "" {
			server.tools[t.Name] = t
		}
	}
	link(doc, server.tools, all)
	for _, t := range all {
		if server.tools[t.Name] == t {
			server.Offers = append(server.Offers, Offer{t.Name, t.description, t.schema(), t.Reach.Shell})
		}
	}
	return server
}

func (r *reader) tool(f document.Fields) *tool {
	if f.Require("name") {
		f.Name = f.Text("name")
	}
	t := &tool{
		Name: f.Name, Timeout: milliseconds(f, "timeout_ms"),
		description: f.Text("description"), node: f.Get("name"), place: r.doc.Place(f.Get("name")),
	}
	for name, node := range r.part(f, "params").Pairs() {
		t.Params = append(t.Params, r.param(name, node))
	}
	f.Require("type")
	t.Type = f.OneOf("type", typeNative, typeCLI, typeHTTP, typePipeline)
	known := func(keys ...string) {
		f.What = t.Type + " tool"
		f.WarnUnknown(append(keys, "type", "name", "description", "params", "timeout_ms")...)
	}
	switch t.Type {
	case typeNative:
		known("handler")
		r.native(f, t)
	case typeCLI:
		known("command", "args", "cwd", "env", "stream")
		r.cli(f, t)
	case typeHTTP:
		known("endpoint", "method", "headers", "query", "body", "auth", "retry")
		r.http(f, t)
	case typePipeline:
		known("steps")
		r.pipeline(f, t)
	default:
		f.WarnMisspelt("type", "name")
	}
	return t
}

func (r *reader) native(f document.Fields, t *tool) {
	f.Require("handler")
	handler := r.part(f, "handler")
	handler.WarnUnknown("path", "inline")
	if inline := handler.Get("inline"); inline != nil {
		r.doc.Warnf(inline, "tool %q: handler.inline has no effect", t.Name).Hint("put the code in a lambda file, and name it in handler.path")
	}
	t.Handler = handler.Text("path")
	_, isLambda := runtimes.LanguageOf(t.Handler)
	switch {
	case isLambda:
		t.Script = handler.Script("path", "")
	case strings.Contains(t.Handler, "::"):
		if t.Reach.Handlers = []string{t.Handler}; r.doc.Check && r.doc.Steps[t.Handler] == nil {
			r.doc.Warnf(handler.Get("path"), "tool %q: the handler %s is not registered", t.Name, t.Handler).
				Hint("name a lambda file instead, or register it through the Go API")
		}
	case handler.Is(document.Mapping):
		f.Errorf(cmp.Or(handler.Get("path"), handler.Node), "Invalid handler path %q", t.Handler).
			Hint("name a .js, .ts, .py or .wasm file, or a Go handler such as handlers::greet")
	}
}

// part returns a reader for a mapping within a tool.
func (r *reader) part(f document.Fields, key string) document.Fields {
	part := f
	part.What, part.Node = key+" of", f.Value(key)
	if part.Node != nil && !part.Is(document.Mapping) {
		f.Errorf(part.Node, "%s must be a mapping, not %v", key, part.Kind)
	}
	return part
}

// settings reads a mapping of texts. With lists, a list repeats its key.
func (r *reader) settings(f document.Fields, key string, lists bool) (settings []setting) {
	for name, part := range r.part(f, key).Entries() {
		value := part.Get(name.Text)
		texts := []string{value.Text}
		if lists && value.Is(document.List) {
			texts = part.Texts(name.Text)
		} else if value.Kind >= document.List {
			part.Errorf(value, "%s must be a text, not %v", name.Text, value.Kind)
		}
		if !r.doc.Spend(name, 0, len(name.Text)*len(texts)) {
			break
		}
		for _, text := range texts {
			settings = append(settings, setting{name.Text, text})
		}
	}
	return settings
}

func templatesOf(settings ...[]setting) (templates []string) {
	for _, s := range slices.Concat(settings...) {
		templates = append(templates, s.Template)
	}
	return templates
}

func milliseconds(f document.Fields, key string) time.Duration {
	return time.Duration(f.Count(key)) * time.Millisecond
}
