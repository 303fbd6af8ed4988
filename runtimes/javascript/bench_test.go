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

func BenchmarkLinesOfText(b *testing.B) {
	lines := make([]string, 280)
	for i := range lines {
		lines[i] = fmt.Sprintf("%d. The agent reports – finding %[1]d needs a second look before release.", i)
	}
	benchmark(b, `return tasks[0].transformerOutput.split('\n')
		.map((line) => line.trim().replace(/^(\d+)\./, (_, n) => Number(n) + 1 + '.'))
		.filter((line) => !/^#{1,3} draft/i.test(line)).join('\n')`, strings.Join(lines, "\n"))
}
