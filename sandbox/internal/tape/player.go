package tape

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sluice-run/sluice/runtimes"
)

// Stage is where a tape is played.
type Stage struct {
	// Live is asked for the values of variables and for code, and for nothing else.
	Live World
	// Dir and Zone are those of the recorded call.
	Dir, Zone string
	// ScriptDir is the folder of the recorded script, and NewScriptDir of the one that runs now.
	ScriptDir, NewScriptDir string
	// Mended says that the script has changed, so its imports are taken as they are now.
	Mended bool
}

// A Player is a World that answers from a tape, and so has no effect.
type Player struct {
	tape      *Tape
	stage     Stage
	variables map[string]string
	inexact   bool // a variable has another value, so requests may carry other data

	mu      sync.Mutex
	cues    map[key][]*cue
	changed map[string]bool // files that were written with other data than in the record
	doubts  []string
	lacked  *runtimes.Error
}

// A key is what makes two requests the same, but for their data.
type key struct {
	op               runtimes.Op
	name, to, method string
	offset, length   int64
	noFollow         bool
}

// A cue is an effect that waits to be asked for.
type cue struct {
	Effect
	used   bool
	before *cue // the overlapping effect that ended just before
	given  chan struct{}
}

// NewPlayer returns a player at the start of the tape.
func NewPlayer(ctx context.Context, t *Tape, stage Stage) *Player {
	p := &Player{tape: t, stage: stage, cues: map[key][]*cue{}, changed: map[string]bool{}}
	values := p.findVariables(ctx)
	var last *cue
	for _, effect := range t.Effects {
		c := &cue{Effect: values.restore(effect), given: make(chan struct{})}
		if waits(c.Request.Op) && !c.Abandoned {
			if last != nil && last.Ended > c.Began {
				c.before = last
			}
			last = c
		}
		p.cues[p.keyOf(c.Request)] = append(p.cues[p.keyOf(c.Request)], c)
	}
	switch {
	case t.Used&runtimes.UsedUnrecorded != 0:
		p.doubt("the call could use a clock or randomness that is not recorded, as Python packages and threads can")
	case t.Killed:
		p.doubt("the call's worker was killed before it reported its clock readings")
	case t.Partial:
		p.doubt("the call read more than a record keeps")
	}
	return p
}

func (p *Player) keyOf(r runtimes.Request) key {
	k := key{op: r.Op, name: r.Name, method: r.Method}
	switch r.Op {
	case runtimes.OpFetch, runtimes.OpFunc, runtimes.OpEnv, runtimes.OpEnvNames:
	case runtimes.OpResolve:
		k.to = p.path(r.From)
	case runtimes.OpRead:
		k.name, k.offset, k.length = p.path(r.Name), r.Offset, r.Length
	case runtimes.OpRename:
		k.name, k.to = p.path(r.Name), p.path(r.To)
	default:
		k.name, k.noFollow = p.path(r.Name), r.NoFollow
	}
	return k
}

func (p *Player) path(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(p.stage.Dir, name)
}

// Do implements World.
func (p *Player) Do(ctx context.Context, request runtimes.Request) (runtimes.Reply, *runtimes.Error) {
	c := p.find(request)
	switch {
	case request.Op == runtimes.OpResolve || request.Op == runtimes.OpModule:
		return p.code(ctx, request, c)
	case c == nil:
		return runtimes.Reply{}, p.lack(request)
	case request.Op == runtimes.OpEnv:
		return runtimes.Reply{Found: c.Reply.Found, Data: []byte(p.variables[request.Name])}, nil
	case waits(request.Op) && !p.await(ctx, c):
		return runtimes.Reply{}, p.lackUnless(ctx.Err() != nil, request)
	}
	effect := p.tape.newRedactor().withCredentials(request.Headers).restore(c.Effect)
	if slices.ContainsFunc(effect.Reply.Headers, func(h [2]string) bool { return strings.HasSuffix(h[1], lostCredential) }) {
		p.doubt("the values of cookies and tokens in a reply's headers are not recorded")
	}
	return effect.Reply, effect.Error
}

