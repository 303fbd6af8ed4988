package policies

import (
	"fmt"
	"strings"
)

// unknownKey suggests the known key that shares the most letter pairs with a misspelt one.
func unknownKey(key string, known []string) error {
	padded := "^" + strings.ToLower(key) + "$"
	best, most := "", 1
	for _, candidate := range known {
		shared := 0
		for pairs := "^" + candidate + "$"; len(pairs) > 1; pairs = pairs[1:] {
			if strings.Contains(padded, pairs[:2]) {
				shared++
			}
		}
		if shared > most {
			best, most = candidate, shared
		}
	}
	if best != "" {
		return fmt.Errorf("unknown key %q; did you mean %q?", key, best)
	}
	return fmt.Errorf("unknown key %q; the keys are %s", key, strings.Join(known, ", "))
}
