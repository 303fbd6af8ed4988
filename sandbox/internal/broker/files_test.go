//go:build unix

package broker

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

type request = runtimes.Request

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newWork returns a broker that reads its working directory and writes "out", with a secret outside and one hidden inside.
func newWork(t *testing.T, policy policies.Policy) (*Broker, string) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for name, text := range map[string]string{
		"outside/file": "secret", "work/.env": "secret", "work/notes": "plain", "work/out/repo/.git/HEAD": "secret", "work/out/real/file": "plain",
	} {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o666))
	}
	work := filepath.Join(root, "work")
	must(t, os.Symlink("../../outside", filepath.Join(work, "out/away")))
	must(t, os.Symlink("../.env", filepath.Join(work, "out/settings")))
	must(t, syscall.Mkfifo(filepath.Join(work, "pipe"), 0o666))
	b := New(Config{Policy: policy.AllowRead(".").AllowWrite("out", "new/deep"), Dir: work})
	t.Cleanup(func() { b.Close() })
	return b, work
}

// outcome is the data or name of a reply, or the code or else the kind of a failure.
func outcome(t *testing.T, b *Broker, r request) string {
	reply, failure := b.Do(t.Context(), r)
	switch {
	case failure != nil && failure.Code != "":
		return failure.Code
	case failure != nil:
		return string(failure.Kind)
	}
	text := string(reply.Data) + strings.TrimPrefix(reply.Name, b.config.Dir+"/")
	for _, entry := range reply.Entries {
		text += entry.Name + " "
	}
	return text
}

func TestFileRequests(t *testing.T) {
	b, _ := newWork(t, policies.Policy{})
	for _, step := range []struct {
		request request
		want    string
	}{
		{request{Op: runtimes.OpRead, Name: "notes", Offset: 1, Length: 3}, "lai"},
		{request{Op: runtimes.OpRead, Name: "notes", Offset: -1}, "EINVAL"},
		{request{Op: runtimes.OpRead, Name: "absent"}, "ENOENT"},
		{request{Op: runtimes.OpRead, Name: "notes/a"}, "ENOTDIR"},
		{request{Op: runtimes.OpRead, Name: "out"}, "EISDIR"},
		{request{Op: runtimes.OpRead, Name: "pipe"}, "denied"},
		{request{Op: runtimes.OpRead, Name: "out/settings"}, "denied"},
		{request{Op: runtimes.OpRead, Name: "out/away/file"}, "denied"},
		{request{Op: runtimes.OpModule, Name: ".env"}, "denied"},
		{request{Op: runtimes.OpReadDir, Name: "."}, "notes out pipe "},
		{request{Op: runtimes.OpReadLink, Name: "out/away"}, "../../outside"},

		{request{Op: runtimes.OpWrite, Name: "out/a", Data: []byte("x")}, "ENOENT"},
		{request{Op: runtimes.OpWrite, Name: "out/a", Data: []byte("hello"), Create: true, Exclusive: true}, ""},
		{request{Op: runtimes.OpWrite, Name: "out/a", Create: true, Exclusive: true}, "EEXIST"},
		{request{Op: runtimes.OpWrite, Name: "out/a", Data: []byte("!"), Append: true}, ""},
		{request{Op: runtimes.OpWrite, Name: "out/a", Data: []byte("E"), Offset: 1}, ""},
		{request{Op: runtimes.OpRename, Name: "out/a", To: "out/real/b"}, ""},
		{request{Op: runtimes.OpRead, Name: "out/real/b"}, "hEllo!"},
		{request{Op: runtimes.OpWrite, Name: "out/settings", Truncate: true}, "denied"},
		{request{Op: runtimes.OpRename, Name: "out/real/b", To: "notes"}, "denied"},
		{request{Op: runtimes.OpRename, Name: "out/away", To: "out/moved"}, "denied"},
		{request{Op: runtimes.OpRename, Name: "out/repo", To: "out/moved"}, "denied"},

		{request{Op: runtimes.OpMkdir, Name: "out/x/y"}, "ENOENT"},
		{request{Op: runtimes.OpMkdir, Name: "out/x/y", Recursive: true}, "out/x"},
		{request{Op: runtimes.OpMkdir, Name: "new/deep/er", Recursive: true}, "new"},
		{request{Op: runtimes.OpMkdir, Name: ".", Recursive: true}, ""},
		{request{Op: runtimes.OpRmdir, Name: "out/x"}, "ENOTEMPTY"},
		{request{Op: runtimes.OpUnlink, Name: "out/x"}, "EISDIR"},
		{request{Op: runtimes.OpRmdir, Name: "out/x", Recursive: true}, ""},
		{request{Op: runtimes.OpRmdir, Name: "out/repo", Recursive: true}, "denied"},
		{request{Op: runtimes.OpRmdir, Name: "out/away", Recursive: true}, ""}, // the link, not what it leads to
		{request{Op: runtimes.OpReadDir, Name: "out"}, "real repo settings "},
		{request{Op: "chmod", Name: "out"}, "internal"},
	} {
		if got := outcome(t, b, step.request); got != step.want {
			t.Errorf("%+v: got %q, want %q", step.request, got, step.want)
		}
	}
	for _, name := range []string{"../outside/file", ".env", "out/repo/.git/HEAD"} {
		if data, _ := os.ReadFile(filepath.Join(b.config.Dir, name)); string(data) != "secret" {
			t.Errorf("%s now holds %q", name, data)
		}
	}
}

