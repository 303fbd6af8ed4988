// Package javascript runs lambdas in JavaScript and TypeScript, each call in a
// fresh goja VM with an event loop and the built-in modules of Node that need no
// authority beyond a [runtimes.Host].
package javascript

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/json"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/language"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

type runtime struct {
	runtimes.Base
	library  *realm.Library
	programs program.Cache
	next     *lambda // made ahead by Prepare
	roamed   bool    // the last call needed all of its realm, and so is the next likely to
}

// New returns a runtime for both languages.
func New() runtimes.Runtime {
	language.AllowLongMatches()
	return &runtime{library: realm.NewLibrary(builtins(), amend)}
}

func amend(r *realm.Realm, name string) {
	if name == "JSON" {
		json.Install(r)
	}
	language.Amend(r, name)
}

// Prepare readies the VM of the next call. A worker calls it while idle.
func (rt *runtime) Prepare() {
	if rt.next == nil {
		rt.next = newLambda(rt.library, &rt.programs)
		if r := rt.next.r; rt.roamed {
			r.BeforeRoaming()
			r.BeforeRoaming = func() {}
		}
	}
}

func (rt *runtime) Run(ctx context.Context, call *runtimes.Call, host runtimes.Host) (output string, err error) {
	defer realm.Recover(&err)
	dir := call.Script.Dir
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(call.Dir, dir)
	}
	p, err := rt.compile(call.Script, dir)
	if err != nil {
		return "", err
	}
	rt.Prepare()
	l := rt.next
	rt.next = nil
	defer func() { rt.roamed = l.r.BeforeRoaming == nil }()
	return l.r.Run(ctx, call, host, func() { l.start(p, dir) })
}

func (rt *runtime) Check(script runtimes.Script) (code string, err error) {
	defer realm.Recover(&err)
	p, err := rt.compile(script, script.Dir)
	if err != nil {
		return "", err
	}
	return p.Code, nil
}

func (rt *runtime) compile(script runtimes.Script, dir string) (*program.Program, error) {
	p, err := rt.programs.Compile(program.Source{
		Path:  filepath.Join(dir, filepath.Base(cmp.Or(script.Name, "lambda.js"))),
		Text:  script.Source,
		Role:  program.Entry,
		Types: script.Language == runtimes.TypeScript,
	})
	if err != nil {
		failure := runtimes.AsError(err)
		failure.File = script.Name
		return nil, failure
	}
	return p, nil
}
