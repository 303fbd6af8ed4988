package enginetest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"
)

// StillReads decodes JSON that a release has stored into value, and fails the
// test for each of its fields that does not come out again as it went in.
func StillReads(t *testing.T, what string, data []byte, value any) {
	t.Helper()
	if err := json.Unmarshal(data, value); err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	again, err := json.Marshal(value)
	var before, after any
	if err != nil || json.Unmarshal(data, &before) != nil || json.Unmarshal(again, &after) != nil {
		t.Fatalf("%s does not encode again: %v", what, err)
	}
	for _, loss := range losses(what, before, after) {
		t.Error(loss)
	}
}

func losses(at string, before, after any) (found []string) {
	switch before := before.(type) {
	case map[string]any:
		fields, _ := after.(map[string]any)
		for name, field := range before {
			found = append(found, losses(at+"."+name, field, fields[name])...)
		}
		return found
	case []any:
		if items, _ := after.([]any); len(items) == len(before) {
			for i := range before {
				found = append(found, losses(fmt.Sprintf("%s[%d]", at, i), before[i], items[i])...)
			}
			return found
		}
	}
	if !reflect.DeepEqual(before, after) {
		found = append(found, fmt.Sprintf("%s was stored as %.80v, and now reads as %.80v", at, before, after))
	}
	return found
}
