package store

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps/command"
	"github.com/sluice-run/sluice/engine/steps/http"
	"github.com/sluice-run/sluice/sandbox"
)

// A dump holds only the fields that its runs had a use for. This list has all that can be stored.
const fieldList = "testdata/fields.txt"

func TestStoredFieldsAreOnlyAdded(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the sample runs need bash")
	}
	stored := map[string]any{
		"run": storedRun{}, "inputs": storedInputs{}, "workflow": storedWorkflow{}, "task": storedTask{}, "call": storedCall{},
		"group": engine.Group{}, "log": sandbox.Log{}, "spec:" + command.Kind: command.Spec{}, "spec:" + http.Kind: http.Spec{},
	}
	// The types of the other specs are known only to their formats.
	startModel(t)
	f := newFixture(t, t.TempDir())
	for _, file := range must(os.ReadDir("testdata/workflows")) {
		launch := sample(file.Name())
		launch.Options.Dir, launch.Options.OnEvent = t.TempDir(), func(event engine.Event) {
			if event.Type == engine.TaskFinished && event.Task.Spec != nil {
				stored["spec:"+event.Task.Step] = event.Task.Spec
			}
		}
		f.record(t.Context(), "", launch)
	}
	call := must(formats.Load("testdata/workflows/pforge.yaml", formats.Options{Tool: "say", Check: true})).Tasks[0] // a tool that is no pipeline
	stored["spec:"+call.Step] = call.Spec
	today := map[string]bool{}
	for name, value := range stored {
		listFields(today, name, reflect.TypeOf(value), nil)
	}

	frozen := strings.Fields(string(must(os.ReadFile(fieldList))))
	for _, field := range frozen {
		if !today[field] {
			t.Errorf("%s is gone, and stores hold it", field)
		}
		delete(today, field)
	}
	added := slices.Sorted(maps.Keys(today))
	if *record {
		if err := os.WriteFile(fieldList, []byte(strings.Join(slices.Sorted(slices.Values(append(frozen, added...))), "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if len(added) > 0 {
		t.Errorf("%q will be stored for ever. If that is meant, and each is left out while unset so that no fingerprint changes, run this test with -record", added)
	}
}

// listFields notes "path=kind" for each value in the JSON of a type.
func listFields(fields map[string]bool, path string, of reflect.Type, within []reflect.Type) {
	switch kind := of.Kind(); {
	case kind == reflect.Pointer:
		listFields(fields, path, of.Elem(), within)
	case slices.Contains(within, of):
		fields[path+"=recursive"] = true
	case of.Implements(reflect.TypeFor[json.Marshaler]()):
		fields[path+"=json"] = true
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		listFields(fields, path+"[]", of.Elem(), within)
	case kind == reflect.Struct:
		for field := range of.Fields() {
			switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
			case field.Anonymous && name == "":
				listFields(fields, path, field.Type, within)
			case field.IsExported() && name != "-":
				listFields(fields, path+"."+cmp.Or(name, field.Name), field.Type, append(within, of))
			}
		}
	default:
		fields[path+"="+kind.String()] = true
	}
}
