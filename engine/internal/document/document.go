// Package document is the one reader of JSON and YAML files: a tree of values
// that know their places, and readers that collect every problem in it.
package document

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// A Source is a file's text, and what its reader was told.
type Source struct {
	Text string
	// Name is what problems call the file.
	Name string
	// JSON reads the text as JSON, whatever its name.
	JSON bool
	// Dir is the absolute folder where its paths start.
	Dir string
	// Policy gives the limits.
	Policy policies.Policy
	// Confined lets the workflow name only files that Policy may read.
	Confined bool

	// Prompt, Tool and Vars are the arguments of the run, for formats that take them.
	Prompt string
	Tool   string
	Vars   map[string]string
	// ClaudeSkipPermissions starts the claude program with its permission prompts off.
	ClaudeSkipPermissions bool
	// Check asks for the whole file, with no such arguments, and for a warning
	// of each Go handler that Steps lacks.
	Check bool
	Steps map[string]engine.Step
}

// A Document is a parsed source, and what has been found wrong with it so far.
type Document struct {
	Source
	// Root is nil if the text does not parse, and null for YAML that holds nothing.
	Root *Node
	// Files lists what ReadFile was asked for.
	Files []string

	problems, warnings findings
	budget             *budget
	unknown            map[[2]string]bool
	scripts            map[scriptKey]*sandbox.Script
	ownPolicy          *policies.Settings
}

// New returns a document that is not parsed, to record problems in.
func New(source Source) *Document {
	return &Document{Source: source, budget: newBudget(source.Policy), unknown: map[[2]string]bool{}, scripts: map[scriptKey]*sandbox.Script{}}
}

// Parse reads a source as JSON or as YAML, by its name or else its first character.
func Parse(source Source) *Document { return New(source).parse() }

// ParseIncluded parses a text that d has read from another file, and that counts towards d's limits.
func (d *Document) ParseIncluded(name, text string) *Document {
	included := New(d.Source)
	included.Name, included.Text, included.budget = name, text, d.budget
	return included.parse()
}

func (d *Document) parse() *Document {
	start := strings.TrimLeft(d.Text, " \t\r\n")
	extension := strings.ToLower(filepath.Ext(d.Name))
	looksLikeJSON := strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[")
	switch notText, nul := userfile.CheckText(d.Name, d.Text), strings.IndexByte(d.Text, 0); {
	case notText != nil:
		d.Add(notText)
	case nul >= 0:
		d.Errorf(d.nodeAt(nul), "a NUL character stands here, as in UTF-16 with no byte order mark").Hint("save the file as UTF-8")
	case !d.JSON && extension != ".json" && (extension == ".yaml" || extension == ".yml" || !looksLikeJSON):
		d.Root = parseYAML(d)
	case start == "":
		d.Errorf(nil, "the file is empty")
	default:
		d.Root = parseJSON(d)
	}
	return d
}

// nodeAt returns the place of an offset in the text.
func (d *Document) nodeAt(offset int) *Node { return placeIn(d.Text, offset) }

func placeIn(text string, offset int) *Node {
	before := text[:min(offset, len(text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return &Node{Line: int32(strings.Count(before, "\n") + 1), Column: int32(utf8.RuneCountInString(line) + 1)}
}

// Place returns where a node stands.
func (d *Document) Place(at *Node) engine.Place {
	if at == nil {
		return engine.Place{File: d.Name}
	}
	return engine.Place{File: d.Name, Line: int(at.Line), Column: int(at.Column)}
}

// checkKeys reports each key that stands twice among a mapping's children.
func (d *Document) checkKeys(children []Node) {
	const fewKeys = 24 // up to which comparing them all is quicker than a map
	var seen map[string]bool
	if len(children) > 2*fewKeys {
		seen = make(map[string]bool, len(children)/2)
	}
	for i := 0; i < len(children); i += 2 {
		key := &children[i]
		twice := seen[key.Text]
		if seen != nil {
			seen[key.Text] = true
		}
		for j := 0; seen == nil && j < i && !twice; j += 2 {
			twice = children[j].Text == key.Text
		}
		if twice {
			d.Errorf(key, "duplicate key %q", key.Text)
		}
	}
}
