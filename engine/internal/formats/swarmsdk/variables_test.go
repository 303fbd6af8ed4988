package swarmsdk

import (
	"strings"
	"testing"
)

// FuzzVariables runs nothing.
func FuzzVariables(f *testing.F) {
	f.Add(`echo ${SET} '${SET:=a}' "${UNSET:=${SET}}" ${UNSET} ${1} $${SET`, "${UNSET} $1")
	f.Add("cat <<'E'\n${SET}\nE", "'")
	f.Fuzz(func(t *testing.T, text, value string) {
		values := map[string]string{"SET": value}
		if got, unset := expand("<${SET}|${SET:=a}|${UNSET:=a}>", lookupIn(values)); got != "<"+value+"|"+value+"|a>" || unset != nil {
			t.Fatalf("%q was inserted as %q, with %v unset", value, got, unset)
		}
		if got, _ := expand(text, lookupIn(nil)); got != text && !strings.Contains(text, ":=") {
			t.Fatalf("with nothing set, %q became %q", text, got)
		}
		bound, err := bindCommand(text, values)
		other, otherErr := bindCommand(text, map[string]string{"SET": "7"})
		if err == nil && (otherErr != nil || bound.Script != other.Script) {
			t.Fatalf("the value changes the script of %q: %q and %q, %v", text, bound.Script, other.Script, otherErr)
		}
	})
}
