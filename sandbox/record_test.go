package sandbox

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// A scene is a folder and a server for a call to be recorded in.
type scene struct {
	t      *testing.T
	box    *Sandbox
	dir    string
	server *httptest.Server
}

const token = "t0ken/of+great=worth"

func newScene(t *testing.T) *scene {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("SLUICE_TEST_TOKEN", token)
	s := &scene{t: t, box: newBox(t, Options{}), dir: dir}
	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		delay, _ := strconv.Atoi(r.URL.Query().Get("ms"))
		select {
		case <-time.After(time.Duration(delay) * time.Millisecond):
		case <-r.Context().Done():
		}
		fmt.Fprint(w, r.URL.Path, r.URL.Query().Get("key"), r.Header.Get("Authorization"))
	}))
	t.Cleanup(s.server.Close)
	s.write("data.txt", "one\xff")
	s.write("lib.js", "module.exports = 'lib one'")
	return s
}

func (s *scene) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) call(language Language, source string) Call {
	return Call{
		Script: Script{Language: language, Source: strings.ReplaceAll(source, "URL", s.server.URL)},
		Input:  Texts("in"), Dir: s.dir, Record: true,
		Policy: policies.Default(s.dir).AllowWrite("out.txt").AllowNet("127.0.0.1").AllowEnv("SLUICE_TEST_TOKEN"),
	}
}

