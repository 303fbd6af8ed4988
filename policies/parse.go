package policies

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// Bounds on a policy file, far above any real one. The parser's work grows
// faster than the text where brackets nest.
const (
	maxFileSize = 1 << 20
	maxBrackets = 1000
)

// A ParseError is one problem in a policy file.
type ParseError struct {
	Line, Column int
	Message      string
}

func (e *ParseError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// ParseFile reads a policy in YAML or JSON. Relative paths in it start at dir.
// The error joins a *ParseError for every problem.
func ParseFile(data []byte, dir string) (File, error) {
	text := strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
	if len(text) > maxFileSize || strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return File{}, &ParseError{1, 1, "too large or too deeply nested for a policy"}
	}
	tree, err := parser.ParseBytes([]byte(text), 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		return File{}, problemAt(syntax.GetToken(), syntax.GetMessage())
	} else if err != nil {
		return File{}, &ParseError{1, 1, err.Error()}
	}
	r := fileReader{dir: dir}
	for _, document := range tree.Docs {
		if document.Body != nil {
			r.eachKey(document.Body, r.readKey)
		}
	}
	return r.file, errors.Join(r.problems...)
}

// ParseTimeout reads a duration such as "30s" or "500ms". A bare number is seconds.
func ParseTimeout(text string) (time.Duration, error) {
	spelt := strings.ReplaceAll(strings.ToLower(text), " ", "")
	if _, err := strconv.ParseFloat(spelt, 64); err == nil {
		spelt += "s"
	}
	timeout, err := time.ParseDuration(spelt)
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("%q is not a duration such as 30s or 500ms", text)
	}
	return timeout, nil
}

// ParseMemory reads a memory limit such as "512MiB". It refuses one that no
// lambda could run in, which as a rule is a number that lacks its unit.
func ParseMemory(text string) (Size, error) {
	size, err := ParseSize(text)
	if err == nil && size < MiB {
		return 0, fmt.Errorf("%q is less than 1MiB: give a unit, as in 512MiB", text)
	}
	return size, err
}

type fileReader struct {
	dir      string
	file     File
	problems []error
}

func problemAt(at *token.Token, message string) *ParseError {
	if at == nil {
		return &ParseError{1, 1, message}
	}
	return &ParseError{at.Position.Line, at.Position.Column, message}
}

func (r *fileReader) report(node ast.Node, err error) {
	if err != nil {
		r.problems = append(r.problems, problemAt(node.GetToken(), err.Error()))
	}
}

func (r *fileReader) eachKey(node ast.Node, read func(key, value ast.Node)) {
	mapping, ok := node.(*ast.MappingNode)
	if !ok {
		r.report(node, errors.New("expected a mapping of keys to values"))
		return
	}
	for _, pair := range mapping.Values {
		read(pair.Key, pair.Value)
	}
}

func (r *fileReader) readKey(key, value ast.Node) {
	var err error
	f := &r.file
	switch name := text(key); name {
	case "read":
		f.read = r.list(value, r.path)
	case "write":
		f.write = r.list(value, r.path)
	case "net":
		f.net = r.hosts(value)
	case "env":
		f.env = r.list(value, asWritten)
	case "secrets":
		f.secrets = map[string][]string{}
		r.eachKey(value, r.readSecret)
	case "modules":
		f.modules = r.list(value, asWritten)
	case "shell":
		if allowed, ok := value.(*ast.BoolNode); ok {
			f.shell = &allowed.Value
		} else {
			err = errors.New("shell must be true or false")
		}
	case "timeout":
		f.timeout, err = ParseTimeout(text(value))
	case "memory":
		f.memory, err = ParseMemory(text(value))
	case "limits":
		f.limits = map[Limit]int64{}
		r.eachKey(value, r.readLimit)
	case "base":
		if f.strict = text(value) == "strict"; !f.strict && text(value) != "default" {
			err = errors.New("base must be strict or default")
		}
	default:
		r.report(key, unknownKey(name, []string{"read", "write", "net", "env", "secrets", "modules", "shell", "timeout", "memory", "limits", "base"}))
	}
	r.report(value, err)
}

func (r *fileReader) readSecret(name, hosts ast.Node) {
	r.file.secrets[text(name)] = r.list(hosts, func(host string) (string, error) {
		_, host, err := ParseSecret(text(name) + "=" + host)
		return host, err
	})
}

func (r *fileReader) readLimit(key, value ast.Node) {
	var names []string
	for _, limit := range AllLimits() {
		names = append(names, string(limit))
	}
	if !slices.Contains(names, text(key)) {
		r.report(key, unknownKey(text(key), names))
		return
	}
	limit := Limit(text(key))
	bound, err := limit.Parse(text(value))
	r.file.limits[limit] = bound
	r.report(value, err)
}

// text returns a scalar as written, and "" for anything else.
func text(node ast.Node) string {
	switch node.(type) {
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return node.GetToken().Value
	}
	return ""
}

// list reads a list of texts. One text is a list of one, and null or false an empty one.
func (r *fileReader) list(node ast.Node, convert func(string) (string, error)) []string {
	items := []ast.Node{node}
	switch node := node.(type) {
	case *ast.SequenceNode:
		items = node.Values
	case *ast.NullNode:
		if items = nil; node.GetToken().Value == "~" {
			r.report(node, errors.New(`a bare ~ is null in YAML: write "~" for the home folder, or [] for nothing`))
		}
	case *ast.BoolNode:
		if items = nil; node.Value {
			r.report(node, errors.New("true is not a right: list what may be used"))
		}
	}
	list := []string{}
	for _, item := range items {
		if text(item) == "" {
			r.report(item, errors.New("expected a text or a list of texts"))
			continue
		}
		entry, err := convert(text(item))
		r.report(item, err)
		list = append(list, entry)
	}
	return list
}

func (r *fileReader) hosts(node ast.Node) []string {
	if allowed, ok := node.(*ast.BoolNode); ok && allowed.Value {
		return []string{publicNet}
	}
	return r.list(node, ParseHost)
}

func asWritten(name string) (string, error) { return name, nil }

func (r *fileReader) path(path string) (string, error) {
	if path == "~" || strings.HasPrefix(path, "~/") {
		home, err := os.UserHomeDir()
		return filepath.Join(home, path[1:]), err
	}
	return ResolvePath(r.dir, path)
}
