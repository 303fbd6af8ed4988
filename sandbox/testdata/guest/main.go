// The guest of the Wasm tests. Its first upstream text is the name of what to do, and the second an argument.
package main

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

var calls int

func main() {
	raw := must(io.ReadAll(os.Stdin))
	var input struct {
		Tasks []struct{ WorkerOutput string }
	}
	check(json.Unmarshal(raw, &input))
	switch argument := input.Tasks[1].WorkerOutput; input.Tasks[0].WorkerOutput {
	case "echo":
		os.Stdout.Write(raw)
	case "log":
		calls++
		fmt.Print(calls)
		fmt.Fprint(os.Stderr, "one\r\n\ntw")
		fmt.Fprint(os.Stderr, "o")
	case "env":
		fmt.Print(os.Environ())
	case "random":
		fmt.Print(rand.Text())
	case "sleep":
		time.Sleep(must(time.ParseDuration(argument)))
		fmt.Print(time.Now().UnixMilli())
	case "spin":
		for {
		}
	case "panic":
		os.ReadFile(argument)
		os.ReadDir(".")
		panic("boom")
	case "grow":
		var held [][]byte
		for range must(strconv.Atoi(argument)) {
			block := make([]byte, 1<<20)
			for i := 0; i < len(block); i += 4096 {
				block[i] = 1
			}
			held = append(held, block)
		}
		fmt.Print(len(held))
	case "flood":
		for {
			fmt.Print(argument)
		}
	case "hoard":
		for {
			defer must(os.Open(argument)).Close()
		}
	case "read":
		os.Stdout.Write(must(os.ReadFile(argument)))
	case "write":
		check(os.WriteFile(argument, []byte("written"), 0o666))
	case "files":
		check(os.MkdirAll("out/deep", 0o777))
		file := must(os.Create("out/deep/a"))
		must(file.WriteString("hello world"))
		must(file.Seek(-5, io.SeekEnd))
		must(file.WriteString("W"))
		check(file.Truncate(9))
		check(file.Close())
		must(must(os.OpenFile("out/deep/a", os.O_WRONLY|os.O_APPEND, 0)).WriteString("!"))
		check(os.Rename("out/deep/a", "out/b"))
		_, taken := os.OpenFile("out/b", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		_, missing := os.Stat("out/deep/a")
		fmt.Println(must(os.ReadDir("out")), os.IsExist(taken), os.IsNotExist(missing), string(must(os.ReadFile("out/b"))))
		check(os.RemoveAll("out"))
	}
}
