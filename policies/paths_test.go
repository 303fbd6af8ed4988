package policies

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// tree makes a folder with links of each sort, and returns its real path.
func tree(t testing.TB) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{"work/sub", "work/.git", "work/out", "outside/deep", ".hidden/project"} {
		if err := os.MkdirAll(filepath.Join(root, folder), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{
		"work/away": "../outside/deep", "work/settings": ".env", "work/inner": "sub",
		"work/out/dangling": filepath.Join(root, "outside/new"), "work/loop": "loop",
	} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skipf("cannot make links here: %v", err)
		}
	}
	return root
}

func TestPathsAreJudgedByWhereTheyLead(t *testing.T) {
	root := tree(t)
	work := filepath.Join(root, "work")
	paths := Policy{Read: []string{".", ".git/HEAD", "../.hidden/project"}, Write: []string{"out"}}.Paths(work)
	for name, want := range map[string]string{
		"notes.txt": "r", "sub/../notes.txt": "r", "inner/a": "r", ".": "r", "../work/a": "r",
		"out": "rw", "out/new/file": "rw", "out/../a": "r", "out.txt": "r",
		".env": "", "settings": "", ".git/config": "", "sub/.secret/a": "", "out/.htaccess": "",
		".git/HEAD": "r", "../.hidden/project/a": "r", "../.hidden/project/.env": "", "../.hidden/a": "",
		"..": "", "../workshop": "", "away/a": "", "away/../a": "", "out/dangling": "",
	} {
		path, err := ResolvePath(work, name)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if paths.CheckRead(path) == nil {
			got += "r"
		}
		if paths.CheckWrite(path) == nil {
			got += "w"
		}
		if got != want {
			t.Errorf("%s (%s): rights %q, want %q", name, path, got, want)
		}
	}
	if _, err := ResolvePath(work, "loop/a"); err == nil {
		t.Error("a loop of links resolved")
	}
}

func TestShortNames(t *testing.T) {
	for name, want := range map[string]bool{
		"ENV~1": true, "git~12": true, "ENV~1.LOC": true, "notes~": false, "a1.txt": false, "a.txt~1": false,
	} {
		if isShortName(name) != want {
			t.Errorf("%q: want %v", name, want)
		}
	}
}

func TestTheRootFolder(t *testing.T) {
	if read := Default("/").Read; len(read) != 0 {
		t.Errorf("the default policy grants %v", read)
	}
	paths := Policy{Read: []string{"/"}}.Paths("")
	if paths.CheckRead("/etc/hosts") != nil || paths.CheckRead("/proc/1/environ") == nil {
		t.Error("a grant of / should open /etc and not /proc")
	}
}

func TestARefusalNamesAFlagThatWouldDo(t *testing.T) {
	root := tree(t)
	for _, name := range []string{"outside/a.txt", "outside/deep", "work/.env", "work/.git/config", "with space/a"} {
		path := filepath.Join(root, name)
		_, grant, _ := strings.Cut(Paths{}.CheckWrite(path).Error(), "allow it with --allow-write ")
		if err := (Policy{Write: []string{strings.Trim(grant, "'")}}).Paths("").CheckWrite(path); err != nil {
			t.Errorf("%s: the suggested %q does not help: %v", name, grant, err)
		}
	}
}

// FuzzPaths holds ResolvePath to the system's own reading of a path, and the policy to its rule.
func FuzzPaths(f *testing.F) {
	root := tree(f)
	work := filepath.Join(root, "work")
	paths := Policy{Read: []string{work}}.Paths("")
	for _, seed := range []string{"sub/..", "away/..", "inner/../.git", "//", "out/./../inner/", "loop"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		path, err := ResolvePath(work, name)
		if err != nil {
			return
		}
		if !filepath.IsAbs(name) {
			if want, err := filepath.EvalSymlinks(work + "/" + name); err == nil && want != path {
				t.Fatalf("%q leads to %s, not %s", name, want, path)
			}
		}
		rest, inside := strings.CutPrefix(path+"/", work+"/")
		if want := inside && !strings.Contains("/"+rest, "/."); want != (paths.CheckRead(path) == nil) {
			t.Fatalf("%q (%s): readable should be %v", name, path, want)
		}
	})
}