func TestALinkSwappedInAfterTheDecisionIsNotFollowed(t *testing.T) {
	b, work := newWork(t, policies.Policy{})
	// These are the paths as judged a moment before they became links.
	for _, path := range []string{"out/settings", "out/away/file"} {
		if data, err := b.readFile(filepath.Join(work, path), 0, 100, policies.LimitInput); err == nil {
			t.Errorf("%s gave %q", path, data)
		}
	}
}

func TestCallsMayCreateTheSameThingsAtOnce(t *testing.T) {
	b, _ := newWork(t, policies.Policy{})
	var calls sync.WaitGroup
	for range 20 {
		calls.Go(func() {
			for _, r := range []request{
				{Op: runtimes.OpMkdir, Name: "out/a/b", Recursive: true},
				{Op: runtimes.OpWrite, Name: "out/a/b/log", Data: []byte("x"), Create: true, Append: true},
			} {
				if _, failure := b.Do(t.Context(), r); failure != nil {
					t.Error(failure)
				}
			}
		})
	}
	calls.Wait()
	if got := outcome(t, b, request{Op: runtimes.OpRead, Name: "out/a/b/log"}); got != strings.Repeat("x", 20) {
		t.Errorf("got %q", got)
	}
}

func TestFileLimits(t *testing.T) {
	small := policies.Policy{}.WithLimit(policies.LimitWritten, 10_000).WithLimit(policies.LimitInput, 4)
	for _, r := range []request{
		{Op: runtimes.OpRead, Name: "notes"},
		{Op: runtimes.OpWrite, Name: "out/real/file", Data: make([]byte, 10_001), Truncate: true},
		{Op: runtimes.OpWrite, Name: "out/real/file", Data: []byte("x"), Offset: 1 << 40},
		{Op: runtimes.OpTruncate, Name: "out/real/file", Length: 1<<63 - 1},
		{Op: runtimes.OpMkdir, Name: "out/a/b/c", Recursive: true},
	} {
		b, work := newWork(t, small)
		if got := outcome(t, b, r); got != "limit" {
			t.Errorf("%s %s: got %q", r.Op, r.Name, got)
		}
		if data, _ := os.ReadFile(filepath.Join(work, "out/real/file")); string(data) != "plain" {
			t.Errorf("%s changed the file though it was refused", r.Op)
		}
	}
}

func TestAQuietRefusalWarnsOnce(t *testing.T) {
	t.Setenv("SLUICE_TEST_KEY", "secret")
	b, _ := newWork(t, policies.Policy{})
	for range 2 {
		for _, r := range []request{
			{Op: runtimes.OpEnv, Name: "SLUICE_TEST_KEY"}, {Op: runtimes.OpEnv, Name: "SLUICE_TEST_UNSET"},
			{Op: runtimes.OpExists, Name: ".env"}, {Op: runtimes.OpExists, Name: "absent"},
		} {
			if reply, failure := b.Do(t.Context(), r); reply.Found || len(reply.Data) > 0 || failure != nil {
				t.Errorf("%s: %+v, %v", r.Name, reply, failure)
			}
		}
	}
	if got := b.Close(); len(got) != 2 || !strings.Contains(got[0], "--allow-env SLUICE_TEST_KEY") || !strings.Contains(got[1], "--allow-read") {
		t.Errorf("got %q", got)
	}
}

func TestAGrantedFileIsNoFolder(t *testing.T) {
	b, _ := newWork(t, policies.Policy{})
	b = New(Config{Policy: policies.Policy{Read: []string{"pipe", "notes"}}, Dir: b.config.Dir})
	for _, name := range []string{"pipe/a", "notes/a"} {
		if got := outcome(t, b, request{Op: runtimes.OpRead, Name: name}); got != "ENOTDIR" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestALinkCannotMoveInsideItsFolder(t *testing.T) {
	b, work := newWork(t, policies.Policy{Read: []string{"out/site/data"}})
	must(t, os.Symlink("../../../outside", filepath.Join(work, "out/real/data")))
	if got := outcome(t, b, request{Op: runtimes.OpRename, Name: "out/real", To: "out/site"}); got != "denied" {
		t.Errorf("the move gave %q", got)
	}
	if got := outcome(t, New(b.config), request{Op: runtimes.OpRead, Name: "../outside/file"}); got != "denied" {
		t.Errorf("the next call read %q", got)
	}
}
