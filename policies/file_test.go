package policies

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

func parse(t *testing.T, text, dir string) File {
	t.Helper()
	file, err := ParseFile([]byte(text), dir)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAFileExtendsAsTheFlagsDo(t *testing.T) {
	root := tree(t)
	work, outside := filepath.Join(root, "work"), filepath.Join(root, "outside")
	base := Default(work)
	full := base.AllowRead(outside).AllowWrite(filepath.Join(work, "out")).AllowNet("a.test").AllowEnv("KEY").AllowModule("yaml").WithLimit(LimitOutput, 2048)
	full.Shell, full.Timeout, full.Memory = true, 5*time.Second, 64*MiB
	for text, want := range map[string]Policy{
		"":                 base,
		"# only a comment": base,
		"\uFEFFread: ../outside\r\nwrite: [out]\r\nnet: [a.test]\r\nenv: [KEY]\r\nmodules: [yaml]\r\n" +
			"shell: true\r\ntimeout: 5\r\nmemory: 64 MiB\r\nlimits: {output: 2k}\r\n": full,
		`{"net": false}`:           base.DenyNet(),
		"base: strict\nenv: [KEY]": Strict().AllowEnv("KEY"),
		"base: strict\nnet: true":  {Dependencies: true, PublicNet: []string{AnyHost}},
	} {
		if got := parse(t, text, work).Extend(base); !reflect.DeepEqual(got, want) {
			t.Errorf("%q:\n got %+v\nwant %+v", text, got, want)
		}
	}
	if got := parse(t, "read: []", work).Extend(base); len(got.Read) != 0 {
		t.Errorf("an empty list left %v", got.Read)
	}
}

func TestAWorkflowCannotWidenItsRights(t *testing.T) {
	root := tree(t)
	work := filepath.Join(root, "work")
	given := Default(work).AllowWrite(filepath.Join(work, "out"))
	got := parse(t, "read: [sub, .env, away, ../outside]\nwrite: [..]\nnet: [localhost]\nenv: [TZ, KEY]\nshell: true\ntimeout: 1h\nmemory: 64MiB", work).Narrow(given)
	out := filepath.Join(work, "out")
	if got.Shell || got.MaxTime() != DefaultTimeout || got.MaxMemory() != 64*MiB || len(got.Net) != 0 ||
		!reflect.DeepEqual(got.Env, []string{"TZ"}) || !reflect.DeepEqual(got.Write, []string{out}) {
		t.Errorf("got %+v", got)
	}
	for name, want := range map[string]bool{"work/sub/a": true, "work/.env": false, "outside/deep/a": false} {
		if (got.Paths("").CheckRead(filepath.Join(root, name)) == nil) != want {
			t.Errorf("%s: readable should be %v", name, want)
		}
	}
	if got := parse(t, "timeout: 1s", work).Narrow(given); !reflect.DeepEqual(got.Write, []string{out}) || got.CheckHost("a.test", 443) != nil {
		t.Errorf("absent keys changed the rights: %+v", got)
	}
}

func TestEveryProblemOfAFileHasItsPlace(t *testing.T) {
	_, err := ParseFile([]byte("raed: [a]\nnet: [\"https://a.test\"]\ntimeout: soon\nmemory: 512\nshell: yes please\nlimits:\n  outpot: 1\nwrite: true\n"), "")
	for _, want := range []string{
		`1:1: unknown key "raed"; did you mean "read"?`, `2:7: "https://a.test" is not HOST`, `3:10: "soon" is not a duration`,
		`4:9: "512" is less than 1MiB`, `5:8: shell must be`, `7:3: unknown key "outpot"; did you mean "output"?`, `8:8: true is not a right`,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
	for _, text := range []string{"read: [a", "- a", "read: a\nread: b", strings.Repeat("[", 100_000)} {
		if _, err := ParseFile([]byte(text), ""); err == nil {
			t.Errorf("%.20q was accepted", text)
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]Size{"512MiB": 512 * MiB, "1.5 gb": 1_500_000_000, "64m": 64 * MiB, "7": 7, "": 0, "MiB": 0, "-1k": 0, "1 bit": 0, "1e30": 0, "NaN": 0} {
		got, err := ParseSize(text)
		if got != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
		if again, _ := ParseSize(got.String()); again != got {
			t.Errorf("%v reads back as %v", got, again)
		}
	}
}
