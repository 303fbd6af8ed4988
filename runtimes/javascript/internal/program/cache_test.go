package program

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheCacheStaysWithinItsBound(t *testing.T) {
	var cache Cache
	compile := func(source Source) *Program {
		p, err := cache.Compile(source)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	for i, size := range []int{1, 1, 1, 1, 1, 3, 5, 1} {
		source := Source{Path: "a.js", Text: fmt.Sprintf("return %d //%s", i, strings.Repeat(" ", size*cacheBytes/5))}
		if first := compile(source); (compile(source) == first) != (size < 5) {
			t.Errorf("script %d: a program must be kept if, and only if, it fits", i)
		}
		held := 0
		for source := range cache.programs {
			held += len(source.Text)
		}
		if held > cacheBytes {
			t.Fatalf("after script %d the cache holds %d bytes of source", i, held)
		}
	}
}
