package document

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sluice-run/sluice/policies"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.json", `{"b": [1.50, true, null], "a": "\u00e9\n"}`, `{"b":[1.50,true,null],"a":"é\n"}`},
		{"a.yaml", "{a: 1}", `{"a":1}`},
		{"", "# note\r\na: |\r\n  one\r\n  two\r\nb:\r\n- 0x1F\r\n- !!str 12\r\n- 'true'\r\n- ~\r\n", `{"a":"one\ntwo\n","b":[31,"12","true",null]}`},
		{"", "---\nbase: &b {x: 1, y: 2}\nown:\n  <<: *b\n  y: 3\n", `{"base":{"x":1,"y":2},"own":{"y":3,"x":1}}`},
		{"", "a: !done.0\nb: 2026-01-02\nc: [1_000, .5, .inf, 12345678901234567890123]\ntrue: no\n---\n", `{"a":"!done.0","b":"2026-01-02","c":[1000,0.5,".inf",12345678901234567890123],"true":"no"}`},
		{"", "# note\n%YAML 1.2\n---\na: !!bool yes\nb: |\n  %YAML 1.2\n", `{"a":true,"b":"%YAML 1.2\n"}`},
		{"a.yml", `["\ud83d\ude00!\uD83D\uDE00", '\ud83d\ude00', \ud83d\ude00, "\\ud83d\\ude00"]`, `["😀!😀","\\ud83d\\ude00","\\ud83d\\ude00","\\ud83d\\ude00"]`},
		{"", "a: |\n  1\u20282\nb: '3\u00854' # \u2029c: 5\nd\u0092: \x1b[1m", "{\"a\":\"1\\u20282\\n\",\"b\":\"3\u00854\",\"d\u0092\":\"\\u001b[1m\"}"},
		{"", "a: \U0010005c \\ud83d\\ude00", "{\"a\":\"\U0010005c \\\\ud83d\\\\ude00\"}"},
		{"", "a: [01234, 089, 0o17, 0, 00.5]", `{"a":["01234","089",15,0,0.5]}`},
		{"", "# nothing\n", "null"},
		{"", "1: a\nb:\n", `{"1":"a","b":null}`},
	} {
		doc := Parse(Source{Name: c.name, Text: c.text})
		if got := string(doc.Root.JSON()); got != c.want || doc.Err() != nil {
			t.Errorf("%q:\ngot  %s (%v)\nwant %s", c.text, got, doc.Err(), c.want)
		}
	}
}

