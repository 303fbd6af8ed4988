package pforge

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/policies"
)

func scopeOf(values string) *scope {
	o, _ := objectOf(valueOf(values))
	return newScope(o, []string{"absent"}, policies.Policy{})
}

func TestTemplates(t *testing.T) {
	const values = `{"big": 12345678901234567890123, "o": {"z": "<&>", "a": [null, 1.50]}, "again": "{{big}}", "slash": "\\u003c"}`
	for template, want := range map[string]string{
		`{"z": "{{big}}", "a": ["{{ o }}"]}`:         `{"z":12345678901234567890123,"a":[{"z":"<&>","a":[null,1.50]}]}`,
		`"{{o}} {{o.z}} {{o.a.1}}"`:                  `"{\"z\":\"<&>\",\"a\":[null,1.50]} <&> 1.50"`,
		`["{{again}}", "-{{again}}", "{{slash}}"]`:   `["{{big}}","-{{big}}","\\u003c"]`,
		`["{{o.a.0}}", "{{absent}}", "{{absent}}!"]`: `[null,"!"]`,
		`{"k": "{{absent.deep}}", "{{big}}": 1}`:     `{"{{big}}":1}`,
		`"{{.Names}} {{json .}} {{"`:                 `"{{.Names}} {{json .}} {{"`,
		`"{{o.a.2}}"`:                                "The template {{o.a.2}} has no value",
		`["a {{big.x}}"]`:                            "The template {{big.x}} has no value",
	} {
		value, err := scopeOf(values).value(valueOf(template))
		got := plain(value)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", template, got, want)
		}
	}
}

func TestTemplatesStopAtTheLimit(t *testing.T) {
	s := scopeOf(`{"a": "0123456789"}`)
	s.most = 100
	if _, err := s.text(strings.Repeat("{{a}}", 20)); err == nil || !strings.Contains(err.Error(), "Limit exceeded") {
		t.Errorf("got %v", err)
	}
}

func FuzzTemplates(f *testing.F) {
	f.Add(`{"a": ["{{v}}", "x{{o.l.0}}", "{{absent}}"]}`, `{{v}} \u003c "`)
	f.Add(`{{{{v}}.}} {{ o.l }}`, "${HOME}\x00<")
	f.Fuzz(func(t *testing.T, template, text string) {
		text = string([]rune(text))
		s := scopeOf(`{"o": {"l": [1, {}]}, "v": ` + string(quote(text)) + `}`)
		if got, err := s.text("[{{v}}]"); err != nil || got != "["+text+"]" {
			t.Fatalf("%q was inserted as %q, %v", text, got, err)
		}
		value, err := s.value(valueOf(template))
		if err != nil || value == nil {
			return
		}
		if !json.Valid([]byte(plain(value))) {
			t.Fatalf("%q gives %s, which is not JSON", template, plain(value))
		}
		if filled, _ := s.text(template); !strings.Contains(template, "{{") && filled != template {
			t.Fatalf("%q has no template, and became %q", template, filled)
		}
	})
}