// find returns the first unused cue for a request. What may be asked twice gets the last one again.
func (p *Player) find(request runtimes.Request) *cue {
	p.mu.Lock()
	defer p.mu.Unlock()
	k, sent := p.keyOf(request), p.tape.digestData(request.Data)
	if p.cues[k] == nil && request.Op != runtimes.OpFunc {
		if filepath.IsAbs(request.Name) {
			k.name = p.moved(k.name)
		}
		if filepath.IsAbs(request.To) || filepath.IsAbs(request.From) {
			k.to = p.moved(k.to)
		}
	}
	if k.op == runtimes.OpRead && p.changed[k.name] {
		return nil
	}
	var found *cue
	for _, c := range p.cues[k] {
		if waits(k.op) && c.Sent != sent && !p.inexact {
			continue
		}
		if found = c; !c.used {
			break
		}
	}
	if found == nil {
		return nil
	}
	if k.op == runtimes.OpWrite && (found.used || found.Sent != sent) {
		p.changed[k.name] = true
	}
	if found.used && waits(k.op) && k.method != "GET" {
		return nil
	}
	found.used = true
	if cues := p.cues[k]; len(cues) > 1 && cues[0] == found { // keeps a long series linear
		p.cues[k] = cues[1:]
	}
	return found
}

// moved returns what a path that starts from the script's folder was, before the script was put elsewhere.
func (p *Player) moved(path string) string {
	way, err := filepath.Rel(p.stage.NewScriptDir, path)
	if err != nil {
		return path
	}
	return filepath.Join(p.stage.ScriptDir, way)
}

// Imports returns the code of the script's own modules, by path. JSON is data, and not among them.
func (p *Player) Imports() map[string]string {
	p.mu.Lock()
	defer p.mu.Unlock()
	imports := map[string]string{}
	for k, cues := range p.cues {
		if c := cues[0]; k.op == runtimes.OpModule && !c.Package && c.Error == nil && !isJSON(k.name) {
			imports[k.name] = string(c.Reply.Data)
		}
	}
	return imports
}

func isJSON(path string) bool { return strings.HasSuffix(path, ".json") }

// code answers an import. A package's code always comes from the disk, and the
// script's own files too if the script was mended.
func (p *Player) code(ctx context.Context, request runtimes.Request, c *cue) (runtimes.Reply, *runtimes.Error) {
	reply, failure := p.stage.Live.Do(ctx, request) // even if unused: resolving is what admits a package
	isData := isJSON(request.Name) && len(reply.Modules) == 0
	switch {
	case c == nil && failure == nil && isData && request.Op == runtimes.OpModule:
		return runtimes.Reply{}, p.lack(request)
	case c == nil:
	case c.Package:
		if p.tape.digestAnswer(reply, failure) != c.Got {
			p.doubt("a package has changed since")
		}
	case !p.stage.Mended, isData && request.Op == runtimes.OpModule:
		return c.Reply, c.Error
	case failure != nil:
		if c.Error == nil && request.Op == runtimes.OpResolve && !isJSON(c.Reply.Name) {
			p.doubt("the import " + request.Name + " cannot be loaded now, so the record stands in for it")
		}
		return c.Reply, c.Error
	}
	return reply, failure
}

// await holds an answer back until its turn, so that races end as they did, and
// reports whether there is one to give.
func (p *Player) await(ctx context.Context, c *cue) bool {
	const (
		patience = 250 * time.Millisecond // for a request that a mended script may never make
		headway  = 2 * time.Millisecond   // for the answer before to reach the lambda first
	)
	wait := func(until <-chan struct{}, most time.Duration) {
		select {
		case <-until:
		case <-ctx.Done():
		case <-time.After(most):
		}
	}
	took := c.Ended - c.Began
	if c.Abandoned {
		wait(nil, 2*took+4*patience)
		return false
	}
	if p.tape.Used&runtimes.UsedClock != 0 { // it may have raced a timer
		wait(nil, took)
	}
	if c.before != nil {
		wait(c.before.given, took+patience)
		wait(nil, headway)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case <-c.given:
	default:
		close(c.given)
	}
	return true
}

func (p *Player) lack(request runtimes.Request) *runtimes.Error { return p.lackUnless(false, request) }

// lackUnless returns the error for an effect that is not on the tape. Unless it
// is excused, it fails the replay even if the lambda catches it.
func (p *Player) lackUnless(excused bool, request runtimes.Request) *runtimes.Error {
	what := strings.Join(strings.Fields(fmt.Sprint(request.Op, " ", request.Method)), " ")
	failure := runtimes.Errorf(runtimes.KindDenied, "The record has no answer to this request: %s %.300s", what, request.Name).
		WithHint("a replay repeats only what the recorded call did, so run the workflow again")
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.lacked == nil && !excused {
		p.lacked = failure
	}
	return failure
}

func (p *Player) doubt(reason string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if text := "The replay is not exact: " + reason; !slices.Contains(p.doubts, text) {
		p.doubts = append(p.doubts, text)
	}
}

// Finish returns why the replay may differ from the call, and the first request that the tape lacked.
func (p *Player) Finish() (doubts []string, lacked *runtimes.Error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.doubts), p.lacked
}