func TestProblems(t *testing.T) {
	bomb, deep, wide := "a0: &a0 [x]\n", "a0: &a0 []\n", `{"k0": 0`
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
		deep += fmt.Sprintf("a%d: &a%[1]d %s*a%d%s\n", i, strings.Repeat("[", 50), i-1, strings.Repeat("]", 50))
		wide += fmt.Sprintf(`, "k%d": 0`, i%39)
	}
	for _, c := range []struct{ name, text, want string }{
		{"a.json", " \n", "a.json: the file is empty"},
		{"a", "a: 1\nb: caf\xe9\n", "a:2:7: this is not UTF-8 text"},
		{"a", "a\x00:\x00", "a:1:2: a NUL character stands here"},
		{"a", "a: 1\nb: \x01", "a:2:4: invalid YAML: control characters"},
		{"a", "shell: ! grep TODO notes", `a:1:8: YAML takes ! for a tag, which has no meaning here; put a text that starts with "!" in quotes`},
		{"a", "a:\n\tb: 1", "a:2:1: invalid YAML: found character that cannot start any token; indent with spaces, not tabs"},
		{"a", "a:\u00a01\nb: 2", "line 1 has a no-break space"},
		{"a", "```yaml\na: 1\n```", "Markdown"},
		{"a", "{\"a\": 1,\n}", "drop the comma before it"},
		{"a.json", "// note\n{}", "JSON has no comments"},
		{"a", "a: \x1b\x1b\nb: \x01\nc: 123", "a:2:4: invalid YAML: control characters"},
		{"a", `shell: echo "Status: ok"`, `put a text that holds ": " in quotes`},
		{"a", "a: 1\n b: 2", "indentation"},
		{"a", "shell: @echo", `put a text that starts with "@" in quotes`},
		{"a", "read: *.txt", `put a text that starts with "*" in quotes`},
		{"a", `path: "C:\data"`, "use single quotes"},
		{"a", "- {shell: echo ${a}}", "holds ${…} in quotes"},
		{"a", "shell: [ -f a ] || exit", "starts with [, put all of it in quotes"},
		{"a", `shell: "$EDITOR" a`, `starts with ", put all of it in quotes`},
		{"a", "when: !a == b", "takes !a for a tag"},
		{"a", "when: !${a}", "in quotes"},
		{"a", "{\n \"é😀\": [1,]}", `a:2:11: invalid JSON: expected a value, found ']'`},
		{"a", `{"a": 1 "b"}`, `a:1:9: invalid JSON: expected ',' or '}', found '"'`},
		{"a", `["a`, "a:1:2: invalid JSON: this text has no closing quote"},
		{"a", `["\d"]`, "a:1:3: invalid JSON: unknown escape"},
		{"a", "[\"a\nb\"]", `a:1:4: invalid JSON: a text cannot hold '\n' unescaped`},
		{"a", `[] []`, "a:1:4: invalid JSON: expected the end of the file"},
		{"a.json", "a: 1", "a.json:1:1: invalid JSON"},
		{"a", `{"a": 1, "a": 2}`, `a:1:10: duplicate key "a"`},
		{"a", wide + "}", `duplicate key "k0"`},
		{"a", "a: 1\na: 2\n", `a:2:1: duplicate key "a"`},
		{"a", "a: [1\nb: 2\n", "invalid YAML"},
		{"a", "a: *b\n", "a:1:4: invalid YAML: unknown anchor 'b'"},
		{"a", "a: &a [*a]\n", "inside its own anchor"},
		{"a", "a: 1\n---\nb: 2\n", "a second YAML document"},
		{"a", bomb, "--max-values"},
		{"a", deep, "--max-nesting"},
		{"a", strings.Repeat("[", 5000), "a:1:1001: Limit exceeded"},
		{"a.yaml", strings.Repeat("[", 5000), "--max-nesting"},
		{"a", strings.Repeat("- ", 5000) + "x", "--max-nesting"},
	} {
		if err := Parse(Source{Name: c.name, Text: c.text}).Err(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q:\ngot  %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestMarksLeaveRoomForLargeWorkflows(t *testing.T) {
	task := `
  - id: "task-12"
    title: Re-read what's at https://example.com/a?b=c&d
    taskType: "transformer"
    lambdaScript: 'return tasks.length'
    dependencies: ["task-11", "task-10"]
`
	if weight, most := 100_000*weighMarks(task), (policies.Policy{}).Max(policies.LimitValues); weight > most {
		t.Errorf("100,000 tasks weigh %d, and the limit is %d", weight, most)
	}
}

func TestMarksCountWhateverMakesTokens(t *testing.T) {
	for _, piece := range []string{"a,", "- ", "? ", "a: ", `"a":b `, `"a" `, "''", "]]]", "[a]", "&a ", "*a ", "!a ", "a #\n", "|\n", "---\n", "...\n", "%TAG\n"} {
		if weight := weighMarks(strings.Repeat(piece, 100)); weight < 100*lightMark {
			t.Errorf("100 of %q weigh %d", piece, weight)
		}
	}
}

func FuzzJSONAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-2.5e3,"\ud83d\ude00\ud800\/"]}`, "[01]", "[1.]", "[-]", "nul", `"\u12"`, `"\u+123"`, "[\x00]", "{,}", "1 2", `[1"a"]`, " 1\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 1000 || !utf8.ValidString(text) {
			t.Skip("nesting has a limit of its own, and texts are UTF-8")
		}
		root := Parse(Source{Name: "a.json", Text: text}).Root
		if (root != nil) != json.Valid([]byte(text)) {
			t.Fatalf("%q: parsed is %v", text, root != nil)
		}
		var got, want any
		if json.Unmarshal([]byte(text), &want) == nil && (json.Unmarshal(root.JSON(), &got) != nil || !reflect.DeepEqual(got, want)) {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	})
}
