package document

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/sluice-run/sluice/policies"
)

// nodeWeight is what each value that an alias repeats counts, beside its text,
// towards the limit on a workflow's size.
const nodeWeight = 128

// A yamlConverter turns the parser's tree into nodes. An alias shares its
// anchor's nodes, but is weighed as a copy, since readers will walk it as one.
type yamlConverter struct {
	doc     *Document
	anchors map[string]anchor
	weight  int64 // of all values so far
	aliased int64 // of those that aliases repeated
	deepest int64
	failed  bool
}

type anchor struct {
	node           Node
	weight, height int64
}

func parseYAML(d *Document) *Node {
	tokens := lexer.Tokenize(strings.ReplaceAll(d.Text, "\r\n", "\n"))
	if at := tooDeep(tokens, d.Policy.Max(policies.LimitNesting)); at != nil {
		d.Exceeded(nodeAt(at), policies.LimitNesting)
		return nil
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		d.Errorf(nodeAt(syntax.GetToken()), "invalid YAML: %s", syntax.GetMessage())
		return nil
	} else if err != nil {
		d.Errorf(nil, "invalid YAML: %v", err)
		return nil
	}
	c := yamlConverter{doc: d, anchors: map[string]anchor{}}
	var root *Node
	for _, part := range file.Docs {
		if part.Body == nil || part.Body.Type() == ast.DirectiveType {
			continue
		}
		if root != nil {
			d.Errorf(nodeAt(part.Body.GetToken()), "a second YAML document starts here, and a file holds one workflow")
			break
		}
		root = new(c.convert(part.Body, 0))
	}
	if root == nil {
		d.Errorf(nil, "the file is empty")
	}
	if c.failed {
		return nil
	}
	return root
}

// tooDeep returns the token at which nesting passes the limit. It runs before
// the parser, whose work grows with the square of the depth.
func tooDeep(tokens token.Tokens, limit int64) *token.Token {
	var brackets int
	var indents []int
	indent := func(at *token.Token) {
		for len(indents) > 0 && indents[len(indents)-1] >= at.Position.Column {
			indents = indents[:len(indents)-1]
		}
		indents = append(indents, at.Position.Column)
	}
	for _, t := range tokens {
		switch {
		case t.Type == token.SequenceStartType || t.Type == token.MappingStartType:
			brackets++
		case t.Type == token.SequenceEndType || t.Type == token.MappingEndType:
			brackets = max(brackets-1, 0)
		case brackets > 0:
		case t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType:
			indent(t)
		case t.Type == token.MappingValueType && t.Prev != nil:
			indent(t.Prev)
		}
		if int64(brackets+len(indents)) > limit {
			return t
		}
	}
	return nil
}

func nodeAt(t *token.Token) *Node {
	if t == nil || t.Position == nil {
		return &Node{}
	}
	return &Node{Line: int32(t.Position.Line), Column: int32(t.Position.Column)}
}

func (c *yamlConverter) convert(from ast.Node, depth int64) Node {
	if from == nil || c.failed {
		return Node{}
	}
	node := *nodeAt(from.GetToken())
	c.deepest = max(c.deepest, depth)
	switch from := from.(type) {
	case *ast.AnchorNode:
		return c.anchor(from, depth)
	case *ast.AliasNode:
		return c.alias(from.Value.GetToken().Value, node, depth)
	case *ast.MappingKeyNode:
		return c.convert(from.Value, depth)
	case *ast.TagNode:
		node = c.convert(from.Value, depth)
		if from.Start.Value == "!!str" && node.Kind < String {
			node.Kind = String
		}
	case *ast.MappingNode:
		node = c.mapping(node, from.Values, depth+1)
	case *ast.MappingValueNode:
		node = c.mapping(node, []*ast.MappingValueNode{from}, depth+1)
	case *ast.SequenceNode:
		node.Kind = List
		for _, item := range from.Values {
			node.children = append(node.children, c.convert(item, depth+1))
		}
	case *ast.NullNode:
	case *ast.BoolNode:
		node.Kind, node.Text = Bool, strconv.FormatBool(from.Value)
	case *ast.IntegerNode, *ast.FloatNode:
		node.Kind, node.Text = Number, from.GetToken().Value
	case *ast.LiteralNode:
		node.Kind, node.Text = String, from.Value.Value
	default:
		node.Kind, node.Text = String, from.GetToken().Value
	}
	c.weight += nodeWeight + int64(len(node.Text))
	return node
}

func (c *yamlConverter) anchor(from *ast.AnchorNode, depth int64) Node {
	weight, deepest := c.weight, c.deepest
	c.deepest = depth
	node := c.convert(from.Value, depth)
	c.anchors[from.Name.GetToken().Value] = anchor{node, c.weight - weight, c.deepest - depth}
	c.deepest = max(c.deepest, deepest)
	return node
}

func (c *yamlConverter) alias(name string, at Node, depth int64) Node {
	target, known := c.anchors[name]
	c.weight += target.weight
	c.aliased += target.weight
	c.deepest = max(c.deepest, depth+target.height)
	switch {
	case !known:
		c.doc.Errorf(&at, "invalid YAML: no anchor &%s comes before this alias", name)
	case c.aliased > c.doc.Policy.Max(policies.LimitWorkflow):
		c.doc.Exceeded(&at, policies.LimitWorkflow)
	case c.deepest > c.doc.Policy.Max(policies.LimitNesting):
		c.doc.Exceeded(&at, policies.LimitNesting)
	default:
		return target.node
	}
	c.failed = true
	return at
}

func (c *yamlConverter) mapping(node Node, pairs []*ast.MappingValueNode, depth int64) Node {
	node.Kind = Mapping
	var merged []Node
	for i, pair := range pairs {
		key, value := c.convert(pair.Key, depth), c.convert(pair.Value, depth)
		if i == 0 {
			node.Line, node.Column = key.Line, key.Column // the parser's own place is the colon
		}
		switch {
		case pair.Key.IsMergeKey() && value.Kind == List:
			merged = append(merged, value.children...)
		case pair.Key.IsMergeKey():
			merged = append(merged, value)
		case key.Kind >= List:
			c.doc.Errorf(&key, "a key must be a text, not %v", key.Kind).Hint("if this is a {{template}}, put it in quotes")
		default:
			key.Kind = String
			node.children = append(node.children, key, value)
		}
	}
	if !c.failed {
		c.doc.checkKeys(node.children)
		c.merge(&node, merged)
	}
	return node
}

// merge adds the keys of other mappings that a mapping lacks, as "<<" asks.
func (c *yamlConverter) merge(into *Node, others []Node) {
	if len(others) == 0 {
		return
	}
	present := map[string]bool{}
	for key := range into.Pairs() {
		present[key.Text] = true
	}
	for _, other := range others {
		if other.Kind != Mapping {
			c.doc.Errorf(&other, "<< merges mappings, not %v", other.Kind)
		}
		for key, value := range other.Pairs() {
			if !present[key.Text] {
				present[key.Text] = true
				into.children = append(into.children, *key, *value)
			}
		}
	}
}

// jsonNumber respells a number that only YAML has, such as 0x1F or 1_000.
func jsonNumber(text string) string {
	if isJSONNumber(text) {
		return text
	}
	if number := token.ToNumber(text); number != nil {
		return fmt.Sprint(number.Value)
	}
	return strconv.Quote(text)
}
