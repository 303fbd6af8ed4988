package wasm

import (
	"encoding/binary"

	"github.com/sluice-run/sluice/runtimes"
)

const (
	magic      = "\x00asm"
	headerSize = 8
	// componentLayer is the last half of the version in the header of a component.
	componentLayer = "\x01\x00"

	importSection, startSection, codeSection, dataCountSection = 2, 8, 10, 12

	// maxLocals is what browsers allow one function.
	maxLocals = 50_000
)

// checkOutline finds the sizes and counts that a module cannot mean. wazero
// allocates by each before it reads on, so a few damaged bytes could ask for
// gigabytes, and end the worker with no word of the cause. It also counts the
// imports, of which wazero lists only functions and memories.
func checkOutline(module []byte) (imports int, failure *runtimes.Error) {
	switch {
	case len(module) < headerSize || string(module[:len(magic)]) != magic:
		return 0, invalid("not a WebAssembly module in binary form")
	case string(module[6:headerSize]) == componentLayer:
		return 0, invalid("this is a component (WASI 0.2 or later), not a module")
	}
	for rest := module[headerSize:]; len(rest) > 0; {
		id, at := rest[0], len(module)-len(rest)
		section, after, ok := cutSized(rest[1:])
		var count uint64
		if ok && id != startSection && id != dataCountSection { // it starts with a number of items, or of bytes in its name
			count, section, ok = cutNumber(section)
			ok = ok && count <= uint64(len(section))
		}
		if !ok {
			return 0, invalid("not a valid WebAssembly module: the section at byte %d is cut short", at)
		}
		if id == codeSection && hasTooManyLocals(section) {
			return 0, invalid("not a valid WebAssembly module: a function has more than %d locals", maxLocals)
		}
		if id == importSection {
			imports = int(count)
		}
		rest = after
	}
	return imports, nil
}

// hasTooManyLocals leaves any other fault in the functions to wazero.
func hasTooManyLocals(functions []byte) bool {
	for len(functions) > 0 {
		var body []byte
		body, functions, _ = cutSized(functions)
		groups, body, _ := cutNumber(body)
		for locals := uint64(0); groups > 0 && len(body) > 0; groups-- {
			var count uint64
			count, body, _ = cutNumber(body)
			if locals += min(count, maxLocals+1); locals > maxLocals {
				return true
			}
			_, body, _ = cutNumber(body) // their type
		}
	}
	return false
}

func cutNumber(data []byte) (number uint64, rest []byte, ok bool) {
	number, size := binary.Uvarint(data)
	if size <= 0 {
		return 0, nil, false
	}
	return number, data[size:], true
}

// cutSized takes a length, and then so many bytes.
func cutSized(data []byte) (content, rest []byte, ok bool) {
	size, rest, ok := cutNumber(data)
	if !ok || size > uint64(len(rest)) {
		return nil, nil, false
	}
	return rest[:size], rest[size:], true
}
