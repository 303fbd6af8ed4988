package json

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"
)

// failCycle throws V8's drawing of a cycle, which last closes.
func (p *printer) failCycle(cycle []level, last key) {
	var text strings.Builder
	fmt.Fprintf(&text, "\n    --> starting at object with constructor '%s'", constructorName(cycle[0].object))
	for i := 1; i < len(cycle); i++ {
		if i <= 2 || i == len(cycle)-1 {
			fmt.Fprintf(&text, "\n    |     %s -> object with constructor '%s'", cycle[i].key.describe(), constructorName(cycle[i].object))
		} else if i == 3 {
			text.WriteString("\n    |     ...")
		}
	}
	p.r.Throw("TypeError", "", "Converting circular structure to JSON%s\n    --- %s closes the circle", text.String(), last.describe())
}

func (k key) describe() string {
	if k.index >= 0 {
		return "index " + k.String()
	}
	return "property '" + k.name + "'"
}

func constructorName(object *goja.Object) string {
	if constructor, ok := object.Get("constructor").(*goja.Object); ok {
		if name, ok := constructor.Get("name").(goja.String); ok {
			return name.String()
		}
	}
	return "Object"
}
