package main

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/sandbox"
)

// declared runs sluice types, and returns the fields of each type, with "?" after those that may be missing.
func declared(t *testing.T, block string, args ...string) map[string][]string {
	t.Helper()
	var printed bytes.Buffer
	if status := (&app{stdout: &printed, stderr: &printed}).main(t.Context(), append([]string{"types"}, args...)); status != 0 {
		t.Fatalf("status %d: %s", status, &printed)
	}
	types := map[string][]string{}
	for _, found := range regexp.MustCompile(block).FindAllStringSubmatch(printed.String(), -1) {
		for _, field := range regexp.MustCompile(`(?m)^ +(\w+)(\??): (.*)`).FindAllStringSubmatch(found[2], -1) {
			if field[1] != "item" && (field[2] != "" || regexp.MustCompile(`\| (null|None)`).MatchString(field[3])) {
				field[1] += "?" // Any holds None already
			}
			types[found[1]] = append(types[found[1]], field[1])
		}
	}
	return types
}

func TestTypesHaveTheFieldsOfTheInput(t *testing.T) {
	typeScript := declared(t, `(?m)^interface (\w+) \{\n((?:  .*\n)+)`)
	python := declared(t, `(?m)^class (\w+)\(Record\):\n((?:  .*\n)+)`, "--python")
	delete(python, "Response") // TypeScript has its own
	if !reflect.DeepEqual(typeScript, python) {
		t.Errorf("the two differ:\n%v\n%v", typeScript, python)
	}
	for name, value := range map[string]any{
		"LambdaInput": sandbox.Input{}, "TaskResult": sandbox.TaskResult{}, "QCResult": sandbox.QCResult{}, "LambdaMeta": sandbox.Meta{},
	} {
		var want, got []string
		for field := range reflect.TypeOf(value).Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "-" {
				want = append(want, key)
			}
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.Type.Kind() == reflect.Pointer && !slices.Contains(typeScript[name], key+"?") {
				t.Errorf("%s.%s must be optional", name, key)
			}
		}
		if name == "LambdaInput" {
			want = append(want, "swarm", "prodigy", "pforge") // what formats put in Extra
		}
		for _, field := range typeScript[name] {
			got = append(got, strings.TrimSuffix(field, "?"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s declares %v, and has %v", name, got, want)
		}
	}
}
