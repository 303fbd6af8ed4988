package wasm

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/sluice-run/sluice/runtimes"
)

// stdin is the LambdaInput, with each upstream text put in for its index as the reader reaches it.
type stdin struct {
	*guest
	begun  bool
	slots  []slot // those still to fill
	copied int    // how much of the call's input has gone into ready
	ready  bytes.Buffer
}

// A slot is where an index stands in the call's input.
type slot struct{ start, end, index int }

func (s *stdin) Read(p []byte) (int, error) {
	for s.ready.Len() == 0 {
		if s.copied == len(s.call.Input) {
			return 0, io.EOF
		}
		if err := s.refill(); err != nil {
			panic(halt{fmt.Errorf("writing the module's input: %w", err)})
		}
	}
	return s.ready.Read(p)
}

func (s *stdin) refill() (err error) {
	input := s.call.Input
	if !s.begun {
		s.begun = true
		// There is no telling which fields a module heeds.
		s.host.Note(runtimes.UsedExecutionID | runtimes.UsedDuration)
		if s.slots, err = findSlots(input); err != nil {
			return err
		}
	}
	if len(s.slots) == 0 {
		s.ready.Write(input[s.copied:])
		s.copied = len(input)
		return nil
	}
	next := s.slots[0]
	text, err := s.text(next.index)
	if err != nil {
		return err
	}
	s.ready.Write(input[s.copied:next.start])
	s.copied, s.slots = next.end, s.slots[1:]
	encoder := json.NewEncoder(&s.ready)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(text); err != nil {
		return err
	}
	s.ready.Truncate(s.ready.Len() - len("\n"))
	return nil
}

func (s *stdin) text(index int) (string, error) {
	if index < len(s.call.Texts) {
		return s.call.Texts[index], nil
	}
	reply, err := s.host.Do(s.ctx, runtimes.Request{Op: runtimes.OpText, Offset: int64(index)})
	return string(reply.Data), err
}

// findSlots looks at the tasks' own fields alone: deeper down, the same names are the user's data.
func findSlots(input []byte) (slots []slot, err error) {
	decoder := json.NewDecoder(bytes.NewReader(input))
	// each enters an object or a list, and calls visit for as long as it has more.
	each := func(visit func() error) error {
		_, err := decoder.Token()
		for err == nil && decoder.More() {
			err = visit()
		}
		if err == nil {
			_, err = decoder.Token()
		}
		return err
	}
	var value json.RawMessage
	taskField := func() error {
		key, err := decoder.Token()
		if err == nil {
			err = decoder.Decode(&value)
		}
		if err != nil || key != "workerOutput" && key != "transformerOutput" {
			return err
		}
		if index, err := strconv.ParseUint(string(value), 10, 31); err == nil {
			end := int(decoder.InputOffset())
			slots = append(slots, slot{end - len(value), end, int(index)})
		}
		return nil
	}
	err = each(func() error {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		if key == "tasks" {
			return each(func() error { return each(taskField) })
		}
		return decoder.Decode(&value)
	})
	return slots, err
}
