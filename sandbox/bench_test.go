package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

func records(size int) string {
	rows := make([]string, size/125)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"id":%d,"title":"Item %[1]d – café","score":%d,"seen":0,"tags":["red","ripe"],"owner":{"name":"team-%d","active":true}}`, i, i*37%100, i%9)
	}
	return "[" + strings.Join(rows, ",") + "]"
}

func lines(size int) string {
	all := make([]string, size/72)
	for i := range all {
		all[i] = fmt.Sprintf("%d. The agent reports – finding %[1]d needs a second look before release.", i)
	}
	return strings.Join(all, "\n")
}

// BenchmarkCall times whole calls through a warm worker, each on the output of the last.
func BenchmarkCall(b *testing.B) {
	const (
		recordsJS = `const rows = JSON.parse(tasks[0].workerOutput);
			for (const row of rows) if (row.score > 50) row.seen += 1;
			return JSON.stringify(rows)`
		recordsPy = "import json\nrows = json.loads(tasks[0].workerOutput)\nfor row in rows:\n  if row['score'] > 50: row['seen'] += 1\n" +
			"return json.dumps(rows, separators=(',', ':'), ensure_ascii=False)"
		linesJS = "return tasks[0].workerOutput.split('\\n').map((line) => line.trim())" +
			".map((line) => line.replace(/^(\\d+)\\./, (_, n) => `${Number(n) + 1}.`))" +
			".filter((line) => !/^#{1,3} draft/i.test(line)).join('\\n')"
	)
	for _, work := range []struct {
		name          string
		language      Language
		source, first string
	}{
		{"tiny-js", JavaScript, "module.exports = (input) => String(Number(input.tasks[0].workerOutput) + 1)", "0"},
		{"tiny-ts", TypeScript, "export default (input: any): string => String(Number(input.tasks[0].workerOutput) + 1)", "0"},
		{"tiny-py", Python, "def transform(input):\n  return str(int(input.tasks[0].workerOutput) + 1)", "0"},
		{"json-10kb-js", JavaScript, recordsJS, records(10_000)},
		{"json-1mb-js", JavaScript, recordsJS, records(1_000_000)},
		{"json-1mb-py", Python, recordsPy, records(1_000_000)},
		{"text-20kb-js", JavaScript, linesJS, lines(20_000)},
	} {
		b.Run(work.name, func(b *testing.B) {
			box, text := newBox(b, Options{}), work.first
			call := func() {
				result, err := box.Run(b.Context(), Call{Script: Script{Language: work.language, Source: work.source}, Input: Texts(text)})
				if err != nil {
					b.Fatal(err)
				}
				text = result.Output
			}
			for call(); b.Loop(); {
				call()
			}
		})
	}
}
