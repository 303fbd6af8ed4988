package formats_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func expectAll(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(got); !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}

func TestAPolicyFileExtendsAsTheFlagsDo(t *testing.T) {
	root, err := policies.ResolvePath("", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	work := filepath.Join(root, "work")
	base := policies.Default(work)
	full := base.AllowRead(filepath.Join(root, "outside")).AllowWrite(filepath.Join(work, "out")).
		AllowNet("a.test").AllowEnv("KEY").AllowModule("yaml").WithLimit(policies.LimitOutput, 2048)
	full.Shell, full.Timeout, full.Memory = true, 5*time.Second, 64*policies.MiB
	unread := base
	unread.Read = []string{}
	for text, want := range map[string]policies.Policy{
		"":                 base,
		"# only a comment": base,
		"read: ../outside\nwrite: [out]\nnet: [A.test]\nenv: [KEY]\nmodules: [yaml]\nshell: True\ntimeout: 5\nmemory: 64 MiB\nlimits: {output: 2k}\n": full,

		`{"net": false}`:                       base.DenyNet(),
		"read: []":                             unread,
		"net: &h [a.test]\nsecrets: {KEY: *h}": base.AllowNet("a.test").AllowSecret("KEY", "a.test"),
		"base: strict\nenv: [KEY]":             policies.Strict().AllowEnv("KEY"),
		"base: strict\nnet: true":              {Dependencies: true, PublicNet: []string{policies.AnyHost}},
	} {
		settings, err := formats.ParsePolicy([]byte(text), formats.Options{Dir: work})
		if got := settings.Extend(base); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %v\n got %+v\nwant %+v", text, err, got, want)
		}
	}
}

func TestEveryProblemOfAPolicyHasItsPlace(t *testing.T) {
	const text = "raed: [a]\nnet: [\"https://a.test\"]\ntimeout: soon\nmemory: 512\nshell: yes please\nlimits:\n  outpot: 1\nwrite: true\nread: ~\nnetwork: []\n"
	_, err := formats.ParsePolicy([]byte(text), formats.Options{Name: "p"})
	expectAll(t, err, `1:1: unknown key "raed"; did you mean "read"?`, `2:7: "https://a.test" is not HOST`, `3:10: "soon" is not a duration`,
		`4:9: "512" is less than 1MiB`, `5:8: shell must be`, `7:3: unknown key "outpot"; did you mean "output"?`, `8:8: true is not a right`,
		`9:7: a bare ~ is null`, `10:1: unknown key "network"; use one of read, write, net`)
	for _, text := range []string{"read: [a", "- a", "read: a\nread: b", "read: a\n---\nshell: true", "limits: 1", "net: no", "write: Off", "env: A, B", "read: {a: b}"} {
		if _, err := formats.ParsePolicy([]byte(text), formats.Options{}); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestAnInputKeepsItsOwnKeysAndIsWarnedOfSlips(t *testing.T) {
	var input sandbox.Input
	warnings, err := formats.ParseJSON([]byte(`{"swarm": 1, "tasks": [{"own": 2, "workerOuput": "x", "qcResult": null}]}`), &input, formats.Options{Name: "in"})
	if got := fmt.Sprint(warnings); err != nil || got != `[in:1:35: unknown key "workerOuput"; did you mean "workerOutput"?]` {
		t.Errorf("got %s, %v", got, err)
	}
	if input.Extra["swarm"] == nil || input.Tasks[0].Extra["own"] == nil {
		t.Errorf("got %+v", input)
	}
	_, err = formats.ParseJSON([]byte(`{"tasks": [7, {"duration": "1", "qcResult": {"issues": "a"}}], "meta": {"dependencyCount": 1.5}}`), &input, formats.Options{Name: "in"})
	expectAll(t, err, "1:12: each entry of tasks must be an object, not 7", `duration must be a number, not "1"`, "issues must be a list", "must be a whole number")
	_, err = formats.ParseJSON([]byte(`{"a": null}`), new(map[string]string), formats.Options{})
	expectAll(t, err, `"a" must be a string, not null`)
}
