package buffer

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

type numberKind uint8

const (
	signed numberKind = iota
	unsigned
	float
	bigSigned
	bigUnsigned
)

// A layout is how a pair of methods such as readInt32LE and writeInt32LE stores a number.
type layout struct {
	kind   numberKind
	size   int // in bytes, or 0 where an argument gives it
	little bool
}

// addNumberMethods(prototype) defines every read… and write… method.
func (n native) addNumberMethods(call goja.FunctionCall) goja.Value {
	prototype := call.Argument(0).ToObject(n.VM)
	define := func(name string, method func(goja.FunctionCall) goja.Value) {
		value := n.Func(name, method)
		realm.Put(prototype, name, value)
		if alias := strings.Replace(name, "UInt", "Uint", 1); alias != name {
			realm.Put(prototype, alias, value)
		}
	}
	add := func(name string, l layout) {
		define("read"+name, func(call goja.FunctionCall) goja.Value { return n.readNumber(l, call) })
		define("write"+name, func(call goja.FunctionCall) goja.Value { return n.writeNumber(l, call) })
	}
	add("Int8", layout{kind: signed, size: 1})
	add("UInt8", layout{kind: unsigned, size: 1})
	for _, order := range []string{"LE", "BE"} {
		little := order == "LE"
		add("Int"+order, layout{signed, 0, little})
		add("UInt"+order, layout{unsigned, 0, little})
		add("Int16"+order, layout{signed, 2, little})
		add("UInt16"+order, layout{unsigned, 2, little})
		add("Int32"+order, layout{signed, 4, little})
		add("UInt32"+order, layout{unsigned, 4, little})
		add("BigInt64"+order, layout{bigSigned, 8, little})
		add("BigUInt64"+order, layout{bigUnsigned, 8, little})
		add("Float"+order, layout{float, 4, little})
		add("Double"+order, layout{float, 8, little})
	}
	return goja.Undefined()
}

func (n native) readNumber(l layout, call goja.FunctionCall) goja.Value {
	l, offset := n.complete(l, call.Argument(0), call.Argument(1))
	var bits uint64
	for i, b := range n.field(call.This, offset, l.size) {
		bits |= uint64(b) << l.shift(i)
	}
	switch spare := 64 - 8*l.size; {
	case l.kind == signed:
		return n.VM.ToValue(int64(bits<<spare) >> spare)
	case l.kind == unsigned:
		return n.VM.ToValue(int64(bits))
	case l.kind == bigSigned:
		return n.VM.ToValue(big.NewInt(int64(bits)))
	case l.kind == bigUnsigned:
		return n.VM.ToValue(new(big.Int).SetUint64(bits))
	case l.size == 4:
		return n.VM.ToValue(float64(math.Float32frombits(uint32(bits))))
	}
	return n.VM.ToValue(math.Float64frombits(bits))
}

func (n native) writeNumber(l layout, call goja.FunctionCall) goja.Value {
	l, offset := n.complete(l, call.Argument(1), call.Argument(2))
	var bits uint64
	switch value := call.Argument(0); l.kind {
	case signed, unsigned:
		bits = n.integerBits(l, value.ToNumber())
	case bigSigned, bigUnsigned:
		bits = n.bigBits(l, value)
	case float:
		bits = floatBits(l.size, value.ToFloat())
	}
	field := n.field(call.This, offset, l.size)
	for i := range field {
		field[i] = byte(bits >> l.shift(i))
	}
	return n.VM.ToValue(offset.ToInteger() + int64(l.size))
}

// shift returns the place, in bits, of a field's byte i.
func (l layout) shift(i int) int {
	if l.little {
		return 8 * i
	}
	return 8 * (l.size - 1 - i)
}

// complete fills in the size that an argument gives, or else the default offset.
func (n native) complete(l layout, offset, size goja.Value) (layout, goja.Value) {
	switch {
	case l.size == 0 && goja.IsUndefined(offset):
		n.fail("invalidArgType", "offset", "number", offset)
	case l.size == 0:
		l.size = n.integer("byteLength", size, 1, 6)
	case goja.IsUndefined(offset):
		offset = n.VM.ToValue(0)
	}
	return l, offset
}

func (n native) field(view, offset goja.Value, size int) []byte {
	data := n.Bytes(view)
	start := n.integer("offset", offset, 0, len(data)-size)
	return data[start : start+size]
}

func (n native) integer(name string, value goja.Value, least, most int) int {
	if !goja.IsNumber(value) {
		n.fail("invalidArgType", name, "number", value)
	}
	number := value.ToFloat()
	switch {
	case number != math.Floor(number):
		n.fail("outOfRange", name, "an integer", value)
	case most < 0:
		n.Throw("RangeError", "ERR_BUFFER_OUT_OF_BOUNDS", "Attempt to access memory outside buffer bounds")
	case number < float64(least) || number > float64(most):
		n.fail("outOfRange", name, fmt.Sprintf(">= %d and <= %d", least, most), value)
	}
	return int(number)
}

func (n native) integerBits(l layout, value goja.Value) uint64 {
	least, most := int64(0), int64(1)<<(8*l.size)-1
	if l.kind == signed {
		least, most = -most/2-1, most/2
	}
	if number := value.ToFloat(); number < float64(least) || number > float64(most) {
		if l.size > 4 {
			n.fail("outOfRange", "value", l.rangeInPowers(""), value)
		}
		n.fail("outOfRange", "value", fmt.Sprintf(">= %d and <= %d", least, most), value)
	}
	return uint64(value.ToInteger())
}

func (n native) bigBits(l layout, value goja.Value) uint64 {
	if !goja.IsBigInt(value) {
		n.Throw("TypeError", "", "Cannot mix BigInt and other types, use explicit conversions")
	}
	number, _ := value.Export().(*big.Int)
	if l.kind == bigSigned && number.IsInt64() {
		return uint64(number.Int64())
	}
	if l.kind == bigSigned || !number.IsUint64() {
		n.fail("outOfRange", "value", l.rangeInPowers("n"), value)
	}
	return number.Uint64()
}

func floatBits(size int, number float64) uint64 {
	if math.IsNaN(number) {
		number = math.Float64frombits(0x7ff8 << 48) // V8's NaN; Go's has its lowest bit set
	}
	if size == 4 {
		return uint64(math.Float32bits(float32(number)))
	}
	return math.Float64bits(number)
}

// rangeInPowers words the range of a wide integer, with suffix after each literal.
func (l layout) rangeInPowers(suffix string) string {
	if l.kind == unsigned || l.kind == bigUnsigned {
		return fmt.Sprintf(">= 0%[1]s and < 2%[1]s ** %[2]d%[1]s", suffix, 8*l.size)
	}
	return fmt.Sprintf(">= -(2%[1]s ** %[2]d%[1]s) and < 2%[1]s ** %[2]d%[1]s", suffix, 8*l.size-1)
}

// fail throws the error that a function of "internal/errors" makes.
func (n native) fail(maker, name, expected string, actual goja.Value) {
	newError := n.Require("internal/errors").Get(maker)
	panic(n.Invoke(newError, goja.Undefined(), n.VM.ToValue(name), n.VM.ToValue(expected), actual))
}
