package policies

import (
	"net/netip"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestNarrowGrantsWhatBothGrant(t *testing.T) {
	root := tree(t)
	var paths []string
	for _, name := range []string{"", "work", "work/sub", "work/sub/a", "work/.git", "work/.git/HEAD", "outside"} {
		paths = append(paths, filepath.Join(root, name))
	}
	hosts, names := []string{"*", "a.test", "a.test:80", "*.test", "b.test:443"}, []string{"x", "y"}
	some := func(from []string) *rapid.Generator[[]string] { return rapid.SliceOfN(rapid.SampledFrom(from), 0, 3) }
	policy := rapid.Custom(func(t *rapid.T) Policy {
		return Policy{
			Read: some(paths).Draw(t, "read"), Write: some(paths).Draw(t, "write"),
			Net: some(hosts).Draw(t, "net"), PublicNet: some(hosts).Draw(t, "public"),
			Env: some(names).Draw(t, "env"), Modules: some(names).Draw(t, "modules"),
			Dependencies: rapid.Bool().Draw(t, "dependencies"), OnlyDependencies: some(names).Draw(t, "only"),
			Shell: rapid.Bool().Draw(t, "shell"),
		}
	})
	decisions := func(p Policy) []bool {
		all := []bool{p.Shell}
		for _, path := range paths {
			all = append(all, p.Paths("").CheckRead(path) == nil, p.Paths("").CheckWrite(path) == nil)
		}
		for _, host := range []string{"a.test", "b.test", "c.example"} {
			for _, address := range []string{"10.0.0.1:80", "10.0.0.1:443", "93.184.215.14:80", "93.184.215.14:443"} {
				all = append(all, p.CheckAddress(host, netip.MustParseAddrPort(address)) == nil)
			}
		}
		for _, name := range names {
			all = append(all, p.CheckEnv(name) == nil, p.CheckModule(name, true) == nil, p.CheckModule(name, false) == nil)
		}
		return all
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := policy.Draw(t, "a"), policy.Draw(t, "b")
		first, second := decisions(a), decisions(b)
		for i, got := range decisions(a.Narrow(b)) {
			if got != (first[i] && second[i]) {
				t.Fatalf("decision %d is %v, from %v and %v", i, got, first[i], second[i])
			}
		}
	})
}

func TestNarrowTakesTheLowerBounds(t *testing.T) {
	wide := Policy{Timeout: time.Minute, Memory: GiB}.WithLimit(LimitFetches, 5000).WithLimit(LimitLogs, 10)
	got := wide.Narrow(Policy{Timeout: time.Hour})
	if got.MaxTime() != time.Minute || got.MaxMemory() != DefaultMemory || got.Max(LimitFetches) != 1000 || got.Max(LimitLogs) != 10 {
		t.Errorf("got %+v", got)
	}
}

func TestNarrowNeverMakesASecretReadable(t *testing.T) {
	guarded := Policy{}.AllowEnv("KEY").AllowSecret("KEY", "a.test")
	for _, other := range []Policy{Policy{}.AllowEnv("KEY"), Policy{}.AllowSecret("KEY", "a.test", "b.test")} {
		for _, got := range []Policy{guarded.Narrow(other), other.Narrow(guarded)} {
			if len(got.Env) > 0 || !got.SendsSecret("KEY", "a.test", 443) || got.SendsSecret("KEY", "b.test", 443) {
				t.Errorf("with %+v: got %+v", other, got)
			}
		}
	}
	if got := guarded.Narrow(Policy{}); got.CheckEnv("KEY") == nil {
		t.Errorf("got %+v", got)
	}
}
