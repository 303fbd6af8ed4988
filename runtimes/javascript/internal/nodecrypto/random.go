package nodecrypto

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// recorded reads the host's randomness, which a replay repeats.
type recorded struct{ host runtimes.Host }

func (r recorded) Read(p []byte) (int, error) {
	r.host.Random(p)
	return len(p), nil
}

func (n native) random(size int) []byte {
	data := make([]byte, size)
	n.Host.Random(data)
	return data
}

func randomNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{
		"fill": func(call goja.FunctionCall) goja.Value {
			r.Host.Random(r.Bytes(call.Argument(0)))
			return goja.Undefined()
		},
		"below": n.randomBelow,
		"uuid":  n.randomUUID,
	})
}

// randomBelow(limit) draws again where the remainder would favour small numbers.
func (n native) randomBelow(call goja.FunctionCall) goja.Value {
	limit := uint64(call.Argument(0).ToInteger())
	for {
		if drawn := binary.LittleEndian.Uint64(n.random(8)); drawn < math.MaxUint64-math.MaxUint64%limit {
			return n.VM.ToValue(drawn % limit)
		}
	}
}

func (n native) randomUUID(goja.FunctionCall) goja.Value {
	id := n.random(16)
	id[6] = id[6]&0x0f | 0x40 // version 4
	id[8] = id[8]&0x3f | 0x80 // the variant of RFC 9562
	return n.VM.ToValue(fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]))
}
