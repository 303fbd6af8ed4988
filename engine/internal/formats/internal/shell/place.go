package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// placeAll binds each slot as its place in the script requires.
func (b *binder) placeAll(file *syntax.File) (err error) {
	var path []syntax.Node
	syntax.Walk(file, func(node syntax.Node) bool {
		if node == nil {
			path = path[:len(path)-1]
			return true
		}
		path = append(path, node)
		if err == nil {
			err = b.place(path)
		}
		return true
	})
	return err
}

// place binds the slots of the last node of a path from the root.
func (b *binder) place(path []syntax.Node) error {
	switch node := path[len(path)-1].(type) {
	case *syntax.ParamExp:
		if node.Param == nil {
			return nil
		}
		if slots := b.slotsIn("${" + node.Param.Value + "}"); len(slots) > 0 {
			s, needs := slots[0], demandOf(path)
			if needs == integer || b.split {
				return b.bind(s, needs, s.use())
			}
			// The default of a variable that is never set is one quoted word both inside and outside of double quotes.
			return b.bind(s, needs, "${"+b.prefix+`-"`+s.use()+`"}`)
		}
	case *syntax.SglQuoted:
		return b.placeInQuotes(node, path)
	case *syntax.Redirect:
		return b.placeInDocument(node, path)
	case *syntax.Comment:
		for _, s := range b.slotsIn(node.Text) {
			b.restore(s)
		}
	case *syntax.Lit:
		for _, s := range b.slotsIn(node.Value) {
			if before, _, _ := strings.Cut(b.source, s.marker()); !s.placed && endsInEscape(before) {
				b.restore(s)
			}
		}
	}
	return nil
}

// placeInQuotes closes the single quotes around each slot.
func (b *binder) placeInQuotes(quoted *syntax.SglQuoted, path []syntax.Node) error {
	for _, s := range b.slotsIn(quoted.Value) {
		if quotesAreAmbiguous(path) {
			return s.refuse("stands in single quotes inside a quoted ${…}, where it cannot be kept as text; drop the single quotes")
		}
		closing, opening := "'", "'"
		if quoted.Dollar {
			opening = "$'"
			if before, _, _ := strings.Cut(quoted.Value, s.marker()); endsInEscape(before) {
				closing = `\'`
			}
		}
		if err := b.bind(s, demandOf(path), closing+`"`+s.use()+`"`+opening); err != nil {
			return err
		}
	}
	return nil
}

// quotesAreAmbiguous reports whether bash may take single quotes for plain
// characters, as it does in "${name:-'text'}".
func quotesAreAmbiguous(path []syntax.Node) bool {
	for i, node := range slices.Backward(path) {
		switch node := node.(type) {
		case *syntax.Stmt:
			return false
		case *syntax.DblQuoted:
			return true
		case *syntax.Redirect:
			return path[i+1] == syntax.Node(node.Hdoc)
		}
	}
	return false
}

// placeInDocument handles a here-document whose delimiter is quoted. Bash expands
// nothing in one, so it becomes an unquoted one that holds a single variable.
func (b *binder) placeInDocument(redirect *syntax.Redirect, path []syntax.Node) error {
	if redirect.Op != syntax.Hdoc && redirect.Op != syntax.DashHdoc {
		return nil
	}
	wordStart := int(redirect.Word.Pos().Offset())
	word := b.source[wordStart:redirect.Word.End().Offset()]
	if slots := b.slotsIn(word); len(slots) > 0 {
		return slots[0].refuse("cannot end a here-document")
	}
	if redirect.Hdoc == nil || !strings.ContainsAny(word, `'"\`) {
		return nil
	}
	slots := b.slotsIn(redirect.Hdoc.Lit())
	if len(slots) == 0 {
		return nil
	}
	if slices.ContainsFunc(path, isBackquoted) {
		return slots[0].refuse("stands in a quoted here-document inside backticks; use $(…) for them")
	}
	var values []string
	for _, s := range slots {
		text, err := b.text(s, demandOf(append(slices.Clip(path), redirect.Hdoc)))
		if err != nil {
			return err
		}
		values = append(values, s.marker(), text)
	}
	start := strings.LastIndexByte(b.source[:redirect.Hdoc.Pos().Offset()], '\n') + 1
	delimiter := strings.NewReplacer(`'`, "", `"`, "", `\`, "").Replace(word)
	var body strings.Builder
	end := start
	for line := range strings.Lines(b.source[start:]) {
		text := line
		if redirect.Op == syntax.DashHdoc {
			text = strings.TrimLeft(line, "\t")
		}
		if strings.TrimSuffix(text, "\n") == delimiter {
			whole := slots[0]
			b.assign(whole.variable, strings.NewReplacer(values...).Replace(strings.TrimSuffix(body.String(), "\n")))
			b.splices = append(b.splices,
				splice{wordStart, wordStart + len(word), whole.variable},
				splice{start, end + len(strings.TrimSuffix(line, "\n")), whole.use() + "\n" + whole.variable})
			return nil
		}
		body.WriteString(text)
		end += len(line)
	}
	return errors.New("a here-document does not end on a line of its own")
}

func isBackquoted(node syntax.Node) bool {
	substitution, ok := node.(*syntax.CmdSubst)
	return ok && substitution.Backquotes
}

// A splice replaces a range of the source.
type splice struct {
	start, end int
	text       string
}

// script returns the source with every change made.
func (b *binder) script() string {
	source := b.source
	slices.SortFunc(b.splices, func(x, y splice) int { return y.start - x.start })
	for _, s := range b.splices {
		source = source[:s.start] + s.text + source[s.end:]
	}
	return strings.NewReplacer(b.edits...).Replace(source)
}
