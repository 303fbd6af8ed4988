package javascript_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/runtimes/javascript"
)

func benchmark(b *testing.B, source, text string) {
	b.Helper()
	rt, call := javascript.New(), newCall("a.js", source)
	call.Texts = []string{text, ""}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := rt.Run(context.Background(), call, &memoryHost{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkTiny(b *testing.B) {
	benchmark(b, `module.exports = (input) => String(Number(input.tasks[0].transformerOutput) + 1)`, "1")
}

func BenchmarkMegabyteOfJSON(b *testing.B) {
	rows := make([]string, 8000)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"id":%d,"title":"Item %[1]d – café","score":%d,"seen":0,"tags":["red","ripe"],"owner":{"name":"team-1","active":true}}`, i, i%100)
	}
	benchmark(b, `return JSON.stringify(JSON.parse(tasks[0].transformerOutput))`, "["+strings.Join(rows, ",")+"]")
}
