//go:build unix

package broker

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
)

func TestForgedModuleRequestsGainNothing(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for name, text := range map[string]string{
		"package.json": `{"dependencies": {"a": "1", "linked": "1"}}`, "private/keys.json": "secret",
		"node_modules/a/package.json": `{"dependencies": {"b": "1"}, "devDependencies": {"c": "1"}}`,
		"node_modules/a/index.js":     "a", "node_modules/a/.env": "secret", "node_modules/a/node_modules/d/index.js": "d",
		"node_modules/b/index.js": "b", "node_modules/c/index.js": "c",
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o666))
	}
	must(t, os.Symlink("../private", filepath.Join(root, "node_modules/linked")))
	must(t, os.Symlink("../../private/keys.json", filepath.Join(root, "node_modules/a/keys.json")))
	packs := npm.NewCache("", "")
	b := New(Config{
		Policy: policies.Policy{Dependencies: true}, Dir: root, ScriptDir: root,
		Packs: func() *npm.Cache { return packs },
		Lower: func(context.Context, string, []byte) (npm.Lowered, error) { return npm.Lowered{}, nil },
	})
	defer b.Close()

	a := filepath.Join(root, "node_modules/a")
	resolve := func(name, from string) request { return request{Op: runtimes.OpResolve, Name: name, From: from} }
	load := func(name string) request { return request{Op: runtimes.OpModule, Name: a + "/" + name} }
	for _, step := range []struct {
		request request
		want    string
	}{
		{load("index.js"), "denied"}, // not yet reached by name
		{resolve("b", a), "denied"},
		{resolve("a", "/nowhere"), "node_modules/a/index.js"},
		{load("index.js"), "a"},
		{request{Op: runtimes.OpRead, Name: a + "/index.js"}, "denied"},
		{resolve("b", root), "denied"},
		{resolve("b", a), "node_modules/b/index.js"},
		{resolve("c", a), "denied"},
		{resolve("d", a), "denied"},
		{resolve("a/../c", root), "denied"},
		{resolve("../../private/keys", a), "denied"},
		{resolve("linked/keys.json", root), "MODULE_NOT_FOUND"},
		{load(".env"), "denied"},
		{load("keys.json"), "denied"},
		{load("node_modules/d/index.js"), "denied"},
		{load("../../package.json"), "denied"},
		{load("../../private/keys.json"), "denied"},
	} {
		if got := outcome(t, b, step.request); got != step.want {
			t.Errorf("%s %s from %q: got %q, want %q", step.request.Op, step.request.Name, step.request.From, got, step.want)
		}
	}
}
