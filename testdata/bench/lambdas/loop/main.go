// Command loop is loop.js for Wasm.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
)

func main() {
	var input struct {
		Tasks []struct {
			TransformerOutput json.Number
		}
	}
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	x, err := input.Tasks[0].TransformerOutput.Int64()
	if err != nil {
		log.Fatal(err)
	}
	for i := range int64(1e6) {
		x = (x*31 + i) % 1000003
	}
	fmt.Print(x)
}