// record runs a call, and returns its result with the record as it comes back from storage.
func (s *scene) record(language Language, source string) (Result, string) {
	s.t.Helper()
	result, err := s.box.Run(s.t.Context(), s.call(language, source))
	if err != nil {
		s.t.Fatalf("%s: %v", source, err)
	}
	stored, err := result.Record.Encode(nil)
	if err == nil {
		result.Record, err = DecodeRecord(stored, nil)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return result, string(stored)
}

func TestAReplayRepeatsTheCallWithoutTheWorld(t *testing.T) {
	for language, source := range map[Language]string{
		JavaScript: `const fs = require('fs'), order = [];
			fs.writeFileSync('out.txt', 'written');
			await Promise.all([60, 0, 30].map((ms) => fetch('URL/' + ms + '?ms=' + ms).then((r) => r.text()).then((t) => order.push(t))));
			const late = await fetch('URL/?ms=9000', { signal: AbortSignal.timeout(20) }).catch((e) => e.name);
			return [order, late, fs.readFileSync('data.txt', 'hex'), fs.existsSync('absent'), require('./lib'), process.env.HOME,
				Date.now(), new Date(0).getHours(), performance.now(), Math.random(), crypto.randomUUID(), tasks[0].workerOutput]`,
		Python: "import random, time, uuid\nopen('out.txt', 'w').write('written')\n" +
			"return [fetch('URL/a').text, open('data.txt', 'rb').read().hex(), time.time(), time.localtime(0).tm_hour, random.random(), str(uuid.uuid4())]",
	} {
		t.Run(string(language), func(t *testing.T) {
			s := newScene(t)
			t.Setenv("TZ", "Asia/Tokyo")
			t.Setenv("HOME", s.dir)
			result, _ := s.record(language, source)
			t.Setenv("TZ", "UTC")
			t.Setenv("HOME", "/elsewhere")
			s.server.Close()
			s.write("out.txt", "left alone")
			s.write("data.txt", "two")
			s.write("lib.js", "module.exports = 'lib two'")
			if again := wantOutput(t, s.box, result.Record.Call(), result.Output); len(again.Warnings) > 0 {
				t.Errorf("warnings: %q", again.Warnings)
			}
			if data, _ := os.ReadFile(filepath.Join(s.dir, "out.txt")); string(data) != "left alone" {
				t.Errorf("the replay wrote %q", data)
			}
		})
	}
}

func TestAMendedScriptRunsAgainstTheRecord(t *testing.T) {
	s := newScene(t)
	result, _ := s.record(JavaScript, "const fs = require('fs'); fs.writeFileSync('out.txt', 'a'); return require('./lib') + fs.readFileSync('out.txt') + fs.readFileSync('data.txt')")
	s.write("lib.js", "module.exports = 'lib two '")
	s.write("data.txt", "two")
	mended := func(source string) Call {
		call := result.Record.Call()
		call.Script.Source = "const fs = require('fs');" + source
		return call
	}
	wantOutput(t, s.box, result.Record.CallWith(result.Record.Call().Script), "lib two aone\uFFFD")
	wantOutput(t, s.box, mended("return require('./lib') + fs.readFileSync('./data.txt', 'latin1') + fs.readFileSync('data.txt').length"), "lib two oneÿ4")
	for _, source := range []string{
		"return fs.readFileSync('lib.js', 'utf8')",
		"try { await fetch('" + s.server.URL + "') } catch {} return 'caught'",
		"fs.writeFileSync('out.txt', 'b'); return fs.readFileSync('out.txt', 'utf8')",
	} {
		wantFailure(t, s.box, mended(source), KindDenied, "The record has no answer")
	}
}

func TestARecordHoldsNoCredential(t *testing.T) {
	s := newScene(t)
	result, stored := s.record(JavaScript, `const key = process.env.SLUICE_TEST_TOKEN, basic = btoa('user:' + key);
		const echo = await (await fetch('URL/?key=' + encodeURIComponent(key), { headers: { Authorization: 'Basic ' + basic } })).text();
		return [echo.includes(key), echo.includes(basic)].join()`)
	if strings.Contains(stored, "great") || strings.Contains(stored, base64.StdEncoding.EncodeToString([]byte("user:"+token))) {
		t.Errorf("the record holds the token: %s", stored)
	}
	s.server.Close()
	for value, exact := range map[string]bool{token: true, "another one": false} {
		t.Setenv("SLUICE_TEST_TOKEN", value)
		if again := wantOutput(t, s.box, result.Record.Call(), "true,true"); (len(again.Warnings) == 0) != exact {
			t.Errorf("with %q: warnings %q", value, again.Warnings)
		}
	}
}

func TestWhatCanBeCached(t *testing.T) {
	s := newScene(t)
	for source, want := range map[string]bool{
		"return [tasks[0].workerOutput, meta.lambdaName, new Date(0), require('./lib'), process.env.SLUICE_TEST_TOKEN]": true,

		"return Date.now()": false, "return Math.random()": false, "return meta.executionId": false, "return JSON.stringify(tasks)": false,
		"return (await fetch('URL')).ok": false, "require('fs').writeFileSync('out.txt', ''); return 1": false,
	} {
		if result, _ := s.record(JavaScript, source); result.Record.Cacheable() != want {
			t.Errorf("%s: cacheable should be %v", source, want)
		}
	}
	const observer = "const fs = require('fs'); return [fs.readFileSync('data.txt').length, fs.existsSync('new'), require('./lib'), process.env.SLUICE_TEST_TOKEN.length]"
	for name, change := range map[string]func(){
		"data.txt":          func() { s.write("data.txt", "two\xff") },
		"new":               func() { s.write("new", "") },
		"lib.js":            func() { s.write("lib.js", "module.exports = 'lib two'") },
		"SLUICE_TEST_TOKEN": func() { t.Setenv("SLUICE_TEST_TOKEN", strings.ToUpper(token)) },
	} {
		result, _ := s.record(JavaScript, observer)
		before := s.box.Changed(t.Context(), result.Record)
		change()
		after := s.box.Changed(t.Context(), result.Record)
		if len(before) > 0 || len(after) == 0 || slices.ContainsFunc(after, func(e Effect) bool { return filepath.Base(e.Name) != name }) {
			t.Errorf("changed before %s was: %+v, and after: %+v", name, before, after)
		}
	}
}

func TestTheKeyOfACall(t *testing.T) {
	s := newScene(t)
	seen := map[string]string{}
	for _, c := range []struct {
		name, sameAs string
		change       func(*Call)
	}{
		{"plain", "", func(*Call) {}},
		{"duration", "plain", func(c *Call) { c.Input.Tasks[0].Duration, c.Input.Meta.ExecutionID = 7, "another" }},
		{"script", "", func(c *Call) { c.Script.Source += " " }},
		{"language", "", func(c *Call) { c.Script.Language = Python }},
		{"input", "", func(c *Call) { c.Input = Texts("In") }},
		{"long input", "", func(c *Call) { c.Input = Texts(strings.Repeat("a", 1<<17)) }},
		{"other long input", "", func(c *Call) { c.Input = Texts(strings.Repeat("b", 1<<17)) }},
		{"policy", "", func(c *Call) { c.Policy = c.Policy.DenyNet() }},
		{"folder", "", func(c *Call) { c.Dir = t.TempDir() }},
		{"zone", "", func(*Call) { t.Setenv("TZ", "Asia/Kathmandu") }},
	} {
		call := s.call(JavaScript, "return 1")
		c.change(&call)
		key, err := s.box.CacheKey(call)
		if err != nil || seen[key] != c.sameAs {
			t.Errorf("%s has the key of %q: %v", c.name, seen[key], err)
		}
		seen[key] = c.name
	}
}

func TestTheRightsThatACallUsed(t *testing.T) {
	s := newScene(t)
	const source = `const fs = require('fs');
		try { fs.readFileSync('.env') } catch {}
		fs.writeFileSync('out.txt', process.env.SLUICE_TEST_TOKEN + process.env.UNSET);
		return [fs.readFileSync('data.txt').length, fs.existsSync('absent'), require('./lib'), (await fetch('URL')).status]`
	result, _ := s.record(JavaScript, source)
	want := policies.Policy{
		Read: []string{filepath.Join(s.dir, "data.txt"), filepath.Join(s.dir, "lib.js")}, Write: []string{filepath.Join(s.dir, "out.txt")},
		Net: []string{s.server.Listener.Addr().String()}, Env: []string{"SLUICE_TEST_TOKEN"},
	}
	if got := result.Record.Rights(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	wantOutput(t, s.box, s.call(JavaScript, source).under(want), result.Output)
}

func TestDoIsKeptFromTheSandboxsOwnFolders(t *testing.T) {
	dir := t.TempDir()
	box := newBox(t, Options{CacheDir: filepath.Join(dir, "cache"), PrivateDir: filepath.Join(dir, "history")})
	for name, allowed := range map[string]bool{"out": true, "cache": false, "history": false} {
		_, used, err := box.Do(t.Context(), policies.Policy{}.AllowWrite(dir), dir, runtimes.Request{Op: runtimes.OpMkdir, Name: name})
		if (err == nil) != allowed || (len(used.Write) == 1) != allowed {
			t.Errorf("%s: used %v, %v", name, used.Write, err)
		}
	}
}

func TestARecordOfALaterReleaseIsRefused(t *testing.T) {
	for text, want := range map[string]string{`{"version": 2, "texts": 7}`: "upgrade", `{}`: "no version", `{"version": 1}`: "a text is missing"} {
		if _, err := DecodeRecord([]byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
