package store

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
)

// shortestMasked spares values such as "1" or "true", which stand in many a text by chance.
const shortestMasked = 8

// newMask returns a function that puts ${NAME} for each variable's value in the strings of a JSON text.
func newMask(names []string) func(string) string {
	names = slices.SortedStableFunc(slices.Values(names), func(a, b string) int { // one value may start with another
		return len(os.Getenv(b)) - len(os.Getenv(a))
	})
	var pairs []string
	for _, name := range names {
		if value := os.Getenv(name); len(value) >= shortestMasked {
			pairs = append(pairs, value, "${"+name+"}")
		}
	}
	if len(pairs) == 0 {
		return func(data string) string { return data }
	}
	replacer, literal := strings.NewReplacer(pairs...), regexp.MustCompile(`"(?:[^"\\]|\\.)*":?`)
	return func(data string) string {
		return literal.ReplaceAllStringFunc(data, func(quoted string) string {
			var value string
			if json.Unmarshal([]byte(quoted), &value) != nil {
				return quoted // a key, with its colon
			}
			masked, _ := json.Marshal(replacer.Replace(value)) // a string cannot fail
			return string(masked)
		})
	}
}
