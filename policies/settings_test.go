package policies

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

func TestAWorkflowCannotWidenItsRights(t *testing.T) {
	root := tree(t)
	work := filepath.Join(root, "work")
	in := func(names ...string) []string { return resolveAll(work, names) }
	given := Default(work).AllowWrite(in("out")...)
	got := Settings{
		Read: in("sub", ".env", "away", "../outside"), Write: in(".."), Net: []string{"localhost"}, Env: []string{"TZ", "KEY"},
		Shell: new(true), Timeout: time.Hour, Memory: 64 * MiB,
	}.Narrow(given)
	if got.Shell || got.MaxTime() != DefaultTimeout || got.MaxMemory() != 64*MiB || len(got.Net) != 0 ||
		!reflect.DeepEqual(got.Env, []string{"TZ"}) || !reflect.DeepEqual(got.Write, in("out")) {
		t.Errorf("got %+v", got)
	}
	for name, want := range map[string]bool{"work/sub/a": true, "work/.env": false, "outside/deep/a": false} {
		if (got.Paths("").CheckRead(filepath.Join(root, name)) == nil) != want {
			t.Errorf("%s: readable should be %v", name, want)
		}
	}
	if got := (Settings{Timeout: time.Second}).Narrow(given); !reflect.DeepEqual(got.Write, in("out")) || got.CheckHost("a.test", 443) != nil {
		t.Errorf("absent keys changed the rights: %+v", got)
	}
}

func TestStrictKeepsOnlyTheBoundsAndTheDependencies(t *testing.T) {
	given := Default(t.TempDir()).AllowModule("yaml").AllowSecret("KEY", "a.test")
	given.Shell, given.Timeout = true, time.Minute
	if got, want := (Settings{Strict: true}).Extend(given), (Policy{Dependencies: true, Timeout: time.Minute}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := (Settings{Strict: true, Modules: []string{}}).Extend(given); got.CheckModule("yaml", true) == nil {
		t.Errorf("an empty list of modules left %+v", got)
	}
}

func TestStoredSettingsTellEmptyFromAbsent(t *testing.T) {
	want := Settings{Read: []string{}, Secrets: map[string][]string{}, Shell: new(false)}
	data, _ := json.Marshal(want)
	var got Settings
	if err := json.Unmarshal(data, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads back as %+v, %v", data, got, err)
	}
}
