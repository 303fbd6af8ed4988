package document

import (
	"encoding/json"
	"iter"
)

// A Kind is the type of a [Node].
type Kind uint8

// The kinds of a node.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Mapping
)

func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "a text", "a list", "a mapping"}[k]
}

// A Node is a value and its place. Its methods take a nil node as an absent value.
type Node struct {
	Kind Kind
	// tilde marks a null written as "~", by which people also mean their home folder.
	tilde bool
	// Line and Column count from 1, columns in characters.
	Line, Column int32
	// Text is a string's value, a number as written, or "true" or "false".
	Text string
	// children holds a list's items, or a mapping's keys and values by turns.
	children []Node
}

// Is reports whether the node is there and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Len returns the number of a list's items or a mapping's keys.
func (n *Node) Len() int {
	switch {
	case n.Is(List):
		return len(n.children)
	case n.Is(Mapping):
		return len(n.children) / 2
	}
	return 0
}

// Items yields a list's items.
func (n *Node) Items() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		for i := 0; n.Is(List) && i < len(n.children); i++ {
			if !yield(i, &n.children[i]) {
				return
			}
		}
	}
}

// Pairs yields a mapping's keys and values in the order of the file.
func (n *Node) Pairs() iter.Seq2[*Node, *Node] {
	return func(yield func(key, value *Node) bool) {
		for i := 0; n.Is(Mapping) && i < len(n.children); i += 2 {
			if !yield(&n.children[i], &n.children[i+1]) {
				return
			}
		}
	}
}

// Get returns a mapping's value for a key, or nil.
func (n *Node) Get(name string) *Node {
	for key, value := range n.Pairs() {
		if key.Text == name {
			return value
		}
	}
	return nil
}

// JSON returns the value as compact JSON, with keys in the order of the file.
func (n *Node) JSON() json.RawMessage { return n.appendJSON(nil) }

func (n *Node) appendJSON(out []byte) []byte {
	switch {
	case n == nil || n.Kind == Null:
		return append(out, "null"...)
	case n.Kind == Bool:
		return append(out, n.Text...)
	case n.Kind == Number:
		return appendNumber(out, n.Text)
	case n.Kind == String:
		return appendString(out, n.Text)
	}
	brackets, separators := "[]", ",,"
	if n.Kind == Mapping {
		brackets, separators = "{}", ",:"
	}
	out = append(out, brackets[0])
	for i := range n.children {
		if i > 0 {
			out = append(out, separators[i%2])
		}
		out = n.children[i].appendJSON(out)
	}
	return append(out, brackets[1])
}

func appendString(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always can be
	return append(out, quoted...)
}
