package shell

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// A demand is what a place asks of a value, since quotes do not protect it there.
type demand int

const (
	anyText   demand = iota
	plainWord        // bash reads it as code, or as a variable's name with a subscript
	integer          // bash reads it as arithmetic, in which a subscript can run commands
)

// objection says why a text is not fit, or is empty.
func (d demand) objection(text string) string {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "-")
	switch {
	case strings.Contains(text, "\x00"):
		return "holds a NUL character, which no shell command can be given"
	case d == integer && (digits == "" || strings.Trim(digits, "0123456789") != ""):
		return "must be an integer, since bash does arithmetic with it there"
	case d == plainWord && strings.ContainsFunc(text, isSpecial):
		return `must be a plain word, since the shell would read it as code there; pass it as an argument, as in bash -c 'echo "$1"' _ ${name}`
	}
	return ""
}

func isSpecial(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:=@%+,", r)
}

// demandOf returns the strictest demand along a path from the root.
func demandOf(nodes []syntax.Node) demand {
	needs := anyText
	for i := range len(nodes) - 1 {
		if isArithmetic(nodes[i], nodes[i+1]) {
			return integer
		}
		if isCode(nodes[i:]) {
			needs = plainWord
		}
	}
	return needs
}

func isArithmetic(parent, child syntax.Node) bool {
	switch parent := parent.(type) {
	case *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop:
		return true
	case *syntax.BinaryTest:
		return slices.Contains([]string{"-eq", "-ne", "-lt", "-le", "-gt", "-ge"}, parent.Op.String())
	case *syntax.ParamExp:
		return child == syntax.Node(parent.Index) ||
			parent.Slice != nil && (child == syntax.Node(parent.Slice.Offset) || child == syntax.Node(parent.Slice.Length))
	case *syntax.Assign:
		return child == syntax.Node(parent.Index)
	case *syntax.ArrayElem:
		return child == syntax.Node(parent.Index)
	case *syntax.DeclClause:
		return hasOption(parent, "i")
	}
	return false
}

// isCode reports whether the first node of a path has the shell evaluate the second.
func isCode(nodes []syntax.Node) bool {
	switch parent := nodes[0].(type) {
	case *syntax.UnaryTest:
		return parent.Op == syntax.TsVarSet || parent.Op == syntax.TsRefVar
	case *syntax.Redirect:
		return parent.Op == syntax.DplOut // which expands a file's name twice
	case *syntax.DeclClause:
		assign, ok := nodes[1].(*syntax.Assign)
		return ok && (assign.Name == nil || assign.Array == nil && parent.Variant.Value != "export" && hasOption(parent, "aAn"))
	case *syntax.CallExpr:
		at := slices.IndexFunc(parent.Args, func(word *syntax.Word) bool { return nodes[1] == syntax.Node(word) })
		return at > 0 && evaluatesNext(literals(parent.Args[:at]))
	case *syntax.Stmt:
		call, isCall := parent.Cmd.(*syntax.CallExpr)
		redirect, isRedirect := nodes[1].(*syntax.Redirect)
		return isCall && isRedirect && strings.HasPrefix(redirect.Op.String(), "<<") && runsItsInput(literals(call.Args))
	}
	return false
}

func hasOption(declaration *syntax.DeclClause, letters string) bool {
	return slices.ContainsFunc(declaration.Args, func(arg *syntax.Assign) bool {
		return arg.Name == nil && arg.Value != nil && isOption(arg.Value.Lit(), letters)
	})
}

func isOption(word, letters string) bool {
	return strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.ContainsAny(word, letters)
}

func literals(words []*syntax.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Lit()
	}
	return texts
}

func isShell(word string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, path.Base(word))
}

// evaluatesNext reports whether a command that starts with these words evaluates the next one.
func evaluatesNext(words []string) bool {
	for len(words) > 1 && (words[0] == "command" || words[0] == "builtin") {
		words = words[1:]
	}
	last := words[len(words)-1]
	switch words[0] {
	case "eval", "trap", "alias", "let", "unset", "declare", "typeset", "local":
		return true
	case "read", "mapfile", "readarray":
		return !isOption(last, "pd")
	case "printf", "test", "[":
		return last == "-v"
	}
	return isOption(last, "c") && slices.ContainsFunc(words, isShell)
}

// runsItsInput reports whether a command is a shell with no script to run.
func runsItsInput(words []string) bool {
	at := slices.IndexFunc(words, isShell)
	return at >= 0 && !slices.ContainsFunc(words[at+1:], func(word string) bool { return !strings.HasPrefix(word, "-") })
}
