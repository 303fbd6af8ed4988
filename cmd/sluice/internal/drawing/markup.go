package drawing

import (
	"fmt"
	"strings"
	"unicode"
)

// Mermaid returns the graph as a flowchart. Nodes go by numbers, so that no id
// can be taken for a keyword.
func (g *Graph) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart TD\n")
	for i, n := range g.nodes {
		text := mermaidText(n.id)
		if n.title != "" {
			text += "<br>" + mermaidText(n.title)
		}
		if n.agent {
			fmt.Fprintf(&out, "  n%d([\"%s\"])\n", i, text)
		} else {
			fmt.Fprintf(&out, "  n%d[\"%s\"]\n", i, text)
		}
		if n.hidden {
			fmt.Fprintf(&out, "  style n%d stroke-dasharray: 4\n", i)
		}
		for _, e := range n.needs {
			arrow := "-->"
			if e.orderOnly {
				arrow = "-.->"
			}
			fmt.Fprintf(&out, "  n%d %s n%d\n", e.from, arrow, i)
		}
	}
	return out.String()
}

// mermaidText writes as entities all that Mermaid, Markdown or HTML could read
// as syntax.
func mermaidText(text string) string {
	var out strings.Builder
	runes := []rune(text)
	isWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]) || unicode.IsMark(runes[i]))
	}
	for i, r := range runes {
		if isWord(i) || strings.ContainsRune(" -_", r) && isWord(i-1) && isWord(i+1) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	// Mermaid takes a line with "direction TB" anywhere in it for that statement.
	return strings.ReplaceAll(out.String(), "direction ", "direction#32;")
}

// DOT returns the graph in the language of Graphviz.
func (g *Graph) DOT() string {
	// Graphviz reads HTML entities in plain labels too.
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`).Replace
	var out strings.Builder
	fmt.Fprintf(&out, "digraph \"%s\" {\n  node [shape=box];\n", escape(g.name))
	for i, n := range g.nodes {
		text := escape(n.id)
		if n.title != "" {
			text += `\n` + escape(n.title)
		}
		fmt.Fprintf(&out, "  n%d [label=\"%s\"", i, text)
		if n.agent {
			out.WriteString(", shape=ellipse")
		}
		if n.hidden {
			out.WriteString(", style=dashed")
		}
		out.WriteString("];\n")
		for _, e := range n.needs {
			style := ""
			if e.orderOnly {
				style = " [style=dashed]"
			}
			fmt.Fprintf(&out, "  n%d -> n%d%s;\n", e.from, i, style)
		}
	}
	out.WriteString("}\n")
	return out.String()
}
