package json

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
)

// output is JSON text as it is being written.
type output struct {
	out   []byte
	gap   string
	depth int
}

// open starts an object or an array, each of whose entries is to end in a comma.
func (o *output) open(bracket byte) (opened int) {
	o.out = append(o.out, bracket)
	o.depth++
	return len(o.out)
}

func (o *output) close(opened int, bracket byte) {
	if o.depth--; len(o.out) > opened {
		o.out = o.out[:len(o.out)-1] // the last comma
		o.newLine()
	}
	o.out = append(o.out, bracket)
}

func (o *output) name(name string) {
	o.newLine()
	o.quote(name)
	if o.out = append(o.out, ':'); o.gap != "" {
		o.out = append(o.out, ' ')
	}
}

func (o *output) newLine() {
	if o.gap != "" {
		o.out = append(o.out, '\n')
		for range o.depth {
			o.out = append(o.out, o.gap...)
		}
	}
}

func (o *output) number(value goja.Value) {
	f := value.ToFloat()
	switch size := math.Abs(f); {
	case size < 1<<53 && f == math.Trunc(f):
		o.out = strconv.AppendInt(o.out, int64(f), 10)
	case size >= 1e-6 && size < 1e21:
		o.out = strconv.AppendFloat(o.out, f, 'f', -1, 64)
	case math.IsNaN(f) || math.IsInf(f, 0):
		o.out = append(o.out, "null"...)
	default:
		o.out = append(o.out, value.String()...)
	}
}

func (o *output) quote(text string) {
	// Past a few kilobytes append grows by a quarter, which copies a large result many times.
	if cap(o.out)-len(o.out) < len(text)+64 {
		o.out = slices.Grow(o.out, len(o.out)+len(text)+64)
	}
	o.out = append(o.out, '"')
	out, start := o.out, 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' && (c != 0xed || surrogateAt(text[i:]) == 0) {
			continue
		}
		out = append(out, text[start:i]...)
		if short := strings.IndexByte("\"\\\b\f\n\r\t", c); short >= 0 {
			out = append(out, '\\', `"\bfnrt`[short])
		} else if c < ' ' {
			out = fmt.Appendf(out, `\u%04x`, c)
		} else {
			out = fmt.Appendf(out, `\u%04x`, surrogateAt(text[i:]))
			i += 2
		}
		start = i + 1
	}
	out = append(out, text[start:]...)
	out = append(out, '"')
	o.out = out
}
