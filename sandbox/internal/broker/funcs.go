package broker

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/sluice-run/sluice/runtimes"
)

// maxArguments bounds a list whose every item takes the host many times its size in JSON.
const maxArguments = 255

// A Func is a function of the embedder's.
type Func = func(ctx context.Context, args []json.RawMessage) (any, error)

func (b *Broker) callFunc(ctx context.Context, request runtimes.Request) (reply runtimes.Reply, err error) {
	function, ok := b.config.Funcs[request.Name]
	if !ok {
		return reply, runtimes.Errorf(runtimes.KindException, "host.%s is not a function", request.Name)
	}
	args := new([maxArguments + 1]json.RawMessage) // into an array, JSON drops what does not fit
	if err := json.Unmarshal(request.Data, args); err != nil {
		return reply, runtimes.Errorf(runtimes.KindException, "the arguments of host.%s are not JSON: %v", request.Name, err)
	}
	count := slices.IndexFunc(args[:], func(arg json.RawMessage) bool { return arg == nil })
	if count < 0 {
		return reply, runtimes.Errorf(runtimes.KindLimit, "Limit exceeded: host.%s may be given at most %d arguments", request.Name, maxArguments).
			WithHint("pass them as one list")
	}
	defer func() { // no argument that a lambda chooses may bring the host down
		if cause := recover(); cause != nil {
			err = runtimes.Errorf(runtimes.KindInternal, "host.%s panicked: %v", request.Name, cause)
		}
	}()
	value, err := function(ctx, args[:count])
	if err == nil {
		reply.Data, err = json.Marshal(value)
	}
	if _, hasKind := errors.AsType[*runtimes.Error](err); err != nil && !hasKind {
		err = runtimes.Errorf(runtimes.KindException, "host.%s: %v", request.Name, err)
	}
	return reply, err
}
