// A lambda that counts the words of its upstream tasks, less those in a file.
//
//	GOOS=wasip1 GOARCH=wasm go build -o words.wasm main.go
//	sluice run workflow.json
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"
)

func main() {
	log.SetFlags(0)
	var input struct {
		Tasks []struct{ WorkerOutput, TransformerOutput string }
	}
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	ignored, err := os.ReadFile("ignored.txt")
	if err != nil {
		log.Fatal(err)
	}

	counts := map[string]int{}
	for _, task := range input.Tasks {
		text := strings.ToLower(cmp.Or(task.WorkerOutput, task.TransformerOutput))
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			counts[word]++
		}
	}
	for word := range strings.FieldsSeq(string(ignored)) {
		delete(counts, word)
	}
	log.Printf("%d different words", len(counts))

	words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, word := range words[:min(3, len(words))] {
		fmt.Println(counts[word], word)
	}
}
