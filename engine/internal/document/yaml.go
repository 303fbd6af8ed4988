package document

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/sluice-run/sluice/policies"
)

// A yamlConverter turns the parser's tree into nodes. An alias shares its anchor's nodes.
type yamlConverter struct {
	doc     *Document
	anchors map[*yaml.Node]anchor
	// text is what the parser reads, which may be masked.
	text   string
	masked bool
	// deepest is the greatest depth so far within the innermost anchor.
	deepest, maxDepth int64
	failed            bool
}

type anchor struct {
	node   Node
	height int64
}

func parseYAML(d *Document) *Node {
	if weighMarks(d.Text) > d.budget.most.values {
		d.exceeded(nil, policies.LimitValues, fmt.Sprintf(", and in YAML each comma, colon, dash or bracket counts as %d to %d", lightMark, heavyMark))
		return nil
	}
	c := yamlConverter{doc: d, anchors: map[*yaml.Node]anchor{}, maxDepth: d.Policy.Max(policies.LimitNesting)}
	c.text, c.masked = mask(d.Text)
	loader, err := yaml.NewLoader(strings.NewReader(c.text), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthFunc(c.checkDepth))))
	root := &Node{}
	for err == nil && !c.failed {
		var part yaml.Node
		switch err = loader.Load(&part); {
		case err != nil || part.Content[0].Tag == "!!null":
		case root.Kind == Null:
			*root = c.convert(part.Content[0], 0)
		default:
			d.Errorf(placeOf(part.Content[0]), "a second YAML document starts here, and a file holds one")
			return root
		}
	}
	if errors.Is(err, io.EOF) {
		return root
	}
	if err != nil {
		c.report(err)
	}
	return nil
}

func (c *yamlConverter) checkDepth(depth int, _ *yaml.DepthContext) error {
	if c.failed = int64(depth) > c.maxDepth; c.failed {
		return policies.LimitNesting.Exceeded(c.maxDepth)
	}
	return nil
}

func placeOf(from *yaml.Node) *Node { return &Node{Line: int32(from.Line), Column: int32(from.Column)} }

func (c *yamlConverter) convert(from *yaml.Node, depth int64) Node {
	if from.Anchor == "" {
		return c.value(from, depth)
	}
	deepest := c.deepest
	c.deepest = depth
	node := c.value(from, depth)
	c.anchors[from] = anchor{node, c.deepest - depth}
	c.deepest = max(c.deepest, deepest)
	return node
}

func (c *yamlConverter) value(from *yaml.Node, depth int64) Node {
	node := *placeOf(from)
	if c.failed = c.failed || !c.doc.Spend(&node, 1, 0); c.failed {
		return node
	}
	switch from.Kind {
	case yaml.AliasNode:
		return c.alias(from, depth)
	case yaml.ScalarNode:
		return c.scalar(from)
	}
	if isOwnTag(from.Tag) {
		c.doc.Errorf(&node, "the YAML tag %s has no meaning here", from.Tag).Hint(quoteIt)
	}
	if !c.reach(&node, depth+1) {
		return node
	}
	if from.Kind == yaml.MappingNode {
		return c.mapping(from, depth+1)
	}
	node.Kind, node.children = List, make([]Node, len(from.Content))
	for i, item := range from.Content {
		node.children[i] = c.convert(item, depth+1)
	}
	return node
}

// reach reports whether values may nest so deep.
func (c *yamlConverter) reach(at *Node, depth int64) bool {
	if c.deepest = max(c.deepest, depth); depth > c.maxDepth {
		c.doc.Exceeded(at, policies.LimitNesting)
		c.failed = true
	}
	return !c.failed
}

const quoteIt = `put a text that starts with "!" in quotes`

// isOwnTag reports whether a tag is none of YAML's. No format has any, so it is
// the start of a text such as "!done" or "! grep TODO", which it would reverse.
func isOwnTag(tag string) bool { return !strings.HasPrefix(tag, "!!") }

func (c *yamlConverter) scalar(from *yaml.Node) Node {
	node := *placeOf(from)
	node.Kind, node.Text = String, from.Value
	if c.masked {
		node.Text = unmask(from.Value, from.Style&yaml.DoubleQuotedStyle != 0)
	}
	switch tag := from.Tag; {
	case tag == "!!null":
		node.Kind, node.Text, node.tilde = Null, "", from.Value == "~"
	case tag == "!!bool":
		node.Kind, node.Text = Bool, strconv.FormatBool(slices.Contains([]string{"true", "yes", "on", "y"}, strings.ToLower(from.Value)))
	case tag == "!!int" || tag == "!!float":
		node.Kind = Number
	case !isOwnTag(tag):
	case from.Value == "" && from.Style&^yaml.TaggedStyle == 0:
		node.Text = tag
	default:
		c.doc.Errorf(&node, "YAML takes %s for a tag, which has no meaning here", tag).Hint(quoteIt)
	}
	return node
}

func (c *yamlConverter) alias(from *yaml.Node, depth int64) Node {
	at := placeOf(from)
	target, ended := c.anchors[from.Alias]
	if !ended {
		c.doc.Errorf(at, "invalid YAML: the alias *%s stands inside its own anchor", from.Value)
	}
	if c.failed = !ended || !c.reach(at, depth+target.height) || !c.doc.Repeat(at, &target.node); c.failed {
		return *at
	}
	return target.node
}

func (c *yamlConverter) mapping(from *yaml.Node, depth int64) Node {
	node := *placeOf(from)
	node.Kind, node.children = Mapping, make([]Node, 0, len(from.Content))
	var merged []Node
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, value := c.convert(from.Content[i], depth), c.convert(from.Content[i+1], depth)
		switch merges := from.Content[i].Tag == "!!merge"; {
		case merges && value.Kind == List:
			merged = append(merged, value.children...)
		case merges:
			merged = append(merged, value)
		case key.Kind >= List:
			c.doc.Errorf(&key, "a key must be a text, not %v", key.Kind).Hint("if this is a {{template}}, put it in quotes")
		case key.Kind == Null || key.Kind == Bool:
			key.Text = from.Content[i].Value
			fallthrough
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
		if c.failed = !c.doc.Spend(&other, other.Len(), 0); c.failed { // merges can nest
			return
		}
		for key, value := range other.Pairs() {
			if !present[key.Text] {
				present[key.Text] = true
				into.children = append(into.children, *key, *value)
			}
		}
	}
}

// appendNumber respells a number that only YAML has, such as 0x1F or 1_000. One that JSON lacks
// becomes a text, and so do digits after a zero, which are a postcode more often than octal.
func appendNumber(out []byte, text string) []byte {
	if isJSONNumber(text) {
		return append(out, text...)
	}
	digits := strings.ReplaceAll(text, "_", "")
	if len(digits) > 1 && digits[0] == '0' && strings.Trim(digits, "0123456789") == "" {
		return appendString(out, text)
	}
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return strconv.AppendInt(out, whole, 10)
	}
	if number, err := strconv.ParseFloat(digits, 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
		return strconv.AppendFloat(out, number, 'g', -1, 64)
	}
	return appendString(out, text)
}
