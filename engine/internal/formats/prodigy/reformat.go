package prodigy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/policies"
)

const indent = "  "

// reformat checks and lays out the content of a write_file.
func reformat(content, format string, policy policies.Policy) (string, error) {
	if format != "json" && format != "yaml" {
		return content, nil
	}
	// Our own reader bounds what aliases and nesting can make of a short text.
	doc := document.Parse(document.Source{Name: "content." + format, Text: content, Policy: policy})
	if err := doc.Err(); err != nil {
		return "", fmt.Errorf("the content is not valid %s: %s", strings.ToUpper(format), err.Error())
	}
	if most := policy.Max(policies.LimitOutput); indentation(doc.Root, 0) > most {
		return "", policies.LimitOutput.Exceeded(most)
	}
	if format == "yaml" {
		out, err := yaml.Dump(yamlOf(doc.Root), yaml.WithIndent(len(indent)), yaml.WithCompactSeqIndent(), yaml.WithLineWidth(-1))
		return string(out), err
	}
	var out bytes.Buffer
	err := json.Indent(&out, []byte(strings.TrimSpace(content)), "", indent)
	return out.String() + "\n", err
}

// indentation returns how many bytes laying a value out can add to it.
func indentation(node *document.Node, depth int64) int64 {
	total := depth * int64(len(indent)*(1+strings.Count(node.Text, "\n")))
	for _, item := range node.Items() {
		total += indentation(item, depth+1)
	}
	for _, value := range node.Pairs() {
		total += indentation(value, depth+1)
	}
	return total
}

func yamlOf(node *document.Node) *yaml.Node {
	out := &yaml.Node{Kind: yaml.ScalarNode, Value: node.Text}
	switch node.Kind {
	case document.Null:
		out.Value = "null"
	case document.String:
		out.SetString(node.Text)
		if isBooleanOfOld(node.Text) {
			out.Style = yaml.DoubleQuotedStyle
		}
	case document.List:
		out.Kind = yaml.SequenceNode
		for _, item := range node.Items() {
			out.Content = append(out.Content, yamlOf(item))
		}
	case document.Mapping:
		out.Kind = yaml.MappingNode
		for key, value := range node.Pairs() {
			out.Content = append(out.Content, yamlOf(key), yamlOf(value))
		}
	default:
	}
	return out
}

// isBooleanOfOld reports whether a reader of YAML 1.1, such as PyYAML, would take a bare text for true or false.
func isBooleanOfOld(text string) bool {
	switch strings.ToLower(text) {
	case "yes", "no", "on", "off":
		return true
	}
	return false
}
